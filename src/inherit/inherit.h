/*
 * inherit.h
 *		Carrying an old model's topics over to a retraining.
 */
#ifndef WETE_INHERIT_H
#define WETE_INHERIT_H

#include "cluster/points.h"

/* What a retraining keeps of an old model. */
typedef struct wete_inheritance
{
	size_t components; /* of the old model */
	size_t topics;
	const uint32_t *topic_of; /* by component */
	const float *share;
	const uint32_t *component_of; /* by row of the counts; WETE_NONE if the old
									 model had no answer */
	const float *excess;   /* by term: the share of its rows that the old model
							  would not expect */
	size_t most_new;	   /* topics */
	const uint32_t *parts; /* by topic: into how many it is split, or 0 */
} wete_inheritance;

/*
 * inherit.c: give each point its component, which the start then has the number
 * and the ancestry of
 */
extern void wete_inherit(const wete_starter *starter,
						 const wete_inheritance *old, wete_points points,
						 const wete_matrix *graph, const uint32_t *rows,
						 uint32_t *component_of, wete_start *start);

/*
 * themes.c: number the points of each new theme from the first number up, and
 * return how many there are
 */
extern size_t wete_find_new_themes(const wete_starter *starter,
								   const wete_inheritance *old,
								   const wete_matrix *graph,
								   const uint32_t *rows, uint32_t first,
								   uint32_t *component_of);

#endif
