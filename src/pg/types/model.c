/*
 * model.c
 *		The type "wete": input, output and description.
 */
#include "pg/wete.h"

#include "pg/runtime/arguments.h"
#include "pg/runtime/settings.h"
#include "pg/types/info.h"
#include "pg/types/model.h"
#include "pg/types/stored.h"

typedef struct cached_model
{
	wete_model model;
	wete_scorer scorer;
	wete_judge *judge; /* NULL until wete_evaluate() needs it */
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
shed(void *decoded)
{
	wete_drop_rows(&((cached_model *) decoded)->model);
}

static const wete_cacheable kind = {.size = sizeof(cached_model),
									.is_archive = true,
									.decode = decode,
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
	for (uint32 k = 0; k < model->n_former; k++)
		appendStringInfo(
			json, "%s\"%u\": %u%s", k ? ", " : ", \"topic_map\": {", k + 1,
			model->became[k] + 1, k + 1 < model->n_former ? "" : "}");
	if (model->landmarks.space.given > 0)
		appendStringInfo(
			json, ", \"embeddings\": {\"dimensions\": %u, \"weight\": %.2f}",
			model->landmarks.space.given, model->landmarks.space.meaning_part);
	append_languages(json, &model->vocabulary.glossary.reading);
	wete_append_editions(json, model->editions);
	wete_append_floats(json, "loss", history->losses, history->n_losses);
	return wete_close_info(json, &model->options);
}
