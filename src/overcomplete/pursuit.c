/*
 * pursuit.c
 *		Sparse coding by orthogonal matching pursuit.
 *
 * The Gram matrix of the chosen atoms is kept as a Cholesky factor L, which
 * grows by a row for each atom.
 */
#include "overcomplete/pursuit.h"
#include "base/limits.h"

/* Keeps a pivot above the rounding of doubles when two atoms are equal. */
#define RIDGE 1e-12

/* Added to the score of an atom that may not be chosen. */
#define BARRED (-1e30F)

typedef struct fit
{
	double lower[WETE_MAX_SPARSITY][WETE_MAX_SPARSITY];
	double projection[WETE_MAX_SPARSITY]; /* L^-1 (chosen atoms . vector) */
} fit;

/* Correlations with the residual, from those with the vector: s k steps. */
static void
correlate_by_cosines(const wete_basis *basis, const float *correlations,
					 const wete_sparse_code *code, float *scores)
{
	size_t width = wete_padded(basis->k);
	float weights[WETE_MAX_SPARSITY];

	for (size_t j = 0; j < code->count; j++)
		weights[j] = (float) -code->coefficients[j];
	basis->kernels->gather(scores, correlations, basis->cosines, width,
						   &(wete_sparse){code->count, code->atoms, weights});
}

/* The same from the residual itself: n k steps, but nothing to prepare. */
static void
correlate_directly(const wete_basis *basis, const double *vector,
				   const wete_sparse_code *code, float *scores)
{
	size_t n = basis->n;
	float residual[WETE_MAX_DIMENSIONS];

	for (size_t i = 0; i < n; i++)
	{
		double left = vector[i];

		for (size_t j = 0; j < code->count; j++)
			left -=
				code->coefficients[j] * basis->atoms[code->atoms[j] * n + i];
		residual[i] = (float) left;
	}
	for (size_t a = 0; a < wete_padded(basis->k); a++)
		scores[a] = a < basis->k ? basis->kernels->dot(basis->rounded + a * n,
													   residual, n)
								 : 0;
}

/* The unused atom with the largest correlation of either sign. */
static size_t
best_atom(const wete_basis *basis, const wete_sparse_code *code, float *scores)
{
	static const float no_bias[WETE_MAX_ATOMS];
	size_t width = wete_padded(basis->k);

	for (size_t a = 0; a < width; a++)
		scores[a] = fabsf(scores[a]);
	for (size_t a = basis->k; a < width; a++)
		scores[a] = BARRED;
	for (size_t j = 0; j < code->count; j++)
		scores[code->atoms[j]] = BARRED;
	return basis->kernels->argmax(scores, no_bias, width);
}

/* Add an atom and refit, unless it would explain nothing. */
static bool
take(const wete_basis *basis, const double *vector, size_t chosen, fit *self,
	 wete_sparse_code *code)
{
	size_t n = basis->n;
	size_t last = code->count;
	const double *atom = basis->atoms + chosen * n;
	double *row = self->lower[last];
	double pivot = wete_dot(atom, atom, n) + RIDGE;
	double correlation = wete_dot(atom, vector, n);

	for (size_t j = 0; j < last; j++)
	{
		row[j] = (wete_dot(atom, basis->atoms + code->atoms[j] * n, n) -
				  wete_dot(row, self->lower[j], j)) /
				 self->lower[j][j];
		pivot -= row[j] * row[j];
		correlation -= row[j] * self->projection[j];
	}
	if (!(fabs(correlation) > WETE_NEGLIGIBLE && pivot > RIDGE / 2))
		return false;
	row[last] = sqrt(pivot);
	self->projection[last] = correlation / row[last];
	code->atoms[code->count++] = (uint32_t) chosen;

	for (size_t j = code->count; j-- > 0;)
	{
		double x = self->projection[j];

		for (size_t i = j + 1; i < code->count; i++)
			x -= self->lower[i][j] * code->coefficients[i];
		code->coefficients[j] = x / self->lower[j][j];
	}
	return true;
}

void
wete_pursue(const wete_basis *basis, double *vector, const float *correlations,
			wete_sparse_code *code)
{
	float scores[WETE_MAX_ATOMS];
	fit self = {0};

	for (code->count = 0; code->count < basis->sparsity;)
	{
		size_t chosen;

		if (correlations != NULL)
			correlate_by_cosines(basis, correlations, code, scores);
		else
			correlate_directly(basis, vector, code, scores);
		chosen = best_atom(basis, code, scores);
		if (chosen >= basis->k || !take(basis, vector, chosen, &self, code))
			break;
	}
	for (size_t j = 0; j < code->count; j++)
		wete_add_scaled(vector, -code->coefficients[j],
						basis->atoms + code->atoms[j] * basis->n, basis->n);
}
