/*
 * effect.c
 *		Least squares of each topic's share on one variable, with others held
 *		constant.
 *
 * The slope is the sum over the rows of u y, where a row's influence u is a
 * combination of its variables.  Its variance is the sum of the squares of u
 * times the residual; for clusters, those are added up in each cluster first.
 */
#include <math.h>
#include <string.h>

#include "analysis/effect.h"
#include "analysis/significance.h"

/*
 * A variable adds nothing if the earlier ones leave less than this part of its
 * variance, which is more than rounding would leave.
 */
#define COLLINEAR 1e-11

/* Likewise, a share that never changes has less than this of its square. */
#define CONSTANT 1e-13

/* And a variance under this part of that of independent rows is none. */
#define CANCELLED 1e-18

#define MOMENT(self, moments, power, ...) \
	wete_moment((self)->shape, moments, power, \
				(uint32_t[WETE_MAX_DEGREE]){__VA_ARGS__})

typedef struct fit
{
	wete_moments_shape shape;
	double *all;	   /* the moments of all the rows, about their mean */
	double *inverse;   /* V x V: of the variables' cross products */
	double *influence; /* V: its last row */
	double rank;
	double *slopes;	   /* V x T */
	double *variances; /* T: of the last slope, before any correction */
} fit;

/*
 * Invert by Gauss and Jordan.  A variable that adds nothing, such as the last
 * of a full set of dummies, is left with zeros.
 */
static void
invert(fit *self)
{
	size_t n = self->shape.variables;
	double *a = self->inverse;

	for (uint32_t i = 0; i < n; i++)
		for (uint32_t j = 0; j < n; j++)
			a[i * n + j] = *MOMENT(self, self->all, 0, i, j);
	for (uint32_t v = 0; v < n; v++)
	{
		double pivot = a[v * n + v];
		bool adds = pivot > COLLINEAR * *MOMENT(self, self->all, 0, v, v);
		double scale = adds ? 1 / pivot : 0;

		self->rank += adds;
		a[v * n + v] = 1;
		for (size_t j = 0; j < n; j++)
			a[v * n + j] *= scale;
		for (size_t i = 0; i < n; i++)
		{
			double factor = a[i * n + v];

			if (i == v)
				continue;
			a[i * n + v] = 0;
			for (size_t j = 0; j < n; j++)
				a[i * n + j] -= factor * a[v * n + j];
		}
	}
}

static void
add_scaled(double *to, double scale, const double *from, size_t n)
{
	for (size_t k = 0; k < n; k++)
		to[k] += scale * from[k];
}

/*
 * The sum over the rows of u squared, times the product of two variables or
 * fewer and a power of y.
 */
static void
sum_by_influence(const fit *self, size_t power, uint32_t a, uint32_t b,
				 double *sums)
{
	size_t width = power == 0 ? 1 : self->shape.topics;

	wete_check_interrupts();
	memset(sums, 0, width * sizeof(double));
	for (uint32_t i = 0; i < self->shape.variables; i++)
		for (uint32_t j = 0; j < self->shape.variables; j++)
			add_scaled(sums, self->influence[i] * self->influence[j],
					   MOMENT(self, self->all, power, i, j, a, b), width);
}

/* The square of each residual is multiplied out.  The sums are scratch. */
static void
add_rows(fit *self, double *sums)
{
	size_t topics = self->shape.topics;

	sum_by_influence(self, 2, 0, 0, self->variances);
	for (uint32_t a = 0; a < self->shape.variables; a++)
	{
		const double *slopes = self->slopes + a * topics;

		sum_by_influence(self, 1, a, 0, sums);
		for (size_t k = 0; k < topics; k++)
			self->variances[k] -= 2 * slopes[k] * sums[k];
		for (uint32_t b = 0; b < self->shape.variables; b++)
		{
			double sum;

			sum_by_influence(self, 0, a, b, &sum);
			for (size_t k = 0; k < topics; k++)
				self->variances[k] +=
					slopes[k] * self->slopes[b * topics + k] * sum;
		}
	}
}

static void
add_cluster(fit *self, const double *moments, double *sums)
{
	size_t topics = self->shape.topics;

	memset(sums, 0, topics * sizeof(double));
	for (uint32_t a = 0; a < self->shape.variables; a++)
	{
		double product = 0;

		for (uint32_t i = 0; i < self->shape.variables; i++)
			product += self->influence[i] * *MOMENT(self, moments, 0, i, a);
		add_scaled(sums, self->influence[a], MOMENT(self, moments, 1, a),
				   topics);
		add_scaled(sums, -product, self->slopes + a * topics, topics);
	}
	for (size_t k = 0; k < topics; k++)
		self->variances[k] += sums[k] * sums[k];
}

static fit
fit_of(wete_heap *heap, wete_moments_shape shape, double *moments, size_t sets)
{
	size_t size = wete_moments_size(shape);
	size_t n = shape.variables;
	double *scratch = WETE_NEW(heap, double, shape.topics);
	fit self = {.shape = shape,
				.all = WETE_NEW0(heap, double, size),
				.inverse = WETE_NEW(heap, double, n *n),
				.slopes = WETE_NEW0(heap, double, n *shape.topics),
				.variances = WETE_NEW0(heap, double, shape.topics)};

	for (size_t i = 0; i < sets; i++)
		wete_merge_moments(shape, self.all, moments + i * size);
	wete_centre_moments(shape, self.all);
	invert(&self);
	self.influence = self.inverse + (n - 1) * n;
	for (size_t i = 0; i < n; i++)
		for (uint32_t j = 0; j < n; j++)
			add_scaled(self.slopes + i * shape.topics, self.inverse[i * n + j],
					   MOMENT(&self, self.all, 1, j), shape.topics);
	if (shape.degree == WETE_DEGREE_FOR_ROWS)
		add_rows(&self, scratch);
	else
		for (size_t i = 0; i < sets; i++)
		{
			wete_move_moments(shape, moments + i * size, self.all);
			add_cluster(&self, moments + i * size, scratch);
		}
	return self;
}

static wete_effect
effect_of(const fit *self, size_t k, double clusters)
{
	size_t last = self->shape.variables - 1;
	bool by_rows = self->shape.degree == WETE_DEGREE_FOR_ROWS;
	double n = *MOMENT(self, self->all, 0, 0);
	double mean = MOMENT(self, self->all, 1, 0)[k] / n;
	double square = MOMENT(self, self->all, 2, 0)[k];
	bool has_error = n > self->rank && (by_rows || clusters > 1);
	wete_effect effect = {square > 0, mean, NAN, NAN, NAN};

	if (self->influence[last] == 0)
		return effect;
	if (square - n * mean * mean <= CONSTANT * square)
		return (wete_effect){effect.occurs, mean, 0, has_error ? 0 : NAN, NAN};
	effect.slope = self->slopes[last * self->shape.topics + k];

	/*
	 * If x and adjust tell the clusters apart, the residuals of each add up to
	 * nothing, and the variance is only rounding.
	 */
	if (!has_error ||
		(!by_rows &&
		 self->variances[k] <= CANCELLED * self->influence[last] * square / n))
		return effect;
	effect.error = sqrt(fmax(self->variances[k], 0) / (n - self->rank) *
						(by_rows ? n : (n - 1) * clusters / (clusters - 1)));
	effect.p =
		wete_tails_of_t(effect.slope == 0 ? 0 : effect.slope / effect.error,
						by_rows ? n - self->rank : clusters - 1);
	return effect;
}

wete_effect *
wete_find_effects(wete_heap *heap, wete_moments_shape shape, double *moments,
				  size_t sets)
{
	fit self = fit_of(heap, shape, moments, sets);
	wete_effect *effects = WETE_NEW(heap, wete_effect, shape.topics);
	double *p = WETE_NEW(heap, double, shape.topics);

	for (size_t k = 0; k < shape.topics; k++)
	{
		wete_check_interrupts();
		effects[k] = effect_of(&self, k, (double) sets);
		p[k] = effects[k].p;
	}
	wete_adjust_by_holm(heap, p, shape.topics);
	for (size_t k = 0; k < shape.topics; k++)
		effects[k].p = p[k];
	return effects;
}
