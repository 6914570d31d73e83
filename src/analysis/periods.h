/*
 * periods.h
 *		Numbering the periods of a clock that shows seconds from 1970.
 *
 * Periods of months start with a year.  Others are counted from a Monday's
 * midnight, so hours, days and weeks start where date_trunc() starts them.
 */
#ifndef WETE_PERIODS_H
#define WETE_PERIODS_H

#include <stdbool.h>
#include <stdint.h>

#define WETE_MINUTE INT64_C(60)
#define WETE_HOUR (60 * WETE_MINUTE)
#define WETE_DAY (24 * WETE_HOUR)
#define WETE_WEEK (7 * WETE_DAY)

/* One of the two is 0. */
typedef struct wete_period
{
	int64_t months;
	int64_t seconds;
} wete_period;

static inline bool
wete_same_period(wete_period a, wete_period b)
{
	return a.months == b.months && a.seconds == b.seconds;
}

/* Periods that follow each other have numbers that do. */
extern int64_t wete_period_number(wete_period period, int64_t second);

/* Its first second. */
extern int64_t wete_period_start(wete_period period, int64_t number);

#endif
