/*
 * dictionary.c
 *		The aggregate wete_dictionary_train(v, atoms, sparsity [, options]).
 */
#include "pg/wete.h"

#include "overcomplete/dictionary.h"
#include "pg/aggregates/run.h"
#include "pg/runtime/options.h"

/* Signs of a poor result: see docs/overcomplete.md. */
#define SAMPLES_PER_ATOM 10
#define POOR_RESIDUAL 0.97
#define UNSETTLED 1e-3

#define ATOMS(group) ((group)->sizes[0])
#define SPARSITY(group) ((group)->sizes[1])

static const wete_size_spec atoms = {.name = "number of atoms",
									 .most = WETE_MAX_ATOMS};
static const wete_size_spec sparsity = {.name = "sparsity",
										.most = WETE_MAX_SPARSITY};

static void
check_sparsity(const wete_group *group, size_t most, const char *what)
{
	if ((size_t) SPARSITY(group) > most)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("sparsity exceeds the number of %s", what),
						errdetail("It is %d.", SPARSITY(group)),
						errhint("Give at most %zu.", most)));
}

static void
check(const wete_group *group)
{
	check_sparsity(group, ATOMS(group), "atoms");
	if (group->options.max_documents < ATOMS(group))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("\"max_samples\" is below the number of atoms"),
						errhint("Raise it to %d or more.",
								SAMPLES_PER_ATOM * ATOMS(group))));
}

static void
add(wete_group *group, FunctionCallInfo fcinfo, int n)
{
	wete_add_vector(group, fcinfo, n);
	if (!PG_ARGISNULL(n))
		check_sparsity(group,
					   ((wete_sample *) group->collected)->embedded.dimensions,
					   "dimensions");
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
						   "with the same covariance is %.2g.",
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
finish(wete_group *group)
{
	const wete_sample *sample = group->collected;
	wete_dictionary *dictionary;
	wete_run run;

	if (sample->embedded.dimensions == 0)
		return NULL;
	wete_begin_run(&run, group);
	dictionary = wete_learn_dictionary(&run.job, sample, ATOMS(group),
									   SPARSITY(group), &group->options);
	dictionary->options =
		wete_write_options(&run.heap, WETE_CALL_DICTIONARY, &group->options);
	wete_use_up_sample(&run, dictionary->facts.rows_used, "max_samples");
	report(&dictionary->facts);
	return wete_end_run(&run, &wete_dictionary_format, dictionary);
}

static const wete_aggregate aggregate = {.collection = &wete_sampling,
										 .sizes = {&atoms, &sparsity},
										 .call = WETE_CALL_DICTIONARY,
										 .trains = true,
										 .add = add,
										 .check = check,
										 .finish = finish};

WETE_AGGREGATE_FUNCTIONS(wete_sql_dictionary, &aggregate);
