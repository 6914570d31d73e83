/*
 * convert.c
 *		Between Datums and the core's types.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"
#include "utils/tuplestore.h"

#include "base/utf8.h"

wete_string
wete_to_utf8(const char *data, int length)
{
	const char *converted;

	/* Such a database does not know its encoding; UTF-8 is the one we take. */
	if (GetDatabaseEncoding() == PG_SQL_ASCII &&
		!wete_is_text((wete_string){data, length}))
		ereport(
			ERROR,
			(errcode(ERRCODE_CHARACTER_NOT_IN_REPERTOIRE),
			 errmsg("text is not valid UTF-8"),
			 errdetail("In an SQL_ASCII database, wete reads text as UTF-8."),
			 errhint("Convert it first, as in convert_from(convert("
					 "convert_to(body, 'SQL_ASCII'), 'LATIN1', 'UTF8'), "
					 "'SQL_ASCII').")));
	converted = pg_server_to_any(data, length, PG_UTF8);
	return (wete_string){converted, converted == data ? (size_t) length
													  : strlen(converted)};
}

wete_string
wete_text_to_utf8(Datum value)
{
	text *unpacked = DatumGetTextPP(value);

	return wete_to_utf8(VARDATA_ANY(unpacked),
						(int) VARSIZE_ANY_EXHDR(unpacked));
}

/* NULL if the database's encoding lacks one of the characters. */
static char *
try_from_utf8(const char *data, int length)
{
	MemoryContext context = CurrentMemoryContext;
	char *volatile converted = NULL;

	/* A conversion holds nothing but memory, so its error can be dropped. */
	PG_TRY();
	{
		converted = pg_any_to_server(pnstrdup(data, length), length, PG_UTF8);
	}
	PG_CATCH();
	{
		if (geterrcode() != ERRCODE_UNTRANSLATABLE_CHARACTER)
			PG_RE_THROW();
		MemoryContextSwitchTo(context);
		FlushErrorState();
	}
	PG_END_TRY();
	return converted;
}

/*
 * A word can hold characters that the database cannot, if its text had them
 * as HTML references or its model came from elsewhere.  They show as <U+4E2D>.
 */
char *
wete_from_utf8(wete_string string)
{
	char *whole = try_from_utf8(string.data, (int) string.length);
	StringInfoData out;

	if (whole != NULL)
		return whole;
	initStringInfo(&out);
	for (const char *at = string.data; at < string.data + string.length;)
	{
		int length = pg_utf_mblen((const unsigned char *) at);
		char *character = try_from_utf8(at, length);

		CHECK_FOR_INTERRUPTS();
		if (character != NULL)
			appendStringInfoString(&out, character);
		else
			appendStringInfo(&out, "<U+%04X>",
							 utf8_to_unicode((const unsigned char *) at));
		at += length;
	}
	return out.data;
}

Datum
wete_text_datum(wete_string string)
{
	CHECK_FOR_INTERRUPTS();
	if (GetDatabaseEncoding() != PG_UTF8)
		return CStringGetTextDatum(wete_from_utf8(string));
	return PointerGetDatum(
		cstring_to_text_with_len(string.data, (int) string.length));
}

Datum
wete_text_array(Datum *texts, size_t n)
{
	return PointerGetDatum(
		construct_array(texts, (int) n, TEXTOID, -1, false, TYPALIGN_INT));
}

/* Built by hand: construct_array() would be a tenth of scoring a short text. */
Datum
wete_float_array(const float *values, size_t n)
{
	size_t size = ARR_OVERHEAD_NONULLS(1) + n * sizeof(float);
	ArrayType *array = palloc0(size);

	SET_VARSIZE(array, size);
	ARR_NDIM(array) = 1;
	ARR_ELEMTYPE(array) = FLOAT4OID;
	ARR_DIMS(array)[0] = (int) n;
	ARR_LBOUND(array)[0] = 1;
	memcpy(wete_array_data(array), values, n * sizeof(float));
	return PointerGetDatum(array);
}

void *
wete_copy_varlena(MemoryContext context, const void *value)
{
	return memcpy(MemoryContextAlloc(context, VARSIZE(value)), value,
				  VARSIZE(value));
}

/* ARR_DATA_PTR(), which -Wextra objects to. */
void *
wete_array_data(ArrayType *array)
{
	size_t offset = ARR_HASNULL(array) ? (size_t) array->dataoffset
									   : ARR_OVERHEAD_NONULLS(ARR_NDIM(array));

	return (char *) array + offset;
}

/* For a function that returns a row. */
TupleDesc
wete_result_columns(FunctionCallInfo fcinfo)
{
	TupleDesc columns;

	if (get_call_result_type(fcinfo, NULL, &columns) != TYPEFUNC_COMPOSITE)
		elog(ERROR, "return type must be a row type");
	return BlessTupleDesc(columns);
}

/* One C function serves both the text and the text[] form of an SQL one. */
bool
wete_arg_is_array(FunctionCallInfo fcinfo, int n)
{
	return get_fn_expr_argtype(fcinfo->flinfo, n) == TEXTARRAYOID;
}

/* NULL and empty tokens are skipped. */
wete_body
wete_body_arg(FunctionCallInfo fcinfo, int n)
{
	wete_body body = {.ready_made = wete_arg_is_array(fcinfo, n)};
	wete_string *tokens;
	Datum *elements;
	bool *nulls;
	int count;

	if (!body.ready_made)
	{
		body.text = wete_text_to_utf8(PG_GETARG_DATUM(n));
		return body;
	}
	deconstruct_array(PG_GETARG_ARRAYTYPE_P(n), TEXTOID, -1, false,
					  TYPALIGN_INT, &elements, &nulls, &count);
	body.tokens = tokens = WETE_NEW(WETE_CURRENT_HEAP, wete_string, count);
	for (int i = 0; i < count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		if (nulls[i])
			continue;
		tokens[body.n_tokens] = wete_text_to_utf8(elements[i]);
		body.n_tokens += tokens[body.n_tokens].length > 0;
	}
	return body;
}

/* As with LIMIT, NULL asks for all. */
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

/* Start a result of rows, which wete_add_row() then fills. */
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

/* The values that are passed by reference are freed.  nulls may be NULL. */
void
wete_add_row(FunctionCallInfo fcinfo, Datum *values, bool *nulls)
{
	ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	TupleDesc columns = result->setDesc;
	bool none[16] = {false};

	CHECK_FOR_INTERRUPTS();
	if (nulls == NULL)
		nulls = none;
	tuplestore_putvalues(result->setResult, columns, values, nulls);
	for (int i = 0; i < columns->natts; i++)
		if (!nulls[i] && TupleDescAttr(columns, i)->attlen == -1)
			pfree(DatumGetPointer(values[i]));
}
