/*
 * evaluate.h
 *		Scoring a model on a stream of documents.  docs/reference.md defines
 *		the scores.
 */
#ifndef WETE_EVALUATE_H
#define WETE_EVALUATE_H

#include "model/model.h"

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

typedef struct wete_evaluation wete_evaluation;

/* The model must last as long as the evaluation. */
extern wete_evaluation *wete_evaluation_create(wete_heap *heap,
											   wete_model *model);

/* Count a document toward coherence alone. */
extern void wete_evaluate_coherence(wete_evaluation *self, wete_sparse counts);

/* Count it toward every score.  The label may be NULL. */
extern void wete_evaluate_counts(wete_evaluation *self, wete_sparse counts,
								 const wete_string *label);
extern void wete_evaluate_body(wete_evaluation *self, const wete_body *body,
							   const wete_string *label);

extern wete_scores wete_evaluation_scores(wete_evaluation *self);

#endif
