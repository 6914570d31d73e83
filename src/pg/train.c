/*
 * train.c
 *		Training: the final function of the aggregate.
 */
#include "pg/wete.h"

#include "base/hash.h"
#include "pg/device.h"
#include "pg/options.h"
#include "pg/run.h"

/*
 * The last result of a call site.  A plan with a bad row estimate can run one
 * training again for every row of a join.  This lasts for one execution.
 */
typedef struct memo
{
	uint64 digest;
	bytea *model;
} memo;

static uint64
digest_of(const wete_sampling *state)
{
	uint64 digest = wete_sample_digest(state->sample);

	digest =
		XXH3_64bits_withSeed(&state->topics, sizeof(state->topics), digest);
	if (state->inherited != NULL)
		digest = XXH3_64bits_withSeed(state->inherited,
									  VARSIZE(state->inherited), digest);
	return XXH3_64bits_withSeed(state->given, VARSIZE(state->given), digest);
}

static bytea *
train(wete_sampling *state)
{
	wete_model *model;
	wete_run run;

	wete_begin_run(&run, state);
	wete_prepare_run(&run, state);
	wete_resolve_options(&state->options, run.training.corpus);
	run.training.backend = wete_choose_backend(&run.training);
	model = wete_train(&run.training);
	model->options =
		wete_write_options(&run.heap, wete_training_options, &state->options);
	return wete_end_run(&run, model);
}

WETE_FUNCTION(wete_sql_train_final)
{
	wete_sampling *state = (wete_sampling *) PG_GETARG_POINTER(0);
	FmgrInfo *function = fcinfo->flinfo;
	memo *last = function->fn_extra;
	uint64 digest;
	bytea *model;

	if (state->sample == NULL || !state->sample->facts.any_text)
		PG_RETURN_NULL();
	wete_sample_settle(state->sample);
	digest = digest_of(state);
	if (last == NULL)
		last = function->fn_extra =
			MemoryContextAllocZero(function->fn_mcxt, sizeof(memo));
	if (last->model != NULL && last->digest == digest)
		PG_RETURN_BYTEA_P(wete_copy_varlena(CurrentMemoryContext, last->model));

	if (last->model != NULL)
		pfree(last->model);
	last->model = NULL;
	model = train(state);
	*last = (memo){digest, wete_copy_varlena(function->fn_mcxt, model)};
	PG_RETURN_BYTEA_P(model);
}
