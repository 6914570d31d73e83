/*
 * dictionary.h
 *		A dictionary: unit atoms, of which each vector combines a few.
 *
 * After Agarwal, Anandkumar and Netrapalli, "Exact Recovery of Sparsely Used
 * Overcomplete Dictionaries" (2013).  See docs/overcomplete.md.
 */
#ifndef WETE_DICTIONARY_H
#define WETE_DICTIONARY_H

#include "base/archive.h"
#include "overcomplete/pursuit.h"
#include "overcomplete/vectors.h"

#define WETE_MAX_SAMPLES 1000000
#define WETE_MAX_ROUNDS 100000

/* Two atoms with a larger cosine are duplicates. */
#define WETE_DUPLICATE_COSINE 0.9

typedef struct wete_dictionary_options
{
	int64_t seed;
	int64_t max_samples;
	int64_t iterations;
	bool center;
} wete_dictionary_options;

/* Stored as it stands. */
typedef struct wete_dictionary_facts
{
	uint32_t dimensions;
	uint32_t n_atoms;
	uint32_t sparsity;
	uint32_t centred;
	uint32_t rounds;
	uint32_t dead_atoms;
	uint64_t rows_seen;
	uint64_t rows_used;
	uint64_t samples; /* the distinct vectors among those rows */
	float residual;	  /* root mean square, over unit samples */
	float baseline;	  /* the same over random directions */
	float coherence;  /* the largest cosine between two atoms */
	float change;	  /* the longest move of an atom in the last round */
} wete_dictionary_facts;

typedef struct wete_dictionary
{
	wete_dictionary_facts facts;
	wete_strings options; /* one string, kept for the host */
	float *mean;
	float *atoms;
	uint32_t *usage; /* rows that use each atom; saturates */

	wete_basis basis; /* set by wete_dictionary_prepare() */
} wete_dictionary;

extern const wete_format_spec wete_dictionary_format;

/* The sample must be settled, and the sparsity at most its dimensions. */
extern wete_dictionary *
wete_learn_dictionary(const wete_job *job, wete_vector_sample *sample,
					  size_t atoms, size_t sparsity,
					  const wete_dictionary_options *options);

extern void wete_dictionary_prepare(wete_heap *heap,
									wete_dictionary *dictionary,
									const wete_kernels *kernels);

/* Code a vector, less the mean.  The coefficients are on its own scale. */
extern void wete_dictionary_code(wete_heap *heap,
								 const wete_dictionary *dictionary,
								 const float *values, size_t n,
								 wete_sparse_code *code);

#endif
