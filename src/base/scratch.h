/*
 * scratch.h
 *		Sharing out work that needs much scratch space for each thread.
 */
#ifndef WETE_SCRATCH_H
#define WETE_SCRATCH_H

#include "base/pool.h"

/* More than this in all would take longer to map than further threads save. */
#define WETE_MOST_SCRATCH ((size_t) 64 << 20)

/*
 * How many threads may each have so many bytes.  All but the first fit in half
 * of what the budget has left, so more threads do not make a training fail.
 */
static inline size_t
wete_affordable_threads(const wete_heap *heap, const wete_pool *pool,
						size_t bytes)
{
	size_t room = WETE_MOST_SCRATCH;

	if (heap->limit != 0)
		room = WETE_MIN(room,
						(heap->limit - WETE_MIN(heap->used, heap->limit)) / 2);
	return WETE_MIN(wete_pool_size(pool), 1 + room / WETE_MAX(bytes, 1));
}

#endif
