/*
 * linear.c
 *		Softmax regression by Adagrad, a row at a time.
 *
 * A row touches only its own inputs, and only the few components that it gets
 * wrong.  So a step costs little more than scoring the row.
 */
#include <math.h>
#include <string.h>

#include "model/teaching.h"
#include "teach/linear.h"

/*
 * Half these rates need twice the epochs, and twice them are no better.  A
 * point has length 1 in many dimensions, so each of its inputs is weak.
 */
#define SPARSE_RATE 1.0F
#define DENSE_RATE 5.0F

/*
 * The squares start here, or the first step would be whole however slight the
 * error.
 */
#define SPARSE_CAUTION 0.03F
#define DENSE_CAUTION 0.01F

/* A chance that is off by less is left as it is. */
#define NEAR_ENOUGH 0.005F

wete_learner
wete_learner_create(const wete_starter *starter, wete_inputs inputs,
					size_t components)
{
	wete_heap *heap = starter->job->heap;
	size_t n = wete_count_inputs(inputs);
	size_t width = wete_padded(components);
	float caution = inputs.sparse ? SPARSE_CAUTION : DENSE_CAUTION;
	wete_learner self = {starter->job,
						 inputs,
						 components,
						 inputs.sparse ? SPARSE_RATE : DENSE_RATE,
						 wete_key_for(starter, WETE_STREAM_LESSONS),
						 WETE_NEW0(heap, float, n *width),
						 WETE_NEW(heap, float, n),
						 WETE_NEW(heap, float, width),
						 WETE_NEW(heap, wete_scored, width),
						 WETE_NEW(heap, uint32_t, inputs.dense.width)};

	for (size_t j = 0; j < n; j++)
		self.squares[j] = caution;
	for (uint32_t j = 0; j < inputs.dense.width; j++)
		self.columns[j] = j;
	return self;
}

void
wete_learner_free(wete_learner *self)
{
	wete_heap *heap = self->job->heap;

	wete_free(heap, self->table);
	wete_free(heap, self->squares);
	wete_free(heap, self->gradient);
	wete_free(heap, self->large);
	wete_free(heap, self->columns);
}

static wete_sparse
input_at(const wete_learner *self, size_t row)
{
	return self->inputs.sparse
			   ? wete_row(self->inputs.sparse, row)
			   : (wete_sparse){self->inputs.dense.width, self->columns,
							   wete_point_at(self->inputs.dense, row)};
}

void
wete_predict(const wete_learner *self, size_t row, float *scores)
{
	self->job->kernels->gather(scores, NULL, self->table,
							   wete_padded(self->components),
							   (wete_sparse[]){input_at(self, row)});
}

static void
learn_row(wete_learner *self, const wete_targets *targets, size_t row)
{
	size_t width = wete_padded(self->components);
	wete_sparse input = input_at(self, row);
	uint32_t given = targets->given[row];
	float weight = given == WETE_NONE ? targets->guess_weight : 1;
	float *gradient = self->gradient;
	float squares = 0;
	size_t n = 0;

	self->job->kernels->gather(
		gradient, targets->offsets ? targets->offsets + row * width : NULL,
		self->table, width, &input);
	wete_softmax(self->job->kernels, gradient, self->components);
	if (given != WETE_NONE)
		gradient[given] -= 1;
	for (size_t k = 0; given == WETE_NONE && k < width; k++)
		gradient[k] -= targets->guesses[row * width + k];
	for (uint32_t k = 0; k < self->components; k++)
	{
		self->large[n] = (wete_scored){k, weight * gradient[k]};
		n += fabsf(gradient[k]) > NEAR_ENOUGH;
	}
	for (size_t i = 0; i < n; i++)
		squares += self->large[i].score * self->large[i].score;

	for (size_t j = 0; n > 0 && j < input.n; j++)
	{
		float *weights = self->table + input.index[j] * width;
		float x = input.value[j];
		float step = self->rate * x /
					 sqrtf(self->squares[input.index[j]] += x * x * squares);

		for (size_t i = 0; i < n; i++)
			weights[self->large[i].id] -= step * self->large[i].score;
	}
}

void
wete_learn(wete_learner *self, const wete_targets *targets,
		   const uint32_t *rows, size_t n, size_t epochs)
{
	for (uint32_t epoch = 0; epoch < epochs; epoch++)
		for (uint32_t i = 0; i < n; i++)
		{
			wete_check_interrupts();
			learn_row(self, targets,
					  rows[wete_shuffle(wete_random(self->key, epoch), i,
										(uint32_t) n)]);
		}
}
