/*
 * retrain.h
 *		Training afresh, while keeping an old model's ids, labels and merges.
 */
#ifndef WETE_RETRAIN_H
#define WETE_RETRAIN_H

#include "train/train.h"

/*
 * The most components that a retraining can end with.  Raises an error for a
 * wrong "split".
 */
extern size_t wete_most_components(const wete_options *options,
								   const wete_model *old);

/*
 * The training's number of topics is that.  The old model must be prepared.
 * *other_embeddings tells whether the rows' embeddings were from another
 * language model than the old model's, so that it tagged them by words alone.
 */
extern wete_model *wete_retrain(wete_training training, wete_model *old,
								wete_cutoffs old_cutoffs,
								bool *other_embeddings);

#endif
