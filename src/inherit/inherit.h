/*
 * inherit.h
 *		Carrying an old model's topics over to a retraining.
 */
#ifndef WETE_INHERIT_H
#define WETE_INHERIT_H

#include "cluster/points.h"
#include "model/fit.h"

/* What a retraining keeps of an old model. */
typedef struct wete_inheritance
{
	size_t components; /* of the old model */
	size_t topics;
	const uint32_t *topic_of; /* by component */
	const float *founders; /* by component: documents that it was learnt from */
	float all_founders;

	/* By component: the words of the rows that it was given; or NULL. */
	const float *words;
	float all_words;

	const float *own_uses; /* by topic; see wete_count_own_uses() */
	const bool *labelled;  /* by topic */
	const uint32_t *parts; /* by topic: into how many it is split, or 0 */
	size_t recount;	 /* topics to cluster afresh into, or the most; or 0 */
	bool is_blank;	 /* the old tags mean nothing, so any recount is taken */
	size_t most_new; /* topics */

	/* By term: the share of its rows that the old model would not expect. */
	const float *excess;
	wete_fit_tables fit; /* the old counts, for the new terms; or none */

	/* The rest are by row of the counts. */
	const uint32_t *component_of; /* WETE_NONE if the old model had no answer */
	const float *stands_for;	  /* so many of its component's founders */

	/* Set for the rows of each theme found, whether it is new or has grown. */
	bool *explained;
} wete_inheritance;

/*
 * A theme shows as a core of rows whose words have this much excess.  At twice
 * as much, half of the withheld themes of labelled corpora were missed.
 */
#define WETE_CORE_NOVELTY 0.3F

/*
 * The fewest of so many rows that make a theme.  A smaller group is often a
 * single conversation, and has too few rows for landmarks.
 */
static inline double
wete_smallest_theme(size_t rows)
{
	return WETE_MAX(12, 0.002 * (double) rows);
}

/*
 * The points of so many that a component would have, had it lost no rows.  It
 * is not expected to grow with the rest of the table.
 */
static inline double
wete_usual_size(const wete_inheritance *old, size_t component, size_t points)
{
	return old->founders[component] *
		   WETE_MIN((double) points / WETE_MAX(old->all_founders, 1), 1);
}

/* Some points, and the sum of their distinct words. */
typedef struct wete_extent
{
	double points;
	double words;
} wete_extent;

/*
 * Has a component with this part of all lost so much that it may be retired?  A
 * labelled one never may.
 */
extern bool wete_has_shrunk(const wete_inheritance *old, size_t component,
							wete_extent own, wete_extent all);

extern void wete_no_topic_fits(void) __attribute__((noreturn));

/*
 * inherit.c: give each point its component, which the start then has the number
 * and the ancestry of.  If the inheritance has a recount, the points also have
 * so many fresh clusters.
 */
extern void wete_inherit(const wete_starter *starter,
						 const wete_inheritance *old, wete_points points,
						 const wete_matrix *graph, const uint32_t *rows,
						 wete_tagging fresh, size_t n_fresh,
						 uint32_t *component_of, wete_start *start);

/* themes.c */

/* Each point's strongest excess, averaged over so many hops of the graph. */
extern float *wete_measure_novelty(const wete_starter *self,
								   const float *excess,
								   const wete_matrix *graph,
								   const uint32_t *rows, int hops);

/* A row for each group of points with rising words, largest first */
extern wete_matrix wete_find_themes(const wete_starter *starter,
									const float *excess,
									const wete_matrix *graph,
									const uint32_t *rows);

/*
 * growth.c: give each of those groups that is a new theme a component after the
 * old ones, and return how many there are.  The groups are used up.
 */
extern size_t wete_accept_themes(const wete_starter *starter,
								 const wete_inheritance *old,
								 const wete_matrix *graph, const uint32_t *rows,
								 const bool *gone, const wete_matrix *groups,
								 uint32_t *component_of);

/* gone.c */

/* By topic: how often its rows held the words that it uses more than others. */
extern float *wete_count_own_uses(wete_heap *heap, const wete_fit_tables *fit,
								  size_t words, const uint32_t *topic_of,
								  size_t topics);

/* By topic: is its theme no longer among these n rows? */
extern bool *wete_find_gone(const wete_starter *starter,
							const wete_inheritance *old, const uint32_t *rows,
							size_t n);

/*
 * regroup.c: move the points to the fresh clusters, which become components
 * from the first number on.  The last two arrays are as in inherit.c.
 */
extern void wete_regroup(const wete_starter *starter,
						 const wete_inheritance *old, wete_tagging fresh,
						 size_t n_fresh, size_t first, uint32_t *component_of,
						 uint32_t *heir_of, bool *lasts);

/* divide.c: cluster n of the points into so many parts, which is at most n */
extern void wete_divide_points(const wete_starter *starter, wete_points points,
							   const uint32_t *members, size_t n, size_t parts,
							   uint32_t *part_of);

#endif
