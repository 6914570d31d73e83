/*
 * describe.h
 *		What is measured of a model's topics once its weights are trained.
 *
 * All of the model's rows of affinities must be ready.
 */
#ifndef WETE_DESCRIBE_H
#define WETE_DESCRIBE_H

#include "backend/problem.h"
#include "corpus/corpus.h"
#include "encoder/encoder.h"
#include "model/coherence.h"

/*
 * A topic's words are ranked once, to this depth.  Its top ten are chosen among
 * those, and its phrases are sought around them.
 */
#define WETE_LEADING_WORDS 48

/*
 * describe.c: fill in each topic's lifts, coherence and share, and the tables
 * of fit.  The closeness is as in wete_start.
 */
extern void wete_describe_topics(const wete_job *job, wete_model *model,
								 const wete_corpus *corpus, float cohesion,
								 const float *closeness);

/* calibrate.c */
extern void wete_calibrate_fit(const wete_job *job, wete_model *model,
							   const wete_corpus *corpus,
							   const wete_tagging *tags,
							   const float *closeness);

/* phrases.c: given each component's leading words */
extern void wete_find_key_phrases(const wete_job *job, wete_model *model,
								  const wete_corpus *corpus,
								  const wete_tagging *tags,
								  const wete_best *leaders);

/*
 * titles.c: Fill in those names of a newly described model's topics that are
 * empty, where their rows share a phrase.  The encoder may be NULL.
 */
extern void wete_title_topics(const wete_job *job, const wete_encoder *encoder,
							  const wete_model *model,
							  const wete_corpus *corpus, wete_string *names);

/* cohesion.c: this also ranks the leading words again, with their lifts */
extern void wete_lift_words(const wete_job *job, wete_model *model,
							const wete_corpus *corpus, float strength,
							const wete_top_index *leaders);

/* shares.c */

/*
 * The mean proportion of each component over the corpus's rows.  This also tags
 * those that it looks at.
 */
extern float *wete_measure_shares(const wete_job *job, wete_model *model,
								  const wete_corpus *corpus,
								  wete_tagging *tags);

/*
 * Set each component's popularity to the log of its share.  Scoring uses the
 * popularities, so they must all be equal when this is called.
 */
extern void wete_measure_popularity(const wete_job *job, wete_model *model,
									const wete_corpus *corpus);

#endif
