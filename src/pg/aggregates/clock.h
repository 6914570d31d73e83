/*
 * clock.h
 *		Between PostgreSQL's times and the core's periods, in the session's
 *		time zone.
 */
#ifndef WETE_CLOCK_H
#define WETE_CLOCK_H

#include "utils/timestamp.h"

#include "analysis/periods.h"

/* Raises an error unless the interval can be a period. */
extern wete_period wete_period_of(const Interval *interval);

/* The seconds from 1970 that the local clock shows at a finite time. */
extern int64 wete_local_seconds(TimestampTz at);

/* The same on the clock that numbers such periods, and the way back. */
extern int64 wete_clock_seconds(wete_period period, TimestampTz at);
extern TimestampTz wete_clock_time(wete_period period, int64 second);

#endif
