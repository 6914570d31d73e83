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

	/*
	 * Documents by terms, in a random order.  A document is a row of the table
	 * or a passage of one, and has wete_damped_copies() rows here.
	 */
	wete_matrix counts;

	/*
	 * By row here: how many of the table's it stands for; zero after a
	 * document's first.
	 */
	float *copies;

	double total;			/* of the counts */
	size_t n_documents;		/* distinct, and with a term */
	size_t n_distinct_rows; /* the same, unless they are cut into passages */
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
							  const wete_cleaned *cleaned,
							  const uint32_t *unit_of_form);

#endif
