/*
 * spread.c
 *		Passing values along the links between neighbours.
 */
#include <math.h>
#include <string.h>

#include "teach/stages.h"

#define HOP_GRAIN 256

typedef struct hopping
{
	const wete_kernels *kernels;
	const wete_matrix *links;
	wete_points x;
	wete_points out;
	bool unit_rows;
	const float *source; /* NULL, or what is added to each row */
	float onward;		 /* and the factor of the rest, in that case */
} hopping;

static void
hop_task(void *arg, wete_slice slice)
{
	const hopping *self = arg;
	size_t width = self->x.width;

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		float *out = wete_point_at(self->out, i);

		self->kernels->gather(out, NULL, self->x.values, width,
							  (wete_sparse[]){wete_row(self->links, i)});
		if (self->unit_rows)
			wete_set_length(self->kernels, out, width, 1);
		for (size_t k = 0; self->source != NULL && k < width; k++)
			out[k] = self->onward * out[k] + self->source[i * width + k];
	}
}

void
wete_hop(const wete_job *job, const wete_matrix *links, wete_points x,
		 wete_points out, bool unit_rows)
{
	wete_parallel(job->pool, x.n, HOP_GRAIN, hop_task,
				  &(hopping){job->kernels, links, x, out, unit_rows, NULL, 1});
}

float *
wete_spread(const wete_job *job, const wete_matrix *links, wete_points source,
			float onward, int hops)
{
	size_t size = source.n * source.width;
	hopping self = {job->kernels, links,		 source, source,
					false,		  source.values, onward};

	self.x.values = WETE_COPY(job->heap, source.values, size);
	self.out.values = WETE_NEW(job->heap, float, size);
	for (int hop = 0; hop < hops; hop++)
	{
		wete_points last = self.x;

		wete_parallel(job->pool, source.n, HOP_GRAIN, hop_task, &self);
		self.x = self.out;
		self.out = last;
	}
	wete_free(job->heap, self.out.values);
	return self.x.values;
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
