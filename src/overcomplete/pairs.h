/*
 * pairs.h
 *		Cutting documents into unordered pairs of words, and counting them.
 */
#ifndef WETE_PAIRS_H
#define WETE_PAIRS_H

#include <string.h>

#include "text/glossary.h"

typedef struct wete_pair
{
	uint32_t low;
	uint32_t high;
} wete_pair;

/* Start with the heap, a weight, held = WETE_NONE and the rest zero. */
typedef struct wete_pair_counter
{
	wete_heap *heap;
	double weight; /* what each pair adds to its count */
	uint32_t held; /* a word that waits for its partner */
	wete_lexicon types;
	double *counts; /* of each type */
} wete_pair_counter;

/* Take the next word.  True if it completes a pair. */
static inline bool
wete_pair_up(uint32_t *held, uint32_t word, wete_pair *pair)
{
	uint32_t first = *held;

	*held = first == WETE_NONE ? word : WETE_NONE;
	*pair = (wete_pair){WETE_MIN(first, word), WETE_MAX(first, word)};
	return first != WETE_NONE;
}

/* Take the next word of a document.  This is a wete_term_sink. */
static inline void
wete_count_pairs(void *arg, uint32_t word)
{
	wete_pair_counter *self = arg;
	wete_pair pair;

	if (wete_pair_up(&self->held, word, &pair))
		*WETE_RECORD(self->heap, &self->types, self->counts, WETE_KEY(pair)) +=
			self->weight;
}

static inline wete_pair
wete_pair_at(const wete_lexicon *types, size_t type)
{
	wete_pair pair;

	memcpy(&pair, wete_string_at(&types->strings, type).data, sizeof(pair));
	return pair;
}

static inline void
wete_pair_counter_free(wete_pair_counter *counter)
{
	wete_lexicon_free(counter->heap, &counter->types);
	wete_free(counter->heap, counter->counts);
}

#endif
