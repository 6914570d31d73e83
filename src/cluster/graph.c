/*
 * graph.c
 *		Linking each document to its nearest, and moving it toward them.
 *
 * Documents on one theme need not lie in a ball, but they do link to each
 * other.  Averaging along the links draws each such group together, so that
 * k-means can find it.
 */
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

wete_tall
wete_smooth(const wete_starter *self, wete_points points,
			const wete_matrix *graph)
{
	const wete_job *job = self->job;
	const wete_algebra *algebra = self->algebra;
	wete_matrix hop = wete_with_values(
		graph, WETE_COPY(job->heap, graph->value, wete_entries(graph)));
	float *totals = WETE_NEW0(job->heap, float, points.n);
	wete_tall start =
		algebra->create(job, points.n, points.width, points.values);
	wete_tall at = algebra->create(job, points.n, points.width, NULL);
	wete_tall before = algebra->create(job, points.n, points.width, NULL);

	for (size_t i = 0; i < points.n; i++)
		for (size_t e = graph->start[i]; e < graph->start[i + 1]; e++)
			totals[i] += graph->value[e];
	for (size_t turn = 0; turn < WETE_LENGTH(strides); turn++)
	{
		wete_tall next = before;
		wete_matrix shared;

		/* A point overshoots by a lower weight on itself, its first link. */
		for (size_t i = 0; i < points.n; i++)
			hop.value[hop.start[i]] = 1 - totals[i] * (1 - 1 / strides[turn]);
		shared = algebra->share(job, &hop);
		algebra->sparse_product(job, next, shared, turn > 0 ? at : start, true);
		algebra->unshare(job, shared);
		before = at;
		at = next;
	}
	algebra->destroy(job, start);
	algebra->destroy(job, before);
	wete_free(job->heap, totals);
	wete_free(job->heap, hop.value);
	return at;
}

double
wete_graph_work(size_t points, size_t width)
{
	size_t compared = wete_forest_comparisons(points);
	size_t averaged = WETE_LENGTH(strides) * (2 * WETE_NEIGHBOURS + 1);

	return (double) (points * width) * (double) (compared + averaged);
}
