/*
 * seeds.h
 *		From the user's seed words and phrases to the pins of k-means.
 */
#ifndef WETE_SEEDS_H
#define WETE_SEEDS_H

#include "cluster/points.h"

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

/* Row k has an equal weight for each seed word of topic k. */
extern wete_matrix wete_seed_weights(wete_heap *heap, const wete_seeds *seeds,
									 size_t topics, size_t words);

/* Given those weights, pin each seed word to its topic. */
extern uint32_t *wete_pin_words(wete_heap *heap, const wete_matrix *weights);

/* Or pin to each topic the documents that are nearest to its seeds. */
extern uint32_t *wete_pin_documents(const wete_starter *self,
									const wete_matrix *weights,
									const wete_start *start,
									wete_points points);

#endif
