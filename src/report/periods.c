/*
 * periods.c
 *		Rounding a time down to the start of its minute, day, month or year.
 */
#include <time.h>

#include "report/census.h"

static int64_t
round_down(int64_t number, int64_t unit)
{
	return number - (number % unit + unit) % unit;
}

int64_t
wete_round_time(int64_t second, uint32_t period)
{
	static const int64_t seconds[] = {
		[WETE_MINUTE] = 60, [WETE_HOUR] = 3600, [WETE_DAY] = 86400};
	int64_t years = 1;
	struct tm date;

	if (period <= WETE_DAY)
		return round_down(second, seconds[period]);
	gmtime_r(&(time_t){second}, &date);
	for (uint32_t i = WETE_YEAR; i < period; i++)
		years *= 10;
	return timegm(&(struct tm){
		.tm_mday = 1,
		.tm_mon = period == WETE_MONTH ? date.tm_mon : 0,
		.tm_year = (int) round_down(date.tm_year + 1900, years) - 1900});
}
