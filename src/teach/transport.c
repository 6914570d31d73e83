/*
 * transport.c
 *		Moving rows to categories and categories to rows.
 *
 * A few examples say little of where a broad category ends.  So each one's
 * centre moves toward the rows that it wins, while its examples hold it back.
 * A category that wins few rows bids higher for them, which is transport's
 * other direction.
 */
#include <math.h>
#include <string.h>

#include "base/blas.h"
#include "teach/stages.h"

/* The centres have all but stopped by then. */
#define ROUNDS 5

/*
 * A row goes to the centres in proportion to exp(SHARPNESS * cosine).  At 12,
 * short texts lose half a point; 35 is no better.
 */
#define SHARPNESS 20

/*
 * The examples' part of a centre.  Twice this costs a point with five examples.
 */
#define TIE 0.15F

/*
 * So many rows are enough to place the centres, which saves most of the time.
 */
#define FEWEST_ROWS 3000
#define ROWS_PER_CENTRE 50

/* A row's smaller shares are not worth adding to their centres. */
#define LEAST_SHARE 0.02F

#define PLAN_GRAIN 256

typedef struct planning
{
	const wete_kernels *kernels;
	wete_points smooth;
	wete_points centres;
	wete_points plan;
} planning;

static void
plan_task(void *arg, wete_slice slice)
{
	const planning *self = arg;
	size_t width = self->smooth.width;

	wete_multiply(slice.end - slice.begin, self->plan.width, width,
				  WETE_PLAIN(wete_point_at(self->smooth, slice.begin), width),
				  WETE_TRANSPOSED(self->centres.values, width), 0,
				  wete_point_at(self->plan, slice.begin));
	for (size_t i = slice.begin; i < slice.end; i++)
	{
		float *shares = wete_point_at(self->plan, i);

		for (size_t k = 0; k < self->plan.width; k++)
			shares[k] *= SHARPNESS;
		wete_softmax(self->kernels, shares, self->centres.n);
	}
}

static void
add_point(const wete_kernels *kernels, wete_points sums, size_t k,
		  const float *point, float weight)
{
	kernels->combine(wete_point_at(sums, k), sums.width, point, sums.width,
					 &weight, 1);
}

/* The bids are scratch space. */
static void
move_centres(const planning *self, const uint32_t *given, wete_points anchors,
			 float *bids)
{
	const wete_kernels *kernels = self->kernels;
	wete_points centres = self->centres;

	memset(bids, 0, self->plan.width * sizeof(float));
	for (size_t i = 0; i < self->plan.n; i++)
		kernels->combine(bids, self->plan.width, wete_point_at(self->plan, i),
						 self->plan.width, &(float){1}, 1);

	/* A centre with no example would drift to any rows, so it bids nothing. */
	for (size_t k = 0; k < centres.n; k++)
	{
		const float *anchor = wete_point_at(anchors, k);

		bids[k] = kernels->dot(anchor, anchor, anchors.width) > 0
					  ? 1 / sqrtf(bids[k] + 1e-6F)
					  : 0;
	}

	memset(centres.values, 0, centres.n * centres.width * sizeof(float));
	for (size_t i = 0; i < self->plan.n; i++)
	{
		const float *shares = wete_point_at(self->plan, i);
		const float *point = wete_point_at(self->smooth, i);
		float total = kernels->dot(shares, bids, centres.n);

		wete_poll(i);
		if (given[i] != WETE_NONE)
			add_point(kernels, centres, given[i], point, 1);
		for (size_t k = 0; given[i] == WETE_NONE && k < centres.n; k++)
			if (shares[k] * bids[k] > LEAST_SHARE * total)
				add_point(kernels, centres, k, point,
						  shares[k] * bids[k] / total);
	}
	for (size_t k = 0; k < centres.n; k++)
	{
		wete_set_length(kernels, wete_point_at(centres, k), centres.width,
						1 - TIE);
		add_point(kernels, centres, k, wete_point_at(anchors, k), TIE);
		wete_set_length(kernels, wete_point_at(centres, k), centres.width, 1);
	}
}

wete_points
wete_transport_centres(const wete_job *job, wete_points points,
					   wete_points smooth, const uint32_t *given,
					   size_t components)
{
	size_t width = wete_padded(components);
	size_t size = width * points.width;
	size_t n =
		WETE_MIN(points.n, WETE_MAX(FEWEST_ROWS, ROWS_PER_CENTRE * components));
	wete_points anchors = {components, points.width,
						   WETE_NEW0(job->heap, float, size)};
	planning self = {job->kernels,
					 smooth,
					 anchors,
					 {n, width, WETE_NEW(job->heap, float, (n + 1) * width)}};

	for (size_t i = 0; i < points.n; i++)
	{
		wete_poll(i);
		if (given[i] == WETE_NONE)
			continue;
		add_point(job->kernels, anchors, given[i], wete_point_at(points, i), 1);
		add_point(job->kernels, anchors, given[i], wete_point_at(smooth, i), 1);
	}
	for (size_t k = 0; k < components; k++)
		wete_set_length(job->kernels, wete_point_at(anchors, k), points.width,
						1);
	self.centres.values = WETE_COPY(job->heap, anchors.values, size);
	wete_blas_load(job->pool);
	for (int round = 0; round < ROUNDS; round++)
	{
		wete_parallel(job->pool, n, PLAN_GRAIN, plan_task, &self);
		move_centres(&self, given, anchors, wete_point_at(self.plan, n));
	}
	wete_free(job->heap, self.plan.values);
	wete_free(job->heap, anchors.values);
	return self.centres;
}
