/*
 * baseline.h
 *		The topics' shares of each class in the last periods, and what they
 *		foretell of the next.
 */
#ifndef WETE_BASELINE_H
#define WETE_BASELINE_H

#include "analysis/wobble.h"

/* The rows of one topic in one class and period. */
typedef struct wete_count
{
	int64_t period;
	uint32_t class;
	uint32_t topic;
	double rows;
	double usual; /* the same, less a spike's excess; a whole number too */
} wete_count;

/* The counts of a period or of a few, by period and then by class. */
typedef struct wete_counts
{
	wete_count *first;
	wete_count *end;
} wete_counts;

/* The sums are of whole numbers, so taking a period out again is exact. */
typedef struct wete_baseline
{
	size_t n_topics;
	double *rows;	 /* classes x topics */
	double *sizes;	 /* the rows of each class */
	double *squares; /* the sum of the squares of its rows in each period */
	double total;
	struct wete_mixture *mixtures; /* scratch space */
} wete_baseline;

extern wete_baseline wete_baseline_create(wete_heap *heap, size_t classes,
										  size_t topics);

/* Take in the usual rows of a period, or with a sign of -1 take them out. */
extern void wete_baseline_add(wete_baseline *baseline, wete_counts counts,
							  int sign);

/*
 * Foretell the usual rows of the first so many topics, for a test and as they
 * are shown.  Returns false if none of the period's classes was seen before.
 */
extern bool wete_foretell(wete_baseline *baseline, wete_counts counts,
						  size_t topics, wete_forecast *forecasts,
						  double *expected);

/* Lower a topic's usual rows to those that its earlier share would give. */
extern void wete_discount(const wete_baseline *baseline, wete_counts counts,
						  uint32_t topic);

/* Add to each class's excess the topic's rows less those expected. */
extern void wete_add_excess(const wete_baseline *baseline, wete_counts counts,
							uint32_t topic, double *excess);

#endif
