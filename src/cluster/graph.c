/*
 * graph.c
 *		Linking each document to its nearest, and moving it toward them.
 *
 * Documents on one theme need not lie in a ball, but they do link to each
 * other.  Averaging along the links draws each such group together, so that
 * k-means can find it.
 */
#include <string.h>

#include "cluster/points.h"

/*
 * In each hop a point moves so many times the way to the mean of its
 * neighbours.  Their sum sets how far the smoothing reaches.  With half of it,
 * themes stay loose and a large table loses a point of purity.  With twice as
 * much, a small table's themes run together and it loses three.
 *
 * These give what 14 plain hops do.  A long stride overshoots where neighbours
 * differ, so short ones come first and last.
 */
static const float strides[] = {1, 1.3F, 2, 2, 2, 2, 1};

/*
 * A document has at most one neighbour for so many documents of an average
 * topic.  With more, its links leave its topic; with fewer, the topic falls
 * apart.  Either costs a table of 600 rows 1.5 points of NMI.
 */
#define DOCUMENTS_PER_NEIGHBOUR 3

wete_matrix
wete_find_neighbours(const wete_starter *self, wete_points points, size_t k)
{
	wete_heap *heap = self->job->heap;
	wete_best *found =
		wete_search_forest(self->job, self->algebra, points, k,
						   wete_key_for(self, WETE_STREAM_TREES));
	wete_matrix links =
		wete_matrix_create(heap, points.n, points.n, points.n * k);
	size_t at = 0;

	for (size_t i = 0; i < points.n; links.start[++i] = at)
		for (size_t j = 0; j < found[i].n; j++, at++)
		{
			links.column[at] = found[i].items[j].id;
			links.value[at] = found[i].items[j].score;
		}
	wete_free(heap, found);
	return links;
}

/*
 * Each link counts in both directions.  A point with too few like it would link
 * to strangers and be lost among them, so a link counts by its cosine.
 */
static wete_matrix
mutual(wete_heap *heap, const wete_matrix *links)
{
	wete_matrix back = wete_transpose(heap, links);
	size_t n = links->n_rows;
	size_t entries = 2 * wete_entries(links) + n;
	wete_matrix both = wete_matrix_create(heap, n, n, entries);
	size_t *places =
		WETE_NEW0(heap, size_t, n); /* of each point's last entry */
	size_t at = 0;

	for (uint32_t i = 0; i < n; both.start[++i] = at)
	{
		wete_poll(i);
		both.column[at] = i;
		both.value[at++] = 1;
		for (int side = 0; side < 2; side++)
		{
			wete_sparse row = wete_row(side ? &back : links, i);

			for (size_t j = 0; j < row.n; j++)
			{
				size_t *place = &places[row.index[j]];

				if (*place <= both.start[i])
				{
					both.column[ *place = at++] = row.index[j];
					both.value[*place] = 0;
				}
				both.value[*place] += WETE_MAX(row.value[j], 0);
			}
		}
	}
	wete_free(heap, places);
	wete_free_matrix(heap, &back);
	return both;
}

wete_matrix
wete_link_points(const wete_starter *self, wete_points points, size_t topics)
{
	size_t k =
		WETE_MIN(WETE_NEIGHBOURS, points.n / topics / DOCUMENTS_PER_NEIGHBOUR);
	wete_matrix links = wete_find_neighbours(self, points, k);
	wete_matrix graph = mutual(self->job->heap, &links);

	wete_free_matrix(self->job->heap, &links);
	return graph;
}

/* Of the points that have no place yet; or WETE_NONE. */
static uint32_t
nearest_unplaced(wete_sparse links, const uint32_t *place)
{
	uint32_t nearest = WETE_NONE;
	float strongest = 0;

	for (size_t j = 0; j < links.n; j++)
	{
		float strength =
			links.value[j] * (float) (place[links.index[j]] == WETE_NONE);

		nearest = strength > strongest ? links.index[j] : nearest;
		strongest = WETE_MAX(strength, strongest);
	}
	return nearest;
}

/*
 * Renumber a graph in the order of a walk, depth first, along its strongest
 * links.  Points that are then close in number share most of their neighbours,
 * so a hop finds those in cache, and is twice as quick.
 */
static wete_matrix
walk(wete_heap *heap, const wete_matrix *graph, uint32_t *order,
	 uint32_t *place)
{
	size_t n = graph->n_rows;
	wete_matrix walked = wete_matrix_create(heap, n, n, wete_entries(graph));
	uint32_t *path = WETE_NEW(heap, uint32_t, n);
	uint32_t unplaced = 0;
	size_t depth = 0;

	memset(place, 0xff, n * sizeof(uint32_t));
	for (uint32_t i = 0; i < n; i++)
	{
		uint32_t next = WETE_NONE;

		wete_poll(i);
		while (depth > 0 &&
			   (next = nearest_unplaced(wete_row(graph, path[depth - 1]),
										place)) == WETE_NONE)
			depth--;
		while (place[unplaced] != WETE_NONE)
			unplaced++;
		order[i] = path[depth++] = next != WETE_NONE ? next : unplaced;
		place[order[i]] = i;
	}
	for (size_t i = 0, at = 0; i < n; walked.start[++i] = at)
	{
		wete_sparse links = wete_row(graph, order[i]);

		wete_poll(i);
		for (size_t j = 0; j < links.n; j++, at++)
		{
			walked.column[at] = place[links.index[j]];
			walked.value[at] = links.value[j];
		}
	}
	wete_free(heap, path);
	return walked;
}

static void
multiply(const wete_starter *self, wete_tall out, const wete_matrix *matrix,
		 wete_tall x, bool unit_rows)
{
	wete_matrix shared = self->algebra->share(self->job, matrix);

	self->algebra->sparse_product(self->job, out, shared, x, unit_rows);
	self->algebra->unshare(self->job, shared);
}

static void
move_rows(const wete_starter *self, wete_tall out, wete_tall x,
		  const uint32_t *destinations)
{
	wete_matrix moves =
		wete_members(self->job->heap, destinations, x.rows, x.rows);

	multiply(self, out, &moves, x, false);
	wete_free_matrix(self->job->heap, &moves);
}

wete_tall
wete_smooth(const wete_starter *self, wete_points points,
			const wete_matrix *graph)
{
	const wete_job *job = self->job;
	const wete_algebra *algebra = self->algebra;
	size_t n = points.n;
	uint32_t *order = WETE_NEW(job->heap, uint32_t, 2 * n);
	uint32_t *place = order + n;
	wete_matrix hop = walk(job->heap, graph, order, place);
	float *totals = WETE_NEW0(job->heap, float, n);
	wete_tall start = algebra->create(job, n, points.width, points.values);
	wete_tall at = algebra->create(job, n, points.width, NULL);
	wete_tall next;

	move_rows(self, at, start, place);
	algebra->destroy(job, start);
	next = algebra->create(job, n, points.width, NULL);
	for (size_t i = 0; i < n; i++)
		for (size_t e = hop.start[i]; e < hop.start[i + 1]; e++)
			totals[i] += hop.value[e];
	for (size_t turn = 0; turn < WETE_LENGTH(strides); turn++)
	{
		wete_tall before = at;

		/* A point overshoots by a lower weight on itself, its first link. */
		for (size_t i = 0; i < n; i++)
			hop.value[hop.start[i]] = 1 - totals[i] * (1 - 1 / strides[turn]);
		multiply(self, next, &hop, at, true);
		at = next;
		next = before;
	}
	move_rows(self, next, at, order);
	algebra->destroy(job, at);
	wete_free_matrix(job->heap, &hop);
	wete_free(job->heap, totals);
	wete_free(job->heap, order);
	return next;
}

double
wete_graph_work(size_t points, size_t width)
{
	size_t compared = wete_forest_comparisons(points);
	size_t averaged = WETE_LENGTH(strides) * (2 * WETE_NEIGHBOURS + 1);

	return (double) (points * width) * (double) (compared + averaged);
}
