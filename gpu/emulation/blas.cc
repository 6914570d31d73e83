/*
 * blas.cc
 *		Emulated cuBLAS: plain loops over matrices stored by columns.
 */
#include "cublas_v2.h"
#include "emulation.h"

struct emulated_blas
{
	cudaStream_t stream;
	void *workspace;
};

template <typename Real> struct factor
{
	const Real *data;
	cublasOperation_t operation;
	int leading;
};

template <typename Real>
static Real
item(const factor<Real> &x, size_t row, size_t column)
{
	return x.operation == CUBLAS_OP_N ? x.data[row + column * x.leading]
									  : x.data[column + row * x.leading];
}

template <typename Real>
static bool
holds(const factor<Real> &x, int rows, int columns)
{
	if (x.operation == CUBLAS_OP_T)
		std::swap(rows, columns);
	return rows > 0 && columns > 0 && x.leading >= rows &&
		   on_device(x.data, ((size_t) (columns - 1) * x.leading + rows) *
								 sizeof(Real));
}

static cublasStatus_t
status_of(cudaError_t error)
{
	return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS
								: CUBLAS_STATUS_EXECUTION_FAILED;
}

const char *
cublasGetStatusString(cublasStatus_t status)
{
	return status == CUBLAS_STATUS_ALLOC_FAILED ? "out of memory"
												: "execution failed";
}

cublasStatus_t
cublasCreate(cublasHandle_t *handle)
{
	if (enter() != cudaSuccess)
		return CUBLAS_STATUS_ALLOC_FAILED;
	*handle = create<emulated_blas>();
	return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t
cublasDestroy(cublasHandle_t handle)
{
	return status_of(destroy(handle));
}

cublasStatus_t
cublasSetStream(cublasHandle_t handle, cudaStream_t stream)
{
	*handle = {stream, NULL};
	return status_of(enter());
}

cublasStatus_t
cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t bytes)
{
	REQUIRE(on_device(workspace, bytes) && (uintptr_t) workspace % 256 == 0);
	handle->workspace = workspace;
	return status_of(enter());
}

template <typename Real>
static work
product(int m, int n, int k, Real alpha, factor<Real> a, factor<Real> b,
		Real beta, Real *c, int ldc)
{
	REQUIRE(holds(a, m, k) && holds(b, k, n));
	REQUIRE(holds<Real>({c, CUBLAS_OP_N, ldc}, m, n));
	return [=]
	{
		Real scale = knob("wrong") ? alpha * (Real) 1.01 : alpha;

		for (int j = 0; j < n; j++)
			for (int i = 0; i < m; i++)
			{
				Real &out = c[i + (size_t) j * ldc];
				Real sum = 0;

				for (int l = 0; l < k; l++)
					sum += item(a, i, l) * item(b, l, j);
				out = scale * sum + (beta == 0 ? 0 : beta * out);
			}
	};
}

cublasStatus_t
cublasSgemm(cublasHandle_t handle, cublasOperation_t op_a,
			cublasOperation_t op_b, int m, int n, int k, const float *alpha,
			const float *a, int lda, const float *b, int ldb, const float *beta,
			float *c, int ldc)
{
	REQUIRE(!capturing || handle->workspace != NULL);
	return status_of(launch_work(
		handle->stream, product<float>(m, n, k, *alpha, {a, op_a, lda},
									   {b, op_b, ldb}, *beta, c, ldc)));
}

cublasStatus_t
cublasDgemmStridedBatched(cublasHandle_t handle, cublasOperation_t op_a,
						  cublasOperation_t op_b, int m, int n, int k,
						  const double *alpha, const double *a, int lda,
						  long long stride_a, const double *b, int ldb,
						  long long stride_b, const double *beta, double *c,
						  int ldc, long long stride_c, int count)
{
	cudaError_t error = cudaSuccess;

	REQUIRE(stride_c >= (long long) n * ldc);
	for (int i = 0; i < count && error == cudaSuccess; i++)
		error = launch_work(handle->stream,
							product<double>(m, n, k, *alpha,
											{a + i * stride_a, op_a, lda},
											{b + i * stride_b, op_b, ldb},
											*beta, c + i * stride_c, ldc));
	return status_of(error);
}
