/*
 * option_table.c
 *		The options of a topic model, and their ranges.
 */
#include "pg/wete.h"

#include "base/limits.h"
#include "pg/options.h"

/* The integers that a double, and so any reader of JSON, holds exactly. */
#define MAX_EXACT 9007199254740991.0

static const char *
language_name(int value)
{
	if (value == WETE_LANGUAGE_AUTO)
		return "auto";
	return value < wete_n_languages ? wete_languages[value].name : NULL;
}

static const char *
vector_mode_name(int value)
{
	static const char *const names[] = {"corpus",	"blend",  "frozen",
										"finetune", "random", NULL};

	return names[value];
}

static const char *
recipe_name(int value)
{
	static const char *const names[] = {"default", "paper", NULL};

	return names[value];
}

#define OPTION(name, type, field, ...) \
	{ \
		.key = (name), .kind = WETE_OPTION_##type, \
		.offset = offsetof(wete_options, field), __VA_ARGS__ \
	}

const wete_option wete_training_options[] = {
	OPTION("language", CHOICE, text.language, WETE_LANGUAGE_AUTO, 0,
		   language_name),
	OPTION("stop_words", WORDS, text.stop_words),
	OPTION("stem", BOOLEAN, text.stem),
	OPTION("phrases", BOOLEAN, text.phrases),
	OPTION("max_df", REAL, cutoffs.max_df, 1e-6, 1),
	OPTION("vectors", NAME, vectors),
	OPTION("word_vectors", CHOICE, word_vectors, 0, 0, vector_mode_name),
	OPTION("recipe", CHOICE, recipe, 0, 0, recipe_name),
	OPTION("seed_words", WORD_LISTS, seed_words),
	OPTION("epsilon", REAL, epsilon, 0, 1000),
	OPTION("dimensions", INTEGER, dimensions, 1, WETE_MAX_CORPUS_DIMENSIONS),
	OPTION("hidden", INTEGER, hidden, 1, WETE_MAX_HIDDEN),

	/* An update may set the last N_UPDATE_OPTIONS. */
	OPTION("seed", INTEGER, seed, -MAX_EXACT, MAX_EXACT),
	OPTION("min_df", INTEGER, cutoffs.min_df, 1, PG_INT32_MAX),
	OPTION("max_words", INTEGER, cutoffs.max_words, 1, WETE_MAX_WORDS),
	OPTION("max_documents", BOUND, max_documents, 1, WETE_MAX_DOCUMENTS),
	OPTION("steps", INTEGER, steps, 1, WETE_MAX_STEPS),
	OPTION("epochs", INTEGER, epochs, 1, WETE_MAX_STEPS),
	OPTION("batch", INTEGER, batch, 1, WETE_MAX_BATCH),
	OPTION("learning_rate", REAL, learning_rate, 1e-9, 1000),
	{NULL}};

#define N_UPDATE_OPTIONS 8

const wete_option *const wete_update_options = wete_training_options +
											   lengthof(wete_training_options) -
											   1 - N_UPDATE_OPTIONS;

wete_options
wete_parse_options(wete_heap *heap, Jsonb *json)
{
	wete_options options = wete_default_options;

	wete_read_options(heap, wete_training_options, json, &options);
	wete_check_options(&options);
	return options;
}

/* An argument that is NULL, or that this form lacks, stands for {}. */
Jsonb *
wete_options_arg(FunctionCallInfo fcinfo, int n)
{
	static Jsonb *empty = NULL;

	if (n < PG_NARGS() && !PG_ARGISNULL(n))
		return PG_GETARG_JSONB_P(n);
	if (empty == NULL)
		empty = wete_copy_varlena(TopMemoryContext,
								  wete_text_to_jsonb((wete_string){"{}", 2}));
	return empty;
}
