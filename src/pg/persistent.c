/*
 * persistent.c
 *		The type "wete_persistent", its aggregate and its functions.
 */
#include "pg/wete.h"

#include "base/best.h"
#include "overcomplete/persistent.h"
#include "pg/overcomplete.h"

/* A topic with a lower fit is suspect: see docs/overcomplete.md. */
#define POOR_FIT 0.8

typedef struct state
{
	wete_gathering common;
	wete_persistent_options options;
	wete_sample *sample;
} state;

#define FIELD(name) offsetof(wete_persistent_options, name)

static const wete_option *
option_table(void)
{
	const wete_option table[] = {
		wete_borrow_option("seed", FIELD(seed)),
		wete_borrow_option("language", FIELD(text.language)),
		wete_borrow_option("stop_words", FIELD(text.stop_words)),
		wete_borrow_option("max_documents", FIELD(max_documents)),
		{"max_words", WETE_OPTION_INTEGER, FIELD(max_words), 1,
		 WETE_MAX_PERSISTENT_WORDS, NULL},
		{"max_pairs", WETE_OPTION_INTEGER, FIELD(max_pairs), 2, WETE_MAX_PAIRS,
		 NULL},
		{"min_pair_count", WETE_OPTION_INTEGER, FIELD(min_pair_count), 1,
		 PG_INT32_MAX, NULL},
		{NULL}};

	return memcpy(palloc(sizeof(table)), table, sizeof(table));
}

static void
start(void *arg, FunctionCallInfo fcinfo)
{
	state *self = arg;
	wete_persistent_options *options = &self->options;

	*options = (wete_persistent_options){.max_documents =
											 wete_default_options.max_documents,
										 .max_words = 1000,
										 .max_pairs = WETE_MAX_PAIRS,
										 .min_pair_count = 5,
										 .text.language = WETE_LANGUAGE_AUTO};
	wete_read_options(&self->common.heap, option_table(), self->common.given,
					  options);
	self->sample = wete_sample_create(&self->common.heap, options->seed,
									  options->max_documents,
									  wete_arg_is_array(fcinfo, 1));
}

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
				 : errhint("Try more topics or more documents. For prose, "
						   "use wete_train().")));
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
train(void *arg, const wete_job *job)
{
	state *self = arg;
	wete_persistent *model = wete_learn_persistent(
		job, self->sample, self->common.sizes[0], &self->options);

	self->options.text.language = model->glossary.language;
	model->options =
		wete_write_options(job->heap, option_table(), &self->options);
	if (wete_sample_is_partial(self->sample))
		wete_notice_sample(model->facts.rows_used, model->facts.rows_seen,
						   "max_documents");
	report(model);
	return model;
}

static const wete_trainer trainer = {
	.format = &wete_persistent_format,
	.state_size = sizeof(state),
	.n_sizes = 1,
	.sizes = {{"number of topics", WETE_MAX_PERSISTENT_TOPICS}},
	.start = start,
	.train = train};

/* (state, body, topics [, options]) */
WETE_FUNCTION(wete_sql_persistent_step)
{
	state *self = wete_gather(&trainer, fcinfo);

	wete_sample_add(self->sample,
					PG_ARGISNULL(1) ? NULL
									: (wete_body[]){wete_body_arg(fcinfo, 1)});
	PG_RETURN_POINTER(self);
}

WETE_FUNCTION(wete_sql_persistent_final)
{
	state *self = (state *) PG_GETARG_POINTER(0);

	if (!self->sample->facts.any_text)
		PG_RETURN_NULL();
	wete_sample_settle(self->sample);
	return wete_finish_training(&trainer, fcinfo,
								wete_sample_digest(self->sample));
}

static void
prepare(wete_heap *heap, void *value,
		const wete_kernels *kernels pg_attribute_unused())
{
	wete_persistent_prepare(heap, value);
}

static char *
summarise(const void *value)
{
	const wete_persistent *model = value;

	return psprintf("%u topics, %u words; wete_persistent_words() lists them",
					model->facts.n_topics, model->facts.n_words);
}

static const wete_type type = {&wete_persistent_format, sizeof(wete_persistent),
							   summarise, .prepare = prepare};

WETE_TYPE_FUNCTIONS(wete_sql_persistent, &type);

static void
list_words(FunctionCallInfo fcinfo, const wete_persistent *model, size_t top)
{
	size_t n = model->facts.n_words;
	wete_best best = wete_best_create(WETE_CURRENT_HEAP, Min(top, n));

	for (uint32 t = 0; t < model->facts.n_topics; t++)
	{
		best.n = 0;
		for (size_t i = 0; i < n; i++)
			if (model->topics[t * n + i] > 0)
				wete_best_offer(&best, i, model->topics[t * n + i]);
		wete_best_sort(&best);
		for (uint32 rank = 0; rank < best.n; rank++)
			wete_add_row(
				fcinfo,
				(Datum[]){UInt32GetDatum(t + 1), UInt32GetDatum(rank + 1),
						  wete_text_datum(wete_string_at(&model->words,
														 best.items[rank].id)),
						  Float4GetDatum(best.items[rank].score)},
				NULL);
	}
}

WETE_FUNCTION(wete_sql_persistent_words)
{
	size_t top = wete_top_arg(fcinfo, 1);

	wete_begin_rows(fcinfo);
	if (!PG_ARGISNULL(0))
		list_words(fcinfo, wete_cached_arg(&type, fcinfo, 0), top);
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_persistent_theta)
{
	wete_body body = wete_body_arg(fcinfo, 1);
	const wete_persistent *model = wete_cached_arg(&type, fcinfo, 0);
	const float *theta = wete_persistent_theta(WETE_CURRENT_HEAP, model, &body);

	if (theta == NULL)
		PG_RETURN_NULL();
	return wete_float_array(theta, model->facts.n_topics);
}

WETE_FUNCTION(wete_sql_persistent_info)
{
	const wete_persistent *model = wete_cached_arg(&type, fcinfo, 0);
	const wete_persistent_facts *facts = &model->facts;
	StringInfo json =
		wete_open_info(type.format, model, facts->rows_seen, facts->rows_used);

	appendStringInfo(json,
					 ", \"topics\": %u, \"topics_asked\": %u, \"words\": %u, "
					 "\"pair_types\": %u, \"pairs_kept\": %g, \"gap\": %g",
					 facts->n_topics, facts->topics_asked, facts->n_words,
					 facts->pair_types, facts->pairs_kept, facts->gap);
	if (facts->gap < WETE_CLEAR_GAP && facts->topics_suggested > 0)
		appendStringInfo(json, ", \"topics_suggested\": %u",
						 facts->topics_suggested);
	wete_append_floats(json, "fit", model->fit, facts->n_topics);
	return wete_close_info(json, &model->options);
}
