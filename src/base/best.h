/*
 * best.h
 *		Keeping the few highest-scoring of many items.
 */
#ifndef WETE_BEST_H
#define WETE_BEST_H

#include "base/heap.h"

typedef struct wete_scored
{
	uint32_t id;
	float score;
} wete_scored;

/* A binary heap with the worst item first.  On a tie the lower id wins. */
typedef struct wete_best
{
	size_t room;
	size_t n;
	wete_scored *items;
} wete_best;

extern wete_best wete_best_create(wete_heap *heap, size_t room);
extern wete_best wete_best_copy(wete_heap *heap, const wete_best *best);
extern void wete_best_insert(wete_best *best, wete_scored item);

/* Items must be offered in the order of their ids, which breaks ties. */
static inline void
wete_best_offer(wete_best *best, size_t id, float score)
{
	if (best->n < best->room || (best->n > 0 && score > best->items[0].score))
		wete_best_insert(best, (wete_scored){(uint32_t) id, score});
}

/* Put the items in order, best first.  No more can be offered. */
extern void wete_best_sort(wete_best *best);

#endif
