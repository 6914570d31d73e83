/*
 * significance.h
 *		From test statistics to p values.
 */
#ifndef WETE_SIGNIFICANCE_H
#define WETE_SIGNIFICANCE_H

#include "base/heap.h"

/* Both tails of Student's t. */
extern double wete_tails_of_t(double t, double freedom);

/* Adjust p values by Holm's method, over those that are not NAN. */
extern void wete_adjust_by_holm(wete_heap *heap, double *p, size_t n);

#endif
