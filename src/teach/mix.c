/*
 * mix.c
 *		The weights by which several judges' scores are added up.
 *
 * They maximise the likelihood of held-out targets, by Newton's method.  That
 * chooses among the judges, and also makes the softmax of the sum an honest
 * chance.
 */
#include <math.h>
#include <string.h>

#include "model/teaching.h"
#include "teach/linear.h"

/*
 * A weight is expected to lie within about this part of its usual value.  That
 * counts for as much as some twenty rows.
 */
#define SPREAD 0.6

/*
 * No weight falls under this part of its usual value, so it can be divided by.
 */
#define LEAST_PART 0.02

/* Newton's method needs few steps, and each small problem few sweeps. */
#define STEPS 8
#define SWEEPS 100

typedef struct slope
{
	double loss;
	double gradient[WETE_MOST_MIXED];
	double curvature[WETE_MOST_MIXED][WETE_MOST_MIXED];
} slope;

void
wete_mix_row(const wete_kernels *kernels, const wete_trial *trial,
			 const float *weights, size_t row, float *chances)
{
	size_t width = wete_padded(trial->components);

	memset(chances, 0, width * sizeof(float));
	for (size_t a = 0; a < trial->judges; a++)
		kernels->combine(chances, width, trial->scores[a] + row * width, width,
						 &weights[a], 1);
	wete_softmax(kernels, chances, trial->components);
}

static void
add_row(const wete_kernels *kernels, const wete_trial *trial, size_t row,
		const float *chances, float *scratch, slope *sum)
{
	size_t n = trial->components;
	size_t at = row * wete_padded(n);
	const float *target = trial->targets + at;
	double means[WETE_MOST_MIXED];

	for (size_t k = 0; k < n; k++)
		if (target[k] > 1e-3F)
			sum->loss -= target[k] * logf(chances[k]);
	for (size_t a = 0; a < trial->judges; a++)
	{
		const float *scores = trial->scores[a] + at;

		means[a] = kernels->dot(chances, scores, n);
		sum->gradient[a] += means[a] - kernels->dot(target, scores, n);
		for (size_t k = 0; k < n; k++)
			scratch[k] = chances[k] * scores[k];
		for (size_t b = 0; b <= a; b++)
			sum->curvature[b][a] = sum->curvature[a][b] +=
				kernels->dot(scratch, trial->scores[b] + at, n) -
				means[a] * means[b];
	}
}

static slope
slope_at(const wete_job *job, const wete_trial *trial, const float *weights,
		 const float *usual)
{
	size_t width = wete_padded(trial->components);
	float *chances = WETE_NEW(job->heap, float, 2 * width);
	slope sum = {0};

	for (size_t row = 0; row < trial->n; row++)
	{
		wete_check_interrupts();
		wete_mix_row(job->kernels, trial, weights, row, chances);
		add_row(job->kernels, trial, row, chances, chances + width, &sum);
	}
	for (size_t a = 0; a < trial->judges; a++)
	{
		double stiffness = 1 / (SPREAD * SPREAD * usual[a] * usual[a]);
		double gap = weights[a] - usual[a];

		sum.loss += stiffness * gap * gap / 2;
		sum.gradient[a] += stiffness * gap;
		sum.curvature[a][a] += stiffness;
	}
	wete_free(job->heap, chances);
	return sum;
}

/* The lowest point of the parabola, within the bounds. */
static void
find_step(const slope *here, size_t judges, const float *weights,
		  const float *usual, double *step)
{
	memset(step, 0, judges * sizeof(double));
	for (size_t turn = 0; turn < SWEEPS * judges; turn++)
	{
		size_t a = turn % judges;
		double gradient = here->gradient[a];

		for (size_t b = 0; b < judges; b++)
			gradient += here->curvature[a][b] * step[b];
		step[a] = fmin(fmax(step[a] - gradient / here->curvature[a][a],
							LEAST_PART * usual[a] - weights[a]),
					   usual[a] / LEAST_PART - weights[a]);
	}
}

void
wete_fit_mix(const wete_job *job, const wete_trial *trial, float *weights)
{
	float usual[WETE_MOST_MIXED];
	float tried[WETE_MOST_MIXED];
	double step[WETE_MOST_MIXED];
	double length = 1;
	slope here;

	memcpy(usual, weights, trial->judges * sizeof(float));
	here = slope_at(job, trial, weights, usual);
	for (int i = 0; i < STEPS; i++)
	{
		slope there;

		find_step(&here, trial->judges, weights, usual, step);
		for (size_t a = 0; a < trial->judges; a++)
			tried[a] = (float) (weights[a] + length * step[a]);
		there = slope_at(job, trial, tried, usual);
		if (fabs(there.loss - here.loss) < 1e-3 * here.loss)
			break;
		length = there.loss < here.loss ? 1 : length / 3;
		if (there.loss < here.loss)
		{
			here = there;
			memcpy(weights, tried, trial->judges * sizeof(float));
		}
	}
}
