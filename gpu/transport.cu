/*
 * transport.cu
 *		From the encoder's output to the loss and the gradient in that output.
 *
 * One kernel draws theta and does both transport terms and the Poisson term,
 * with a block for each document.  src/kernels/transport.h derives the sums.
 * Rows over the topics are in global memory, since K has no small bound.
 */
#include "step.cuh"

/* A slot's rows, each K' wide. */
struct document_rows
{
	float *shapes; /* the output, and in the end the gradient in it */
	float *scales;
	float *s; /* S, and in the end the gradient in it */
	float *t;
	float *u;
	float *d_t;
	float *d_u; /* in the end the gradient in z */
};

__device__ inline document_rows
rows_of(const step_state &s, size_t slot)
{
	size_t width = s.shape.width;
	float *output = s.output + slot * 2 * width;
	float *factors = s.factors + slot * 3 * width;

	return {output,
			output + width,
			factors,
			factors + width,
			factors + 2 * width,
			s.d_t + slot * width,
			s.slot_d_z + slot * width};
}

/* Softplus, clamped.  The slope is zero where the clamp holds. */
__device__ inline float
parameter(float output, float low, float high, float *slope)
{
	float small = expf(-fabsf(output));
	float x = fmaxf(output, 0) + log1pf(small);

	*slope = x >= low && x <= high ? (output > 0 ? 1 : small) / (1 + small) : 0;
	return clamped(x, low, high);
}

/* Draw one topic's theta, and replace its two outputs with its slopes in them.
 */
__device__ inline float
draw_theta(const step_state &s, const document_rows &rows, uint32_t key,
		   uint32_t k)
{
	const float *bias = s.dense.value + second_bias_at(s.shape);
	float shape_slope;
	float scale_slope;
	float shape = parameter(rows.shapes[k] + bias[k], WETE_MIN_SHAPE,
							WETE_MAX_SHAPE, &shape_slope);
	float scale = parameter(rows.scales[k] + bias[s.shape.width + k],
							WETE_MIN_SCALE, INFINITY, &scale_slope);
	float uniform =
		clamped(wete_uniform(key, k), WETE_MIN_UNIFORM, 1 - WETE_MIN_UNIFORM);
	float exponent = logf(-logf(uniform)) / shape;
	bool real = k < s.problem.topics;
	float power = real ? expf(clamped(exponent, -60, 60)) : 0;

	rows.shapes[k] = -scale * power * exponent / shape * shape_slope;
	rows.scales[k] = power * scale_slope;
	return real ? scale * power + WETE_MIN_THETA : 0;
}

/* A word's uses are in the order of their slots. */
__device__ inline word_use *
find_use(const step_state &s, uint32_t word, uint32_t slot)
{
	const uint32_t *set = s.slot_sets + word * set_size(s.shape);
	size_t rank = __popc(set[slot / 32] & ((1U << slot % 32) - 1));

	for (uint32_t i = 0; i < slot / 32; i++)
		rank += __popc(set[i]);
	return s.uses + s.ranges[word].start + rank;
}

/*
 * Add up to BLOCK of the document's words to S and to the gradients in t and
 * u, and record their uses.  Returns this thread's part of the loss.
 */
__device__ inline float
transport_words(const step_state &s, const document_rows &rows,
				wete_sparse counts, const float *input, float length)
{
	__shared__ float r[BLOCK];
	__shared__ float q[BLOCK];
	__shared__ float coefficients[3][BLOCK];
	size_t width = s.shape.width;
	float loss = 0;

	/* A warp for each word. */
	for (size_t i = threadIdx.x / WARP; i < counts.n; i += WARPS)
	{
		const float *affinity = s.affinity + counts.index[i] * width;
		float along_t = 0;
		float along_u = 0;

		for (size_t k = threadIdx.x % WARP * 4; k < width; k += TILE)
		{
			along_t += dot4(load4(affinity + k), load4(rows.t + k));
			along_u += dot4(load4(affinity + k), load4(rows.u + k));
		}
		along_t = warp_sum(along_t);
		along_u = warp_sum(along_u);
		if (threadIdx.x % WARP == 0)
		{
			r[i] = along_t;
			q[i] = along_u;
		}
	}
	__syncthreads();

	/* A thread for each word. */
	if (threadIdx.x < counts.n)
	{
		size_t i = threadIdx.x;
		float prior = s.problem.prior[counts.index[i]];
		float weight = s.problem.epsilon * counts.value[i];
		float share = counts.value[i] / length;
		float rate = prior * q[i] + WETE_MIN_RATE;
		word_use use = {blockIdx.x,
						input[i],
						{share, -share / r[i] / r[i], -weight * prior / rate}};

		*find_use(s, counts.index[i], blockIdx.x) = use;
		for (int j = 0; j < 3; j++)
			coefficients[j][i] = use.coefficients[j];
		loss = share / r[i] - weight * logf(rate);
	}
	__syncthreads();

	for (int j = 0; j < 3; j++)
	{
		float *sums = j == 0 ? rows.s : j == 1 ? rows.d_t : rows.d_u;

		gather(s.affinity, width, {counts.n, counts.index, coefficients[j]},
			   [&](size_t k, float sum) { sums[k] += sum; });
	}
	return loss;
}

static __global__ void
transport_kernel(step_state s)
{
	const wete_problem &problem = s.problem;
	uint32_t slot = blockIdx.x;
	uint32_t key = wete_draw_key(problem.theta_key, s.progress->step, slot);
	size_t width = s.shape.width;
	size_t document = s.documents[slot];
	document_rows rows = rows_of(s, slot);
	wete_sparse counts =
		sparse_row(problem.counts, problem.counts.value, document);
	const float *input = problem.input + problem.counts.start[document];
	float mass = 0;
	float length = 0;
	float loss = 0;
	float mean_d_t = 0;

	for (uint32_t k = threadIdx.x; k < width; k += BLOCK)
	{
		float theta = draw_theta(s, rows, key, k);

		mass += theta;
		rows.t[k] = theta;
		rows.u[k] = theta * s.inverse_z[k];
		rows.s[k] = rows.d_t[k] = rows.d_u[k] = 0;
	}
	mass = block_sum(mass);
	for (size_t k = threadIdx.x; k < width; k += BLOCK)
		rows.t[k] /= mass;
	for (size_t i = threadIdx.x; i < counts.n; i += BLOCK)
		length += counts.value[i];
	length = block_sum(length);

	for (size_t i = 0; i < counts.n; i += BLOCK)
		loss += transport_words(
			s, rows,
			{WETE_MIN(BLOCK, counts.n - i), counts.index + i, counts.value + i},
			input + i, length);

	for (size_t k = threadIdx.x; k < width; k += BLOCK)
	{
		float inverse_s = 1 / rows.s[k];
		float cost = rows.t[k] * inverse_s;

		loss += cost;
		rows.d_t[k] += inverse_s;
		rows.s[k] = -cost * inverse_s;
		mean_d_t += rows.d_t[k] * rows.t[k];
	}
	mean_d_t = block_sum(mean_d_t);
	loss = block_sum(loss);
	if (threadIdx.x == 0)
		s.losses[slot] = loss + problem.epsilon * mass;

	/* Back through t and u, to the output and z. */
	for (size_t k = threadIdx.x; k < width; k += BLOCK)
	{
		float through_u = rows.d_u[k] * s.inverse_z[k];
		float d_theta =
			(rows.d_t[k] - mean_d_t) / mass + through_u + problem.epsilon;

		rows.shapes[k] *= d_theta;
		rows.scales[k] *= d_theta;
		rows.d_u[k] = -through_u * rows.u[k];
	}
}

void
transport(wete_gpu *gpu, const step_state &s)
{
	launch(gpu, s.shape.batch, transport_kernel, s);
}
