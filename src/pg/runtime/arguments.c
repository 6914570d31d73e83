/*
 * arguments.c
 *		Reading and checking the arguments that many functions take.
 */
#include "pg/wete.h"

#include "access/detoast.h"
#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "base/limits.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"

const wete_size_spec wete_number_of_topics = {.name = "number of topics",
											  .most = WETE_MAX_TOPICS};

int32
wete_check_size(const wete_size_spec *spec, Datum value, bool is_null)
{
	int32 size = is_null ? 0 : DatumGetInt32(value);

	if ((size < 1 || size > spec->most) && !(is_null && spec->is_optional))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("invalid %s: %s", spec->name,
							   is_null ? "NULL" : psprintf("%d", size)),
						errhint("Give a number from 1 to %d.", spec->most)));
	return size;
}

void *
wete_detoast(wete_heap *heap, Datum value)
{
	if (VARATT_IS_EXTENDED(DatumGetPointer(value)))
		wete_charge(heap, toast_raw_datum_size(value));
	return PG_DETOAST_DATUM(value);
}

void *
wete_detoast_copy(wete_heap *heap, Datum value)
{
	wete_charge(heap, toast_raw_datum_size(value));
	return PG_DETOAST_DATUM_COPY(value);
}

/*
 * A caller need not say what types it passes.  Then the declared one must do,
 * but before release 1.2 a transition function declared "any".
 */
wete_body_form
wete_form_of_arg(FunctionCallInfo fcinfo, int n)
{
	Oid type = get_fn_expr_argtype(fcinfo->flinfo, n);

	if (!OidIsValid(type) && fcinfo->flinfo != NULL)
	{
		Oid *declared;
		int count;

		get_func_signature(fcinfo->flinfo->fn_oid, &declared, &count);
		type = n < count ? declared[n] : InvalidOid;
	}
	if (type == TEXTOID)
		return WETE_BODY_TEXT;
	if (type == TEXTARRAYOID)
		return WETE_BODY_TOKENS;
	if (!type_is_rowtype(type))
		ereport(ERROR,
				(errcode(ERRCODE_INDETERMINATE_DATATYPE),
				 errmsg("could not determine the type of a document"),
				 errdetail("It must be text, text[] or wete_doc, and the "
						   "function's caller did not say which."),
				 errhint("Run ALTER EXTENSION wete UPDATE.")));
	return WETE_BODY_DOC;
}

/* Text in UTF-8, with any copy that converting it takes charged to the heap. */
static wete_string
read_text(wete_heap *heap, text *value)
{
	wete_string string =
		wete_to_utf8(VARDATA_ANY(value), (int) VARSIZE_ANY_EXHDR(value));

	if (string.data != VARDATA_ANY(value))
		wete_charge(heap, string.length);
	return string;
}

static wete_body
read_tokens(wete_heap *heap, ArrayType *array)
{
	wete_string *tokens = WETE_NEW(
		heap, wete_string, ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array)));
	ArrayMetaState element = {.typlen = -1, .typalign = TYPALIGN_INT};
	ArrayIterator elements = array_create_iterator(array, 0, &element);
	size_t n = 0;
	Datum token;
	bool is_null;

	while (array_iterate(elements, &token, &is_null))
	{
		CHECK_FOR_INTERRUPTS();
		if (is_null)
			continue;
		tokens[n] = read_text(heap, DatumGetTextPP(token));
		n += tokens[n].length > 0;
	}
	return (wete_body){.ready_made = true, .n_tokens = n, .tokens = tokens};
}

static wete_vector
read_vector(ArrayType *array, const char *what)
{
	int n = ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));

	if (ARR_NDIM(array) > 1)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("%s must be a one-dimensional array", what),
						errhint("Give one %s in each row.", what)));
	if (array_contains_nulls(array))
		ereport(ERROR,
				(errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				 errmsg("%s has a NULL element", what),
				 errdetail("It has %d elements.", n),
				 errhint("Replace the element, or leave the %s out.", what)));
	return (wete_vector){wete_array_data(array), n};
}

wete_doc
wete_doc_arg(wete_heap *heap, FunctionCallInfo fcinfo, int n)
{
	HeapTupleHeader header = wete_detoast(heap, PG_GETARG_DATUM(n));
	HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(header),
						   .t_data = header};
	TupleDesc fields = lookup_rowtype_tupdesc(HeapTupleHeaderGetTypeId(header),
											  HeapTupleHeaderGetTypMod(header));
	wete_doc doc;

	if (fields->natts != WETE_DOC_FIELDS ||
		TupleDescAttr(fields, WETE_DOC_BODY)->atttypid != TEXTOID ||
		TupleDescAttr(fields, WETE_DOC_EMBEDDING)->atttypid != FLOAT4ARRAYOID ||
		TupleDescAttr(fields, WETE_DOC_CLASS)->atttypid != TEXTOID)
		elog(ERROR, "type wete_doc has been altered");
	heap_deform_tuple(&tuple, fields, doc.values, doc.nulls);
	ReleaseTupleDesc(fields);
	return doc;
}

wete_body
wete_body_of(wete_heap *heap, const wete_doc *doc)
{
	wete_body body = {.text = {"", 0}};

	if (!doc->nulls[WETE_DOC_BODY])
		body.text =
			read_text(heap, wete_detoast(heap, doc->values[WETE_DOC_BODY]));
	if (!doc->nulls[WETE_DOC_EMBEDDING])
	{
		wete_vector vector = read_vector(
			wete_detoast(heap, doc->values[WETE_DOC_EMBEDDING]), "embedding");

		body.embedding = vector.values;
		body.dimensions = vector.n;
	}
	return body;
}

wete_body
wete_body_arg(wete_heap *heap, FunctionCallInfo fcinfo, int n)
{
	wete_body_form form = wete_form_of_arg(fcinfo, n);
	wete_body body;
	wete_doc doc;

	if (form == WETE_BODY_TOKENS)
		return read_tokens(heap, wete_detoast(heap, PG_GETARG_DATUM(n)));
	if (form == WETE_BODY_TEXT)
		return (wete_body){
			.text = read_text(heap, wete_detoast(heap, PG_GETARG_DATUM(n)))};
	doc = wete_doc_arg(heap, fcinfo, n);
	body = wete_body_of(heap, &doc);
	if (!doc.nulls[WETE_DOC_CLASS])
		body.category =
			read_text(heap, wete_detoast(heap, doc.values[WETE_DOC_CLASS]));
	return body;
}

wete_vector
wete_vector_arg(wete_heap *heap, FunctionCallInfo fcinfo, int n)
{
	return read_vector(wete_detoast(heap, PG_GETARG_DATUM(n)), "vector");
}

size_t
wete_top_arg(FunctionCallInfo fcinfo, int n)
{
	int32 top = PG_ARGISNULL(n) ? PG_INT32_MAX : PG_GETARG_INT32(n);

	if (top < 0)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("\"top\" must not be negative"),
						errdetail("It is %d.", top),
						errhint("Give the number of results that you want, or "
								"NULL for all.")));
	return top;
}
