/*
 * vector.c
 *		A vector that a user gives, and the checks that it must pass.
 */
#include <math.h>

#include "base/limits.h"
#include "sample/vector.h"

void
wete_check_dimensions(size_t n, size_t expected)
{
	if (n != expected)
		wete_raise(WETE_BAD_ARGUMENT, "vectors differ in length",
				   WETE_FORMAT("One has %zu elements, and another has %zu.",
							   expected, n),
				   "Train and code with vectors of one length.");
}

void
wete_check_vector(wete_vector vector, size_t expected)
{
	if (vector.n < 1 || vector.n > WETE_MAX_DIMENSIONS)
		wete_raise(vector.n < 1 ? WETE_BAD_ARGUMENT : WETE_PAST_LIMIT,
				   WETE_FORMAT("vector has %zu elements", vector.n), NULL,
				   WETE_FORMAT("Give vectors of 1 to %d elements.",
							   WETE_MAX_DIMENSIONS));
	wete_check_dimensions(vector.n, expected);
	for (size_t i = 0; i < vector.n; i++)
		if (!isfinite(vector.values[i]))
			wete_raise(
				WETE_BAD_ARGUMENT, "vector is not finite",
				WETE_FORMAT("Its element %zu is %s.", i + 1,
							isnan(vector.values[i]) ? "NaN" : "infinite"),
				"Replace the element, or leave the row out.");
}

double
wete_distance(wete_vector vector, const float *from)
{
	double squares = 0;

	for (size_t i = 0; i < vector.n; i++)
	{
		double x = (double) vector.values[i] - (from ? from[i] : 0);

		squares += x * x;
	}
	return sqrt(squares);
}
