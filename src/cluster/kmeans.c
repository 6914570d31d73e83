/*
 * kmeans.c
 *		k-means that starts with too many clusters and joins them.
 *
 * From k random centres, some themes get two and others none, and which ones
 * depends on the seed.  With centres to spare every theme gets some, and
 * joining the cheapest pairs then leaves the same ones.
 */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/lexicon.h"
#include "cluster/kmeans.h"

/*
 * Before the joining, and again after it.  Smoothed points lie in tight groups,
 * so purity is the same from 2 iterations to 10.
 */
#define ITERATIONS 4

/*
 * Those before the joining need only place the centres roughly.  So they take
 * so many points, which are in random order, or enough for each cluster's mean.
 */
#define ROUGH_POINTS 4096
#define ROUGH_POINTS_PER_CLUSTER 20

/*
 * Spare centres for each one asked for, and in all.  More cost time and find no
 * more themes.  Joining takes time in the cube of the clusters, so past
 * MAX_JOINED there are none.
 */
#define SPARES 2
#define MAX_SPARES 100
#define MAX_JOINED 600

/*
 * How much of a centre comes from its anchor.  With all of it, a topic could
 * not settle on the theme around its seeds, and purity falls by a point.
 */
#define ANCHOR_PULL 0.3F

/*
 * Ward's criterion weighs a join by the clusters' sizes, to the power 1.  It
 * would then lose a small theme in order to cut a large one in two, so the
 * power is less by this.  With 0, NMI falls by up to 2 points where sizes are
 * uneven.
 */
#define SIZE_DISCOUNT 0.15F

typedef struct clustering
{
	const wete_job *job;
	const wete_algebra *algebra;
	wete_tall points;
	const uint32_t *pins;
	float *anchors;
	bool spherical;
	size_t k;
	float *centres;
	float *means; /* before any scaling or anchoring */
	float *sizes;
	float *bias;
	uint32_t *cluster_of; /* each point's */
} clustering;

static void
assign_points(clustering *self)
{
	size_t width = self->points.width;

	for (size_t c = 0; c < wete_padded(self->k); c++)
	{
		const float *centre = self->centres + c * width;

		self->bias[c] =
			c < self->k ? -self->job->kernels->dot(centre, centre, width) / 2
						: -FLT_MAX;
	}
	self->algebra->nearest(self->job, self->points, self->centres, self->bias,
						   wete_padded(self->k), self->cluster_of);
	for (size_t i = 0; self->pins != NULL && i < self->points.rows; i++)
		if (self->pins[i] != WETE_NONE)
			self->cluster_of[i] = self->pins[i];
}

void
wete_average_clusters(const wete_job *job, const wete_algebra *algebra,
					  wete_tall points, const uint32_t *cluster_of, size_t k,
					  float *means, float *sizes)
{
	wete_matrix members = wete_members(job->heap, cluster_of, points.rows, k);
	wete_matrix shared = algebra->share(job, &members);
	wete_tall sums = algebra->create(job, k, points.width, NULL);

	algebra->sparse_product(job, sums, shared, points, false);
	algebra->read(job, sums, k, means);
	for (size_t c = 0; c < k; c++)
	{
		sizes[c] = (float) wete_row(&members, c).n;
		for (size_t i = c * points.width; i < (c + 1) * points.width; i++)
			means[i] /= fmaxf(sizes[c], 1);
	}
	algebra->destroy(job, sums);
	algebra->unshare(job, shared);
	wete_free_matrix(job->heap, &members);
}

/* A cluster with no points stays where it is. */
static void
average_clusters(clustering *self)
{
	size_t width = self->points.width;

	wete_average_clusters(self->job, self->algebra, self->points,
						  self->cluster_of, self->k, self->means, self->sizes);
	for (size_t c = 0; c < self->k; c++)
		if (self->sizes[c] == 0)
			memcpy(self->means + c * width, self->centres + c * width,
				   width * sizeof(float));
}

static void
move_centres(clustering *self)
{
	size_t width = self->points.width;

	memcpy(self->centres, self->means, self->k * width * sizeof(float));
	for (size_t c = 0; c < self->k; c++)
	{
		float *centre = self->centres + c * width;
		bool anchored = wete_is_anchor(self->job, self->anchors, c, width);

		if (self->spherical)
			wete_set_length(self->job->kernels, centre, width, 1);
		for (size_t i = 0; anchored && i < width; i++)
			centre[i] +=
				ANCHOR_PULL * (self->anchors[c * width + i] - centre[i]);
		if (self->spherical && anchored)
			wete_set_length(self->job->kernels, centre, width, 1);
	}
}

static void
iterate(clustering *self)
{
	for (int i = 0; i < ITERATIONS; i++)
	{
		wete_progress(WETE_PHASE_FIRST_TOPICS, (uint64_t) i, ITERATIONS);
		assign_points(self);
		average_clusters(self);
		move_centres(self);
	}
}

float
wete_join_cost(float gap, float a, float b)
{
	return a + b > 0 ? gap * powf(a * b / (a + b), 1 - SIZE_DISCOUNT) : 0;
}

/* The cost of joining each other cluster to this one. */
static void
price_joins(const clustering *self, size_t a, float *costs, size_t stride)
{
	const wete_kernels *kernels = self->job->kernels;
	size_t width = self->points.width;
	const float *own = self->means + a * width;
	float own_square = kernels->dot(own, own, width);

	wete_check_interrupts();
	for (size_t b = 0; b < self->k; b++)
	{
		const float *other = self->means + b * width;
		float gap = own_square + kernels->dot(other, other, width) -
					2 * kernels->dot(own, other, width);

		costs[a * stride + b] = costs[b * stride + a] =
			wete_join_cost(gap, self->sizes[a], self->sizes[b]);
	}
}

/* Cluster b, which is later, goes into a; the last takes its place. */
static void
join_pair(clustering *self, size_t a, size_t b)
{
	size_t width = self->points.width;
	float part = self->sizes[b] / fmaxf(self->sizes[a] + self->sizes[b], 1);

	self->k--;
	for (size_t i = 0; i < width; i++)
	{
		self->means[a * width + i] +=
			part * (self->means[b * width + i] - self->means[a * width + i]);
		self->means[b * width + i] = self->means[self->k * width + i];
	}
	self->sizes[a] += self->sizes[b];
	self->sizes[b] = self->sizes[self->k];
}

static void
join_down_to(clustering *self, size_t k)
{
	size_t stride = self->k;
	float *costs = WETE_NEW(self->job->heap, float, (stride * stride));

	assert(k > 0 && stride > k);
	for (size_t a = 0; a < stride; a++)
		price_joins(self, a, costs, stride);
	while (self->k > k)
	{
		size_t first = 0;
		size_t second = 1;
		float least = costs[stride];

		for (size_t b = 1; b < self->k; b++)
			for (size_t a = 0; a < b; a++)
				if (costs[b * stride + a] < least)
				{
					least = costs[b * stride + a];
					first = a;
					second = b;
				}
		join_pair(self, first, second);
		price_joins(self, first, costs, stride);
		price_joins(self, WETE_MIN(second, self->k - 1), costs, stride);
	}
	memset(self->centres, 0, stride * self->points.width * sizeof(float));
	move_centres(self);
	wete_free(self->job->heap, costs);
}

/* For the moment, the free points are in one further cluster. */
static void
find_anchors(clustering *self)
{
	size_t width = self->points.width;
	size_t k = self->k;

	self->anchors = WETE_NEW(self->job->heap, float, (k + 1) * (width + 1));
	for (size_t i = 0; i < self->points.rows; i++)
		self->cluster_of[i] = WETE_MIN(self->pins[i], (uint32_t) k);
	wete_average_clusters(self->job, self->algebra, self->points,
						  self->cluster_of, k + 1, self->anchors,
						  self->anchors + (k + 1) * width);
	for (size_t c = 0; self->spherical && c < k; c++)
		wete_set_length(self->job->kernels, self->anchors + c * width, width,
						1);
}

static size_t
rough_points(size_t n, size_t k)
{
	return WETE_MIN(n, WETE_MAX(ROUGH_POINTS, ROUGH_POINTS_PER_CLUSTER * k));
}

float *
wete_kmeans(const wete_job *job, const wete_algebra *algebra, wete_tall points,
			size_t k, const uint32_t *pins, bool spherical, uint32_t key,
			uint32_t *cluster_of)
{
	wete_heap *heap = job->heap;
	size_t n = points.rows;
	size_t most = WETE_MIN(n, k + WETE_MIN(SPARES * k, MAX_SPARES));
	clustering self = {job,
					   algebra,
					   points,
					   pins,
					   .spherical = spherical,
					   .k = pins || most > MAX_JOINED ? k : WETE_MAX(most, k)};

	self.centres = WETE_NEW0(heap, float, wete_padded(self.k) * points.width);
	self.means =
		WETE_NEW(heap, float, wete_padded(self.k) * (points.width + 2));
	self.sizes = self.means + self.k * points.width;
	self.bias = self.sizes + self.k;
	self.cluster_of = cluster_of;

	if (pins != NULL)
		find_anchors(&self);
	wete_seed_centres(job, algebra, points, self.k, self.anchors, key,
					  self.centres);
	self.points.rows = rough_points(n, self.k);
	iterate(&self);
	self.points.rows = n;
	if (self.k > k)
		join_down_to(&self, k);
	iterate(&self);
	wete_free(heap, self.means);
	wete_free(heap, self.anchors);
	return self.centres;
}

double
wete_kmeans_work(size_t points, size_t width, size_t k)
{
	size_t most = k + WETE_MIN(SPARES * k, MAX_SPARES);

	return (double) width *
		   (double) (ITERATIONS *
					 (most * rough_points(points, most) + k * points));
}
