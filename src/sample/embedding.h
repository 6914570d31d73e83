/*
 * embedding.h
 *		A document's embedding, reduced to what a sample holds of it.
 *
 * It is scaled to length 1 and rounded to 16 bits.  A long one is first folded
 * to fewer dimensions, which keeps the cosines between embeddings nearly as
 * they were.  None of this depends on other rows, so any two samples can merge.
 */
#ifndef WETE_EMBEDDING_H
#define WETE_EMBEDDING_H

#include "tokeniser/tokenise.h"

/* Folding to this many dimensions moves a cosine by about 0.04. */
#define WETE_MAX_REDUCED 512

/* The length of a reduced embedding: the most that an int16_t holds. */
#define WETE_REDUCED_LENGTH 32767.0F

static inline size_t
wete_reduced_dimensions(size_t given)
{
	return WETE_MIN(given, WETE_MAX_REDUCED);
}

/*
 * Has a document an embedding that is not all zeros?  Raises an error if that
 * is not finite, or is of a size that no model takes.
 */
extern bool wete_has_embedding(const wete_body *body);

/* Raise an error unless an embedding is of the size of the others. */
extern void wete_check_embedding_size(size_t size, size_t others);

/* The same against a model's size, which is 0 if it was trained with none. */
extern void wete_check_model_takes(size_t size, size_t model_size);

/* For a document that has an embedding. */
extern void wete_reduce_embedding(const wete_body *body, int16_t *out);

#endif
