/*
 * update.c
 *		The aggregate wete_update().
 */
#include "pg/wete.h"

#include "base/limits.h"
#include "pg/device.h"
#include "pg/options.h"
#include "pg/run.h"

/* The length of an update, unless the options give one. */
#define MIN_STEPS 40
#define EPOCHS 2

/* The model's own options, with those that an update may change. */
static wete_options
update_options(wete_heap *heap, const wete_model *model, Jsonb *given)
{
	wete_options options = wete_parse_options(
		heap, wete_text_to_jsonb(wete_string_at(&model->options, 0)));
	int64 words = model->shape.n_words;

	options.text.language = model->vocabulary.glossary.language;
	options.hidden = model->shape.hidden;
	options.dimensions = model->shape.dimensions;
	options.batch = wete_default_options.batch;
	options.steps = options.epochs = 0;
	options.cutoffs.min_df = Max(options.cutoffs.min_df, 1);
	options.cutoffs.max_words =
		Min(Max(options.cutoffs.max_words, words + words / 20), WETE_MAX_WORDS);
	wete_read_options(heap, wete_update_options, given, &options);
	wete_check_options(&options);
	return options;
}

/* (state, model, body [, options]) */
WETE_FUNCTION(wete_sql_update_step)
{
	wete_sampling *state = WETE_STATE_ARG();
	Jsonb *given = wete_options_arg(fcinfo, 3);

	if (state == NULL)
	{
		wete_model model = {0};

		state = wete_create_sampling(wete_aggregate_context(fcinfo), 0, given);
		state->model = wete_keep_model_arg(fcinfo, 1, state->context);
		state->heap.used += VARSIZE(state->model);
		wete_load(&wete_model_format, &model, state->model);
		state->options = update_options(&(wete_heap){.region = state->context},
										&model, given);
	}
	wete_check_model_arg(fcinfo, 1, state->model);
	wete_check_row(state, 0, given);
	wete_sample_arg(state, fcinfo, 2);
	PG_RETURN_POINTER(state);
}

WETE_FUNCTION(wete_sql_update_final)
{
	wete_sampling *state = (wete_sampling *) PG_GETARG_POINTER(0);
	wete_options *options = &state->options;
	wete_model old = {0};
	const wete_corpus *corpus;
	wete_run run;

	wete_sample_settle(state->sample);
	wete_begin_run(&run, state);
	wete_load(&wete_model_format, &old, state->model);
	wete_model_prepare(&run.heap, &old, run.job.kernels);
	wete_free(&run.heap, old.affinity);
	corpus = wete_grow_corpus(&run.heap, state->sample, &old.vocabulary,
							  &options->text, options->cutoffs);
	if (corpus->n_documents == 0)
		PG_RETURN_BYTEA_P(wete_end_run(&run, &old));

	wete_use_corpus(&run, state, corpus);
	run.heap.used += VARSIZE(state->model);
	if (options->steps == 0 && options->epochs == 0)
		options->steps = Max(MIN_STEPS, EPOCHS * (int64) corpus->counts.n_rows /
											options->batch);
	run.training.topics = old.shape.n_components;
	wete_resolve_options(options, corpus, run.training.topics);
	run.training.backend = wete_choose_backend(&run.training);
	PG_RETURN_BYTEA_P(wete_end_run(&run, wete_update(&run.training, &old)));
}
