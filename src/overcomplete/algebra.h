/*
 * algebra.h
 *		The double-precision algebra that both overcomplete methods use.
 *
 * Whatever takes a job is cut into slices, so that it runs on every thread and
 * can be cancelled.  The rest is safe inside a task.
 */
#ifndef WETE_ALGEBRA_H
#define WETE_ALGEBRA_H

#include <math.h>
#include <string.h>

#include "base/blas.h"
#include "base/random.h"
#include "base/sort.h"
#include "kernels/kernels.h"

#define WETE_TABLE(heap, type, rows, columns) \
	((type *) wete_alloc(heap, rows, sizeof(type) * (columns)))
#define WETE_TABLE0(heap, type, rows, columns) \
	((type *) wete_alloc0(heap, rows, sizeof(type) * (columns)))

extern double wete_dot(const double *a, const double *b, size_t n);

/* y += scale x */
extern void wete_add_scaled(double *restrict y, double scale,
							const double *restrict x, size_t n);

/* Scale to unit length, unless the vector is zero.  Returns the old length. */
extern double wete_normalise(double *x, size_t n);

extern void wete_narrow(float *out, const double *in, size_t n);

/* The i-th standard normal number of a key's sequence. */
extern double wete_gaussian(uint32_t key, size_t i);

/* The positions of values that are not negative, from the largest down. */
extern wete_keyed *wete_falling_order(wete_heap *heap, const double *values,
									  size_t n);

/* Space for count doubles in each thread, and a slice's part of it. */
typedef struct wete_scratch
{
	double *space;
	size_t count;
} wete_scratch;

extern wete_scratch wete_scratch_create(const wete_job *job, size_t count);

static inline double *
wete_scratch_of(wete_scratch scratch, wete_slice slice)
{
	return scratch.space + slice.thread * scratch.count;
}

/* c = a b, where a is m x k, b is k x n, and c is dense. */
extern void wete_product(const wete_job *job, size_t m, size_t n, size_t k,
						 wete_view a, wete_view b, double *c);

/* wete_cholesky() for a dense matrix of any size. */
extern bool wete_factor(const wete_job *job, size_t n, double *a);

#endif
