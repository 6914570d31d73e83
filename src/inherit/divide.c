/*
 * divide.c
 *		Clustering some of the points, as a training clusters them all.
 */
#include <string.h>

#include "cluster/kmeans.h"
#include "inherit/inherit.h"

void
wete_divide_points(const wete_starter *starter, wete_points points,
				   const uint32_t *members, size_t n, size_t parts,
				   uint32_t *part_of)
{
	wete_heap *heap = starter->job->heap;
	wete_points own = {n, points.width, WETE_NEW(heap, float, n *points.width)};
	wete_matrix graph;
	wete_tall smooth;

	for (size_t i = 0; i < n; i++)
		memcpy(wete_point_at(own, i), wete_point_at(points, members[i]),
			   own.width * sizeof(float));
	graph = wete_link_points(starter, own, parts);
	smooth = wete_smooth(starter, own, &graph);
	wete_free(heap,
			  wete_kmeans(starter->job, starter->algebra, smooth, parts, NULL,
						  true, wete_key_for(starter, WETE_STREAM_CENTRES),
						  part_of));
	starter->algebra->destroy(starter->job, smooth);
	wete_free_matrix(heap, &graph);
	wete_free(heap, own.values);
}
