/*
 * effect.c
 *		The aggregate wete_effect(theta, x).  Its state is a wete_sums in a
 *		float8[].
 */
#include "pg/wete.h"

#include <math.h>

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "utils/date.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"
#include "utils/typcache.h"

#include "analysis/effect.h"
#include "pg/aggregates/sums.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"

#define HEAD (sizeof(wete_sums) / sizeof(double))
#define EACH (sizeof(wete_share_sums) / sizeof(double))

static Datum
step(FunctionCallInfo fcinfo, double x)
{
	ArrayType *theta = PG_GETARG_ARRAYTYPE_P(1);
	size_t topics = wete_flat_length(theta);
	const float *shares = wete_array_data(theta);
	ArrayType *state = wete_writable_sums(fcinfo, HEAD, EACH, topics);
	bool finite = fabs(x) <= WETE_LARGEST_X;

	for (size_t k = 0; k < topics; k++)
		finite &= isfinite(shares[k]) != 0;
	if (!finite)
		ereport(
			ERROR,
			(errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
			 errmsg("x or theta is out of range"),
			 errdetail("Both must be finite, and x at most %g in size.",
					   WETE_LARGEST_X),
			 errhint("Leave such rows out with WHERE, or make their x NULL.")));
	wete_add_to_sums(wete_array_data(state), shares, topics, x);
	PG_RETURN_ARRAYTYPE_P(state);
}

WETE_FUNCTION(wete_sql_effect_float8)
{
	return step(fcinfo, PG_GETARG_FLOAT8(2));
}

WETE_FUNCTION(wete_sql_effect_boolean)
{
	return step(fcinfo, PG_GETARG_BOOL(2) ? 1 : 0);
}

/* Dates and times count in days. */
WETE_FUNCTION(wete_sql_effect_date)
{
	return step(fcinfo, DATE_NOT_FINITE(PG_GETARG_DATEADT(2))
							? INFINITY
							: (double) PG_GETARG_DATEADT(2));
}

WETE_FUNCTION(wete_sql_effect_timestamp)
{
	return step(fcinfo,
				TIMESTAMP_NOT_FINITE(PG_GETARG_TIMESTAMP(2))
					? INFINITY
					: (double) PG_GETARG_TIMESTAMP(2) / (double) USECS_PER_DAY);
}

/* A copy of the sums in an argument, or NULL if they are of no rows. */
static wete_sums *
sums_arg(FunctionCallInfo fcinfo, int n, size_t *topics)
{
	ArrayType *state = PG_GETARG_ARRAYTYPE_P_COPY(n);
	size_t length = wete_flat_length(state);

	*topics = (length - Min(length, HEAD)) / EACH;
	return length < HEAD ? NULL : wete_array_data(state);
}

WETE_FUNCTION(wete_sql_effect_combine)
{
	size_t topics;
	wete_sums *other = sums_arg(fcinfo, 1, &topics);
	ArrayType *state;

	if (other == NULL)
		return PG_GETARG_DATUM(0);
	state = wete_writable_sums(fcinfo, HEAD, EACH, topics);
	wete_merge_sums(wete_array_data(state), other, topics);
	PG_RETURN_ARRAYTYPE_P(state);
}

/* A retired topic is always 0, and gets no row. */
WETE_FUNCTION(wete_sql_effect_final)
{
	wete_heap heap = wete_call_heap();
	Oid type = get_element_type(get_func_rettype(fcinfo->flinfo->fn_oid));
	size_t topics;
	wete_sums *sums = sums_arg(fcinfo, 0, &topics);
	Datum *rows = palloc(topics * sizeof(Datum));
	const wete_effect *effects;
	TupleDesc columns;
	int n = 0;

	if (sums == NULL)
		PG_RETURN_NULL();
	effects = wete_find_effects(&heap, sums, topics);
	columns = lookup_rowtype_tupdesc_copy(type, -1);
	for (size_t k = 0; k < topics; k++)
	{
		Datum values[5] = {Int32GetDatum(k + 1)};
		bool nulls[5] = {false};

		assert(columns->natts == lengthof(values));
		wete_put_scores(values + 1, nulls + 1,
						(double[]){effects[k].mean, effects[k].slope,
								   effects[k].error, effects[k].p},
						4);
		if (effects[k].occurs)
			rows[n++] =
				HeapTupleGetDatum(heap_form_tuple(columns, values, nulls));
	}
	PG_RETURN_ARRAYTYPE_P(
		construct_array(rows, n, type, -1, false, TYPALIGN_DOUBLE));
}
