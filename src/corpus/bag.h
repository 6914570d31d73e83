/*
 * bag.h
 *		Counting the terms of one document at a time.
 */
#ifndef WETE_BAG_H
#define WETE_BAG_H

#include "base/heap.h"

typedef struct wete_bag
{
	size_t n_terms;
	uint32_t *tally;   /* by term; zero between documents */
	uint64_t *present; /* a bit for each term with a tally */
	uint64_t *groups;  /* a bit for each word of present that is not zero */

	/* What wete_bag_take() took out, by rising term. */
	uint32_t *terms;
	float *counts;
} wete_bag;

extern wete_bag wete_bag_create(wete_heap *heap, size_t n_terms);
extern void wete_bag_free(wete_heap *heap, wete_bag *bag);

/* Count a term.  This is a wete_term_sink. */
static inline void
wete_bag_add(void *arg, uint32_t term)
{
	wete_bag *bag = arg;

	assert(term < bag->n_terms);
	bag->tally[term]++;
	bag->present[term / 64] |= (uint64_t) 1 << term % 64;
	bag->groups[term / 4096] |= (uint64_t) 1 << term / 64 % 64;
}

/*
 * Take the document's tallies out into terms and counts, and return how many
 * there are.  The bag is then ready for the next document.
 */
extern size_t wete_bag_take(wete_bag *bag);

#endif
