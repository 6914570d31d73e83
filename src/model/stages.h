/*
 * stages.h
 *		The stages of infer.c, which document.c takes each passage through.
 *
 * Each leaves its result in the scorer.  A meaning may be NULL.
 */
#ifndef WETE_MODEL_STAGES_H
#define WETE_MODEL_STAGES_H

#include "model/infer.h"

/* Set "main" and "closeness" by the landmarks' votes. */
extern void wete_follow_landmarks(wete_scorer *scorer, wete_sparse counts,
								  const float *meaning);

/* Set theta, by component, and return it; NULL if there is nothing to go by. */
extern const float *wete_infer_components(wete_scorer *scorer,
										  wete_sparse counts,
										  const float *meaning);

/* Correct theta by a row's first words, if the model was taught. */
extern void wete_correct_theta(wete_scorer *scorer, const uint32_t *words,
							   size_t n, const float *meaning);

/* Add up the components of each topic.  NULL stays NULL. */
extern const float *wete_theta_by_topic(wete_scorer *scorer,
										const float *theta);

#endif
