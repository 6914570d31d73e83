/*
 * blas.h
 *		Dense algebra, by OpenBLAS.  Matrices are row-major.
 *
 * Each call runs on the calling thread alone; the pool splits the work.
 */
#ifndef WETE_BLAS_H
#define WETE_BLAS_H

#include "base/heap.h"

/* An operand: rows lie stride floats apart, before any transposing. */
typedef struct wete_operand
{
	const float *data;
	size_t stride;
	bool transposed;
} wete_operand;

#define WETE_PLAIN(data, stride) ((wete_operand){data, stride, false})
#define WETE_TRANSPOSED(data, stride) ((wete_operand){data, stride, true})

/* Load the library if need be.  Call it before the others, outside tasks. */
extern void wete_blas_load(void);

/* c = a b + keep c, where a is m x k, b is k x n, and c is dense. */
extern void wete_multiply(size_t m, size_t n, size_t k, wete_operand a,
						  wete_operand b, float keep, float *c);

/* Add a'a to the upper triangle of gram, where a is rows x n. */
extern void wete_add_gram(size_t rows, size_t n, const double *a, double *gram);

/*
 * Replace a symmetric matrix, given by its upper triangle, with its
 * eigenvectors, one to a row, by rising eigenvalue.  Not for tasks.
 */
extern void wete_eigen(wete_heap *heap, size_t n, double *matrix,
					   double *values);

#endif
