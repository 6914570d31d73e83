/*
 * train.h
 *		What wete_retrain() and wete_choose_topics() share with wete_train().
 */
#ifndef WETE_PG_TRAIN_H
#define WETE_PG_TRAIN_H

#include "pg/aggregates/run.h"
#include "train/train.h"

/* wete_train(corpus, topics [, options]) */
extern const wete_aggregate wete_train_on_samples;

/*
 * Turn the sample into a corpus, and look up the word vectors and seed words
 * that the options ask for.  The training lacks only its back end.
 */
extern wete_training wete_prepare_training(wete_run *run, size_t topics);

/*
 * Store a new model with its options, and end the run.  Warns if it has made
 * little or no use of its embeddings.
 */
extern bytea *wete_end_training(wete_run *run, wete_model *model);

/* The transition functions of the aggregates that read word vectors. */
extern PGDLLEXPORT Datum wete_sql_train_step(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum wete_sql_merge_step(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum wete_sql_retrain_step(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum wete_sql_remerge_step(PG_FUNCTION_ARGS);

#endif
