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
 * With half as many hops, themes stay loose and a large table loses a point of
 * purity.  With twice as many, a small table's themes run together and it loses
 * three.
 */
#define HOPS 14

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
	wete_tall at = algebra->create(job, points.n, points.width, points.values);
	wete_matrix shared = algebra->share(job, graph);

	for (int hop = 0; hop < HOPS; hop++)
	{
		wete_tall next = algebra->create(job, points.n, points.width, NULL);

		algebra->sparse_product(job, next, shared, at, true);
		algebra->destroy(job, at);
		at = next;
	}
	algebra->unshare(job, shared);
	return at;
}

double
wete_graph_work(size_t points, size_t width)
{
	size_t compared = wete_forest_comparisons(points);
	size_t averaged = (size_t) HOPS * (2 * WETE_NEIGHBOURS + 1);

	return (double) (points * width) * (double) (compared + averaged);
}
