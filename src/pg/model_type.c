/*
 * model_type.c
 *		The type "wete": input, output and description.
 */
#include "pg/wete.h"

#include "pg/stored.h"

typedef struct scored_model
{
	wete_model model;
	wete_scorer scorer;
} scored_model;

static char *
summarise(const void *value)
{
	const wete_model *model = value;

	return psprintf("%u topics, %u words, " UINT64_FORMAT
					" rows; wete_topics() lists them",
					model->shape.n_topics, model->shape.n_words,
					(uint64) model->history.rows_used);
}

static void
prepare(wete_heap *heap, void *value, const wete_kernels *kernels)
{
	scored_model *self = value;

	wete_model_prepare(heap, &self->model, kernels);
	self->scorer = wete_scorer_create(heap, &self->model);
}

static const wete_type type = {&wete_model_format, sizeof(scored_model),
							   summarise, .prepare = prepare};

WETE_TYPE_FUNCTIONS(wete_sql, &type);

wete_scorer *
wete_scorer_arg(FunctionCallInfo fcinfo, int n)
{
	return &((scored_model *) wete_cached_arg(&type, fcinfo, n))->scorer;
}

WETE_FUNCTION(wete_sql_info)
{
	const wete_model *model = wete_model_arg(fcinfo, 0);
	const wete_shape *shape = &model->shape;
	const wete_history *history = &model->history;
	StringInfo json = wete_open_info(type.format, model, history->rows_seen,
									 history->rows_used);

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
	wete_append_floats(json, "loss", history->losses, history->n_losses);
	return wete_close_info(json, &model->options);
}
