/*
 * retrain.c
 *		The aggregate wete_retrain(model, body or corpus [, options]).
 */
#include "pg/wete.h"

#include "pg/aggregates/feed.h"
#include "pg/aggregates/lessons.h"
#include "pg/aggregates/train.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/device.h"
#include "pg/runtime/options.h"
#include "pg/types/model.h"
#include "pg/types/stored.h"
#include "retrain/inherited.h"
#include "retrain/retrain.h"

/* By this call, or by the one that made its samples. */
static bool
is_given(const wete_group *group, const char *key)
{
	return wete_member(group->given, key) != NULL ||
		   (group->inherited != NULL &&
			wete_member(group->inherited, key) != NULL);
}

static bool
forbids_relearning(const wete_group *group)
{
	const JsonbValue *value = wete_member(group->given, "relearn");

	return value != NULL && value->type == jbvBool && !value->val.boolean;
}

/* What the model's training was asked for. */
static wete_options
asked_of(wete_heap *heap, const wete_model *old)
{
	wete_options options = wete_default_options(WETE_CALL_RETRAIN);
	bool recorded = old->asked.count > 0;

	wete_read_options(heap, WETE_CALL_TRAIN,
					  wete_parse_json(recorded ? &old->asked : &old->options),
					  &options);
	if (!recorded)
		wete_guess_asked(&options, old);
	return options;
}

static void
defaults(wete_group *group)
{
	wete_options *options = &group->options;
	wete_model old = {0};

	wete_load(&wete_model_format, &old, group->model);
	*options = asked_of(&group->heap, &old);
	if (forbids_relearning(group))
		options->text.tokeniser = old.editions.tokeniser;

	/* A new option replaces an old one that it would conflict with. */
	if (is_given(group, "epochs"))
		options->steps = 0;
	if (is_given(group, "steps"))
		options->epochs = 0;
	if (is_given(group, "vectors") &&
		!wete_needs_pretrained(options->word_vectors))
		options->word_vectors = WETE_VECTORS_UNSET;
}

static Jsonb *
as_json(wete_heap *heap, const wete_options *options)
{
	wete_strings written = wete_write_options(heap, WETE_CALL_TRAIN, options);

	return wete_parse_json(&written);
}

static bool
agree_on(const char *key, Jsonb *a, Jsonb *b)
{
	JsonbValue *in_a = wete_member(a, key);
	JsonbValue *in_b = wete_member(b, key);

	if (in_a == NULL || in_b == NULL)
		return in_a == in_b;
	return compareJsonbContainers(&JsonbValueToJsonb(in_a)->root,
								  &JsonbValueToJsonb(in_b)->root) == 0;
}

/* The option that changes the model most, if any is new. */
typedef struct change
{
	wete_reach reach;
	const char *key;
} change;

static change
find_change(wete_run *run, const wete_model *old, const wete_options *before)
{
	Jsonb *was_asked = as_json(&run->heap, before);
	Jsonb *is_asked = as_json(&run->heap, &run->group->asked);
	Jsonb *in_force = wete_parse_json(&old->options);
	change most = {WETE_CHANGES_NOTHING, NULL};

	for (const wete_option *option = wete_next_option(WETE_CALL_TRAIN, NULL);
		 option != NULL; option = wete_next_option(WETE_CALL_TRAIN, option))
	{
		wete_reach reach = agree_on(option->key, is_asked, in_force)
							   ? WETE_CHANGES_TERMS
							   : wete_reach_of(option);

		if (is_given(run->group, option->key) && reach > most.reach &&
			!agree_on(option->key, is_asked, was_asked))
			most = (change){reach, option->key};
	}
	return most;
}

static wete_relearning
choose_relearning(const wete_group *group, change changed)
{
	if (!forbids_relearning(group))
		return group->options.relearn || changed.reach >= WETE_CHANGES_LEARNING
				   ? WETE_RELEARN_ALWAYS
				   : WETE_RELEARN_IF_NEEDED;
	if (changed.reach == WETE_CHANGES_SHAPE)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("the model cannot be extended"),
						errdetail("Option \"%s\" has changed.", changed.key),
						errhint("Leave out that option, or \"relearn\".")));
	return WETE_RELEARN_NEVER;
}

static void
report_relearning(const wete_group *group, wete_reason reason, change changed)
{
	static const char *const reasons[] = {
		[WETE_OLD_EDITION] = "an earlier release of wete trained it",
		[WETE_OTHER_EMBEDDINGS] =
			"the embeddings seem to come from another language model",
		[WETE_FIRST_EMBEDDINGS] = "the rows now have embeddings",
		[WETE_MANY_MORE_ROWS] =
			"there are several times the rows that it was learnt from",
		[WETE_MANY_MORE_EXAMPLES] = "its categories have far more examples now",
		[WETE_MANY_NEW_WORDS] = "much of the text is words that are new to it",
		[WETE_MANY_NEW_TOPICS] = "it has no room for more new topics",
		[WETE_FIXED_ENCODER] =
			"its recipe cannot add or retire topics otherwise"};

	/* Whoever gave "relearn" knows why. */
	if (reason == WETE_NO_REASON || group->options.relearn)
		return;
	ereport(NOTICE,
			(errmsg("the model was learnt anew, because %s",
					reason == WETE_WAS_TOLD
						? psprintf("option \"%s\" has changed", changed.key)
						: reasons[reason]),
			 errdetail("Its topics keep their ids, labels and names, but it "
					   "gives some rows another topic than before.")));
}

/* An extended model still has the weights that these options made. */
static void
keep_lengths(wete_run *run, const wete_model *old)
{
	wete_options *options = &run->group->options;
	wete_options then = wete_default_options(WETE_CALL_TRAIN);

	wete_read_options(&run->heap, WETE_CALL_TRAIN,
					  wete_parse_json(&old->options), &then);
	options->dimensions = then.dimensions;
	options->steps = then.steps;
	options->batch = then.batch;
	options->encoder = then.encoder;
	options->encoder_tokens = then.encoder_tokens;
}

static bytea *
as_it_was(wete_run *run)
{
	(void) wete_end_run(run, &wete_model_format, NULL);
	return wete_copy_varlena(CurrentMemoryContext, run->group->model);
}

static void *
finish(wete_group *group)
{
	const wete_sample *sample = group->collected;
	const wete_options *options = &group->options;
	wete_model old = {0};
	wete_relearning relearning;
	wete_training training;
	wete_retrained result;
	wete_options before;
	change changed;
	wete_run run;
	bool same;

	if (!sample->facts.any_text)
		return NULL;
	wete_begin_run(&run, group);
	wete_load(&wete_model_format, &old, group->model);
	before = asked_of(&run.heap, &old);
	changed = find_change(&run, &old, &before);
	relearning = choose_relearning(group, changed);
	if (!is_given(group, "tokeniser"))
		group->asked.text.tokeniser = before.text.tokeniser;

	wete_model_prepare(&run.heap, &old, run.job.kernels);
	if (relearning != WETE_RELEARN_ALWAYS &&
		changed.reach < WETE_CHANGES_LEARNING)
		group->options.cutoffs.settled = &old.vocabulary.terms;
	wete_keep_reading(&group->options.text, &old, is_given(group, "language"));
	training = wete_prepare_training(&run, 1);
	same = changed.reach == WETE_CHANGES_NOTHING && !options->relearn &&
		   options->split.n == 0 && wete_has_learnt(&old, training.corpus);

	/* Earlier retrainings may have been allowed too few new topics. */
	if (same && options->max_new_topics <= 0)
		return as_it_was(&run);
	training.topics = wete_most_components(options, &old, training.corpus);
	wete_resolve_options(&group->options, training.corpus,
						 old.shape.n_components);
	training.backend = wete_choose_backend(&training);
	result = wete_retrain(training, &old, wete_cutoffs_of(&run.heap, &old),
						  relearning);
	if (same && !result.topics_changed)
		return as_it_was(&run);

	report_relearning(group, result.reason, changed);
	wete_report_former(&old, result.model);
	if (result.regrouped)
		ereport(NOTICE, (errmsg("the rows were grouped afresh, into %u topics",
								result.model->shape.n_topics),
						 errdetail("The model's %u came from far fewer rows.",
								   old.shape.n_topics)));

	/*
	 * Tags that came from another language model's embeddings are not worth
	 * keeping.
	 */
	group->relearned_unasked =
		result.reason != WETE_NO_REASON && result.reason != WETE_WAS_TOLD &&
		!result.regrouped && result.reason != WETE_MANY_MORE_EXAMPLES &&
		result.reason != WETE_OTHER_EMBEDDINGS;
	if (result.reason == WETE_NO_REASON)
		keep_lengths(&run, &old);
	return wete_end_training(&run, result.model);
}

#define RETRAINING \
	.collection = &wete_sampling, .model = WETE_MODEL_KEPT, \
	.call = WETE_CALL_RETRAIN, .trains = true, .defaults = defaults, \
	.finish = finish

const wete_aggregate wete_retrain_on_documents = {RETRAINING,
												  .add = wete_add_document};
static const wete_aggregate on_samples = {RETRAINING,
										  .add = wete_add_stored_sample};

WETE_AGGREGATE_FUNCTIONS(wete_sql_retrain, &wete_retrain_on_documents);

WETE_FUNCTION(wete_sql_remerge_step)
{
	return wete_aggregate_step(&on_samples, fcinfo);
}
