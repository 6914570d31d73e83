/*
 * block.cuh
 *		Sums that the threads of a block make together.
 *
 * Each has a fixed order, so a result does not depend on how the warps are
 * scheduled.  Every thread of the block, or of the warp, must make the call.
 */
#ifndef WETE_BLOCK_CUH
#define WETE_BLOCK_CUH

#include "gpu.cuh"

constexpr unsigned WARP = 32;
constexpr unsigned WARPS = BLOCK / WARP;
constexpr unsigned ALL_LANES = 0xffffffff;

/* The columns that a warp covers, at four to a lane. */
constexpr unsigned TILE = 4 * WARP;

/* The rows that a warp loads before it waits for any. */
constexpr unsigned IN_FLIGHT = 4;

/*
 * For a kernel that needs those rows in registers.  Otherwise the assembler
 * saves registers to fit more blocks, by putting the loads back in a line.
 */
#define BATCHES_LOADS __launch_bounds__(BLOCK, 4)

__device__ inline size_t
thread_in_grid()
{
	return (size_t) blockIdx.x * BLOCK + threadIdx.x;
}

/* Unlike fminf() and fmaxf(), this lets a NaN through to the loss. */
__device__ inline float
clamped(float x, float low, float high)
{
	return x < low ? low : x > high ? high : x;
}

/* Padded rows are multiples of 64 bytes, so any fourth column is aligned. */
__device__ inline float4
load4(const float *x)
{
	return *(const float4 *) x;
}

__device__ inline float4
operator*(float a, float4 x)
{
	return make_float4(a * x.x, a * x.y, a * x.z, a * x.w);
}

__device__ inline float4
operator+(float4 x, float4 y)
{
	return make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
}

__device__ inline float
dot4(float4 x, float4 y)
{
	return x.x * y.x + x.y * y.y + x.z * y.z + x.w * y.w;
}

/* Every lane gets the sum. */
__device__ inline float
warp_sum(float x)
{
	for (int distance = WARP / 2; distance > 0; distance /= 2)
		x += __shfl_xor_sync(ALL_LANES, x, distance);
	return x;
}

/* Every thread gets the sum.  This is a barrier too. */
__device__ inline float
block_sum(float x)
{
	__shared__ float partial[WARPS];
	float sum = 0;

	x = warp_sum(x);
	if (threadIdx.x % WARP == 0)
		partial[threadIdx.x / WARP] = x;
	__syncthreads();
	for (float part : partial)
		sum += part;
	__syncthreads();
	return sum;
}

/*
 * The sum of this warp's share of n rows, of which row(i) gives four columns.
 * keep(i, value) may store each.
 *
 * The loop is counted, and loads several rows before it uses or stores any, so
 * that their waits for memory overlap.  A branch inside row() would undo that.
 */
template <typename Row, typename Keep>
__device__ inline float4
warp_share(size_t n, Row row, Keep keep)
{
	unsigned i = threadIdx.x / WARP;
	unsigned left = (unsigned) ((n + WARPS - 1 - i) / WARPS);
	float4 sum = make_float4(0, 0, 0, 0);

#pragma unroll 1
	for (; left >= IN_FLIGHT; left -= IN_FLIGHT)
	{
		float4 values[IN_FLIGHT];

#pragma unroll
		for (unsigned j = 0; j < IN_FLIGHT; j++)
			values[j] = row(i + j * WARPS);
#pragma unroll
		for (unsigned j = 0; j < IN_FLIGHT; j++, i += WARPS)
		{
			keep(i, values[j]);
			sum = sum + values[j];
		}
	}
#pragma unroll 1
	for (; left > 0; left--, i += WARPS)
	{
		float4 value = row(i);

		keep(i, value);
		sum = sum + value;
	}
	return sum;
}

template <typename Row>
__device__ inline float4
warp_share(size_t n, Row row)
{
	return warp_share(n, row, [](size_t, float4) {});
}

/*
 * Add up the warps' shares over the columns begin .. end - 1.  share(k) gives
 * four columns from k on, and one thread calls emit(k, sum) for each column.
 * This ends with a barrier.
 */
template <typename Share, typename Emit>
__device__ inline void
sum_shares(size_t begin, size_t end, Share share, Emit emit)
{
	__shared__ float partial[WARPS][TILE];
	unsigned warp = threadIdx.x / WARP;
	unsigned column = threadIdx.x % WARP * 4;

	for (size_t tile = begin; tile < end; tile += TILE)
	{
		float4 sum = make_float4(0, 0, 0, 0);

		if (tile + column < end)
			sum = share(tile + column);
		partial[warp][column] = sum.x;
		partial[warp][column + 1] = sum.y;
		partial[warp][column + 2] = sum.z;
		partial[warp][column + 3] = sum.w;
		__syncthreads();

		if (threadIdx.x < TILE && tile + threadIdx.x < end)
		{
			float total = 0;

			for (const float *part : partial)
				total += part[threadIdx.x];
			emit(tile + threadIdx.x, total);
		}
		__syncthreads();
	}
}

/* sum_shares() over n rows.  row(i, k) gives four columns of row i. */
template <typename Row, typename Emit>
__device__ inline void
sum_rows(size_t n, size_t begin, size_t end, Row row, Emit emit)
{
	auto share = [&](size_t k)
	{ return warp_share(n, [&](size_t i) { return row(i, k); }); };

	sum_shares(begin, end, share, emit);
}

/* sum_rows() over the rows of a matrix, weighted by a sparse vector. */
template <typename Emit>
__device__ inline void
gather(const float *matrix, size_t width, wete_sparse weights, Emit emit)
{
	auto row = [&](size_t i, size_t k)
	{ return weights.value[i] * load4(matrix + weights.index[i] * width + k); };

	sum_rows(weights.n, 0, width, row, emit);
}

/* As wete_row(), with other values for the same entries if need be. */
__device__ inline wete_sparse
sparse_row(const wete_matrix &matrix, const float *values, size_t i)
{
	size_t at = matrix.start[i];

	return {matrix.start[i + 1] - at, matrix.column + at, values + at};
}

#endif
