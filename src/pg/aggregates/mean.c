/*
 * mean.c
 *		The aggregate wete_mean().
 *
 * Its state is a float8[] of a count and then the sums, or empty at first.
 */
#include "pg/wete.h"

#include "pg/aggregates/sums.h"
#include "pg/runtime/convert.h"

WETE_FUNCTION(wete_sql_mean_step)
{
	ArrayType *theta = DatumGetArrayTypeP(PG_GETARG_DATUM(1));
	size_t n = wete_flat_length(theta);
	ArrayType *state = wete_writable_sums(fcinfo, 1, 1, n);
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
	size_t length = wete_flat_length(other);
	const double *values = wete_array_data(other);
	ArrayType *state;
	double *sums;

	if (length == 0)
		return PG_GETARG_DATUM(0);
	state = wete_writable_sums(fcinfo, 1, 1, length - 1);
	sums = wete_array_data(state);
	for (size_t i = 0; i < length; i++)
		sums[i] += values[i];
	PG_RETURN_ARRAYTYPE_P(state);
}

WETE_FUNCTION(wete_sql_mean_final)
{
	ArrayType *state = PG_GETARG_ARRAYTYPE_P(0);
	size_t length = wete_flat_length(state);
	const double *sums = wete_array_data(state);
	float *means = palloc(length * sizeof(float));

	if (length <= 1)
		PG_RETURN_NULL();
	for (size_t i = 1; i < length; i++)
		means[i - 1] = (float) (sums[i] / sums[0]);
	return wete_float_array(means, length - 1);
}
