/*
 * relay.h
 *		A loop whose items are prepared on every thread, and taken in order.
 *
 * This suits work on rows whose results vary in size, or go into one table.
 */
#ifndef WETE_RELAY_H
#define WETE_RELAY_H

#include "base/pool.h"

typedef struct wete_relay
{
	/*
	 * Prepare item i, and return what take() needs of it.  It may allocate from
	 * this heap and no other, and raise errors.  Either may make it start again
	 * from the top; see attempt.h.  "thread" picks scratch space.
	 */
	void *(*prepare)(void *arg, size_t i, wete_heap *heap, size_t thread);

	/*
	 * On the caller's thread, while no item is being prepared.  It is not
	 * called for NULL.  What was prepared is freed soon afterwards.
	 */
	void (*take)(void *arg, size_t i, void *prepared);

	void *arg;
} wete_relay;

/* Run it over 0 .. n - 1.  Those items have about so many words in all. */
extern void wete_run_relay(wete_heap *heap, wete_pool *pool, size_t n,
						   size_t words, wete_relay relay);

/* How many items are work enough for one slice of a loop. */
extern size_t wete_grain_for(size_t n, size_t words);

#endif
