/*
 * persistent.c
 *		The aggregate wete_persistent_train(body, topics [, options]).
 */
#include "pg/wete.h"

#include "overcomplete/persistent.h"
#include "pg/aggregates/run.h"
#include "pg/runtime/options.h"

/* A topic with a lower fit is suspect: see docs/overcomplete.md. */
#define POOR_FIT 0.8

static const wete_size_spec topics = {.name = "number of topics",
									  .most = WETE_MAX_PERSISTENT_TOPICS};

static void
report(const wete_persistent *model)
{
	const wete_persistent_facts *facts = &model->facts;
	uint32 poor = 0;

	if (facts->gap < WETE_CLEAR_GAP)
		ereport(
			WARNING,
			(errmsg("recovery of persistent topics is unreliable"),
			 errdetail("The gap after eigenvalue %u is %.2f, and %g or more "
					   "is needed.",
					   facts->topics_asked, facts->gap, WETE_CLEAR_GAP),
			 facts->topics_suggested > 0
				 ? errhint("The widest gap suggests %u topics.",
						   facts->topics_suggested)
				 : errhint("Check that the words are in their true order. If "
						   "they are, try more topics or more documents. For "
						   "prose, use wete_train().")));
	if (model->unpaired)
		ereport(
			WARNING,
			(errmsg("the data is not persistent"),
			 errdetail(
				 "The two words of a pair often come from different topics, so "
				 "the topics found may be blends of the true ones."),
			 errhint("Check the word order: words must be in their true order, "
					 "with none missing from the middle of a sequence. If "
					 "order means nothing, use wete_train().")));
	if (facts->n_topics < facts->topics_asked)
		ereport(WARNING, (errmsg("found only %u of %u persistent topics",
								 facts->n_topics, facts->topics_asked),
						  errhint("Ask for fewer topics.")));
	for (size_t t = 0; t < facts->n_topics; t++)
		poor += model->fit[t] < POOR_FIT;
	if (poor > 0)
		ereport(WARNING,
				(errmsg("some persistent topics fit the data poorly"),
				 errdetail("The fit is below %g for %u of %u.", POOR_FIT, poor,
						   facts->n_topics),
				 errhint("wete_persistent_info() gives the fit of each.")));
}

static void *
finish(wete_group *group)
{
	const wete_sample *sample = group->collected;
	wete_persistent *model;
	wete_run run;

	if (!sample->facts.any_text)
		return NULL;
	wete_begin_run(&run, group);
	model = wete_learn_persistent(&run.job, sample, group->sizes[0],
								  &group->options);
	group->options.text.language = model->glossary.language;
	model->options =
		wete_write_options(&run.heap, WETE_CALL_PERSISTENT, &group->options);
	wete_use_up_sample(&run, model->facts.rows_used, "max_documents");
	report(model);
	return wete_end_run(&run, &wete_persistent_format, model);
}

static const wete_aggregate aggregate = {.collection = &wete_sampling,
										 .sizes = {&topics},
										 .call = WETE_CALL_PERSISTENT,
										 .trains = true,
										 .add = wete_add_document,
										 .finish = finish};

WETE_AGGREGATE_FUNCTIONS(wete_sql_persistent, &aggregate);
