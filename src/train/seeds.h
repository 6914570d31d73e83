/*
 * seeds.h
 *		From the user's seed words and phrases to terms.
 */
#ifndef WETE_SEEDS_H
#define WETE_SEEDS_H

#include "corpus/vocabulary.h"

/* The seed words that are in the vocabulary, and the topic of each. */
typedef struct wete_seeds
{
	size_t n;
	uint32_t *terms;
	uint32_t *topics;
} wete_seeds;

/* Add each term of a word or phrase.  False if it has none. */
extern bool wete_add_seed(wete_heap *heap, wete_seeds *seeds,
						  const wete_vocabulary *vocabulary, wete_string phrase,
						  uint32_t topic);

#endif
