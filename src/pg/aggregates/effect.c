/*
 * effect.c
 *		The aggregate wete_effect(theta, x).  Its state is moments in a
 *		float8[].  adjusted.c has the forms with more arguments.
 */
#include "pg/wete.h"

#include <math.h>

#include "catalog/pg_type.h"
#include "utils/date.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "pg/aggregates/effect.h"
#include "pg/aggregates/sums.h"
#include "pg/aggregates/table.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"

#define SHAPE(topics) \
	((wete_moments_shape){2, (uint32_t) (topics), WETE_DEGREE_FOR_ROWS})
#define HEAD wete_moments_size(SHAPE(0))
#define EACH (wete_moments_size(SHAPE(1)) - HEAD)

double
wete_x_of(Datum value, Oid type)
{
	switch (type)
	{
		case FLOAT8OID:
			return DatumGetFloat8(value);
		case BOOLOID:
			return DatumGetBool(value) ? 1 : 0;
		case DATEOID:
			return DATE_NOT_FINITE(DatumGetDateADT(value))
					   ? INFINITY
					   : (double) DatumGetDateADT(value);
		default:
			assert(type == TIMESTAMPOID || type == TIMESTAMPTZOID);
			return TIMESTAMP_NOT_FINITE(DatumGetTimestamp(value))
					   ? INFINITY
					   : (double) DatumGetTimestamp(value) /
							 (double) USECS_PER_DAY;
	}
}

void
wete_check_effect_row(wete_moments_shape shape, const double *z,
					  const float *shares)
{
	bool finite = true;

	for (size_t i = 0; i < shape.variables; i++)
		finite &= fabs(z[i]) <= WETE_LARGEST_X;
	for (size_t k = 0; k < shape.topics; k++)
		finite &= isfinite(shares[k]) != 0;
	if (!finite)
		ereport(
			ERROR,
			(errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
			 shape.variables > 2 ? errmsg("x, adjust or theta is out of range")
								 : errmsg("x or theta is out of range"),
			 errdetail("Each number must be finite, and at most %g in size.",
					   WETE_LARGEST_X),
			 errhint("Leave such rows out with WHERE, or make their x NULL.")));
}

/* A retired topic is always 0, and gets no row. */
ArrayType *
wete_effects_array(const wete_heap *heap, Oid array_type,
				   wete_moments_shape shape, double *moments, size_t sets)
{
	wete_table table = wete_begin_table(heap, array_type);
	const wete_effect *effects =
		wete_find_effects(&table.heap, shape, moments, sets);

	for (size_t k = 0; k < shape.topics; k++)
	{
		Datum values[5] = {Int32GetDatum(k + 1)};
		bool nulls[5] = {false};

		assert(table.columns->natts == lengthof(values));
		wete_put_scores(values + 1, nulls + 1,
						(double[]){effects[k].mean, effects[k].slope,
								   effects[k].error, effects[k].p},
						4);
		if (effects[k].occurs)
			wete_add_to_table(&table, values, nulls);
	}
	return wete_end_table(&table);
}

static Datum
step(FunctionCallInfo fcinfo, Oid type)
{
	ArrayType *theta = PG_GETARG_ARRAYTYPE_P(1);
	wete_moments_shape shape = SHAPE(wete_flat_length(theta));
	ArrayType *state = wete_writable_sums(fcinfo, HEAD, EACH, shape.topics);
	double z[] = {1, wete_x_of(PG_GETARG_DATUM(2), type)};

	wete_check_effect_row(shape, z, wete_array_data(theta));
	wete_add_to_moments(shape, wete_array_data(state), z,
						wete_array_data(theta));
	PG_RETURN_ARRAYTYPE_P(state);
}

WETE_FUNCTION(wete_sql_effect_float8)
{
	return step(fcinfo, FLOAT8OID);
}

WETE_FUNCTION(wete_sql_effect_boolean)
{
	return step(fcinfo, BOOLOID);
}

WETE_FUNCTION(wete_sql_effect_date)
{
	return step(fcinfo, DATEOID);
}

WETE_FUNCTION(wete_sql_effect_timestamp)
{
	return step(fcinfo, TIMESTAMPOID);
}

/* A copy of the moments in an argument, or NULL if they are of no rows. */
static double *
moments_arg(FunctionCallInfo fcinfo, int n, wete_moments_shape *shape)
{
	ArrayType *state = PG_GETARG_ARRAYTYPE_P_COPY(n);
	size_t length = wete_flat_length(state);

	*shape = SHAPE((length - Min(length, HEAD)) / EACH);
	return length < HEAD ? NULL : wete_array_data(state);
}

WETE_FUNCTION(wete_sql_effect_combine)
{
	wete_moments_shape shape;
	double *other = moments_arg(fcinfo, 1, &shape);
	ArrayType *state;

	if (other == NULL)
		return PG_GETARG_DATUM(0);
	state = wete_writable_sums(fcinfo, HEAD, EACH, shape.topics);
	wete_merge_moments(shape, wete_array_data(state), other);
	PG_RETURN_ARRAYTYPE_P(state);
}

WETE_FUNCTION(wete_sql_effect_final)
{
	wete_heap heap = wete_call_heap();
	wete_moments_shape shape;
	double *moments = moments_arg(fcinfo, 0, &shape);

	if (moments == NULL)
		PG_RETURN_NULL();
	PG_RETURN_ARRAYTYPE_P(wete_effects_array(
		&heap, get_func_rettype(fcinfo->flinfo->fn_oid), shape, moments, 1));
}
