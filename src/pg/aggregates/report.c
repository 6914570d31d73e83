/*
 * report.c
 *		wete_report_agg(model, doc [, options]), and wete_report(), which is the
 *		same of an array.
 */
#include "pg/wete.h"

#include "pg/aggregates/aggregate.h"
#include "pg/aggregates/clock.h"
#include "pg/aggregates/report.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"
#include "report/report.h"

#define PLACEHOLDER "@DATA@"
#define MAX_OPTION_BYTES 2000

/* The Makefile makes this of the files in src/report/page. */
static const char page[] = {
#include "build/report.inc"
	0};

static wete_string
option_text(const char *option)
{
	return option != NULL ? wete_to_utf8(option, (int) strlen(option))
						  : (wete_string){"", 0};
}

static text *
write_page(wete_heap *heap, wete_scorer *scorer, wete_census *census,
		   const wete_options *options)
{
	const char *place = strstr(page, PLACEHOLDER);
	const char *after = place + strlen(PLACEHOLDER);
	wete_string data;
	size_t size;
	text *out;
	char *end;

	wete_census_settle(census);
	data = wete_report_data(heap, scorer, census, option_text(options->title),
							option_text(options->link));
	size = VARHDRSZ + (place - page) + data.length + strlen(after);
	wete_expect_memory(heap, size);
	out = palloc(size);
	SET_VARSIZE(out, size);
	end = mempcpy(VARDATA(out), page, place - page);
	end = mempcpy(end, data.data, data.length);
	memcpy(end, after, (char *) out + size - end);
	return out;
}

WETE_FUNCTION(wete_sql_report)
{
	wete_heap heap = wete_training_heap(CurrentMemoryContext);
	wete_body documents = {0};
	wete_scorer *scorer;
	wete_census *census;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(1))
		documents = wete_body_arg(&heap, fcinfo, 1);
	scorer = wete_scorer_arg(fcinfo, 0);
	census = wete_census_create(&heap, scorer->model->shape.n_topics,
								(wete_period){0});
	for (size_t i = 0; i < documents.n_tokens; i++)
	{
		CHECK_FOR_INTERRUPTS();
		wete_census_add(&heap, census, scorer,
						&(wete_report_row){.body.text = documents.tokens[i],
										   .at = WETE_NO_TIME});
	}
	PG_RETURN_TEXT_P(write_page(&heap, scorer, census, &(wete_options){0}));
}

/* Whatever comes before an early colon could be taken for a scheme. */
static void
check(const wete_group *group)
{
	const char *link = group->options.link != NULL ? group->options.link : "";
	bool is_relative = link[strcspn(link, ":/?#")] != ':';

	if (Max(strlen(link), option_text(group->options.title).length) >
		MAX_OPTION_BYTES)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("title or link is too long"),
						errhint("Give at most %d bytes.", MAX_OPTION_BYTES)));
	if (!is_relative && pg_strncasecmp(link, "http://", 7) != 0 &&
		pg_strncasecmp(link, "https://", 8) != 0)
		ereport(
			ERROR,
			(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			 errmsg("link must be http, https or relative"),
			 errhint(
				 "Give one such as \"https://example.com/tickets/{id}\".")));
}

/* Zeros if none is given. */
static wete_period
period_of(const wete_options *options)
{
	Datum interval;

	if (options->period == NULL)
		return (wete_period){0};
	PG_TRY();
	{
		interval = DirectFunctionCall3(
			interval_in, CStringGetDatum(options->period),
			ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1));
	}
	PG_CATCH();
	{
		if (ERRCODE_TO_CATEGORY(geterrcode()) != ERRCODE_DATA_EXCEPTION)
			PG_RE_THROW();
		FlushErrorState();
		ereport(
			ERROR,
			(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			 errmsg("invalid value for option \"period\""),
			 errdetail("\"%s\" is not an interval.", options->period),
			 errhint(
				 "Give one such as \"1 hour\", \"1 day\" or \"1 month\".")));
	}
	PG_END_TRY();
	return wete_period_of(DatumGetIntervalP(interval));
}

static wete_census *
census_of(wete_group *group, size_t topics)
{
	if (group->collected == NULL)
	{
		wete_settle_options(group);
		group->collected = wete_census_create(&group->heap, topics,
											  period_of(&group->options));
	}
	return group->collected;
}

static wete_string
text_field(wete_heap *heap, const wete_doc *doc, int field)
{
	return doc->nulls[field] ? (wete_string){"", 0}
							 : wete_text_to_utf8(PointerGetDatum(
								   wete_detoast(heap, doc->values[field])));
}

wete_report_row
wete_report_row_arg(wete_heap *heap, FunctionCallInfo fcinfo, int n)
{
	wete_report_row row = {.body.text = {"", 0}, .at = WETE_NO_TIME};
	wete_doc doc;
	TimestampTz at;

	if (PG_ARGISNULL(n))
		return row;
	if (wete_form_of_arg(fcinfo, n) != WETE_BODY_DOC)
	{
		row.body = wete_body_arg(heap, fcinfo, n);
		return row;
	}
	doc = wete_doc_arg(heap, fcinfo, n);
	at = doc.nulls[WETE_DOC_AT] ? DT_NOEND
								: DatumGetTimestampTz(doc.values[WETE_DOC_AT]);
	return (wete_report_row){
		wete_body_of(heap, &doc), text_field(heap, &doc, WETE_DOC_ID),
		text_field(heap, &doc, WETE_DOC_CLASS),
		TIMESTAMP_NOT_FINITE(at) ? WETE_NO_TIME : wete_local_seconds(at)};
}

static void
add(wete_group *group, FunctionCallInfo fcinfo, int n)
{
	wete_heap heap = wete_call_heap();
	wete_report_row row = wete_report_row_arg(&heap, fcinfo, n);
	wete_scorer *scorer = wete_scorer_arg(fcinfo, 1);

	wete_census_add(&heap, census_of(group, scorer->model->shape.n_topics),
					scorer, &row);
}

static void
merge(wete_group *group, wete_string stored)
{
	wete_heap heap = wete_call_heap();
	wete_census other = {.heap = &heap};

	wete_archive_read(&wete_census_format, &other, (char *) stored.data,
					  stored.length);
	wete_census_merge(census_of(group, other.facts.n_topics), &other);
}

static void *
finish(wete_group *group)
{
	wete_heap heap = wete_begin_heap(&group->heap);
	text *written =
		write_page(&heap, wete_scorer_of(NULL, PointerGetDatum(group->model)),
				   group->collected, &group->options);

	wete_end_heap(&heap);
	return written;
}

static const wete_collection counting = {.format = &wete_census_format,
										 .merge = merge};
static const wete_aggregate aggregate = {.collection = &counting,
										 .model = WETE_MODEL_KEPT,
										 .call = WETE_CALL_REPORT,
										 .add = add,
										 .check = check,
										 .finish = finish};

WETE_AGGREGATE_FUNCTIONS(wete_sql_report_agg, &aggregate);
