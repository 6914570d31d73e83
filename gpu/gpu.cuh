/*
 * gpu.cuh
 *		The host side of wete_cuda.so: a stream, its memory and its failures.
 *
 * Once a call has failed, the helpers here do nothing.  So a sequence of them
 * needs no checks, and ends by returning gpu->status.
 */
#ifndef WETE_GPU_CUH
#define WETE_GPU_CUH

#include <cublas_v2.h>
#include <cuda_runtime.h>

#include "backend/cuda/table.h"

/* Every kernel runs in blocks of this many threads. */
constexpr unsigned BLOCK = 256;

/* A training holds about 40 arrays at once. */
constexpr size_t MAX_ARRAYS = 96;

struct trainer;

struct wete_gpu
{
	wete_cuda_status status;
	wete_cuda_card *card;
	cudaStream_t stream;
	cublasHandle_t blas;
	void *arrays[MAX_ARRAYS]; /* NULL where unused */
	trainer *training;
};

/* Call CUDA or cuBLAS, unless something has failed already. */
#define CALL(gpu, function, ...) \
	((gpu)->status == WETE_CUDA_OK \
		 ? note(gpu, #function, function(__VA_ARGS__)) \
		 : (void) 0)

/* A row-major matrix without gaps, as a factor of a product. */
struct operand
{
	const float *data;
	cublasOperation_t operation;
};

inline operand
plain(const float *data)
{
	return {data, CUBLAS_OP_N};
}

inline operand
transposed(const float *data)
{
	return {data, CUBLAS_OP_T};
}

/* gpu.cu */
void fail(wete_gpu *gpu, wete_cuda_status status, const char *format, ...)
	__attribute__((format(printf, 3, 4)));
void note(wete_gpu *gpu, const char *call, cudaError_t error);
void note(wete_gpu *gpu, const char *call, cublasStatus_t error);
wete_cuda_status allocate(wete_gpu *gpu, size_t bytes, void **array);
wete_cuda_status release(wete_gpu *gpu, const void *array);
wete_cuda_status download(wete_gpu *gpu, void *host, const void *array,
						  size_t bytes);

/* c (m x n) = a (m x k) times b (k x n) */
void multiply(wete_gpu *gpu, size_t m, size_t n, size_t k, operand a, operand b,
			  float *c);

/* The rest of wete_cuda_table.  algebra.cu: */
wete_cuda_status sparse_product(wete_gpu *gpu, float *out, wete_matrix sparse,
								const float *x, size_t width, bool unit_rows);
wete_cuda_status product(wete_gpu *gpu, float *out, const float *x, size_t rows,
						 size_t width, const float *square);
wete_cuda_status add_gram(wete_gpu *gpu, double *parts, const float *x,
						  size_t rows, size_t width, double *scratch);
wete_cuda_status pair_products(wete_gpu *gpu, float *out, const float *x,
							   size_t rows, size_t width);
wete_cuda_status nearest(wete_gpu *gpu, uint32_t *out, const float *x,
						 size_t rows, size_t width, const float *centres,
						 const float *bias, size_t n_centres, float *scratch);

/* trainer.cu */
size_t step_memory(const wete_cuda_shape *shape);
wete_cuda_status begin_training(wete_gpu *gpu, const wete_cuda_shape *shape,
								const wete_problem *problem,
								const wete_weights *weights,
								wete_weights *means);
wete_cuda_status take_steps(wete_gpu *gpu, uint32_t n, bool restart);
wete_cuda_status total_loss(wete_gpu *gpu, double *host);
wete_cuda_status end_training(wete_gpu *gpu);

/* The groups of this size that hold n items. */
__host__ __device__ inline size_t
groups(size_t n, size_t size)
{
	return (n + size - 1) / size;
}

/* No grid here passes 2^31 - 1 blocks: see base/limits.h. */
template <typename... Parameters, typename... Arguments>
void
launch(wete_gpu *gpu, size_t blocks, void (*kernel)(Parameters...),
	   Arguments... arguments)
{
	cudaLaunchConfig_t config = {};

	config.gridDim.x = (unsigned) blocks;
	config.blockDim.x = BLOCK;
	config.gridDim.y = config.gridDim.z = 1;
	config.blockDim.y = config.blockDim.z = 1;
	config.stream = gpu->stream;
	CALL(gpu, cudaLaunchKernelEx, &config, kernel, arguments...);
}

#endif
