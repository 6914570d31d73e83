/*
 * recipe.c
 *		The choices of a training that follow from its options and its corpus.
 */
#include "base/limits.h"
#include "options/recipe.h"

#define FEWEST_DIMENSIONS 16
#define DOCUMENTS_PER_DIMENSION 6

/* With no encoder, the steps see at least so many for each topic. */
#define DOCUMENTS_PER_TOPIC 32

static const wete_recipe recipes[] = {
	[WETE_RECIPE_DEFAULT] = {.encoder_rate = 5e-3,
							 .topic_rate = 8e-3,
							 .vector_every = 8,
							 .hidden = 128,
							 .min_steps = 200,
							 .min_epochs = 1,
							 .topic_length = 2,
							 .em_steps = 2,
							 .relevance = 0.45F,
							 .cohesion = 6},
	[WETE_RECIPE_PAPER] = {.encoder_rate = 1e-3,
						   .topic_rate = 1e-3,
						   .vector_every = 1,
						   .hidden = 256,
						   .min_epochs = 10,
						   .as_published = true,
						   .flat_prior = true,
						   .relevance = 1},
};

wete_recipe
wete_recipe_for(const wete_options *options)
{
	wete_recipe recipe = recipes[options->recipe];

	/*
	 * Landmarks do an encoder's job, so there is none unless it is asked for.
	 * Most steps would go to training it, and the topic vectors need few.
	 */
	recipe.landmarks = !recipe.as_published &&
					   options->word_vectors != WETE_VECTORS_FINETUNE &&
					   options->word_vectors != WETE_VECTORS_RANDOM;
	if (recipe.landmarks && options->hidden == 0)
	{
		recipe.hidden = 0;
		recipe.min_epochs = 0;
		recipe.min_steps = 24;
		recipe.vector_every = 4;
		recipe.topic_rate = 2.4e-2;
	}

	/*
	 * Topics that go on moving lose coherence.  So more steps, as for a large
	 * corpus, give each update of them more evidence, and not more updates.
	 */
	if (!recipe.as_published)
		recipe.vector_every =
			(uint32_t) (recipe.vector_every *
						WETE_MAX(options->steps, recipe.min_steps) /
						recipe.min_steps);
	if (options->word_vectors == WETE_VECTORS_FINETUNE)
		recipe.word_rate = recipe.topic_rate;

	/*
	 * Vectors that all start near zero collapse: words and topics line up in
	 * one direction, which lowers the transport cost and, when f is 1, also
	 * codes word frequency.  So f takes over frequency, topics start apart and
	 * move slowly, and words move fast enough to sort themselves among them.
	 */
	if (options->word_vectors == WETE_VECTORS_RANDOM)
	{
		recipe.encoder_rate = 5e-3;
		recipe.topic_rate = 5e-4;
		recipe.word_rate = 2e-2;
		recipe.vector_every = 1;
		recipe.min_epochs = 10;
		recipe.flat_prior = false;
		recipe.topic_length = 2;
	}
	if (recipe.landmarks)
	{
		recipe.topic_length = 1.5F;
		recipe.em_steps = 3;
	}
	if (options->learning_rate != 0)
	{
		recipe.topic_rate *= options->learning_rate / recipe.encoder_rate;
		recipe.word_rate *= options->learning_rate / recipe.encoder_rate;
		recipe.encoder_rate = options->learning_rate;
	}
	return recipe;
}

/*
 * With nearly as many dimensions as documents, a derived vector would only say
 * which documents hold its word, and not what they have in common.
 */
static size_t
usual_dimensions(int mode, size_t documents, size_t topics)
{
	size_t least = WETE_MAX(2 * topics, FEWEST_DIMENSIONS);

	if (mode == WETE_VECTORS_RANDOM)
		return WETE_USUAL_DIMENSIONS;
	return WETE_MIN(WETE_MAX(documents / DOCUMENTS_PER_DIMENSION, least),
					WETE_USUAL_DIMENSIONS);
}

static int64_t
usual_steps(const wete_recipe *recipe, int64_t rows, int64_t batch,
			size_t topics)
{
	if (recipe->hidden == 0)
		return WETE_MAX(WETE_MIN(DOCUMENTS_PER_TOPIC * (int64_t) topics, rows) /
							batch,
						recipe->min_steps);
	return WETE_MAX((recipe->min_epochs * rows + batch - 1) / batch,
					recipe->min_steps);
}

void
wete_unresolve_options(wete_options *options, size_t rows, size_t documents,
					   size_t topics)
{
	wete_options usual = wete_default_options(WETE_CALL_TRAIN);
	wete_recipe recipe = wete_recipe_for(options);

	if (options->steps == usual_steps(&recipe, (int64_t) rows,
									  WETE_MAX(options->batch, 1), topics))
		options->steps = 0;
	if (options->hidden == recipes[options->recipe].hidden)
		options->hidden = 0;
	if (options->batch >= (int64_t) rows)
		options->batch = usual.batch;
	if (options->dimensions ==
		(int64_t) usual_dimensions(options->word_vectors, documents, topics))
		options->dimensions = 0;
}

void
wete_resolve_options(wete_options *options, const wete_corpus *corpus,
					 size_t topics)
{
	wete_recipe recipe = wete_recipe_for(options);
	int64_t rows = (int64_t) corpus->counts.n_rows;

	options->text.language = corpus->vocabulary.glossary.language;
	options->text.passage = corpus->vocabulary.glossary.reading.passage;
	if (options->text.boilerplate == WETE_BOILERPLATE_UNSET)
		options->text.boilerplate = options->text.tokeniser > 1
										? WETE_BOILERPLATE_DROP
										: WETE_BOILERPLATE_KEEP;
	options->cutoffs = corpus->cutoffs;
	options->batch = WETE_MIN(options->batch, rows);
	if (options->dimensions == 0)
		options->dimensions = (int64_t) usual_dimensions(
			options->word_vectors, corpus->n_documents, topics);
	if (options->hidden == 0)
		options->hidden = recipe.hidden;
	if (options->learning_rate == 0)
		options->learning_rate = recipe.encoder_rate;
	if (options->steps == 0)
		options->steps =
			options->epochs
				? (options->epochs * rows + options->batch - 1) / options->batch
				: usual_steps(&recipe, rows, options->batch, topics);
	options->epochs = 0;
	if (options->steps > WETE_MAX_STEPS)
		wete_raise(
			WETE_PAST_LIMIT, "too many training steps",
			WETE_FORMAT("These epochs take %lld steps, and the limit is %d.",
						(long long) options->steps, WETE_MAX_STEPS),
			"Lower \"epochs\" or raise \"batch\".");
}
