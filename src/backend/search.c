/*
 * search.c
 *		The part of the search for neighbours that every back end does on the
 *		host.
 */
#include <math.h>

#include "backend/search.h"

static bool
holds(const wete_best *best, uint32_t id)
{
	bool found = false;

	for (size_t i = 0; i < best->n; i++)
		found |= best->items[i].id == id;
	return found;
}

/*
 * With no neighbours yet, most products would enter the list for a moment.  The
 * least of the largest in each lane is a bar that enough of them are sure to
 * pass.
 */
static float
first_bar(const float *products, size_t n, size_t own)
{
	float highest[WETE_LANES];
	float bar = INFINITY;

	for (size_t j = 0; j < WETE_LANES; j++)
		highest[j] = -INFINITY;
	for (size_t at = 0; at + WETE_LANES <= n; at += WETE_LANES)
		for (size_t j = 0; own - at >= WETE_LANES && j < WETE_LANES; j++)
			highest[j] = WETE_MAX(highest[j], products[at + j]);
	for (size_t j = 0; j < WETE_LANES; j++)
		bar = WETE_MIN(bar, highest[j]);
	return nextafterf(bar, -INFINITY);
}

void
wete_keep_nearest(const wete_kernels *kernels, const wete_search *search,
				  size_t block, const float *products)
{
	const uint32_t *members = search->order + search->starts[block];
	size_t n = search->starts[block + 1] - search->starts[block];
	size_t width = wete_padded(n);

	for (size_t i = 0; i < n; i++, products += width)
	{
		wete_best *best = &search->found[members[i]];
		float bar = best->n == best->room ? best->items[0].score
										  : first_bar(products, n, i);

		assert(best->room <= WETE_LANES);
		for (size_t j = kernels->next_above(products, 0, width, bar); j < n;
			 j = kernels->next_above(products, j + 1, width, bar))
		{
			if (j == i || holds(best, members[j]))
				continue;
			wete_best_insert(best, (wete_scored){members[j], products[j]});
			if (best->n == best->room)
				bar = WETE_MAX(bar, best->items[0].score);
		}
	}
}
