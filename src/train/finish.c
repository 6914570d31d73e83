/*
 * finish.c
 *		From trained weights to a model that can be stored.
 */
#include <string.h>

#include "model/affinity.h"
#include "train/stages.h"

static void
check_weights(const float *weights, size_t n)
{
	size_t bounded = 0;

	for (size_t i = 0; i < n; i++)
		bounded += fabsf(weights[i]) <= WETE_MAX_WEIGHT;
	if (bounded != n)
		wete_diverged();
}

/*
 * The two large tables are stored as half floats.  That halves the size of the
 * model, and moves a theta by less than 0.001.  A kernel may read a padded
 * width from the last row.
 */
static wete_half *
halved(const wete_job *job, float *weights, size_t n)
{
	const size_t stretch = 16384;
	wete_half *halves = WETE_NEW(job->heap, wete_half, n + WETE_LANES);

	for (size_t at = 0; at < n; at += stretch)
	{
		wete_check_interrupts();
		check_weights(weights + at, WETE_MIN(stretch, n - at));
		job->kernels->to_half(halves + at, weights + at,
							  WETE_MIN(stretch, n - at));
	}
	memset(halves + n, 0, WETE_LANES * sizeof(wete_half));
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
