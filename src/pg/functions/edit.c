/*
 * edit.c
 *		SQL functions that return a changed copy of a model.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"

#include "model/edit.h"
#include "pg/functions/results.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"
#include "pg/types/stored.h"

/* Not strict, as a NULL label clears one. */
WETE_FUNCTION(wete_sql_label)
{
	wete_heap heap = wete_call_heap();
	wete_model model;
	wete_string label = {"", 0};

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(2))
		label = wete_text_to_utf8(PG_GETARG_DATUM(2));
	model = wete_load_model_arg(&heap, fcinfo, 0);
	model = wete_labelled(
		&heap, &model,
		wete_topic_index(&model, PG_GETARG_INT32(1), PG_ARGISNULL(1)), label);
	PG_RETURN_BYTEA_P(wete_store(&heap, &wete_model_format, &model));
}

/* Not strict, lest an UPDATE that merges NULL topics lose the model. */
WETE_FUNCTION(wete_sql_merge_topics)
{
	wete_heap heap = wete_call_heap();
	wete_model model;
	Datum *ids;
	bool *nulls;
	bool *chosen;
	int n = 0;
	int distinct = 0;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	model = wete_load_model_arg(&heap, fcinfo, 0);
	chosen = palloc0(model.shape.n_topics * sizeof(bool));
	if (!PG_ARGISNULL(1))
		deconstruct_array(PG_GETARG_ARRAYTYPE_P(1), INT4OID, sizeof(int32),
						  true, TYPALIGN_INT, &ids, &nulls, &n);
	for (int i = 0; i < n; i++)
	{
		size_t topic =
			wete_topic_index(&model, DatumGetInt32(ids[i]), nulls[i]);

		distinct += !chosen[topic];
		chosen[topic] = true;
	}
	if (distinct < 2)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("merging takes at least two topics"),
						errhint("List them as in '{1, 3}'.")));
	model =
		wete_merged(&heap, &model, chosen,
					PG_NARGS() > 2 && !PG_ARGISNULL(2) && PG_GETARG_BOOL(2));
	PG_RETURN_BYTEA_P(wete_store(&heap, &wete_model_format, &model));
}
