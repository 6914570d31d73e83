/*
 * kmeans_seed.c
 *		The first centres of k-means, by greedy k-means++.
 */
#include <float.h>
#include <string.h>

#include "base/blas.h"
#include "cluster/kmeans.h"

/* Seeding looks at this many points, or more if there are many clusters. */
#define SEEDING_POINTS 2048
#define SEEDING_POINTS_PER_CLUSTER 4

/* Each centre is the best of this many drawn. */
#define TRIALS 8

#define POINT_GRAIN 512

typedef struct seeding
{
	const wete_kernels *kernels;
	float ones[POINT_GRAIN];
	size_t n;
	size_t width;
	float *points;
	float *columns;	 /* the same, with each slice transposed */
	float *squares;	 /* of each point's length */
	float *distance; /* squared, from each point to its nearest centre */
	float trial_squares[TRIALS];
	float *trials; /* TRIALS x width: the points drawn */

	/* By slice and trial: the distances, were it a centre; and their sum. */
	float *would;
	float *totals;
} seeding;

static void
trial_task(void *arg, wete_slice slice)
{
	seeding *self = arg;
	size_t n = slice.end - slice.begin;
	float *would = self->would + slice.begin * TRIALS;
	const float *own = self->squares + slice.begin;
	const float *now = self->distance + slice.begin;

	wete_multiply(TRIALS, n, self->width, WETE_PLAIN(self->trials, self->width),
				  WETE_PLAIN(self->columns + slice.begin * self->width, n), 0,
				  would);
	for (size_t t = 0; t < TRIALS; t++, would += n)
	{
		float square = self->trial_squares[t];

		for (size_t i = 0; i < n; i++)
		{
			float distance = own[i] + square - 2 * would[i];

			distance = WETE_MAX(distance, 1e-12F);
			would[i] = WETE_MIN(distance, now[i]);
		}
		self->totals[slice.number * TRIALS + t] =
			self->kernels->dot(would, self->ones, n);
	}
}

static void
transpose_task(void *arg, wete_slice slice)
{
	const seeding *self = arg;
	size_t n = slice.end - slice.begin;
	const float *from = self->points + slice.begin * self->width;
	float *to = self->columns + slice.begin * self->width;

	for (size_t i = 0; i < n; i++)
		for (size_t j = 0; j < self->width; j++)
			to[j * n + i] = from[i * self->width + j];
}

/* Draw the trials, each point with a chance in proportion to its distance. */
static void
draw_trials(seeding *self, double total, uint32_t key)
{
	double below = 0;
	size_t i = 0;

	/* One from each stretch of the running sum, which takes a single pass. */
	for (uint32_t t = 0; t < TRIALS; t++)
	{
		double target = total * ((double) t + wete_uniform(key, t)) / TRIALS;

		while (i + 1 < self->n && below + self->distance[i] < target)
			below += self->distance[i++];

		memcpy(self->trials + t * self->width, self->points + i * self->width,
			   self->width * sizeof(float));
	}
}

/* Keep the trial that leaves the least total distance, and return that. */
static double
keep_best_trial(seeding *self, float *centre)
{
	double totals[TRIALS] = {0};
	size_t best = 0;

	for (size_t i = 0; i < wete_slices(self->n, POINT_GRAIN) * TRIALS; i++)
		totals[i % TRIALS] += self->totals[i];
	for (size_t t = 1; t < TRIALS; t++)
		if (totals[t] < totals[best])
			best = t;
	for (size_t at = 0; at < self->n; at += POINT_GRAIN)
	{
		size_t n = WETE_MIN(POINT_GRAIN, self->n - at);

		memcpy(self->distance + at, self->would + at * TRIALS + best * n,
			   n * sizeof(float));
	}
	memcpy(centre, self->trials + best * self->width,
		   self->width * sizeof(float));
	return totals[best];
}

static double
place_centre(const wete_job *job, seeding *self, float *centre)
{
	for (size_t t = 0; t < TRIALS; t++)
	{
		const float *trial = self->trials + t * self->width;

		self->trial_squares[t] = job->kernels->dot(trial, trial, self->width);
	}
	wete_parallel(job->pool, self->n, POINT_GRAIN, trial_task, self);
	return keep_best_trial(self, centre);
}

void
wete_seed_centres(const wete_job *job, const wete_algebra *algebra,
				  wete_tall points, size_t k, const float *anchors,
				  uint32_t key, float *centres)
{
	size_t width = points.width;
	size_t n = WETE_MIN(
		points.rows, WETE_MAX(SEEDING_POINTS, SEEDING_POINTS_PER_CLUSTER * k));
	seeding self = {.kernels = job->kernels, .n = n, .width = width};
	double total = (double) n * FLT_MAX;

	self.points = WETE_NEW(job->heap, float,
						   (2 * n + TRIALS) * width + n * (2 + TRIALS) +
							   wete_slices(n, POINT_GRAIN) * TRIALS);
	self.columns = self.points + n * width;
	self.trials = self.columns + n * width;
	self.would = self.trials + TRIALS * width;
	self.squares = self.would + n * TRIALS;
	self.distance = self.squares + n;
	self.totals = self.distance + n;
	algebra->read(job, points, n, self.points);
	wete_parallel(job->pool, n, POINT_GRAIN, transpose_task, &self);
	for (size_t i = 0; i < POINT_GRAIN; i++)
		self.ones[i] = 1;
	for (size_t i = 0; i < n; i++)
	{
		const float *point = self.points + i * width;

		self.squares[i] = job->kernels->dot(point, point, width);
		self.distance[i] = FLT_MAX;
	}

	wete_blas_load(job->pool);
	for (size_t c = 0; c < k; c++)
		if (wete_is_anchor(job, anchors, c, width))
		{
			for (size_t t = 0; t < TRIALS; t++)
				memcpy(self.trials + t * width, anchors + c * width,
					   width * sizeof(float));
			total = place_centre(job, &self, centres + c * width);
		}
	for (uint32_t c = 0; c < k; c++)
		if (!wete_is_anchor(job, anchors, c, width))
		{
			draw_trials(&self, total, wete_random(key, c));
			total = place_centre(job, &self, centres + c * width);
		}
	wete_free(job->heap, self.points);
}
