/*
 * periods.c
 *		Numbering the periods of a clock that shows seconds from 1970.
 */
#include <time.h>

#include "analysis/periods.h"

#define FIRST_MONDAY (4 * WETE_DAY)

static int64_t
divide_down(int64_t number, int64_t unit)
{
	return number / unit - (number % unit < 0);
}

int64_t
wete_period_number(wete_period period, int64_t second)
{
	struct tm date;

	if (period.months == 0)
		return divide_down(second - FIRST_MONDAY, period.seconds);
	gmtime_r(&(time_t){second}, &date);
	return divide_down(12 * (int64_t) (date.tm_year + 1900) + date.tm_mon,
					   period.months);
}

/* timegm() carries months over into years. */
int64_t
wete_period_start(wete_period period, int64_t number)
{
	if (period.months == 0)
		return FIRST_MONDAY + number * period.seconds;
	return timegm(&(struct tm){.tm_mday = 1,
							   .tm_mon = (int) (number * period.months),
							   .tm_year = -1900});
}
