/*
 * kmeans_seed.c
 *		The first centres of k-means, by k-means++.
 *
 * Each centre is a point, drawn with a chance in proportion to its squared
 * distance from the centres so far.  Arthur and Vassilvitskii, "k-means++: The
 * Advantages of Careful Seeding", 2007.
 */
#include <float.h>
#include <string.h>

#include "cluster/kmeans.h"

/*
 * Centres are drawn from so many points, among which a theme of 0.5% of the
 * rows has ten; or from so many for each cluster, so that the last draws still
 * have a choice.  Each draw reads them all, and more give no better topics.
 */
#define SEEDING_POINTS 2048
#define SEEDING_POINTS_PER_CLUSTER 4

#define POINT_GRAIN 512

typedef struct seeding
{
	const wete_kernels *kernels;
	size_t n;
	size_t width;
	float *points;
	float *squares;		 /* of each point's length */
	float *distance;	 /* squared, from each point to its nearest centre */
	const float *centre; /* the newest */
} seeding;

static void
distance_task(void *arg, wete_slice slice)
{
	const seeding *self = arg;
	float square = self->kernels->dot(self->centre, self->centre, self->width);

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		float distance = self->squares[i] + square -
						 2 * self->kernels->dot(self->points + i * self->width,
												self->centre, self->width);

		self->distance[i] =
			WETE_MIN(self->distance[i], WETE_MAX(distance, 1e-12F));
	}
}

static const float *
draw_point(const seeding *self, float uniform)
{
	double left = 0;
	size_t i = 0;

	for (size_t j = 0; j < self->n; j++)
		left += self->distance[j];
	for (left *= uniform; i + 1 < self->n && self->distance[i] < left; i++)
		left -= self->distance[i];
	return self->points + i * self->width;
}

void
wete_seed_centres(const wete_job *job, const wete_algebra *algebra,
				  wete_tall points, size_t k, const float *anchors,
				  uint32_t key, float *centres)
{
	size_t width = points.width;
	size_t n = WETE_MIN(
		points.rows, WETE_MAX(SEEDING_POINTS, SEEDING_POINTS_PER_CLUSTER * k));
	seeding self = {job->kernels, n, width,
					.points = WETE_NEW(job->heap, float, (width + 2) * n)};

	self.squares = self.points + n * width;
	self.distance = self.squares + n;
	algebra->read(job, points, n, self.points);
	for (size_t i = 0; i < n; i++)
	{
		const float *point = self.points + i * width;

		self.squares[i] = job->kernels->dot(point, point, width);
		self.distance[i] = FLT_MAX;
	}

	/* The anchors are placed first, so that the other centres avoid them. */
	for (int anchored = 1; anchored >= 0; anchored--)
		for (uint32_t c = 0; c < k; c++)
		{
			if (wete_is_anchor(job, anchors, c, width) != anchored)
				continue;
			self.centre = anchored ? anchors + c * width
								   : draw_point(&self, wete_uniform(key, c));
			memcpy(centres + c * width, self.centre, width * sizeof(float));
			wete_parallel(job->pool, n, POINT_GRAIN, distance_task, &self);
		}
	wete_free(job->heap, self.points);
}
