/*
 * exact_sum.h
 *		A sum that does not depend on the order of its terms.
 *
 * A sum of doubles does, so a parallel plan would change its last digits.  Here
 * each term is rounded to a multiple of 2^-32, and integers do the adding.
 */
#ifndef WETE_EXACT_SUM_H
#define WETE_EXACT_SUM_H

#include <math.h>

#include "base/host.h"

/* A struct that is all zeros is the empty sum. */
typedef struct wete_exact_sum
{
	int64_t whole;
	int64_t fraction; /* from 0 up to, but not including, 2^32 */
} wete_exact_sum;

static inline void
wete_exact_merge(wete_exact_sum *sum, wete_exact_sum other)
{
	sum->fraction += other.fraction;
	sum->whole += other.whole + (sum->fraction >> 32);
	sum->fraction &= UINT32_MAX;
}

static inline void
wete_exact_add(wete_exact_sum *sum, double term)
{
	double whole = floor(term);

	assert(fabs(term) < 0x1p52);
	wete_exact_merge(sum, (wete_exact_sum){(int64_t) whole,
										   llround((term - whole) * 0x1p32)});
}

static inline double
wete_exact_value(wete_exact_sum sum)
{
	return (double) sum.whole + (double) sum.fraction * 0x1p-32;
}

#endif
