/*
 * stages.h
 *		What the files of src/teach share.
 */
#ifndef WETE_TEACH_STAGES_H
#define WETE_TEACH_STAGES_H

#include <string.h>

#include "teach/linear.h"
#include "teach/teach.h"

/* course.c */

static inline wete_lesson
wete_lesson_of_corpus(const wete_corpus *corpus, size_t i)
{
	return wete_lesson_at(&corpus->lessons.list.keys.strings, i);
}

/* Start again, with no category and no lesson in any component. */
extern void wete_begin_course(const wete_starter *starter, wete_course *course);

extern void wete_add_category(wete_heap *heap, wete_course *course,
							  wete_category category, wete_string name);

/* The same for the corpus's lesson i, which gets that component. */
extern void wete_add_new_category(const wete_starter *starter,
								  wete_course *course, size_t i,
								  size_t component);

/* The components of some rows' lessons; WETE_NONE for a row with none. */
extern uint32_t *wete_given_components(const wete_starter *starter,
									   const wete_course *course,
									   const uint32_t *rows, size_t n);

/* Count a test of the row's category, if it has one. */
extern void wete_count_test(wete_course *course, const wete_corpus *corpus,
							size_t row, size_t answer);

/* Was an example with this digest among those that were last recorded? */
extern bool wete_knows_example(const wete_teaching *teaching, uint32_t digest);

/* Give a model the categories, and the digests of the corpus's examples. */
extern void wete_record_course(const wete_starter *starter, wete_course *course,
							   wete_teaching *teaching);

/* Is the name of a model's category g still the label of its topic? */
extern bool wete_names_its_topic(const wete_model *model, size_t g);

/* former.c */

static inline wete_lesson
wete_lesson_of_category(const wete_category *category)
{
	wete_lesson lesson;

	memcpy(&lesson, category->lesson, sizeof(lesson));
	return lesson;
}

/* Has the corpus other categories, but not this one? */
extern bool wete_has_gone(const wete_corpus *corpus,
						  const wete_category *category);

/*
 * For each old category that has gone, the corpus's category that now has most
 * of its examples.  All the others get WETE_NONE.
 */
extern uint32_t *wete_find_successors(const wete_starter *starter,
									  const wete_teaching *old);

/* Once every lesson has its component, retire those that are left needless. */
extern void wete_retire_former(const wete_starter *starter, wete_course *course,
							   const uint32_t *successors, wete_start *start);

/* cues.c */

/*
 * Add the cues of the wanted rows that are in more than one of all the rows, as
 * far as there is room.  Their weights are zero.  NULL wants every row.
 */
extern void wete_add_cues(const wete_starter *starter, wete_teaching *teaching,
						  size_t components, const uint32_t *rows, size_t n,
						  const bool *wanted);

/* Rows by cues, with each cue's strengths multiplied by its rarity. */
typedef struct wete_cue_matrix
{
	wete_matrix matrix;
	float *rarity;
} wete_cue_matrix;

extern wete_cue_matrix wete_read_cues(const wete_starter *starter,
									  const wete_teaching *teaching,
									  const uint32_t *rows, size_t n);

/* The rows' meanings, at length 1; zeros for a row with no embedding. */
extern wete_points wete_read_meanings(const wete_starter *starter,
									  const wete_landmarks *landmarks,
									  const uint32_t *rows, size_t n);

/*
 * Add what was learnt, times a factor, to rows of halves that lie stride apart.
 * The rarity may be NULL.
 */
extern void wete_add_weights(const wete_learner *learner, const float *rarity,
							 float factor, wete_half *weights, size_t stride);

/* spread.c */

/* Each row of out is the sum of the rows of x that it links to. */
extern void wete_hop(const wete_job *job, const wete_matrix *links,
					 wete_points x, wete_points out, bool unit_rows);

/*
 * Pass the source along the links, some of it a long way.  Returns new values
 * of the same shape.
 */
extern float *wete_spread(const wete_job *job, const wete_matrix *links,
						  wete_points source, float onward, int hops);

/*
 * The graph's links, each divided by the roots of the totals at its two ends.
 * If there are groups, links between them are cut first.  It shares the graph's
 * pattern.
 */
extern wete_matrix wete_even_links(wete_heap *heap, const wete_matrix *graph,
								   const uint32_t *group_of);

/* transport.c: the centres of the components, each tied to its examples */
extern wete_points wete_transport_centres(const wete_job *job,
										  wete_points points,
										  wete_points smooth,
										  const uint32_t *given,
										  size_t components);

/* answers.c */

/*
 * The model's K' chances for each of some rows, with their embeddings or
 * without.  If points is not NULL, it receives their points.
 */
extern float *wete_answer_rows(const wete_starter *starter, wete_model *model,
							   const uint32_t *rows, size_t n, bool embedded,
							   wete_points *points);

#endif
