/*
 * run.h
 *		The memory, threads and messages of one training.
 */
#ifndef WETE_RUN_H
#define WETE_RUN_H

#include "pg/sampling.h"
#include "train/train.h"

/* It points into itself, so it stays where it is begun. */
typedef struct wete_run
{
	MemoryContext caller;
	wete_heap heap;
	wete_job job;
	wete_training training;
} wete_run;

/* Switch to a new memory context, whose budget is shared with the sample. */
extern void wete_begin_run(wete_run *run, wete_sampling *state);

/* Take a corpus, free the sample it was made of, and start the threads. */
extern void wete_use_corpus(wete_run *run, wete_sampling *state,
							const wete_corpus *corpus);

/* Build the corpus, and look up the word vectors and seed words asked for. */
extern void wete_prepare_run(wete_run *run, wete_sampling *state);

/* Store the model, if any, in the caller's context, and free all the rest. */
extern bytea *wete_end_run(wete_run *run, const wete_model *model);

#endif
