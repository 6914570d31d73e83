/*
 * search.h
 *		One pass of the search for each point's nearest neighbours.
 *
 * The points are put in an order in which near ones tend to be close, and cut
 * into blocks.  A back end takes the products of all pairs within each block.
 */
#ifndef WETE_SEARCH_H
#define WETE_SEARCH_H

#include "base/best.h"
#include "kernels/kernels.h"

typedef struct wete_search
{
	const uint32_t *order;
	size_t n_blocks;
	const size_t *starts; /* of each block in the order, and then its end */
	size_t largest;		  /* block, padded */

	wete_best *found; /* for each point, its best so far */
} wete_search;

/*
 * Given a block's square of products, keep each point's best.  A task may call
 * this.
 */
extern void wete_keep_nearest(const wete_kernels *kernels,
							  const wete_search *search, size_t block,
							  const float *products);

#endif
