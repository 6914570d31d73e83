/*
 * persistent.c
 *		SQL functions of a persistent model.
 */
#include "pg/wete.h"

#include "base/best.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"
#include "pg/types/persistent.h"

static void
list_words(FunctionCallInfo fcinfo, const wete_persistent *model, size_t top)
{
	wete_heap heap = wete_call_heap();
	size_t n = model->facts.n_words;
	wete_best best = wete_best_create(&heap, Min(top, n));

	for (uint32 t = 0; t < model->facts.n_topics; t++)
	{
		best.n = 0;
		for (size_t i = 0; i < n; i++)
			if (model->topics[t * n + i] > 0)
				wete_best_offer(&best, i, model->topics[t * n + i]);
		wete_best_sort(&best);
		for (uint32 rank = 0; rank < best.n; rank++)
			wete_add_row_and_free(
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
		list_words(fcinfo, wete_persistent_arg(fcinfo, 0), top);
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_persistent_theta)
{
	wete_heap heap = wete_call_heap();
	wete_body body = wete_body_arg(&heap, fcinfo, 1);
	const wete_persistent *model = wete_persistent_arg(fcinfo, 0);
	const float *theta = wete_persistent_theta(&heap, model, &body);

	if (theta == NULL)
		PG_RETURN_NULL();
	return wete_float_array(theta, model->facts.n_topics);
}
