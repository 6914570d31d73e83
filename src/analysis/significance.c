/*
 * significance.c
 *		From test statistics to p values.
 */
#include <math.h>
#include <string.h>

#include "analysis/significance.h"
#include "base/sort.h"

/* The fraction needs about the square root of the degrees of freedom. */
#define MOST_TERMS 100000

/*
 * The regularised incomplete beta function, by its continued fraction (DLMF
 * 8.17.22) and Lentz's method.  The caller knows 1 - x more exactly than
 * subtracting would give it.
 */
static double
incomplete_beta(double a, double b, double x, double rest)
{
	double fraction = 1;
	double above = 1;
	double below = 0;

	for (int i = 1; i < MOST_TERMS; i++)
	{
		double m = floor(i / 2.0);
		double term =
			i % 2 ? -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
				  : m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m));

		below = 1 / (1 + term * below);
		above = 1 + term / above;
		fraction *= above * below;
		if (!(fabs(above * below - 1) > 1e-15))
			break;
	}
	return exp(a * log(x) + b * log(rest) + lgamma(a + b) - lgamma(a) -
			   lgamma(b)) /
		   (a * fraction);
}

/* The fraction converges quickly on one side of its mean. */
double
wete_tails_of_t(double t, double freedom)
{
	double x = freedom / (freedom + t * t);
	double rest = t * t / (freedom + t * t);

	if (t == 0 || isinf(t * t))
		return t == 0 ? 1 : 0;
	if (x < (freedom + 2) / (freedom + 5))
		return incomplete_beta(freedom / 2, 0.5, x, rest);
	return 1 - incomplete_beta(0.5, freedom / 2, rest, x);
}

void
wete_adjust_by_holm(wete_heap *heap, double *p, size_t n)
{
	wete_keyed *order = WETE_NEW(heap, wete_keyed, n);
	double highest = 0;
	size_t tests = 0;

	for (size_t k = 0; k < n; k++)
		if (!isnan(p[k]))
			order[tests++] = (wete_keyed){wete_real_key(p[k]), k};
	wete_sort(heap, order, tests);
	for (size_t i = 0; i < tests; i++)
	{
		highest =
			fmax(highest, fmin((double) (tests - i) * p[order[i].index], 1));
		p[order[i].index] = highest;
	}
	wete_free(heap, order);
}
