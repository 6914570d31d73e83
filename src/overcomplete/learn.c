/*
 * learn.c
 *		Dictionary learning: code the samples, refit the atoms, and repeat.
 */
#include "overcomplete/learner.h"

/* The last rounds replace no atom, so that all have time to settle. */
#define QUIET_ROUNDS 10
#define SETTLED 1e-7
#define BASELINE_VECTORS 1000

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

/* The residual of vectors that have no structure at all. */
static double
baseline(const wete_learner *self)
{
	wete_heap *heap = self->job->heap;
	uint32_t key = wete_random(self->key, WETE_DRAW_BASELINE);
	size_t n = self->basis.n;
	float *values = WETE_NEW(heap, float, n);
	wete_sample *drawn = wete_sample_create(heap, 0, 0, false);
	wete_vector_set noise;
	wete_coding coding;

	for (size_t i = 0; i < BASELINE_VECTORS; i++)
	{
		wete_check_interrupts();
		for (size_t j = 0; j < n; j++)
			values[j] = (float) wete_gaussian(key, i * n + j);
		wete_sample_add(drawn, NULL, &(wete_vector){values, n});
	}
	noise = wete_vectors_of(heap, drawn, false);
	coding = wete_coding_create(self, &noise);
	return wete_code_sample(self, &coding);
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
	facts->baseline = (float) baseline(self);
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
