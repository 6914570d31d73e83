/*
 * stored.c
 *		What the input and output of all of wete's types have in common.
 *
 * A value is an archive inside a varlena.  Its binary form is that archive,
 * and its text form a line of summary followed by the archive in base64.
 */
#include "pg/wete.h"

#include "pg/stored.h"

bytea *
wete_store(const wete_format_spec *format, const void *value)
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
	stored = palloc(size);
	SET_VARSIZE(stored, size);
	wete_archive_write(format, value, VARDATA(stored));
	return stored;
}

/* The value points into the varlena, which must have a full header. */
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
	MemoryContext context = CurrentMemoryContext;
	volatile Datum decoded = 0;

	if (body == NULL || strncmp(text, format->name, strlen(format->name)) != 0)
		invalid_text(format, psprintf("It must open with a line that starts "
									  "\"%s\".",
									  format->name));
	PG_TRY();
	{
		decoded = DirectFunctionCall2(binary_decode, CStringGetTextDatum(body),
									  CStringGetTextDatum("base64"));
	}
	PG_CATCH();
	{
		if (geterrcode() != ERRCODE_INVALID_PARAMETER_VALUE)
			PG_RE_THROW();
		MemoryContextSwitchTo(context);
		FlushErrorState();
		invalid_text(format, "Its base64 was cut short or changed.");
	}
	PG_END_TRY();
	return DatumGetByteaP(decoded);
}

static void *
verified(const wete_type *type, bytea *stored)
{
	void *value = palloc0(type->size);

	if (type->start != NULL)
		type->start(value);
	wete_load(type->format, value, stored);
	return value;
}

Datum
wete_type_in(const wete_type *type, FunctionCallInfo fcinfo)
{
	bytea *stored = parse(type->format, PG_GETARG_CSTRING(0));

	verified(type, stored);
	PG_RETURN_BYTEA_P(stored);
}

Datum
wete_type_out(const wete_type *type, FunctionCallInfo fcinfo)
{
	bytea *stored = PG_GETARG_BYTEA_P(0);
	const char *summary = type->summarise(verified(type, stored));
	text *body = DatumGetTextPP(DirectFunctionCall2(
		binary_encode, PointerGetDatum(stored), CStringGetTextDatum("base64")));
	StringInfoData out;

	initStringInfo(&out);
	appendStringInfo(&out, "%s: %s\n", type->format->name, summary);
	appendBinaryStringInfo(&out, VARDATA_ANY(body),
						   (int) VARSIZE_ANY_EXHDR(body));
	pfree(body);
	PG_RETURN_CSTRING(out.data);
}

Datum
wete_type_recv(const wete_type *type, FunctionCallInfo fcinfo)
{
	bytea *stored =
		DatumGetByteaP(DirectFunctionCall1(bytearecv, PG_GETARG_DATUM(0)));

	verified(type, stored);
	PG_RETURN_BYTEA_P(stored);
}

WETE_FUNCTION(wete_sql_send)
{
	PG_RETURN_BYTEA_P(PG_GETARG_BYTEA_P_COPY(0));
}
