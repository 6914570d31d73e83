/*
 * recipe.c
 *		The choices of a training that follow from its options and its corpus.
 */
#include "base/limits.h"
#include "options/recipe.h"

/*
 * With nearly as many dimensions as documents, a derived vector would only say
 * which documents hold its word, and not what they have in common.  So a small
 * corpus gets fewer, down to the 16 that the kernels compute anyway.
 */
#define DOCUMENTS_PER_DIMENSION 6
#define FEWEST_DIMENSIONS 16

/*
 * With no encoder, the steps see at least so many documents for each topic, so
 * that with hundreds of topics each is still moved by documents of its own.
 */
#define DOCUMENTS_PER_TOPIC 32

/* Every training is one of these.  trainer_for() says which. */
typedef enum trainer
{
	/*
	 * The default.  Landmarks do an encoder's job, so there is none.  Most
	 * steps would go to training it, and the topic vectors need few.
	 */
	GUIDED,

	/* The same start, and an encoder too, because "hidden" asked for one. */
	ENCODER,

	/* Word vectors are trained as well, which rules out landmarks. */
	FINETUNE,

	/*
	 * Word vectors that all start near zero collapse: words and topics line up
	 * in one direction, which lowers the transport cost and, when f is 1, also
	 * codes word frequency.  So f takes over frequency, topics start apart and
	 * move slowly, and words move fast enough to sort themselves among them.
	 */
	RANDOM,

	/*
	 * The paper's WeTe, WeTe(F) and WeTe(N).  The last has RANDOM's remedy.
	 * But at RANDOM's rates its encoder settles on a third of the topics before
	 * the words are sorted, so here the encoder is slower and the topics
	 * faster.
	 */
	PAPER_FROZEN,
	PAPER_FINETUNE,
	PAPER_RANDOM
} trainer;

/*
 * The columns are the fields of wete_recipe, in order.  They are not named, so
 * that the compiler warns of a row that lacks one.
 */
/* clang-format off */
static const wete_recipe trainers[] = {
	/*	rates of              vector_every,  hidden   least
	 *	encoder topic  word   fixed_moves             steps epochs
	 *	as_published, flat_prior, landmarks, topic_length,
	 *	                                     em_steps, relevance, cohesion */
	[GUIDED] = {
		5e-3,  2.4e-2, 0,     4, true,       0,       24,   0,
		false, false,  true,  1.5F,          3,       0.45F, 6},
	[ENCODER] = {
		5e-3,  8e-3,   0,     8, true,       128,     200,  1,
		false, false,  true,  1.5F,          3,       0.45F, 6},
	[FINETUNE] = {
		5e-3,  8e-3,   8e-3,  8, true,       128,     200,  1,
		false, false,  false, 2,             2,       0.45F, 6},
	[RANDOM] = {
		5e-3,  5e-4,   2e-2,  1, false,      128,     200,  10,
		false, false,  false, 2,             2,       0.45F, 6},
	[PAPER_FROZEN] = {
		1e-3,  1e-3,   0,     1, false,      256,     0,    10,
		true,  true,   false, 0,             0,       1,     0},
	[PAPER_FINETUNE] = {
		1e-3,  1e-3,   1e-3,  1, false,      256,     0,    10,
		true,  true,   false, 0,             0,       1,     0},
	[PAPER_RANDOM] = {
		2e-3,  4e-3,   2e-2,  1, false,      256,     0,    20,
		true,  false,  false, 2,             0,       1,     0},
};
/* clang-format on */

static trainer
trainer_for(const wete_options *options)
{
	bool paper = options->recipe == WETE_RECIPE_PAPER;

	if (options->word_vectors == WETE_VECTORS_RANDOM)
		return paper ? PAPER_RANDOM : RANDOM;
	if (options->word_vectors == WETE_VECTORS_FINETUNE)
		return paper ? PAPER_FINETUNE : FINETUNE;
	if (paper)
		return PAPER_FROZEN;
	return options->hidden > 0 ? ENCODER : GUIDED;
}

wete_recipe
wete_recipe_for(const wete_options *options)
{
	wete_recipe recipe = trainers[trainer_for(options)];

	if (recipe.fixed_moves && options->steps > recipe.min_steps)
		recipe.vector_every = (uint32_t) (recipe.vector_every * options->steps /
										  recipe.min_steps);
	if (options->learning_rate != 0)
	{
		recipe.topic_rate *= options->learning_rate / recipe.encoder_rate;
		recipe.word_rate *= options->learning_rate / recipe.encoder_rate;
		recipe.encoder_rate = options->learning_rate;
	}
	return recipe;
}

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
wete_resolve_options(wete_options *options, const wete_corpus *corpus,
					 size_t topics)
{
	wete_recipe recipe = wete_recipe_for(options);
	int64_t rows = (int64_t) corpus->counts.n_rows;

	options->text.language = corpus->vocabulary.glossary.language;
	options->text.passage = corpus->vocabulary.glossary.reading.passage;
	options->text.tokeniser = wete_edition_of(&corpus->vocabulary.glossary);
	if (options->text.tokeniser < 3)
		options->text.mentions = WETE_BOILERPLATE_UNSET;
	else if (options->text.mentions == WETE_BOILERPLATE_UNSET)
		options->text.mentions = WETE_BOILERPLATE_DROP;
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
