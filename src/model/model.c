/*
 * model.c
 *		A model's tables in memory.
 *
 * The affinity table is not stored, and its rows are computed one by one as
 * documents need them.  So the first answer of a connection comes quickly, a
 * row does not depend on what was asked before, and scoring needs no BLAS.
 */
#include <string.h>

#include "base/limits.h"
#include "model/model.h"

#define WORD_GRAIN 256

static void
invert_z(wete_model *model)
{
	for (size_t k = 0; k < model->shape.n_components; k++)
		model->inverse_z[k] = 1 / model->z[k];
}

void
wete_group_components(wete_heap *heap, wete_model *model)
{
	const float least = 1e-20F; /* so that a topic of no share has a mix too */
	const wete_shape *shape = &model->shape;
	size_t dimensions = shape->dimensions;

	model->share = WETE_NEW0(heap, float, shape->n_topics);
	model->mix = WETE_NEW(heap, float, shape->n_components);
	model->topic_vectors = WETE_NEW0(heap, float, shape->n_topics *dimensions);
	for (size_t c = 0; c < shape->n_components; c++)
		model->share[model->topic_of[c]] += model->component_share[c] + least;
	for (size_t c = 0; c < shape->n_components; c++)
	{
		size_t topic = model->topic_of[c];

		model->mix[c] =
			(model->component_share[c] + least) / model->share[topic];
		for (size_t h = 0; h < dimensions; h++)
			model->topic_vectors[topic * dimensions + h] +=
				model->mix[c] * model->component_vectors[c * dimensions + h];
	}
}

void
wete_model_prepare(wete_heap *heap, wete_model *model,
				   const wete_kernels *kernels)
{
	const wete_shape *shape = &model->shape;
	wete_glossary *glossary = &model->vocabulary.glossary;
	wete_lexicon *lexicons[] = {&model->vocabulary.terms,
								&glossary->spellings.keys,
								&glossary->stems.keys, &glossary->phrases.keys};
	size_t width = wete_padded(shape->n_components);

	for (size_t i = 0; i < WETE_LENGTH(lexicons); i++)
		if (lexicons[i]->slots == NULL && lexicons[i]->strings.count > 0)
			wete_lexicon_index(heap, lexicons[i]);

	wete_group_components(heap, model);
	model->kernels = kernels;
	model->component_columns =
		WETE_NEW0(heap, float, width * shape->dimensions);
	for (size_t k = 0; k < shape->n_components; k++)
		for (size_t h = 0; h < shape->dimensions; h++)
			model->component_columns[h * width + k] =
				model->component_vectors[k * shape->dimensions + h];
	model->inverse_z = WETE_NEW0(heap, float, width);
	if (model->z != NULL)
		invert_z(model);
	model->affinity = WETE_NEW(heap, float, width * shape->n_words);
	model->row_ready = WETE_NEW0(heap, bool, shape->n_words);
	model->all_ready = false;
}

/* Compute a row of the table, and add it to z with the word's weight. */
static void
compute_row(wete_model *model, size_t word, float *z)
{
	const wete_kernels *kernels = model->kernels;
	size_t dimensions = model->shape.dimensions;
	size_t width = wete_padded(model->shape.n_components);
	float *row = wete_affinities(model, word);
	float prior = wete_prior(model, word);
	float vector[WETE_MAX_DIMENSIONS];

	kernels->from_half(vector, model->word_vectors + word * dimensions,
					   dimensions);
	memset(row, 0, width * sizeof(float));
	kernels->combine(row, width, model->component_columns, width, vector,
					 dimensions);
	kernels->affinity(row, 1, width, &prior, z);
	model->row_ready[word] = true;
}

void
wete_need_rows(wete_model *model, const uint32_t *words, size_t n)
{
	for (size_t i = 0; !model->all_ready && i < n; i++)
		if (!model->row_ready[words[i]])
		{
			wete_check_interrupts();
			compute_row(model, words[i], NULL);
		}
}

void
wete_need_all_rows(wete_model *model)
{
	for (uint32_t v = 0; !model->all_ready && v < model->shape.n_words; v++)
		wete_need_rows(model, &v, 1);
	model->all_ready = true;
}

typedef struct normalising
{
	wete_model *model;
	float *sums; /* a row for each slice */
} normalising;

static void
normalise_task(void *arg, wete_slice slice)
{
	normalising *self = arg;
	size_t width = wete_padded(self->model->shape.n_components);

	for (size_t v = slice.begin; v < slice.end; v++)
		compute_row(self->model, v, self->sums + slice.number * width);
}

void
wete_model_normalise(const wete_job *job, wete_model *model)
{
	size_t width = wete_padded(model->shape.n_components);
	size_t n_slices = wete_slices(model->shape.n_words, WORD_GRAIN);
	normalising self = {model, WETE_NEW0(job->heap, float, width *n_slices)};

	wete_parallel(job->pool, model->shape.n_words, WORD_GRAIN, normalise_task,
				  &self);
	model->z = WETE_NEW0(job->heap, float, width);
	for (size_t i = 0; i < n_slices; i++)
		for (size_t k = 0; k < width; k++)
			model->z[k] += self.sums[i * width + k];
	wete_free(job->heap, self.sums);
	invert_z(model);
	model->all_ready = true;
}
