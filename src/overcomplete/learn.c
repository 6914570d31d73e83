/*
 * learn.c
 *		Dictionary learning: code the samples, refit the atoms, and repeat.
 */
#include "overcomplete/learner.h"

/* The last rounds replace no atom, so that all have time to settle. */
#define QUIET_ROUNDS 10

/* A change this small is the rounding of a float. */
#define SETTLED 1e-7

/* The random vectors of a baseline: to code, and at most to train on. */
#define BASELINE_VECTORS 1000
#define BASELINE_PER_ATOM 50

/* Chance never brings a residual below this part of the baseline. */
#define PLAINLY_SPARSE 0.5

/* Training stops when a round lowers the residual by less than this part. */
#define LEAST_GAIN 1e-4

static wete_learner
create_learner(const wete_job *job, const wete_vector_set *sample, size_t k,
			   size_t s, uint64_t seed)
{
	wete_heap *heap = job->heap;
	size_t n = sample->dimensions;
	size_t m = sample->count;
	wete_learner self = {.job = job,
						 .sample = sample,
						 .key = wete_random_key(seed, WETE_STREAM_BASIS),
						 .basis = {job->kernels, n, k, s, NULL, NULL, NULL}};

	/* Atoms, their products, codes, and the longest residuals. */
	wete_expect_memory(heap, 20 * k * n + 12 * k * k + m * (12 * s + 40) +
								 8 * n * WETE_MAX(k, m / 10));
	self.basis.atoms = WETE_TABLE(heap, double, k, n);
	self.basis.rounded = WETE_NEW0(heap, float, wete_padded(k) * n);
	self.basis.cosines = WETE_NEW(heap, float, wete_padded(k) * k);
	self.previous = WETE_TABLE(heap, double, k, n);
	self.usage = WETE_NEW(heap, double, k);
	self.coding = wete_coding_create(&self, sample);
	return self;
}

/* For each atom, sum a function of its coefficients over the rows. */
static void
tally(const wete_learner *self, double (*term)(double), double *sums)
{
	size_t s = self->basis.sparsity;

	memset(sums, 0, self->basis.k * sizeof(double));
	for (size_t i = 0; i < self->sample->count; i++)
	{
		wete_poll(i);
		for (size_t at = i * s; at < (i + 1) * s; at++)
			sums[self->coding.atoms[at]] +=
				(double) self->sample->items[i].copies *
				term(self->coding.coefficients[at]);
	}
}

static double
is_used(double coefficient)
{
	return fabs(coefficient) > WETE_NEGLIGIBLE;
}

static double
cube(double coefficient)
{
	return coefficient * coefficient * coefficient;
}

/* Returns the residual. */
static double
code_samples(wete_learner *self)
{
	double residual = wete_code_sample(self, &self->coding);

	tally(self, is_used, self->usage);
	return residual;
}

static void
alternate(wete_learner *self, size_t rounds, wete_dictionary_facts *facts)
{
	bool settled = false;

	wete_refresh_basis(self);
	for (; facts->rounds < rounds && !settled; facts->rounds++)
	{
		wete_progress(WETE_PHASE_STEPS, facts->rounds, rounds);
		code_samples(self);
		facts->change = (float) wete_refit_atoms(self);
		wete_refresh_basis(self);
		if (facts->rounds + QUIET_ROUNDS < rounds &&
			wete_revive_atoms(self, facts->rounds))
			wete_refresh_basis(self);
		else
			settled = facts->change < SETTLED;
	}
}

/*
 * Train for as many rounds as the dictionary had, and return the residual.
 * Each round gains less than the last, so stop once all that are left could not
 * close half of the gap to the dictionary's own.
 */
static double
train_rival(wete_learner *rival, const wete_dictionary_facts *facts)
{
	double last = INFINITY;

	for (size_t left = facts->rounds;; left--)
	{
		double residual;

		wete_refresh_basis(rival);
		residual = code_samples(rival);
		if (left == 0 || last - residual < LEAST_GAIN * residual ||
			(double) left * (last - residual) <
				(residual - facts->residual) / 2)
			return residual;
		last = residual;
		wete_refit_atoms(rival);
	}
}

/*
 * The residual of vectors that have no sparse structure.  Atoms fit the vectors
 * that they were trained on a little better than any others.  Where that could
 * matter, the comparison is made fair by training a copy of them on these.
 */
static double
baseline(const wete_learner *self, const wete_dictionary_facts *facts)
{
	wete_heap heap = wete_begin_heap(self->job->heap);
	wete_job job = {&heap, self->job->pool, self->job->kernels};
	size_t k = self->basis.k;
	uint32_t key = wete_random(self->key, WETE_DRAW_BASELINE);
	wete_vector_set noise =
		wete_random_vectors_like(&heap, self->sample, BASELINE_VECTORS, key);
	wete_learner rival = *self;
	double found;

	rival.job = &job;
	rival.coding = wete_coding_create(&rival, &noise);
	found = wete_code_sample(&rival, &rival.coding);
	if (facts->residual > fmax(PLAINLY_SPARSE * found, WETE_NEGLIGIBLE))
	{
		noise = wete_random_vectors_like(
			&heap, self->sample,
			WETE_MIN(self->sample->count, BASELINE_PER_ATOM * k), key);
		rival = create_learner(&job, &noise, k, self->basis.sparsity, 0);
		memcpy(rival.basis.atoms, self->basis.atoms,
			   k * self->basis.n * sizeof(double));
		found = train_rival(&rival, facts);
	}
	wete_end_heap(&heap);
	return found;
}

static float
coherence(const wete_basis *basis)
{
	float largest = 0;

	for (size_t a = 0; a < basis->k; a++)
		for (size_t b = 0; b < a; b++)
			largest = WETE_MAX(
				largest, fabsf(basis->cosines[a * wete_padded(basis->k) + b]));
	return WETE_MIN(largest, 1);
}

/* Measure the atoms, and turn each so that its heavy side is positive. */
static void
finish(wete_learner *self, wete_dictionary *dictionary)
{
	wete_heap *heap = self->job->heap;
	wete_dictionary_facts *facts = &dictionary->facts;
	size_t n = self->basis.n;
	size_t k = self->basis.k;
	double *skew = WETE_NEW(heap, double, k);
	double least;

	facts->residual = (float) code_samples(self);
	facts->baseline = (float) baseline(self, facts);
	facts->coherence = coherence(&self->basis);
	for (size_t i = 0; i < self->sample->count; i++)
		facts->rows_used += self->sample->items[i].copies;

	least = wete_least_usage(self);
	tally(self, cube, skew);
	dictionary->atoms = self->basis.rounded;
	dictionary->usage = WETE_NEW(heap, uint32_t, k);
	for (size_t a = 0; a < k; a++)
	{
		facts->dead_atoms += self->usage[a] < least;
		dictionary->usage[a] = (uint32_t) fmin(self->usage[a], UINT32_MAX);
		for (size_t i = 0; skew[a] < 0 && i < n; i++)
			dictionary->atoms[a * n + i] *= -1;
	}
}

wete_dictionary *
wete_learn_dictionary(const wete_job *job, const wete_sample *rows,
					  size_t atoms, size_t sparsity,
					  const wete_options *options)
{
	wete_dictionary *dictionary = WETE_NEW0(job->heap, wete_dictionary, 1);
	wete_vector_set vectors = wete_vectors_of(job->heap, rows, options->center);
	const wete_vector_set *sample = &vectors;
	wete_learner self;

	if (sample->count < atoms)
		wete_raise(WETE_BAD_ARGUMENT,
				   WETE_FORMAT("the data cannot support %zu atoms", atoms),
				   WETE_FORMAT("Each atom needs a distinct vector that is not "
							   "zero. Usable vectors: %zu.",
							   sample->count),
				   "Ask for fewer atoms, or train on more vectors.");
	dictionary->mean = sample->mean;
	dictionary->facts =
		(wete_dictionary_facts){.dimensions = (uint32_t) sample->dimensions,
								.n_atoms = (uint32_t) atoms,
								.sparsity = (uint32_t) sparsity,
								.centred = options->center,
								.rows_seen = rows->facts.rows_seen,
								.samples = sample->count};

	self =
		create_learner(job, sample, atoms, sparsity, (uint64_t) options->seed);
	wete_blas_load(job->pool);
	wete_progress(WETE_PHASE_FIRST_TOPICS, 0, 1);
	wete_first_atoms(&self);
	alternate(&self, (size_t) options->iterations, &dictionary->facts);
	wete_progress(WETE_PHASE_FINISHING, 0, 1);
	finish(&self, dictionary);
	return dictionary;
}
