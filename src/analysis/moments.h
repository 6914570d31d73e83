/*
 * moments.h
 *		Running sums of products of variables, from which least squares and its
 *		robust errors follow without a second look at the rows.
 *
 * A row has the variables z, of which z[0] is 1, and a share y for each topic.
 * Moments of degree d are the sums of every product of d variables; of d - 1
 * variables and y; and of d - 2 variables and y squared.  As z[0] is among the
 * variables, those hold all shorter products too.
 *
 * Each variable is taken less an origin.  That follows its mean, so nothing is
 * lost to rounding when it is large and its spread is small.
 *
 * Moments are an array of doubles, so that a host can keep them in one of its
 * own.  It starts as zeros.
 */
#ifndef WETE_MOMENTS_H
#define WETE_MOMENTS_H

#include "base/heap.h"

/* The fourth power of a larger variable could overflow. */
#define WETE_LARGEST_X 1e70

/* With so many, a row takes 25,000 multiplications for each topic. */
#define WETE_MAX_ADJUST 50
#define WETE_MAX_VARIABLES (WETE_MAX_ADJUST + 2)

#define WETE_MAX_DEGREE 4

typedef struct wete_moments_shape
{
	uint32_t variables;
	uint32_t topics;
	uint32_t degree;
} wete_moments_shape;

/* In doubles. */
extern size_t wete_moments_size(wete_moments_shape shape);

extern void wete_add_to_moments(wete_moments_shape shape, double *moments,
								const double *z, const float *y);

/* This moves the other's origin. */
extern void wete_merge_moments(wete_moments_shape shape, double *moments,
							   double *other);

/* Move the origin to the mean. */
extern void wete_centre_moments(wete_moments_shape shape, double *moments);

/* Move it to that of other moments, which start with theirs. */
extern void wete_move_moments(wete_moments_shape shape, double *moments,
							  const double *origin);

/*
 * The sum of y to a power times the product of some variables, in any order,
 * and with z[0] for the rest.  For a power above 0, each topic has one.
 */
extern const double *wete_moment(wete_moments_shape shape,
								 const double *moments, size_t power,
								 const uint32_t factors[WETE_MAX_DEGREE]);

#endif
