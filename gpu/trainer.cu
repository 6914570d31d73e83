/*
 * trainer.cu
 *		The step's memory, and the graphs that replay it.
 *
 * A step's kernels are so short that launching them one by one would take
 * longer than running them.  They are recorded once, as two graphs: a step,
 * and a step that ends by updating the vectors.
 */
#include <stdlib.h>

#include "step.cuh"

struct trainer
{
	step_state state;
	cudaGraphExec_t graphs[2]; /* without and with the vectors' update */
	uint32_t step;			   /* queued so far */
};

/* Call visit(pointer, count) for each array that the step has to itself. */
template <typename Visit>
static void
visit_arrays(step_state &s, Visit visit)
{
	const wete_cuda_shape &shape = s.shape;
	auto visit_trained = [&](trained_array &array, size_t n)
	{
		visit(array.gradient, n);
		visit(array.mean, n);
		visit(array.square, n);
	};

	visit(s.progress, 1);
	if (shape.train_words)
		visit_trained(s.words, shape.words * shape.dimensions);
	visit_trained(s.topics, shape.width * shape.dimensions);
	visit_trained(s.first, shape.words * shape.hidden);
	visit_trained(s.dense, dense_size(shape));

	visit(s.affinity, shape.words * shape.width);
	visit(s.d_affinity, shape.words * shape.width);
	visit(s.partial_z, groups(shape.words, Z_GRAIN) * shape.width);
	visit(s.inverse_z, shape.width);
	visit(s.d_z, shape.width);

	visit(s.documents, shape.batch);
	visit(s.units, shape.batch * shape.hidden);
	visit(s.d_units, shape.batch * shape.hidden);
	visit(s.output, shape.batch * 2 * shape.width);
	visit(s.factors, shape.batch * 3 * shape.width);
	visit(s.d_t, shape.batch * shape.width);
	visit(s.slot_d_z, shape.batch * shape.width);
	visit(s.losses, shape.batch);

	visit(s.slot_sets, shape.words * set_size(shape));
	visit(s.ranges, shape.words);
	visit(s.uses, shape.batch_entries);
	visit(s.squares, encoder_blocks(shape));
}

size_t
step_memory(const wete_cuda_shape *shape)
{
	step_state s = {};
	size_t bytes = 0;

	s.shape = *shape;
	visit_arrays(s,
				 [&](auto *array, size_t n) { bytes += n * sizeof(*array); });
	return bytes;
}

template <typename Item>
static Item *
new_array(wete_gpu *gpu, const Item *, size_t n)
{
	void *array;

	allocate(gpu, n * sizeof(Item), &array);
	return (Item *) array;
}

/* Nothing may allocate or wait while the stream is being captured. */
static cudaGraphExec_t
record_step(wete_gpu *gpu, const step_state &s, bool with_vectors)
{
	cudaGraph_t graph = NULL;
	cudaGraphExec_t ready = NULL;

	CALL(gpu, cudaStreamBeginCapture, gpu->stream,
		 cudaStreamCaptureModeThreadLocal);
	if (gpu->status != WETE_CUDA_OK)
		return NULL;
	encode(gpu, s);
	transport(gpu, s);
	update_encoder(gpu, s);
	if (with_vectors)
		update_vectors(gpu, s);

	/* A capture must be ended even if it has failed. */
	note(gpu, "cudaStreamEndCapture",
		 cudaStreamEndCapture(gpu->stream, &graph));
	CALL(gpu, cudaGraphInstantiateWithFlags, &ready, graph, 0);
	if (graph != NULL)
		cudaGraphDestroy(graph);
	return gpu->status == WETE_CUDA_OK ? ready : NULL;
}

wete_cuda_status
begin_training(wete_gpu *gpu, const wete_cuda_shape *shape,
			   const wete_problem *problem, const wete_weights *weights,
			   wete_weights *means)
{
	if (end_training(gpu) != WETE_CUDA_OK)
		return gpu->status;
	gpu->training = (trainer *) calloc(1, sizeof(trainer));
	if (gpu->training == NULL)
	{
		fail(gpu, WETE_CUDA_NO_MEMORY, "The server is out of memory.");
		return gpu->status;
	}

	step_state &s = gpu->training->state;

	s.problem = *problem;
	s.shape = *shape;
	s.words.value = weights->words;
	s.topics.value = weights->topics;
	s.first.value = weights->first;
	s.dense.value = weights->dense;
	visit_arrays(s, [&](auto *&array, size_t n)
				 { array = new_array(gpu, array, n); });
	*means = {s.words.mean, s.topics.mean, s.first.mean, s.dense.mean};
	if (gpu->status != WETE_CUDA_OK)
		return gpu->status;

	/* This also lets cuBLAS set itself up outside a capture. */
	compute_affinity(gpu, s);
	if (problem->vector_every > 1)
		gpu->training->graphs[0] = record_step(gpu, s, false);
	gpu->training->graphs[1] = record_step(gpu, s, true);
	return gpu->status;
}

wete_cuda_status
take_steps(wete_gpu *gpu, uint32_t n, bool restart)
{
	trainer *self = gpu->training;

	if (restart)
		CALL(gpu, cudaMemsetAsync, &self->state.progress->loss, 0,
			 sizeof(double), gpu->stream);
	for (uint32_t i = 0; i < n && gpu->status == WETE_CUDA_OK; i++)
	{
		bool with_vectors =
			++self->step % self->state.problem.vector_every == 0;

		CALL(gpu, cudaGraphLaunch, self->graphs[with_vectors], gpu->stream);
	}
	return gpu->status;
}

wete_cuda_status
total_loss(wete_gpu *gpu, double *host)
{
	if (gpu->status != WETE_CUDA_OK)
		return gpu->status;
	return download(gpu, host, &gpu->training->state.progress->loss,
					sizeof(double));
}

wete_cuda_status
end_training(wete_gpu *gpu)
{
	trainer *self = gpu->training;

	if (self == NULL)
		return gpu->status;
	visit_arrays(self->state,
				 [&](const void *array, size_t) { release(gpu, array); });
	for (cudaGraphExec_t graph : self->graphs)
		if (graph != NULL)
			cudaGraphExecDestroy(graph);
	free(self);
	gpu->training = NULL;
	return gpu->status;
}
