/*
 * guided.c
 *		The training step of a model with no encoder.
 *
 * Its landmarks have settled each document's main topic, so nothing has to be
 * learnt to guess theta.  A step of EM from that topic gives it.  The loss is
 * the same as in step.c, and only the topic vectors move.
 */
#include <string.h>

#include "base/blas.h"
#include "backend/cpu/cpu.h"

/* As in step.c. */
#define DOCUMENT_GRAIN 16
#define WORD_GRAIN 128

/*
 * The part of EM's prior that is spread over all the topics.  With none, a
 * stray word would be forced on the main topic.  With all, the landmarks would
 * guide nothing.
 */
#define SPREAD 0.3F

typedef struct trainer
{
	const wete_job *job;
	const wete_problem *problem;
	size_t width; /* K' */
	uint32_t step;

	wete_batch batch;
	wete_affinity_side vectors;

	/* A row for each slot of the batch. */
	float *factors;
	float *d_z;
	float *losses;

	float *coefficients; /* three for each entry of the batch */
	float *scratch;		 /* two rows for each thread */
} trainer;

static void
pass_document(trainer *self, size_t slot, float *theta)
{
	const wete_problem *problem = self->problem;
	size_t width = self->width;
	float *prior = theta + width;
	uint32_t own = problem->guide.components[self->batch.picks[slot]];
	wete_transport pass = {
		.width = width,
		.affinity = self->vectors.affinity,
		.frequency = problem->prior,
		.inverse_z = self->vectors.inverse_z,
		.epsilon = problem->epsilon,
		.counts = wete_row(&problem->counts, self->batch.documents[slot]),
		.theta = theta,
		.d_theta = prior,
		.d_z = self->d_z + slot * width,
		.coefficients = self->coefficients + 3 * self->batch.offset[slot],
		.factors = self->factors + slot * 3 * width};
	float even = SPREAD / (float) problem->topics;

	for (size_t k = 0; k < width; k++)
		prior[k] = even * pass.inverse_z[k];
	prior[own] += (1 - SPREAD) * pass.inverse_z[own];
	self->job->kernels->refine(theta, prior, width, pass.affinity, pass.counts);
	self->losses[slot] = self->job->kernels->transport(&pass);
}

/* The first task indexes the batch by word, while the others pass documents. */
static void
document_task(void *arg, wete_slice slice)
{
	trainer *self = arg;

	if (slice.number == 0)
	{
		wete_batch_index(&self->batch, self->problem);
		return;
	}
	for (size_t slot = (slice.number - 1) * DOCUMENT_GRAIN;
		 slot < WETE_MIN(slice.number * DOCUMENT_GRAIN, self->problem->batch);
		 slot++)
		pass_document(self, slot,
					  self->scratch + slice.thread * 2 * self->width);
}

static void
word_task(void *arg, wete_slice slice)
{
	const trainer *self = arg;

	wete_affinity_add(&self->vectors, &self->batch, slice.begin, slice.end,
					  self->coefficients, self->factors);
}

/* Returns the mean loss of the batch. */
static double
take_step(trainer *self)
{
	const wete_problem *problem = self->problem;
	wete_pool *pool = self->job->pool;
	double loss = 0;

	wete_batch_choose(self->job->heap, &self->batch, problem, self->step);
	WETE_GROW(self->job->heap, self->coefficients,
			  3 * self->batch.offset[problem->batch]);
	wete_parallel(pool, 1 + wete_slices(problem->batch, DOCUMENT_GRAIN), 1,
				  document_task, self);
	wete_parallel(pool, self->batch.n_words, WORD_GRAIN, word_task, self);
	for (size_t slot = 0; slot < problem->batch; slot++)
	{
		loss += self->losses[slot];
		for (size_t k = 0; k < self->width; k++)
			self->vectors.d_z[k] += self->d_z[slot * self->width + k];
	}
	if (++self->step % problem->vector_every == 0)
		wete_affinity_update(&self->vectors);
	return loss / problem->batch;
}

static double
run(void *state, uint32_t n)
{
	double loss = 0;

	for (uint32_t i = 0; i < n && isfinite(loss); i++)
		loss += take_step(state);
	return loss / n;
}

static void *
begin(const wete_job *job, const wete_problem *problem,
	  const wete_weights *weights)
{
	wete_heap *heap = job->heap;
	trainer *self = WETE_NEW(heap, trainer, 1);
	size_t width = wete_padded(problem->topics);
	size_t batch = problem->batch;

	assert(problem->hidden == 0 && problem->guide.n > 0);
	wete_blas_load(job->pool);
	*self = (trainer){.job = job,
					  .problem = problem,
					  .width = width,
					  .batch = wete_batch_create(heap, problem)};
	self->factors = WETE_NEW(heap, float, (4 * width + 1) * batch);
	self->d_z = self->factors + batch * 3 * width;
	self->losses = self->d_z + batch * width;
	self->scratch =
		WETE_NEW(heap, float, wete_pool_size(job->pool) * 2 * width);
	wete_affinity_begin(&self->vectors, job, problem, weights);
	return self;
}

static void
end(void *state, const wete_weights *means)
{
	trainer *self = state;
	wete_heap *heap = self->job->heap;

	wete_affinity_end(&self->vectors, means);
	wete_batch_free(heap, &self->batch);
	wete_free(heap, self->factors);
	wete_free(heap, self->coefficients);
	wete_free(heap, self->scratch);
	wete_free(heap, self);
}

const wete_stepper wete_guided_stepper = {begin, run, end};
