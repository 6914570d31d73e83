/*
 * retrain.c
 *		The aggregate wete_retrain(model, body or corpus [, options]).
 */
#include "pg/wete.h"

#include "pg/aggregates/train.h"
#include "pg/runtime/device.h"
#include "pg/runtime/options.h"
#include "pg/types/model.h"
#include "pg/types/stored.h"
#include "train/retrain.h"

static void
defaults(wete_group *group)
{
	wete_model old = wete_inherit_options(group, WETE_CALL_RETRAIN);

	wete_retrain_defaults(&group->options, &old);

	/* Either of these pairs would conflict with what the model says. */
	if (wete_member(group->given, "epochs") != NULL)
		group->options.steps = 0;
	if (wete_member(group->given, "vectors") != NULL &&
		!wete_needs_pretrained(group->options.word_vectors))
		group->options.word_vectors = WETE_VECTORS_UNSET;
}

static void *
finish(wete_group *group)
{
	const wete_sample *sample = group->collected;
	wete_model old = {0};
	wete_training training;
	wete_model *model;
	wete_run run;
	bool other_embeddings;

	if (!sample->facts.any_text)
		return NULL;
	wete_begin_run(&run, group);
	wete_load(&wete_model_format, &old, group->model);
	wete_model_prepare(&run.heap, &old, run.job.kernels);
	training = wete_prepare_training(&run, 1);
	training.topics = wete_most_components(&group->options, &old);
	wete_resolve_options(&group->options, training.corpus,
						 old.shape.n_components);
	training.options_json =
		wete_write_options(&run.heap, WETE_CALL_TRAIN, &group->options);
	training.backend = wete_choose_backend(&training);
	model = wete_retrain(training, &old, wete_cutoffs_of(&run.heap, &old),
						 &other_embeddings);
	if (other_embeddings)
		ereport(
			NOTICE,
			(errmsg("the embeddings seem to come from another language model"),
			 errdetail("The topics were carried over by their words, and the "
					   "new model has learnt the new embeddings.")));
	wete_report_embeddings(model);
	return wete_end_run(&run, &wete_model_format, model);
}

#define RETRAINING \
	.collection = &wete_sampling, .model = WETE_MODEL_KEPT, \
	.call = WETE_CALL_RETRAIN, .trains = true, .defaults = defaults, \
	.finish = finish

static const wete_aggregate on_documents = {RETRAINING,
											.add = wete_add_document};
static const wete_aggregate on_samples = {RETRAINING,
										  .add = wete_add_stored_sample};

WETE_AGGREGATE_FUNCTIONS(wete_sql_retrain, &on_documents);

WETE_FUNCTION(wete_sql_remerge_step)
{
	return wete_aggregate_step(&on_samples, fcinfo);
}
