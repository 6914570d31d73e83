/*
 * points.h
 *		Documents as points, and the stages from those to the first topics.
 *
 * model/landmarks.h describes the space.
 */
#ifndef WETE_POINTS_H
#define WETE_POINTS_H

#include "cluster/forest.h"
#include "model/landmarks.h"
#include "wordvectors/vectors.h"

/* What each stage of the start works with. */
typedef struct wete_starter
{
	const wete_job *job;
	const wete_algebra *algebra;
	const wete_corpus *corpus;
	const wete_options *options;
	wete_word_table words;
} wete_starter;

typedef struct wete_start
{
	size_t components;
	float *vectors; /* K', as wide as the word vectors */
	wete_landmarks landmarks;
	wete_tagging clusters; /* of the rows that were clustered, if any were */

	/*
	 * By row with an embedding: the cosine of its nearest landmark, were it
	 * new; or NAN.  NULL if there are none.
	 */
	float *closeness;

	/*
	 * In a retraining, by component: the old topic whose id it keeps, or
	 * WETE_NONE; and the share of that topic's rows that it kept.  Old topics
	 * come first, in their order.
	 */
	uint32_t *heir_of;
	float *stayed;
	uint32_t *origin; /* the old component that it is, or one of these two */
	bool regrouped;	  /* the rows were clustered afresh */
} wete_start;

#define WETE_NEW_THEME WETE_NONE
#define WETE_NEW_PART (WETE_NONE - 1) /* of a topic that was split */

static inline uint32_t
wete_key_for(const wete_starter *self, wete_stream stream)
{
	return wete_random_key((uint64_t) self->options->seed, stream);
}

/* points.c */

/* How many of so many rows are points. */
extern size_t wete_count_points(size_t rows, size_t topics);

/* The n rows of the counts that are to be points, rising. */
extern uint32_t *wete_choose_points(const wete_starter *self, size_t n,
									bool prefer_embedded);

/* Some rows of the counts, as the weights of their words, each of length 1. */
extern wete_matrix wete_weigh_rows(const wete_starter *self,
								   const uint32_t *rows, size_t n);

/* For each row of weights, that sum of a table's rows, at length 1. */
extern wete_points wete_sum_rows(const wete_starter *self,
								 const wete_matrix *weights, float *table,
								 size_t width);

/*
 * The whole points of rows of weights.  Those that are rows of the counts may
 * be named, to use their embeddings.
 */
extern wete_points wete_place_rows(const wete_starter *self,
								   const wete_landmarks *landmarks,
								   const wete_matrix *weights,
								   const uint32_t *rows);

/*
 * meaning.c: fill in the space, and if embeddings are of use, how they are read
 * and guessed
 */
extern void wete_learn_meaning(const wete_starter *self,
							   wete_landmarks *landmarks);

/* graph.c */

/* As UMAP has.  With half as many themes fall apart, and NMI falls a point. */
#define WETE_NEIGHBOURS 15

/* Row i lists the nearest k others of point i, or most of them. */
extern wete_matrix wete_find_neighbours(const wete_starter *self,
										wete_points points, size_t k);

/*
 * The links to the nearest in both directions, and from each point to itself.
 * There are fewer if topics are small.
 */
extern wete_matrix wete_link_points(const wete_starter *self,
									wete_points points, size_t topics);

/* The points, each moved toward its neighbours; on the back end's device. */
extern wete_tall wete_smooth(const wete_starter *self, wete_points points,
							 const wete_matrix *graph);

/* About the multiplications in linking points and smoothing them. */
extern double wete_graph_work(size_t points, size_t width);

/*
 * count.c: put the smoothed points in at most so many clusters, and return
 * their number.  The weights are their words'.
 */
extern size_t wete_find_groups(const wete_starter *self, wete_tall points,
							   const wete_matrix *weights, size_t most,
							   uint32_t *cluster_of);

/*
 * landmarks.c: cover each component's points with landmarks, and measure their
 * closeness.  They get their share of the landmarks for so many points in all.
 */
extern void wete_place_landmarks(const wete_starter *self, wete_points points,
								 const uint32_t *rows,
								 const uint32_t *component_of, size_t of_all,
								 wete_start *start);

extern size_t wete_most_cells(size_t documents, size_t components);

#endif
