/*
 * finish.c
 *		From trained weights to a model that can be stored.
 */
#include <stdio.h>

#include "model/coherence.h"
#include "train/train.h"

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
	model->popularity = WETE_NEW0(job->heap, float, problem->topics);
	for (uint32_t k = 0; k < problem->topics; k++)
	{
		model->topic_of[k] = k;
		wete_strings_append(job->heap, &model->labels, (wete_string){"", 0});
	}
	wete_adopt_weights(job, model, weights);
	return model;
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
	wete_measure_popularity(job, model, corpus);
	model->component_share = wete_measure_shares(job, model, corpus);
	wete_group_components(job->heap, model);
}
