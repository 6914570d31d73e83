/*
 * baseline.c
 *		The topics' shares of each class in the last periods, and what they
 *		foretell of the next.
 *
 * Classes are the strata of a Cochran-Mantel-Haenszel test.  One with N earlier
 * rows and n rows now has the weight N / (N + n), so a class that has just
 * joined says nothing, and hides nothing that the others say.
 */
#include <math.h>
#include <string.h>

#include "analysis/baseline.h"

/* Jeffreys's prior: a topic that had no rows is rare, but not impossible. */
#define PRIOR_ROWS 0.5

/*
 * A class may join with a trickle, whose shares say nothing of the flood after
 * it.  That is fewer rows than this, and under a tenth of those that follow.
 */
#define TRICKLE 20

/* A topic's sums over the classes. */
typedef struct wete_mixture
{
	double weighted_mean;
	double baseline_swing; /* the part of the swing that is the baseline's */
	double squares;		   /* of each class's part of the swing */
} mixture;

/* The counts of one class in one period. */
typedef struct stratum
{
	uint32_t class;
	wete_count *end;
	double rows;
	double usual;
} stratum;

static stratum
stratum_at(wete_count *first, const wete_count *end)
{
	stratum own = {.class = first->class, .end = first};

	for (; own.end < end && own.end->class == own.class &&
		   own.end->period == first->period;
		 own.end++)
	{
		own.rows += own.end->rows;
		own.usual += own.end->usual;
	}
	return own;
}

static double *
rows_of(const wete_baseline *self, uint32_t class)
{
	return self->rows + class * self->n_topics;
}

/* A class's earlier rows, or 0 if they are no guide. */
static double
size_before(const wete_baseline *self, const stratum *own)
{
	double size = self->sizes[own->class];

	return size < TRICKLE && 10 * size < own->rows ? 0 : size;
}

wete_baseline
wete_baseline_create(wete_heap *heap, size_t classes, size_t topics)
{
	return (wete_baseline){topics,
						   WETE_NEW0(heap, double, classes *topics),
						   WETE_NEW0(heap, double, classes),
						   WETE_NEW0(heap, double, classes),
						   0,
						   WETE_NEW(heap, mixture, topics)};
}

void
wete_baseline_add(wete_baseline *self, wete_counts counts, int sign)
{
	for (wete_count *at = counts.first; at < counts.end;)
	{
		stratum own = stratum_at(at, counts.end);

		self->total += sign * own.usual;
		self->sizes[own.class] += sign * own.usual;
		self->squares[own.class] += sign * own.usual * own.usual;
		for (; at < own.end; at++)
			rows_of(self, own.class)[at->topic] += sign * at->usual;
	}
}

/*
 * A share p that wobbles by some part of itself swings by that part of
 * p (1 - p), since the shares still add up to 1.  The swing of a count is thus
 * its binomial variance.
 */
static void
add_stratum(wete_baseline *self, const stratum *own, double weight,
			size_t topics, wete_forecast *forecasts, double *expected)
{
	const double *before = rows_of(self, own->class);
	double size = self->sizes[own->class];
	double prior = PRIOR_ROWS * size / self->total;
	double unsteadiness = sqrt(fmax(self->squares[own->class], 0)) / size;

	for (size_t k = 0; k < topics; k++)
	{
		double share = (before[k] + prior) / (size + 2 * prior);
		double mean = weight * own->usual * share;
		double swing = mean * (1 - share);

		expected[k] += own->usual * before[k] / size;
		forecasts[k].mean += mean;
		forecasts[k].total += weight * own->usual;
		forecasts[k].chance += swing;
		self->mixtures[k].weighted_mean += weight * mean;
		self->mixtures[k].baseline_swing += unsteadiness * swing;
		self->mixtures[k].squares += swing * swing;
	}
}

/*
 * Scale the weights so that a row counts as about 1, as a count's test needs.
 */
static wete_forecast
in_rows(wete_forecast sums, mixture more)
{
	double unit = sums.mean / more.weighted_mean;

	return (wete_forecast){unit * sums.rows,
						   unit * sums.mean,
						   unit * sums.total,
						   unit * unit * sums.chance,
						   unit * unit *
							   (sums.chance * sums.chance +
								more.baseline_swing * more.baseline_swing),
						   1 / unit,
						   more.squares / (sums.chance * sums.chance)};
}

bool
wete_foretell(wete_baseline *self, wete_counts counts, size_t topics,
			  wete_forecast *forecasts, double *expected)
{
	memset(forecasts, 0, topics * sizeof(*forecasts));
	memset(expected, 0, topics * sizeof(*expected));
	memset(self->mixtures, 0, topics * sizeof(*self->mixtures));
	for (wete_count *at = counts.first; at < counts.end;)
	{
		stratum own = stratum_at(at, counts.end);
		double size = size_before(self, &own);
		double weight = size > 0 ? size / (size + own.usual) : 0;

		wete_check_interrupts();
		if (size > 0)
			add_stratum(self, &own, weight, topics, forecasts, expected);
		for (; at < own.end; at++)
		{
			forecasts[at->topic].rows += weight * at->usual;
			expected[at->topic] += size > 0 ? 0 : at->usual;
		}
	}
	if (forecasts[0].total == 0)
		return false;
	for (size_t k = 0; k < topics; k++)
		forecasts[k] = in_rows(forecasts[k], self->mixtures[k]);
	return true;
}

void
wete_discount(const wete_baseline *self, wete_counts counts, uint32_t topic)
{
	for (wete_count *at = counts.first; at < counts.end;)
	{
		stratum own = stratum_at(at, counts.end);
		double before = rows_of(self, own.class)[topic];
		double others = self->sizes[own.class] - before;

		for (; at < own.end; at++)
			if (at->topic == topic && others > 0)
				at->usual = fmin(at->usual, round((own.usual - at->usual) *
												  before / others));
	}
}

void
wete_add_excess(const wete_baseline *self, wete_counts counts, uint32_t topic,
				double *excess)
{
	for (wete_count *at = counts.first; at < counts.end;)
	{
		stratum own = stratum_at(at, counts.end);
		double size = size_before(self, &own);

		if (size > 0)
			excess[own.class] -=
				own.rows * rows_of(self, own.class)[topic] / size;
		for (; at < own.end; at++)
			if (at->topic == topic && size > 0)
				excess[own.class] += at->rows;
	}
}
