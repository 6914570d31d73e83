/*
 * times.c
 *		What the report says of time: the counts of each period, and what
 *		changed.  The changes are those of wete_trends().
 */
#include "analysis/trends.h"
#include "base/sort.h"
#include "report/report.h"

/*
 * The page gets the last so many changes.  Each has a quote, which takes a pass
 * over the mapped rows to find and up to a kilobyte or so to show.
 */
#define MOST_CHANGES 500

/* Periods with rows that follow each other, in which a topic has one trend. */
typedef struct change
{
	uint32_t topic;
	wete_trend_kind kind;
	size_t first; /* positions among the periods with rows */
	size_t last;
	uint64_t rows;
	double expected;
	double peak;	   /* the largest gap between the two in one period, */
	wete_string class; /* and the class behind that */
} change;

typedef struct history
{
	wete_heap *heap;
	size_t n_topics;
	int64_t *numbers; /* of the periods with rows */
	size_t at;		  /* the position of the period in hand */
	uint64_t *counts; /* periods x (topics + 1); the last is of all rows */
	change *changes;
	size_t n_changes;
	size_t *latest; /* for each topic, its last change plus one */
} history;

static void
note_trend(void *arg, const wete_trend *trend)
{
	history *self = arg;
	size_t *latest = &self->latest[trend->topic];
	double gap = fabs((double) trend->rows - trend->expected);
	change *own;

	while (self->numbers[self->at] < trend->period)
		self->at++;
	self->counts[self->at * (self->n_topics + 1) + trend->topic] = trend->rows;
	if (trend->kind == WETE_STEADY)
		return;
	if (*latest == 0 || self->changes[*latest - 1].kind != trend->kind ||
		self->changes[*latest - 1].last + 1 != self->at)
	{
		WETE_ITEM(self->heap, self->changes, self->n_changes) =
			(change){.topic = (uint32_t) trend->topic,
					 .kind = trend->kind,
					 .first = self->at};
		*latest = ++self->n_changes;
	}
	own = &self->changes[*latest - 1];
	own->last = self->at;
	own->rows += trend->rows;
	own->expected += trend->expected;
	if (gap >= own->peak)
	{
		own->peak = gap;
		own->class = trend->class;
	}
}

static history
history_of(wete_heap *heap, const wete_calendar *calendar)
{
	size_t n = calendar->all.cells.strings.count;
	size_t width = calendar->n_topics + 1;
	wete_keyed *order = WETE_NEW(heap, wete_keyed, n);
	history self = {.heap = heap,
					.n_topics = calendar->n_topics,
					.numbers = WETE_NEW(heap, int64_t, n),
					.counts = WETE_NEW0(heap, uint64_t, n * width),
					.latest = WETE_NEW0(heap, size_t, width)};

	for (size_t i = 0; i < n; i++)
		order[i] = (wete_keyed){
			wete_signed_key(wete_cell_at(&calendar->all, i).period), i};
	wete_sort(heap, order, n);
	for (size_t i = 0; i < n; i++)
	{
		self.numbers[i] = wete_cell_at(&calendar->all, order[i].index).period;
		self.counts[(i + 1) * width - 1] = calendar->all.rows[order[i].index];
	}
	wete_find_trends(heap, &calendar->tagged, note_trend, &self);
	return self;
}

/*
 * Of the topic's rows on the map, one from the change's own time, or else from
 * the nearest; then one of its class; and then the most typical.
 */
static const wete_exhibit *
quote_for(const wete_census *census, const change *own, int64_t start,
		  int64_t end)
{
	const wete_exhibit *best = NULL;
	int64_t least = INT64_MAX;

	wete_check_interrupts();
	for (size_t i = 0; i < census->n_mapped; i++)
	{
		const wete_exhibit *row = census->mapped[i];
		wete_string class = wete_part_of(row, WETE_EXHIBIT_CLASS);
		int64_t distance;

		if (row->topics[0] != own->topic || row->at == WETE_NO_TIME ||
			row->lengths[WETE_EXHIBIT_TEXT] == 0)
			continue;
		distance =
			2 * WETE_MAX(WETE_MAX(start - row->at, row->at + 1 - end), 0) +
			(class.length != own->class.length ||
			 memcmp(class.data, own->class.data, class.length) != 0);
		if (best == NULL || distance < least ||
			(distance == least && row->typicality > best->typicality))
		{
			best = row;
			least = distance;
		}
	}
	return best;
}

static void
write_change(wete_json *json, wete_scorer *scorer, const wete_census *census,
			 const history *past, const change *own)
{
	wete_period period = census->calendar.all.period;
	const wete_exhibit *quote = quote_for(
		census, own, wete_period_start(period, past->numbers[own->first]),
		wete_period_start(period, past->numbers[own->last] + 1));

	wete_json_next(json);
	wete_json_printf(
		json,
		"{\"topic\":%u,\"trend\":\"%s\",\"first\":%zu,\"last\":%zu,"
		"\"rows\":%llu,\"expected\":%.2f,\"class\":",
		own->topic, wete_trend_names[own->kind], own->first, own->last,
		(unsigned long long) own->rows, own->expected);
	wete_json_string(json, own->class);
	if (quote != NULL)
	{
		wete_json_printf(json, ",\"quote\":");
		wete_write_quote(json, scorer, quote);
	}
	wete_json_printf(json, "}");
}

void
wete_write_times(wete_json *json, wete_scorer *scorer,
				 const wete_census *census)
{
	const wete_calendar *calendar = &census->calendar;
	wete_period period = calendar->all.period;
	history past = history_of(json->heap, calendar);

	wete_json_printf(json,
					 ",\"period\":{\"months\":%lld,\"seconds\":%lld},"
					 "\"classless\":%d,\"times\":[",
					 (long long) period.months, (long long) period.seconds,
					 calendar->is_classless);
	for (size_t i = 0; i < calendar->all.cells.strings.count; i++)
	{
		const uint64_t *counts = past.counts + i * (past.n_topics + 1);

		wete_check_interrupts();
		wete_json_next(json);
		wete_json_printf(
			json, "{\"number\":%lld,\"start\":%lld,\"end\":%lld,\"rows\":%llu",
			(long long) past.numbers[i],
			(long long) wete_period_start(period, past.numbers[i]),
			(long long) wete_period_start(period, past.numbers[i] + 1),
			(unsigned long long) counts[past.n_topics]);
		wete_json_counts(json, counts, past.n_topics);
		wete_json_printf(json, "}");
	}
	wete_json_printf(json, "],\"changes\":[");
	for (size_t i = past.n_changes - WETE_MIN(past.n_changes, MOST_CHANGES);
		 i < past.n_changes; i++)
		write_change(json, scorer, census, &past, &past.changes[i]);
	wete_json_printf(json, "]");
}
