/*
 * start.h
 *		The word vectors and the topics that a training starts from.
 */
#ifndef WETE_START_H
#define WETE_START_H

#include "backend/backend.h"
#include "model/landmarks.h"
#include "options/recipe.h"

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

/* What a retraining keeps of an old model. */
typedef struct wete_inheritance
{
	size_t components; /* of the old model */
	size_t topics;
	const uint32_t *topic_of; /* by component */
	const float *share;
	const uint32_t *component_of; /* by row of the counts; WETE_NONE if the old
									 model had no answer */
	const float *excess;   /* by term: the share of its rows that the old model
							  would not expect */
	size_t most_new;	   /* topics */
	const uint32_t *parts; /* by topic: into how many it is split, or 0 */
} wete_inheritance;

/* What each stage of the start works with. */
typedef struct wete_starter
{
	const wete_job *job;
	const wete_algebra *algebra;
	const wete_corpus *corpus;
	const wete_options *options;
	wete_word_table words;
	const wete_seeds *seeds;			 /* or NULL */
	const wete_inheritance *inheritance; /* or NULL */
	bool chooses_count;
} wete_starter;

typedef struct wete_start
{
	size_t components;
	float *vectors; /* K', as wide as the word vectors */
	wete_landmarks landmarks;
	wete_tagging clusters; /* of the rows that were clustered, if any were */

	/*
	 * By row with an embedding: the cosine of its nearest landmark, were it
	 * new; or NAN.  NULL if there are none.
	 */
	float *closeness;

	/*
	 * In a retraining, by component: the old topic whose id it keeps, or
	 * WETE_NONE; and the share of that topic's rows that it kept.  Old topics
	 * come first, in their order.
	 */
	uint32_t *heir_of;
	float *stayed;
} wete_start;

/* The most topics that a start may choose for itself. */
extern size_t wete_most_chosen(const wete_corpus *corpus);

/*
 * In a retraining, or if the start chooses the count, there are at most so
 * many.
 */
extern wete_start wete_first_topics(const wete_starter *self, size_t topics);

/* The rows that it clusters are among the first so many, or have embeddings. */
extern size_t wete_count_points(size_t rows, size_t topics);

/*
 * About what that allocates, in bytes; and the most that it could give the
 * model.
 */
extern size_t wete_start_memory(const wete_matrix *counts, size_t topics,
								size_t dimensions);
extern wete_space wete_largest_space(const wete_corpus *corpus,
									 const wete_options *options,
									 size_t topics);

#endif
