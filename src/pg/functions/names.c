/*
 * names.c
 *		SQL functions that name topics.
 */
#include "pg/wete.h"

#include "analysis/names.h"
#include "pg/functions/results.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"

WETE_FUNCTION(wete_sql_topic_name)
{
	size_t topic =
		wete_topic_index(wete_model_arg(fcinfo, 0), PG_GETARG_INT32(1), false);

	return wete_text_datum(
		wete_string_at(wete_names_arg(fcinfo, 0, false), topic));
}

WETE_FUNCTION(wete_sql_node_name)
{
	const wete_model *model = wete_model_arg(fcinfo, 0);
	int64 join = (int64) PG_GETARG_INT32(1) - wete_count_ids(model);
	size_t node;

	if (join >= model->shape.n_topics)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("node %d does not exist", PG_GETARG_INT32(1)),
						errhint("Give one that wete_hierarchy() lists.")));
	node = join > 0 ? model->shape.n_topics + (size_t) join - 1
					: wete_topic_index(model, PG_GETARG_INT32(1), false);
	return wete_text_datum(
		wete_string_at(wete_names_arg(fcinfo, 0, join > 0), node));
}

WETE_FUNCTION(wete_sql_key_phrases)
{
	wete_heap heap = wete_call_heap();
	size_t top = wete_top_arg(fcinfo, 1);
	wete_namer namer;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0))
		PG_RETURN_VOID();
	namer = wete_namer_create(&heap, wete_model_arg(fcinfo, 0));
	for (uint32_t k = 0; k < namer.model->shape.n_topics; k++)
		for (size_t i = 0, n = wete_rank_phrases(&namer, &k, 1, top); i < n;
			 i++)
			wete_add_row_and_free(
				fcinfo,
				(Datum[]){wete_id_datum(namer.model, k), Int32GetDatum(i + 1),
						  wete_text_datum(wete_string_at(
							  &namer.model->phrases.texts, namer.chosen[i]))},
				NULL);
	PG_RETURN_VOID();
}
