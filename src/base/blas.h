/*
 * blas.h
 *		Dense algebra, by OpenBLAS.  Matrices are row-major.
 *
 * Each call runs on the calling thread alone; the pool splits the work.
 */
#ifndef WETE_BLAS_H
#define WETE_BLAS_H

#include "base/pool.h"

/* An operand: rows lie stride floats apart, before any transposing. */
typedef struct wete_operand
{
	const float *data;
	size_t stride;
	bool transposed;
} wete_operand;

#define WETE_PLAIN(data, stride) ((wete_operand){data, stride, false})
#define WETE_TRANSPOSED(data, stride) ((wete_operand){data, stride, true})

/* The same for doubles. */
typedef struct wete_view
{
	const double *data;
	size_t stride;
	bool transposed;
} wete_view;

#define WETE_VIEW(data, stride) ((wete_view){data, stride, false})
#define WETE_FLIPPED(data, stride) ((wete_view){data, stride, true})

/*
 * Load the library if need be, and set aside its memory for a pool's threads.
 * Call this before the others, outside tasks.
 */
extern void wete_blas_load(const wete_pool *pool);

/* c = a b + keep c, where a is m x k, b is k x n, and c is dense. */
extern void wete_multiply(size_t m, size_t n, size_t k, wete_operand a,
						  wete_operand b, float keep, float *c);

/* c = a a', where a is n x k. */
extern void wete_multiply_rows(size_t n, size_t k, const float *a, float *c);

/* c = scale a b + keep c, where the rows of c lie stride apart. */
extern void wete_multiply_double(size_t m, size_t n, size_t k, double scale,
								 wete_view a, wete_view b, double keep,
								 double *c, size_t stride);

/* y = a x, where a is m x n. */
extern void wete_apply(size_t m, size_t n, wete_view a, const double *x,
					   double *y);

/*
 * Replace the upper triangle of a with the r for which r'r = a.  False if a is
 * not positive definite.
 */
extern bool wete_cholesky(size_t n, double *a, size_t stride);

/* Replace b (m x n) with the x for which r x = b; r holds an upper triangle. */
extern void wete_solve_triangle(size_t m, size_t n, wete_view r, double *b,
								size_t stride);

/*
 * Replace the rows of a, at most n of them, with orthonormal ones whose span
 * includes theirs.  Not for tasks.
 */
extern void wete_orthonormalise_rows(wete_heap *heap, size_t rows, size_t n,
									 double *a);

/* Add a'a to the upper triangle of gram, where a is rows x n. */
extern void wete_add_gram(size_t rows, size_t n, const double *a, double *gram);

/*
 * Replace a symmetric matrix, given by its upper triangle, with its
 * eigenvectors, one to a row, by rising eigenvalue.  Not for tasks.
 */
extern void wete_eigen(wete_heap *heap, size_t n, double *matrix,
					   double *values);

#endif
