/*
 * step.c
 *		The training step on the CPU.
 *
 * A step is three rounds of the pool:
 *
 * 1. By document: the encoder, a draw of theta, the loss, and its gradient
 *    back to the hidden layer.  One task indexes the batch by word meanwhile.
 * 2. By word and by hidden unit: the gradients in the weights, and their norm.
 * 3. Likewise: Adam, on the first layer only for the words of the batch.
 *
 * The first layer's gradient is made twice, since that costs less than
 * keeping it between the last two rounds.
 *
 * A model with no encoder has landmarks, which have settled each document's
 * main topic.  So nothing has to be learnt to guess theta: a step of EM from
 * that topic gives it.  The loss is the same, only the topic vectors move, and
 * there is no third round.
 */
#include <string.h>

#include "base/blas.h"
#include "base/limits.h"
#include "model/model.h"
#include "backend/cpu/cpu.h"

/* The usual batch of 200 gives each of 8 threads a slice; see base/pool.h. */
#define DOCUMENT_GRAIN 16
#define UNIT_GRAIN 16
#define WORD_GRAIN 128

/*
 * The part of EM's prior that is spread over all the topics.  With none, a
 * stray word would be forced on the main topic.  With all, the landmarks would
 * guide nothing.
 */
#define SPREAD 0.3F

typedef struct trainer
{
	wete_heap heap; /* of its own, so that ending it frees everything */
	wete_job job;
	const wete_problem *problem;
	const wete_weights *weights;
	size_t hidden; /* D' */
	size_t width;  /* K' */
	size_t dense_size;
	wete_dense_layers layers;
	uint32_t step;

	wete_batch batch;
	wete_affinity_side vectors;

	/* A row for each slot of the batch. */
	float *units;
	float *d_units;
	float *output; /* and then the gradient in it */
	float *factors;
	float *d_z;
	float *losses;

	float *coefficients; /* three for each entry of the batch */
	float *theta;		 /* theta and its gradient, for each thread */
	float *d_dense;
	float *squares; /* of the gradient, for each task of round 2 */
	wete_adam update;
	wete_adam_means first_moments;
	wete_adam_means dense_moments;
} trainer;

/* With no encoder.  The row after theta is scratch space. */
static void
guide_theta(const trainer *self, size_t slot, const wete_transport *pass,
			float *theta)
{
	float *prior = theta + self->width;
	uint32_t own = self->problem->guide.components[self->batch.picks[slot]];
	float even = SPREAD / (float) self->problem->topics;

	for (size_t k = 0; k < self->width; k++)
		prior[k] = even * pass->inverse_z[k];
	prior[own] += (1 - SPREAD) * pass->inverse_z[own];
	self->job.kernels->refine(theta, prior, self->width, pass->affinity,
							  pass->counts);
}

/* One document's loss.  Any encoder output gives way to the gradient in it. */
static void
transport_document(trainer *self, size_t slot, float *theta)
{
	const wete_problem *problem = self->problem;
	size_t width = self->width;
	float *output = self->output + slot * 2 * width;
	wete_transport pass = {
		.width = width,
		.affinity = self->vectors.affinity,
		.frequency = problem->prior,
		.inverse_z = self->vectors.inverse_z,
		.epsilon = problem->epsilon,
		.counts = wete_row(&problem->counts, self->batch.documents[slot]),
		.theta = theta,
		.d_theta = theta + width,
		.d_z = self->d_z + slot * width,
		.coefficients = self->coefficients + 3 * self->batch.offset[slot],
		.factors = self->factors + slot * 3 * width};

	if (self->hidden == 0)
		guide_theta(self, slot, &pass, theta);
	else
		self->job.kernels->weibull_draw(
			theta, output, problem->topics, width,
			wete_draw_key(problem->theta_key, self->step, (uint32_t) slot));
	self->losses[slot] = self->job.kernels->transport(&pass);
	for (size_t k = 0; self->hidden > 0 && k < width; k++)
	{
		output[k] *= pass.d_theta[k];
		output[width + k] *= pass.d_theta[k];
	}
}

static void
encode_documents(trainer *self, size_t first, size_t n, float *theta)
{
	const wete_problem *problem = self->problem;
	wete_matrix input = wete_with_values(&problem->counts, problem->input);
	size_t hidden = self->hidden;
	size_t outputs = 2 * self->width;
	float *units = self->units + first * hidden;
	float *d_units = self->d_units + first * hidden;
	float *output = self->output + first * outputs;

	for (size_t i = 0; i < n; i++)
	{
		wete_sparse words = wete_row(&input, self->batch.documents[first + i]);

		self->job.kernels->gather(units + i * hidden, self->layers.first_bias,
								  self->weights->first, hidden, &words);
	}
	for (size_t j = 0; j < n * hidden; j++)
		units[j] = units[j] < 0 ? 0 : units[j];
	for (size_t i = 0; i < n; i++)
		memcpy(output + i * outputs, self->layers.second_bias,
			   outputs * sizeof(float));
	wete_multiply(n, outputs, hidden, WETE_PLAIN(units, hidden),
				  WETE_PLAIN(self->layers.second, outputs), 1, output);

	for (size_t i = 0; i < n; i++)
		transport_document(self, first + i, theta);

	wete_multiply(n, hidden, outputs, WETE_PLAIN(output, outputs),
				  WETE_TRANSPOSED(self->layers.second, outputs), 0, d_units);
	for (size_t j = 0; j < n * hidden; j++)
	{
		float gradient = d_units[j];

		d_units[j] = units[j] > 0 ? gradient : 0;
	}
}

static void
document_task(void *arg, wete_slice slice)
{
	trainer *self = arg;
	size_t first = (slice.number - 1) * DOCUMENT_GRAIN;
	size_t n = WETE_MIN(DOCUMENT_GRAIN, self->problem->batch - first);
	float *theta = self->theta + slice.thread * 2 * self->width;

	if (slice.number == 0)
		wete_batch_index(&self->batch, self->problem);
	else if (self->hidden > 0)
		encode_documents(self, first, n, theta);
	else
		for (size_t slot = first; slot < first + n; slot++)
			transport_document(self, slot, theta);
}

/* The gradient in the first layer's row for the batch's i-th word. */
static void
first_layer_gradient(const trainer *self, size_t i, float *gradient)
{
	const wete_batch *batch = &self->batch;
	uint32_t at = batch->word_start[i];

	self->job.kernels->gather(gradient, NULL, self->d_units, self->hidden,
							  &(wete_sparse){batch->word_start[i + 1] - at,
											 batch->use_slot + at,
											 batch->use_input + at});
}

/* Returns the sum of the squares of these words' first-layer gradients. */
static float
word_gradients(const trainer *self, size_t first)
{
	size_t end = WETE_MIN(first + WORD_GRAIN, self->batch.n_words);
	float gradient[WETE_MAX_HIDDEN];
	float squares = 0;

	for (size_t i = first; self->hidden > 0 && i < end; i++)
	{
		first_layer_gradient(self, i, gradient);
		squares += self->job.kernels->dot(gradient, gradient, self->hidden);
	}
	wete_affinity_add(&self->vectors, &self->batch, first, end,
					  self->coefficients, self->factors);
	return squares;
}

/* out += the sum over the batch of a matrix with a row for each slot. */
static void
add_slots(const trainer *self, float *out, const float *matrix, size_t width)
{
	for (size_t slot = 0; slot < self->problem->batch; slot++)
		for (size_t j = 0; j < width; j++)
			out[j] += matrix[slot * width + j];
}

static float
bias_gradients(const trainer *self, wete_dense_layers d)
{
	const wete_kernels *kernels = self->job.kernels;
	size_t outputs = 2 * self->width;

	memset(d.first_bias, 0, self->hidden * sizeof(float));
	memset(d.second_bias, 0, outputs * sizeof(float));
	add_slots(self, d.first_bias, self->d_units, self->hidden);
	add_slots(self, d.second_bias, self->output, outputs);
	return kernels->dot(d.first_bias, d.first_bias, self->hidden) +
		   kernels->dot(d.second_bias, d.second_bias, outputs);
}

static float
second_layer_gradient(const trainer *self, wete_dense_layers d, size_t first)
{
	size_t outputs = 2 * self->width;
	float *rows = d.second + first * outputs;

	wete_multiply(UNIT_GRAIN, outputs, self->problem->batch,
				  WETE_TRANSPOSED(self->units + first, self->hidden),
				  WETE_PLAIN(self->output, outputs), 0, rows);
	return self->job.kernels->dot(rows, rows, UNIT_GRAIN * outputs);
}

/* In rounds 2 and 3, this many tasks for the dense layers precede the words. */
static size_t
dense_tasks(const trainer *self)
{
	return self->hidden > 0 ? 1 + self->hidden / UNIT_GRAIN : 0;
}

static void
gradient_task(void *arg, wete_slice slice)
{
	trainer *self = arg;
	size_t i = slice.number;
	wete_dense_layers d =
		wete_split_dense(self->d_dense, self->hidden, self->width);

	if (i >= dense_tasks(self))
		self->squares[i] =
			word_gradients(self, (i - dense_tasks(self)) * WORD_GRAIN);
	else if (i > 0)
		self->squares[i] = second_layer_gradient(self, d, (i - 1) * UNIT_GRAIN);
	else
		self->squares[i] = bias_gradients(self, d);
}

static void
update_words(const trainer *self, size_t first)
{
	size_t end = WETE_MIN(first + WORD_GRAIN, self->batch.n_words);
	float *weights = self->weights->first;
	wete_adam_means moments = self->first_moments;
	float gradient[WETE_MAX_HIDDEN];

	for (size_t i = first; i < end; i++)
	{
		size_t at = self->batch.words[i] * self->hidden;

		if (i + 1 < end)
		{
			size_t next = self->batch.words[i + 1] * self->hidden;

			wete_prefetch_row(weights + next, self->hidden);
			wete_prefetch_row(moments.mean + next, self->hidden);
			wete_prefetch_row(moments.square + next, self->hidden);
		}
		first_layer_gradient(self, i, gradient);
		self->job.kernels->adam(weights + at, moments.mean + at,
								moments.square + at, gradient, self->hidden,
								&self->update);
	}
}

static void
update_task(void *arg, wete_slice slice)
{
	trainer *self = arg;
	size_t tasks = WETE_MAX(dense_tasks(self), 1);
	size_t share = wete_padded(wete_slices(self->dense_size, tasks));
	size_t at = slice.number * share;

	if (slice.number >= tasks)
		update_words(self, (slice.number - tasks) * WORD_GRAIN);
	else if (at < self->dense_size)
		self->job.kernels->adam(
			self->weights->dense + at, self->dense_moments.mean + at,
			self->dense_moments.square + at, self->d_dense + at,
			WETE_MIN(share, self->dense_size - at), &self->update);
}

static double
sum(const float *x, size_t n)
{
	double total = 0;

	for (size_t i = 0; i < n; i++)
		total += x[i];
	return total;
}

/* Returns the mean loss of the batch. */
static double
take_step(trainer *self)
{
	const wete_problem *problem = self->problem;
	wete_pool *pool = self->job.pool;
	size_t tasks;
	float scale;

	if (self->step % problem->vector_every == 0)
		wete_affinity_compute(&self->vectors);
	wete_batch_choose(self->job.heap, &self->batch, problem, self->step);
	WETE_GROW(self->job.heap, self->coefficients,
			  3 * self->batch.offset[problem->batch]);
	wete_parallel(pool, 1 + wete_slices(problem->batch, DOCUMENT_GRAIN), 1,
				  document_task, self);

	tasks = dense_tasks(self) + wete_slices(self->batch.n_words, WORD_GRAIN);
	wete_parallel(pool, tasks, 1, gradient_task, self);
	add_slots(self, self->vectors.d_z, self->d_z, self->width);
	scale = wete_clipping((float) sum(self->squares, tasks), problem->batch,
						  problem->max_norm);
	self->update = wete_adam_update(problem->encoder_rate, scale, ++self->step);
	if (self->hidden > 0)
		wete_parallel(pool, tasks, 1, update_task, self);

	if (self->step % problem->vector_every == 0)
		wete_affinity_update(&self->vectors);
	return sum(self->losses, problem->batch) / problem->batch;
}

static double
run(void *state, uint32_t n)
{
	double loss = 0;

	for (uint32_t i = 0; i < n && isfinite(loss); i++)
		loss += take_step(state);
	return loss / n;
}

/* The floats that each slot of the batch has to itself. */
static size_t
slot_floats(const wete_problem *problem)
{
	return 2 * wete_padded(problem->hidden) + 6 * wete_padded(problem->topics) +
		   1;
}

size_t
wete_cpu_memory(const wete_problem *problem)
{
	const wete_matrix *counts = &problem->counts;
	size_t entries = wete_entries(counts) / counts->n_rows * problem->batch;
	size_t floats = (2 * wete_padded(problem->hidden) + 3) * counts->n_columns +
					3 * wete_dense_size(problem->hidden, problem->topics) +
					problem->batch * slot_floats(problem) + 12 * entries;

	return floats * sizeof(float) + wete_affinity_memory(problem);
}

static void *
begin(const wete_job *job, const wete_problem *problem,
	  const wete_weights *weights)
{
	trainer *self = WETE_NEW(job->heap, trainer, 1);
	wete_heap *heap = &self->heap;
	size_t words = problem->counts.n_columns;
	size_t hidden = wete_padded(problem->hidden);
	size_t width = wete_padded(problem->topics);
	size_t batch = problem->batch;

	assert(hidden > 0 || problem->guide.n > 0);
	wete_blas_load(job->pool);
	*self = (trainer){.heap = wete_begin_heap(job->heap),
					  .job = {heap, job->pool, job->kernels},
					  .problem = problem,
					  .weights = weights,
					  .hidden = hidden,
					  .width = width,
					  .dense_size = wete_dense_size(hidden, width)};
	if (hidden > 0)
		self->layers = wete_split_dense(weights->dense, hidden, width);
	self->batch = wete_batch_create(heap, problem);
	self->units = WETE_NEW(heap, float, batch *slot_floats(problem));
	self->d_units = self->units + batch * hidden;
	self->output = self->d_units + batch * hidden;
	self->factors = self->output + batch * 2 * width;
	self->d_z = self->factors + batch * 3 * width;
	self->losses = self->d_z + batch * width;
	self->theta = WETE_NEW(heap, float, wete_pool_size(job->pool) * 2 * width);
	self->d_dense = WETE_NEW(heap, float, self->dense_size);
	self->squares = WETE_NEW(
		heap, float, dense_tasks(self) + wete_slices(words, WORD_GRAIN));
	self->first_moments = wete_adam_means_create(heap, words * hidden);
	self->dense_moments = wete_adam_means_create(heap, self->dense_size);
	wete_affinity_begin(&self->vectors, &self->job, problem, weights);
	return self;
}

static void
copy_means(float *out, wete_adam_means moments, size_t n)
{
	if (out != NULL && moments.mean != NULL)
		memcpy(out, moments.mean, n * sizeof(float));
}

static void
end(void *state, const wete_weights *means)
{
	trainer *self = state;
	size_t words = self->problem->counts.n_columns;
	size_t dimensions = self->problem->dimensions;

	copy_means(means->words, self->vectors.word_moments, words * dimensions);
	copy_means(means->topics, self->vectors.topic_moments,
			   self->width * dimensions);
	copy_means(means->first, self->first_moments, words * self->hidden);
	copy_means(means->dense, self->dense_moments, self->dense_size);
	wete_end_heap(&self->heap);
}

static const wete_stepper stepper = {begin, run, end};

const wete_backend wete_cpu_backend = {"cpu", &stepper, &wete_cpu_algebra};
