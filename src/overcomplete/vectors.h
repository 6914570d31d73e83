/*
 * vectors.h
 *		A bounded sample of vectors: what a dictionary is trained on.
 *
 * The sample is the distinct vectors with the smallest seeded hashes, each
 * with its number of copies, so it does not depend on the order of the rows.
 */
#ifndef WETE_OVERCOMPLETE_VECTORS_H
#define WETE_OVERCOMPLETE_VECTORS_H

#include "base/heap.h"

typedef struct wete_held_vector
{
	uint64_t hash;
	uint64_t copies;
	float *values;
	double scale; /* takes values - mean to unit length */
} wete_held_vector;

/* Start with the first three fields set and the rest zero. */
typedef struct wete_vector_sample
{
	wete_heap *heap;
	uint64_t seed;
	size_t most;

	size_t dimensions; /* 0 until the first vector */
	uint64_t rows_seen;
	bool partial; /* were any left out?  Then none past last_hash is kept */
	uint64_t last_hash;
	size_t count;
	wete_held_vector *items;
	float *mean;
} wete_vector_sample;

/* Raise an error unless a vector has the expected length and is finite. */
extern void wete_check_vector(const float *values, size_t n, size_t expected);

/* Take in a row; NULL stands for a NULL one.  Zero vectors are skipped. */
extern void wete_add_vector(wete_vector_sample *sample, const float *values,
							size_t n);

/* Cut the sample to its bound, in order of hash, and return a digest of it. */
extern uint64_t wete_settle_vectors(wete_vector_sample *sample);

/* Set the mean, which is zero unless centring, and the scales. */
extern void wete_standardise_vectors(wete_vector_sample *sample, bool centre);

/* Elements begin .. end - 1 of vector i, less the mean and at unit length. */
extern void wete_unit_vector(const wete_vector_sample *sample, size_t i,
							 size_t begin, size_t end, double *out);

#endif
