/*
 * clock.c
 *		Between PostgreSQL's times and the core's periods.
 *
 * Periods follow the local clock, so a day may have 23 hours or 25.  But the
 * hour that the clock repeats is two periods, as it is for date_trunc().  So a
 * period of an hour or less takes from the time zone only its odd minutes.
 */
#include "pg/wete.h"

#include "utils/datetime.h"

#include "pg/aggregates/clock.h"

#define MAX_YEARS 1000
#define SECONDS_TO_2000 ((POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE) * WETE_DAY)

wete_period
wete_period_of(const Interval *interval)
{
	wete_period period = {interval->month, interval->day * WETE_DAY +
											   interval->time / USECS_PER_SEC};

	if ((period.months != 0) == (period.seconds != 0) ||
		interval->time % USECS_PER_SEC != 0 || period.months < 0 ||
		period.seconds < 0 || period.months > MAX_YEARS * MONTHS_PER_YEAR ||
		period.seconds > MAX_YEARS * (int64) SECS_PER_YEAR)
		ereport(
			ERROR,
			(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			 errmsg("invalid period \"%s\"",
					DatumGetCString(DirectFunctionCall1(
						interval_out, PointerGetDatum(interval)))),
			 errdetail("A period is a whole number of months or of seconds, "
					   "from one second to %d years.",
					   MAX_YEARS),
			 errhint("Give one such as '1 hour', '1 day', '1 week' or "
					 "'3 months'.")));
	return period;
}

/* This is much quicker than timestamp2tm(), which works out the date too. */
static int64
offset_at(pg_time_t second)
{
	long offset;
	long next_offset;
	int is_summer;
	int next_is_summer;
	pg_time_t boundary;

	if (pg_next_dst_boundary(&second, &offset, &is_summer, &boundary,
							 &next_offset, &next_is_summer,
							 session_timezone) < 0)
		elog(ERROR, "could not find the offset of the time zone");
	return offset;
}

static bool
is_short(wete_period period)
{
	return period.months == 0 && period.seconds <= WETE_HOUR;
}

static int64
odd_minutes(int64 offset)
{
	return (offset % WETE_HOUR + WETE_HOUR) % WETE_HOUR;
}

int64
wete_clock_seconds(wete_period period, TimestampTz at)
{
	int64 second =
		at / USECS_PER_SEC - (at % USECS_PER_SEC < 0) + SECONDS_TO_2000;
	int64 offset = offset_at(second);

	return second + (is_short(period) ? odd_minutes(offset) : offset);
}

int64
wete_local_seconds(TimestampTz at)
{
	return wete_clock_seconds((wete_period){.seconds = WETE_DAY}, at);
}

/* A start that is out of a timestamp's range is moved into it. */
TimestampTz
wete_clock_time(wete_period period, int64 second)
{
	Timestamp shown = Min(Max(second - SECONDS_TO_2000,
							  MIN_TIMESTAMP / USECS_PER_SEC + WETE_DAY),
						  END_TIMESTAMP / USECS_PER_SEC - WETE_DAY) *
					  USECS_PER_SEC;

	if (is_short(period))
		return shown - odd_minutes(offset_at(second)) * USECS_PER_SEC;
	return DatumGetTimestampTz(
		DirectFunctionCall1(timestamp_timestamptz, TimestampGetDatum(shown)));
}
