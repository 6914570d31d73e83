/*
 * room.c
 *		Leaving room for the rows that belong to no category.
 *
 * A cluster with no example may be a theme that nobody has named, or only a
 * corner of a broad category that its few examples missed.  So the clusters are
 * first joined until those with examples have several.  One that still has none
 * lacks them for a reason, and its parts are free to be topics.
 */
#include <string.h>

#include "cluster/kmeans.h"
#include "teach/stages.h"

/* A cluster that should have so many examples has none one time in thirty. */
#define TELLING 3.5

/* A category may have fewer than that, and then nearly all must be together. */
#define TOGETHER 0.7

/*
 * A cluster is claimed if it has this part of the examples that its size would
 * give it.  Under that, they are more likely strays.
 */
#define CLAIMED 0.25

typedef struct cluster
{
	float size; /* 0 once it has gone into another, or is left out */
	float examples;
	uint32_t group; /* the cluster that it is now part of */
	wete_scored nearest;
} cluster;

typedef struct joiner
{
	const wete_kernels *kernels;
	wete_points means;
	cluster *clusters;
	size_t left;
} joiner;

static void
find_nearest(const joiner *self, uint32_t a)
{
	const wete_kernels *kernels = self->kernels;
	size_t width = self->means.width;
	const float *own = wete_point_at(self->means, a);
	float square = kernels->dot(own, own, width);
	cluster *clusters = self->clusters;

	wete_check_interrupts();
	clusters[a].nearest = (wete_scored){a, INFINITY};
	for (uint32_t b = 0; clusters[a].size > 0 && b < self->means.n; b++)
	{
		const float *other = wete_point_at(self->means, b);
		float cost;

		if (b == a || clusters[b].size == 0)
			continue;
		cost = wete_join_cost(square + kernels->dot(other, other, width) -
								  2 * kernels->dot(own, other, width),
							  clusters[a].size, clusters[b].size);
		if (cost < clusters[a].nearest.score)
			clusters[a].nearest = (wete_scored){b, cost};
	}
}

/* It works on copies. */
static joiner
begin_joining(const wete_job *job, wete_points means, const cluster *clusters)
{
	joiner self = {job->kernels, means, WETE_NEW(job->heap, cluster, means.n),
				   0};

	memcpy(self.clusters, clusters, means.n * sizeof(cluster));
	self.means.values =
		WETE_COPY(job->heap, means.values, means.n * means.width);
	for (uint32_t c = 0; c < means.n; c++)
	{
		self.left += clusters[c].size > 0;
		find_nearest(&self, c);
	}
	return self;
}

static void
join_cheapest(joiner *self)
{
	cluster *clusters = self->clusters;
	uint32_t a = 0;
	uint32_t b;
	float part;

	for (uint32_t c = 1; c < self->means.n; c++)
		a = clusters[c].nearest.score < clusters[a].nearest.score ? c : a;
	b = clusters[a].nearest.id;
	part = clusters[b].size / (clusters[a].size + clusters[b].size);
	for (size_t h = 0; h < self->means.width; h++)
		wete_point_at(self->means, a)[h] +=
			part * (wete_point_at(self->means, b)[h] -
					wete_point_at(self->means, a)[h]);
	clusters[a].size += clusters[b].size;
	clusters[a].examples += clusters[b].examples;
	clusters[b].size = clusters[b].examples = 0;
	self->left--;
	for (uint32_t c = 0; c < self->means.n; c++)
	{
		clusters[c].group = clusters[c].group == b ? a : clusters[c].group;
		if (c == b || clusters[c].nearest.id == a ||
			clusters[c].nearest.id == b)
			find_nearest(self, c);
	}
}

static size_t
count_claimed(const joiner *self)
{
	size_t n = 0;

	for (size_t c = 0; c < self->means.n; c++)
		n += self->clusters[c].examples > 0;
	return n;
}

/* How near each cluster is to being claimed, where 1 is enough. */
static float *
measure_claims(const wete_job *job, wete_points means, const cluster *clusters,
			   wete_room room)
{
	joiner coarse = begin_joining(job, means, clusters);
	float *claims = WETE_NEW(job->heap, float, means.n);
	double examples = 0;
	double rows = 0;
	double telling = TELLING;

	for (size_t c = 0; c < means.n; c++)
	{
		examples += clusters[c].examples;
		rows += clusters[c].size;
	}
	if (room.topics == 0)
		telling = fmin(telling, TOGETHER * examples / (double) room.categories);
	while (coarse.left > WETE_MAX(room.topics, 1) &&
		   examples < telling * (double) count_claimed(&coarse))
		join_cheapest(&coarse);
	for (size_t c = 0; c < means.n; c++)
	{
		const cluster *group =
			&coarse
				 .clusters[clusters[c].size > 0 ? coarse.clusters[c].group : c];

		claims[c] = clusters[c].examples >= clusters[c].size
						? INFINITY
						: (float) (group->examples * rows /
								   (CLAIMED * (examples + 1e-9) * group->size));
	}
	return claims;
}

/* Leave out the claimed clusters, but for the least if more topics are due. */
static void
keep_free(wete_heap *heap, cluster *clusters, const float *claims, size_t n,
		  size_t fewest)
{
	wete_best least = wete_best_create(heap, WETE_MIN(fewest, n));
	bool *is_due = WETE_NEW0(heap, bool, n);

	for (uint32_t c = 0; c < n; c++)
		if (isfinite(claims[c]))
			wete_best_offer(&least, c, -claims[c]);
	for (size_t i = 0; i < least.n; i++)
		is_due[least.items[i].id] = true;
	for (size_t c = 0; c < n; c++)
		if (claims[c] >= 1 && !is_due[c])
			clusters[c].size = 0;
}

size_t
wete_leave_room(const wete_starter *starter, wete_tall smooth,
				wete_tagging tags, size_t n, wete_room room)
{
	wete_heap scratch = wete_begin_heap(starter->job->heap);
	wete_job job = {&scratch, starter->job->pool, starter->job->kernels};
	wete_points means = {n, smooth.width,
						 WETE_NEW(&scratch, float, n *(smooth.width + 1))};
	float *sizes = wete_point_at(means, n);
	cluster *clusters = WETE_NEW(&scratch, cluster, n);
	uint32_t *number = WETE_NEW(&scratch, uint32_t, n);
	uint32_t next = (uint32_t) room.categories;
	joiner rest;

	wete_average_clusters(&job, starter->algebra, smooth, tags.components, n,
						  means.values, sizes);
	for (uint32_t c = 0; c < n; c++)
		clusters[c] = (cluster){sizes[c], .group = c};
	for (size_t i = 0; i < tags.n; i++)
		if (wete_lesson_of_row(starter->corpus, tags.rows[i]) < room.categories)
			clusters[tags.components[i]].examples++;
	keep_free(&scratch, clusters, measure_claims(&job, means, clusters, room),
			  n, room.topics > 0 ? room.most_free : 0);

	rest = begin_joining(&job, means, clusters);
	while (rest.left > room.most_free)
		join_cheapest(&rest);
	for (size_t c = 0; c < n; c++)
		number[c] = rest.clusters[c].size > 0 ? next++ : WETE_NONE;
	for (size_t i = 0; i < tags.n; i++)
		tags.components[i] = number[rest.clusters[tags.components[i]].group];
	wete_end_heap(&scratch);
	return next;
}
