/*
 * finish.c
 *		From trained weights to a model that can be stored.
 */
#include <stdio.h>

#include "model/coherence.h"
#include "model/infer.h"
#include "train/train.h"

/* Shares are measured on about this many documents, and on any much copied. */
#define SHARE_DOCUMENTS 16384
#define SHARE_GRAIN 64

static void
check_weights(const float *weights, size_t n)
{
	size_t bounded = 0;

	for (size_t i = 0; i < n; i++)
		bounded += fabsf(weights[i]) <= WETE_MAX_WEIGHT;
	if (bounded != n)
		wete_diverged();
}

/* Halves cost a theta less than 1e-3, and halve the size of the model. */
static wete_half *
halved(const wete_job *job, float *weights, size_t n)
{
	const size_t stretch = 16384;
	wete_half *halves = WETE_NEW(job->heap, wete_half, n);

	for (size_t at = 0; at < n; at += stretch)
	{
		wete_check_interrupts();
		check_weights(weights + at, WETE_MIN(stretch, n - at));
		job->kernels->to_half(halves + at, weights + at,
							  WETE_MIN(stretch, n - at));
	}
	wete_free(job->heap, weights);
	return halves;
}

void
wete_adopt_weights(const wete_job *job, wete_model *model,
				   wete_weights *weights)
{
	size_t words = model->shape.n_words;
	size_t components = model->shape.n_components;

	check_weights(weights->topics, components * model->shape.dimensions);
	check_weights(weights->dense,
				  wete_dense_size(model->shape.hidden, components));
	model->component_vectors = weights->topics;
	model->dense = weights->dense;
	model->word_vectors =
		halved(job, weights->words, words * model->shape.dimensions);
	model->first_layer =
		halved(job, weights->first, words * wete_padded(model->shape.hidden));
	wete_model_prepare(job->heap, model, job->kernels);
	wete_model_normalise(job, model);
}

wete_model *
wete_make_model(const wete_training *training, const wete_problem *problem,
				wete_weights *weights, const wete_history *history)
{
	const wete_job *job = training->job;
	wete_recipe recipe = wete_recipe_for(training->options);
	size_t words = problem->counts.n_columns;
	wete_model *model = WETE_NEW0(job->heap, wete_model, 1);

	model->history = *history;
	model->vocabulary = training->corpus->vocabulary;
	model->shape = (wete_shape){.n_words = (uint32_t) words,
								.n_topics = (uint32_t) problem->topics,
								.n_components = (uint32_t) problem->topics,
								.dimensions = (uint32_t) problem->dimensions,
								.hidden = (uint32_t) problem->hidden,
								.raw_input = recipe.as_published,
								.flat_prior = recipe.flat_prior,
								.em_steps = recipe.em_steps,
								.relevance = recipe.relevance};
	(void) snprintf(model->shape.language, sizeof(model->shape.language), "%s",
					wete_languages[model->vocabulary.glossary.language].name);

	model->topic_of = WETE_NEW(job->heap, uint32_t, problem->topics);
	model->component_share = WETE_NEW0(job->heap, float, problem->topics);
	for (uint32_t k = 0; k < problem->topics; k++)
	{
		model->topic_of[k] = k;
		wete_strings_append(job->heap, &model->labels, (wete_string){"", 0});
	}
	wete_adopt_weights(job, model, weights);
	return model;
}

typedef struct sharing
{
	const wete_corpus *corpus;
	size_t topics;
	wete_scorer *scorers; /* one for each thread */
	size_t n;
	uint32_t *rows;
	float *weights;
	double *sums; /* K for each slice */
} sharing;

static void
share_task(void *arg, wete_slice slice)
{
	const sharing *self = arg;
	double *sums = self->sums + slice.number * self->topics;

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		const float *theta = wete_infer_components(
			&self->scorers[slice.thread],
			wete_row(&self->corpus->counts, self->rows[i]));

		for (size_t k = 0; k < self->topics; k++)
			sums[k] += (double) self->weights[i] * theta[k];
	}
}

/* One document in so many stands for the rest, unless it is that many itself.
 */
static void
choose_rows(wete_heap *heap, sharing *self)
{
	const wete_corpus *corpus = self->corpus;
	size_t stride = wete_slices(corpus->n_documents, SHARE_DOCUMENTS);
	float many = (float) corpus->rows_used / SHARE_DOCUMENTS * 8;
	size_t turn = 0;

	for (uint32_t d = 0; d < corpus->counts.n_rows; d++)
	{
		float copies = corpus->copies[d];

		if (copies == 0 || (copies < many && turn++ % stride != 0))
			continue;
		WETE_GROW(heap, self->rows, self->n + 1);
		WETE_GROW(heap, self->weights, self->n + 1);
		self->rows[self->n] = d;
		self->weights[self->n++] =
			copies < many ? copies * (float) stride : copies;
	}
}

float *
wete_measure_shares(const wete_job *job, wete_model *model,
					const wete_corpus *corpus)
{
	size_t threads = wete_pool_size(job->pool);
	size_t topics = model->shape.n_components;
	float *share = WETE_NEW(job->heap, float, topics);
	sharing self = {corpus, topics, WETE_NEW(job->heap, wete_scorer, threads),
					.n = 0};
	size_t n_slices;
	double total = 0;

	choose_rows(job->heap, &self);
	n_slices = wete_slices(self.n, SHARE_GRAIN);
	self.sums = WETE_NEW0(job->heap, double, n_slices *topics);
	for (size_t i = 0; i < threads; i++)
		self.scorers[i] = wete_scorer_create(job->heap, model);
	wete_parallel(job->pool, self.n, SHARE_GRAIN, share_task, &self);

	for (size_t i = topics; i < n_slices * topics; i++)
		self.sums[i % topics] += self.sums[i];
	for (size_t k = 0; k < topics; k++)
		total += self.sums[k];

	for (size_t k = 0; k < topics; k++)
		share[k] = (float) (self.sums[k] / total);
	return share;
}

void
wete_describe_topics(const wete_job *job, wete_model *model,
					 const wete_corpus *corpus, float cohesion)
{
	wete_coherence *coherence;

	if (cohesion > 0)
		wete_lift_words(job, model, corpus, cohesion);
	coherence = wete_coherence_create(job->heap, model, WETE_COHERENCE_WORDS);
	for (size_t d = 0; d < corpus->counts.n_rows; d++)
		wete_coherence_add(coherence, wete_row(&corpus->counts, d));
	model->coherence = WETE_NEW(job->heap, float, model->shape.n_topics);
	for (size_t k = 0; k < model->shape.n_topics; k++)
		model->coherence[k] = wete_topic_coherence(coherence, k);
	model->component_share = wete_measure_shares(job, model, corpus);
	wete_group_components(job->heap, model);
}
