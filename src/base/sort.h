/*
 * sort.h
 *		A stable sort by integer key that can be cancelled, unlike qsort.
 */
#ifndef WETE_SORT_H
#define WETE_SORT_H

#include <string.h>

#include "base/heap.h"

typedef struct wete_keyed
{
	uint64_t key;
	size_t index;
} wete_keyed;

/* The key by which a signed number sorts. */
static inline uint64_t
wete_signed_key(int64_t number)
{
	return (uint64_t) number ^ (uint64_t) 1 << 63;
}

/* The same for a real number. */
static inline uint64_t
wete_real_key(double number)
{
	uint64_t bits;

	memcpy(&bits, &number, sizeof(bits));
	return bits >> 63 ? ~bits : bits | (uint64_t) 1 << 63;
}

/* Smallest key first; equal keys keep their order. */
extern void wete_sort(wete_heap *heap, wete_keyed *items, size_t n);

#endif
