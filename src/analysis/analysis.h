/*
 * analysis.h
 *		Questions about a trained model.  Topics and words count from 0.
 */
#ifndef WETE_ANALYSIS_H
#define WETE_ANALYSIS_H

#include "model/infer.h"
#include "model/topics.h"

/* neighbours.c: by cosine, best first */
extern wete_best wete_nearest_topics(wete_heap *heap, const wete_model *model,
									 wete_sparse query, size_t top);
extern wete_best wete_similar_words(wete_heap *heap, const wete_model *model,
									size_t word, size_t top);

/*
 * hierarchy.c.  A node keeps more words than are shown, as a word that is
 * second best in both children can be best in their join.
 */
#define WETE_NODE_WORDS 32

typedef struct wete_node
{
	uint32_t parent;	  /* WETE_NONE at the root */
	uint32_t children[2]; /* WETE_NONE at a leaf */
	uint32_t n_topics;
	uint32_t *topics; /* under it, as they lie from left to right */
	float height;	  /* how unlike its two children are */
	float share;
	wete_best words;
} wete_node;

/* 2 T - 1 nodes: the topics, then their joins by rising height. */
extern wete_node *wete_hierarchy(wete_heap *heap, wete_model *model);

/*
 * Cut the hierarchy into so many groups.  Returns the node of each topic's
 * group.
 */
extern uint32_t *wete_cut_hierarchy(wete_heap *heap, const wete_node *nodes,
									size_t topics, size_t groups);

/* A topic's node has its id, and the joins come after the highest. */
static inline uint32_t
wete_node_id(const wete_model *model, size_t node)
{
	return node < model->shape.n_topics
			   ? wete_id_of(model, node)
			   : (uint32_t) node - model->shape.n_topics +
					 wete_count_ids(model) + 1;
}

/* Coordinates are from -1 to 1 */
typedef struct wete_point
{
	float x;
	float y;
} wete_point;

/* layout.c: centre some points and scale them, leaving a margin */
extern void wete_frame_points(wete_point *points, size_t n);

/*
 * Move points from their rough places to near those whose vectors are alike.
 * The vectors have length 1 and a padded width.
 */
extern void wete_lay_out(wete_heap *heap, const wete_kernels *kernels,
						 const float *vectors, size_t width, wete_point *points,
						 size_t n);

/* map.c */
extern wete_point *wete_place_topics(wete_heap *heap, const wete_model *model);

/* A point for each of a topic's words, around the topic's own. */
extern wete_point *wete_place_words(wete_heap *heap, const wete_model *model,
									const wete_point *topics, size_t topic,
									const wete_best *words);

/* align.c: for each topic of a, its partner in b, or WETE_NONE for the id */
extern wete_scored *wete_align(wete_heap *heap, wete_model *a, wete_model *b);

/*
 * How alike in their words the topics are: a row for each of a's, and a column
 * for each of b's.
 */
extern float *wete_similarities(wete_heap *heap, wete_model *a, wete_model *b);

#endif
