/*
 * test_step.c
 *		The CPU back end, with each set of kernels.
 */
#include <string.h>

#include "reference.h"

static bool
same_with_any_threads(void)
{
	wete_heap *heap = heap_open();
	wete_problem problem = random_problem(heap, 90, 4500, 19, 5, 40, 60);
	wete_weights start = random_weights(heap, &problem);
	wete_weights results[2];
	bool same = true;

	problem.vector_every = 2;
	problem.max_norm = 5;
	for (int i = 0; i < 2; i++)
	{
		wete_job job = job_open(1 + 4 * i);
		void *state;

		results[i] = copy_weights(heap, &problem, &start);
		state = wete_cpu_backend.stepper->begin(&job, &problem, &results[i]);
		wete_cpu_backend.stepper->run(state, 6);
		wete_cpu_backend.stepper->end(state, &(wete_weights){0});
		heap_close(job.heap);
	}
	for (int i = 0; i < 4; i++)
	{
		size_t size;
		const void *a = weights_array(&problem, &results[0], i, &size);
		const void *b = weights_array(&problem, &results[1], i, &size);

		same &= memcmp(a, b, size * sizeof(float)) == 0;
	}
	heap_close(heap);
	return same;
}

static bool
epochs_are_permutations(void)
{
	for (uint32_t n = 1; n < 300; n += 7)
	{
		int seen[300] = {0};

		for (uint32_t step = 0; step < n; step++)
			for (uint32_t slot = 0; slot < 3; slot++)
				seen[wete_batch_document(n, step, 3, slot, n)]++;
		for (uint32_t d = 0; d < n; d++)
			if (seen[d] != 3)
				return false;
	}
	return true;
}

int
main(void)
{
	for (int level = WETE_SIMD_PORTABLE; level <= WETE_SIMD_AVX512; level++)
	{
		wete_job job = job_open(3);

		job.kernels = wete_choose_kernels(level);
		check_gradients(&job, wete_cpu_backend.stepper, job.kernels->name);
		check_guided_gradients(&job,
							   WETE_FORMAT("%s, guided", job.kernels->name));
		check_algebra(&job, wete_cpu_backend.algebra, job.kernels->name);
		heap_close(job.heap);
	}
	ok(same_with_any_threads(), "the same weights with one thread or five");
	ok(epochs_are_permutations(), "each epoch takes each document once");
	return done();
}
