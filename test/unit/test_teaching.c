/*
 * test_teaching.c
 *		The numerics of teaching, against plain definitions.
 */
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "model/teaching.h"
#include "teach/linear.h"
#include "unit.h"

static void
check_softmax(const wete_job *job, size_t n)
{
	float *scores = WETE_NEW(job->heap, float, wete_padded(n));
	double *plain = WETE_NEW0(job->heap, double, wete_padded(n));
	double sum = 0;
	size_t close = 0;

	for (uint32_t k = 0; k < wete_padded(n); k++)
		scores[k] = k < n ? 10 * wete_uniform(1, k) - 200 : 500;
	for (size_t k = 0; k < n; k++)
		sum += plain[k] = exp((double) scores[k]);
	wete_softmax(job->kernels, scores, n);
	for (size_t k = 0; k < wete_padded(n); k++)
		close += fabs(scores[k] - plain[k] / sum) <= 1e-5 * plain[k] / sum;
	ok(close == wete_padded(n), "softmax of %zu, whatever the padding holds",
	   n);
}

/* Targets that some weights give exactly should lead back to those weights. */
static void
check_mix(const wete_job *job, size_t rows, const float *expected)
{
	static const float real[] = {2, 0.1F, 0.7F};
	float weights[] = {1, 1, 1};
	size_t size = rows * WETE_LANES;
	wete_trial trial = {rows, 5, 3,
						.targets = WETE_NEW(job->heap, float, size)};
	size_t close = 0;

	for (uint32_t a = 0; a < 3; a++)
	{
		trial.scores[a] = WETE_NEW(job->heap, float, size);
		for (uint32_t i = 0; i < size; i++)
			trial.scores[a][i] = 4 * wete_uniform(wete_random(2, a), i);
	}
	for (size_t i = 0; i < rows; i++)
		wete_mix_row(job->kernels, &trial, real, i,
					 trial.targets + i * WETE_LANES);
	wete_fit_mix(job, &trial, weights);
	for (size_t a = 0; a < 3; a++)
		close += fabsf(weights[a] - (expected ? expected : real)[a]) <= 0.1F;
	ok(close == 3, "the mix of %zu rows is %.2f, %.2f and %.2f", rows,
	   weights[0], weights[1], weights[2]);
}

static wete_lesson
lesson_of(const char *name)
{
	return wete_category_lesson((wete_string){name, strlen(name)});
}

int
main(void)
{
	wete_job job = job_open(1);

	for (size_t n = 1; n < 80; n += 15)
		check_softmax(&job, n);
	check_mix(&job, 3000, NULL);
	check_mix(&job, 0, (float[]){1, 1, 1});
	ok(lesson_of("ΟΔΟΣ 1") == lesson_of("\tοδος1\xc2\xa0") &&
		   lesson_of("ab") != lesson_of("ba") && lesson_of(" \n") == 0,
	   "names are one category whatever their case and spaces");
	heap_close(job.heap);
	return done();
}
