/*
 * step.c
 *		The training step on the GPU, as a wete_stepper.
 *
 * The problem and the weights go up at the start, and the weights come back at
 * the end.  In between only the loss crosses.
 */
#include <time.h>

#include "backend/cuda/link.h"
#include "model/model.h"

/*
 * Queued steps cannot be called back, so a cancel has to wait for them.  They
 * go in bursts, sized to take between one and four times this many seconds.
 */
#define BURST_SECONDS 0.02

typedef struct trainer
{
	wete_link *link;
	const wete_weights *host;
	wete_cuda_shape shape;
	uint32_t burst;

	/* These point into the device's memory. */
	wete_problem problem;
	wete_weights weights;
	wete_weights means;
} trainer;

/* The bytes of each array of a wete_weights. */
typedef struct weight_sizes
{
	size_t words;
	size_t topics;
	size_t first;
	size_t dense;
} weight_sizes;

static wete_cuda_shape
shape_of(const wete_problem *problem)
{
	const wete_matrix *counts = &problem->counts;
	size_t longest = 0;

	/* A batch has a document once for each epoch that it reaches into. */
	size_t epochs = wete_slices(problem->batch, counts->n_rows) + 1;

	for (size_t d = 0; d < counts->n_rows; d++)
	{
		wete_poll(d);
		longest = WETE_MAX(longest, wete_row(counts, d).n);
	}
	return (wete_cuda_shape){
		.words = counts->n_columns,
		.width = wete_padded(problem->topics),
		.hidden = wete_padded(problem->hidden),
		.dimensions = problem->dimensions,
		.batch = problem->batch,
		.batch_entries =
			WETE_MIN(problem->batch * longest, epochs * wete_entries(counts)),
		.train_words = problem->word_rate > 0};
}

static weight_sizes
sizes_of(const wete_cuda_shape *shape)
{
	return (weight_sizes){
		.words = shape->words * shape->dimensions * sizeof(float),
		.topics = shape->width * shape->dimensions * sizeof(float),
		.first = shape->words * shape->hidden * sizeof(float),
		.dense = wete_dense_size(shape->hidden, shape->width) * sizeof(float)};
}

size_t
wete_cuda_step_memory(const wete_link *link, const wete_problem *problem)
{
	const wete_matrix *counts = &problem->counts;
	wete_cuda_shape shape = shape_of(problem);
	weight_sizes sizes = sizes_of(&shape);

	return (counts->n_rows + 1) * sizeof(size_t) +
		   wete_entries(counts) * (sizeof(uint32_t) + 2 * sizeof(float)) +
		   shape.words * sizeof(float) + sizes.words + sizes.topics +
		   sizes.first + sizes.dense + link->table->step_memory(&shape);
}

static trainer
send_up(wete_link *link, const wete_problem *problem,
		const wete_weights *weights)
{
	const wete_matrix *counts = &problem->counts;
	trainer self = {link, weights, shape_of(problem), 1, .problem = *problem};
	weight_sizes sizes = sizes_of(&self.shape);

	self.problem.counts = wete_cuda_put_matrix(link, counts);
	self.problem.input =
		problem->input == counts->value
			? self.problem.counts.value
			: wete_cuda_put(link, problem->input,
							wete_entries(counts) * sizeof(float));
	self.problem.prior =
		wete_cuda_put(link, problem->prior, counts->n_columns * sizeof(float));
	self.weights.words = wete_cuda_put(link, weights->words, sizes.words);
	self.weights.topics = wete_cuda_put(link, weights->topics, sizes.topics);
	self.weights.first = wete_cuda_put(link, weights->first, sizes.first);
	self.weights.dense = wete_cuda_put(link, weights->dense, sizes.dense);
	WETE_CUDA_CALL(link, begin, &self.shape, &self.problem, &self.weights,
				   &self.means);
	return self;
}

static double
seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double) now.tv_sec + (double) now.tv_nsec * 1e-9;
}

/*
 * The device keeps the total of the losses, so that the sizes of the bursts
 * cannot change its rounding.
 */
static double
take_steps(trainer *self, uint32_t n)
{
	wete_link *link = self->link;
	double loss = 0;

	for (uint32_t done = 0;
		 done < n && isfinite(loss) && link->status == WETE_CUDA_OK;)
	{
		uint32_t burst = WETE_MIN(self->burst, n - done);
		double began = seconds();
		double took;

		WETE_CUDA_CALL(link, step, burst, done == 0);
		wete_cuda_wait(link);
		WETE_CUDA_CALL(link, total_loss, &loss);
		done += burst;

		took = seconds() - began;
		if (took < BURST_SECONDS && burst == self->burst)
			self->burst *= 2;
		else if (took > 4 * BURST_SECONDS)
			self->burst = (burst + 1) / 2;
	}
	return loss / n;
}

/* Copy the arrays that were trained and that the host has room for. */
static void
fetch(const trainer *self, const wete_weights *host, const wete_weights *device)
{
	weight_sizes sizes = sizes_of(&self->shape);

	if (host->words != NULL && self->shape.train_words)
		wete_cuda_get(self->link, host->words, device->words, sizes.words);
	if (host->topics != NULL)
		wete_cuda_get(self->link, host->topics, device->topics, sizes.topics);
	if (host->first != NULL)
		wete_cuda_get(self->link, host->first, device->first, sizes.first);
	if (host->dense != NULL)
		wete_cuda_get(self->link, host->dense, device->dense, sizes.dense);
}

static void
bring_back(const trainer *self, const wete_weights *means)
{
	wete_link *link = self->link;

	fetch(self, self->host, &self->weights);
	fetch(self, means, &self->means);
	WETE_CUDA_CALL(link, end);
	if (self->problem.input != self->problem.counts.value)
		wete_cuda_drop(link, self->problem.input);
	wete_cuda_drop_matrix(link, self->problem.counts);
	wete_cuda_drop(link, self->problem.prior);
	wete_cuda_drop(link, self->weights.words);
	wete_cuda_drop(link, self->weights.topics);
	wete_cuda_drop(link, self->weights.first);
	wete_cuda_drop(link, self->weights.dense);
}

double
wete_cuda_try_steps(wete_link *link, const wete_problem *problem,
					const wete_weights *weights, uint32_t n,
					const wete_weights *means)
{
	trainer self = send_up(link, problem, weights);
	double loss = take_steps(&self, n);

	bring_back(&self, means);
	return loss;
}

static void *
begin(const wete_job *job, const wete_problem *problem,
	  const wete_weights *weights)
{
	trainer *self = WETE_NEW(job->heap, trainer, 1);

	*self = send_up(wete_cuda_link(job), problem, weights);
	wete_cuda_require(self->link);
	return self;
}

static double
run(void *state, uint32_t n)
{
	trainer *self = state;
	double loss = take_steps(self, n);

	wete_cuda_require(self->link);
	return loss;
}

static void
end(void *state, const wete_weights *means)
{
	trainer *self = state;

	bring_back(self, means);
	wete_cuda_require(self->link);
	wete_free(self->link->job->heap, self);
}

const wete_stepper wete_cuda_stepper = {begin, run, end};
