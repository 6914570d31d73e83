/*
 * affinity.c
 *		The rows of a model's affinity table, computed as they are needed.
 */
#include <string.h>

#include "base/limits.h"
#include "model/affinity.h"

/* Words in a slice; see base/pool.h.  It fixes the rounding of z. */
#define WORD_GRAIN 256

/*
 * Under a memory limit, the cached rows take at most this part, and leave the
 * rest to the model and the call.
 */
#define PART_OF_LIMIT 4

static size_t
row_width(const wete_model *model)
{
	return wete_padded(model->shape.n_components);
}

/* Compute a word's row, and add it to any z, weighted by the word's prior. */
static void
compute_row(wete_model *model, size_t word, size_t position, float *z)
{
	const wete_kernels *kernels = model->kernels;
	size_t dimensions = model->shape.dimensions;
	size_t width = row_width(model);
	float *row = model->cache.affinity + position * width;
	float prior = wete_prior(model, word);
	float vector[WETE_MAX_DIMENSIONS];

	assert(word < model->shape.n_words && position < model->cache.room);
	kernels->from_half(vector, model->word_vectors + word * dimensions,
					   dimensions);
	memset(row, 0, width * sizeof(float));
	kernels->combine(row, width, model->derived.component_columns, width,
					 vector, dimensions);
	kernels->affinity(row, 1, width, &prior, z);
	model->cache.row_of[word] = (uint32_t) position + 1;
}

void
wete_drop_rows(wete_model *model)
{
	if (model->cache.affinity == NULL)
		return;
	wete_free(model->heap, model->cache.affinity);
	memset(model->cache.row_of, 0, model->shape.n_words * sizeof(uint32_t));
	model->cache.affinity = NULL;
	model->cache.n_rows = model->cache.room = 0;
	model->cache.all_ready = false;
}

static void
resize(wete_model *model, size_t room)
{
	float *table = WETE_NEW(model->heap, float, room *row_width(model));

	if (model->cache.n_rows > 0)
		memcpy(table, model->cache.affinity,
			   model->cache.n_rows * row_width(model) * sizeof(float));
	wete_free(model->heap, model->cache.affinity);
	model->cache.affinity = table;
	model->cache.room = room;
}

/* Make room for a document of n words, of which some have no row yet. */
static void
make_room(wete_model *model, size_t n, size_t missing)
{
	size_t limit = model->heap->limit;
	size_t most = model->shape.n_words;
	size_t needed = model->cache.n_rows + missing;

	if (limit != 0)
		most = WETE_MIN(most, limit / PART_OF_LIMIT / sizeof(float) /
								  row_width(model));
	if (needed <= most)
		resize(model, WETE_MIN(2 * needed, most));
	else
	{
		wete_drop_rows(model);
		resize(model, WETE_MAX(n, most));
	}
}

const uint32_t *
wete_need_rows(wete_model *model, const uint32_t *words, size_t n,
			   uint32_t *space)
{
	size_t missing = 0;

	if (model->cache.all_ready)
		return words;
	for (size_t i = 0; i < n; i++)
		missing += model->cache.row_of[words[i]] == 0;
	if (model->cache.n_rows + missing > model->cache.room)
		make_room(model, n, missing);
	for (size_t i = 0; i < n; i++)
	{
		if (model->cache.row_of[words[i]] == 0)
		{
			wete_check_interrupts();
			compute_row(model, words[i], model->cache.n_rows++, NULL);
		}
		space[i] = model->cache.row_of[words[i]] - 1;
	}
	return space;
}

const float *
wete_affinities(wete_model *model, uint32_t word)
{
	uint32_t space;
	size_t position = *wete_need_rows(model, &word, 1, &space);

	return model->cache.affinity + position * row_width(model);
}

void
wete_need_all_rows(wete_model *model)
{
	if (model->cache.all_ready)
		return;
	wete_drop_rows(model);
	resize(model, model->shape.n_words);
	for (size_t v = 0; v < model->shape.n_words; v++)
	{
		wete_check_interrupts();
		compute_row(model, v, model->cache.n_rows++, NULL);
	}
	model->cache.all_ready = true;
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

	for (size_t v = slice.begin; v < slice.end; v++)
		compute_row(self->model, v, v,
					self->sums + slice.number * row_width(self->model));
}

void
wete_model_normalise(const wete_job *job, wete_model *model)
{
	size_t width = row_width(model);
	size_t n_slices = wete_slices(model->shape.n_words, WORD_GRAIN);
	normalising self = {model, WETE_NEW0(job->heap, float, width *n_slices)};

	assert(model->cache.n_rows == 0);
	resize(model, model->shape.n_words);
	wete_parallel(job->pool, model->shape.n_words, WORD_GRAIN, normalise_task,
				  &self);
	model->cache.n_rows = model->shape.n_words;
	model->cache.all_ready = true;

	model->z = WETE_NEW0(job->heap, float, width);
	for (size_t i = 0; i < n_slices; i++)
		for (size_t k = 0; k < width; k++)
			model->z[k] += self.sums[i * width + k];
	for (size_t k = 0; k < model->shape.n_components; k++)
		model->derived.inverse_z[k] = 1 / model->z[k];
	wete_free(job->heap, self.sums);
}
