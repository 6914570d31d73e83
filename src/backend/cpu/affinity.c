/*
 * affinity.c
 *		The CPU back end's dense side: the affinity table and its gradient.
 *
 * These are the only products over the whole vocabulary, and they run only
 * when the vectors are updated.
 */
#include <string.h>

#include "base/blas.h"
#include "backend/cpu/cpu.h"

/* Words in a slice.  Their rows of both tables stay in cache. */
#define WORD_GRAIN 256

/*
 * The gradient in the topic vectors is a sum over all words.  Slices go in
 * waves of this many, and the i-th of each wave adds to the i-th partial sum.
 */
#define WAVE 16

/* A word's gradient is summed over this many of its documents at a time. */
#define USES 64

wete_adam_means
wete_adam_means_create(wete_heap *heap, size_t n)
{
	return (wete_adam_means){WETE_NEW0(heap, float, n),
							 WETE_NEW0(heap, float, n)};
}

/* Add the other rows of a matrix to its first. */
static void
sum_rows(float *matrix, size_t rows, size_t width)
{
	for (size_t i = 1; i < rows; i++)
		for (size_t j = 0; j < width; j++)
			matrix[j] += matrix[i * width + j];
}

static void
affinity_task(void *arg, wete_slice slice)
{
	wete_affinity_side *self = arg;
	size_t dimensions = self->problem->dimensions;
	size_t rows = slice.end - slice.begin;
	float *table = self->affinity + slice.begin * self->width;
	float *z = self->slice_z + slice.number * self->width;

	wete_multiply(
		rows, self->width, dimensions,
		WETE_PLAIN(self->weights->words + slice.begin * dimensions, dimensions),
		WETE_TRANSPOSED(self->weights->topics, dimensions), 0, table);
	memset(z, 0, self->width * sizeof(float));
	self->job->kernels->affinity(table, rows, self->width,
								 self->problem->prior + slice.begin, z);
	memset(self->d_affinity + slice.begin * self->width, 0,
		   rows * self->width * sizeof(float));
}

void
wete_affinity_compute(wete_affinity_side *self)
{
	size_t words = self->problem->counts.n_columns;

	wete_parallel(self->job->pool, words, WORD_GRAIN, affinity_task, self);
	memset(self->d_z, 0, self->width * sizeof(float));
	sum_rows(self->slice_z, wete_slices(words, WORD_GRAIN), self->width);
	for (size_t k = 0; k < self->problem->topics; k++)
		self->inverse_z[k] = 1 / self->slice_z[k];
}

void
wete_affinity_add(const wete_affinity_side *self, const wete_batch *batch,
				  size_t first, size_t end, const float *coefficients,
				  const float *factors)
{
	for (size_t i = first; i < end; i++)
	{
		float *row = self->d_affinity + batch->words[i] * self->width;

		if (i + 2 < end)
			wete_prefetch_row(self->d_affinity +
								  batch->words[i + 2] * self->width,
							  self->width);
		for (size_t use = batch->word_start[i]; use < batch->word_start[i + 1];)
		{
			uint32_t rows[3 * USES];
			float weights[3 * USES];
			size_t n = 0;

			for (; use < batch->word_start[i + 1] && n < WETE_LENGTH(rows);
				 use++)
				for (uint32_t j = 0; j < 3; j++, n++)
				{
					rows[n] = 3 * batch->use_slot[use] + j;
					weights[n] =
						coefficients[3 * (size_t) batch->use_entry[use] + j];
				}
			self->job->kernels->gather(row, row, factors, self->width,
									   &(wete_sparse){n, rows, weights});
		}
	}
}

static void
gradient_task(void *arg, wete_slice slice)
{
	wete_affinity_side *self = arg;
	const wete_kernels *kernels = self->job->kernels;
	size_t dimensions = self->problem->dimensions;
	size_t width = self->width;
	size_t first = self->wave_start + slice.begin;
	size_t rows = slice.end - slice.begin;
	float *d_logits = self->d_affinity + first * width;
	float *words = self->weights->words + first * dimensions;

	kernels->logit_gradient(d_logits, self->affinity + first * width, rows,
							width, self->problem->prior + first, self->d_z);
	wete_multiply(width, dimensions, rows, WETE_TRANSPOSED(d_logits, width),
				  WETE_PLAIN(words, dimensions), self->wave_start > 0 ? 1 : 0,
				  self->slice_d_topics + slice.number * width * dimensions);
	if (self->problem->word_rate > 0)
	{
		float *d_words = self->d_words + slice.thread * WORD_GRAIN * dimensions;

		wete_multiply(rows, dimensions, width, WETE_PLAIN(d_logits, width),
					  WETE_PLAIN(self->weights->topics, dimensions), 0,
					  d_words);
		kernels->adam(words, self->word_moments.mean + first * dimensions,
					  self->word_moments.square + first * dimensions, d_words,
					  rows * dimensions, &self->word_update);
	}
}

static size_t
wave_size(const wete_problem *problem)
{
	return WETE_MIN(WAVE, wete_slices(problem->counts.n_columns, WORD_GRAIN));
}

/* Apply the gradient gathered since the table was made. */
void
wete_affinity_update(wete_affinity_side *self)
{
	const wete_problem *problem = self->problem;
	size_t words = problem->counts.n_columns;
	size_t wave_words = (size_t) WAVE * WORD_GRAIN;
	size_t size = self->width * problem->dimensions;
	float scale = 1 / (float) problem->batch;
	wete_adam topic_update =
		wete_adam_update(problem->topic_rate, scale, ++self->n_updates);

	self->word_update =
		wete_adam_update(problem->word_rate, scale, self->n_updates);
	for (self->wave_start = 0; self->wave_start < words;
		 self->wave_start += wave_words)
		wete_parallel(self->job->pool,
					  WETE_MIN(wave_words, words - self->wave_start),
					  WORD_GRAIN, gradient_task, self);
	sum_rows(self->slice_d_topics, wave_size(problem), size);
	self->job->kernels->adam(self->weights->topics, self->topic_moments.mean,
							 self->topic_moments.square, self->slice_d_topics,
							 size, &topic_update);
}

size_t
wete_affinity_memory(const wete_problem *problem)
{
	size_t words = problem->counts.n_columns;
	size_t width = wete_padded(problem->topics);
	size_t floats = 2 * words * width +
					(wave_size(problem) + 2) * width * problem->dimensions;

	if (problem->word_rate > 0)
		floats += 2 * words * problem->dimensions;
	return floats * sizeof(float);
}

void
wete_affinity_begin(wete_affinity_side *self, const wete_job *job,
					const wete_problem *problem, const wete_weights *weights)
{
	wete_heap *heap = job->heap;
	size_t words = problem->counts.n_columns;
	size_t dimensions = problem->dimensions;
	size_t width = wete_padded(problem->topics);

	*self = (wete_affinity_side){
		.job = job, .problem = problem, .weights = weights, .width = width};
	self->affinity = WETE_NEW(heap, float, words *width);
	self->inverse_z = WETE_NEW0(heap, float, width);
	self->d_affinity = WETE_NEW(heap, float, words *width);
	self->d_z = WETE_NEW(heap, float, width);
	self->topic_moments = wete_adam_means_create(heap, width * dimensions);
	self->slice_z =
		WETE_NEW(heap, float, wete_slices(words, WORD_GRAIN) * width);
	self->slice_d_topics =
		WETE_NEW(heap, float, wave_size(problem) * width * dimensions);
	if (problem->word_rate > 0)
	{
		self->word_moments = wete_adam_means_create(heap, words * dimensions);
		self->d_words = WETE_NEW(
			heap, float, wete_pool_size(job->pool) * WORD_GRAIN * dimensions);
	}
}
