/*
 * streams.cc
 *		Emulated streams and graphs.
 *
 * Work runs as late as it may, when the host waits for it.  A missing wait, or
 * an argument that has gone by then, thus shows in the results.
 */
#include <deque>

#include "emulation.h"

struct emulated_graph
{
	std::deque<work> jobs;
};

struct emulated_stream
{
	std::deque<work> queue;
	std::deque<work> captured;
};

static cudaError_t
enqueue(cudaStream_t stream, const work &job)
{
	REQUIRE(stream != NULL);
	if (cudaError_t error = enter())
		return error;
	(capturing ? stream->captured : stream->queue).push_back(job);
	return cudaSuccess;
}

cudaError_t
launch_work(cudaStream_t stream, const work &job)
{
	if (strikes("launch"))
		return cudaErrorLaunchOutOfResources;
	return enqueue(stream, job);
}

cudaError_t
launch_threads(const cudaLaunchConfig_t &config, const work &thread)
{
	dim3 grid = config.gridDim;
	dim3 block = config.blockDim;

	REQUIRE(grid.x >= 1 && grid.x <= INT32_MAX && grid.y == 1 && grid.z == 1);
	REQUIRE(block.x >= 1 && block.y == 1 && block.z == 1);
	return launch_work(config.stream, [=]
					   { run_grid(grid.x, block.x, knob("reverse"), thread); });
}

static void
run_next(cudaStream_t stream)
{
	spoiled |= strikes("fault");
	if (!spoiled)
		stream->queue.front()();
	stream->queue.pop_front();
}

cudaError_t
cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned)
{
	if (cudaError_t error = enter())
		return error;
	*stream = create<emulated_stream>();
	return cudaSuccess;
}

cudaError_t
cudaStreamDestroy(cudaStream_t stream)
{
	REQUIRE(!capturing && stream->queue.empty());
	return destroy(stream);
}

cudaError_t
cudaStreamQuery(cudaStream_t stream)
{
	REQUIRE(!capturing);
	if (!stream->queue.empty())
		run_next(stream);
	if (cudaError_t error = enter())
		return error;
	return stream->queue.empty() ? cudaSuccess : cudaErrorNotReady;
}

cudaError_t
cudaStreamSynchronize(cudaStream_t stream)
{
	REQUIRE(!capturing);
	while (!stream->queue.empty())
		run_next(stream);
	return enter();
}

cudaError_t
cudaMemsetAsync(void *array, int byte, size_t bytes, cudaStream_t stream)
{
	REQUIRE(on_device(array, bytes));
	return enqueue(stream, [=] { memset(array, byte, bytes); });
}

cudaError_t
cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
				cudaStream_t stream)
{
	REQUIRE(on_device(to, bytes) == (kind == cudaMemcpyHostToDevice));
	REQUIRE(on_device(from, bytes) == (kind == cudaMemcpyDeviceToHost));
	return enqueue(stream, [=] { memcpy(to, from, bytes); });
}

cudaError_t
cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode)
{
	REQUIRE(!capturing && stream != NULL);
	if (cudaError_t error = enter())
		return error;
	capturing = true;
	stream->captured.clear();
	return cudaSuccess;
}

cudaError_t
cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
	REQUIRE(capturing);
	capturing = false;
	*graph = NULL;
	if (cudaError_t error = enter())
		return error;
	*graph = create<emulated_graph>();
	(*graph)->jobs = stream->captured;
	return cudaSuccess;
}

cudaError_t
cudaGraphInstantiateWithFlags(cudaGraphExec_t *ready, cudaGraph_t graph,
							  unsigned long long)
{
	if (cudaError_t error = enter())
		return error;
	*ready = create<emulated_graph>();
	(*ready)->jobs = graph->jobs;
	return cudaSuccess;
}

cudaError_t
cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream)
{
	auto replay = [jobs = ready->jobs]
	{
		for (const work &job : jobs)
			job();
	};

	return launch_work(stream, replay);
}

cudaError_t
cudaGraphDestroy(cudaGraph_t graph)
{
	return destroy(graph);
}

cudaError_t
cudaGraphExecDestroy(cudaGraphExec_t ready)
{
	return destroy(ready);
}
