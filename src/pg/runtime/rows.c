/*
 * rows.c
 *		Results that are rows.
 */
#include "pg/wete.h"

#include <math.h>

#include "utils/tuplestore.h"

#include "pg/runtime/rows.h"

TupleDesc
wete_result_columns(FunctionCallInfo fcinfo)
{
	TupleDesc columns;

	if (get_call_result_type(fcinfo, NULL, &columns) != TYPEFUNC_COMPOSITE)
		elog(ERROR, "return type must be a row type");
	return BlessTupleDesc(columns);
}

void
wete_begin_rows(FunctionCallInfo fcinfo)
{
	ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	MemoryContext caller;

	if (result == NULL || !IsA(result, ReturnSetInfo) ||
		!(result->allowedModes & SFRM_Materialize) ||
		result->expectedDesc == NULL)
		ereport(ERROR, (errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
						errmsg("set-valued function called in context that "
							   "cannot accept a set")));
	caller = MemoryContextSwitchTo(result->econtext->ecxt_per_query_memory);
	result->returnMode = SFRM_Materialize;
	result->setDesc = CreateTupleDescCopy(result->expectedDesc);
	result->setResult = tuplestore_begin_heap(
		(result->allowedModes & SFRM_Materialize_Random) != 0, false, work_mem);
	MemoryContextSwitchTo(caller);
}

void
wete_add_row_and_free(FunctionCallInfo fcinfo, Datum *values, bool *nulls)
{
	ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	TupleDesc columns = result->setDesc;
	bool none[16] = {false};

	assert((size_t) columns->natts <= lengthof(none));
	CHECK_FOR_INTERRUPTS();
	if (nulls == NULL)
		nulls = none;
	tuplestore_putvalues(result->setResult, columns, values, nulls);
	for (int i = 0; i < columns->natts; i++)
		if (!nulls[i] && TupleDescAttr(columns, i)->attlen == -1)
			pfree(DatumGetPointer(values[i]));
}

void
wete_put_scores(Datum *values, bool *nulls, const double *scores, size_t n)
{
	for (size_t i = 0; i < n; i++)
	{
		values[i] = Float8GetDatum(scores[i]);
		nulls[i] = isnan(scores[i]);
	}
}
