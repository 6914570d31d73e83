/*
 * wobble.c
 *		How much more than chance the topics' counts vary.
 */
#include <math.h>

#include "analysis/wobble.h"

/*
 * A miss is recorded as at most so many standard deviations.  One wild period
 * then about doubles a topic's variance, instead of blinding it for weeks, and
 * a few in a row can still raise it to any height.
 */
#define WORST_MISS 6.0

/*
 * A topic whose own variance is so many standard errors above the common one
 * is not like the others.  It has no further say in the common estimate, and
 * is judged by its own record alone.
 */
#define UNLIKE 4.0

/* Fisher scoring stops at a step of this part of the estimate. */
#define CLOSE_ENOUGH 0.02
#define MOST_ROUNDS 30

/* A topic's record, against a common wobble. */
typedef struct standing
{
	double n;
	double ratio; /* the mean of its squared misses over their variances */
	double noise; /* the variance that chance gives that mean */
	double bound; /* the largest ratio of a topic that is like the others */
	double focus; /* its mean */

	/* The derivatives of the likelihood by the wobble come from these. */
	double observed;
	double foretold;
	double information;
} standing;

/*
 * A short history may have foretold far too few rows, and so too little
 * variance.  In hindsight, the period's own rows have a say in the mean.
 */
void
wete_record_miss(wete_record *record, const wete_forecast *forecast,
				 wete_spread spread)
{
	double miss = forecast->rows - forecast->mean;
	double growth = 1 + (1 - forecast->trust) * miss / forecast->mean;

	record->misses[record->n++ % WETE_MEMORY] = (struct wete_miss){
		spread.freedom > 0
			? fmin(miss * miss, WORST_MISS * WORST_MISS * spread.variance)
			: miss * miss,
		growth * forecast->chance, growth * growth * forecast->lever,
		forecast->focus};
}

/* The square of a small count varies more than that of a normal variable. */
static standing
standing_of(const wete_record *record, double wobble)
{
	size_t n = WETE_MIN(record->n, WETE_MEMORY);
	standing own = {.n = (double) n};

	for (size_t i = 0; i < n; i++)
	{
		const struct wete_miss *miss = &record->misses[i];
		double precision = 1 / (miss->chance + wobble * miss->lever);
		double slope = miss->lever * precision;

		own.ratio += miss->square * precision;
		own.noise += 2 + precision;
		own.focus += miss->focus;
		own.observed += slope * miss->square * precision;
		own.foretold += slope;
		own.information += slope * slope;
	}
	own.ratio /= own.n;
	own.noise /= own.n * own.n;
	own.focus /= own.n;
	own.bound = 1 + UNLIKE * sqrt(own.noise);
	return own;
}

/* Returns the step that Fisher scoring would take, and sets the freedom. */
static double
survey(wete_wobble *self, const wete_record *records, size_t topics)
{
	double score = 0;
	double information = 0;
	double sums[3] = {0}; /* of the ratios' powers, by their precision */
	double n = 0;
	double unlikeness;

	for (size_t k = 0; k < topics; k++)
	{
		standing own;
		double ratio;

		wete_poll(k);
		if (records[k].n == 0)
			continue;
		own = standing_of(&records[k], self->common);
		ratio = fmin(own.ratio, own.bound);
		score += own.observed * (ratio < own.ratio ? ratio / own.ratio : 1) -
				 own.foretold;
		information += own.information;
		sums[0] += 1 / own.noise;
		sums[1] += ratio / own.noise;
		sums[2] += ratio * ratio / own.noise;
		n++;
	}
	if (n == 0)
		return 0;

	/*
	 * The variance among the topics' true ratios, as DerSimonian and Laird
	 * estimate it, and that of the common estimate.  A variance that is known
	 * to within v has 2 / v degrees of freedom.
	 */
	unlikeness = (sums[2] - sums[1] * sums[1] / sums[0] - (n - 1)) / sums[0];
	self->freedom = 2 / (fmax(unlikeness, 0) + 1 / sums[0]);
	return score / information;
}

void
wete_estimate_wobble(wete_wobble *self, const wete_record *records,
					 size_t topics)
{
	for (int round = 0; round < MOST_ROUNDS; round++)
	{
		double before = self->common;

		self->common = fmax(before + survey(self, records, topics), 0);
		if (fabs(self->common - before) <= CLOSE_ENOUGH * before)
			break;
	}
}

/*
 * Classes may wobble apart, and then partly cancel out.  So when a topic comes
 * to rest on fewer classes than it did, it may wobble that much more.
 */
wete_spread
wete_spread_of(const wete_wobble *self, const wete_record *record,
			   const wete_forecast *forecast)
{
	double variance = forecast->chance + self->common * forecast->lever;
	standing own;
	double borrowed;

	if (record->n == 0)
		return (wete_spread){variance, self->freedom};
	own = standing_of(record, self->common);
	variance += self->common * forecast->lever *
				fmax(forecast->focus / own.focus - 1, 0);
	borrowed = own.ratio > own.bound ? 0 : self->freedom;
	variance *= (borrowed + own.n * own.ratio) / (borrowed + own.n);
	return (wete_spread){fmax(variance, forecast->chance), borrowed + own.n};
}
