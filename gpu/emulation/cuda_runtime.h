/*
 * cuda_runtime.h
 *		As much of CUDA as wete uses, for running its kernels on the host.
 *
 * This is for tests, and is never installed.  It stands in for NVIDIA's header
 * of the same name, so that a C++ compiler takes the .cu files as they are.
 */
#ifndef EMULATED_CUDA_RUNTIME_H
#define EMULATED_CUDA_RUNTIME_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <functional>

#define __global__
#define __device__
#define __host__
#define __launch_bounds__(threads, blocks)

/* Blocks run one at a time. */
#define __shared__ static

struct dim3
{
	unsigned x, y, z;
};

struct alignas(16) float4
{
	float x, y, z, w;
};

inline float4
make_float4(float x, float y, float z, float w)
{
	return {x, y, z, w};
}

/* threads.cc */
extern dim3 blockIdx;
extern dim3 threadIdx;
void __syncthreads();
uint32_t __shfl_xor_sync(unsigned lanes, uint32_t value, int distance);

inline float
__shfl_xor_sync(unsigned lanes, float value, int distance)
{
	uint32_t bits;

	memcpy(&bits, &value, sizeof(bits));
	bits = __shfl_xor_sync(lanes, bits, distance);
	memcpy(&value, &bits, sizeof(bits));
	return value;
}

inline int
__popc(unsigned x)
{
	return __builtin_popcount(x);
}

/* There are none for floats, whose sum would depend on the schedule. */
inline unsigned
atomicOr(unsigned *at, unsigned bits)
{
	return __atomic_fetch_or(at, bits, __ATOMIC_RELAXED);
}

inline unsigned long long
atomicAdd(unsigned long long *at, unsigned long long n)
{
	return __atomic_fetch_add(at, n, __ATOMIC_RELAXED);
}

enum cudaError_t
{
	cudaSuccess,
	cudaErrorMemoryAllocation,
	cudaErrorInsufficientDriver,
	cudaErrorNoDevice,
	cudaErrorNotReady,
	cudaErrorIllegalAddress,
	cudaErrorLaunchOutOfResources,
	cudaErrorUnknown
};

enum cudaMemcpyKind
{
	cudaMemcpyHostToDevice,
	cudaMemcpyDeviceToHost
};

enum cudaStreamCaptureMode
{
	cudaStreamCaptureModeThreadLocal
};

constexpr unsigned cudaStreamNonBlocking = 1;

struct cudaDeviceProp
{
	char name[256];
	size_t totalGlobalMem;
	int major;
	int minor;
};

typedef struct emulated_stream *cudaStream_t;
typedef struct emulated_graph *cudaGraph_t;
typedef struct emulated_graph *cudaGraphExec_t;

struct cudaLaunchConfig_t
{
	dim3 gridDim;
	dim3 blockDim;
	cudaStream_t stream;
};

/* device.cc */
const char *cudaGetErrorString(cudaError_t error);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceReset();
cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total);
cudaError_t cudaMalloc(void **array, size_t bytes);
cudaError_t cudaFree(void *array);

/* streams.cc */
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaMemsetAsync(void *array, int byte, size_t bytes,
							cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes,
							cudaMemcpyKind kind, cudaStream_t stream);
cudaError_t cudaStreamBeginCapture(cudaStream_t stream,
								   cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *ready,
										  cudaGraph_t graph,
										  unsigned long long flags);
cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready);
cudaError_t launch_threads(const cudaLaunchConfig_t &config,
						   const std::function<void()> &thread);

template <typename... Parameters, typename... Arguments>
cudaError_t
cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
				   void (*kernel)(Parameters...), Arguments... arguments)
{
	return launch_threads(*config, [=] { kernel(arguments...); });
}

#endif
