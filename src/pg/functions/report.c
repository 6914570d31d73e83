/*
 * report.c
 *		wete_report(): the page, with a model's data put into it.
 */
#include "pg/wete.h"

#include "analysis/report.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"

#define PLACEHOLDER "@DATA@"

/* The Makefile makes this of the files in src/analysis/report. */
static const char page[] = {
#include "build/report.inc"
	0};

WETE_FUNCTION(wete_sql_report)
{
	wete_heap heap = wete_training_heap(CurrentMemoryContext);
	const char *place = strstr(page, PLACEHOLDER);
	wete_body documents = {0};
	wete_string data;
	const char *after;
	size_t size;
	text *out;
	char *end;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(1))
		documents = wete_body_arg(&heap, fcinfo, 1);
	data = wete_report_data(&heap, wete_scorer_arg(fcinfo, 0), documents.tokens,
							documents.n_tokens);

	after = place + strlen(PLACEHOLDER);
	size = VARHDRSZ + (place - page) + data.length + strlen(after);
	wete_expect_memory(&heap, size);
	out = palloc(size);
	SET_VARSIZE(out, size);
	end = mempcpy(VARDATA(out), page, place - page);
	end = mempcpy(end, data.data, data.length);
	memcpy(end, after, (char *) out + size - end);
	PG_RETURN_TEXT_P(out);
}
