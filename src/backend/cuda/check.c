/*
 * check.c
 *		A few tiny steps on the GPU, checked against the CPU's.
 *
 * A driver, a card or a build that computes wrongly would otherwise show only
 * as poor topics.  Adam's running means are compared and the weights are not,
 * because a gradient near zero moves its weight a whole step either way.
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

#define TOLERANCE 1e-3

static wete_problem
tiny_problem(wete_heap *heap)
{
	wete_matrix counts = {
		DOCUMENTS, WORDS, WETE_NEW(heap, size_t, DOCUMENTS + 1),
		WETE_NEW(heap, uint32_t, ENTRIES), WETE_NEW(heap, float, ENTRIES)};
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

/* The check's few kilobytes are not freed until the job's heap is. */
void
wete_cuda_check(wete_link *link)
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
	if (link->status != WETE_CUDA_OK)
		return;
	if (agree(&gpu_loss, &cpu_loss, 1) &&
		agree(found.words, expected.words, TOPICS_AT) &&
		agree(found.topics, expected.topics, FIRST_AT - TOPICS_AT) &&
		agree(found.first, expected.first, DENSE_AT - FIRST_AT) &&
		agree(found.dense, expected.dense, n_weights() - DENSE_AT))
		return;

	link->status = WETE_CUDA_FAILED;
	wete_format(link->card.trouble,
				"A test of the training step gave other results on the GPU "
				"than on the CPU.");
}
