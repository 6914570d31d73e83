/*
 * check.c
 *		A tiny case of all that the GPU computes, checked against the CPU.
 *
 * A driver, a card or a build that computes wrongly would otherwise show only
 * as poor topics.
 */
#include "backend/cuda/link.h"
#include "model/model.h"

enum
{
	DOCUMENTS = 7,
	LENGTH = 5, /* of each document */
	WORDS = 20,
	TOPICS = WETE_LANES,
	HIDDEN = WETE_LANES,
	DIMENSIONS = 3,
	STEPS = 3,

	ENTRIES = DOCUMENTS * LENGTH,
	TOPICS_AT = WORDS * DIMENSIONS,
	FIRST_AT = TOPICS_AT + TOPICS * DIMENSIONS,
	DENSE_AT = FIRST_AT + WORDS * HIDDEN
};

/* Far above the rounding of single precision, and below any real fault. */
#define TOLERANCE 1e-3

static wete_problem
tiny_problem(wete_heap *heap)
{
	wete_matrix counts = wete_matrix_create(heap, DOCUMENTS, WORDS, ENTRIES);
	float *prior = WETE_NEW(heap, float, WORDS);
	const uint32_t stretch = WORDS / LENGTH;

	for (size_t d = 0; d <= DOCUMENTS; d++)
		counts.start[d] = d * LENGTH;
	for (uint32_t e = 0; e < ENTRIES; e++)
	{
		counts.column[e] = e % LENGTH * stretch + wete_random(1, e) % stretch;
		counts.value[e] = (float) (1 + e % 2);
	}
	for (uint32_t v = 0; v < WORDS; v++)
		prior[v] = wete_uniform(2, v);
	return (wete_problem){.counts = counts,
						  .input = counts.value,
						  .prior = prior,
						  .topics = TOPICS,
						  .dimensions = DIMENSIONS,
						  .hidden = HIDDEN,
						  .batch = 4,
						  .vector_every = 2,
						  .epsilon = 1,
						  .max_norm = 20,
						  .encoder_rate = 1e-3F,
						  .topic_rate = 1e-3F,
						  .word_rate = 1e-3F};
}

/* The four arrays lie end to end. */
static size_t
n_weights(void)
{
	return DENSE_AT + wete_dense_size(HIDDEN, TOPICS);
}

static wete_weights
tiny_weights(wete_heap *heap)
{
	float *all = WETE_NEW(heap, float, n_weights());
	float *bias = wete_split_dense(all + DENSE_AT, HIDDEN, TOPICS).second_bias;

	for (uint32_t i = 0; i < n_weights(); i++)
		all[i] = (wete_uniform(3, i) - 0.5F) * (i < FIRST_AT ? 2 : 0.3F);

	/* A small Weibull shape would magnify rounding. */
	for (size_t k = 0; k < TOPICS; k++)
		bias[k] += 2;
	return (wete_weights){all, all + TOPICS_AT, all + FIRST_AT, all + DENSE_AT};
}

static bool
agree(const float *found, const float *expected, size_t n)
{
	double error = 0;
	double size = 0;

	for (size_t i = 0; i < n; i++)
	{
		error += fabsf(found[i] - expected[i]);
		size += fabsf(expected[i]);
	}
	return error <= TOLERANCE * size;
}

/*
 * Adam's running means are compared and the weights are not, because a gradient
 * near zero moves its weight a whole step either way.
 */
static bool
steps_agree(wete_link *link)
{
	const wete_stepper *cpu = wete_cpu_backend.stepper;
	wete_heap *heap = link->job->heap;
	wete_problem problem = tiny_problem(heap);
	wete_weights cpu_weights = tiny_weights(heap);
	wete_weights gpu_weights = tiny_weights(heap);
	wete_weights expected = tiny_weights(heap);
	wete_weights found = tiny_weights(heap);
	void *state = cpu->begin(link->job, &problem, &cpu_weights);
	float cpu_loss = (float) cpu->run(state, STEPS);
	float gpu_loss;

	cpu->end(state, &expected);
	gpu_loss = (float) wete_cuda_try_steps(link, &problem, &gpu_weights, STEPS,
										   &found);
	return link->status == WETE_CUDA_OK && agree(&gpu_loss, &cpu_loss, 1) &&
		   agree(found.words, expected.words, TOPICS_AT) &&
		   agree(found.topics, expected.topics, FIRST_AT - TOPICS_AT) &&
		   agree(found.first, expected.first, DENSE_AT - FIRST_AT) &&
		   agree(found.dense, expected.dense, n_weights() - DENSE_AT);
}

/* The products that start a training are all tried on one square matrix. */
#define SIDE ((size_t) WETE_CUDA_GRAM_PARTS)
#define CELLS (SIDE * SIDE)

typedef struct trial
{
	wete_link *link;
	float x[CELLS];
	float expected[CELLS];
	float found[CELLS];
	float *device_x;
	float *device_out;
} trial;

/* Expect x times x, with either one transposed. */
static void
expect_product(trial *self, bool flip_left, bool flip_right)
{
	for (size_t cell = 0; cell < CELLS; cell++)
	{
		size_t i = cell / SIDE;
		size_t j = cell % SIDE;

		self->expected[cell] = 0;
		for (size_t k = 0; k < SIDE; k++)
			self->expected[cell] +=
				self->x[flip_left ? k * SIDE + i : i * SIDE + k] *
				self->x[flip_right ? j * SIDE + k : k * SIDE + j];
	}
}

static bool
is_as_expected(trial *self)
{
	wete_cuda_get(self->link, self->found, self->device_out,
				  sizeof(self->found));
	return agree(self->found, self->expected, CELLS);
}

static bool
products_agree(trial *self)
{
	wete_link *link = self->link;
	wete_heap *heap = link->job->heap;
	wete_matrix sparse = {SIDE, SIDE, WETE_NEW(heap, size_t, SIDE + 1),
						  WETE_NEW(heap, uint32_t, CELLS), self->x};
	bool same;

	WETE_CUDA_CALL(link, pair_products, self->device_out, self->device_x, SIDE,
				   SIDE);
	expect_product(self, false, true);
	same = is_as_expected(self);

	WETE_CUDA_CALL(link, product, self->device_out, self->device_x, SIDE, SIDE,
				   self->device_x);
	expect_product(self, false, false);
	same &= is_as_expected(self);

	for (size_t i = 0; i <= SIDE; i++)
		sparse.start[i] = i * SIDE;
	for (uint32_t cell = 0; cell < CELLS; cell++)
		sparse.column[cell] = cell % SIDE;
	sparse = wete_cuda_put_matrix(link, &sparse);
	WETE_CUDA_CALL(link, sparse_product, self->device_out, sparse,
				   self->device_x, SIDE, true);
	wete_cuda_drop_matrix(link, sparse);
	for (size_t i = 0; i < SIDE; i++)
		wete_set_length(link->job->kernels, self->expected + i * SIDE, SIDE, 1);
	return same && is_as_expected(self);
}

static bool
gram_agrees(trial *self)
{
	wete_link *link = self->link;
	size_t n = WETE_CUDA_GRAM_PARTS * CELLS;
	double *found = WETE_NEW0(link->job->heap, double, n);
	double *parts = wete_cuda_put(link, NULL, n * sizeof(double));
	double *scratch = wete_cuda_put(link, NULL, CELLS * sizeof(double));

	WETE_CUDA_CALL(link, add_gram, parts, self->device_x, SIDE, SIDE, scratch);
	wete_cuda_get(link, found, parts, n * sizeof(double));
	wete_cuda_drop(link, parts);
	wete_cuda_drop(link, scratch);
	for (size_t i = 0; i < n; i++)
		self->found[i % CELLS] =
			(i < CELLS ? 0 : self->found[i % CELLS]) + (float) found[i];
	wete_free(link->job->heap, found);
	expect_product(self, true, false);
	return agree(self->found, self->expected, CELLS);
}

/* The rows are the centres too, so each is nearest to itself. */
static bool
nearest_agrees(trial *self)
{
	wete_link *link = self->link;
	uint32_t found[SIDE] = {0};
	uint32_t *nearest = wete_cuda_put(link, NULL, sizeof(found));
	float halves[SIDE];
	float *bias;
	bool same = true;

	for (size_t i = 0; i < SIDE; i++)
		halves[i] = -link->job->kernels->dot(self->x + i * SIDE,
											 self->x + i * SIDE, SIDE) /
					2;
	bias = wete_cuda_put(link, halves, sizeof(halves));
	WETE_CUDA_CALL(link, nearest, nearest, self->device_x, SIDE, SIDE,
				   self->device_x, bias, SIDE, self->device_out);
	wete_cuda_get(link, found, nearest, sizeof(found));
	wete_cuda_drop(link, bias);
	wete_cuda_drop(link, nearest);
	for (size_t i = 0; i < SIDE; i++)
		same &= found[i] == i;
	return same;
}

/* The check's few kilobytes are not freed until the job's heap is. */
void
wete_cuda_check(wete_link *link)
{
	trial *self = WETE_NEW0(link->job->heap, trial, 1);
	const char *wrong;

	self->link = link;
	for (uint32_t cell = 0; cell < CELLS; cell++)
		self->x[cell] = wete_uniform(4, cell) - 0.3F;
	self->device_x = wete_cuda_put(link, self->x, sizeof(self->x));
	self->device_out = wete_cuda_put(link, NULL, sizeof(self->x));
	wrong = !products_agree(self) || !gram_agrees(self) ? "the matrix products"
			: !nearest_agrees(self)						? "k-means"
			: !steps_agree(link)						? "the training step"
														: NULL;
	wete_cuda_drop(link, self->device_x);
	wete_cuda_drop(link, self->device_out);
	if (link->status != WETE_CUDA_OK || wrong == NULL)
		return;
	link->status = WETE_CUDA_FAILED;
	wete_format(link->card.trouble,
				"A test of %s gave other results on the GPU than on the CPU.",
				wrong);
}
