/*
 * bounds.h
 *		How much a sample may hold.
 */
#ifndef WETE_SAMPLE_BOUNDS_H
#define WETE_SAMPLE_BOUNDS_H

#include "sample/sample.h"

/*
 * The bound in bytes, and what things count for against it.  These are
 * constants, so that every server draws the same sample.  A document may
 * average 250 words, and the costs are about what it and a form take in memory.
 */
#define MIN_BYTES ((size_t) 256 << 20)
#define BYTES_PER_DOCUMENT_ASKED 1024
#define DOCUMENT_COST 64
#define FORM_COST 48

/*
 * Embeddings have a bound of their own.  Up to 100,000 of them then fit in the
 * 1 GB that a parallel worker can hand over, whatever their dimensions.
 */
#define MIN_EMBEDDING_BYTES 1000000000
#define EMBEDDING_BYTES_PER_DOCUMENT_ASKED 10000

/* What a sample holds, or the start of one. */
typedef struct wete_contents
{
	size_t documents;
	size_t tokens; /* with the changes of role, which take as much room */
	size_t embeddings;
	const wete_strings *forms;
} wete_contents;

static inline size_t
wete_most_bytes(const wete_sample *sample)
{
	return WETE_MAX(MIN_BYTES,
					sample->facts.max_documents * BYTES_PER_DOCUMENT_ASKED);
}

static inline size_t
wete_bytes_of(wete_contents held)
{
	size_t n_forms = held.forms->count;

	return held.documents * DOCUMENT_COST + held.tokens * sizeof(uint32_t) +
		   n_forms * FORM_COST + (n_forms ? held.forms->offsets[n_forms] : 0);
}

/* Are these contents past the bounds, with the bounds stretched by a factor? */
static inline bool
wete_overflows(const wete_sample *sample, wete_contents held, double stretch)
{
	size_t most = sample->facts.max_documents;
	size_t most_embedded = WETE_MAX(MIN_EMBEDDING_BYTES,
									most * EMBEDDING_BYTES_PER_DOCUMENT_ASKED);
	size_t embedded = held.embeddings * wete_embedding_bytes(sample);

	return most != 0 && ((double) held.documents > (double) most * stretch ||
						 (double) wete_bytes_of(held) >
							 (double) wete_most_bytes(sample) * stretch ||
						 (double) embedded > (double) most_embedded * stretch);
}

#endif
