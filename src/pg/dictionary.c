/*
 * dictionary.c
 *		The type "wete_dictionary", its aggregate and its functions.
 */
#include "pg/wete.h"

#include "overcomplete/dictionary.h"
#include "pg/overcomplete.h"

/* Signs of a poor result: see docs/overcomplete.md. */
#define SAMPLES_PER_ATOM 10
#define POOR_RESIDUAL 0.75
#define UNSETTLED 1e-3

typedef struct state
{
	wete_gathering common;
	wete_dictionary_options options;
	wete_vector_sample sample;
} state;

#define ATOMS(self) ((self)->common.sizes[0])
#define SPARSITY(self) ((self)->common.sizes[1])
#define FIELD(name) offsetof(wete_dictionary_options, name)

static const wete_option *
option_table(void)
{
	static wete_option table[] = {
		{.key = "seed"},
		{"max_samples", WETE_OPTION_INTEGER, FIELD(max_samples), 1,
		 WETE_MAX_SAMPLES, NULL},
		{"iterations", WETE_OPTION_INTEGER, FIELD(iterations), 1,
		 WETE_MAX_ROUNDS, NULL},
		{"center", WETE_OPTION_BOOLEAN, FIELD(center), 0, 0, NULL},
		{NULL}};

	table[0] = wete_borrow_option("seed", FIELD(seed));
	return table;
}

static const float *
vector_arg(FunctionCallInfo fcinfo, int n, size_t *length)
{
	ArrayType *array = PG_GETARG_ARRAYTYPE_P(n);

	if (ARR_NDIM(array) > 1)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("vector must be a one-dimensional array"),
						errhint("Give one vector in each row.")));
	if (array_contains_nulls(array))
		ereport(ERROR, (errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
						errmsg("vector has a NULL element"),
						errhint("Replace the element, or leave the row out.")));
	*length = ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));
	return wete_array_data(array);
}

static void
check_sparsity(const state *self, size_t most, const char *what)
{
	if ((size_t) SPARSITY(self) > most)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("sparsity exceeds the number of %s", what),
						errdetail("It is %d.", SPARSITY(self)),
						errhint("Give at most %zu.", most)));
}

static void
start(void *arg, FunctionCallInfo fcinfo pg_attribute_unused())
{
	state *self = arg;

	check_sparsity(self, ATOMS(self), "atoms");
	self->options =
		(wete_dictionary_options){.max_samples = 100000, .iterations = 50};
	wete_read_options(&self->common.heap, option_table(), self->common.given,
					  &self->options);
	if (self->options.max_samples < ATOMS(self))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("\"max_samples\" is below the number of atoms"),
						errhint("Raise it to %d or more.",
								SAMPLES_PER_ATOM * ATOMS(self))));
	self->sample = (wete_vector_sample){.heap = &self->common.heap,
										.seed = self->options.seed,
										.most = self->options.max_samples};
}

static void
report(const wete_dictionary_facts *facts)
{
	if (facts->samples < (uint64) SAMPLES_PER_ATOM * facts->n_atoms)
		ereport(WARNING,
				(errmsg("too few samples for %u atoms", facts->n_atoms),
				 errdetail("There are " UINT64_FORMAT " distinct vectors.",
						   (uint64) facts->samples),
				 errhint("Train on %u or more, or ask for fewer atoms.",
						 SAMPLES_PER_ATOM * facts->n_atoms)));
	if (facts->residual >
		fmax(POOR_RESIDUAL * facts->baseline, WETE_NEGLIGIBLE))
		ereport(WARNING,
				(errmsg("the vectors show no sparse structure"),
				 errdetail("Their residual is %.2g, and that of random vectors "
						   "is %.2g.",
						   facts->residual, facts->baseline),
				 errhint("Do not read meaning into the atoms. Other sizes may "
						 "fit better.")));
	if (facts->coherence > WETE_DUPLICATE_COSINE || facts->dead_atoms > 0)
		ereport(WARNING,
				(errmsg("the dictionary has duplicate or dead atoms"),
				 errdetail("The largest cosine between two atoms is %.2f. "
						   "Atoms seldom used: %u.",
						   facts->coherence, facts->dead_atoms),
				 errhint("Ask for fewer atoms.")));
	if (facts->change > UNSETTLED)
		ereport(
			NOTICE,
			(errmsg("the atoms did not settle, and depend on the seed"),
			 errdetail("One moved by %.2g in the last round.", facts->change),
			 errhint("Take them as one description among many, or raise "
					 "\"iterations\".")));
}

static void *
train(void *arg, const wete_job *job)
{
	state *self = arg;
	wete_dictionary *dictionary = wete_learn_dictionary(
		job, &self->sample, ATOMS(self), SPARSITY(self), &self->options);

	dictionary->options =
		wete_write_options(job->heap, option_table(), &self->options);
	if (self->sample.partial)
		wete_notice_sample(dictionary->facts.rows_used,
						   dictionary->facts.rows_seen, "max_samples");
	report(&dictionary->facts);
	return dictionary;
}

static const wete_trainer trainer = {
	.format = &wete_dictionary_format,
	.state_size = sizeof(state),
	.n_sizes = 2,
	.sizes = {{"number of atoms", WETE_MAX_ATOMS},
			  {"sparsity", WETE_MAX_SPARSITY}},
	.start = start,
	.train = train};

/* (state, vector, atoms, sparsity [, options]) */
WETE_FUNCTION(wete_sql_dictionary_step)
{
	state *self = wete_gather(&trainer, fcinfo);
	size_t n = 0;
	const float *values = PG_ARGISNULL(1) ? NULL : vector_arg(fcinfo, 1, &n);

	wete_add_vector(&self->sample, values, n);
	if (values != NULL)
		check_sparsity(self, n, "dimensions");
	PG_RETURN_POINTER(self);
}

WETE_FUNCTION(wete_sql_dictionary_final)
{
	state *self = (state *) PG_GETARG_POINTER(0);

	if (self->sample.dimensions == 0)
		PG_RETURN_NULL();
	return wete_finish_training(&trainer, fcinfo,
								wete_settle_vectors(&self->sample));
}

static void
prepare(wete_heap *heap, void *value, const wete_kernels *kernels)
{
	wete_dictionary_prepare(heap, value, kernels);
}

static char *
summarise(const void *value)
{
	const wete_dictionary_facts *facts =
		&((const wete_dictionary *) value)->facts;

	return psprintf(
		"%u atoms, %u dimensions, sparsity %u; wete_atoms() lists them",
		facts->n_atoms, facts->dimensions, facts->sparsity);
}

static const wete_type type = {&wete_dictionary_format, sizeof(wete_dictionary),
							   summarise, .prepare = prepare};

WETE_TYPE_FUNCTIONS(wete_sql_dictionary, &type);

WETE_FUNCTION(wete_sql_atoms)
{
	const wete_dictionary *dictionary = wete_cached_arg(&type, fcinfo, 0);
	size_t n = dictionary->facts.dimensions;

	wete_begin_rows(fcinfo);
	for (uint32 a = 0; a < dictionary->facts.n_atoms; a++)
		wete_add_row(fcinfo,
					 (Datum[]){UInt32GetDatum(a + 1),
							   wete_float_array(dictionary->atoms + a * n, n),
							   Int64GetDatum(dictionary->usage[a])},
					 NULL);
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_sparse_code)
{
	size_t n;
	const float *values = vector_arg(fcinfo, 1, &n);
	wete_sparse_code code;
	double sizes[WETE_MAX_SPARSITY];
	wete_keyed *order;

	wete_dictionary_code(WETE_CURRENT_HEAP, wete_cached_arg(&type, fcinfo, 0),
						 values, n, &code);
	for (size_t j = 0; j < code.count; j++)
		sizes[j] = fabs(code.coefficients[j]);
	order = wete_falling_order(WETE_CURRENT_HEAP, sizes, code.count);

	wete_begin_rows(fcinfo);
	for (size_t j = 0; j < code.count; j++)
		wete_add_row(fcinfo,
					 (Datum[]){UInt32GetDatum(code.atoms[order[j].index] + 1),
							   Float4GetDatum(
								   (float) code.coefficients[order[j].index])},
					 NULL);
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_dictionary_info)
{
	const wete_dictionary *dictionary = wete_cached_arg(&type, fcinfo, 0);
	const wete_dictionary_facts *facts = &dictionary->facts;
	StringInfo json = wete_open_info(type.format, dictionary, facts->rows_seen,
									 facts->rows_used);

	appendStringInfo(json,
					 ", \"dimensions\": %u, \"atoms\": %u, \"sparsity\": %u, "
					 "\"rounds\": %u, \"dead_atoms\": %u, \"residual\": %g, "
					 "\"baseline\": %g, \"coherence\": %g, \"change\": %g",
					 facts->dimensions, facts->n_atoms, facts->sparsity,
					 facts->rounds, facts->dead_atoms, facts->residual,
					 facts->baseline, facts->coherence, facts->change);
	appendStringInfo(json, ", \"samples\": " UINT64_FORMAT,
					 (uint64) facts->samples);
	if (facts->centred)
		wete_append_floats(json, "mean", dictionary->mean, facts->dimensions);
	return wete_close_info(json, &dictionary->options);
}
