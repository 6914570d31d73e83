/*
 * vectors.h
 *		The embeddings of a sample, as the unit vectors that a dictionary is
 *		trained on.
 */
#ifndef WETE_OVERCOMPLETE_VECTORS_H
#define WETE_OVERCOMPLETE_VECTORS_H

#include "sample/sample.h"

typedef struct wete_held_vector
{
	uint64_t copies;
	const float *values;
	double scale; /* takes values - mean to unit length */
} wete_held_vector;

typedef struct wete_vector_set
{
	size_t dimensions;
	size_t count;
	wete_held_vector *items;
	float *mean; /* zero unless centring */
} wete_vector_set;

/* It points into the sample.  A vector that equals the mean is left out. */
extern wete_vector_set wete_vectors_of(wete_heap *heap,
									   const wete_sample *sample, bool centre);

/*
 * Nearly Gaussian vectors, with the mean and the covariance of a set and no
 * other structure.
 */
extern wete_vector_set wete_random_vectors_like(wete_heap *heap,
												const wete_vector_set *set,
												size_t count, uint32_t key);

/* Elements begin .. end - 1 of vector i, less the mean and at unit length. */
extern void wete_unit_vector(const wete_vector_set *set, size_t i, size_t begin,
							 size_t end, double *out);

#endif
