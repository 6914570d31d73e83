/*
 * mean.c
 *		The aggregate wete_mean().
 *
 * Its state is a float8[] of a count and then the sums, or empty at first.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"

#include "pg/runtime/convert.h"

static size_t
checked_length(ArrayType *array)
{
	if (ARR_NDIM(array) > 1 || array_contains_nulls(array))
		ereport(ERROR, (errcode(ERRCODE_DATA_EXCEPTION),
						errmsg("array must be flat and hold no NULL"),
						errhint("Pass the results of wete_theta().")));
	return ARR_NDIM(array) ? ARR_DIMS(array)[0] : 0;
}

/* The state, ready to be changed in place and to take n sums. */
static ArrayType *
writable_state(FunctionCallInfo fcinfo, size_t n)
{
	ArrayType *state = AggCheckCallContext(fcinfo, NULL)
						   ? PG_GETARG_ARRAYTYPE_P(0)
						   : PG_GETARG_ARRAYTYPE_P_COPY(0);
	size_t length = checked_length(state);

	if (length == 0)
	{
		Datum *zeros = palloc((n + 1) * sizeof(Datum));

		for (size_t i = 0; i <= n; i++)
			zeros[i] = Float8GetDatum(0);
		return construct_array(zeros, (int) n + 1, FLOAT8OID, sizeof(float8),
							   FLOAT8PASSBYVAL, TYPALIGN_DOUBLE);
	}
	if (length != n + 1)
		ereport(
			ERROR,
			(errcode(ERRCODE_DATA_EXCEPTION), errmsg("arrays differ in length"),
			 errdetail("One has %zu elements, and another %zu.", length - 1, n),
			 errhint("Average the thetas of one model at a time.")));
	return state;
}

WETE_FUNCTION(wete_sql_mean_step)
{
	ArrayType *theta = DatumGetArrayTypeP(PG_GETARG_DATUM(1));
	size_t n = checked_length(theta);
	ArrayType *state = writable_state(fcinfo, n);
	const float *values = wete_array_data(theta);
	double *sums = wete_array_data(state);

	sums[0]++;
	for (size_t i = 0; i < n; i++)
		sums[i + 1] += values[i];
	PG_RETURN_ARRAYTYPE_P(state);
}

WETE_FUNCTION(wete_sql_mean_combine)
{
	ArrayType *other = PG_GETARG_ARRAYTYPE_P(1);
	size_t length = checked_length(other);
	const double *values = wete_array_data(other);
	ArrayType *state;
	double *sums;

	if (length == 0)
		return PG_GETARG_DATUM(0);
	state = writable_state(fcinfo, length - 1);
	sums = wete_array_data(state);
	for (size_t i = 0; i < length; i++)
		sums[i] += values[i];
	PG_RETURN_ARRAYTYPE_P(state);
}

WETE_FUNCTION(wete_sql_mean_final)
{
	ArrayType *state = PG_GETARG_ARRAYTYPE_P(0);
	size_t length = checked_length(state);
	const double *sums = wete_array_data(state);
	float *means = palloc(length * sizeof(float));

	if (length <= 1)
		PG_RETURN_NULL();
	for (size_t i = 1; i < length; i++)
		means[i - 1] = (float) (sums[i] / sums[0]);
	return wete_float_array(means, length - 1);
}
