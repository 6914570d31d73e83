/*
 * algebra.c
 *		The dense operations that start a training, on the GPU.
 *
 * Each goes a piece of the rows at a time, which bounds both its scratch space
 * and the wait for a cancel.
 */
#include <string.h>

#include "backend/cuda/link.h"

/* The rows in a piece, if each needs this much scratch space. */
static size_t
piece_rows(size_t row_bytes)
{
	return WETE_MIN(WETE_CUDA_MOST_ROWS, WETE_CUDA_SCRATCH / row_bytes);
}

static void
finish_piece(wete_link *link)
{
	wete_cuda_wait(link);
	wete_cuda_require(link);
}

static wete_tall
create(const wete_job *job, size_t rows, size_t width, float *values)
{
	wete_link *link = wete_cuda_link(job);
	float *data = wete_cuda_put(link, values, rows * width * sizeof(float));

	wete_cuda_require(link);
	return (wete_tall){rows, width, data, false};
}

static void
read_rows(const wete_job *job, wete_tall x, size_t rows, float *values)
{
	wete_link *link = wete_cuda_link(job);

	wete_cuda_get(link, values, x.data, rows * x.width * sizeof(float));
	wete_cuda_require(link);
}

static void
destroy(const wete_job *job, wete_tall x)
{
	wete_cuda_drop(wete_cuda_link(job), x.data);
}

static void
product(const wete_job *job, wete_tall out, wete_tall x, const float *square)
{
	wete_link *link = wete_cuda_link(job);
	float *copy =
		wete_cuda_put(link, square, x.width * x.width * sizeof(float));

	for (size_t at = 0; at < x.rows; at += WETE_CUDA_MOST_ROWS)
	{
		WETE_CUDA_CALL(
			link, product, out.data + at * x.width, x.data + at * x.width,
			WETE_MIN(WETE_CUDA_MOST_ROWS, x.rows - at), x.width, copy);
		finish_piece(link);
	}
	wete_cuda_drop(link, copy);
}

static void
gram(const wete_job *job, wete_tall x, double *out)
{
	const size_t n_parts = WETE_CUDA_GRAM_PARTS;
	wete_link *link = wete_cuda_link(job);
	size_t size = x.width * x.width;
	size_t row_bytes = x.width * sizeof(double);
	size_t rows = n_parts * WETE_MIN(piece_rows(row_bytes) / n_parts,
									 wete_slices(x.rows, n_parts));
	double *part = WETE_NEW(job->heap, double, size);
	double *parts = wete_cuda_put(link, NULL, n_parts * size * sizeof(double));
	double *scratch = wete_cuda_put(link, NULL, rows * row_bytes);

	for (size_t at = 0; at < x.rows; at += rows)
	{
		WETE_CUDA_CALL(link, add_gram, parts, x.data + at * x.width,
					   WETE_MIN(rows, x.rows - at), x.width, scratch);
		finish_piece(link);
	}
	memset(out, 0, size * sizeof(double));
	for (size_t p = 0; p < n_parts; p++)
	{
		wete_cuda_get(link, part, parts + p * size, size * sizeof(double));
		wete_cuda_require(link);
		for (size_t i = 0; i < size; i++)
			out[i] += part[i];
	}
	wete_cuda_drop(link, parts);
	wete_cuda_drop(link, scratch);
	wete_free(job->heap, part);
}

static void
nearest(const wete_job *job, wete_tall x, const float *centres,
		const float *bias, size_t padded_centres, uint32_t *out)
{
	wete_link *link = wete_cuda_link(job);
	size_t row_bytes = padded_centres * sizeof(float);
	size_t rows = WETE_MIN(piece_rows(row_bytes), x.rows);
	float *centres_copy = wete_cuda_put(link, centres, x.width * row_bytes);
	float *bias_copy = wete_cuda_put(link, bias, row_bytes);
	float *scratch = wete_cuda_put(link, NULL, rows * row_bytes);
	uint32_t *found = wete_cuda_put(link, NULL, rows * sizeof(uint32_t));

	for (size_t at = 0; at < x.rows; at += rows)
	{
		size_t n = WETE_MIN(rows, x.rows - at);

		WETE_CUDA_CALL(link, nearest, found, x.data + at * x.width, n, x.width,
					   centres_copy, bias_copy, padded_centres, scratch);
		wete_cuda_get(link, out + at, found, n * sizeof(uint32_t));
		wete_cuda_require(link);
	}
	wete_cuda_drop(link, centres_copy);
	wete_cuda_drop(link, bias_copy);
	wete_cuda_drop(link, scratch);
	wete_cuda_drop(link, found);
}

const wete_algebra wete_cuda_algebra = {.create = create,
										.read = read_rows,
										.destroy = destroy,
										.share = wete_cuda_share,
										.unshare = wete_cuda_unshare,
										.sparse_product =
											wete_cuda_sparse_product,
										.product = product,
										.gram = gram,
										.nearest = nearest,
										.neighbours = wete_cuda_neighbours};
