/*
 * corpus.h
 *		A sample made ready for training: a vocabulary and a matrix of counts.
 */
#ifndef WETE_CORPUS_H
#define WETE_CORPUS_H

#include "base/matrix.h"
#include "corpus/vocabulary.h"

typedef struct wete_corpus
{
	wete_vocabulary vocabulary;
	wete_cutoffs cutoffs; /* those in force */
	wete_language_set stop_lists;

	/* Documents by terms.  A document has wete_damped_copies() rows. */
	wete_matrix counts;
	float *copies; /* by row: how many table rows held the document, in its
					  first row here, and zero in its others */

	double total;		/* of the counts */
	size_t n_documents; /* distinct, and with a term */
	uint64_t rows_used;
	uint64_t rows_seen;
} wete_corpus;

/* Raises an error unless the corpus can support this many topics. */
extern wete_corpus *wete_build_corpus(wete_heap *heap,
									  const wete_sample *sample,
									  const wete_text_options *text,
									  wete_cutoffs cutoffs, size_t topics);

/*
 * A corpus over an old vocabulary and the new words of a sample, whose
 * statistics are those of the sample alone.  It may have no rows.
 */
extern wete_corpus *wete_grow_corpus(wete_heap *heap, const wete_sample *sample,
									 const wete_vocabulary *old,
									 const wete_text_options *text,
									 wete_cutoffs cutoffs);

/* Added to the rows, so that a term in all of them still has a weight. */
#define WETE_IDF_SMOOTHING 1.5

extern float wete_idf(double rows_with_term, double rows);

/* Fill in all that follows from the vocabulary's terms and the sample. */
extern void wete_count_corpus(wete_heap *heap, wete_corpus *corpus,
							  const wete_sample *sample,
							  const uint32_t *unit_of_form);

#endif
