/*
 * update.c
 *		The aggregate wete_update(model, body [, options]).
 */
#include "pg/wete.h"

#include "pg/aggregates/run.h"
#include "pg/runtime/device.h"
#include "pg/runtime/options.h"
#include "pg/types/stored.h"
#include "train/update.h"

/* An update starts from the options that its model was trained with. */
static void
defaults(wete_group *group)
{
	wete_model model = {0};

	wete_load(&wete_model_format, &model, group->model);
	group->options = wete_default_options(WETE_CALL_TRAIN);
	wete_read_options(&group->heap, WETE_CALL_TRAIN,
					  wete_parse_json(&model.options), &group->options);
	wete_update_defaults(&group->options, &model);
}

static void *
finish(wete_group *group)
{
	const wete_sample *sample = group->collected;
	wete_model old = {0};
	wete_training training = {.options = &group->options};
	wete_run run;

	wete_begin_run(&run, group);
	wete_progress(WETE_PHASE_VOCABULARY, 0, 1);
	wete_load(&wete_model_format, &old, group->model);
	if (sample->embedded.dimensions > 0)
		wete_check_model_takes(sample->embedded.dimensions,
							   old.landmarks.space.given);
	wete_model_prepare(&run.heap, &old, run.job.kernels);
	training.job = &run.job;
	training.topics = old.shape.n_components;
	training.corpus =
		wete_update_corpus(&run.job, sample, &old, &group->options);
	if (training.corpus->n_documents == 0)
		return wete_end_run(&run, &wete_model_format, &old);

	/*
	 * They describe the old weights, and this release cannot bring them up to
	 * date.
	 */
	if (old.unknown.count > 0)
		ereport(WARNING, (errmsg("the update leaves out parts of the model "
								 "that a later release of wete added"),
						  errhint("To keep them, install that release and "
								  "update the model with it.")));
	wete_use_up_sample(&run, training.corpus->rows_used, "max_documents");
	training.backend = wete_choose_backend(&training);
	return wete_end_run(&run, &wete_model_format, wete_update(&training, &old));
}

static const wete_aggregate aggregate = {.collection = &wete_sampling,
										 .model = WETE_MODEL_KEPT,
										 .call = WETE_CALL_UPDATE,
										 .trains = true,
										 .add = wete_add_document,
										 .defaults = defaults,
										 .finish = finish};

WETE_AGGREGATE_FUNCTIONS(wete_sql_update, &aggregate);
