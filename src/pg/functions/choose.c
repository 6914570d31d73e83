/*
 * choose.c
 *		wete_choose_topics(corpus, candidates, options).
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"

#include "base/limits.h"
#include "pg/aggregates/train.h"
#include "pg/runtime/device.h"
#include "pg/runtime/options.h"
#include "pg/runtime/rows.h"
#include "train/choose.h"

static wete_candidate *
candidates_arg(FunctionCallInfo fcinfo, int n, int *count)
{
	wete_candidate *candidates;
	Datum *values;
	bool *nulls;

	deconstruct_array(PG_GETARG_ARRAYTYPE_P(n), INT4OID, sizeof(int32), true,
					  TYPALIGN_INT, &values, &nulls, count);
	if (*count < 1 || *count > WETE_MAX_CANDIDATES)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("%d candidates were given", *count),
				 errhint("Give 1 to %d counts of topics, as in '{10, 20, 40}'.",
						 WETE_MAX_CANDIDATES)));
	candidates = palloc0(*count * sizeof(wete_candidate));
	for (int i = 0; i < *count; i++)
		candidates[i].topics =
			wete_check_size(&wete_number_of_topics, values[i], nulls[i]);
	return candidates;
}

/* Fill in the scores, and return the position of the best. */
static size_t
try_candidates(FunctionCallInfo fcinfo, wete_candidate *candidates, int n)
{
	wete_group *group =
		wete_create_group(&wete_train_on_samples, CurrentMemoryContext,
						  wete_options_datum(fcinfo, 2));
	wete_run run;
	size_t best;

	/* The corpus is built for the largest count. */
	for (int i = 0; i < n; i++)
		group->sizes[0] = Max(group->sizes[0], (int32) candidates[i].topics);
	wete_add_stored_sample(group, fcinfo, 0);
	for (int i = 0; i < n; i++)
		wete_check_seed_lists(&group->options, candidates[i].topics);
	wete_sample_settle(group->collected);

	wete_begin_run(&run, group);
	best =
		wete_choose_topics(wete_prepare_training(&run, group->sizes[0]),
						   &group->options, wete_choose_backend, candidates, n);
	wete_end_run(&run, NULL, NULL);
	return best;
}

/* Not strict, as NULL options are the defaults. */
WETE_FUNCTION(wete_sql_choose_topics)
{
	wete_candidate *candidates;
	size_t best;
	int n;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_VOID();
	candidates = candidates_arg(fcinfo, 1, &n);
	best = try_candidates(fcinfo, candidates, n);
	for (size_t i = 0; i < (size_t) n; i++)
	{
		const wete_scores *scores = &candidates[i].scores;
		Datum values[8] = {
			Int32GetDatum(candidates[i].topics), [7] = BoolGetDatum(i == best)};
		bool nulls[8] = {false};

		wete_put_scores(values + 1, nulls + 1,
						(double[]){scores->coherence, scores->diversity,
								   scores->quality, scores->specificity,
								   scores->perplexity, scores->merit},
						6);
		wete_add_row_and_free(fcinfo, values, nulls);
	}
	PG_RETURN_VOID();
}
