/*
 * effect.c
 *		Least squares of each topic's share on one variable, from running sums.
 */
#include <math.h>
#include <string.h>

#include "analysis/effect.h"
#include "base/sort.h"

#define MOST_TERMS 100000

/* Turn sums of powers of x into those of x + shift, by the binomial theorem. */
static void
shift_powers(double *sums, size_t n, double shift)
{
	for (size_t round = 1; round < n; round++)
		for (size_t power = n - 1; power >= round; power--)
			sums[power] += shift * sums[power - 1];
}

static void
move_origin(wete_sums *self, size_t topics, double origin)
{
	double shift = self->origin - origin;

	shift_powers(self->x, 5, shift);
	for (size_t k = 0; k < topics; k++)
	{
		shift_powers(self->topics[k].y, 4, shift);
		shift_powers(self->topics[k].square, 3, shift);
	}
	self->origin = origin;
}

static double
mean_of_x(const wete_sums *self)
{
	return self->origin + self->x[1] / self->x[0];
}

/* The origin moves whenever the count has doubled. */
void
wete_add_to_sums(wete_sums *self, const float *theta, size_t topics, double x)
{
	double powers[5] = {1};
	int exponent;

	if (self->x[0] == 0)
		self->origin = x;
	for (size_t i = 1; i < 5; i++)
		powers[i] = powers[i - 1] * (x - self->origin);
	for (size_t i = 0; i < 5; i++)
		self->x[i] += powers[i];
	for (size_t k = 0; k < topics; k++)
	{
		double y = theta[k];

		for (size_t i = 0; i < 4; i++)
			self->topics[k].y[i] += y * powers[i];
		for (size_t i = 0; i < 3; i++)
			self->topics[k].square[i] += y * y * powers[i];
	}
	if (frexp(self->x[0], &exponent) == 0.5)
		move_origin(self, topics, mean_of_x(self));
}

void
wete_merge_sums(wete_sums *self, wete_sums *other, size_t topics)
{
	double origin = mean_of_x(other);

	if (self->x[0] > 0)
		origin += (mean_of_x(self) - origin) * self->x[0] /
				  (self->x[0] + other->x[0]);
	move_origin(self, topics, origin);
	move_origin(other, topics, origin);
	for (size_t i = 0; i < 5; i++)
		self->x[i] += other->x[i];
	for (size_t k = 0; k < topics; k++)
	{
		for (size_t i = 0; i < 4; i++)
			self->topics[k].y[i] += other->topics[k].y[i];
		for (size_t i = 0; i < 3; i++)
			self->topics[k].square[i] += other->topics[k].square[i];
	}
}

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

/*
 * Both tails of Student's t.  The fraction converges quickly on one side of its
 * mean.
 */
static double
tail_of_t(double t, double freedom)
{
	double x = freedom / (freedom + t * t);
	double rest = t * t / (freedom + t * t);

	if (t == 0 || isinf(t * t))
		return t == 0 ? 1 : 0;
	if (x < (freedom + 2) / (freedom + 5))
		return incomplete_beta(freedom / 2, 0.5, x, rest);
	return 1 - incomplete_beta(0.5, freedom / 2, rest, x);
}

/* The sums must be about the mean of x. */
static wete_effect
effect_of(const double *x, const wete_share_sums *own)
{
	double n = x[0];
	double mean = own->y[0] / n;
	wete_effect effect = {own->square[0] > 0, mean, NAN, NAN, NAN};
	double slope;
	double meat;

	if (!(x[2] > 0))
		return effect;

	/* A share that never changes has only rounding to go by. */
	if (own->square[0] - n * mean * mean <= 1e-13 * own->square[0])
		return (wete_effect){effect.occurs, mean, 0, n > 2 ? 0 : NAN, NAN};
	slope = effect.slope = own->y[1] / x[2];
	if (n <= 2)
		return effect;

	/* The sum of x squared times the residual squared, multiplied out. */
	meat = own->square[2] + mean * mean * x[2] + slope * slope * x[4] -
		   2 * mean * own->y[2] - 2 * slope * own->y[3] +
		   2 * mean * slope * x[3];
	effect.error = sqrt(fmax(meat, 0) * n / (n - 2)) / x[2];
	effect.p = tail_of_t(slope == 0 ? 0 : slope / effect.error, n - 2);
	return effect;
}

/* The bits of numbers that are not negative sort as the numbers do. */
static void
adjust_by_holm(wete_heap *heap, wete_effect *effects, size_t topics)
{
	wete_keyed *order = WETE_NEW(heap, wete_keyed, topics);
	double highest = 0;
	size_t n = 0;

	for (size_t k = 0; k < topics; k++)
		if (!isnan(effects[k].p))
		{
			order[n].index = k;
			memcpy(&order[n++].key, &effects[k].p, sizeof(double));
		}
	wete_sort(heap, order, n);
	for (size_t i = 0; i < n; i++)
	{
		highest = fmax(highest,
					   fmin((double) (n - i) * effects[order[i].index].p, 1));
		effects[order[i].index].p = highest;
	}
	wete_free(heap, order);
}

/*
 * No result depends on the origin, and from zero it can move to the mean
 * exactly.
 */
wete_effect *
wete_find_effects(wete_heap *heap, wete_sums *self, size_t topics)
{
	wete_effect *effects = WETE_NEW(heap, wete_effect, topics);

	self->origin = 0;
	move_origin(self, topics, mean_of_x(self));
	for (size_t k = 0; k < topics; k++)
	{
		wete_check_interrupts();
		effects[k] = effect_of(self->x, &self->topics[k]);
	}
	adjust_by_holm(heap, effects, topics);
	return effects;
}
