/*
 * teach.h
 *		Teaching a model its users' categories and corrections.
 *
 * An "example" is a row with a lesson.  There are two ways to learn from them.
 * When the landmarks are made, every other row's category is guessed, and the
 * model learns examples and guesses together.  When a model is extended, it
 * keeps its answers but for those near the examples that are new to it.
 *
 * docs/method.md gives the reasons.
 */
#ifndef WETE_TEACH_H
#define WETE_TEACH_H

#include "cluster/points.h"
#include "model/model.h"

/* What one training teaches, as it goes from stage to stage. */
typedef struct wete_course
{
	const wete_model *old;	/* NULL in a first training */
	uint32_t *component_of; /* by lesson of the corpus; or WETE_NONE */

	/* Those of the old model that live on, and then those that are new. */
	size_t n_categories;
	size_t first_new;
	wete_category *categories;
	wete_strings names;

	/* By clustered row of a retraining: its category has gone into another. */
	bool *was_merged;

	/* Set by wete_guess_categories(), for the rows that are points. */
	wete_tagging points;
	float *guesses; /* K' chances for each */
	bool *withheld; /* until the model has been tried on it */
	bool was_tested;
} wete_course;

/* course.c */

/* In a first training, give the categories the first components. */
extern void wete_found_categories(const wete_starter *starter,
								  wete_course *course);

/* Make the labels follow the categories, once the topics are grouped. */
extern void wete_label_categories(wete_heap *heap, wete_model *model,
								  const wete_course *course);

/* room.c */

typedef struct wete_room
{
	size_t categories;
	size_t topics;	  /* as many as were asked for, or 0 */
	size_t most_free; /* at least 1 */
} wete_room;

/*
 * Turn n clusters of the points into the components that come after the
 * categories.  Points that a category claims get WETE_NONE.  Returns the number
 * of all the components.
 */
extern size_t wete_leave_room(const wete_starter *starter, wete_tall smooth,
							  wete_tagging clusters, size_t n, wete_room room);

/* heirs.c */

/* The topic of a model that a lesson names, or WETE_NONE. */
extern uint32_t wete_topic_of_lesson(const wete_model *old, wete_lesson lesson);

/* Mark the old topics that have a category or a pin, and so must live on. */
extern void wete_mark_taught_topics(const wete_model *old,
									const wete_corpus *corpus, bool *marked);

/* What a corpus holds, against an old model. */
typedef struct wete_class_count
{
	size_t new_categories;
	size_t gone_categories;
	uint64_t known_examples; /* of the categories that it has */
	bool first_examples;	 /* of one that it has, but learnt nothing of */
} wete_class_count;

extern wete_class_count wete_count_classes(const wete_model *old,
										   const wete_corpus *corpus);

/*
 * Find each lesson's component.  A new category takes one over, or else adds
 * one to the start, and one that has gone may take its own away.  The start's
 * clusters must then be known.
 */
extern void wete_inherit_categories(const wete_starter *starter,
									wete_course *course, wete_start *start);

/* guess.c */

/*
 * Give every point a component.  One that has no category is known by the
 * points that the clusters put in it.
 */
extern void wete_guess_categories(const wete_starter *starter,
								  wete_course *course, wete_points points,
								  const wete_matrix *graph,
								  wete_tagging clusters, size_t components);

/* wete_place_landmarks() for those not withheld.  It uses the points up. */
extern void wete_place_taught_landmarks(const wete_starter *starter,
										const wete_course *course,
										wete_points points, wete_start *start);

/* pupil.c: teach a model that has its weights, and is yet to be described */
extern void wete_teach_guesses(const wete_starter *starter, wete_course *course,
							   wete_model *model);

/*
 * revise.c: the same without guesses.  An extended model starts from what the
 * old one was taught, and is given the start for its components' origins.
 */
extern void wete_teach_news(const wete_starter *starter, wete_course *course,
							wete_model *model, const wete_start *extended);

#endif
