/*
 * gpu.cu
 *		The library's table, and the life of a wete_gpu.
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "gpu.cuh"

/* Compute capability, times ten. */
constexpr int MIN_CAPABILITY = 75;

static int n_open;

/* After a fault in a kernel, CUDA gives this process no more work. */
static bool faulted;

void
fail(wete_gpu *gpu, wete_cuda_status status, const char *format, ...)
{
	va_list arguments;

	if (gpu->status != WETE_CUDA_OK)
		return;
	gpu->status = status;
	va_start(arguments, format);
	(void) vsnprintf(gpu->card->trouble, sizeof(gpu->card->trouble), format,
					 arguments);
	va_end(arguments);
}

void
note(wete_gpu *gpu, const char *call, cudaError_t error)
{
	if (error != cudaSuccess)
		fail(gpu,
			 error == cudaErrorMemoryAllocation ? WETE_CUDA_NO_MEMORY
												: WETE_CUDA_FAILED,
			 "The call %s failed: %s.", call, cudaGetErrorString(error));
}

void
note(wete_gpu *gpu, const char *call, cublasStatus_t error)
{
	if (error != CUBLAS_STATUS_SUCCESS)
		fail(gpu,
			 error == CUBLAS_STATUS_ALLOC_FAILED ? WETE_CUDA_NO_MEMORY
												 : WETE_CUDA_FAILED,
			 "The call %s failed: %s.", call, cublasGetStatusString(error));
}

/* Where an array is recorded, or NULL.  The array NULL finds a free place. */
static void **
record_of(wete_gpu *gpu, const void *array)
{
	for (void *&record : gpu->arrays)
		if (record == array)
			return &record;
	return NULL;
}

wete_cuda_status
allocate(wete_gpu *gpu, size_t bytes, void **array)
{
	void **record = record_of(gpu, NULL);
	void *added = NULL;

	if (record == NULL)
		fail(gpu, WETE_CUDA_FAILED, "Too many arrays are on the device.");
	else if (bytes > 0)
	{
		CALL(gpu, cudaMalloc, &added, bytes);
		*record = added = gpu->status == WETE_CUDA_OK ? added : NULL;
		CALL(gpu, cudaMemsetAsync, added, 0, bytes, gpu->stream);
	}
	*array = added;
	return gpu->status;
}

/* After a failure the array stays, until close_gpu(). */
wete_cuda_status
release(wete_gpu *gpu, const void *array)
{
	void **record = array != NULL ? record_of(gpu, array) : NULL;

	if (record == NULL)
		return gpu->status;
	CALL(gpu, cudaStreamSynchronize, gpu->stream);
	CALL(gpu, cudaFree, *record);
	if (gpu->status == WETE_CUDA_OK)
		*record = NULL;
	return gpu->status;
}

/* The host's memory may go at any error, so no copy stays in the queue. */
static wete_cuda_status
copy(wete_gpu *gpu, void *to, const void *from, size_t bytes,
	 cudaMemcpyKind kind)
{
	CALL(gpu, cudaMemcpyAsync, to, from, bytes, kind, gpu->stream);
	CALL(gpu, cudaStreamSynchronize, gpu->stream);
	return gpu->status;
}

static wete_cuda_status
upload(wete_gpu *gpu, void *array, const void *host, size_t bytes)
{
	return copy(gpu, array, host, bytes, cudaMemcpyHostToDevice);
}

wete_cuda_status
download(wete_gpu *gpu, void *host, const void *array, size_t bytes)
{
	return copy(gpu, host, array, bytes, cudaMemcpyDeviceToHost);
}

static wete_cuda_status
poll_gpu(wete_gpu *gpu, bool *busy)
{
	cudaError_t error = cudaStreamQuery(gpu->stream);

	*busy = error == cudaErrorNotReady;
	if (!*busy)
		note(gpu, "cudaStreamQuery", error);
	return gpu->status;
}

/* cuBLAS reads by columns, and so sees each matrix transposed: c' = b' a'. */
void
multiply(wete_gpu *gpu, size_t m, size_t n, size_t k, operand a, operand b,
		 float *c)
{
	const float one = 1;
	const float zero = 0;
	size_t a_stride = a.operation == CUBLAS_OP_N ? k : m;
	size_t b_stride = b.operation == CUBLAS_OP_N ? n : k;

	CALL(gpu, cublasSgemm, gpu->blas, b.operation, a.operation, (int) n,
		 (int) m, (int) k, &one, b.data, (int) b_stride, a.data, (int) a_stride,
		 &zero, c, (int) n);
}

/* Returns its compute capability, times ten. */
static int
find_card(wete_gpu *gpu)
{
	cudaDeviceProp properties = {};
	int capability;
	int driver = 0;
	int count = 0;
	cudaError_t error = cudaGetDeviceCount(&count);

	/* Without a driver the count fails as it does with an old one. */
	CALL(gpu, cudaDriverGetVersion, &driver);
	if (driver == 0)
		fail(gpu, WETE_CUDA_ABSENT, "No NVIDIA driver is installed.");
	else if (error == cudaErrorNoDevice || (error == cudaSuccess && count == 0))
		fail(gpu, WETE_CUDA_ABSENT, "The NVIDIA driver finds no GPU.");
	note(gpu, "cudaGetDeviceCount", error);

	CALL(gpu, cudaGetDeviceProperties, &properties, 0);
	if (gpu->status != WETE_CUDA_OK)
		return 0;
	(void) snprintf(gpu->card->name, sizeof(gpu->card->name), "%s",
					properties.name);
	gpu->card->memory = properties.totalGlobalMem;
	capability = 10 * properties.major + properties.minor;
	if (capability < MIN_CAPABILITY)
		fail(gpu, WETE_CUDA_FAILED,
			 "The GPU has compute capability %d.%d, and %d.%d is needed.",
			 properties.major, properties.minor, MIN_CAPABILITY / 10,
			 MIN_CAPABILITY % 10);
	return capability;
}

/*
 * With a workspace of ours, cuBLAS allocates nothing inside a graph.  Its
 * kernels for compute capability 9.0 and later want a larger one.
 */
static void
start_blas(wete_gpu *gpu, int capability)
{
	size_t bytes = (size_t) (capability >= 90 ? 32 : 4) << 20;
	cublasHandle_t blas = NULL;
	void *workspace;

	CALL(gpu, cublasCreate, &blas);
	gpu->blas = gpu->status == WETE_CUDA_OK ? blas : NULL;
	allocate(gpu, bytes, &workspace);

	/* In this order: setting the stream resets the workspace. */
	CALL(gpu, cublasSetStream, gpu->blas, gpu->stream);
	CALL(gpu, cublasSetWorkspace, gpu->blas, workspace, bytes);
}

/* Wait for the queue.  A fault is the one error that comes again. */
static bool
finds_fault(cudaStream_t stream)
{
	for (int asked = 0; asked < 2; asked++)
		if (cudaStreamSynchronize(stream) == cudaSuccess)
			return false;
	return true;
}

/* Errors here are ignored: there is nothing left to do about them. */
static void
close_gpu(wete_gpu *gpu)
{
	bool broken = gpu->stream != NULL && finds_fault(gpu->stream);

	faulted |= broken;
	end_training(gpu);
	if (gpu->blas != NULL)
		cublasDestroy(gpu->blas);
	for (void *array : gpu->arrays)
		if (array != NULL)
			cudaFree(array);
	if (gpu->stream != NULL)
		cudaStreamDestroy(gpu->stream);
	free(gpu);

	/*
	 * A fault in a kernel spoils this process's context, and even cudaFree()
	 * fails from then on.  Only destroying the context returns its memory.
	 */
	if (--n_open == 0 && broken)
		cudaDeviceReset();
}

static wete_cuda_status
open_gpu(wete_gpu **result, wete_cuda_card *card)
{
	wete_gpu *gpu;
	cudaStream_t stream = NULL;
	wete_cuda_status status;
	int capability;
	size_t total;

	*result = NULL;
	if (faulted)
	{
		(void) snprintf(card->trouble, sizeof(card->trouble),
						"The GPU had a fault earlier in this connection, and "
						"only a new connection can use it.");
		return WETE_CUDA_FAILED;
	}
	gpu = (wete_gpu *) calloc(1, sizeof(wete_gpu));
	if (gpu == NULL)
	{
		(void) snprintf(card->trouble, sizeof(card->trouble),
						"The server is out of memory.");
		return WETE_CUDA_NO_MEMORY;
	}
	n_open++;
	gpu->card = card;
	capability = find_card(gpu);
	CALL(gpu, cudaStreamCreateWithFlags, &stream, cudaStreamNonBlocking);
	gpu->stream = gpu->status == WETE_CUDA_OK ? stream : NULL;
	start_blas(gpu, capability);
	CALL(gpu, cudaMemGetInfo, &card->free_memory, &total);

	status = gpu->status;
	if (status == WETE_CUDA_OK)
		*result = gpu;
	else
		close_gpu(gpu);
	return status;
}

extern "C" __attribute__((visibility("default")))
const wete_cuda_table wete_cuda_functions = {
	WETE_CUDA_VERSION, sizeof(wete_problem),
	open_gpu,		   close_gpu,
	poll_gpu,		   allocate,
	release,		   upload,
	download,		   sparse_product,
	product,		   add_gram,
	pair_products,	   nearest,
	step_memory,	   begin_training,
	take_steps,		   total_loss,
	end_training};
