/*
 * pursuit.h
 *		Sparse coding by orthogonal matching pursuit.
 *
 * Floats pick the next atom, which is nearly all of the work and needs no more
 * precision.  Doubles decide whether to take it, and fit the coefficients.
 */
#ifndef WETE_PURSUIT_H
#define WETE_PURSUIT_H

#include "base/limits.h"
#include "overcomplete/algebra.h"

/*
 * A unit vector's correlation, coefficient or residual below this is rounding.
 */
#define WETE_NEGLIGIBLE 1e-6

/* k unit atoms of n elements.  Threads can share it. */
typedef struct wete_basis
{
	const wete_kernels *kernels;
	size_t n;
	size_t k;
	size_t sparsity;
	double *atoms;	/* k x n */
	float *rounded; /* the same */
	float *cosines; /* k x wete_padded(k); NULL unless training */
} wete_basis;

typedef struct wete_sparse_code
{
	size_t count;
	uint32_t atoms[WETE_MAX_SPARSITY]; /* in the order of their choosing */
	double coefficients[WETE_MAX_SPARSITY];
} wete_sparse_code;

/*
 * Code a unit vector, and replace it with its residual.  A basis with cosines
 * needs the vector's wete_padded(k) correlations with the atoms; any other
 * takes NULL.
 */
extern void wete_pursue(const wete_basis *basis, double *vector,
						const float *correlations, wete_sparse_code *code);

#endif
