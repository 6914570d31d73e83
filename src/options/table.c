/*
 * table.c
 *		Every option, with the calls that take it, its default and its range.
 */
#include "base/limits.h"
#include "options/options.h"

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

static const char *
boilerplate_name(int value)
{
	static const char *const names[] = {"drop", "keep", NULL};

	return names[value];
}

#define TRAIN (WETE_CALL_TRAIN | WETE_CALL_RETRAIN)
#define RETRAIN WETE_CALL_RETRAIN
#define UPDATE WETE_CALL_UPDATE
#define DICTIONARY WETE_CALL_DICTIONARY
#define PERSISTENT WETE_CALL_PERSISTENT

/* A default that is resolved later, from the corpus or from other options. */
#define LATER 0

#define OPTION(name, type, field, taken_by, ...) \
	{ \
		.key = (name), .kind = WETE_OPTION_##type, .calls = (taken_by), \
		.offset = offsetof(wete_options, field), __VA_ARGS__ \
	}

/*
 * The columns are the key, the kind, the field and the calls; then the default,
 * the least and the most.  An update or a retraining starts from its model's
 * options instead of these defaults.
 */
static const wete_option table[] = {
	OPTION("language", LANGUAGES, text, TRAIN, WETE_LANGUAGE_AUTO,
		   WETE_LANGUAGE_AUTO, .choice = language_name),
	OPTION("tokeniser", INTEGER, text.tokeniser, TRAIN, LATER, 1,
		   WETE_TOKENISER),
	OPTION("keep_words", WORDS, text.keep_words, TRAIN),
	OPTION("boilerplate", CHOICE, text.boilerplate, TRAIN,
		   WETE_BOILERPLATE_UNSET, .choice = boilerplate_name),
	OPTION("mentions", CHOICE, text.mentions, TRAIN, WETE_BOILERPLATE_UNSET,
		   .choice = boilerplate_name),
	OPTION("passage", INTEGER, text.passage, TRAIN, -1, 0, WETE_MAX_PASSAGE),
	OPTION("stop_words", WORDS, text.stop_words, TRAIN | PERSISTENT),
	OPTION("stem", BOOLEAN, text.stem, TRAIN, false),
	OPTION("phrases", BOOLEAN, text.phrases, TRAIN, false),
	OPTION("max_df", REAL, cutoffs.max_df, TRAIN, LATER, 1e-6, 1),
	OPTION("vectors", NAME, vectors, TRAIN),
	OPTION("word_vectors", CHOICE, word_vectors, TRAIN, WETE_VECTORS_UNSET,
		   .choice = vector_mode_name),
	OPTION("encoder", NAME, encoder, TRAIN),
	OPTION("encoder_tokens", INTEGER, encoder_tokens, TRAIN, LATER, 1,
		   INT32_MAX),
	OPTION("recipe", CHOICE, recipe, TRAIN, WETE_RECIPE_DEFAULT,
		   .choice = recipe_name),
	OPTION("seed_words", WORD_LISTS, seed_words, TRAIN),
	OPTION("epsilon", REAL, epsilon, TRAIN, 1, 0, 1000),
	OPTION("dimensions", INTEGER, dimensions, TRAIN, LATER, 1,
		   WETE_MAX_CORPUS_DIMENSIONS),
	OPTION("hidden", INTEGER, hidden, TRAIN, LATER, 1, WETE_MAX_HIDDEN),
	OPTION("seed", INTEGER, seed, TRAIN | UPDATE | DICTIONARY | PERSISTENT, 0,
		   -MAX_EXACT, MAX_EXACT),
	OPTION("min_df", INTEGER, cutoffs.min_df, TRAIN | UPDATE, LATER, 1,
		   INT32_MAX),
	OPTION("max_words", INTEGER, cutoffs.max_words, TRAIN | UPDATE, 20000, 1,
		   WETE_MAX_WORDS),
	OPTION("max_documents", BOUND, max_documents, TRAIN | UPDATE | PERSISTENT,
		   250000, 1, WETE_MAX_DOCUMENTS),
	OPTION("steps", INTEGER, steps, TRAIN | UPDATE, LATER, 1, WETE_MAX_STEPS),
	OPTION("epochs", INTEGER, epochs, TRAIN | UPDATE, LATER, 1, WETE_MAX_STEPS),
	OPTION("batch", INTEGER, batch, TRAIN | UPDATE, 200, 1, WETE_MAX_BATCH),
	OPTION("learning_rate", REAL, learning_rate, TRAIN | UPDATE, LATER, 1e-9,
		   1000),

	OPTION("learn_classes", SWITCH, learn_classes, TRAIN),
	OPTION("categories", CATEGORIES, categories, TRAIN),
	OPTION("max_new_topics", INTEGER, max_new_topics, TRAIN, -1, 0,
		   WETE_MAX_TOPICS),

	OPTION("first_new_id", INTEGER, first_new_id, RETRAIN, LATER, 1,
		   WETE_MAX_IDS),
	OPTION("relearn", BOOLEAN, relearn, RETRAIN, false),
	OPTION("split", SPLITS, split, RETRAIN, 0, 2, 100),

	OPTION("title", NAME, title, WETE_CALL_REPORT),
	OPTION("link", NAME, link, WETE_CALL_REPORT),
	OPTION("period", NAME, period, WETE_CALL_REPORT),

	OPTION("max_samples", INTEGER, max_documents, DICTIONARY, 100000, 1,
		   WETE_MAX_SAMPLES),
	OPTION("iterations", INTEGER, iterations, DICTIONARY, 50, 1,
		   WETE_MAX_ROUNDS),
	OPTION("center", BOOLEAN, center, DICTIONARY, false),

	OPTION("language", CHOICE, text.language, PERSISTENT, WETE_LANGUAGE_AUTO,
		   WETE_LANGUAGE_AUTO, .choice = language_name),
	OPTION("max_words", INTEGER, cutoffs.max_words, PERSISTENT, 1000, 1,
		   WETE_MAX_PERSISTENT_WORDS),
	OPTION("max_pairs", INTEGER, max_pairs, PERSISTENT, WETE_MAX_PAIRS, 2,
		   WETE_MAX_PAIRS),
	OPTION("min_pair_count", INTEGER, min_pair_count, PERSISTENT, 5, 1,
		   INT32_MAX),
};

const wete_option *
wete_next_option(wete_call call, const wete_option *option)
{
	for (option = option ? option + 1 : table;
		 option < table + WETE_LENGTH(table); option++)
		if (option->calls & call)
			return option;
	return NULL;
}

wete_options
wete_default_options(wete_call call)
{
	wete_options options = {0};

	for (const wete_option *option = wete_next_option(call, NULL);
		 option != NULL; option = wete_next_option(call, option))
	{
		void *field = (char *) &options + option->offset;

		switch (option->kind)
		{
			case WETE_OPTION_INTEGER:
			case WETE_OPTION_BOUND:
				*(int64_t *) field = (int64_t) option->usual;
				break;
			case WETE_OPTION_REAL:
				*(double *) field = option->usual;
				break;
			case WETE_OPTION_BOOLEAN:
				*(bool *) field = option->usual != 0;
				break;
			case WETE_OPTION_CHOICE:
				*(int *) field = (int) option->usual;
				break;
			case WETE_OPTION_LANGUAGES:
				((wete_text_options *) field)->language = (int) option->usual;
				break;
			default: /* names and lists start empty */
				break;
		}
	}
	return options;
}
