/*
 * retrain.h
 *		Bringing a model up to date with a table's rows.
 *
 * The new model has the old one's ids, labels, names and merges.  It is
 * "extended" if it also keeps what decides a row's topic, and "relearnt" if all
 * of that is derived anew.
 */
#ifndef WETE_RETRAIN_H
#define WETE_RETRAIN_H

#include "train/train.h"

typedef enum wete_relearning
{
	WETE_RELEARN_IF_NEEDED,
	WETE_RELEARN_ALWAYS,
	WETE_RELEARN_NEVER
} wete_relearning;

/* Why a model was relearnt. */
typedef enum wete_reason
{
	WETE_NO_REASON, /* it was extended */
	WETE_WAS_TOLD,
	WETE_OLD_EDITION,
	WETE_OTHER_EMBEDDINGS, /* from another language model */
	WETE_FIRST_EMBEDDINGS,
	WETE_MANY_MORE_ROWS,
	WETE_MANY_MORE_EXAMPLES,
	WETE_MANY_NEW_WORDS,
	WETE_MANY_NEW_TOPICS,
	WETE_FIXED_ENCODER /* its topics are to change, and it has an encoder */
} wete_reason;

typedef struct wete_retrained
{
	wete_model *model;
	wete_reason reason;
	bool topics_changed; /* some were added, split or retired */
	bool regrouped; /* it has far more, so old tags are too coarse to keep */
} wete_retrained;

/*
 * The most components that a retraining can end with.  Raises an error for a
 * wrong "split".
 */
extern size_t wete_most_components(const wete_options *options,
								   const wete_model *old,
								   const wete_corpus *corpus);

/* Are these the rows that the model was last trained or retrained on? */
extern bool wete_has_learnt(const wete_model *model, const wete_corpus *corpus);

/* The training's number of topics is that.  The old model must be prepared. */
extern wete_retrained wete_retrain(wete_training training, wete_model *old,
								   wete_cutoffs old_cutoffs,
								   wete_relearning relearning);

#endif
