/*
 * families.h
 *		Which terms are forms of one word, so that a topic shows only one of
 *		them.
 */
#ifndef WETE_FAMILIES_H
#define WETE_FAMILIES_H

#include "text/glossary.h"

/* Ranking a word means looking at all its forms, so they may not be endless. */
#define WETE_MAX_FAMILY 256

/*
 * For each term the next form of its word, round a ring; itself if it is the
 * only one.  Edition 1 has no families, and gets NULL.
 */
extern uint32_t *wete_find_families(wete_heap *heap,
									const wete_glossary *glossary,
									const wete_lexicon *terms);

static inline bool
wete_same_family(const uint32_t *next, uint32_t a, uint32_t b)
{
	uint32_t at = a;

	while (next != NULL && at != b && next[at] != a)
		at = next[at];
	return at == b;
}

#endif
