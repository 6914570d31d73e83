/*
 * evaluate.h
 *		Scoring a model on a stream of documents.  docs/reference.md defines
 *		the scores.
 */
#ifndef WETE_EVALUATE_H
#define WETE_EVALUATE_H

#include "base/exact_sum.h"
#include "model/coherence.h"
#include "model/infer.h"

/* NAN stands for a score that the documents do not give. */
typedef struct wete_scores
{
	uint64_t documents;
	double coherence;
	double diversity;
	double quality;
	double specificity;
	double perplexity;
	double purity;
	double nmi;

	/*
	 * For choosing among counts of topics: the nats per held-out word gained
	 * over word frequency alone, times the distinct part of the top ten words.
	 * Too few topics gain little, and too many repeat each other.
	 */
	double merit;
} wete_scores;

/* The scores that depend on the model alone. */
typedef struct wete_model_scores
{
	double diversity;
	double diversity_of_ten; /* of each topic's top ten words */
	double specificity;
} wete_model_scores;

/*
 * What it takes to evaluate one model.  Making it means ranking every topic's
 * words, so one serves any number of tallies.
 */
typedef struct wete_judge
{
	wete_scorer *scorer;
	wete_top_index index;
	wete_model_scores scores;

	/* One half of a document, and its other half by the same entries. */
	uint32_t *given_words;
	float *given_counts;
	float *held_counts;
} wete_judge;

/* The sums of a tally, which are sent between processes as they stand. */
typedef struct wete_tally_sums
{
	wete_model_scores model;
	uint64_t documents;
	wete_exact_sum held_words;
	wete_exact_sum log_likelihood;
	wete_exact_sum plain_log_likelihood; /* under word frequency alone */
} wete_tally_sums;

/*
 * What some documents have shown of a model.  It depends neither on their order
 * nor on how they were shared among tallies that were then merged.
 */
typedef struct wete_tally
{
	wete_heap *heap;
	wete_tally_sums sums;
	wete_coherence coherence;
	wete_lexicon labels;
	wete_lexicon cells;	   /* the pairs of topic and label that were met */
	uint64_t *cell_counts; /* the documents of each */
} wete_tally;

/* evaluate.c */

/* The judge is made in the first heap.  The second is for scratch space. */
extern wete_judge *wete_judge_create(wete_heap *heap, wete_heap *scratch,
									 wete_scorer *scorer);

/* Count a document toward every score but purity and NMI. */
extern void wete_evaluate(wete_judge *judge, wete_tally *tally,
						  wete_sparse counts);

/* Count a document's theta, which may be NULL, toward purity and NMI. */
extern void wete_evaluate_label(wete_tally *tally, const float *theta,
								wete_string label);

/* tally.c */
extern wete_tally *wete_tally_create(wete_heap *heap, wete_model_scores model,
									 size_t n_topics, size_t top);

/*
 * Count documents with a label.  The cluster is a topic, or one past the last.
 */
extern void wete_tally_label(wete_tally *tally, uint32_t cluster,
							 wete_string label, uint64_t documents);
extern void wete_tally_merge(wete_tally *tally, const wete_tally *other);
extern wete_scores wete_tally_scores(const wete_tally *tally);

/*
 * How a tally passes from a parallel worker to its leader.  It is never stored.
 * A tally read from it needs its heap set first, and is good only for merging.
 */
extern const wete_format_spec wete_tally_format;

#endif
