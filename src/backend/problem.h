/*
 * problem.h
 *		What a back end is given to train, as plain data.
 *
 * V words, K topics, H dimensions and D hidden units; K' and D' are padded.
 */
#ifndef WETE_PROBLEM_H
#define WETE_PROBLEM_H

#include <math.h>

#include "base/matrix.h"
#include "base/random.h"
#include "kernels/constants.h"

/* Some rows of a corpus, rising, and the largest component of each. */
typedef struct wete_tagging
{
	size_t n;
	uint32_t *rows;
	uint32_t *components;
} wete_tagging;

typedef struct wete_problem
{
	wete_matrix counts; /* documents by words */
	float *input;		/* what the encoder reads, for each entry of counts */
	const float *prior; /* by word: f in docs/method.md */
	size_t topics;
	size_t dimensions;
	size_t hidden; /* 0 for no encoder */

	uint32_t batch;
	uint32_t vector_every; /* steps whose gradients make one vector update */
	uint32_t order_key;
	uint32_t theta_key;
	float epsilon;
	float max_norm; /* the encoder's gradient is clipped to this length */
	float encoder_rate;
	float topic_rate;
	float word_rate; /* 0 keeps word vectors as they are */

	/* With no encoder, the only rows that are trained on. */
	wete_tagging guide;
} wete_problem;

/* The weights being trained.  Their padding is zero, and must stay zero. */
typedef struct wete_weights
{
	float *words;  /* V x H */
	float *topics; /* K' x H */
	float *first;  /* V x D' */
	float *dense;  /* see wete_dense_layers */
} wete_weights;

/* The document in a slot of a step's batch.  Each epoch has its own order. */
WETE_SHARED uint32_t
wete_batch_document(uint32_t order_key, uint64_t step, uint32_t batch,
					uint32_t slot, uint32_t documents)
{
	uint64_t turn = step * batch + slot;

	return wete_shuffle(wete_random(order_key, (uint32_t) (turn / documents)),
						(uint32_t) (turn % documents), documents);
}

/* The key from which that document's theta is drawn. */
WETE_SHARED uint32_t
wete_draw_key(uint32_t theta_key, uint32_t step, uint32_t slot)
{
	return wete_random(wete_random(theta_key, step), slot);
}

/* Adam's constants for its n-th update, counting from 1. */
WETE_SHARED wete_adam
wete_adam_update(float rate, float gradient_scale, uint32_t n)
{
	float mean_bias = 1 - powf(WETE_ADAM_BETA1, (float) n);
	float square_bias = 1 - powf(WETE_ADAM_BETA2, (float) n);
	wete_adam update = {gradient_scale, rate * sqrtf(square_bias) / mean_bias,
						1e-16F * square_bias};

	return update;
}

/* What turns a gradient summed over the batch into its clipped mean. */
WETE_SHARED float
wete_clipping(float squared_norm, uint32_t batch, float max_norm)
{
	float norm = sqrtf(squared_norm) / (float) batch;

	return fminf(1, max_norm / (norm + 1e-6F)) / (float) batch;
}

#endif
