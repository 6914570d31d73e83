/*
 * algebra.c
 *		The large operations that start a training, on the CPU.
 */
#include <string.h>

#include "base/blas.h"
#include "backend/cpu/cpu.h"

/*
 * Rows in a slice; see base/pool.h.  A product needs many to repay the BLAS's
 * packing of its operands.  Sparse rows vary in length, so they go few at a
 * time.
 */
#define DENSE_GRAIN 128
#define SPARSE_GRAIN 16

/*
 * A Gram matrix is summed in parts, one for each of the usual threads.  Their
 * number is fixed, so that the threads cannot change its rounding.
 */
#define GRAM_PARTS 8

/* The arguments of any one operation, for its tasks. */
typedef struct operands
{
	const wete_kernels *kernels;
	wete_tall out;
	wete_tall x;
	wete_matrix sparse;
	bool unit_rows;
	const float *small;
	const float *bias;
	size_t n_centres;
	uint32_t *nearest;
	const wete_search *search;
	size_t first_row;
	double *parts;
	void *scratch; /* DENSE_GRAIN rows for each thread */
} operands;

static wete_tall
create(const wete_job *job, size_t rows, size_t width, float *values)
{
	wete_blas_load(job->pool);
	return (wete_tall){
		rows, width, values ? values : WETE_NEW(job->heap, float, rows *width),
		values != NULL};
}

static void
read_rows(const wete_job *job, wete_tall x, size_t rows, float *values)
{
	(void) job;
	if (values != x.data)
		memcpy(values, x.data, rows * x.width * sizeof(float));
}

static void
destroy(const wete_job *job, wete_tall x)
{
	if (!x.borrowed)
		wete_free(job->heap, x.data);
}

static wete_matrix
share(const wete_job *job, const wete_matrix *matrix)
{
	(void) job;
	return *matrix;
}

static void
unshare_matrix(const wete_job *job, wete_matrix shared)
{
	(void) job;
	(void) shared;
}

static void
sparse_task(void *arg, wete_slice slice)
{
	const operands *self = arg;
	size_t width = self->x.width;

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		float *row = self->out.data + i * width;
		wete_sparse weights = wete_row(&self->sparse, i);

		self->kernels->gather(row, NULL, self->x.data, width, &weights);
		if (self->unit_rows)
			wete_set_length(self->kernels, row, width, 1);
	}
}

static void
sparse_product(const wete_job *job, wete_tall out, wete_matrix shared,
			   wete_tall x, bool unit_rows)
{
	operands self = {job->kernels, out, x, shared, .unit_rows = unit_rows};

	wete_parallel(job->pool, out.rows, SPARSE_GRAIN, sparse_task, &self);
}

static void
product_task(void *arg, wete_slice slice)
{
	const operands *self = arg;
	size_t width = self->x.width;

	wete_multiply(slice.end - slice.begin, width, width,
				  WETE_PLAIN(self->x.data + slice.begin * width, width),
				  WETE_PLAIN(self->small, width), 0,
				  self->out.data + slice.begin * width);
}

static void
product(const wete_job *job, wete_tall out, wete_tall x, const float *square)
{
	operands self = {.out = out, .x = x, .small = square};

	wete_parallel(job->pool, x.rows, DENSE_GRAIN, product_task, &self);
}

static void
gram_task(void *arg, wete_slice slice)
{
	const operands *self = arg;
	size_t width = self->x.width;
	size_t rows = slice.end - slice.begin;
	const float *x = self->x.data + (self->first_row + slice.begin) * width;
	double *wide =
		(double *) self->scratch + slice.thread * DENSE_GRAIN * width;

	for (size_t i = 0; i < rows * width; i++)
		wide[i] = x[i];
	wete_add_gram(rows, width, wide,
				  self->parts + slice.number * width * width);
}

static void
gram(const wete_job *job, wete_tall x, double *out)
{
	size_t size = x.width * x.width;
	size_t wave = (size_t) GRAM_PARTS * DENSE_GRAIN;
	operands self = {
		.x = x,
		.parts = WETE_NEW0(job->heap, double, GRAM_PARTS *size),
		.scratch = WETE_NEW(job->heap, double,
							wete_pool_size(job->pool) * DENSE_GRAIN * x.width)};

	for (; self.first_row < x.rows; self.first_row += wave)
		wete_parallel(job->pool, WETE_MIN(wave, x.rows - self.first_row),
					  DENSE_GRAIN, gram_task, &self);
	memset(out, 0, size * sizeof(double));
	for (size_t part = 0; part < GRAM_PARTS; part++)
		for (size_t i = 0; i < size; i++)
			out[i] += self.parts[part * size + i];
	wete_free(job->heap, self.parts);
	wete_free(job->heap, self.scratch);
}

static void
nearest_task(void *arg, wete_slice slice)
{
	const operands *self = arg;
	size_t width = self->x.width;
	size_t n = self->n_centres;
	float *dots = (float *) self->scratch + slice.thread * DENSE_GRAIN * n;

	wete_multiply(slice.end - slice.begin, n, width,
				  WETE_PLAIN(self->x.data + slice.begin * width, width),
				  WETE_TRANSPOSED(self->small, width), 0, dots);
	for (size_t i = slice.begin; i < slice.end; i++, dots += n)
		self->nearest[i] =
			(uint32_t) self->kernels->argmax(dots, self->bias, n);
}

static void
nearest(const wete_job *job, wete_tall x, const float *centres,
		const float *bias, size_t padded_centres, uint32_t *out)
{
	operands self = {.kernels = job->kernels,
					 .x = x,
					 .small = centres,
					 .bias = bias,
					 .n_centres = padded_centres,
					 .nearest = out,
					 .scratch = WETE_NEW(job->heap, float,
										 wete_pool_size(job->pool) *
											 DENSE_GRAIN * padded_centres)};

	wete_parallel(job->pool, x.rows, DENSE_GRAIN, nearest_task, &self);
	wete_free(job->heap, self.scratch);
}

/* Copy a block's points and pad them with zeros.  Returns the padded number. */
static size_t
gather_block(wete_tall x, const wete_search *search, size_t block, float *out)
{
	const uint32_t *members = search->order + search->starts[block];
	size_t n = search->starts[block + 1] - search->starts[block];
	size_t bytes = x.width * sizeof(float);

	for (size_t i = 0; i < n; i++)
	{
		if (i + 4 < n)
			wete_prefetch_row(x.data + members[i + 4] * x.width, x.width);
		memcpy(out + i * x.width, x.data + members[i] * x.width, bytes);
	}
	memset(out + n * x.width, 0, (wete_padded(n) - n) * bytes);
	return wete_padded(n);
}

static void
neighbours_task(void *arg, wete_slice slice)
{
	const operands *self = arg;
	const wete_search *search = self->search;
	size_t width = self->x.width;
	float *points = (float *) self->scratch +
					slice.thread * search->largest * (width + search->largest);
	float *products = points + search->largest * width;
	size_t n = gather_block(self->x, search, slice.begin, points);

	wete_multiply_rows(n, width, points, products);
	wete_keep_nearest(self->kernels, search, slice.begin, products);
}

static void
neighbours(const wete_job *job, wete_tall x, const wete_search *search)
{
	operands self = {.kernels = job->kernels,
					 .x = x,
					 .search = search,
					 .scratch =
						 WETE_NEW(job->heap, float,
								  wete_pool_size(job->pool) * search->largest *
									  (x.width + search->largest))};

	wete_blas_load(job->pool);
	wete_parallel(job->pool, search->n_blocks, 1, neighbours_task, &self);
	wete_free(job->heap, self.scratch);
}

const wete_algebra wete_cpu_algebra = {.create = create,
									   .read = read_rows,
									   .destroy = destroy,
									   .share = share,
									   .unshare = unshare_matrix,
									   .sparse_product = sparse_product,
									   .product = product,
									   .gram = gram,
									   .nearest = nearest,
									   .neighbours = neighbours};
