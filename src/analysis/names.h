/*
 * names.h
 *		Key phrases and short names, for topics and the nodes of the hierarchy.
 */
#ifndef WETE_NAMES_H
#define WETE_NAMES_H

#include "analysis/analysis.h"

/*
 * Scratch space for ranking the phrases of one group of topics after another.
 */
typedef struct wete_namer
{
	wete_model *model;
	wete_matrix components; /* of each topic */
	float *rows;			/* by phrase: those of the group that hold it */
	float *fresh; /* the same, less for components that the phrases so far speak
					 for */
	float *unspoken; /* by component: that discount */
	uint32_t chosen[WETE_LISTED_PHRASES];
} wete_namer;

extern wete_namer wete_namer_create(wete_heap *heap, wete_model *model);

/*
 * Leave a group's best phrases in namer->chosen, and return how many there are.
 * None only repeats words of those before it.
 */
extern size_t wete_rank_phrases(wete_namer *namer, const uint32_t *topics,
								size_t n_topics, size_t top);

/*
 * Each topic's label, or else its stored name, or else one chosen now that no
 * other has.  Given the hierarchy, the names of its joins follow.  The second
 * heap is for scratch.
 */
extern wete_strings wete_name_topics(wete_heap *heap, wete_heap *scratch,
									 wete_model *model, const wete_node *nodes);

/* The same, but a labelled topic has the name behind its label, if any. */
extern wete_strings wete_given_names(wete_heap *heap, wete_model *model);

/*
 * Store a name for each topic in the model: the one given, or one chosen now if
 * that is empty or taken.
 */
extern void wete_store_names(wete_heap *heap, wete_model *model,
							 const wete_string *given);

#endif
