/*
 * wobble.h
 *		How much more than chance the topics' counts vary.
 *
 * Real shares wobble from one period to the next, so a count with mean m has a
 * variance of about m + wobble * m^2.  A few weeks say little of one topic's
 * wobble, but much of that of all the topics together.  So each topic's
 * variance is the common one, moved toward its own as far as the topics are
 * seen to differ.  That is the moderated t test of Smyth (2004).
 */
#ifndef WETE_WOBBLE_H
#define WETE_WOBBLE_H

#include "base/heap.h"

/*
 * A period is judged by so many earlier ones.  Four weeks of days hold each
 * weekday equally often, and a share that has settled is the usual one by then.
 */
#define WETE_MEMORY 28

/* A topic's count in one period, and what earlier periods foretold of it. */
typedef struct wete_forecast
{
	double rows;
	double mean;
	double total;  /* the rows of all the topics */
	double chance; /* the variance if shares never wobbled */
	double lever;  /* what a wobble of 1 would add to that */
	double trust;  /* the earlier rows' part of all, with this period's */
	double focus;  /* 1 if one class has all the mean; 1/n if n share it */
} wete_forecast;

/* A topic's last forecasts.  It starts as zeros. */
typedef struct wete_record
{
	size_t n; /* ever made */
	struct wete_miss
	{
		double square; /* of the error */
		double chance;
		double lever;
		double focus;
	} misses[WETE_MEMORY];
} wete_record;

/* What the records of all the topics say.  It starts as zeros. */
typedef struct wete_wobble
{
	double common;	/* the variance of a share, over its square */
	double freedom; /* the periods of a topic's own that this is worth */
} wete_wobble;

typedef struct wete_spread
{
	double variance;
	double freedom; /* of that estimate */
} wete_spread;

extern void wete_record_miss(wete_record *record, const wete_forecast *forecast,
							 wete_spread spread);

/* It starts from its last estimate. */
extern void wete_estimate_wobble(wete_wobble *wobble,
								 const wete_record *records, size_t topics);

extern wete_spread wete_spread_of(const wete_wobble *wobble,
								  const wete_record *record,
								  const wete_forecast *forecast);

#endif
