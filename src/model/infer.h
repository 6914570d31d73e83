/*
 * infer.h
 *		Topic proportions of one document under a trained model.
 */
#ifndef WETE_INFER_H
#define WETE_INFER_H

#include <math.h>

#include "model/affinity.h"

/* Scratch space for scoring with one model, on one thread. */
typedef struct wete_scorer
{
	wete_model *model;
	wete_bag bag;
	float *input;	  /* V: the weights of the document's words */
	uint32_t *rows;	  /* V: where they lie in the affinity table */
	float *hidden;	  /* D': the encoder's hidden layer, */
	uint32_t *active; /* its units that are not zero, */
	float *output;	  /* and its 2 K' outputs */
	float *prior;	  /* K' */
	float *main;	  /* K': the chance of being the main topic */
	float *point;	  /* see landmarks.h */
	float closeness;  /* the cosine of the landmark nearest to it */
	float *theta;	  /* K' */
	float *merged;	  /* T */
	double *sums;	  /* K: of the thetas of a document's passages */
	float meaning[WETE_MAX_MEANING]; /* of its embedding */

	/* Of a model that was taught. */
	wete_bag cues;
	wete_opening opening; /* of the document in hand */
} wete_scorer;

extern wete_scorer wete_scorer_create(wete_heap *heap, wete_model *model);

/*
 * The proportions, which sum to 1 and are good until the next call; NULL for
 * no terms.  A task may call this once all of the model's rows are ready.
 */
extern const float *wete_infer(wete_scorer *scorer, wete_sparse counts);

/* The position of the largest proportion; the first, on a tie. */
static inline size_t
wete_largest(const float *theta, size_t n)
{
	size_t best = 0;

	/* As a branch, so that no comparison waits for the one before it. */
	for (size_t k = 1; k < n; k++)
		if (__builtin_expect_with_probability(theta[k] > theta[best], 0, 0.999))
			best = k;
	return best;
}

/*
 * The chance that a theta's largest topic is the document's true category; NAN
 * for a model that was taught nothing.
 */
static inline float
wete_confidence(const wete_model *model, const float *theta)
{
	return wete_is_taught(&model->teaching)
			   ? fminf(theta[wete_largest(theta, model->shape.n_topics)], 1)
			   : NAN;
}

/* As wete_infer(), by component, and with a reduced embedding or NULL. */
extern const float *wete_infer_row(wete_scorer *scorer, wete_sparse counts,
								   const int16_t *embedding);

/*
 * The same for a row of the model's own corpus, and with what it was taught.
 * The others have only terms, and no cues, so they go without that.
 */
extern const float *wete_infer_own_row(wete_scorer *scorer,
									   const wete_corpus *corpus, size_t row,
									   bool by_embedding);

/*
 * How a word of the document just inferred is transported: a weight for each
 * topic, summing to 1.
 */
extern void wete_transport_word(wete_scorer *scorer, uint32_t word,
								float *weights);

/* log(1 + count), of a count that is most often 1. */
static inline float
wete_damp(float count)
{
	return count == 1 ? (float) M_LN2 : logf(1 + count);
}

/*
 * A word's weight in its document's point.  With all of its idf, one rare word
 * would decide where a short text lies.
 */
static inline float
wete_point_weight(float count, float idf)
{
	return wete_damp(count) * sqrtf(idf);
}

/* What the encoder reads for these counts; with no idf, the counts. */
extern void wete_encoder_input(wete_sparse counts, const float *idf,
							   float *input);

/* document.c */

/* A document's terms, good until the next call.  The heap is for scratch. */
extern wete_sparse wete_count_body(wete_heap *heap, wete_scorer *scorer,
								   const wete_body *body);

/*
 * A document's proportions, as wete_infer() gives them; or their mean over its
 * passages, if the model was trained on passages.  Unless fit is NULL, the same
 * reading of the text gives wete_fit() too.  The heap is for scratch.
 */
extern const float *wete_score_and_fit(wete_heap *heap, wete_scorer *scorer,
									   const wete_body *body, float *fit);

static inline const float *
wete_score(wete_heap *heap, wete_scorer *scorer, const wete_body *body)
{
	return wete_score_and_fit(heap, scorer, body, NULL);
}

/*
 * Raise an error if a document has an embedding that the model cannot take.
 * Returns whether it has one.
 */
extern bool wete_check_body(const wete_model *model, const wete_body *body);

/*
 * See fit.h, whose tables the model must have.  Over several passages, it is
 * their mean.
 */
extern float wete_fit(wete_heap *heap, wete_scorer *scorer,
					  const wete_body *body);

#endif
