/*
 * effect.h
 *		Least squares of each topic's share on one variable, with others held
 *		constant.
 */
#ifndef WETE_EFFECT_H
#define WETE_EFFECT_H

#include "analysis/moments.h"

/*
 * Rows that are independent share one set of moments, of a degree that holds
 * their squared residuals.  Otherwise each cluster has its own, of a lower one.
 */
#define WETE_DEGREE_FOR_ROWS 4
#define WETE_DEGREE_FOR_CLUSTERS 2

/* NAN stands for a figure that the rows cannot give. */
typedef struct wete_effect
{
	bool occurs; /* its share is not always 0 */
	double mean;
	double slope;
	double error; /* HC1, or CR1 for clusters */
	double p;	  /* adjusted by Holm's method, over the topics that have one */
} wete_effect;

/*
 * The effect of the last variable on each topic, from so many sets of moments,
 * end to end.  This moves their origins.
 */
extern wete_effect *wete_find_effects(wete_heap *heap, wete_moments_shape shape,
									  double *moments, size_t sets);

#endif
