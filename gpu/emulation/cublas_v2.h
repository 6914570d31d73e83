/*
 * cublas_v2.h
 *		As much of cuBLAS as wete uses.  See cuda_runtime.h.
 */
#ifndef EMULATED_CUBLAS_H
#define EMULATED_CUBLAS_H

#include "cuda_runtime.h"

enum cublasStatus_t
{
	CUBLAS_STATUS_SUCCESS,
	CUBLAS_STATUS_ALLOC_FAILED,
	CUBLAS_STATUS_EXECUTION_FAILED
};

enum cublasOperation_t
{
	CUBLAS_OP_N,
	CUBLAS_OP_T
};

typedef struct emulated_blas *cublasHandle_t;

const char *cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace,
								  size_t bytes);
cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t op_a,
						   cublasOperation_t op_b, int m, int n, int k,
						   const float *alpha, const float *a, int lda,
						   const float *b, int ldb, const float *beta, float *c,
						   int ldc);
cublasStatus_t cublasDgemmStridedBatched(
	cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
	int m, int n, int k, const double *alpha, const double *a, int lda,
	long long stride_a, const double *b, int ldb, long long stride_b,
	const double *beta, double *c, int ldc, long long stride_c, int count);

#endif
