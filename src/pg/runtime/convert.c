/*
 * convert.c
 *		Between Datums and the core's types.
 */
#include "pg/wete.h"

#if PG_VERSION_NUM < 140000
#include <unicode/ucnv.h>
#include <unicode/uset.h>
#endif

#include "catalog/namespace.h"
#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"

#include "base/utf8.h"
#include "pg/runtime/convert.h"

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

/* Does the database's encoding have this UTF-8 character? */
#if PG_VERSION_NUM >= 140000
static bool
can_hold(const char *character, int length)
{
	Oid conversion = FindDefaultConversionProc(PG_UTF8, GetDatabaseEncoding());
	unsigned char out[MAX_MULTIBYTE_CHAR_LEN * MAX_CONVERSION_GROWTH + 1];

	/* With no conversion at all, converting the whole text will say so. */
	return !OidIsValid(conversion) ||
		   pg_do_encoding_conversion_buf(conversion, PG_UTF8,
										 GetDatabaseEncoding(),
										 (unsigned char *) character, length,
										 out, sizeof(out), true) == length;
}
#else
/* PostgreSQL 13 cannot try a conversion without an error, so ICU is asked. */
static bool
can_hold(const char *character, int length pg_attribute_unused())
{
	static USet *held = NULL;
	const char *name = get_encoding_name_for_icu(GetDatabaseEncoding());
	UErrorCode status = U_ZERO_ERROR;

	if (held == NULL && name != NULL && (held = uset_openEmpty()) != NULL)
	{
		UConverter *converter = ucnv_open(name, &status);

		ucnv_getUnicodeSet(converter, held, UCNV_ROUNDTRIP_SET, &status);
		ucnv_close(converter);
	}
	return held == NULL ||
		   uset_contains(held, (UChar32) utf8_to_unicode(
								   (const unsigned char *) character));
}
#endif

static bool
needs_no_conversion(void)
{
	return GetDatabaseEncoding() == PG_UTF8 ||
		   GetDatabaseEncoding() == PG_SQL_ASCII;
}

char *
wete_from_utf8(wete_string string)
{
	StringInfoData held;
	char *converted;

	if (needs_no_conversion())
		return pnstrdup(string.data, string.length);
	initStringInfo(&held);
	for (const char *at = string.data; at < string.data + string.length;)
	{
		int length = pg_utf_mblen((const unsigned char *) at);

		CHECK_FOR_INTERRUPTS();
		if (length == 1 || can_hold(at, length))
			appendBinaryStringInfo(&held, at, length);
		else
			appendStringInfo(&held, "<U+%04X>",
							 utf8_to_unicode((const unsigned char *) at));
		at += length;
	}
	converted = pg_any_to_server(held.data, held.len, PG_UTF8);
	if (converted != held.data)
		pfree(held.data);
	return converted;
}

/* Write a string as a text value, unless out is NULL, and return its size. */
static size_t
write_text(wete_string string, char *out)
{
	char *converted = NULL;

	CHECK_FOR_INTERRUPTS();
	if (!needs_no_conversion())
	{
		converted = wete_from_utf8(string);
		string = (wete_string){converted, strlen(converted)};
	}
	if (out != NULL)
	{
		SET_VARSIZE(out, VARHDRSZ + string.length);
		memcpy(VARDATA(out), string.data, string.length);
	}
	if (converted != NULL)
		pfree(converted);
	return VARHDRSZ + string.length;
}

Datum
wete_text_datum(wete_string string)
{
	char *value = palloc(write_text(string, NULL));

	write_text(string, value);
	return PointerGetDatum(value);
}

/* An array of one dimension and no NULLs, with its elements still to fill. */
static ArrayType *
new_array(Oid type, size_t n, size_t bytes)
{
	ArrayType *array = palloc0(ARR_OVERHEAD_NONULLS(1) + bytes);

	SET_VARSIZE(array, ARR_OVERHEAD_NONULLS(1) + bytes);
	ARR_NDIM(array) = 1;
	ARR_ELEMTYPE(array) = type;
	ARR_DIMS(array)[0] = (int) n;
	ARR_LBOUND(array)[0] = 1;
	return array;
}

Datum
wete_text_array(const wete_heap *heap, const wete_strings *strings,
				const uint32_t *picks, size_t n)
{
	size_t bytes = 0;
	ArrayType *array;
	char *out;

	if (n == 0)
		return PointerGetDatum(construct_empty_array(TEXTOID));
	for (size_t i = 0; i < n; i++)
		bytes += INTALIGN(
			write_text(wete_string_at(strings, picks ? picks[i] : i), NULL));
	if (!AllocSizeIsValid(ARR_OVERHEAD_NONULLS(1) + bytes))
		ereport(ERROR,
				(errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				 errmsg("too many words for one array"),
				 errdetail("They take %zu MB, and a value can hold 1 GB.",
						   bytes >> 20),
				 errhint("Split the text into shorter parts.")));
	wete_expect_memory(heap, bytes);
	array = new_array(TEXTOID, n, bytes);
	out = wete_array_data(array);
	for (size_t i = 0; i < n; i++)
		out += INTALIGN(
			write_text(wete_string_at(strings, picks ? picks[i] : i), out));
	return PointerGetDatum(array);
}

/* Built by hand: construct_array() would be a tenth of scoring a short text. */
Datum
wete_float_array(const float *values, size_t n)
{
	ArrayType *array = new_array(FLOAT4OID, n, n * sizeof(float));

	memcpy(wete_array_data(array), values, n * sizeof(float));
	return PointerGetDatum(array);
}

void *
wete_copy_varlena(MemoryContext context, const void *value)
{
	size_t size = VARSIZE_ANY(value);

	return memcpy(MemoryContextAlloc(context, size), value, size);
}

void *
wete_array_data(ArrayType *array)
{
	size_t offset = ARR_HASNULL(array) ? (size_t) array->dataoffset
									   : ARR_OVERHEAD_NONULLS(ARR_NDIM(array));

	return (char *) array + offset;
}
