/*
 * coding.c
 *		Sparse coding of a whole sample.
 *
 * One matrix product gives a block of samples its correlations with every
 * atom.  The cosines between atoms then update them as the pursuit goes on.
 */
#include "overcomplete/learner.h"

/* Vectors in a slice, whose correlations with the atoms are one product. */
#define BLOCK 192

static void
find_cosines(void *arg, wete_slice slice)
{
	const wete_basis *basis = arg;
	size_t n = basis->n;
	size_t width = wete_padded(basis->k);

	wete_multiply(slice.end - slice.begin, width, n,
				  WETE_PLAIN(basis->rounded + slice.begin * n, n),
				  WETE_TRANSPOSED(basis->rounded, n), 0,
				  basis->cosines + slice.begin * width);
}

void
wete_refresh_basis(wete_learner *learner)
{
	wete_basis *basis = &learner->basis;

	wete_narrow(basis->rounded, basis->atoms, basis->k * basis->n);
	wete_parallel(learner->job->pool, basis->k, BLOCK, find_cosines, basis);
}

wete_coding
wete_coding_create(const wete_learner *learner, const wete_vector_set *sample)
{
	wete_heap *heap = learner->job->heap;
	size_t places = sample->count * learner->basis.sparsity;

	return (wete_coding){sample, WETE_NEW(heap, uint32_t, places),
						 WETE_NEW(heap, double, places),
						 WETE_NEW(heap, double, sample->count)};
}

typedef struct coder
{
	const wete_basis *basis;
	wete_coding *coding;
	wete_scratch vectors;
	wete_scratch floats;
} coder;

static void
code_block(void *arg, wete_slice slice)
{
	const coder *self = arg;
	const wete_basis *basis = self->basis;
	wete_coding *coding = self->coding;
	size_t n = basis->n;
	size_t s = basis->sparsity;
	size_t width = wete_padded(basis->k);
	size_t rows = slice.end - slice.begin;
	double *vector = wete_scratch_of(self->vectors, slice);
	float *correlations = (float *) wete_scratch_of(self->floats, slice);
	float *rounded = correlations + BLOCK * width;

	for (size_t i = 0; i < rows; i++)
	{
		wete_unit_vector(coding->sample, slice.begin + i, 0, n, vector);
		wete_narrow(rounded + i * n, vector, n);
	}
	wete_multiply(rows, width, n, WETE_PLAIN(rounded, n),
				  WETE_TRANSPOSED(basis->rounded, n), 0, correlations);
	for (size_t i = slice.begin; i < slice.end; i++, correlations += width)
	{
		wete_sparse_code code = {0};

		wete_unit_vector(coding->sample, i, 0, n, vector);
		wete_pursue(basis, vector, correlations, &code);
		memcpy(coding->atoms + i * s, code.atoms, s * sizeof(uint32_t));
		memcpy(coding->coefficients + i * s, code.coefficients,
			   s * sizeof(double));
		coding->residuals[i] = sqrt(wete_dot(vector, vector, n));
	}
}

double
wete_code_sample(const wete_learner *learner, wete_coding *coding)
{
	const wete_job *job = learner->job;
	const wete_basis *basis = &learner->basis;
	coder self = {basis, coding, wete_scratch_create(job, basis->n),
				  wete_scratch_create(
					  job, BLOCK / 2 * (wete_padded(basis->k) + basis->n))};
	double squares = 0;
	double rows = 0;

	wete_parallel(job->pool, coding->sample->count, BLOCK, code_block, &self);
	wete_free(job->heap, self.vectors.space);
	wete_free(job->heap, self.floats.space);
	for (size_t i = 0; i < coding->sample->count; i++)
	{
		double copies = (double) coding->sample->items[i].copies;

		squares += copies * coding->residuals[i] * coding->residuals[i];
		rows += copies;
	}
	return sqrt(squares / rows);
}
