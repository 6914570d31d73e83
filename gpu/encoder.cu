/*
 * encoder.cu
 *		The encoder's pass, its gradients and its update.
 *
 * As on the CPU, Adam leaves alone the first layer's rows for words that are
 * not in the batch.
 */
#include "step.cuh"

/* A block for each slot: pick its document, and compute the hidden layer. */
static __global__ BATCHES_LOADS void
first_layer_kernel(step_state s)
{
	const wete_problem &problem = s.problem;
	uint32_t slot = blockIdx.x;
	uint32_t document =
		wete_batch_document(problem.order_key, s.progress->step, problem.batch,
							slot, (uint32_t) problem.counts.n_rows);
	wete_sparse input = sparse_row(problem.counts, problem.input, document);
	float *units = s.units + slot * s.shape.hidden;
	auto rectify = [&](size_t j, float sum)
	{ units[j] = clamped(sum + s.dense.value[j], 0, INFINITY); };

	if (threadIdx.x == 0)
		s.documents[slot] = document;
	for (size_t i = threadIdx.x; i < input.n; i += BLOCK)
		atomicOr(s.slot_sets + input.index[i] * set_size(s.shape) + slot / 32,
				 1U << slot % 32);
	gather(s.first.value, s.shape.hidden, input, rectify);
}

/* A thread for each word: make room for its uses. */
static __global__ void
place_uses_kernel(step_state s)
{
	size_t word = thread_in_grid();
	size_t size = set_size(s.shape);
	unsigned long long n = 0;

	if (word >= s.shape.words)
		return;
	for (size_t i = 0; i < size; i++)
		n += __popc(s.slot_sets[word * size + i]);
	s.ranges[word].n = n;
	if (n > 0)
		s.ranges[word].start = atomicAdd(&s.progress->n_uses, n);
}

/* Leaves the output without its bias. */
void
encode(wete_gpu *gpu, const step_state &s)
{
	const wete_cuda_shape &shape = s.shape;

	launch(gpu, shape.batch, first_layer_kernel, s);
	launch(gpu, groups(shape.words, BLOCK), place_uses_kernel, s);
	multiply(gpu, shape.batch, 2 * shape.width, shape.hidden, plain(s.units),
			 plain(s.dense.value + second_layer_at(shape)), s.output);
}

/*
 * Take four hidden units' gradients back through their ReLU, in place, for this
 * warp's share of the slots.  Returns their sum.
 */
__device__ inline float4
through_relu(const step_state &s, size_t k)
{
	size_t hidden = s.shape.hidden;
	auto row = [&](size_t slot)
	{
		float4 unit = load4(s.units + slot * hidden + k);
		float4 d = load4(s.d_units + slot * hidden + k);

		return make_float4(unit.x > 0 ? d.x : 0, unit.y > 0 ? d.y : 0,
						   unit.z > 0 ? d.z : 0, unit.w > 0 ? d.w : 0);
	};
	auto keep = [&](size_t slot, float4 d)
	{ *(float4 *) (s.d_units + slot * hidden + k) = d; };

	return warp_share(s.shape.batch, row, keep);
}

/*
 * Three blocks for each tile of columns sum over the slots: the gradients in
 * the first bias, in the second and in z.
 */
static __global__ BATCHES_LOADS void
sum_slots_kernel(step_state s)
{
	unsigned which = blockIdx.x % 3;
	size_t width = which == 0	? s.shape.hidden
				   : which == 1 ? 2 * s.shape.width
								: s.shape.width;
	size_t begin = (size_t) (blockIdx.x / 3) * TILE;
	const float *rows = which == 1 ? s.output : s.slot_d_z;
	auto share = [&](size_t k)
	{
		auto row = [&](size_t slot) { return load4(rows + slot * width + k); };

		return which == 0 ? through_relu(s, k) : warp_share(s.shape.batch, row);
	};
	auto store = [&](size_t k, float sum)
	{
		if (which == 2)
			s.d_z[k] += sum;
		else
			s.dense.gradient[which * second_bias_at(s.shape) + k] = sum;
	};

	sum_shares(begin, WETE_MIN(begin + TILE, width), share, store);
}

/*
 * A word's rows of the gradients in the first layer and in the affinity table,
 * side by side.  Returns this thread's share of the squares of the former.
 */
__device__ inline float
word_gradients(const step_state &s, size_t word)
{
	size_t hidden = s.shape.hidden;
	size_t width = s.shape.width;
	const word_use *uses = s.uses + s.ranges[word].start;
	size_t n = s.ranges[word].n;
	float squares = 0;
	auto share = [&](size_t k)
	{
		auto of_layer = [&](size_t i) {
			return uses[i].input * load4(s.d_units + uses[i].slot * hidden + k);
		};
		auto of_table = [&](size_t i)
		{
			const word_use &use = uses[i];
			const float *factors =
				s.factors + 3 * width * use.slot + (k - hidden);

			return use.coefficients[0] * load4(factors) +
				   use.coefficients[1] * load4(factors + width) +
				   use.coefficients[2] * load4(factors + 2 * width);
		};

		return k < hidden ? warp_share(n, of_layer) : warp_share(n, of_table);
	};
	auto store = [&](size_t k, float sum)
	{
		if (k < hidden)
		{
			s.first.gradient[word * hidden + k] = sum;
			squares += sum * sum;
		}
		else
			s.d_affinity[word * width + (k - hidden)] += sum;
	};

	sum_shares(0, hidden + width, share, store);
	return squares;
}

/* Call visit(i) for this thread's share of this block's dense weights. */
template <typename Visit>
__device__ inline void
visit_dense(const step_state &s, Visit visit)
{
	size_t begin = (blockIdx.x - s.shape.words) * DENSE_GRAIN;
	size_t end = WETE_MIN(begin + DENSE_GRAIN, dense_size(s.shape));

	for (size_t i = begin + threadIdx.x; i < end; i += BLOCK)
		visit(i);
}

/* Over encoder_blocks(): the words' gradients, and the squares of them all. */
static __global__ BATCHES_LOADS void
gradient_kernel(step_state s)
{
	float squares = 0;
	auto add_square = [&](size_t i)
	{ squares += s.dense.gradient[i] * s.dense.gradient[i]; };

	if (blockIdx.x >= s.shape.words)
	{
		visit_dense(s, add_square);
		squares = block_sum(squares);
	}
	else if (s.ranges[blockIdx.x].n > 0)
		squares = block_sum(word_gradients(s, blockIdx.x));
	if (threadIdx.x == 0)
		s.squares[blockIdx.x] = squares;
}

__device__ inline float
array_sum(const float *x, size_t n)
{
	unsigned turns = (unsigned) ((n + BLOCK - 1 - threadIdx.x) / BLOCK);
	float sum = 0;

#pragma unroll 8
	for (unsigned i = 0; i < turns; i++)
		sum += x[threadIdx.x + (size_t) i * BLOCK];
	return block_sum(sum);
}

/* One block: count the step and its loss, and work out Adam's constants. */
static __global__ void
advance_kernel(step_state s)
{
	const wete_problem &problem = s.problem;
	step_progress *progress = s.progress;
	float squares = array_sum(s.squares, encoder_blocks(s.shape));
	float loss = array_sum(s.losses, problem.batch);
	uint32_t step;

	if (threadIdx.x != 0)
		return;
	step = ++progress->step;
	progress->loss += (double) loss / problem.batch;
	progress->n_uses = 0;
	progress->encoder_update = wete_adam_update(
		problem.encoder_rate,
		wete_clipping(squares, problem.batch, problem.max_norm), step);
	if (step % problem.vector_every == 0)
	{
		uint32_t n = step / problem.vector_every;
		float scale = 1 / (float) problem.batch;

		progress->topic_update = wete_adam_update(problem.topic_rate, scale, n);
		progress->word_update = wete_adam_update(problem.word_rate, scale, n);
	}
}

/* Over encoder_blocks(): Adam, and emptying the sets for the next step. */
static __global__ void
update_kernel(step_state s)
{
	wete_adam update = s.progress->encoder_update;
	size_t word = blockIdx.x;

	if (word >= s.shape.words)
		visit_dense(s, [&](size_t i) { apply_adam(s.dense, i, update); });
	else if (s.ranges[word].n > 0)
	{
		for (size_t j = threadIdx.x; j < s.shape.hidden; j += BLOCK)
			apply_adam(s.first, word * s.shape.hidden + j, update);
		for (size_t i = threadIdx.x; i < set_size(s.shape); i += BLOCK)
			s.slot_sets[word * set_size(s.shape) + i] = 0;
	}
}

/* From the gradient in the output.  Also adds to the gradients in A and z. */
void
update_encoder(wete_gpu *gpu, const step_state &s)
{
	const wete_cuda_shape &shape = s.shape;
	size_t outputs = 2 * shape.width;
	size_t second = second_layer_at(shape);

	multiply(gpu, shape.batch, shape.hidden, outputs, plain(s.output),
			 transposed(s.dense.value + second), s.d_units);
	multiply(gpu, shape.hidden, outputs, shape.batch, transposed(s.units),
			 plain(s.output), s.dense.gradient + second);
	launch(gpu, 3 * groups(WETE_MAX(shape.hidden, outputs), TILE),
		   sum_slots_kernel, s);
	launch(gpu, encoder_blocks(shape), gradient_kernel, s);
	launch(gpu, 1, advance_kernel, s);
	launch(gpu, encoder_blocks(shape), update_kernel, s);
}
