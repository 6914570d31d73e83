/*
 * doc.c
 *		wete_doc(): a document with its embedding, and what a report says of it.
 */
#include "pg/wete.h"

#include "access/htup_details.h"

#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"

WETE_FUNCTION(wete_sql_doc)
{
	wete_doc doc;

	if (fcinfo->flinfo->fn_extra == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(fcinfo->flinfo->fn_mcxt);

		fcinfo->flinfo->fn_extra = wete_result_columns(fcinfo);
		MemoryContextSwitchTo(caller);
	}
	if (((TupleDesc) fcinfo->flinfo->fn_extra)->natts != WETE_DOC_FIELDS)
		elog(ERROR, "type wete_doc has been altered");
	for (int i = 0; i < WETE_DOC_FIELDS; i++)
	{
		doc.values[i] = PG_GETARG_DATUM(i);
		doc.nulls[i] = PG_ARGISNULL(i);
	}
	return HeapTupleGetDatum(
		heap_form_tuple(fcinfo->flinfo->fn_extra, doc.values, doc.nulls));
}
