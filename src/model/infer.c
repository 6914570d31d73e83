/*
 * infer.c
 *		Topic proportions of one document under a trained model.
 *
 * The encoder gives a first guess, and a few steps of EM fit it to the words.
 * EM alone would give each word of a short text to its own favourite topic,
 * and pass over a topic that is second best for all of them.  So it leans on
 * the chance that each topic is the document's main one.
 */
#include <math.h>
#include <string.h>

#include "model/infer.h"
#include "text/read.h"

#define INPUT_LENGTH 3.0F

/* Added to each proportion before an EM step, so that none is stuck at 0. */
#define EM_SMOOTHING 1e-3F

/*
 * In judging its main topic, a document counts as this many words whatever its
 * length.  Otherwise a long one would be certain of a single topic.
 */
#define MAIN_EVIDENCE 4.0F

/*
 * A word comes from the main topic or from the corpus at large with even odds.
 * Among fewer topics than this, each is so large a part of the corpus that a
 * word would tell little, and the odds rise in proportion.
 */
#define EVEN_ODDS_TOPICS 10.0F

/* The main topic's part of EM's prior, and its weight in theta, in words. */
#define MAIN_PART 0.5F
#define MAIN_WORDS 8.0F

wete_scorer
wete_scorer_create(wete_heap *heap, wete_model *model)
{
	size_t hidden = wete_padded(model->shape.hidden);
	size_t width = wete_padded(model->shape.n_components);

	return (wete_scorer){model,
						 wete_bag_create(heap, model->shape.n_words),
						 WETE_NEW(heap, float, model->shape.n_words),
						 WETE_NEW(heap, uint32_t, model->shape.n_words),
						 WETE_NEW(heap, float, hidden),
						 WETE_NEW(heap, uint32_t, hidden),
						 WETE_NEW(heap, float, 2 * width),
						 WETE_NEW(heap, float, width),
						 WETE_NEW(heap, float, width),
						 WETE_NEW(heap, float, width),
						 WETE_NEW(heap, float, width),
						 WETE_NEW(heap, double, width),
						 0};
}

wete_sparse
wete_count_body(wete_heap *heap, wete_scorer *scorer, const wete_body *body)
{
	wete_bag *bag = &scorer->bag;

	/* A cancelled call leaves part of its document behind. */
	wete_bag_take(bag);
	wete_read_terms(heap, &scorer->model->vocabulary.glossary, body,
					wete_bag_add, bag);
	return (wete_sparse){wete_bag_take(bag), bag->terms, bag->counts};
}

void
wete_encoder_input(wete_sparse counts, const float *idf, float *input)
{
	float squares = 0;
	float scale;

	if (idf == NULL)
	{
		memcpy(input, counts.value, counts.n * sizeof(float));
		return;
	}
	for (size_t i = 0; i < counts.n; i++)
	{
		input[i] = wete_damp(counts.value[i]) * idf[counts.index[i]];
		squares += input[i] * input[i];
	}
	scale = INPUT_LENGTH / sqrtf(squares);
	for (size_t i = 0; i < counts.n; i++)
		input[i] *= scale;
}

/* Leaves the mean of each topic's Weibull distribution in theta. */
static void
encode(wete_scorer *scorer, wete_sparse counts)
{
	const wete_model *model = scorer->model;
	const wete_shape *shape = &model->shape;
	wete_dense_layers layers =
		wete_split_dense(model->dense, shape->hidden, shape->n_components);
	size_t hidden = wete_padded(shape->hidden);
	size_t width = wete_padded(shape->n_components);
	size_t n_active = 0;

	wete_encoder_input(counts, shape->raw_input ? NULL : model->vocabulary.idf,
					   scorer->input);
	model->kernels->gather_half(
		scorer->hidden, layers.first_bias, model->first_layer, hidden,
		&(wete_sparse){counts.n, counts.index, scorer->input});

	/* After the ReLU, the hidden layer is a sparse vector too. */
	for (uint32_t j = 0; j < hidden; j++)
	{
		float unit = scorer->hidden[j];

		scorer->hidden[n_active] = unit;
		scorer->active[n_active] = j;
		n_active += unit > 0;
	}
	model->kernels->gather(
		scorer->output, layers.second_bias, layers.second, 2 * width,
		&(wete_sparse){n_active, scorer->active, scorer->hidden});
	model->kernels->weibull_mean(scorer->theta, scorer->output,
								 shape->n_components, width);
}

/* Returns the sum that it divided by. */
static float
normalise(float *x, size_t n)
{
	double sum = 0;
	double scale;

	for (size_t i = 0; i < n; i++)
		sum += x[i];
	scale = 1 / sum;
	for (size_t i = 0; i < n; i++)
		x[i] = (float) (x[i] * scale);
	return (float) sum;
}

/* The chance of each topic being the main one.  The counts sum to 1. */
static void
find_main_topic(wete_scorer *scorer, wete_sparse counts)
{
	const wete_model *model = scorer->model;
	size_t components = model->shape.n_components;
	size_t width = wete_padded(components);
	float *chance = scorer->main;
	float odds = fmaxf(1, EVEN_ODDS_TOPICS / (float) components);
	float best;

	for (size_t k = 0; k < width; k++)
		scorer->prior[k] = odds * model->inverse_z[k];
	model->kernels->evidence(chance, scorer->prior, width, model->affinity,
							 counts);
	for (size_t k = 0; k < components; k++)
		chance[k] = MAIN_EVIDENCE * chance[k] + model->popularity[k];
	best = chance[wete_largest(chance, components)];
	for (size_t k = 0; k < components; k++)
		chance[k] -= best;
	model->kernels->affinity(chance, 1, width, &(float){1}, NULL);
	memset(chance + components, 0, (width - components) * sizeof(float));
	normalise(chance, components);
}

const float *
wete_infer_components(wete_scorer *scorer, wete_sparse counts)
{
	wete_model *model = scorer->model;
	size_t components = model->shape.n_components;
	size_t width = wete_padded(components);
	float *theta = scorer->theta;
	float length;

	if (counts.n == 0)
		return NULL;
	encode(scorer, counts);
	normalise(theta, components);
	if (model->shape.em_steps == 0)
		return theta;

	/* From here on, the counts are by row of the table, and sum to 1. */
	counts.index = wete_need_rows(model, counts.index, counts.n, scorer->rows);
	memcpy(scorer->input, counts.value, counts.n * sizeof(float));
	length = normalise(scorer->input, counts.n);
	counts.value = scorer->input;
	find_main_topic(scorer, counts);
	for (uint32_t step = 0; step < model->shape.em_steps; step++)
	{
		/*
		 * A word's probability in a topic is its affinity over z, times the
		 * word's prior.  That prior is the same in every topic, and cancels.
		 */
		for (size_t k = 0; k < width; k++)
			scorer->prior[k] = ((1 - MAIN_PART) * theta[k] +
								MAIN_PART * scorer->main[k] + EM_SMOOTHING) *
							   model->inverse_z[k];
		model->kernels->refine(theta, scorer->prior, width, model->affinity,
							   counts);
	}
	for (size_t k = 0; k < components; k++)
		theta[k] += MAIN_WORDS / length * scorer->main[k];
	normalise(theta, components);
	return theta;
}

static const float *
by_topic(wete_scorer *scorer, const float *theta)
{
	const wete_model *model = scorer->model;

	if (theta == NULL || model->shape.n_topics == model->shape.n_components)
		return theta;
	memset(scorer->merged, 0, model->shape.n_topics * sizeof(float));
	for (size_t c = 0; c < model->shape.n_components; c++)
		scorer->merged[model->topic_of[c]] += theta[c];
	normalise(scorer->merged, model->shape.n_topics);
	return scorer->merged;
}

const float *
wete_infer(wete_scorer *scorer, wete_sparse counts)
{
	return by_topic(scorer, wete_infer_components(scorer, counts));
}

static void
add_term(void *arg, uint32_t term)
{
	wete_bag_add(&((wete_scorer *) arg)->bag, term);
}

static void
add_passage(void *arg)
{
	wete_scorer *scorer = arg;
	wete_bag *bag = &scorer->bag;
	const float *theta = wete_infer_components(
		scorer, (wete_sparse){wete_bag_take(bag), bag->terms, bag->counts});

	wete_check_interrupts();
	scorer->n_passages += theta != NULL;
	for (size_t c = 0; theta != NULL && c < scorer->model->shape.n_components;
		 c++)
		scorer->sums[c] += theta[c];
}

const float *
wete_score(wete_heap *heap, wete_scorer *scorer, const wete_body *body)
{
	const wete_glossary *glossary = &scorer->model->vocabulary.glossary;
	size_t components = scorer->model->shape.n_components;

	if (glossary->reading.passage == 0)
		return wete_infer(scorer, wete_count_body(heap, scorer, body));

	wete_bag_take(&scorer->bag);
	memset(scorer->sums, 0, components * sizeof(double));
	scorer->n_passages = 0;
	wete_read_passages(heap, glossary, body, add_term, add_passage, scorer);
	if (scorer->n_passages == 0)
		return NULL;
	for (size_t c = 0; c < components; c++)
		scorer->theta[c] =
			(float) (scorer->sums[c] / (double) scorer->n_passages);
	return by_topic(scorer, scorer->theta);
}

void
wete_transport_word(wete_scorer *scorer, uint32_t word, float *weights)
{
	wete_model *model = scorer->model;
	const float *affinity = wete_affinities(model, word);

	memset(weights, 0, model->shape.n_topics * sizeof(float));
	for (size_t c = 0; c < model->shape.n_components; c++)
		weights[model->topic_of[c]] += scorer->theta[c] * affinity[c];
	normalise(weights, model->shape.n_topics);
}
