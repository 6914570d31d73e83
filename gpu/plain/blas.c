/*
 * blas.c
 *		As much of base/blas.h as a training uses, in plain loops.
 *
 * This lets the check and the benchmark run on a host without OpenBLAS.  It is
 * slower, and is never part of the extension.
 */
#include <math.h>
#include <string.h>

#include "base/blas.h"

/* A product is summed in tiles of ROWS x COLUMNS, DEPTH terms at a time. */
#define ROWS 4
#define COLUMNS 16
#define DEPTH 256

#define MAX_SWEEPS 60

typedef float tile_row __attribute__((vector_size(COLUMNS * sizeof(float))));

void
wete_blas_load(const wete_pool *pool)
{
	(void) pool;
}

static float
item(wete_operand x, size_t row, size_t column)
{
	return x.transposed ? x.data[column * x.stride + row]
						: x.data[row * x.stride + column];
}

/* Add a times a panel of b to some columns of c, whose rows are n apart. */
static void
add_panel(size_t m, size_t columns, size_t depth, wete_operand a,
		  const tile_row *panel, float *c, size_t n)
{
	for (size_t i = 0; i < m; i += ROWS)
	{
		tile_row sums[ROWS] = {{0}};

		for (size_t l = 0; l < depth; l++)
			for (size_t r = 0; r < ROWS; r++)
				sums[r] += item(a, WETE_MIN(i + r, m - 1), l) * panel[l];
		for (size_t r = 0; r < ROWS && i + r < m; r++)
			for (size_t j = 0; j < columns; j++)
				c[(i + r) * n + j] += sums[r][j];
	}
}

void
wete_multiply(size_t m, size_t n, size_t k, wete_operand a, wete_operand b,
			  float keep, float *c)
{
	tile_row panel[DEPTH];

	for (size_t i = 0; i < m * n; i++)
		c[i] = keep == 0 ? 0 : keep * c[i];
	for (size_t at = 0; at < k; at += DEPTH)
	{
		size_t depth = WETE_MIN(DEPTH, k - at);
		wete_operand rest = a;

		rest.data += a.transposed ? at * a.stride : at;
		for (size_t first = 0; first < n; first += COLUMNS)
		{
			size_t columns = WETE_MIN(COLUMNS, n - first);

			for (size_t l = 0; l < depth; l++)
				for (size_t j = 0; j < COLUMNS; j++)
					panel[l][j] = j < columns ? item(b, at + l, first + j) : 0;
			add_panel(m, columns, depth, rest, panel, c + first, n);
		}
	}
}

void
wete_multiply_rows(size_t n, size_t k, const float *a, float *c)
{
	wete_multiply(n, n, k, WETE_PLAIN(a, k), WETE_TRANSPOSED(a, k), 0, c);
}

bool
wete_cholesky(size_t n, double *a, size_t stride)
{
	for (size_t i = 0; i < n; i++)
	{
		double *row = a + i * stride;
		double root = sqrt(row[i]);

		if (!(root > 0))
			return false;
		for (size_t j = i; j < n; j++)
			row[j] /= root;
		for (size_t l = i + 1; l < n; l++)
			for (size_t j = l; j < n; j++)
				a[l * stride + j] -= row[l] * row[j];
	}
	return true;
}

/* A training never passes a transposed triangle. */
void
wete_solve_triangle(size_t m, size_t n, wete_view r, double *b, size_t stride)
{
	assert(!r.transposed);
	for (size_t i = m; i-- > 0;)
	{
		const double *row = r.data + i * r.stride;

		for (size_t l = i + 1; l < m; l++)
			for (size_t j = 0; j < n; j++)
				b[i * stride + j] -= row[l] * b[l * stride + j];
		for (size_t j = 0; j < n; j++)
			b[i * stride + j] /= row[i];
	}
}

void
wete_add_gram(size_t rows, size_t n, const double *a, double *gram)
{
	for (size_t i = 0; i < n; i++)
		for (const double *row = a; row < a + rows * n; row += n)
			for (size_t j = i; j < n; j++)
				gram[i * n + j] += row[i] * row[j];
}

static double
dot(const double *x, const double *y, size_t n)
{
	double sum = 0;

	for (size_t i = 0; i < n; i++)
		sum += x[i] * y[i];
	return sum;
}

/*
 * Rotate two rows of 2n numbers so that their first n are orthogonal.  False if
 * they already are, or if one of them is only rounding.
 */
static bool
rotate(double *x, double *y, size_t n, double least)
{
	double xx = dot(x, x, n);
	double yy = dot(y, y, n);
	double xy = dot(x, y, n);
	double angle;
	double cosine;
	double sine;

	if (fmin(xx, yy) <= least || fabs(xy) <= 1e-13 * sqrt(xx * yy))
		return false;
	angle = atan(2 * xy / (xx - yy)) / 2;
	cosine = cos(angle);
	sine = sin(angle);
	for (size_t i = 0; i < 2 * n; i++)
	{
		double was = x[i];

		x[i] = cosine * was + sine * y[i];
		y[i] = cosine * y[i] - sine * was;
	}
	return true;
}

/*
 * One-sided Jacobi, which serves because a Gram matrix has no negative
 * eigenvalue.  The rows are rotated until they are orthogonal.  Their lengths
 * are then the eigenvalues, and the same rotations of the identity the vectors.
 */
void
wete_eigen(wete_heap *heap, size_t n, double *matrix, double *values)
{
	double *rows = WETE_NEW0(heap, double, 2 * n * n + n);
	double *lengths = rows + 2 * n * n;
	double trace = 0;
	bool moved = true;

	for (size_t i = 0; i < n; i++)
	{
		for (size_t j = 0; j < n; j++)
			rows[2 * n * i + j] = matrix[WETE_MIN(i, j) * n + WETE_MAX(i, j)];
		rows[2 * n * i + n + i] = 1;
		trace += matrix[i * n + i];
	}
	for (int sweep = 0; moved && sweep < MAX_SWEEPS; sweep++)
	{
		moved = false;
		for (size_t i = 0; i < n; i++)
			for (size_t j = i + 1; j < n; j++)
				moved |= rotate(rows + 2 * n * i, rows + 2 * n * j, n,
								1e-30 * trace * trace);
	}
	for (size_t i = 0; i < n; i++)
		lengths[i] = sqrt(dot(rows + 2 * n * i, rows + 2 * n * i, n));
	for (size_t i = 0; i < n; i++)
	{
		size_t rank = 0;

		for (size_t j = 0; j < n; j++)
			rank +=
				lengths[j] < lengths[i] || (lengths[j] == lengths[i] && j < i);
		values[rank] = lengths[i];
		memcpy(matrix + rank * n, rows + 2 * n * i + n, n * sizeof(double));
	}
	wete_free(heap, rows);
}
