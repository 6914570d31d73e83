/*
 * reference_algebra.c
 *		The check of a back end's algebra against plain loops.
 */
#include "reference.h"

/* None is a multiple of a slice, a warp or a block. */
enum
{
	ROWS = 1100,
	WIDTH = 48,
	DOCUMENTS = 75,
	CENTRES = 48
};

static double
dot(const float *a, const float *b, size_t stride)
{
	double sum = 0;

	for (size_t i = 0; i < WIDTH; i++)
		sum += (double) a[i] * b[i * stride];
	return sum;
}

static double
sparse_error(const wete_job *job, const wete_algebra *algebra, wete_tall x,
			 const float *values, bool unit_rows)
{
	wete_matrix matrix =
		random_problem(job->heap, DOCUMENTS, ROWS, 1, 1, 1, 300).counts;
	wete_matrix shared = algebra->share(job, &matrix);
	wete_tall out = algebra->create(job, DOCUMENTS, WIDTH, NULL);
	float found[DOCUMENTS * WIDTH];
	double worst = 0;

	algebra->sparse_product(job, out, shared, x, unit_rows);
	algebra->read(job, out, DOCUMENTS, found);
	for (size_t d = 0; d < DOCUMENTS; d++)
	{
		wete_sparse row = wete_row(&matrix, d);
		double sums[WIDTH] = {0};
		double squares = 0;

		for (size_t j = 0; j < WIDTH; j++)
		{
			for (size_t i = 0; i < row.n; i++)
				sums[j] +=
					(double) row.value[i] * values[row.index[i] * WIDTH + j];
			squares += sums[j] * sums[j];
		}
		for (size_t j = 0; j < WIDTH; j++)
			note_error(&worst, found[d * WIDTH + j],
					   sums[j] / (unit_rows ? sqrt(squares) : 1), 1);
	}
	algebra->destroy(job, out);
	algebra->unshare(job, shared);
	return worst;
}

void
check_algebra(const wete_job *job, const wete_algebra *algebra,
			  const char *name)
{
	float *values = random_floats(job->heap, ROWS * WIDTH, -1, 1);
	float *square = random_floats(job->heap, WIDTH * WIDTH, -1, 1);
	float *bias = random_floats(job->heap, CENTRES, -1, 1);
	float *found = WETE_NEW(job->heap, float, ROWS *WIDTH);
	wete_tall x = algebra->create(job, ROWS, WIDTH, values);
	wete_tall out = algebra->create(job, ROWS, WIDTH, NULL);
	double gram[WIDTH * WIDTH];
	uint32_t nearest[ROWS];
	double worst[3] = {0};

	ok(sparse_error(job, algebra, x, values, false) <= 1e-4,
	   "%s: sparse product", name);
	ok(sparse_error(job, algebra, x, values, true) <= 1e-5, "%s: unit rows",
	   name);

	algebra->product(job, out, x, square);
	algebra->read(job, out, ROWS, found);
	algebra->gram(job, x, gram);
	algebra->nearest(job, x, square, bias, CENTRES, nearest);
	for (size_t i = 0; i < ROWS; i++)
	{
		const float *row = values + i * WIDTH;
		double best = -INFINITY;

		for (size_t j = 0; j < WIDTH; j++)
		{
			note_error(&worst[0], found[i * WIDTH + j],
					   dot(row, square + j, WIDTH), 1);
			best = fmax(best, dot(row, square + j * WIDTH, 1) + bias[j]);
		}
		note_error(&worst[1],
				   dot(row, square + nearest[i] * WIDTH, 1) + bias[nearest[i]],
				   best, 1);
	}
	for (size_t a = 0; a < WIDTH; a++)
		for (size_t b = a; b < WIDTH; b++)
		{
			double sum = 0;

			for (size_t i = 0; i < ROWS; i++)
				sum += (double) values[i * WIDTH + a] * values[i * WIDTH + b];
			note_error(&worst[2], gram[a * WIDTH + b], sum, 1);
		}
	ok(worst[0] <= 1e-5, "%s: dense product", name);
	ok(worst[1] <= 1e-5, "%s: nearest centres", name);
	ok(worst[2] <= 1e-10, "%s: Gram matrix", name);
	algebra->destroy(job, x);
	algebra->destroy(job, out);
}
