/*
 * moments.c
 *		Running sums of products of variables.
 *
 * The array holds the origin, and then a table for each power of y.  A product
 * is a list of variables that never rises, and a table has the products in the
 * order of those lists.
 */
#include <math.h>
#include <string.h>

#include "analysis/moments.h"

#define POWERS 3

typedef struct table
{
	size_t start;
	size_t degree;
	size_t products;
	size_t width; /* the sums for each product */
} table;

/* The number of products of so many factors, chosen from n variables. */
static size_t
count_products(size_t n, size_t degree)
{
	size_t count = 1;

	for (size_t i = 0; i < degree; i++)
		count = count * (n + i) / (i + 1);
	return count;
}

static table
table_of(wete_moments_shape shape, size_t power)
{
	table own = {.start = shape.variables};

	for (size_t i = 0; i <= power; i++)
		own = (table){own.start + own.products * own.width, shape.degree - i,
					  count_products(shape.variables, shape.degree - i),
					  i == 0 ? 1 : shape.topics};
	return own;
}

size_t
wete_moments_size(wete_moments_shape shape)
{
	table last = table_of(shape, POWERS - 1);

	return last.start + last.products * last.width;
}

/* Where the sums of a product start.  Its factors may be in any order. */
static size_t
place_of(const table *own, const uint32_t *factors)
{
	uint32_t sorted[WETE_MAX_DEGREE];
	size_t before = 0;

	for (size_t i = 0; i < own->degree; i++)
	{
		size_t at = i;

		for (; at > 0 && sorted[at - 1] < factors[i]; at--)
			sorted[at] = sorted[at - 1];
		sorted[at] = factors[i];
	}
	for (size_t i = 0; i < own->degree; i++)
		before += count_products(sorted[i], own->degree - i);
	return own->start + before * own->width;
}

static void
next_product(uint32_t *factors, size_t degree)
{
	for (size_t i = degree; i-- > 0; factors[i] = 0)
		if (i == 0 || factors[i] < factors[i - 1])
		{
			factors[i]++;
			return;
		}
}

const double *
wete_moment(wete_moments_shape shape, const double *moments, size_t power,
			const uint32_t factors[WETE_MAX_DEGREE])
{
	table own = table_of(shape, power);

	return moments + place_of(&own, factors);
}

/*
 * The old product is that of the new variables, each less its shift. Multiplied
 * out, it has a term for each subset of the factors that give way to their
 * shifts.  The empty subset's is the new product.  The others are shorter ones,
 * which come earlier in the table and so are new already.
 */
static void
shift_product(const table *own, double *moments, const uint32_t *factors,
			  const double *shifts)
{
	double *sums = moments + place_of(own, factors);

	assert(own->degree <= WETE_MAX_DEGREE);

	for (size_t subset = 1; subset < (size_t) 1 << own->degree; subset++)
	{
		uint32_t rest[WETE_MAX_DEGREE];
		double scale = 1;
		const double *term;

		for (size_t i = 0; i < own->degree; i++)
		{
			rest[i] = subset >> i & 1 ? 0 : factors[i];
			scale *= subset >> i & 1 ? -shifts[factors[i]] : 1;
		}
		term = moments + place_of(own, rest);
		for (size_t k = 0; scale != 0 && k < own->width; k++)
			sums[k] -= scale * term[k];
	}
}

void
wete_move_moments(wete_moments_shape shape, double *moments,
				  const double *origin)
{
	double shifts[WETE_MAX_VARIABLES] = {0};

	for (size_t i = 1; i < shape.variables; i++)
	{
		shifts[i] = moments[i] - origin[i];
		moments[i] = origin[i];
	}
	for (size_t power = 0; power < POWERS; power++)
	{
		table own = table_of(shape, power);
		uint32_t factors[WETE_MAX_DEGREE] = {0};

		for (size_t i = 0; i < own.products; i++)
		{
			wete_poll(i);
			shift_product(&own, moments, factors, shifts);
			next_product(factors, own.degree);
		}
	}
}

static double
sum_of(wete_moments_shape shape, const double *moments, uint32_t variable)
{
	return *wete_moment(shape, moments, 0,
						(uint32_t[WETE_MAX_DEGREE]){variable});
}

void
wete_centre_moments(wete_moments_shape shape, double *moments)
{
	double mean[WETE_MAX_VARIABLES] = {0};

	for (uint32_t i = 1; i < shape.variables; i++)
		mean[i] =
			moments[i] + sum_of(shape, moments, i) / sum_of(shape, moments, 0);
	wete_move_moments(shape, moments, mean);
}

/* The origin moves whenever the count has doubled. */
void
wete_add_to_moments(wete_moments_shape shape, double *moments, const double *z,
					const float *y)
{
	double rows = sum_of(shape, moments, 0);
	double own[WETE_MAX_VARIABLES] = {1};
	int exponent;

	if (rows == 0)
		memcpy(moments + 1, z + 1, (shape.variables - 1) * sizeof(double));
	for (size_t i = 1; i < shape.variables; i++)
		own[i] = z[i] - moments[i];
	for (size_t power = 0; power < POWERS; power++)
	{
		table part = table_of(shape, power);
		uint32_t factors[WETE_MAX_DEGREE] = {0};
		double *sums = moments + part.start;

		for (size_t i = 0; i < part.products; i++, sums += part.width)
		{
			double product = 1;

			for (size_t f = 0; f < part.degree; f++)
				product *= own[factors[f]];
			if (power == 0)
				sums[0] += product;
			for (size_t k = 0; power == 1 && k < part.width; k++)
				sums[k] += product * y[k];
			for (size_t k = 0; power == 2 && k < part.width; k++)
				sums[k] += product * y[k] * y[k];
			next_product(factors, part.degree);
		}
	}
	if (rows > 0 && frexp(rows + 1, &exponent) == 0.5)
		wete_centre_moments(shape, moments);
}

/* The smaller goes to the origin of the larger, which is nearer their mean. */
void
wete_merge_moments(wete_moments_shape shape, double *moments, double *other)
{
	if (sum_of(shape, moments, 0) == 0)
		memcpy(moments, other, shape.variables * sizeof(double));
	else if (sum_of(shape, moments, 0) < sum_of(shape, other, 0))
		wete_move_moments(shape, moments, other);
	else
		wete_move_moments(shape, other, moments);
	for (size_t i = shape.variables, n = wete_moments_size(shape); i < n; i++)
		moments[i] += other[i];
}
