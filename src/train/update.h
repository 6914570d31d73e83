/*
 * update.h
 *		Going on from a model, with new rows.
 *
 * These are called in the order that they stand in.
 */
#ifndef WETE_UPDATE_H
#define WETE_UPDATE_H

#include "train/train.h"

/*
 * Turn the options that a model was trained with into the defaults of its
 * update.  The user's own options then go on top.
 */
extern void wete_update_defaults(wete_options *options, const wete_model *old);

/*
 * The new rows as a corpus over the model's words and some new ones.  It may
 * have no rows.  If it has any, this settles the options, and may replace the
 * model with a copy that has dropped some words to make room.
 */
extern wete_corpus *wete_update_corpus(const wete_job *job,
									   const wete_sample *sample,
									   wete_model *old, wete_options *options);

/* The training's topics are the model's components. */
extern wete_model *wete_update(const wete_training *training, wete_model *old);

#endif
