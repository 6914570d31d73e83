/*
 * report.c
 *		wete_report(): the page, with a model's data put into it.
 */
#include "pg/wete.h"

#include "analysis/report.h"

#define PLACEHOLDER "@DATA@"

/* The Makefile makes this of the files in src/analysis/report. */
static const char page[] = {
#include "build/report.inc"
	0};

WETE_FUNCTION(wete_sql_report)
{
	wete_heap heap = {CurrentMemoryContext, wete_memory_budget(), 0};
	const char *place = strstr(page, PLACEHOLDER);
	wete_body documents = {0};
	wete_string data;
	StringInfoData out;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(1))
		documents = wete_body_arg(fcinfo, 1);
	data = wete_report_data(&heap, wete_scorer_arg(fcinfo, 0), documents.tokens,
							documents.n_tokens);

	initStringInfo(&out);
	appendBinaryStringInfo(&out, page, (int) (place - page));
	appendBinaryStringInfo(&out, data.data,
						   (int) Min(data.length, MaxAllocSize));
	appendStringInfoString(&out, place + strlen(PLACEHOLDER));
	PG_RETURN_TEXT_P(cstring_to_text_with_len(out.data, out.len));
}
