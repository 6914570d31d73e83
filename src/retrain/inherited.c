/*
 * inherited.c
 *		The options that a retraining takes from its model.
 */
#include <string.h>

#include "retrain/inherited.h"

/* The numbers are those releases' defaults, and must not follow today's. */
void
wete_guess_asked(wete_options *options, const wete_model *old)
{
	bool paper = options->recipe == WETE_RECIPE_PAPER;
	bool random = options->word_vectors == WETE_VECTORS_RANDOM;
	bool had_encoder = old->editions.scoring == 1 || paper || random ||
					   options->word_vectors == WETE_VECTORS_FINETUNE;
	int64_t rows = (int64_t) WETE_MIN(old->history.matrix_rows, 1e15);
	int64_t documents = old->vocabulary.glossary.reading.passage > 0
							? rows
							: (int64_t) old->history.documents;
	int64_t topics = old->shape.n_components;
	int64_t batch = options->batch;
	int64_t visits = rows * (paper || random ? 10 : 1);
	int64_t steps = options->hidden == 0
						? WETE_MAX(WETE_MIN(32 * topics, rows) / batch, 24)
						: WETE_MAX((visits - 1) / batch + 1, paper ? 0 : 200);
	int64_t dimensions = WETE_MAX(documents / 6, WETE_MAX(2 * topics, 16));

	if (options->steps == steps)
		options->steps = 0;
	if (options->dimensions == (random ? 100 : WETE_MIN(dimensions, 100)))
		options->dimensions = 0;
	if (had_encoder && options->hidden == (paper ? 256 : 128))
		options->hidden = 0;
	if (options->learning_rate == (paper && !random ? 1e-3 : 5e-3))
		options->learning_rate = 0;
	if (batch >= rows)
		options->batch = 200;
	wete_unset_usual_cutoffs(&options->cutoffs, old->history.rows_used);
	if (options->text.tokeniser == 2)
		options->text.tokeniser = 0;
	if (options->text.further_languages == 0)
		options->text.language = WETE_LANGUAGE_AUTO;
}

void
wete_keep_reading(wete_text_options *text, const wete_model *old,
				  bool language_given)
{
	const wete_glossary *glossary = &old->vocabulary.glossary;

	if (text->language == WETE_LANGUAGE_AUTO && !language_given)
	{
		text->language = glossary->language;
		text->seek_further = glossary->language != WETE_LANGUAGE_NONE;
	}

	text->keeps_openings = wete_is_taught(&old->teaching);

	/* Only whole rows can be tagged as a model of whole rows tagged them. */
	if (text->passage < 0 && text->tokeniser > 1)
		text->passage = glossary->reading.passage;
}

wete_reach
wete_reach_of(const wete_option *option)
{
	static const struct
	{
		const char *key;
		wete_reach reach;
	} unusual[] = {{"max_new_topics", WETE_CHANGES_NOTHING},
				   {"learn_classes", WETE_CHANGES_TERMS},
				   {"max_documents", WETE_CHANGES_TERMS},
				   {"max_words", WETE_CHANGES_TERMS},
				   {"min_df", WETE_CHANGES_TERMS},
				   {"dimensions", WETE_CHANGES_SHAPE},
				   {"encoder", WETE_CHANGES_SHAPE},
				   {"hidden", WETE_CHANGES_SHAPE},
				   {"recipe", WETE_CHANGES_SHAPE},
				   {"vectors", WETE_CHANGES_SHAPE},
				   {"word_vectors", WETE_CHANGES_SHAPE}};

	for (size_t i = 0; i < WETE_LENGTH(unusual); i++)
		if (strcmp(option->key, unusual[i].key) == 0)
			return unusual[i].reach;
	return WETE_CHANGES_LEARNING;
}
