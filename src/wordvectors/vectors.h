/*
 * vectors.h
 *		The word vectors that a training starts from.
 */
#ifndef WETE_WORDVECTORS_H
#define WETE_WORDVECTORS_H

#include "backend/backend.h"
#include "corpus/corpus.h"
#include "options/recipe.h"

/*
 * Times a topic's length, this sets how sharply topics differ in their words.
 * Half or twice as much raises perplexity by a tenth.
 */
#define WETE_WORD_LENGTH 4.0F

/* A vector for each term of a vocabulary, in rows of a padded width. */
typedef struct wete_word_table
{
	size_t dimensions;
	size_t width;
	float *rows;
} wete_word_table;

/* What the user's table holds for a vocabulary. */
typedef struct wete_pretrained
{
	wete_heap *heap;
	const wete_vocabulary *vocabulary;
	wete_word_table vectors; /* not padded; zero where not found */
	uint64_t *closeness;	 /* of each term's spelling; 0 where not found */
	size_t n_found;
} wete_pretrained;

extern wete_pretrained *
wete_pretrained_create(wete_heap *heap, const wete_vocabulary *vocabulary);

/* The term that a word of the table could serve, or WETE_NONE. */
extern uint32_t wete_pretrained_term(const wete_pretrained *self,
									 wete_string word);

/* Offer that word's vector.  All must have the same dimensions. */
extern void wete_pretrained_offer(wete_pretrained *self, uint32_t term,
								  wete_string word, const float *vector,
								  size_t dimensions);

/* Fill the first n of each row evenly from -bound .. bound, the rest with 0. */
extern void wete_fill_uniform(const wete_job *job, float *matrix, size_t rows,
							  size_t width, size_t n, float bound,
							  uint32_t key);

/*
 * Vectors from a randomised SVD of the counts, of no particular length.  A
 * small corpus gives fewer dimensions than asked for.
 */
extern wete_word_table wete_corpus_vectors(const wete_job *job,
										   const wete_algebra *algebra,
										   const wete_matrix *counts,
										   size_t dimensions, uint64_t seed);

/* About the bytes that it allocates, and the multiplications that it does. */
extern size_t wete_svd_memory(const wete_matrix *counts, size_t dimensions);
extern double wete_svd_work(const wete_matrix *counts, size_t dimensions);

/* The vectors that the options ask for, and the most dimensions they have. */
extern wete_word_table wete_word_vectors(const wete_job *job,
										 const wete_algebra *algebra,
										 const wete_corpus *corpus,
										 const wete_options *options,
										 const wete_pretrained *pretrained);
extern size_t wete_most_dimensions(const wete_options *options,
								   const wete_pretrained *pretrained);

#endif
