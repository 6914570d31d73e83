/*
 * stages.h
 *		The stages that a first training and an update share.
 */
#ifndef WETE_STAGES_H
#define WETE_STAGES_H

#include "train/start.h"

/* problem.c */

/*
 * Raise an error if pg_dump could not print a model.  It needs its shape and
 * its text, but no weights yet.
 */
extern void wete_check_model_size(const wete_model *model);

/*
 * Fill in the problem's prior and input.  Unless weighted, that is the counts.
 */
extern void wete_prepare_inputs(const wete_training *training,
								const wete_vocabulary *vocabulary,
								wete_problem *problem, bool weighted);

/* steps.c */
extern wete_history wete_take_steps(const wete_training *training,
									const wete_problem *problem,
									const wete_weights *weights);
extern void wete_note_rows(wete_history *history, const wete_corpus *corpus);
extern void wete_diverged(void) __attribute__((noreturn));

/* finish.c: give a model its weights, which are used up, and prepare it */
extern void wete_adopt_weights(const wete_job *job, wete_model *model,
							   wete_weights *weights);

/* train.c */

/* A model that lacks all that training gives it. */
extern wete_model *wete_untrained_model(const wete_training *training,
										const wete_problem *problem);

/* The weights take over the word vectors and the topic vectors */
extern wete_weights wete_first_weights(const wete_training *training,
									   const wete_problem *problem,
									   wete_word_table words, float *topics);

#endif
