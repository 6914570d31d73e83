/*
 * vectors.cu
 *		The affinity table, and the update of the word and topic vectors.
 */
#include "step.cuh"

/*
 * A block for each Z_GRAIN words: turn their logits into affinities, sum their
 * part of z, and clear their gradient.
 */
static __global__ void
affinity_kernel(step_state s)
{
	size_t width = s.shape.width;
	size_t first = blockIdx.x * Z_GRAIN;
	auto affinity = [](float logit)
	{ return expf(clamped(logit, -WETE_MAX_LOGIT, WETE_MAX_LOGIT)); };
	auto row = [&](size_t i, size_t k)
	{
		size_t at = (first + i) * width + k;
		float4 x = load4(s.affinity + at);

		x = make_float4(affinity(x.x), affinity(x.y), affinity(x.z),
						affinity(x.w));
		*(float4 *) (s.affinity + at) = x;
		*(float4 *) (s.d_affinity + at) = make_float4(0, 0, 0, 0);
		return s.problem.prior[first + i] * x;
	};
	auto store = [&](size_t k, float sum)
	{ s.partial_z[blockIdx.x * width + k] = sum; };

	sum_rows(WETE_MIN(Z_GRAIN, s.shape.words - first), 0, width, row, store);
}

/* A block for each tile of topics: finish z, and clear its gradient. */
static __global__ void
normalise_kernel(step_state s)
{
	size_t width = s.shape.width;
	size_t begin = (size_t) blockIdx.x * TILE;
	auto row = [&](size_t i, size_t k)
	{ return load4(s.partial_z + i * width + k); };
	auto store = [&](size_t k, float z)
	{
		s.inverse_z[k] = k < s.problem.topics ? 1 / z : 0;
		s.d_z[k] = 0;
	};

	sum_rows(groups(s.shape.words, Z_GRAIN), begin,
			 WETE_MIN(begin + TILE, width), row, store);
}

void
compute_affinity(wete_gpu *gpu, const step_state &s)
{
	const wete_cuda_shape &shape = s.shape;

	multiply(gpu, shape.words, shape.width, shape.dimensions,
			 plain(s.words.value), transposed(s.topics.value), s.affinity);
	launch(gpu, groups(shape.words, Z_GRAIN), affinity_kernel, s);
	launch(gpu, groups(shape.width, TILE), normalise_kernel, s);
}

/* A thread for each cell: from the gradients in A and z to that in its logit.
 */
static __global__ void
logit_gradient_kernel(step_state s)
{
	size_t i = thread_in_grid();
	size_t width = s.shape.width;
	float a;

	if (i >= s.shape.words * width)
		return;
	a = s.affinity[i];
	s.d_affinity[i] = a > WETE_MIN_AFFINITY && a < WETE_MAX_AFFINITY
						  ? a * (s.d_affinity[i] +
								 s.d_z[i % width] * s.problem.prior[i / width])
						  : 0;
}

/* A thread for each weight: the topic vectors', then any of the words'. */
static __global__ void
update_vectors_kernel(step_state s, size_t n)
{
	size_t i = thread_in_grid();
	size_t of_topics = s.shape.width * s.shape.dimensions;

	if (i < of_topics)
		apply_adam(s.topics, i, s.progress->topic_update);
	else if (i < n)
		apply_adam(s.words, i - of_topics, s.progress->word_update);
}

/* Apply the gradient gathered since the last update, and clear it. */
void
update_vectors(wete_gpu *gpu, const step_state &s)
{
	const wete_cuda_shape &shape = s.shape;
	size_t n = (shape.width + (shape.train_words ? shape.words : 0)) *
			   shape.dimensions;

	launch(gpu, groups(shape.words * shape.width, BLOCK), logit_gradient_kernel,
		   s);
	multiply(gpu, shape.width, shape.dimensions, shape.words,
			 transposed(s.d_affinity), plain(s.words.value), s.topics.gradient);
	if (shape.train_words)
		multiply(gpu, shape.words, shape.dimensions, shape.width,
				 plain(s.d_affinity), plain(s.topics.value), s.words.gradient);
	launch(gpu, groups(n, BLOCK), update_vectors_kernel, s, n);
	compute_affinity(gpu, s);
}
