/*
 * pass.c
 *		The pass of a batch of texts through an encoder's layers.
 *
 * The texts' tokens lie end to end, with no padding between them.  Each step is
 * a loop that the pool shares out.  Only attention and pooling know where a
 * text ends, and no step mixes the numbers of two texts.
 */
#include <math.h>
#include <string.h>

#include "encoder/image.h"

/*
 * Texts go through together, up to about so many tokens for each thread.  With
 * fewer, the weights are fetched more often; with more, the tokens' own numbers
 * leave the cache.
 */
#define TOKENS_PER_THREAD 192

/* A slice of a product has so many tokens, and that of another step so many. */
#define PRODUCT_GRAIN 96
#define TOKEN_GRAIN 8

typedef struct pass
{
	const wete_job *job;
	const wete_encoder *encoder;
	size_t width; /* the dimensions, in whole strips */

	/* The texts in hand. */
	const wete_texts *texts;
	size_t first;
	size_t n_texts;
	size_t n_tokens;

	float *state;	/* tokens x width */
	float *result;	/* of the last product */
	int16_t *input; /* of the next */
	float *steps;	/* of the input, by token */
	float *scratch; /* for each thread's attention */
	size_t n_scratch;

	/* Of the step in hand. */
	wete_factors product;
	const wete_norm *norm;
} pass;

static size_t
start_of(const pass *self, size_t text)
{
	const size_t *start = self->texts->start + self->first;

	return start[text] - start[0];
}

/* Make the first n of a token's numbers its input to the next product. */
static void
set_input(const pass *self, size_t token, const float *values, size_t n)
{
	self->steps[token] = self->job->kernels->quantise(
		self->input + token * wete_padded(n), values, wete_padded(n));
}

static void
add_to_state(const pass *self, size_t token, const float *more)
{
	const wete_encoder *encoder = self->encoder;
	float *state = self->state + token * self->width;

	self->job->kernels->add_and_normalise(
		state, more, encoder->dimensions,
		wete_in_image(encoder, self->norm->gain),
		wete_in_image(encoder, self->norm->bias), encoder->epsilon);
	set_input(self, token, state, encoder->dimensions);
}

static void
look_up_task(void *arg, wete_slice slice)
{
	const pass *self = arg;
	const wete_encoder *encoder = self->encoder;
	const wete_half *pieces = wete_in_image(encoder, encoder->pieces);
	const float *positions = wete_in_image(encoder, encoder->positions);
	const uint32_t *ids = self->texts->tokens + self->texts->start[self->first];
	size_t begin = start_of(self, slice.begin);

	for (size_t t = begin; t < start_of(self, slice.end); t++)
	{
		self->job->kernels->from_half(self->state + t * self->width,
									  pieces + ids[t] * self->width,
									  self->width);
		add_to_state(self, t, positions + (t - begin) * self->width);
	}
}

static void
product_task(void *arg, wete_slice slice)
{
	const pass *self = arg;
	size_t strips = self->product.width / WETE_STRIP;
	size_t begin = slice.begin / strips * PRODUCT_GRAIN;

	self->job->kernels->product(&self->product, begin,
								WETE_MIN(begin + PRODUCT_GRAIN, self->n_tokens),
								slice.begin % strips * WETE_STRIP);
}

static void
multiply(pass *self, const wete_linear *linear)
{
	const wete_encoder *encoder = self->encoder;

	self->product = (wete_factors){linear->depth,
								   linear->width,
								   self->input,
								   self->steps,
								   wete_in_image(encoder, linear->weights),
								   wete_in_image(encoder, linear->steps),
								   wete_in_image(encoder, linear->bias),
								   self->result};
	wete_parallel(self->job->pool,
				  wete_slices(self->n_tokens, PRODUCT_GRAIN) *
					  (linear->width / WETE_STRIP),
				  1, product_task, self);
}

static void
attention_task(void *arg, wete_slice slice)
{
	const pass *self = arg;
	size_t heads = self->encoder->n_heads;
	size_t width = wete_head_width(self->encoder);
	size_t stride = self->product.width;
	size_t begin = start_of(self, slice.begin / heads);

	self->job->kernels->attend(
		self->result + begin * stride + slice.begin % heads * 3 * width, width,
		stride, start_of(self, slice.begin / heads + 1) - begin,
		self->scratch + slice.thread * self->n_scratch);
}

/* Close the gaps between the heads' results. */
static void
join_heads_task(void *arg, wete_slice slice)
{
	const pass *self = arg;
	size_t n = self->encoder->dimensions;
	size_t each = n / self->encoder->n_heads;

	for (size_t t = slice.begin; t < slice.end; t++)
	{
		float *row = self->result + t * self->product.width;

		for (size_t head = 1; head < self->encoder->n_heads; head++)
			memcpy(row + head * each,
				   row + head * 3 * wete_head_width(self->encoder),
				   each * sizeof(float));
		memset(row + n, 0, (wete_padded(n) - n) * sizeof(float));
		set_input(self, t, row, n);
	}
}

static void
gelu_task(void *arg, wete_slice slice)
{
	const pass *self = arg;

	for (size_t t = slice.begin; t < slice.end; t++)
	{
		float *row = self->result + t * self->product.width;

		self->job->kernels->gelu(row, self->product.width);
		set_input(self, t, row, self->encoder->n_inner);
	}
}

static void
norm_task(void *arg, wete_slice slice)
{
	const pass *self = arg;

	for (size_t t = slice.begin; t < slice.end; t++)
		add_to_state(self, t, self->result + t * self->width);
}

static void
for_each_token(pass *self, wete_task task)
{
	wete_parallel(self->job->pool, self->n_tokens, TOKEN_GRAIN, task, self);
}

static void
run_layer(pass *self, const wete_layer *layer)
{
	multiply(self, &layer->heads);
	wete_parallel(self->job->pool, self->n_texts * self->encoder->n_heads, 1,
				  attention_task, self);
	for_each_token(self, join_heads_task);
	multiply(self, &layer->mix);
	self->norm = &layer->mix_norm;
	for_each_token(self, norm_task);

	multiply(self, &layer->up);
	for_each_token(self, gelu_task);
	multiply(self, &layer->down);
	self->norm = &layer->down_norm;
	for_each_token(self, norm_task);
}

static void
pool_tokens(const pass *self, size_t text, float *out)
{
	const wete_encoder *encoder = self->encoder;
	wete_pooling kind = encoder->pooling;
	const float *rows = self->state + start_of(self, text) * self->width;
	size_t n = kind == WETE_POOL_FIRST
				   ? 1
				   : start_of(self, text + 1) - start_of(self, text);
	float divisor = kind == WETE_POOL_MEAN	 ? (float) n
					: kind == WETE_POOL_ROOT ? sqrtf((float) n)
											 : 1;

	memcpy(out, rows, encoder->dimensions * sizeof(float));
	for (const float *row = rows + self->width; row < rows + n * self->width;
		 row += self->width)
		for (size_t i = 0; i < encoder->dimensions; i++)
			out[i] = kind == WETE_POOL_MAX ? WETE_MAX(out[i], row[i])
										   : out[i] + row[i];
	for (size_t i = 0; i < encoder->dimensions; i++)
		out[i] /= divisor;
	if (encoder->normalises)
		wete_set_length(self->job->kernels, out, encoder->dimensions, 1);
}

void
wete_embed(const wete_job *job, const wete_encoder *encoder,
		   const wete_texts *texts, float *out)
{
	wete_heap heap = wete_begin_heap(job->heap);
	size_t threads = wete_pool_size(job->pool);
	size_t enough = TOKENS_PER_THREAD * threads;
	size_t room = WETE_MIN(WETE_MAX(enough, encoder->most_tokens),
						   wete_count_tokens(texts));
	size_t widest =
		WETE_MAX(encoder->layers[0].heads.width, encoder->layers[0].up.width);
	pass self = {job, encoder, wete_stripped(encoder->dimensions), texts,
				 .n_scratch =
					 (wete_head_width(encoder) + 4) *
					 wete_padded(WETE_MIN(room, encoder->most_tokens))};

	self.state = WETE_NEW(&heap, float, room *self.width);
	self.result = WETE_NEW(&heap, float, room *widest);
	self.input = WETE_NEW(&heap, int16_t, room * widest);
	self.steps = WETE_NEW(&heap, float, room);
	self.scratch = WETE_NEW(&heap, float, threads *self.n_scratch);
	for (; self.first < texts->n; self.first += self.n_texts)
	{
		self.n_texts = 1;
		while (self.first + self.n_texts < texts->n &&
			   start_of(&self, self.n_texts + 1) <= enough)
			self.n_texts++;
		self.n_tokens = start_of(&self, self.n_texts);

		self.norm = &encoder->norm;
		wete_parallel(job->pool, self.n_texts, 1, look_up_task, &self);
		for (size_t i = 0; i < encoder->n_layers; i++)
			run_layer(&self, &encoder->layers[i]);
		for (size_t i = 0; i < self.n_texts; i++)
			pool_tokens(&self, i, out + (self.first + i) * encoder->dimensions);
	}
	wete_end_heap(&heap);
}
