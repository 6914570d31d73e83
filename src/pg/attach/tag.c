/*
 * tag.c
 *		A row's tag, whatever the row holds.
 *
 * Tagging may not fail a write.  So an embedding that the model cannot take is
 * passed over, and a text that cannot be read gets no topic.
 */
#include "pg/wete.h"

#include "access/detoast.h"
#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"
#include "parser/parse_coerce.h"
#include "utils/lsyscache.h"

#include "base/limits.h"
#include "pg/attach/attach.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"

/*
 * A UTF-8 text under this size is always read, so it is spared a
 * subtransaction.
 */
#define SAFE_BYTES 16384

bool
wete_is_text_type(Oid type)
{
	return IsBinaryCoercible(type, TEXTOID) || getBaseType(type) == BPCHAROID;
}

/*
 * The function that casts a type such as pgvector's to real[], if there is one
 * and this role may call it.
 */
static Oid
cast_to_array(Oid type)
{
	Oid function;

	if (find_coercion_pathway(FLOAT4ARRAYOID, type, COERCION_EXPLICIT,
							  &function) != COERCION_PATH_FUNC ||
		get_func_nargs(function) != 1 ||
		!DatumGetBool(DirectFunctionCall2(has_function_privilege_id,
										  ObjectIdGetDatum(function),
										  CStringGetTextDatum("EXECUTE"))))
		return InvalidOid;
	return function;
}

static bool
is_number_array(Oid type)
{
	return type == FLOAT4ARRAYOID || type == FLOAT8ARRAYOID ||
		   type == NUMERICARRAYOID || type == INT2ARRAYOID ||
		   type == INT4ARRAYOID;
}

bool
wete_is_embedding_type(Oid type)
{
	return is_number_array(getBaseType(type)) ||
		   OidIsValid(cast_to_array(type));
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

/* The numbers of an embedding; or none, if no model could take it. */
static wete_vector
usable_embedding(Datum value, Oid type)
{
	ArrayType *array;
	ArrayIterator elements;
	float *numbers;
	size_t n = 0;
	bool is_null;

	if (!is_number_array(getBaseType(type)))
	{
		Oid cast = cast_to_array(type);

		if (!OidIsValid(cast))
			return (wete_vector){0};
		value = OidFunctionCall1(cast, value);
	}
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

typedef struct tagging
{
	wete_scorer *scorer;
	wete_doc doc;
	wete_vector embedding;
	wete_tag tag;
} tagging;

static void
score(void *arg)
{
	tagging *self = arg;
	const wete_model *model = self->scorer->model;
	wete_heap heap = wete_call_heap();
	wete_body body = wete_body_of(&heap, &self->doc);
	wete_tag tag = self->tag;
	const float *theta;

	if (self->embedding.n > 0 &&
		self->embedding.n == model->landmarks.space.given)
	{
		body.embedding = self->embedding.values;
		body.dimensions = self->embedding.n;
	}
	theta = wete_score(&heap, self->scorer, &body);
	tag.nulls[0] = theta == NULL;
	if (theta != NULL)
		tag.values[0] = UInt32GetDatum(
			wete_id_of(model, wete_largest(theta, model->shape.n_topics)));
	tag.nulls[1] = model->fit.uses == NULL;
	if (model->fit.uses != NULL)
		tag.values[1] = Float4GetDatum(wete_fit(&heap, self->scorer, &body));
	self->tag = tag;
}

static bool
is_fault_of_text(int sqlstate)
{
	int category = ERRCODE_TO_CATEGORY(sqlstate);

	return category == ERRCODE_DATA_EXCEPTION ||
		   category == ERRCODE_INSUFFICIENT_RESOURCES ||
		   category == ERRCODE_PROGRAM_LIMIT_EXCEEDED;
}

wete_tag
wete_tag_row(wete_scorer *scorer, Datum body, Datum embedding,
			 Oid embedding_type)
{
	tagging self = {
		scorer, {{body}, {body == 0, true}}, .tag.nulls = {true, true}};

	if (body == 0 && !OidIsValid(embedding_type))
		return self.tag;
	if (embedding != 0)
		self.embedding = usable_embedding(embedding, embedding_type);
	if (body == 0 || (GetDatabaseEncoding() == PG_UTF8 &&
					  toast_raw_datum_size(body) < SAFE_BYTES))
		score(&self);
	else if (!wete_attempt(score, &self, is_fault_of_text))
		ereport(WARNING,
				(errmsg("a row's text could not be read, so it has no topic"),
				 errhint("wete_topic() of that text tells why.")));
	return self.tag;
}

static Datum
argument_or_zero(FunctionCallInfo fcinfo, int n)
{
	return n < PG_NARGS() && !PG_ARGISNULL(n) ? PG_GETARG_DATUM(n) : 0;
}

/* wete_tag(model, body [, embedding]) */
WETE_FUNCTION(wete_sql_tag)
{
	Oid type =
		PG_NARGS() > 2 ? get_fn_expr_argtype(fcinfo->flinfo, 2) : InvalidOid;
	TupleDesc fields;
	wete_tag tag;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	tag = wete_tag_row(wete_scorer_arg(fcinfo, 0), argument_or_zero(fcinfo, 1),
					   argument_or_zero(fcinfo, 2), type);
	get_call_result_type(fcinfo, NULL, &fields);
	return HeapTupleGetDatum(
		heap_form_tuple(BlessTupleDesc(fields), tag.values, tag.nulls));
}

WETE_FUNCTION(wete_sql_usable_embedding)
{
	Oid type = get_fn_expr_argtype(fcinfo->flinfo, 0);
	wete_vector vector = usable_embedding(PG_GETARG_DATUM(0), type);

	if (vector.n == 0 ||
		(PG_NARGS() > 1 && vector.n != (size_t) PG_GETARG_INT32(1)))
		PG_RETURN_NULL();
	return wete_float_array(vector.values, vector.n);
}
