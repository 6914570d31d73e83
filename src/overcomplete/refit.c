/*
 * refit.c
 *		The atoms that best explain the samples Y, given their codes X.
 *
 * Solves (X'X + r I) A = X'Y + r A_old.  The small r holds an unused atom in
 * its place.
 */
#include "overcomplete/learner.h"

/* Keeps the normal equations solvable when no vector uses an atom. */
#define RIDGE 1e-9

/* Columns of A in a slice. */
#define COLUMNS 32

typedef struct normal_equations
{
	const wete_learner *learner;
	double ridge;
	double *factor; /* k x k */
	wete_scratch scratch;
} normal_equations;

static bool
factor_gram(normal_equations *self)
{
	const wete_learner *learner = self->learner;
	size_t k = learner->basis.k;
	size_t s = learner->basis.sparsity;

	memset(self->factor, 0, k * k * sizeof(double));
	for (size_t i = 0; i < learner->sample->count; i++)
	{
		const uint32_t *atoms = learner->coding.atoms + i * s;
		const double *x = learner->coding.coefficients + i * s;
		double copies = (double) learner->sample->items[i].copies;

		wete_poll(i);
		for (size_t a = 0; a < s; a++)
			for (size_t b = 0; b <= a; b++)
				self->factor[WETE_MIN(atoms[a], atoms[b]) * k +
							 WETE_MAX(atoms[a], atoms[b])] +=
					copies * x[a] * x[b];
	}
	for (size_t a = 0; a < k; a++)
		self->factor[a * k + a] += self->ridge;
	return wete_factor(learner->job, k, self->factor);
}

static void
solve_columns(void *arg, wete_slice slice)
{
	const normal_equations *self = arg;
	const wete_learner *learner = self->learner;
	const wete_coding *coding = &learner->coding;
	size_t n = learner->basis.n;
	size_t k = learner->basis.k;
	size_t s = learner->basis.sparsity;
	size_t width = slice.end - slice.begin;
	double *sums = wete_scratch_of(self->scratch, slice);
	double part[COLUMNS];

	memset(sums, 0, k * width * sizeof(double));
	for (size_t a = 0; a < k; a++)
		wete_add_scaled(sums + a * width, self->ridge,
						learner->previous + a * n + slice.begin, width);
	for (size_t i = 0; i < learner->sample->count; i++)
	{
		double copies = (double) learner->sample->items[i].copies;

		wete_unit_vector(learner->sample, i, slice.begin, slice.end, part);
		for (size_t at = i * s; at < (i + 1) * s; at++)
			wete_add_scaled(sums + coding->atoms[at] * width,
							copies * coding->coefficients[at], part, width);
	}
	wete_solve_triangle(k, width, WETE_FLIPPED(self->factor, k), sums, width);
	wete_solve_triangle(k, width, WETE_VIEW(self->factor, k), sums, width);
	for (size_t a = 0; a < k; a++)
		memcpy(learner->basis.atoms + a * n + slice.begin, sums + a * width,
			   width * sizeof(double));
}

double
wete_refit_atoms(wete_learner *learner)
{
	const wete_job *job = learner->job;
	size_t n = learner->basis.n;
	size_t k = learner->basis.k;
	normal_equations self = {learner, RIDGE,
							 WETE_TABLE(job->heap, double, k, k),
							 wete_scratch_create(job, k * COLUMNS)};
	double change = 0;

	/* Beside the large coefficients of two like atoms, rounding can lose r. */
	while (!factor_gram(&self))
	{
		self.ridge *= 1000;
		if (isinf(self.ridge))
			wete_raise(WETE_DIVERGED, "dictionary learning diverged", NULL,
					   "Try another \"seed\", or ask for fewer atoms.");
	}
	memcpy(learner->previous, learner->basis.atoms, k * n * sizeof(double));
	wete_parallel(job->pool, n, COLUMNS, solve_columns, &self);
	wete_free(job->heap, self.factor);
	wete_free(job->heap, self.scratch.space);

	for (size_t a = 0; a < k; a++)
	{
		double *atom = learner->basis.atoms + a * n;
		const double *old = learner->previous + a * n;
		double squares = 0;

		if (!isnormal(wete_normalise(atom, n)))
			memcpy(atom, old, n * sizeof(double));
		for (size_t i = 0; i < n; i++)
			squares += (atom[i] - old[i]) * (atom[i] - old[i]);
		change = fmax(change, sqrt(squares));
	}
	return change;
}
