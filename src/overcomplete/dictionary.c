/*
 * dictionary.c
 *		A trained dictionary: its stored form, and coding with it.
 *
 * Whatever passes the checks here is safe to code with.
 */
#include <float.h>

#include "base/limits.h"
#include "overcomplete/dictionary.h"

static bool
is_measure(float x)
{
	return x >= 0 && x <= 4;
}

static bool
facts_hold(const wete_dictionary_facts *facts)
{
	return facts->dimensions <= WETE_MAX_DIMENSIONS &&
		   facts->n_atoms <= WETE_MAX_ATOMS && facts->sparsity >= 1 &&
		   facts->sparsity <= WETE_MAX_SPARSITY &&
		   facts->sparsity <= WETE_MIN(facts->dimensions, facts->n_atoms) &&
		   is_measure(facts->residual) && is_measure(facts->baseline) &&
		   is_measure(facts->coherence) && is_measure(facts->change);
}

static bool
is_unit(const float *atom, size_t n)
{
	double squares = 0;

	for (size_t i = 0; i < n; i++)
		squares += (double) atom[i] * atom[i];
	return fabs(squares - 1) <= 1e-4;
}

static void
transfer(wete_archive *archive, void *value)
{
	wete_dictionary *self = value;
	size_t n;
	size_t k;

	wete_archive_struct(archive, "FACT", &self->facts, sizeof(self->facts));
	wete_archive_require(archive, "FACT", facts_hold(&self->facts));
	n = self->facts.dimensions;
	k = self->facts.n_atoms;
	wete_archive_text(archive, "OPTS", &self->options, 1);
	wete_archive_floats(archive, "MEAN", &self->mean, n, -FLT_MAX, FLT_MAX);
	WETE_ARCHIVE_ARRAY(archive, "USES", self->usage, k);
	WETE_ARCHIVE_ARRAY(archive, "ATOM", self->atoms, k * n);
	for (size_t a = 0; archive->reading && a < k; a++)
		wete_archive_require(archive, "ATOM", is_unit(self->atoms + a * n, n));
}

const wete_format_spec wete_dictionary_format = {.name = "wete dictionary",
												 .magic = "WETD",
												 .newest = 1,
												 .transfer = transfer};

void
wete_dictionary_prepare(wete_heap *heap, wete_dictionary *dictionary,
						const wete_kernels *kernels)
{
	size_t n = dictionary->facts.dimensions;
	size_t k = dictionary->facts.n_atoms;
	double *atoms = WETE_TABLE(heap, double, k, n);

	for (size_t i = 0; i < k * n; i++)
		atoms[i] = dictionary->atoms[i];
	dictionary->basis = (wete_basis){
		kernels->scoring,  n,	k, dictionary->facts.sparsity, atoms,
		dictionary->atoms, NULL};
}

void
wete_dictionary_code(wete_heap *heap, const wete_dictionary *dictionary,
					 wete_vector given, wete_sparse_code *code)
{
	size_t n = given.n;
	double *vector;
	double length;

	wete_check_vector(given, dictionary->facts.dimensions);
	vector = WETE_NEW(heap, double, n);
	for (size_t i = 0; i < n; i++)
		vector[i] = (double) given.values[i] - dictionary->mean[i];
	length = wete_normalise(vector, n);
	wete_pursue(&dictionary->basis, vector, NULL, code);
	wete_free(heap, vector);

	for (size_t j = 0; j < code->count; j++)
	{
		code->coefficients[j] *= length;
		if (!(fabs(code->coefficients[j]) <= FLT_MAX))
			wete_raise(WETE_DIVERGED,
					   "coefficient is out of range for type real", NULL,
					   "Scale the vector down.");
	}
}
