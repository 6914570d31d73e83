/*
 * heap.h
 *		Allocation from a host region, counted against a budget.
 *
 * Nothing here returns NULL.  Freeing is optional: it only lowers the peak.
 */
#ifndef WETE_HEAP_H
#define WETE_HEAP_H

#include "base/host.h"

typedef struct wete_heap
{
	void *region;
	size_t limit; /* bytes, or 0 for no limit */
	size_t used;
	const char *advice; /* the hint for passing the limit, if not the usual */
	char *space; /* in place of a region: "limit" bytes that are never freed */
} wete_heap;

extern void *wete_alloc(wete_heap *heap, size_t count, size_t size);
extern void *wete_alloc0(wete_heap *heap, size_t count, size_t size);
extern void *wete_copy(wete_heap *heap, const void *items, size_t count,
					   size_t size);
extern void wete_free(wete_heap *heap, void *pointer);

/* Return an array, maybe NULL so far, grown to hold at least count items. */
extern void *wete_grow(wete_heap *heap, void *array, size_t count, size_t size);

/* Raise an error unless about this many more bytes fit in the budget. */
extern void wete_expect_memory(const wete_heap *heap, size_t bytes);

/* Count bytes that are about to be allocated elsewhere against the budget. */
extern void wete_charge(wete_heap *heap, size_t bytes);

/*
 * A heap for one piece of work, in a region of its own, with what is left of
 * the parent's budget.  Ending it frees all that it holds.
 */
extern wete_heap wete_begin_heap(const wete_heap *parent);
extern void wete_end_heap(wete_heap *heap);

#define WETE_NEW(heap, type, count) \
	((type *) wete_alloc(heap, count, sizeof(type)))
#define WETE_NEW0(heap, type, count) \
	((type *) wete_alloc0(heap, count, sizeof(type)))
#define WETE_COPY(heap, array, count) \
	wete_copy(heap, array, count, sizeof(*(array)))
#define WETE_GROW(heap, array, count) \
	((array) = wete_grow(heap, array, count, sizeof(*(array))))

/* Item i of an array that grows to hold it, to assign to. */
#define WETE_ITEM(heap, array, i) (WETE_GROW(heap, array, (size_t) (i) + 1)[i])

#endif
