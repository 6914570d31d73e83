/*
 * train.c
 *		The aggregate wete_train(body or corpus [, topics [, options]]).
 */
#include "pg/wete.h"

#include "base/limits.h"
#include "cluster/meaning.h"
#include "pg/aggregates/feed.h"
#include "pg/aggregates/lessons.h"
#include "pg/aggregates/teacher.h"
#include "pg/aggregates/train.h"
#include "train/start.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/device.h"
#include "pg/runtime/options.h"
#include "pg/runtime/vector_table.h"

static wete_vector_source
find_vectors(const wete_group *group)
{
	bool inherited = wete_member(group->given, "vectors") == NULL;

	return wete_find_vector_source(group->options.vectors, inherited);
}

/* A wrong name for the vectors is better found before the scan than after. */
static void
check(const wete_group *group)
{
	wete_check_seed_lists(&group->options, group->sizes[0] > 0
											   ? group->sizes[0]
											   : WETE_MAX_TOPICS);
	if (group->options.max_new_topics >= 0 &&
		!wete_takes_categories(&group->options))
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("option \"max_new_topics\" needs categories, or a "
						"model to retrain"),
				 errhint("Set \"learn_classes\" or \"categories\", or give the "
						 "number of topics instead.")));
	if (group->options.vectors != NULL)
		find_vectors(group);
	wete_check_teacher(group);
}

static wete_seeds *
find_seeds(wete_heap *heap, const wete_word_lists *lists,
		   const wete_vocabulary *vocabulary)
{
	wete_seeds *seeds = WETE_NEW0(heap, wete_seeds, 1);
	StringInfoData missing;

	initStringInfo(&missing);
	for (size_t i = 0; i < lists->words.count; i++)
	{
		wete_string word = wete_string_at(&lists->words, i);

		CHECK_FOR_INTERRUPTS();
		if (!wete_add_seed(heap, seeds, vocabulary, word, lists->list_of[i]))
			appendStringInfo(&missing, "%s\"%s\"", missing.len ? ", " : "",
							 wete_from_utf8(word));
	}
	if (missing.len > 0)
		ereport(WARNING, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						  errmsg("seed words are not in the vocabulary: %s",
								 missing.data),
						  errhint("They were left out. Choose among those that "
								  "wete_vocabulary() lists.")));
	return seeds;
}

wete_training
wete_prepare_training(wete_run *run, size_t topics)
{
	const wete_group *group = run->group;
	const wete_options *options = &group->options;
	wete_training training = {
		.job = &run->job, .options = options, .topics = topics};
	const wete_vocabulary *vocabulary;

	wete_progress(WETE_PHASE_VOCABULARY, 0, 1);
	wete_add_descriptions(run->group);
	training.corpus =
		wete_build_corpus(&run->heap, run->job.pool, group->collected,
						  &options->text, options->cutoffs, training.topics);
	wete_use_up_sample(run, training.corpus->rows_used, "max_documents");
	wete_report_lessons(training.corpus);
	vocabulary = &training.corpus->vocabulary;
	training.seeds = find_seeds(&run->heap, &options->seed_words, vocabulary);
	if (options->vectors != NULL)
		training.pretrained =
			wete_read_vector_table(&run->heap, find_vectors(group), vocabulary);

	/* A retraining embeds nothing until it knows that it must. */
	training.encoder = wete_find_teacher(run->group, training.corpus);
	if (group->aggregate->call == WETE_CALL_TRAIN)
		wete_embed_rows(&training);
	run->few_embeddings =
		training.corpus->embeddings.n > 0 &&
		wete_embedded_enough(&run->heap, training.corpus) < 0.5;
	return training;
}

/* Under this part of a point, embeddings are doubtful enough to mention. */
#define DOUBTFUL_PART 0.35

static void
report_embeddings(const wete_run *run, const wete_model *model)
{
	wete_space space = model->landmarks.space;
	bool by_encoder = run->group->options.encoder != NULL;

	if (space.given > 0 && space.n_cells == 0)
		ereport(WARNING, (errmsg("the embeddings were not used"),
						  errhint("Use the default recipe, with word vectors "
								  "that are not trained.")));
	else if (run->few_embeddings && space.meaning_part < DOUBTFUL_PART)
		ereport(
			NOTICE,
			(errmsg("too few rows have an embedding"),
			 errdetail("Those rows lack many of the table's words, so the "
					   "embeddings count for %.0f%%.",
					   100 * space.meaning_part),
			 by_encoder
				 ? errhint("Raise \"encoder_tokens\".")
				 : errhint(
					   "Embed more rows. A few thousand are often enough.")));
	else if (space.given > 0 && !by_encoder &&
			 space.meaning_part < DOUBTFUL_PART)
		ereport(
			WARNING,
			(errmsg("the embeddings do not seem to belong to their rows"),
			 space.meaning == 0
				 ? errdetail("Rows with like words have unlike embeddings, or "
							 "too few have any, so the model ignores them.")
				 : errdetail("Rows with like words often have unlike "
							 "embeddings, so those count for only %.0f%%.",
							 100 * space.meaning_part),
			 errhint("Check that each row is joined to the embedding of its "
					 "own text.")));
}

bytea *
wete_end_training(wete_run *run, wete_model *model)
{
	wete_group *group = run->group;

	report_embeddings(run, model);

	/* With categories it says whether they are complete, which lasts. */
	if (!wete_takes_categories(&group->options))
		group->options.max_new_topics = group->asked.max_new_topics = -1;
	model->options =
		wete_write_options(&run->heap, WETE_CALL_TRAIN, &group->options);
	model->asked =
		wete_write_options(&run->heap, WETE_CALL_TRAIN, &group->asked);
	return wete_end_run(run, &wete_model_format, model);
}

static void *
finish(wete_group *group)
{
	const wete_sample *sample = group->collected;
	wete_training training;
	wete_run run;

	if (!sample->facts.any_text)
		return NULL;

	/* A category is that of a whole row. */
	if (wete_takes_categories(&group->options))
		group->options.text.passage = Max(group->options.text.passage, 0);
	wete_begin_run(&run, group);
	training = wete_prepare_training(
		&run, group->sizes[0] > 0 ? (size_t) group->sizes[0]
								  : Max(group->options.seed_words.n_lists, 1));
	training.chooses_count = group->sizes[0] == 0;
	if (training.chooses_count)
		training.topics =
			Max(training.topics, wete_most_chosen(training.corpus)) +
			training.corpus->lessons.list.n_categories;
	if (group->options.learn_classes &&
		training.corpus->lessons.list.n_categories == 0)
		ereport(NOTICE, (errmsg("no row has a class, so no category is learnt"),
						 errhint("Give it as the class of a wete_doc. A sample "
								 "needs \"learn_classes\" too.")));
	wete_resolve_options(&group->options, training.corpus, training.topics);
	training.backend = wete_choose_backend(&training);
	return wete_end_training(&run, wete_train(&training));
}

static const wete_size_spec topics_if_given = {
	"number of topics", WETE_MAX_TOPICS, .is_optional = true};

#define TRAINING \
	.collection = &wete_sampling, .sizes = {&topics_if_given}, \
	.call = WETE_CALL_TRAIN, .trains = true, .check = check, .finish = finish

const wete_aggregate wete_train_on_documents = {TRAINING,
												.add = wete_add_document};
const wete_aggregate wete_train_on_samples = {TRAINING,
											  .add = wete_add_stored_sample};

WETE_AGGREGATE_FUNCTIONS(wete_sql_train, &wete_train_on_documents);

WETE_FUNCTION(wete_sql_merge_step)
{
	return wete_aggregate_step(&wete_train_on_samples, fcinfo);
}
