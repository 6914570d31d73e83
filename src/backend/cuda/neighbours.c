/*
 * neighbours.c
 *		A pass of the search for neighbours, with its products on the GPU.
 *
 * The points stay on the device.  A sparse product copies out those of a few
 * blocks, cuBLAS multiplies each block by itself, and the host's threads then
 * pick the neighbours, a block to each.
 */
#include "backend/cuda/link.h"

/* The blocks in hand.  Each takes the room of the largest. */
typedef struct batch
{
	const wete_kernels *kernels;
	const wete_search *search;
	size_t first;
	float *products; /* in the host's memory */
} batch;

static size_t
block_size(const wete_search *search, size_t block)
{
	return search->starts[block + 1] - search->starts[block];
}

/* A row that picks out each point of each block, and empty rows to pad it. */
static wete_matrix
put_selector(wete_link *link, const wete_search *search, size_t n_points)
{
	wete_heap *heap = link->job->heap;
	size_t rows = search->n_blocks * search->largest;
	size_t entries = search->starts[search->n_blocks];
	wete_matrix selector = wete_matrix_create(heap, rows, n_points, entries);
	wete_matrix copy;

	for (size_t block = 0; block < search->n_blocks; block++)
		for (size_t i = 0; i < search->largest; i++)
			selector.start[block * search->largest + i] =
				search->starts[block] + WETE_MIN(i, block_size(search, block));
	selector.start[rows] = entries;
	for (size_t e = 0; e < entries; e++)
	{
		selector.column[e] = search->order[e];
		selector.value[e] = 1;
	}
	copy = wete_cuda_put_matrix(link, &selector);
	wete_free_matrix(heap, &selector);
	return copy;
}

static void
keep_task(void *arg, wete_slice slice)
{
	const batch *self = arg;
	size_t square = self->search->largest * self->search->largest;

	wete_keep_nearest(self->kernels, self->search, self->first + slice.begin,
					  self->products + slice.begin * square);
}

void
wete_cuda_neighbours(const wete_job *job, wete_tall x,
					 const wete_search *search)
{
	wete_link *link = wete_cuda_link(job);
	size_t square = search->largest * search->largest;
	size_t oblong = search->largest * x.width;
	size_t fitting = WETE_CUDA_SCRATCH / ((square + oblong) * sizeof(float));
	size_t most = WETE_MIN(WETE_MAX(fitting, 1), wete_pool_size(job->pool));
	batch self = {job->kernels, search, 0,
				  WETE_NEW(job->heap, float, most *square)};
	wete_matrix selector = put_selector(link, search, x.rows);
	float *points = wete_cuda_put(link, NULL, most * oblong * sizeof(float));
	float *products = wete_cuda_put(link, NULL, most * square * sizeof(float));

	wete_cuda_require(link);
	for (; self.first < search->n_blocks; self.first += most)
	{
		size_t n = WETE_MIN(most, search->n_blocks - self.first);
		wete_matrix piece = selector;

		piece.start += self.first * search->largest;
		piece.n_rows = n * search->largest;
		WETE_CUDA_CALL(link, sparse_product, points, piece, x.data, x.width,
					   false);
		for (size_t i = 0; i < n; i++)
			WETE_CUDA_CALL(
				link, pair_products, products + i * square, points + i * oblong,
				wete_padded(block_size(search, self.first + i)), x.width);
		wete_cuda_get(link, self.products, products,
					  n * square * sizeof(float));
		wete_cuda_require(link);
		wete_parallel(job->pool, n, 1, keep_task, &self);
	}
	wete_cuda_drop(link, products);
	wete_cuda_drop(link, points);
	wete_cuda_drop_matrix(link, selector);
	wete_free(job->heap, self.products);
}
