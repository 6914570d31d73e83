/*
 * calendar.c
 *		A report's rows by time, and the choice of its period.
 */
#include "report/census.h"

/* The page holds a count for each period and topic. */
#define MAX_CELLS 1000000

/* Enough days for the most weeks that are shown. */
#define MOST_COUNTED 840

/*
 * Trends are within classes while those times the topics stay under this, or
 * there are no more than so many.
 */
#define CLASS_CELLS 10000
#define FEW_CLASSES 50

/* A period needs so many rows, and one for each topic, to show a change. */
#define LEAST_ROWS 20

/* But it is not lengthened for that until there are fewer than this. */
#define LEAST_PERIODS 8

/*
 * The periods to choose from, and how many of each are shown before the next
 * reads better.  Rows are counted in those that are whole, since each of them
 * lies within one of every later period.
 */
static const struct
{
	wete_period period;
	size_t most;
	bool is_whole;
} ladder[] = {{{.seconds = WETE_MINUTE}, 120, true},
			  {{.seconds = 10 * WETE_MINUTE}, 72, false},
			  {{.seconds = WETE_HOUR}, 72, true},
			  {{.seconds = 6 * WETE_HOUR}, 56, false},
			  {{.seconds = WETE_DAY}, 180, true},
			  {{.seconds = WETE_WEEK}, 120, false},
			  {{.months = 1}, 200, true},
			  {{.months = 3}, 120, false},
			  {{.months = 12}, 300, true},
			  {{.months = 120}, 300, true},
			  {{.months = 12000}, MOST_COUNTED, true}};

wete_calendar
wete_calendar_create(wete_heap *heap, size_t topics, wete_period period)
{
	bool is_given = period.months != 0 || period.seconds != 0;
	wete_timeline empty = {.heap = heap,
						   .period = is_given ? period : ladder[0].period};

	return (wete_calendar){is_given, false, (uint32_t) topics, empty, empty};
}

static size_t
rung_of(wete_period period)
{
	size_t rung = 0;

	while (!wete_same_period(ladder[rung].period, period))
		rung++;
	return rung;
}

static wete_timeline
regrouped(const wete_timeline *timeline, wete_period period, bool with_classes)
{
	wete_timeline other = {.heap = timeline->heap, .period = period};

	wete_timeline_merge(&other, timeline, with_classes);
	return other;
}

static void
regroup(wete_calendar *self, wete_period period)
{
	wete_calendar old = *self;

	self->tagged = regrouped(&old.tagged, period, !self->is_classless);
	self->all = regrouped(&old.all, period, false);
	wete_timeline_free(&old.tagged);
	wete_timeline_free(&old.all);
}

static void
keep_within_bounds(wete_calendar *self)
{
	if (self->tagged.classes.strings.count >
		WETE_MAX(CLASS_CELLS / self->n_topics, FEW_CLASSES))
	{
		self->is_classless = true;
		regroup(self, self->all.period);
	}
	while (!self->is_given && self->all.cells.strings.count > MOST_COUNTED)
	{
		size_t rung = rung_of(self->all.period) + 1;

		regroup(self, ladder[rung + !ladder[rung].is_whole].period);
	}
	if (self->is_given &&
		self->all.cells.strings.count > MAX_CELLS / self->n_topics)
		wete_raise(WETE_PAST_LIMIT, "too many periods for a report",
				   WETE_FORMAT("With %u topics, it can show %u.",
							   self->n_topics, MAX_CELLS / self->n_topics),
				   "Give a longer \"period\", or none.");
}

void
wete_calendar_add(wete_calendar *self, int64_t at, uint32_t topic,
				  wete_string class)
{
	wete_string none = {"", 0};

	wete_timeline_add(&self->all, at, 0, none, 1);
	if (topic != WETE_NONE)
		wete_timeline_add(&self->tagged, at, (int32_t) topic,
						  self->is_classless ? none : class, 1);
	keep_within_bounds(self);
}

void
wete_calendar_merge(wete_calendar *self, const wete_calendar *other)
{
	bool is_finer = !self->is_given &&
					rung_of(self->all.period) < rung_of(other->all.period);

	self->is_classless |= other->is_classless;
	regroup(self, is_finer ? other->all.period : self->all.period);
	wete_timeline_merge(&self->tagged, &other->tagged, !self->is_classless);
	wete_timeline_merge(&self->all, &other->all, false);
	keep_within_bounds(self);
}

static size_t
count_periods(const wete_calendar *self, size_t rung)
{
	wete_timeline trial = regrouped(&self->all, ladder[rung].period, false);
	size_t n = trial.cells.strings.count;

	wete_timeline_free(&trial);
	return n;
}

/*
 * A longer period is taken too if it has as many with rows, since then the
 * times are no finer than that: they may be dates.
 */
void
wete_calendar_settle(wete_calendar *self)
{
	size_t rung;
	size_t n = self->all.cells.strings.count;
	uint64_t rows = 0;

	if (self->is_given || n == 0)
		return;
	for (size_t i = 0; i < n; i++)
		rows += self->all.rows[i];
	for (rung = rung_of(self->all.period); rung + 1 < WETE_LENGTH(ladder);
		 rung++)
	{
		size_t next = count_periods(self, rung + 1);
		bool is_thin = rows < n * WETE_MAX(LEAST_ROWS, self->n_topics);

		if (n <= ladder[rung].most && !(is_thin && next >= LEAST_PERIODS) &&
			(next < n || (n == 1 && ladder[rung].period.seconds >= WETE_DAY)))
			break;
		n = next;
	}
	regroup(self, ladder[rung].period);
}
