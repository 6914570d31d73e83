/*
 * edit.c
 *		SQL functions that return a changed copy of a model.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"

#include "analysis/analysis.h"
#include "model/edit.h"
#include "pg/functions/results.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"
#include "pg/types/stored.h"
#include "pg/runtime/options.h"

static const char labels_hint[] =
	"Give them as in '{\"2\": \"Travel\", \"7\": null}'.";

/* Not strict, as a NULL label clears one. */
WETE_FUNCTION(wete_sql_label)
{
	wete_heap heap = wete_call_heap();
	wete_model model;
	wete_string label = {"", 0};
	wete_string *labels;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(2))
		label = wete_text_to_utf8(PG_GETARG_DATUM(2));
	model = wete_load_model_arg(&heap, fcinfo, 0);
	labels = palloc0(model.shape.n_topics * sizeof(wete_string));
	labels[wete_topic_index(&model, PG_GETARG_INT32(1), PG_ARGISNULL(1))] =
		label;
	model = wete_labelled(&heap, &model, labels);
	PG_RETURN_BYTEA_P(wete_store(&heap, &wete_model_format, &model));
}

static size_t
topic_of_key(const wete_model *model, const JsonbValue *key)
{
	if (wete_id_in_key(key) < 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("key \"%.*s\" of the labels is not a topic id",
							   key->val.string.len, key->val.string.val),
						errhint("%s", labels_hint)));
	return wete_topic_index(model, wete_id_in_key(key), false);
}

static void
read_labels(const wete_model *model, Jsonb *json, wete_string *labels)
{
	JsonbIterator *members = JsonbIteratorInit(&json->root);
	JsonbIteratorToken token;
	JsonbValue value;
	size_t topic = 0;

	if (!JB_ROOT_IS_OBJECT(json))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("labels must be a JSON object"),
						errhint("%s", labels_hint)));
	while ((token = JsonbIteratorNext(&members, &value, true)) != WJB_DONE)
		if (token == WJB_KEY)
			topic = topic_of_key(model, &value);
		else if (token == WJB_VALUE && value.type == jbvString)
			labels[topic] =
				wete_to_utf8(value.val.string.val, value.val.string.len);
		else if (token == WJB_VALUE && value.type == jbvNull)
			labels[topic] = (wete_string){"", 0};
		else if (token == WJB_VALUE)
			ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
							errmsg("label of topic %u is not a string",
								   wete_id_of(model, topic)),
							errhint("%s", labels_hint)));
}

/* Not strict, lest an UPDATE with no labels lose the model. */
WETE_FUNCTION(wete_sql_label_many)
{
	wete_heap heap = wete_call_heap();
	wete_model model;
	wete_string *labels;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	model = wete_load_model_arg(&heap, fcinfo, 0);
	labels = palloc0(model.shape.n_topics * sizeof(wete_string));
	if (!PG_ARGISNULL(1))
		read_labels(&model, PG_GETARG_JSONB_P(1), labels);
	model = wete_labelled(&heap, &model, labels);
	PG_RETURN_BYTEA_P(wete_store(&heap, &wete_model_format, &model));
}

/* Not strict, lest an UPDATE that merges NULL topics lose the model. */
WETE_FUNCTION(wete_sql_merge_topics)
{
	wete_heap heap = wete_call_heap();
	wete_model model;
	Datum *ids;
	bool *nulls;
	uint32_t *group_of;
	int n = 0;
	int distinct = 0;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	model = wete_load_model_arg(&heap, fcinfo, 0);
	group_of = palloc(model.shape.n_topics * sizeof(uint32_t));
	for (uint32_t k = 0; k < model.shape.n_topics; k++)
		group_of[k] = k + 1;
	if (!PG_ARGISNULL(1))
		deconstruct_array(PG_GETARG_ARRAYTYPE_P(1), INT4OID, sizeof(int32),
						  true, TYPALIGN_INT, &ids, &nulls, &n);
	for (int i = 0; i < n; i++)
	{
		size_t topic =
			wete_topic_index(&model, DatumGetInt32(ids[i]), nulls[i]);

		distinct += group_of[topic] != 0;
		group_of[topic] = 0;
	}
	if (distinct < 2)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("merging takes at least two topics"),
						errhint("List them as in '{1, 3}'.")));
	model = wete_merged(&heap, &model, group_of,
						PG_NARGS() > 2 && !PG_ARGISNULL(2) && PG_GETARG_BOOL(2)
							? WETE_MERGE_KEEPING_IDS
							: WETE_MERGE_CLOSING_UP);
	PG_RETURN_BYTEA_P(wete_store(&heap, &wete_model_format, &model));
}

/* Not strict, for the same reason. */
WETE_FUNCTION(wete_sql_cut)
{
	wete_heap heap = wete_call_heap();
	wete_model *model;
	wete_model cut;
	size_t topics;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	model = wete_model_arg(fcinfo, 0);
	topics = wete_check_size(
		&(wete_size_spec){.name = "number of topics",
						  .most = (int32) model->shape.n_topics},
		PG_GETARG_DATUM(1), PG_ARGISNULL(1));
	cut = wete_merged(&heap, model,
					  wete_cut_hierarchy(&heap, wete_hierarchy(&heap, model),
										 model->shape.n_topics, topics),
					  WETE_MERGE_AS_CUT);
	PG_RETURN_BYTEA_P(wete_store(&heap, &wete_model_format, &cut));
}
