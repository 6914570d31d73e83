/*
 * step.cuh
 *		What the kernels of the training step share.
 *
 * V words, H dimensions and B slots in a batch; K' topics and D' hidden units,
 * both padded.  All that changes from step to step is in the device's memory,
 * so one recorded graph serves for every step.
 *
 * The only atomic operations are on integers.  They decide where a word's
 * uses are kept, but not their order, which is that of the slots.
 */
#ifndef WETE_STEP_CUH
#define WETE_STEP_CUH

#include "block.cuh"

/* Words whose part of z one block sums. */
constexpr size_t Z_GRAIN = 32;

/* Weights of the dense layers that one block sees to. */
constexpr size_t DENSE_GRAIN = 4 * BLOCK;

struct step_progress
{
	double loss; /* the total of the steps' mean losses */
	uint32_t step;
	unsigned long long n_uses; /* handed out to words so far in this step */
	wete_adam encoder_update;
	wete_adam topic_update;
	wete_adam word_update;
};

/* One word in one document of the batch. */
struct word_use
{
	uint32_t slot;
	float input;
	float coefficients[3]; /* of the slot's factors: see wete_transport */
};

/* Where a word's uses lie. */
struct use_range
{
	size_t start;
	size_t n;
};

/* An array of weights, with its gradient and Adam's running means. */
struct trained_array
{
	float *value;
	float *gradient;
	float *mean;
	float *square;
};

/* The argument of every kernel of the step. */
struct step_state
{
	wete_problem problem;
	wete_cuda_shape shape;
	step_progress *progress;

	trained_array words;  /* V x H; only the values if they are frozen */
	trained_array topics; /* K' x H */
	trained_array first;  /* V x D' */
	trained_array dense;  /* as wete_dense_layers */

	float *affinity;   /* V x K' */
	float *d_affinity; /* V x K', summed since the vectors' last update */
	float *partial_z;  /* K' for each Z_GRAIN words */
	float *inverse_z;  /* K' */
	float *d_z;		   /* K', summed likewise */

	/* A row for each slot. */
	uint32_t *documents;
	float *units;	 /* D' */
	float *d_units;	 /* D' */
	float *output;	 /* 2 K', and then the gradient in it */
	float *factors;	 /* 3 K' */
	float *d_t;		 /* K' */
	float *slot_d_z; /* K' */
	float *losses;

	/* The batch by word. */
	uint32_t *slot_sets; /* a bit for each word and slot; 0 between steps */
	use_range *ranges;	 /* V */
	word_use *uses;

	float *squares; /* of the encoder's gradient, for each of its blocks */
};

/* The integers in a word's set of slots. */
__host__ __device__ inline size_t
set_size(const wete_cuda_shape &shape)
{
	return groups(shape.batch, 32);
}

/* The first bias, the second layer and its bias lie end to end. */
__host__ __device__ inline size_t
second_layer_at(const wete_cuda_shape &shape)
{
	return shape.hidden;
}

__host__ __device__ inline size_t
second_bias_at(const wete_cuda_shape &shape)
{
	return second_layer_at(shape) + shape.hidden * 2 * shape.width;
}

__host__ __device__ inline size_t
dense_size(const wete_cuda_shape &shape)
{
	return second_bias_at(shape) + 2 * shape.width;
}

/* The encoder's weights get a block for each word, and then these. */
__host__ __device__ inline size_t
encoder_blocks(const wete_cuda_shape &shape)
{
	return shape.words + groups(dense_size(shape), DENSE_GRAIN);
}

__device__ inline void
apply_adam(const trained_array &array, size_t i, wete_adam update)
{
	float gradient = array.gradient[i] * update.scale;
	float mean = array.mean[i];
	float square = array.square[i];

	mean += (gradient - mean) * (1 - WETE_ADAM_BETA1);
	square += (gradient * gradient - square) * (1 - WETE_ADAM_BETA2);
	array.mean[i] = mean;
	array.square[i] = square;
	array.value[i] -= update.rate * mean / sqrtf(square + update.floor);
}

/* These queue their work.  encoder.cu: */
void encode(wete_gpu *gpu, const step_state &s);
void update_encoder(wete_gpu *gpu, const step_state &s);

/* transport.cu */
void transport(wete_gpu *gpu, const step_state &s);

/* vectors.cu */
void compute_affinity(wete_gpu *gpu, const step_state &s);
void update_vectors(wete_gpu *gpu, const step_state &s);

#endif
