/*
 * exact.c
 *		The kernels for any CPU, rounding as a fused multiply-add does.
 *
 * A CPU without that instruction scores with these, and so gives the same bits
 * as any other.  They are too slow to train with.
 */
#include "kernels/portable.h"

#define KERNELS wete_exact_kernels
#define KERNELS_NAME "exact"

#ifndef HAVE_FMA
typedef double pair __attribute__((vector_size(16)));
typedef uint64_t pair_bits __attribute__((vector_size(16)));

/*
 * The product of two floats is exact as a double.  Rounding the sum to a double
 * and then to a float could differ from rounding it once.  It cannot if the
 * first rounding is "to odd": toward zero, and then set the last bit if
 * anything was lost (Boldo and Melquiond, 2008).  libm's fmaf() takes one
 * number at a time.
 */
INLINE pair
fused(pair a, pair b, pair c)
{
	pair product = a * b;
	pair sum = product + c;
	pair from_c = sum - product;
	pair lost = (product - (sum - from_c)) + (c - from_c);
	pair_bits inexact = (pair_bits) (lost * lost > 0) >> 63;
	pair_bits too_far = ((pair_bits) lost ^ (pair_bits) sum) >> 63 & inexact;

	return (pair) (((pair_bits) sum - too_far) | inexact);
}

INLINE vec
vec_fma(vec a, vec b, vec c)
{
	pair low =
		fused((pair){a[0], a[1]}, (pair){b[0], b[1]}, (pair){c[0], c[1]});
	pair high =
		fused((pair){a[2], a[3]}, (pair){b[2], b[3]}, (pair){c[2], c[3]});

	/* Otherwise GCC 12 carries the doubles on to the next call, unrounded. */
	volatile vec rounded = {(float) low[0], (float) low[1], (float) high[0],
							(float) high[1]};

	return rounded;
}
#endif

#include "kernels/template.h"
