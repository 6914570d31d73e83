/*
 * trends.c
 *		Which topics spike, rise, fall or are new, period by period.
 *
 * There are two tests.  A spike is one count far above its forecast.  A drift
 * is a run of counts on one side of theirs, added up with the older fading.
 * Everything is in shares, so a period that is unfinished or quiet is merely
 * weak evidence, and one with no rows is passed over.
 *
 * "bench/run trends" measures what the constants give.
 */
#include <math.h>

#include "analysis/baseline.h"
#include "analysis/significance.h"
#include "analysis/trends.h"
#include "base/hash.h"
#include "base/sort.h"

/* Each test raises a false alarm in at most about this part of the periods. */
#define LEVEL 0.05

/*
 * Real counts have a longer upper tail than the negative binomial.  Without
 * this factor on its p, log-normal wobble gives a spike in 5% of periods or
 * more. With 2, a topic of 30 rows that triples is missed one time in seven.
 */
#define LONGER_TAIL 1.4

/* With fewer earlier periods than this, their wobble is a guess. */
#define LEAST_HISTORY 3

/* One person can write fewer rows than this, whatever the odds say. */
#define LEAST_ROWS 5

/*
 * A period's part in a drift fades by this, to a sixth in two weeks of days.
 * Faster misses a gradual rise, and slower goes on about one that has ended.
 */
#define FADING 0.88

/* No period adds more standard deviations, so a drift takes three at least. */
#define MOST_DRIFT 3.0

/*
 * So many of a topic's spikes are kept out of its baseline.  With more in
 * memory, they are its habit or its new level.
 */
#define MOST_DISCOUNTED 2

/* A topic is new for so many periods, and a drift's class is of so many. */
#define LATELY 7

/*
 * A model gives a new theme's topic to a few old rows too.  One in so many
 * periods does not make it old.
 */
#define STRAY_EVERY 8

const char *const wete_trend_names[] = {[WETE_SPIKE] = "spike",
										[WETE_RISING] = "rising",
										[WETE_FALLING] = "falling",
										[WETE_NEW_TOPIC] = "new"};

/* Fading sums over a topic's forecasts, each divided by its deviation. */
typedef struct drift
{
	double rows;
	double mean;
	double total;
	double variance;
	double plain;	/* the rows, not divided */
	double counted; /* the variance that Poisson counts would have */
} drift;

typedef struct topic
{
	double rows; /* so far */
	size_t born; /* the last period before which it had only strays */
	size_t discounted[MOST_DISCOUNTED]; /* when each leaves the baseline */
	drift drift;

	/* Of the period in hand. */
	wete_trend trend;
	wete_spread spread;
	bool is_discounted;
} topic;

/* Topics are numbered as they first occur, so later rows renumber none. */
typedef struct replay
{
	wete_heap *heap;
	const wete_timeline *timeline;
	wete_baseline baseline;
	wete_wobble wobble;
	size_t now;					   /* the number of earlier periods with rows */
	wete_counts past[WETE_MEMORY]; /* period i is at i % WETE_MEMORY */
	double *excess;				   /* for each class; zeros between uses */

	/* For each topic. */
	size_t n_topics;
	size_t n_seen;
	wete_keyed *by_id;
	topic *topics;
	wete_record *records;
	wete_forecast *forecasts;
	wete_forecast *calm; /* the same, had there been no spike */
	double *expected;
	double *spike_p;
	double *drift_p;
} replay;

/*
 * A count as a normal deviate: the signed root of its deviance, corrected for
 * continuity.  It is taken to be negative binomial, or binomial if it varies
 * less than Poisson's would; one formula serves both.
 */
static double
deviate(double rows, double mean, double variance, double total)
{
	double shape = fmax((variance - mean) / (mean * mean), -1 / total);
	double y = rows > mean ? fmax(rows - 0.5, mean) : fmin(rows + 0.5, mean);
	double rest =
		shape == 0 ? y - mean
				   : (y + 1 / shape) * (log1p(shape * y) - log1p(shape * mean));

	return copysign(sqrt(fmax(2 * (y * log(y / mean) - rest), 0)), y - mean);
}

/* The chance of so many rows, were the topic at this multiple of its share. */
static double
spike_p(const wete_forecast *forecast, wete_spread spread, double level)
{
	if (forecast->rows < LEAST_ROWS - 0.5 ||
		forecast->rows <= level * forecast->mean)
		return 1;
	return LONGER_TAIL *
		   wete_tails_of_t(deviate(forecast->rows, level * forecast->mean,
								   level * level * spread.variance,
								   forecast->total),
						   spread.freedom) /
		   2;
}

/* A topic is rising only while it is above its forecast, and so for falling. */
static double
drift_p(topic *own, const wete_forecast *forecast)
{
	drift *sums = &own->drift;
	double weight = 1 / sqrt(own->spread.variance);
	double miss = forecast->rows - forecast->mean;
	double most = fmax(MOST_DRIFT / weight, 1);
	double rows = forecast->mean + fmax(fmin(miss, most), -most);
	double unit;

	sums->plain = FADING * sums->plain + rows;
	sums->rows = FADING * sums->rows + weight * rows;
	sums->mean = FADING * sums->mean + weight * forecast->mean;
	sums->total = FADING * sums->total + weight * forecast->total;
	sums->variance = FADING * FADING * sums->variance + 1;
	sums->counted =
		FADING * FADING * sums->counted + weight * weight * forecast->mean;
	if ((miss > 0 && sums->plain < LEAST_ROWS) ||
		(sums->rows - sums->mean) * miss <= 0 ||
		((double) own->trend.rows - own->trend.expected) * miss <= 0)
		return 1;
	unit = sums->mean / sums->counted;
	return wete_tails_of_t(deviate(unit * sums->rows, unit * sums->mean,
								   unit * unit * sums->variance,
								   unit * sums->total),
						   own->spread.freedom);
}

static bool
is_new(const replay *self, const topic *own)
{
	return own->born >= LEAST_HISTORY && self->now < own->born + LATELY;
}

/*
 * A spike would raise its topic's baseline, and lower every other share.  So
 * the period is remembered, and judged for drifts, without its excess.
 */
static void
discount_spikes(replay *self, wete_counts counts)
{
	bool any = false;

	for (uint32_t k = 0; k < self->n_seen; k++)
	{
		topic *own = &self->topics[k];

		own->is_discounted = false;
		if (self->spike_p[k] >= LEVEL || is_new(self, own))
			continue;
		for (size_t i = 0; i < MOST_DISCOUNTED && !own->is_discounted; i++)
			if (own->discounted[i] <= self->now)
			{
				own->discounted[i] = self->now + WETE_MEMORY;
				wete_discount(&self->baseline, counts, k);
				any = own->is_discounted = true;
			}
	}
	if (!any || !wete_foretell(&self->baseline, counts, self->n_seen,
							   self->calm, self->expected))
		memcpy(self->calm, self->forecasts, self->n_seen * sizeof(*self->calm));
}

/*
 * A rising topic spikes only if it leaps above the level that it has reached.
 */
static wete_trend_kind
kind_of(const replay *self, size_t k)
{
	const topic *own = &self->topics[k];
	double level = own->drift.rows / own->drift.mean;
	bool spikes = self->spike_p[k] < LEVEL;
	bool drifts = self->drift_p[k] < LEVEL;

	if (!spikes && !drifts)
		return WETE_STEADY;
	if (!spikes && level < 1)
		return WETE_FALLING;
	if (is_new(self, own))
		return WETE_NEW_TOPIC;
	if (spikes && drifts)
		spikes = spike_p(&self->forecasts[k], own->spread, fmax(level, 1)) *
					 (double) self->n_seen <
				 LEVEL;
	return spikes ? WETE_SPIKE : WETE_RISING;
}

static wete_string
class_behind(replay *self, wete_counts counts, uint32_t k, wete_trend_kind kind)
{
	size_t n = kind == WETE_RISING || kind == WETE_FALLING
				   ? WETE_MIN(LATELY, self->now + 1)
				   : 1;
	wete_counts lately = {
		n > 1 ? self->past[(self->now + 1 - n) % WETE_MEMORY].first
			  : counts.first,
		counts.end};
	double sign = kind == WETE_FALLING ? -1 : 1;
	uint32_t best = counts.first->class;

	wete_check_interrupts();
	wete_add_excess(&self->baseline, lately, k, self->excess);
	for (const wete_count *at = lately.first; at < lately.end; at++)
		if (sign * self->excess[at->class] > sign * self->excess[best])
			best = at->class;
	for (const wete_count *at = lately.first; at < lately.end; at++)
		self->excess[at->class] = 0;
	return wete_string_at(&self->timeline->classes.strings, best);
}

static void
judge(replay *self, wete_counts counts)
{
	size_t n = self->n_seen;

	for (size_t k = 0; k < n; k++)
		self->spike_p[k] =
			spike_p(&self->forecasts[k], self->topics[k].spread, 1);
	wete_adjust_by_holm(self->heap, self->spike_p, n);
	discount_spikes(self, counts);
	for (size_t k = 0; k < n; k++)
		self->drift_p[k] =
			drift_p(&self->topics[k], self->topics[k].is_discounted
										  ? &self->forecasts[k]
										  : &self->calm[k]);
	wete_adjust_by_holm(self->heap, self->drift_p, n);
	for (uint32_t k = 0; k < n; k++)
	{
		wete_trend *trend = &self->topics[k].trend;

		trend->p = fmin(self->spike_p[k], self->drift_p[k]);
		trend->kind = kind_of(self, k);
		if (trend->kind != WETE_STEADY)
			trend->class = class_behind(self, counts, k, trend->kind);
	}
}

/* Work out the topics' trends in a period, and then learn from it. */
static void
replay_period(replay *self, wete_counts counts)
{
	wete_counts *oldest = &self->past[self->now % WETE_MEMORY];
	bool is_foretold;

	for (const wete_count *at = counts.first; at < counts.end; at++)
		if (at->topic == self->n_seen)
			self->n_seen++;
	is_foretold = wete_foretell(&self->baseline, counts, self->n_seen,
								self->forecasts, self->expected);
	for (size_t k = 0; k < self->n_seen; k++)
	{
		topic *own = &self->topics[k];

		if (own->rows * STRAY_EVERY <= (double) self->now)
			own->born = self->now;
		own->trend =
			(wete_trend){.topic = own->trend.topic,
						 .period = counts.first->period,
						 .expected = is_foretold ? self->expected[k] : NAN,
						 .p = NAN,
						 .class = {"", 0}};
		if (is_foretold)
			own->spread = wete_spread_of(&self->wobble, &self->records[k],
										 &self->forecasts[k]);
	}
	for (const wete_count *at = counts.first; at < counts.end; at++)
	{
		self->topics[at->topic].trend.rows += (uint64_t) at->rows;
		self->topics[at->topic].rows += at->rows;
	}

	if (is_foretold)
	{
		bool is_judged = self->now >= LEAST_HISTORY && self->wobble.freedom > 0;

		if (is_judged)
			judge(self, counts);
		for (size_t k = 0; k < self->n_seen; k++)
			wete_record_miss(&self->records[k],
							 is_judged ? &self->calm[k] : &self->forecasts[k],
							 self->topics[k].spread);
		wete_estimate_wobble(&self->wobble, self->records, self->n_seen);
	}
	wete_baseline_add(&self->baseline, *oldest, -1);
	wete_baseline_add(&self->baseline, counts, 1);
	*oldest = counts;
	self->now++;
}

/* By period, class and topic, whatever the order of the rows was. */
static wete_keyed *
order_cells(wete_heap *heap, const wete_timeline *timeline)
{
	size_t n = timeline->cells.strings.count;
	wete_keyed *order = WETE_NEW(heap, wete_keyed, n);

	for (size_t i = 0; i < n; i++)
		order[i] =
			(wete_keyed){wete_signed_key(wete_cell_at(timeline, i).topic), i};
	wete_sort(heap, order, n);
	for (size_t i = 0; i < n; i++)
	{
		wete_string class =
			wete_string_at(&timeline->classes.strings,
						   wete_cell_at(timeline, order[i].index).class);

		wete_poll(i);
		order[i].key = XXH3_64bits(class.data, class.length);
	}
	wete_sort(heap, order, n);
	for (size_t i = 0; i < n; i++)
		order[i].key =
			wete_signed_key(wete_cell_at(timeline, order[i].index).period);
	wete_sort(heap, order, n);
	return order;
}

/* This also numbers the topics, and lists them by their ids. */
static wete_counts
list_counts(replay *self)
{
	size_t n = self->timeline->cells.strings.count;
	wete_keyed *order = order_cells(self->heap, self->timeline);
	wete_count *counts = WETE_NEW(self->heap, wete_count, n);
	wete_lexicon ids = {0};

	for (size_t i = 0; i < n; i++)
	{
		wete_cell cell = wete_cell_at(self->timeline, order[i].index);
		double rows = (double) self->timeline->rows[order[i].index];
		uint32_t k = wete_lexicon_add(self->heap, &ids, WETE_KEY(cell.topic));

		wete_poll(i);
		counts[i] = (wete_count){cell.period, cell.class, k, rows, rows};
		if (k < self->n_topics)
			continue;
		WETE_ITEM(self->heap, self->by_id, k) =
			(wete_keyed){wete_signed_key(cell.topic), k};
		WETE_ITEM(self->heap, self->topics, k) =
			(topic){.trend.topic = cell.topic};
		self->n_topics++;
	}
	wete_free(self->heap, order);
	wete_sort(self->heap, self->by_id, self->n_topics);
	return (wete_counts){counts, counts + n};
}

void
wete_find_trends(wete_heap *parent, const wete_timeline *timeline,
				 wete_trend_reader read, void *arg)
{
	wete_heap heap = wete_begin_heap(parent);
	replay self = {.heap = &heap, .timeline = timeline};
	wete_counts all = list_counts(&self);
	size_t classes = timeline->classes.strings.count;

	self.baseline = wete_baseline_create(&heap, classes, self.n_topics);
	self.excess = WETE_NEW0(&heap, double, classes);
	self.records = WETE_NEW0(&heap, wete_record, self.n_topics);
	self.forecasts = WETE_NEW(&heap, wete_forecast, self.n_topics);
	self.calm = WETE_NEW(&heap, wete_forecast, self.n_topics);
	self.expected = WETE_NEW(&heap, double, self.n_topics);
	self.spike_p = WETE_NEW(&heap, double, self.n_topics);
	self.drift_p = WETE_NEW(&heap, double, self.n_topics);
	for (wete_counts counts = {all.first, all.first}; counts.end < all.end;
		 counts.first = counts.end)
	{
		while (counts.end < all.end &&
			   counts.end->period == counts.first->period)
			counts.end++;
		replay_period(&self, counts);
		for (size_t i = 0; i < self.n_topics; i++)
			if (self.by_id[i].index < self.n_seen)
				read(arg, &self.topics[self.by_id[i].index].trend);
	}
	wete_end_heap(&heap);
}
