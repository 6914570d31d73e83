/*
 * stages.h
 *		The stages of a retraining, which retrain.c puts in order.
 */
#ifndef WETE_RETRAIN_STAGES_H
#define WETE_RETRAIN_STAGES_H

#include "analysis/rising.h"
#include "train/stages.h"

/* An old model, and the rows that it is to be brought up to date with. */
typedef struct wete_retraining
{
	wete_training training;
	wete_model *old;
	wete_matrix translation; /* see wete_translate_terms() */
	uint32_t *new_term;		 /* of each old one, or WETE_NONE */
	wete_rise *rises;		 /* by new term, against wete_past.usual */
	bool by_embeddings;		 /* the old model can read those of the rows */
	wete_inheritance inheritance;
} wete_retraining;

/* survey.c */

/* Are the rows' embeddings from the language model that the old model knows? */
extern bool wete_knows_embeddings(const wete_retraining *self);

/* Fill in what the inheritance says of the old model and of the terms. */
extern void wete_survey_terms(wete_retraining *self, size_t most_new);

/* A quick look: could there be a new theme, or a topic to retire? */
extern bool wete_topics_may_change(const wete_retraining *self);

/* Fill in what the inheritance says of the rows. */
extern void wete_survey_tags(wete_retraining *self);

/* The wete_past.usual of a model that is extended from this start. */
extern float *wete_usual_shares(const wete_retraining *self,
								const wete_start *start);

/* carry.c */

/* The corpus, with the old model's idf for each term that it has. */
extern wete_corpus *wete_carry_weights(const wete_retraining *self);

/*
 * One of the old model's tables with a row for each term, for the new terms.
 * Its rows are now so wide, which is a padded width.
 */
extern float *wete_carry_table(const wete_retraining *self,
							   const wete_half *old, size_t columns,
							   size_t width, bool of_meanings);

/* Has the text changed much since the old model last counted its words? */
extern bool wete_fit_is_stale(const wete_retraining *self);

/* Give a model that has just been described the old one's fit, if it can. */
extern void wete_carry_fit(const wete_retraining *self, wete_model *model,
						   const uint32_t *origin, bool topics_changed);

/* extend.c */

/* The old components as they are, with no rows clustered. */
extern wete_start wete_same_topics(const wete_retraining *self);

/* The same after a search for new themes, retirements and splits. */
extern wete_start wete_changed_topics(wete_retraining *self, wete_half *map);

/* The map from the new terms to meanings, or NULL if the model has none. */
extern wete_half *wete_carry_map(const wete_retraining *self);

/* The model has a topic for each component of the start. */
extern wete_model *wete_extend(const wete_retraining *self,
							   const wete_start *start, wete_half *map,
							   bool topics_changed);

/*
 * guards.c: Which clustered rows of old components need landmarks too.  The
 * starter's words have their places along the new themes' dimensions.
 */
extern bool *wete_choose_guards(const wete_retraining *self,
								const wete_starter *starter,
								const wete_start *start);

/*
 * graft.c: The old landmarks, less those of the components that have gone, and
 * with the added ones.  The model has its shape.
 */
extern void wete_graft_landmarks(const wete_retraining *self, wete_model *model,
								 const wete_start *start,
								 const wete_landmarks *added);

/*
 * drift.c: Fill in the portraits of a model whose topics are grouped, and say
 * which of its topics are no longer what they were named for.
 */
extern bool *wete_find_drift(const wete_retraining *self, wete_model *model,
							 const wete_start *start);

/* names.c: give the old names to the topics, but for those */
extern void wete_keep_names(const wete_retraining *self, wete_model *model,
							const bool *changed);

#endif
