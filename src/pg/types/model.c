/*
 * model.c
 *		The type "wete": input, output and description.
 */
#include "pg/wete.h"

#include "utils/json.h"

#include "analysis/names.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/options.h"
#include "pg/runtime/pieces.h"
#include "pg/runtime/settings.h"
#include "pg/types/info.h"
#include "pg/types/model.h"
#include "pg/types/stored.h"

/*
 * Many connections score only a few rows.  So a large model is at first read in
 * part, until that has taken about as long as reading all of it would.
 */
#define LARGE_MODEL ((size_t) 1 << 20)
#define BYTES_PER_FETCH 8192

typedef struct cached_model
{
	wete_model model;
	wete_scorer scorer;
	wete_judge *judge;	/* NULL until wete_evaluate() needs it */
	wete_strings names; /* of the topics; empty until they are needed */
	wete_pieces pieces; /* if it is read in part */
} cached_model;

static char *
summarise(bytea *stored)
{
	wete_model model = {0};

	wete_load(&wete_model_format, &model, stored);
	return psprintf("%u topics, %u words, " UINT64_FORMAT
					" rows; wete_topics() lists them",
					model.shape.n_topics, model.shape.n_words,
					(uint64) model.history.rows_used);
}

WETE_TYPE_FUNCTIONS(wete_sql, &wete_model_format, summarise);

static void
decode(wete_heap *heap, void *decoded, struct varlena *bytes)
{
	cached_model *self = decoded;

	wete_load(&wete_model_format, &self->model, bytes);
	wete_model_prepare(heap, &self->model, wete_session_kernels());
	self->scorer = wete_scorer_create(heap, &self->model);
}

static void
open_part(wete_heap *heap, void *decoded, Datum value)
{
	cached_model *self = decoded;

	wete_begin_pieces(heap, &self->pieces, value);
	wete_archive_read_part(&wete_model_format, &self->model,
						   &self->pieces.source);
	wete_model_prepare(heap, &self->model, wete_session_kernels());
	self->scorer = wete_scorer_create(heap, &self->model);
}

static void
shed(void *decoded)
{
	wete_drop_rows(&((cached_model *) decoded)->model);
}

static const wete_cacheable kind = {.size = sizeof(cached_model),
									.is_archive = true,
									.decode = decode,
									.shed = shed};

static const wete_cacheable partial = {.size = sizeof(cached_model),
									   .is_archive = true,
									   .open = open_part,
									   .shed = shed};

static cached_model *
cached_arg(FunctionCallInfo fcinfo, int n)
{
	return wete_cached(&kind, fcinfo->flinfo, PG_GETARG_DATUM(n));
}

wete_model *
wete_model_arg(FunctionCallInfo fcinfo, int n)
{
	return &cached_arg(fcinfo, n)->model;
}

wete_scorer *
wete_scorer_arg(FunctionCallInfo fcinfo, int n)
{
	return &cached_arg(fcinfo, n)->scorer;
}

/*
 * The judge is made in a heap that joins the cache's only once it is whole, so
 * that an error on the way leaves nothing behind.
 */
wete_judge *
wete_judge_arg(FunctionCallInfo fcinfo, int n)
{
	cached_model *self = cached_arg(fcinfo, n);

	if (self->judge == NULL)
	{
		wete_heap scratch = wete_call_heap();
		wete_heap kept = wete_begin_heap(&scratch);

		self->judge = wete_judge_create(&kept, &scratch, &self->scorer);
		MemoryContextSetParent(kept.region, self->model.heap->region);
		self->model.heap->used += kept.used;
	}
	return self->judge;
}

/* The same goes for the names. */
const wete_strings *
wete_names_arg(FunctionCallInfo fcinfo, int n, bool with_joins)
{
	cached_model *self = cached_arg(fcinfo, n);

	if (self->names.count <
		(with_joins ? 2 * self->model.shape.n_topics - 1 : 1))
	{
		wete_heap scratch = wete_call_heap();
		wete_heap kept = wete_begin_heap(&scratch);

		self->names = wete_name_topics(
			&kept, &scratch, &self->model,
			with_joins ? wete_hierarchy(&scratch, &self->model) : NULL);
		MemoryContextSetParent(kept.region, self->model.heap->region);
		self->model.heap->used += kept.used;
	}
	return &self->names;
}

wete_scorer *
wete_scorer_of(FmgrInfo *function, Datum model)
{
	return &((cached_model *) wete_cached(&kind, function, model))->scorer;
}

wete_scorer *
wete_light_scorer(FmgrInfo *function, Datum model)
{
	size_t size = wete_size_in_toast(model);

	if (size >= LARGE_MODEL && !wete_is_cached(&kind, function, model))
	{
		cached_model *self = wete_cached(&partial, function, model);

		self->pieces.value = model;
		if (self->pieces.fetches < size / BYTES_PER_FETCH)
			return &self->scorer;
		wete_forget_last();
	}
	return wete_scorer_of(function, model);
}

wete_identity
wete_identify_model(FunctionCallInfo fcinfo, int n)
{
	return wete_identify(&kind, fcinfo->flinfo, PG_GETARG_DATUM(n));
}

wete_model
wete_load_model_arg(wete_heap *heap, FunctionCallInfo fcinfo, int n)
{
	wete_model model = {0};

	wete_load(&wete_model_format, &model,
			  wete_detoast(heap, PG_GETARG_DATUM(n)));
	return model;
}

/* Each language's share of the rows.  Edition 1 does not know them. */
static void
append_languages(StringInfo json, const wete_reading *reading)
{
	if (reading->n_languages == 0)
		return;
	for (uint32 i = 0; i < reading->n_languages; i++)
		if (i == 0 || reading->shares[i] >= 0.001F)
			appendStringInfo(
				json, "%s\"%s\": %.3f", i ? ", " : ", \"languages\": {",
				wete_languages[reading->languages[i]].name, reading->shares[i]);
	appendStringInfoChar(json, '}');
}

static void
append_ids(StringInfo json, const wete_model *model)
{
	size_t n = 0;

	for (uint32 k = 0; k < model->n_former; k++)
		if (model->became[k] != WETE_NONE)
			appendStringInfo(json, "%s\"%u\": %u",
							 n++ ? ", " : ", \"topic_map\": {", k + 1,
							 model->became[k] + 1);
	appendStringInfoString(json, n ? "}" : "");
	n = 0;
	for (uint32 id = 1; id <= model->n_ids; id++)
		if (wete_topic_with_id(model, id) == WETE_NONE)
			appendStringInfo(json, "%s%u", n++ ? ", " : ", \"retired\": [", id);
	appendStringInfoString(json, n ? "]" : "");
}

/* With fewer tests, an accuracy could well be off by twenty points. */
#define FEWEST_TESTS 10

static void
append_accuracy(StringInfo json, double right, double tested)
{
	if (tested >= FEWEST_TESTS)
		appendStringInfo(json, "\"accuracy\": %.3f", right / tested);
	else
		appendStringInfoString(
			json, "\"accuracy\": null, \"note\": \"too few examples to tell\"");
}

static void
append_categories(StringInfo json, const wete_model *model)
{
	const wete_teaching *teaching = &model->teaching;
	double tested = 0;
	double right = 0;

	if (teaching->facts.n_categories == 0)
		return;
	for (size_t g = 0; g < teaching->facts.n_categories; g++)
	{
		const wete_category *category = &teaching->categories[g];

		appendStringInfoString(json, g ? ", " : ", \"categories\": {");
		escape_json(json, wete_from_utf8(wete_string_at(&teaching->names, g)));
		appendStringInfo(
			json, ": {\"topic\": %u, \"examples\": %u, \"tested\": %u, ",
			wete_id_of(model, model->topic_of[category->component]),
			category->examples, category->tested);
		append_accuracy(json, category->right, category->tested);
		appendStringInfoChar(json, '}');
		tested += category->tested;
		right += category->right;
	}
	appendStringInfoString(json, "}, ");
	append_accuracy(json, right, tested);
}

WETE_FUNCTION(wete_sql_info)
{
	const wete_model *model = wete_model_arg(fcinfo, 0);
	const wete_shape *shape = &model->shape;
	const wete_history *history = &model->history;
	StringInfo json = wete_open_info(&wete_model_format, model,
									 history->rows_seen, history->rows_used);

	appendStringInfo(
		json,
		", \"topics\": %u, \"words\": %u, \"dimensions\": %u, "
		"\"hidden\": %u, \"language\": \"%s\", \"device\": \"%s\", "
		"\"distinct_documents\": " UINT64_FORMAT,
		shape->n_topics, shape->n_words, shape->dimensions, shape->hidden,
		shape->language, history->device, (uint64) history->documents);
	if (history->pretrained_words > 0)
		appendStringInfo(json, ", \"vector_coverage\": %.4f",
						 (double) history->pretrained_words / shape->n_words);
	append_ids(json, model);
	append_categories(json, model);
	if (model->landmarks.space.given > 0)
		appendStringInfo(
			json, ", \"embeddings\": {\"dimensions\": %u, \"weight\": %.2f}",
			model->landmarks.space.given, model->landmarks.space.meaning_part);
	append_languages(json, &model->vocabulary.glossary.reading);
	wete_append_editions(json, model->editions);
	wete_append_floats(json, "loss", history->losses, history->n_losses);
	return wete_close_info(json, &model->options);
}

/*
 * The highest id that it has ever given.  The model is not prepared, as a whole
 * history may be asked.
 */
WETE_FUNCTION(wete_sql_last_id)
{
	wete_heap heap = wete_call_heap();
	wete_model model = wete_load_model_arg(&heap, fcinfo, 0);

	PG_RETURN_INT32((int32) wete_count_ids(&model));
}

wete_cutoffs
wete_cutoffs_of(wete_heap *heap, const wete_model *model)
{
	wete_options options = wete_default_options(WETE_CALL_TRAIN);

	wete_read_options(heap, WETE_CALL_TRAIN, wete_parse_json(&model->options),
					  &options);
	return options.cutoffs;
}
