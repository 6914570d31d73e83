/*
 * sums.c
 *		The state of an aggregate over thetas.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"

#include "pg/aggregates/sums.h"

size_t
wete_flat_length(ArrayType *array)
{
	if (ARR_NDIM(array) > 1 || array_contains_nulls(array))
		ereport(ERROR, (errcode(ERRCODE_DATA_EXCEPTION),
						errmsg("array must be flat and hold no NULL"),
						errhint("Pass the results of wete_theta().")));
	return ARR_NDIM(array) ? ARR_DIMS(array)[0] : 0;
}

ArrayType *
wete_writable_sums(FunctionCallInfo fcinfo, size_t head, size_t each,
				   size_t topics)
{
	ArrayType *state = AggCheckCallContext(fcinfo, NULL)
						   ? PG_GETARG_ARRAYTYPE_P(0)
						   : PG_GETARG_ARRAYTYPE_P_COPY(0);
	size_t length = wete_flat_length(state);
	size_t wanted = head + each * topics;

	if (length == 0)
	{
		Datum *zeros = palloc(wanted * sizeof(Datum));

		for (size_t i = 0; i < wanted; i++)
			zeros[i] = Float8GetDatum(0);
		return construct_array(zeros, (int) wanted, FLOAT8OID, sizeof(float8),
							   FLOAT8PASSBYVAL, TYPALIGN_DOUBLE);
	}
	if (length != wanted)
		ereport(ERROR, (errcode(ERRCODE_DATA_EXCEPTION),
						errmsg("arrays differ in length"),
						errdetail("One has %zu elements, and another %zu.",
								  (length - Min(head, length)) / each, topics),
						errhint("Pass the thetas of one model at a time.")));
	return state;
}
