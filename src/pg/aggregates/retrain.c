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
#include "train/inherited.h"
#include "train/retrain.h"

/* By this call, or by the one that made its samples. */
static bool
is_given(const wete_group *group, const char *key)
{
	return wete_member(group->given, key) != NULL ||
		   (group->inherited != NULL &&
			wete_member(group->inherited, key) != NULL);
}

/* A retraining starts from what its model's training was asked for. */
static void
defaults(wete_group *group)
{
	wete_options *options = &group->options;
	wete_model old = {0};
	bool recorded;

	wete_load(&wete_model_format, &old, group->model);
	recorded = old.asked.count > 0;
	wete_read_options(&group->heap, WETE_CALL_TRAIN,
					  wete_parse_json(recorded ? &old.asked : &old.options),
					  options);
	if (!recorded)
		wete_guess_asked(options, &old);

	/* A new option replaces an old one that it would conflict with. */
	if (is_given(group, "epochs"))
		options->steps = 0;
	if (is_given(group, "steps"))
		options->epochs = 0;
	if (is_given(group, "vectors") &&
		!wete_needs_pretrained(options->word_vectors))
		options->word_vectors = WETE_VECTORS_UNSET;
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
	wete_keep_reading(&group->options.text, &old, is_given(group, "language"));
	training = wete_prepare_training(&run, 1);
	training.topics = wete_most_components(&group->options, &old);
	wete_resolve_options(&group->options, training.corpus,
						 old.shape.n_components);
	training.backend = wete_choose_backend(&training);
	model = wete_retrain(training, &old, wete_cutoffs_of(&run.heap, &old),
						 &other_embeddings);
	if (other_embeddings)
		ereport(
			NOTICE,
			(errmsg("the embeddings seem to come from another language model"),
			 errdetail("The topics were carried over by their words, and the "
					   "new model has learnt the new embeddings.")));
	return wete_end_training(&run, model);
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
