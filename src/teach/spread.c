/*
 * spread.c
 *		Passing values along the links between neighbours.
 */
#include <math.h>
#include <string.h>

#include "teach/stages.h"
#include "backend/backend.h"

void
wete_hop(const wete_job *job, const wete_matrix *links, wete_points x,
		 wete_points out, bool unit_rows)
{
	wete_cpu_backend.algebra->sparse_product(
		job, (wete_tall){out.n, out.width, out.values, true}, *links,
		(wete_tall){x.n, x.width, x.values, true}, unit_rows);
}

float *
wete_spread(const wete_job *job, const wete_matrix *links, wete_points source,
			float onward, int hops)
{
	size_t size = source.n * source.width;
	wete_points sums = {source.n, source.width,
						WETE_NEW(job->heap, float, size)};
	wete_points at = {source.n, source.width,
					  WETE_COPY(job->heap, source.values, size)};

	for (int hop = 0; hop < hops; hop++)
	{
		wete_hop(job, links, at, sums, false);
		for (size_t i = 0; i < size; i++)
			at.values[i] = onward * sums.values[i] + source.values[i];
	}
	wete_free(job->heap, sums.values);
	return at.values;
}

wete_matrix
wete_even_links(wete_heap *heap, const wete_matrix *graph,
				const uint32_t *group_of)
{
	float *values = WETE_NEW(heap, float, wete_entries(graph));
	float *totals = WETE_NEW0(heap, float, graph->n_rows);

	for (size_t i = 0; i < graph->n_rows; i++)
	{
		wete_poll(i);
		for (size_t e = graph->start[i]; e < graph->start[i + 1]; e++)
			totals[i] += values[e] =
				group_of == NULL || group_of[graph->column[e]] == group_of[i]
					? graph->value[e]
					: 0;
	}

	/* No total is zero, as each point links to itself. */
	for (size_t i = 0; i < graph->n_rows; i++)
		for (size_t e = graph->start[i]; e < graph->start[i + 1]; e++)
			values[e] /= sqrtf(totals[i] * totals[graph->column[e]]);
	wete_free(heap, totals);
	return wete_with_values(graph, values);
}
