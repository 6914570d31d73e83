/*
 * bag.c
 *		Counting the terms of one document at a time.
 *
 * Two levels of bitmap list the terms in order, in time that follows the
 * length of the document and not the size of the vocabulary.
 */
#include "corpus/bag.h"

wete_bag
wete_bag_create(wete_heap *heap, size_t n_terms)
{
	return (wete_bag){n_terms,
					  WETE_NEW0(heap, uint32_t, n_terms),
					  WETE_NEW0(heap, uint64_t, n_terms / 64 + 1),
					  WETE_NEW0(heap, uint64_t, n_terms / 4096 + 1),
					  WETE_NEW(heap, uint32_t, n_terms),
					  WETE_NEW(heap, float, n_terms)};
}

void
wete_bag_free(wete_heap *heap, wete_bag *bag)
{
	wete_free(heap, bag->tally);
	wete_free(heap, bag->present);
	wete_free(heap, bag->groups);
	wete_free(heap, bag->terms);
	wete_free(heap, bag->counts);
}

/* Clear the lowest bit that is set, and return its position. */
static inline size_t
take_bit(uint64_t *bits)
{
	size_t position = (size_t) __builtin_ctzll(*bits);

	*bits &= *bits - 1;
	return position;
}

size_t
wete_bag_take(wete_bag *bag)
{
	size_t n = 0;

	for (size_t group = 0; group <= bag->n_terms / 4096; group++)
		while (bag->groups[group] != 0)
		{
			size_t word = 64 * group + take_bit(&bag->groups[group]);

			while (bag->present[word] != 0)
			{
				size_t term = 64 * word + take_bit(&bag->present[word]);

				bag->terms[n] = (uint32_t) term;
				bag->counts[n++] = (float) bag->tally[term];
				bag->tally[term] = 0;
			}
		}
	return n;
}
