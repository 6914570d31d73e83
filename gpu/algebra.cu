/*
 * algebra.cu
 *		The large operations of the SVD, the neighbour search and k-means.
 */
#include "block.cuh"

/* A block for each row. */
static __global__ BATCHES_LOADS void
sparse_product_kernel(float *out, wete_matrix sparse, const float *x,
					  size_t width, bool unit_rows)
{
	float *row = out + blockIdx.x * width;
	float squares = 0;
	auto store = [&](size_t k, float sum)
	{
		row[k] = sum;
		squares += sum * sum;
	};

	gather(x, width, sparse_row(sparse, sparse.value, blockIdx.x), store);
	if (!unit_rows)
		return;
	squares = block_sum(squares);
	for (size_t k = threadIdx.x; k < width; k += BLOCK)
		row[k] *= squares > 1e-30F ? 1 / sqrtf(squares) : 0;
}

wete_cuda_status
sparse_product(wete_gpu *gpu, float *out, wete_matrix sparse, const float *x,
			   size_t width, bool unit_rows)
{
	launch(gpu, sparse.n_rows, sparse_product_kernel, out, sparse, x, width,
		   unit_rows);
	return gpu->status;
}

wete_cuda_status
product(wete_gpu *gpu, float *out, const float *x, size_t rows, size_t width,
		const float *square)
{
	multiply(gpu, rows, width, width, plain(x), plain(square), out);
	return gpu->status;
}

/* A thread for each number of out.  Those past the end of x are zero. */
static __global__ void
widen_kernel(double *out, size_t n_out, const float *x, size_t n)
{
	size_t i = thread_in_grid();

	if (i < n_out)
		out[i] = i < n ? x[i] : 0;
}

wete_cuda_status
add_gram(wete_gpu *gpu, double *parts, const float *x, size_t rows,
		 size_t width, double *scratch)
{
	const double one = 1;
	int n = (int) width;
	int share = (int) groups(rows, WETE_CUDA_GRAM_PARTS);
	long long stride = (long long) share * n;
	size_t size = (size_t) stride * WETE_CUDA_GRAM_PARTS;

	launch(gpu, groups(size, BLOCK), widen_kernel, scratch, size, x,
		   rows * width);

	/* Read by columns, a share of x is its transpose. */
	CALL(gpu, cublasDgemmStridedBatched, gpu->blas, CUBLAS_OP_N, CUBLAS_OP_T, n,
		 n, share, &one, scratch, n, stride, scratch, n, stride, &one, parts, n,
		 (long long) n * n, WETE_CUDA_GRAM_PARTS);
	return gpu->status;
}

wete_cuda_status
pair_products(wete_gpu *gpu, float *out, const float *x, size_t rows,
			  size_t width)
{
	multiply(gpu, rows, rows, width, plain(x), transposed(x), out);
	return gpu->status;
}

/* A warp for each row.  The first of equal scores wins, as on the CPU. */
static __global__ void
argmax_kernel(uint32_t *out, const float *dots, const float *bias, size_t rows,
			  size_t n)
{
	size_t row = thread_in_grid() / WARP;
	float best = -INFINITY;
	uint32_t where = 0;

	if (row >= rows)
		return;
	for (uint32_t k = threadIdx.x % WARP; k < n; k += WARP)
	{
		float score = dots[row * n + k] + bias[k];

		if (score > best)
		{
			best = score;
			where = k;
		}
	}
	for (int distance = WARP / 2; distance > 0; distance /= 2)
	{
		float score = __shfl_xor_sync(ALL_LANES, best, distance);
		uint32_t k = __shfl_xor_sync(ALL_LANES, where, distance);

		if (score > best || (score == best && k < where))
		{
			best = score;
			where = k;
		}
	}
	if (threadIdx.x % WARP == 0)
		out[row] = where;
}

wete_cuda_status
nearest(wete_gpu *gpu, uint32_t *out, const float *x, size_t rows, size_t width,
		const float *centres, const float *bias, size_t n_centres,
		float *scratch)
{
	multiply(gpu, rows, n_centres, width, plain(x), transposed(centres),
			 scratch);
	launch(gpu, groups(rows, WARPS), argmax_kernel, out, scratch, bias, rows,
		   n_centres);
	return gpu->status;
}
