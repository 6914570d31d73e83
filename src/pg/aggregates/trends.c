/*
 * trends.c
 *		The aggregate wete_trends(topic, at, period [, class]).
 */
#include "pg/wete.h"

#include <math.h>

#include "analysis/trends.h"
#include "pg/aggregates/aggregate.h"
#include "pg/aggregates/clock.h"
#include "pg/aggregates/table.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"

/* An array holds 1 GB, and a row of the result takes about 80 bytes. */
#define MAX_RESULT_ROWS 5000000

#define ADVICE \
	"Use a longer period or fewer classes, or leave out rows with stray " \
	"dates."

typedef struct writer
{
	wete_table table;
	wete_period period;
	int64 number; /* of the period in hand */
	TimestampTz start;
	int32 *topics; /* that it has so far */
	size_t n_topics;
} writer;

static wete_timeline *
timeline_of(wete_group *group, wete_period period)
{
	wete_timeline *timeline = group->collected;

	if (timeline == NULL)
	{
		group->heap.advice = ADVICE;
		timeline = group->collected = WETE_NEW(&group->heap, wete_timeline, 1);
		*timeline = (wete_timeline){.heap = &group->heap, .period = period};
	}
	if (!wete_same_period(timeline->period, period))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("rows differ in their period"),
						errhint("Give every row of a group the same, or add it "
								"to GROUP BY.")));
	return timeline;
}

/* An infinite time is in no period. */
static void
add(wete_group *group, FunctionCallInfo fcinfo, int n)
{
	wete_string class = {"", 0};
	wete_period period;

	if (PG_ARGISNULL(n + 2))
		ereport(ERROR, (errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
						errmsg("period must not be NULL"),
						errhint("Give one such as '1 day'.")));
	period = wete_period_of(PG_GETARG_INTERVAL_P(n + 2));
	if (PG_ARGISNULL(n) || PG_ARGISNULL(n + 1) ||
		TIMESTAMP_NOT_FINITE(PG_GETARG_TIMESTAMPTZ(n + 1)))
		return;
	if (PG_NARGS() > n + 3 && !PG_ARGISNULL(n + 3))
		class = wete_text_to_utf8(PG_GETARG_DATUM(n + 3));
	wete_timeline_add(timeline_of(group, period),
					  wete_clock_seconds(period, PG_GETARG_TIMESTAMPTZ(n + 1)),
					  PG_GETARG_INT32(n), class, 1);
}

static void
merge(wete_group *group, wete_string stored)
{
	wete_heap heap = wete_call_heap();
	wete_timeline other = {.heap = &heap};

	wete_archive_read(&wete_timeline_format, &other, (char *) stored.data,
					  stored.length);
	wete_timeline_merge(timeline_of(group, other.period), &other, true);
}

/* Each topic has a row for every period from its first to the last of all. */
static void
check_size(wete_heap *heap, const wete_timeline *timeline)
{
	wete_lexicon topics = {0};
	int64 *firsts = NULL;
	int64 last = PG_INT64_MIN;
	double rows = 0;

	for (size_t i = 0; i < timeline->cells.strings.count; i++)
	{
		wete_cell cell = wete_cell_at(timeline, i);
		size_t known = topics.strings.count;
		int64 *first = WETE_RECORD(heap, &topics, firsts, WETE_KEY(cell.topic));

		wete_poll(i);
		*first = topics.strings.count > known ? cell.period
											  : Min(*first, cell.period);
		last = Max(last, cell.period);
	}
	for (size_t k = 0; k < topics.strings.count; k++)
		rows += (double) (last - firsts[k] + 1);
	if (rows > MAX_RESULT_ROWS)
		ereport(
			ERROR,
			(errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
			 errmsg("too many topics and periods"),
			 errdetail("The result would have %.0f rows, and the limit is %d.",
					   rows, MAX_RESULT_ROWS),
			 errhint(
				 "Use a longer period, or leave out rows with stray dates.")));
}

static void
write_row(writer *self, const wete_trend *trend)
{
	Datum values[7] = {Int32GetDatum(trend->topic),
					   TimestampTzGetDatum(self->start),
					   Int64GetDatum((int64) trend->rows)};
	bool nulls[7] = {
		[5] = trend->kind == WETE_STEADY, [6] = trend->class.length == 0};

	assert(self->table.columns->natts == lengthof(values));
	wete_put_scores(values + 3, nulls + 3,
					(double[]){trend->expected, trend->p}, 2);
	if (!nulls[5])
		values[5] = CStringGetTextDatum(wete_trend_names[trend->kind]);
	if (!nulls[6])
		values[6] = wete_text_datum(trend->class);
	wete_add_to_table(&self->table, values, nulls);
}

static void
begin_period(writer *self, int64 number)
{
	self->number = number;
	self->start =
		wete_clock_time(self->period, wete_period_start(self->period, number));
}

/* A period with no rows is written too, so that a chart shows it as 0. */
static void
write_trend(void *arg, const wete_trend *trend)
{
	writer *self = arg;

	if (self->n_topics == 0 || trend->period != self->number)
	{
		while (self->n_topics > 0 && self->number + 1 < trend->period)
		{
			begin_period(self, self->number + 1);
			for (size_t k = 0; k < self->n_topics; k++)
				write_row(self,
						  &(wete_trend){.topic = self->topics[k], .p = NAN});
		}
		begin_period(self, trend->period);
		self->n_topics = 0;
	}
	WETE_ITEM(&self->table.heap, self->topics, self->n_topics) = trend->topic;
	self->n_topics++;
	write_row(self, trend);
}

static void *
finish(wete_group *group)
{
	const wete_timeline *timeline = group->collected;
	writer self = {.table = wete_begin_table(&group->heap, group->result_type),
				   .period = timeline->period};

	check_size(&self.table.heap, timeline);
	wete_find_trends(&group->heap, timeline, write_trend, &self);
	return wete_end_table(&self.table);
}

static void
release(wete_group *group)
{
	wete_timeline_free(group->collected);
}

static const wete_collection counting = {
	.format = &wete_timeline_format, .merge = merge, .release = release};
static const wete_aggregate aggregate = {
	.collection = &counting, .add = add, .finish = finish};

WETE_AGGREGATE_FUNCTIONS(wete_sql_trends, &aggregate);
