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
	const wete_embedding *words; /* NULL, or word vectors made already */
	const wete_seeds *seeds;	 /* NULL for none */
} wete_training;

/* The model lacks only its options, and points into the corpus. */
extern wete_model *wete_train(const wete_training *training);

/*
 * The same, going on from a model.  The corpus is from wete_grow_corpus(), and
 * the topics are the model's components.
 */
extern wete_model *wete_update(const wete_training *training, wete_model *old);

/* Raise an error for a model that pg_dump could not print. */
extern void wete_check_model_size(size_t bytes);

/* What follows serves wete_train() and wete_update(). */

/* Raises an error if the training would pass a limit.  Allocates nothing. */
extern wete_problem wete_pose_problem(const wete_training *training,
									  size_t dimensions);
extern void wete_prepare_inputs(const wete_training *training,
								const wete_vocabulary *vocabulary,
								wete_problem *problem);
extern wete_history wete_take_steps(const wete_training *training,
									const wete_problem *problem,
									const wete_weights *weights);
extern void wete_diverged(void) __attribute__((noreturn));

/* Make a model of trained weights, or give them to one; they are used up. */
extern wete_model *wete_make_model(const wete_training *training,
								   const wete_problem *problem,
								   wete_weights *weights,
								   const wete_history *history);
extern void wete_adopt_weights(const wete_job *job, wete_model *model,
							   wete_weights *weights);

/* The mean proportion of each component over the corpus's rows. */
extern float *wete_measure_shares(const wete_job *job, wete_model *model,
								  const wete_corpus *corpus);

/* Set each component's popularity, from its share while all have the same. */
extern void wete_measure_popularity(const wete_job *job, wete_model *model,
									const wete_corpus *corpus);

/* Fill in each topic's lifts, popularity, share and coherence, from the corpus.
 */
extern void wete_describe_topics(const wete_job *job, wete_model *model,
								 const wete_corpus *corpus, float cohesion);
extern void wete_lift_words(const wete_job *job, wete_model *model,
							const wete_corpus *corpus, float strength);

#endif
