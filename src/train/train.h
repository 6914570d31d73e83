/*
 * train.h
 *		From a corpus to a model.
 */
#ifndef WETE_TRAIN_H
#define WETE_TRAIN_H

#include "model/model.h"
#include "train/start.h"

typedef struct wete_training
{
	const wete_job *job;
	const wete_backend *backend;
	const wete_corpus *corpus;
	const wete_options *options;	   /* after wete_resolve_options() */
	const wete_pretrained *pretrained; /* NULL unless the options need it */
	size_t topics;
} wete_training;

/* The model lacks only its options, and points into the corpus. */
extern wete_model *wete_train(const wete_training *training);

extern void wete_diverged(void) __attribute__((noreturn));

/* Make a model of trained weights, which are used up. */
extern wete_model *wete_make_model(const wete_training *training,
								   const wete_problem *problem,
								   wete_weights *weights,
								   const wete_history *history);

/* Fill in each topic's share and coherence, as measured on the corpus. */
extern void wete_describe_topics(const wete_job *job, wete_model *model,
								 const wete_corpus *corpus);

#endif
