/*
 * model_type.c
 *		The type "wete": input, output and description.
 */
#include "pg/wete.h"

#include "common/shortest_dec.h"

#include "pg/options.h"

static Datum
checked(bytea *stored)
{
	wete_model model = {0};

	wete_load(&wete_model_format, &model, stored);
	PG_RETURN_BYTEA_P(stored);
}

WETE_FUNCTION(wete_sql_in)
{
	return checked(wete_parse_stored(&wete_model_format, PG_GETARG_CSTRING(0)));
}

WETE_FUNCTION(wete_sql_recv)
{
	return checked(wete_receive_stored((StringInfo) PG_GETARG_POINTER(0)));
}

WETE_FUNCTION(wete_sql_out)
{
	bytea *stored = PG_GETARG_BYTEA_P(0);
	wete_model model = {0};

	wete_load(&wete_model_format, &model, stored);
	PG_RETURN_CSTRING(wete_print_stored(
		psprintf("%s: %u topics, %u words, " UINT64_FORMAT
				 " rows; wete_topics() lists them",
				 wete_model_format.name, model.shape.n_topics,
				 model.shape.n_words, (uint64) model.history.rows_used),
		stored));
}

WETE_FUNCTION(wete_sql_info)
{
	const wete_model *model = wete_model_arg(fcinfo, 0);
	const wete_shape *shape = &model->shape;
	const wete_history *history = &model->history;
	Jsonb *options = wete_text_to_jsonb(wete_string_at(&model->options, 0));
	StringInfoData json;

	initStringInfo(&json);
	appendStringInfo(&json,
					 "{\"format\": %u, \"bytes\": %zu, \"topics\": %u, "
					 "\"words\": %u, \"dimensions\": %u, \"hidden\": %u, "
					 "\"language\": \"%s\", \"device\": \"%s\"",
					 wete_model_format.version,
					 wete_archive_write(&wete_model_format, model, NULL),
					 shape->n_topics, shape->n_words, shape->dimensions,
					 shape->hidden, shape->language, history->device);
	appendStringInfo(&json,
					 ", \"rows_seen\": " UINT64_FORMAT
					 ", \"rows_used\": " UINT64_FORMAT
					 ", \"distinct_documents\": " UINT64_FORMAT,
					 (uint64) history->rows_seen, (uint64) history->rows_used,
					 (uint64) history->documents);
	if (history->pretrained_words > 0)
		appendStringInfo(&json, ", \"vector_coverage\": %.4f",
						 (double) history->pretrained_words / shape->n_words);
	for (uint32 k = 0; k < model->n_former; k++)
		appendStringInfo(
			&json, "%s\"%u\": %u%s", k ? ", " : ", \"topic_map\": {", k + 1,
			model->became[k] + 1, k + 1 < model->n_former ? "" : "}");
	appendStringInfoString(&json, ", \"loss\": [");
	for (size_t i = 0; i < history->n_losses; i++)
		appendStringInfo(&json, "%s%s", i ? ", " : "",
						 float_to_shortest_decimal(history->losses[i]));
	appendStringInfoString(&json, "], \"options\": ");
	JsonbToCString(&json, &options->root, (int) VARSIZE(options));
	appendStringInfoChar(&json, '}');
	return DirectFunctionCall1(jsonb_in, CStringGetDatum(json.data));
}
