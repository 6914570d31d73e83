/*
 * embedding.c
 *		Reading a column of embeddings, whatever it holds.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"
#include "parser/parse_coerce.h"
#include "utils/lsyscache.h"

#include "base/limits.h"
#include "pg/attach/tagger.h"
#include "pg/runtime/convert.h"

/* A type such as pgvector's is read by its cast to real[]. */
wete_embedding_reader
wete_embedding_reader_for(Oid type)
{
	Oid base = getBaseType(type);
	Oid cast;

	if (base == FLOAT4ARRAYOID || base == FLOAT8ARRAYOID ||
		base == NUMERICARRAYOID || base == INT2ARRAYOID || base == INT4ARRAYOID)
		return (wete_embedding_reader){.can_read = true};
	if (find_coercion_pathway(FLOAT4ARRAYOID, type, COERCION_EXPLICIT, &cast) !=
		COERCION_PATH_FUNC)
		return (wete_embedding_reader){0};
	return (wete_embedding_reader){true, cast, get_func_nargs(cast)};
}

/*
 * A cast may also take a type modifier, and whether it is explicit.  It gives 0
 * if the current role may not call it.
 */
static Datum
cast_to_array(wete_embedding_reader reader, Datum value)
{
	LOCAL_FCINFO(call, 3);
	FmgrInfo function;

	if (!DatumGetBool(DirectFunctionCall2(has_function_privilege_id,
										  ObjectIdGetDatum(reader.cast),
										  CStringGetTextDatum("EXECUTE"))))
		return 0;
	fmgr_info(reader.cast, &function);
	InitFunctionCallInfoData(*call, &function, (short) reader.n_arguments,
							 InvalidOid, NULL, NULL);
	call->args[0] = (NullableDatum){.value = value};
	call->args[1] = (NullableDatum){.value = Int32GetDatum(-1)};
	call->args[2] = (NullableDatum){.value = BoolGetDatum(true)};
	value = FunctionCallInvoke(call);
	return call->isnull ? 0 : value;
}

/* Unlike a cast, this raises no error for a number out of range. */
static float
number_of(Datum element, Oid type)
{
	switch (type)
	{
		case FLOAT4OID:
			return DatumGetFloat4(element);
		case FLOAT8OID:
			return (float) DatumGetFloat8(element);
		case NUMERICOID:
			return (float) DatumGetFloat8(
				DirectFunctionCall1(numeric_float8_no_overflow, element));
		case INT2OID:
			return DatumGetInt16(element);
		default:
			return (float) DatumGetInt32(element);
	}
}

wete_vector
wete_read_embedding(wete_embedding_reader reader, Datum value)
{
	ArrayType *array;
	ArrayIterator elements;
	float *numbers;
	size_t n = 0;
	bool is_null;

	if (OidIsValid(reader.cast))
		value = cast_to_array(reader, value);
	if (!reader.can_read || value == 0)
		return (wete_vector){0};
	array = DatumGetArrayTypeP(value);
	if (ARR_NDIM(array) != 1 || ARR_DIMS(array)[0] > WETE_MAX_EMBEDDING)
		return (wete_vector){0};
	numbers = palloc(ARR_DIMS(array)[0] * sizeof(float));
	elements = array_create_iterator(array, 0, NULL);
	for (; array_iterate(elements, &value, &is_null); n++)
	{
		numbers[n] = is_null ? NAN : number_of(value, ARR_ELEMTYPE(array));
		if (!isfinite(numbers[n]))
			return (wete_vector){0};
	}
	return (wete_vector){numbers, n};
}

WETE_FUNCTION(wete_sql_usable_embedding)
{
	Oid type = get_fn_expr_argtype(fcinfo->flinfo, 0);
	wete_vector vector = wete_read_embedding(wete_embedding_reader_for(type),
											 PG_GETARG_DATUM(0));

	if (vector.n == 0 ||
		(PG_NARGS() > 1 && vector.n != (size_t) PG_GETARG_INT32(1)))
		PG_RETURN_NULL();
	return wete_float_array(vector.values, vector.n);
}
