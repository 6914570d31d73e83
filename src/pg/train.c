/*
 * train.c
 *		Training: the final function of the aggregate.
 */
#include "pg/wete.h"

#include "pg/device.h"
#include "pg/options.h"
#include "pg/run.h"

static bytea *
train(wete_sampling *state)
{
	wete_model *model;
	wete_run run;

	wete_begin_run(&run, state);
	wete_prepare_run(&run, state);
	wete_resolve_options(&state->options, run.training.corpus, state->topics);
	run.training.backend = wete_choose_backend(&run.training);
	model = wete_train(&run.training);
	model->options =
		wete_write_options(&run.heap, wete_training_options, &state->options);
	return wete_end_run(&run, model);
}

WETE_FUNCTION(wete_sql_train_final)
{
	wete_sampling *state = (wete_sampling *) PG_GETARG_POINTER(0);
	uint64 digest;
	bytea *model;

	if (state->sample == NULL || !state->sample->facts.any_text)
		PG_RETURN_NULL();
	wete_sample_settle(state->sample);
	digest = wete_digest_options(
		wete_sample_digest(state->sample) + state->topics, state->given);
	digest = wete_digest_options(digest, state->inherited);
	model = wete_recall(fcinfo, digest);
	PG_RETURN_BYTEA_P(model ? model
							: wete_remember(fcinfo, digest, train(state)));
}
