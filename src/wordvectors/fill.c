/*
 * fill.c
 *		Filling a matrix with random numbers, the same ones on any threads.
 */
#include <string.h>

#include "wordvectors/vectors.h"

typedef struct filling
{
	float *matrix;
	size_t width;
	size_t n;
	float bound;
	uint32_t key;
} filling;

static void
fill_task(void *arg, wete_slice slice)
{
	filling self = *(filling *) arg;

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		float *row = self.matrix + i * self.width;
		uint32_t key = wete_random(self.key, (uint32_t) i);

		for (uint32_t j = 0; j < (uint32_t) self.n; j++)
			row[j] = (2 * wete_uniform(key, j) - 1) * self.bound;
		memset(row + self.n, 0, (self.width - self.n) * sizeof(float));
	}
}

void
wete_fill_uniform(const wete_job *job, float *matrix, size_t rows, size_t width,
				  size_t n, float bound, uint32_t key)
{
	filling self = {matrix, width, n, bound, key};

	wete_parallel(job->pool, rows, 2048, fill_task, &self);
}
