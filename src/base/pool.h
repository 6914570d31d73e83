/*
 * pool.h
 *		Threads that share the turns of a loop.
 *
 * A loop is cut into slices whose bounds do not depend on the number of
 * threads.  A task that writes only what its slice owns therefore gives the
 * same result with any number of them.
 */
#ifndef WETE_POOL_H
#define WETE_POOL_H

#include <signal.h>

#include "base/heap.h"

typedef struct wete_pool wete_pool;

typedef struct wete_slice
{
	size_t begin; /* the turns begin .. end - 1 */
	size_t end;
	size_t number; /* of this slice, from 0 */
	size_t thread; /* below wete_pool_size(); picks scratch space */
} wete_slice;

/* A task may not allocate, raise or check for interrupts. */
typedef void (*wete_task)(void *arg, wete_slice slice);

/* The usable cores, at most 8. */
extern int wete_default_threads(void);

/* The caller counts as one thread.  The others end with the heap's region. */
extern wete_pool *wete_pool_start(wete_heap *heap, int threads);
extern size_t wete_pool_size(const wete_pool *pool);

/*
 * Run a task over 0 .. n - 1, in slices of grain turns.  Interrupts are served
 * between slices, with every thread at rest.  A grain should be work enough to
 * repay an atomic increment, yet leave each thread several slices.  Within
 * those bounds its value matters little.
 */
extern void wete_parallel(wete_pool *pool, size_t n, size_t grain,
						  wete_task task, void *arg);

static inline size_t
wete_slices(size_t n, size_t grain)
{
	return (n + grain - 1) / grain;
}

/* Threads inherit the signal mask, and none of ours may take a signal. */
extern void wete_block_signals(sigset_t *previous);
extern void wete_restore_signals(const sigset_t *previous);

#endif
