/*
 * infer.c
 *		Topic proportions from the counts of one document's terms.
 *
 * A first guess is fitted to the words by a few steps of EM.  EM alone would
 * give each word of a short text to its own favourite topic, and pass over a
 * topic that is second best for all of them.  So it leans on the chance that
 * each topic is the document's main one.
 *
 * The landmarks' votes give both the guess and that chance.  In a model with no
 * landmarks, the encoder gives the guess and the words give the chance.
 */
#include <math.h>
#include <string.h>

#include "model/stages.h"

/*
 * The constants here are part of the editions of scoring, so a stored model's
 * answers depend on them.
 */

/*
 * The encoder reads every document at this length, so a short one is as loud.
 */
#define INPUT_LENGTH 3.0F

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

/* How far scoring leans on the chance of being the main topic. */
typedef struct leaning
{
	float part;		 /* of EM's prior */
	float smoothing; /* added to that prior, so that no topic is stuck at 0 */
	float words;	 /* it weighs in theta as so many words, */
	float share;	 /* and this share of the document's besides */
} leaning;

static const leaning on_words = {0.5F, 1e-3F, 8, 0};
static const leaning on_landmarks = {0.2F, 3e-3F, 5, 0.2F};

wete_scorer
wete_scorer_create(wete_heap *heap, wete_model *model)
{
	size_t hidden = wete_padded(model->shape.hidden);
	size_t width = wete_padded(model->shape.n_components);

	return (wete_scorer){
		.model = model,
		.bag = wete_bag_create(heap, model->shape.n_words),
		.input = WETE_NEW(heap, float, model->shape.n_words),
		.rows = WETE_NEW(heap, uint32_t, model->shape.n_words),
		.hidden = WETE_NEW(heap, float, hidden),
		.active = WETE_NEW(heap, uint32_t, hidden),
		.output = WETE_NEW(heap, float, 2 * width),
		.prior = WETE_NEW(heap, float, width),
		.main = WETE_NEW(heap, float, width),
		.point = WETE_NEW(
			heap, float,
			wete_point_width(model->landmarks.space, model->shape.dimensions)),
		.theta = WETE_NEW(heap, float, width),
		.merged = WETE_NEW(heap, float, width),
		.sums = WETE_NEW(heap, double, width),
		.cues = wete_bag_create(heap, model->teaching.facts.n_cues)};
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
		scorer->hidden, layers.first_bias, model->first_layer, hidden, hidden,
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
		scorer->prior[k] = odds * model->derived.inverse_z[k];
	model->kernels->evidence(chance, scorer->prior, width,
							 model->cache.affinity, counts);
	for (size_t k = 0; k < components; k++)
		chance[k] = MAIN_EVIDENCE * chance[k] + model->popularity[k];
	best = chance[wete_largest(chance, components)];
	for (size_t k = 0; k < components; k++)
		chance[k] -= best;
	model->kernels->affinity(chance, 1, width, &(float){1}, NULL);
	memset(chance + components, 0, (width - components) * sizeof(float));
	model->kernels->normalise(chance, components);
}

void
wete_follow_landmarks(wete_scorer *scorer, wete_sparse counts,
					  const float *meaning)
{
	const wete_model *model = scorer->model;
	const wete_kernels *kernels = model->kernels;
	wete_space space = model->landmarks.space;
	size_t dimensions = model->shape.dimensions;
	size_t padded = wete_padded(dimensions);
	float *point = scorer->point;

	for (size_t i = 0; i < counts.n; i++)
		scorer->input[i] = wete_point_weight(
			counts.value[i], model->vocabulary.idf[counts.index[i]]);
	counts.value = scorer->input;
	kernels->gather_half(point, NULL, model->word_vectors, padded, dimensions,
						 &counts);
	memset(point + dimensions, 0, (padded - dimensions) * sizeof(float));
	if (meaning != NULL)
		memcpy(point + padded, meaning, space.meaning * sizeof(float));
	else
		kernels->gather_half(point + padded, NULL, model->landmarks.map,
							 space.meaning, space.meaning, &counts);
	wete_join_parts(kernels, space, point, padded + space.meaning);
	scorer->closeness =
		wete_vote(kernels, &model->landmarks, point, padded + space.meaning,
				  WETE_NONE, scorer->main, model->shape.n_components);
	model->kernels->normalise(scorer->main, model->shape.n_components);
}

/* Fit theta to the words by EM, leaning on the main topic. */
static void
refine(wete_scorer *scorer, wete_sparse counts, leaning lean)
{
	wete_model *model = scorer->model;
	size_t components = model->shape.n_components;
	size_t width = wete_padded(components);
	float *theta = scorer->theta;
	float *prior = scorer->prior;
	const float *chance = scorer->main;
	float length;

	/* From here on, the counts are by row of the table, and sum to 1. */
	counts.index = wete_need_rows(model, counts.index, counts.n, scorer->rows);
	memcpy(scorer->input, counts.value, counts.n * sizeof(float));
	length = model->kernels->normalise(scorer->input, counts.n);
	counts.value = scorer->input;
	if (model->landmarks.space.n_cells == 0)
		find_main_topic(scorer, counts);
	for (uint32_t step = 0; step < model->shape.em_steps; step++)
	{
		/*
		 * A word's probability in a topic is its affinity over z, times the
		 * word's prior.  That prior is the same in every topic, and cancels.
		 */
		model->kernels->blend(prior, chance, lean.part, theta, lean.smoothing,
							  model->derived.inverse_z, width);
		model->kernels->refine(theta, prior, width, model->cache.affinity,
							   counts);
	}
	for (size_t k = 0; k < components; k++)
		theta[k] += (lean.words / length + lean.share) * chance[k];
	model->kernels->normalise(theta, components);
}

const float *
wete_infer_components(wete_scorer *scorer, wete_sparse counts,
					  const float *meaning)
{
	const wete_model *model = scorer->model;
	bool has_landmarks = model->landmarks.space.n_cells > 0;

	if (counts.n == 0 && (meaning == NULL || !has_landmarks))
		return NULL;
	wete_fetch_words(model, counts, false);
	if (has_landmarks)
	{
		wete_follow_landmarks(scorer, counts, meaning);
		memcpy(scorer->theta, scorer->main,
			   wete_padded(model->shape.n_components) * sizeof(float));
	}
	else
	{
		encode(scorer, counts);
		model->kernels->normalise(scorer->theta, model->shape.n_components);
	}
	if (model->shape.em_steps > 0 && counts.n > 0)
		refine(scorer, counts, has_landmarks ? on_landmarks : on_words);
	return scorer->theta;
}

const float *
wete_infer_row(wete_scorer *scorer, wete_sparse counts,
			   const int16_t *embedding)
{
	const wete_model *model = scorer->model;

	if (embedding == NULL || model->landmarks.space.meaning == 0)
		return wete_infer_components(scorer, counts, NULL);
	wete_find_meaning(model->kernels, &model->landmarks, embedding,
					  scorer->meaning);
	return wete_infer_components(scorer, counts, scorer->meaning);
}

void
wete_correct_theta(wete_scorer *scorer, const uint32_t *words, size_t n,
				   const float *meaning)
{
	const wete_model *model = scorer->model;
	size_t components = model->shape.n_components;
	wete_sparse cues;

	if (!wete_is_taught(&model->teaching))
		return;
	cues = wete_count_cues(&model->teaching, words, n, &scorer->cues);
	if (!wete_fetch_cues(model->source, &model->teaching, cues, components))
		wete_damaged(&wete_model_format, "The weights of a cue are malformed.");
	wete_apply_teaching(model->kernels, &model->teaching, cues, meaning,
						model->landmarks.space.meaning, scorer->theta,
						components, scorer->output);
}

const float *
wete_infer_own_row(wete_scorer *scorer, const wete_corpus *corpus, size_t row,
				   bool by_embedding)
{
	const int16_t *embedding =
		by_embedding && scorer->model->landmarks.space.meaning > 0
			? wete_embedding_of_row(&corpus->embeddings, row)
			: NULL;
	const float *theta =
		wete_infer_row(scorer, wete_row(&corpus->counts, row), embedding);
	size_t n;
	const uint32_t *words = wete_opening_of_row(corpus, row, &n);

	if (corpus->opening_of != NULL)
		wete_correct_theta(scorer, words, n,
						   embedding ? scorer->meaning : NULL);
	return theta;
}

const float *
wete_theta_by_topic(wete_scorer *scorer, const float *theta)
{
	const wete_model *model = scorer->model;

	if (theta == NULL || model->shape.n_topics == model->shape.n_components)
		return theta;
	memset(scorer->merged, 0, model->shape.n_topics * sizeof(float));
	for (size_t c = 0; c < model->shape.n_components; c++)
		scorer->merged[model->topic_of[c]] += theta[c];
	model->kernels->normalise(scorer->merged, model->shape.n_topics);
	return scorer->merged;
}

const float *
wete_infer(wete_scorer *scorer, wete_sparse counts)
{
	return wete_theta_by_topic(scorer,
							   wete_infer_components(scorer, counts, NULL));
}

void
wete_transport_word(wete_scorer *scorer, uint32_t word, float *weights)
{
	wete_model *model = scorer->model;
	const float *affinity = wete_affinities(model, word);

	memset(weights, 0, model->shape.n_topics * sizeof(float));
	for (size_t c = 0; c < model->shape.n_components; c++)
		weights[model->topic_of[c]] += scorer->theta[c] * affinity[c];
	model->kernels->normalise(weights, model->shape.n_topics);
}
