/*
 * revive.c
 *		Replacing dead and duplicate atoms with what the others fail to explain.
 *
 * Alternating minimisation alone sticks with two atoms on one direction and
 * none on another.  The missing direction dominates the longest residuals.
 */
#include "overcomplete/learner.h"

/*
 * Of the median usage.  The method assumes about equal use, so an atom used
 * this little is likely to stand for no true one.
 */
#define DEAD_SHARE 0.25

/* Elements in a slice, which both halves of a power step find in the cache. */
#define SLICE_ELEMENTS 32768

/* The longest residuals, less the directions already taken from them. */
typedef struct leftovers
{
	const wete_learner *learner;
	size_t count;
	size_t grain;
	wete_keyed *owners; /* the sample of each row */
	double *rows;		/* count x n */
	double *squares;	/* the squared length of each row */
	double *weights;	/* count */
	double *sums;		/* n for each slice */
	double *direction;
} leftovers;

double
wete_least_usage(const wete_learner *learner)
{
	size_t k = learner->basis.k;
	wete_keyed *order =
		wete_falling_order(learner->job->heap, learner->usage, k);
	double median = (learner->usage[order[(k - 1) / 2].index] +
					 learner->usage[order[k / 2].index]) /
					2;

	wete_free(learner->job->heap, order);
	return fmax(DEAD_SHARE * median, 1);
}

/* List the bad atoms.  Of two duplicates, the one used less is bad. */
static size_t
find_bad(const wete_learner *learner, uint32_t *bad)
{
	const wete_basis *basis = &learner->basis;
	wete_heap *heap = learner->job->heap;
	wete_keyed *order = wete_falling_order(heap, learner->usage, basis->k);
	double least = wete_least_usage(learner);
	size_t n_good = 0;
	size_t n_bad = 0;

	/* The good ones gather at the front of the order. */
	for (size_t i = 0; i < basis->k; i++)
	{
		size_t a = order[i].index;
		const float *cosines = basis->cosines + a * wete_padded(basis->k);
		bool good = learner->usage[a] >= least;

		for (size_t j = 0; good && j < n_good; j++)
			good = fabsf(cosines[order[j].index]) <= WETE_DUPLICATE_COSINE;
		if (good)
			order[n_good++].index = a;
		else
			bad[n_bad++] = (uint32_t) a;
	}
	wete_free(heap, order);
	return n_bad;
}

static void
fill_rows(void *arg, wete_slice slice)
{
	const leftovers *self = arg;
	const wete_learner *learner = self->learner;
	size_t n = learner->basis.n;
	size_t s = learner->basis.sparsity;

	for (size_t r = slice.begin; r < slice.end; r++)
	{
		size_t i = self->owners[r].index;
		double *row = self->rows + r * n;

		wete_unit_vector(learner->sample, i, 0, n, row);
		for (size_t at = i * s; at < (i + 1) * s; at++)
			wete_add_scaled(row, -learner->coding.coefficients[at],
							learner->previous + learner->coding.atoms[at] * n,
							n);
		self->squares[r] = wete_dot(row, row, n);
	}
}

static void
step_rows(void *arg, wete_slice slice)
{
	const leftovers *self = arg;
	size_t n = self->learner->basis.n;

	wete_power_step(self->rows + slice.begin * n, slice.end - slice.begin, n,
					self->direction, self->weights + slice.begin,
					self->sums + slice.number * n);
}

static void
deflate_rows(void *arg, wete_slice slice)
{
	const leftovers *self = arg;
	size_t n = self->learner->basis.n;

	for (size_t r = slice.begin; r < slice.end; r++)
	{
		double *row = self->rows + r * n;

		wete_add_scaled(row, -wete_dot(row, self->direction, n),
						self->direction, n);
		self->squares[r] = wete_dot(row, row, n);
	}
}

/*
 * Move the top singular vector out of the rows and into an atom, starting
 * from the longest row.  Returns that row's sample, or WETE_NONE if the rows
 * are spent.
 */
static size_t
extract(leftovers *self, double *atom)
{
	wete_pool *pool = self->learner->job->pool;
	size_t n = self->learner->basis.n;
	size_t longest = 0;

	for (size_t r = 1; r < self->count; r++)
		if (self->squares[r] > self->squares[longest])
			longest = r;
	if (sqrt(self->squares[longest]) < WETE_NEGLIGIBLE)
		return WETE_NONE;

	self->direction =
		memcpy(atom, self->rows + longest * n, n * sizeof(double));
	for (int step = 0; step < WETE_POWER_STEPS; step++)
	{
		wete_parallel(pool, self->count, self->grain, step_rows, self);
		memset(atom, 0, n * sizeof(double));
		for (size_t i = 0; i < wete_slices(self->count, self->grain); i++)
			wete_add_scaled(atom, 1, self->sums + i * n, n);
		wete_normalise(atom, n);
	}
	wete_parallel(pool, self->count, self->grain, deflate_rows, self);
	return self->owners[longest].index;
}

/* Returns how many were replaced before the residuals ran out. */
static size_t
replace(wete_learner *learner, const uint32_t *bad, size_t n_bad,
		bool with_samples)
{
	wete_heap *heap = learner->job->heap;
	size_t n = learner->basis.n;
	size_t m = learner->sample->count;
	size_t count = WETE_MAX(n_bad, m / 10);
	size_t grain = SLICE_ELEMENTS / n;
	leftovers self = {
		.learner = learner,
		.count = count,
		.grain = grain,
		.owners = wete_falling_order(heap, learner->coding.residuals, m),
		.rows = WETE_NEW(heap, double,
						 (count + wete_slices(count, grain)) * n + 2 * count)};
	size_t done = 0;

	self.squares = self.rows + count * n;
	self.weights = self.squares + count;
	self.sums = self.weights + count;
	wete_parallel(learner->job->pool, count, grain, fill_rows, &self);
	for (; done < n_bad; done++)
	{
		double *atom = learner->basis.atoms + bad[done] * n;
		size_t owner = extract(&self, atom);

		if (owner == WETE_NONE)
			break;
		if (with_samples)
			wete_unit_vector(learner->sample, owner, 0, n, atom);
	}
	wete_free(heap, self.owners);
	wete_free(heap, self.rows);
	return done;
}

bool
wete_revive_atoms(wete_learner *learner, size_t round)
{
	uint32_t *bad = WETE_NEW(learner->job->heap, uint32_t, learner->basis.k);
	size_t count = find_bad(learner, bad);

	/* With one atom to a sample, a missing atom is itself a sample. */
	if (count > 0)
		count = replace(learner, bad, count,
						learner->basis.sparsity == 1 && round % 2 == 1);
	wete_free(learner->job->heap, bad);
	return count > 0;
}
