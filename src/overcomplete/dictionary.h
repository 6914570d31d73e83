/*
 * dictionary.h
 *		A dictionary: unit atoms, of which each vector combines a few.
 *
 * After Agarwal, Anandkumar and Netrapalli, "Exact Recovery of Sparsely Used
 * Overcomplete Dictionaries" (2013).  See docs/overcomplete.md.
 */
#ifndef WETE_DICTIONARY_H
#define WETE_DICTIONARY_H

#include "options/options.h"
#include "overcomplete/pursuit.h"
#include "overcomplete/vectors.h"

/* Two atoms with a larger cosine are duplicates. */
#define WETE_DUPLICATE_COSINE 0.9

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
	float baseline;	  /* the same over random vectors like them */
	float coherence;  /* the largest cosine between two atoms */
	float change;	  /* the longest move of an atom in the last round */
} wete_dictionary_facts;

WETE_DISK_LAYOUT(wete_dictionary_facts, 64);

typedef struct wete_dictionary
{
	wete_dictionary_facts facts;
	wete_strings options; /* one string of JSON, which only the host reads */
	float *mean;
	float *atoms;
	uint32_t *usage; /* rows that use each atom; saturates */

	wete_basis basis; /* set by wete_dictionary_prepare() */
} wete_dictionary;

extern const wete_format_spec wete_dictionary_format;

/* The sample must be settled, and the sparsity at most its dimensions. */
extern wete_dictionary *wete_learn_dictionary(const wete_job *job,
											  const wete_sample *sample,
											  size_t atoms, size_t sparsity,
											  const wete_options *options);

extern void wete_dictionary_prepare(wete_heap *heap,
									wete_dictionary *dictionary,
									const wete_kernels *kernels);

/* Code a vector, less the mean.  The coefficients are on its own scale. */
extern void wete_dictionary_code(wete_heap *heap,
								 const wete_dictionary *dictionary,
								 wete_vector given, wete_sparse_code *code);

#endif
