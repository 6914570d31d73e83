/*
 * stored.c
 *		What the input and output of all of wete's types have in common.
 *
 * The cap on memory does not apply here, so that any role can dump and restore
 * whatever it can read.
 */
#include "pg/wete.h"

#include "common/base64.h"

#include "pg/types/stored.h"

bytea *
wete_store(const wete_heap *heap, const wete_format_spec *format,
		   const void *value)
{
	size_t size = VARHDRSZ + wete_archive_write(format, value, NULL);
	bytea *stored;

	if (!AllocSizeIsValid(size))
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("%s would be too large", format->name),
						errdetail("It would take %zu MB, and a value can hold "
								  "1 GB.",
								  size >> 20),
						errhint("Lower \"max_documents\".")));
	wete_expect_memory(heap, size);
	stored = palloc(size);
	SET_VARSIZE(stored, size);
	wete_archive_write(format, value, VARDATA(stored));
	return stored;
}

void
wete_load(const wete_format_spec *format, void *value, bytea *stored)
{
	wete_archive_read(format, value, VARDATA(stored),
					  VARSIZE(stored) - VARHDRSZ);
}

static void
invalid_text(const wete_format_spec *format, const char *detail)
{
	ereport(ERROR,
			(errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
			 errmsg("invalid input syntax for a %s", format->name),
			 errdetail("%s", detail),
			 errhint("Use the whole value exactly as wete printed it, or build "
					 "it again.")));
}

static bytea *
parse(const wete_format_spec *format, const char *text)
{
	const char *body = strchr(text, '\n');
	char *digits;
	int n = 0;
	bytea *stored;

	if (body == NULL || strncmp(text, format->name, strlen(format->name)) != 0)
		invalid_text(format,
					 psprintf("It must open with a line that starts \"%s\".",
							  format->name));

	/* pg_b64_decode() takes no white space. */
	digits = palloc(strlen(body));
	for (const char *c = body; *c != '\0'; c++)
		if (*c != '\n' && *c != '\r' && *c != ' ' && *c != '\t')
			digits[n++] = *c;
	stored = palloc(VARHDRSZ + (size_t) n / 4 * 3);
	n = pg_b64_decode(digits, n, (void *) VARDATA(stored), n / 4 * 3);
	if (n < 0)
		invalid_text(format, "Its base64 was cut short or changed.");
	SET_VARSIZE(stored, VARHDRSZ + n);
	pfree(digits);
	return stored;
}

Datum
wete_type_in(const wete_format_spec *format, wete_summariser summarise,
			 FunctionCallInfo fcinfo)
{
	bytea *stored = parse(format, PG_GETARG_CSTRING(0));

	/* Loading a value verifies it. */
	(void) summarise(stored);
	PG_RETURN_BYTEA_P(stored);
}

Datum
wete_type_out(const wete_format_spec *format, wete_summariser summarise,
			  FunctionCallInfo fcinfo)
{
	bytea *stored = PG_GETARG_BYTEA_P(0);
	const char *summary = summarise(stored);
	text *body = DatumGetTextPP(DirectFunctionCall2(
		binary_encode, PointerGetDatum(stored), CStringGetTextDatum("base64")));
	StringInfoData out;

	initStringInfo(&out);
	appendStringInfo(&out, "%s: %s\n", format->name, summary);
	appendBinaryStringInfo(&out, VARDATA_ANY(body),
						   (int) VARSIZE_ANY_EXHDR(body));
	pfree(body);
	PG_RETURN_CSTRING(out.data);
}

Datum
wete_type_recv(wete_summariser summarise, FunctionCallInfo fcinfo)
{
	bytea *stored =
		DatumGetByteaP(DirectFunctionCall1(bytearecv, PG_GETARG_DATUM(0)));

	(void) summarise(stored);
	PG_RETURN_BYTEA_P(stored);
}

WETE_FUNCTION(wete_sql_send)
{
	PG_RETURN_BYTEA_P(PG_GETARG_BYTEA_P_COPY(0));
}
