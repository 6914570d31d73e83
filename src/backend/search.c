/*
 * search.c
 *		The part of the search for neighbours that every back end does on the
 *		host.
 */
#include "backend/search.h"

void
wete_keep_nearest(const wete_kernels *kernels, const wete_search *search,
				  size_t block, const float *products)
{
	const uint32_t *members = search->order + search->starts[block];
	size_t n = search->starts[block + 1] - search->starts[block];

	for (size_t i = 0; i < n; i++)
	{
		if (i + 2 < n)
			__builtin_prefetch(&search->found[members[i + 2]]);
		if (i + 1 < n)
		{
			const wete_scored *next = search->found[members[i + 1]].items;

			__builtin_prefetch(next);
			__builtin_prefetch(next + WETE_LANES / 2);
		}
		kernels->keep_best(
			&search->found[members[i]],
			&(wete_sparse){n, members, products + i * wete_padded(n)}, i);
	}
}
