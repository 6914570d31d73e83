/*
 * algebra.c
 *		The double-precision algebra that both overcomplete methods use.
 */
#include "overcomplete/algebra.h"

/* Rows or columns in one call of the BLAS. */
#define PANEL 128

/* Separate sums, which the compiler may keep in vector registers. */
#define SUMS 8

double
wete_dot(const double *a, const double *b, size_t n)
{
	double sums[SUMS] = {0};
	double total = 0;
	size_t i = 0;

	for (; i + SUMS <= n; i += SUMS)
#pragma GCC unroll 8
		for (size_t j = 0; j < SUMS; j++)
			sums[j] += a[i + j] * b[i + j];
	for (; i < n; i++)
		total += a[i] * b[i];
	for (size_t j = 0; j < SUMS; j++)
		total += sums[j];
	return total;
}

void
wete_add_scaled(double *restrict y, double scale, const double *restrict x,
				size_t n)
{
	for (size_t i = 0; i < n; i++)
		y[i] += scale * x[i];
}

double
wete_normalise(double *x, size_t n)
{
	double length = sqrt(wete_dot(x, x, n));
	double scale = length > 0 ? 1 / length : 1;

	for (size_t i = 0; i < n; i++)
		x[i] *= scale;
	return length;
}

void
wete_narrow(float *out, const double *in, size_t n)
{
	for (size_t i = 0; i < n; i++)
		out[i] = (float) in[i];
}

/* Box and Muller's transform. */
double
wete_gaussian(uint32_t key, size_t i)
{
	double radius = wete_uniform(key, (uint32_t) (2 * i));
	double turn = wete_uniform(key, (uint32_t) (2 * i + 1));

	return sqrt(-2 * log(radius)) * cos(2 * M_PI * turn);
}

wete_keyed *
wete_falling_order(wete_heap *heap, const double *values, size_t n)
{
	wete_keyed *order = WETE_NEW(heap, wete_keyed, n);

	for (size_t i = 0; i < n; i++)
		order[i] = (wete_keyed){~wete_real_key(values[i]), i};
	wete_sort(heap, order, n);
	return order;
}

/* Whole cache lines, so that the BLAS sees one alignment in every thread. */
wete_scratch
wete_scratch_create(const wete_job *job, size_t count)
{
	count = wete_padded(WETE_MAX(count, 512));
	return (wete_scratch){
		WETE_NEW(job->heap, double, wete_pool_size(job->pool) * count), count};
}

typedef struct product
{
	size_t m;
	size_t n;
	size_t k;
	wete_view a;
	wete_view b;
	double *c;
} product;

static void
multiply_rows(void *arg, wete_slice slice)
{
	const product *self = arg;
	wete_view a = self->a;

	a.data += slice.begin * (a.transposed ? 1 : a.stride);
	wete_multiply_double(slice.end - slice.begin, self->n, self->k, 1, a,
						 self->b, 0, self->c + slice.begin * self->n, self->n);
}

static void
multiply_columns(void *arg, wete_slice slice)
{
	const product *self = arg;
	wete_view b = self->b;

	b.data += slice.begin * (b.transposed ? b.stride : 1);
	wete_multiply_double(self->m, slice.end - slice.begin, self->k, 1, self->a,
						 b, 0, self->c + slice.begin, self->n);
}

void
wete_product(const wete_job *job, size_t m, size_t n, size_t k, wete_view a,
			 wete_view b, double *c)
{
	wete_parallel(job->pool, WETE_MAX(m, n), PANEL,
				  m >= n ? multiply_rows : multiply_columns,
				  &(product){m, n, k, a, b, c});
}

/* What is left to factor, below a finished panel of PANEL rows. */
typedef struct trailer
{
	size_t size;
	size_t stride;
	const double *panel;
	double *corner;
} trailer;

static void
subtract_panel(void *arg, wete_slice slice)
{
	const trailer *self = arg;
	const double *panel = self->panel + slice.begin;

	wete_multiply_double(
		slice.end - slice.begin, self->size - slice.begin, PANEL, -1,
		WETE_FLIPPED(panel, self->stride), WETE_VIEW(panel, self->stride), 1,
		self->corner + slice.begin * (self->stride + 1), self->stride);
}

bool
wete_factor(const wete_job *job, size_t n, double *a)
{
	size_t left = n;

	for (; left > PANEL; left -= PANEL, a += PANEL * (n + 1))
	{
		trailer rest = {left - PANEL, n, a + PANEL, a + PANEL * (n + 1)};

		if (!wete_cholesky(PANEL, a, n))
			return false;
		wete_solve_triangle(PANEL, rest.size, WETE_FLIPPED(a, n), a + PANEL, n);
		wete_parallel(job->pool, rest.size, PANEL, subtract_panel, &rest);
	}
	return wete_cholesky(left, a, n);
}
