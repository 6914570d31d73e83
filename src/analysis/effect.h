/*
 * effect.h
 *		Least squares of each topic's share on one variable, from running sums.
 *
 * The sums are of powers of x less an origin.  That follows the mean of x, so
 * nothing is lost to rounding when x is large and its spread is small.
 */
#ifndef WETE_EFFECT_H
#define WETE_EFFECT_H

#include "base/heap.h"

/* The fourth power of a larger x could overflow. */
#define WETE_LARGEST_X 1e70

typedef struct wete_share_sums
{
	double y[4];	  /* of y times each power of x */
	double square[3]; /* the same of y squared */
} wete_share_sums;

/*
 * Nothing but doubles, so that a host can keep it in an array.  It starts as
 * zeros.
 */
typedef struct wete_sums
{
	double origin;
	double x[5]; /* of each power; the first is the count */
	wete_share_sums topics[];
} wete_sums;

extern void wete_add_to_sums(wete_sums *sums, const float *theta, size_t topics,
							 double x);

/* This moves the other's origin. */
extern void wete_merge_sums(wete_sums *sums, wete_sums *other, size_t topics);

/* NAN stands for a figure that the rows cannot give. */
typedef struct wete_effect
{
	bool occurs; /* its share is not always 0 */
	double mean;
	double slope;
	double error; /* HC1 */
	double p;	  /* adjusted by Holm's method, over the topics that have one */
} wete_effect;

/* This uses the sums up. */
extern wete_effect *wete_find_effects(wete_heap *heap, wete_sums *sums,
									  size_t topics);

#endif
