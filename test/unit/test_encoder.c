/*
 * test_encoder.c
 *		The encoder's kernels against plain sums, its batches, and its readers.
 *
 * test/tap/encoder.sql compares whole passes with Sentence Transformers.
 */
#include <math.h>
#include <string.h>

#include "folder.h"

#define TRIALS 60

static wete_heap *heap;
static const wete_kernels *kernels;

/* With alike signs and sizes, every sum is as large as any can be. */
static double
product(size_t n)
{
	size_t depth = wete_padded(11 * n);
	float *in = random_floats(heap, n * depth, n % 2 ? -1 : 0.99F, 1);
	float *weights = random_floats(heap, WETE_STRIP * depth, n % 2 ? -1 : 1, 1);
	int16_t *whole = WETE_NEW(heap, int16_t, (n + 1 + WETE_STRIP) * depth);
	int16_t *spare = whole + n * depth;
	float *steps = WETE_NEW(heap, float, n + WETE_STRIP);
	wete_factors factors = {depth,
							WETE_STRIP,
							whole,
							steps,
							spare + depth,
							steps + n,
							random_floats(heap, WETE_STRIP, -1, 1),
							WETE_NEW(heap, float, n *WETE_STRIP)};
	double worst = 0;

	for (size_t t = 0; t < n; t++)
		steps[t] = kernels->quantise(whole + t * depth, in + t * depth, depth);
	for (size_t c = 0; c < WETE_STRIP; c++)
	{
		steps[n + c] = kernels->quantise(spare, weights + c * depth, depth);
		for (size_t k = 0; k < depth; k++)
			spare[depth + wete_weight_place(c, k, depth)] = spare[k];
	}
	kernels->product(&factors, 0, n, 0);
	for (size_t i = 0; i < n * WETE_STRIP; i++)
	{
		double sum = factors.bias[i % WETE_STRIP];

		for (size_t k = 0; k < depth; k++)
			sum += (double) in[i / WETE_STRIP * depth + k] *
				   weights[i % WETE_STRIP * depth + k];
		note_error(&worst, factors.out[i], sum, sqrt((double) depth));
	}
	return worst;
}

static double
gelu(size_t n)
{
	size_t width = wete_padded(n);
	float *in = random_floats(heap, width, -(float) n, (float) n);
	float *out =
		memcpy(WETE_NEW(heap, float, width), in, width * sizeof(float));
	double worst = 0;

	kernels->gelu(out, width);
	for (size_t i = 0; i < width; i++)
		note_error(&worst, out[i], in[i] * (1 + erf(in[i] / M_SQRT2)) / 2, 1);
	return worst;
}

static double
layer_norm(size_t n)
{
	size_t width = wete_padded(n);
	float *x = WETE_NEW0(heap, float, 2 * width);
	float *more = x + width;
	float *given = random_floats(heap, 4 * width, -1, 3);
	double mean = 0;
	double variance = 0;
	double worst = 0;

	memcpy(x, given, n * sizeof(float));
	memcpy(more, given + width, n * sizeof(float));
	for (size_t i = 0; i < n; i++)
		mean += (x[i] + more[i]) / (double) n;
	for (size_t i = 0; i < n; i++)
		variance += pow(x[i] + more[i] - mean, 2) / (double) n;
	kernels->add_and_normalise(x, more, n, given + 2 * width, given + 3 * width,
							   0.01F);
	for (size_t i = 0; i < n; i++)
		note_error(&worst, x[i],
				   (given[i] + more[i] - mean) / sqrt(variance + 0.01) *
						   given[2 * width + i] +
					   given[3 * width + i],
				   1);
	return worst;
}

static double
attention(size_t n)
{
	size_t width = wete_padded(n);
	size_t stride = 3 * width + 5;
	float *in = random_floats(heap, n * stride, -1, 1);
	float *out = memcpy(WETE_NEW(heap, float, n *stride), in,
						n * stride * sizeof(float));
	double worst = 0;

	kernels->attend(out, width, stride, n,
					WETE_NEW(heap, float, (width + 4) * wete_padded(n)));
	for (size_t t = 0; t < n; t++)
	{
		double *sums = WETE_NEW0(heap, double, width);
		double total = 0;

		for (const float *key = in + width; key < in + n * stride;
			 key += stride)
		{
			double score = 0;

			for (size_t i = 0; i < width; i++)
				score += (double) in[t * stride + i] * key[i];
			total += exp(score);
			for (size_t i = 0; i < width; i++)
				sums[i] += exp(score) * key[width + i];
		}
		for (size_t i = 0; i < width; i++)
			note_error(&worst, out[t * stride + i], sums[i] / total, 1);
	}
	return worst;
}

static void
check_kernels(void)
{
	static const struct
	{
		const char *name;
		double (*error)(size_t n);
		double tolerance;
	} checks[] = {{"products in 16 bits", product, 1e-3},
				  {"GELU", gelu, 1e-6},
				  {"layer norm", layer_norm, 1e-5},
				  {"attention", attention, 1e-5}};
	static const size_t sizes[] = {1, 2, 3, 4, 5, 6, 11, 16, 17, 50};

	for (int level = WETE_SIMD_PORTABLE; level <= WETE_SIMD_AVX512; level++)
		for (size_t i = 0; i < WETE_LENGTH(checks); i++)
		{
			double worst = 0;

			kernels = wete_choose_kernels(level);
			for (size_t j = 0; j < WETE_LENGTH(sizes); j++)
				note_error(&worst, checks[i].error(sizes[j]), 0, 1);
			ok(worst <= checks[i].tolerance, "%s: %s, to %.1g", kernels->name,
			   checks[i].name, worst);
		}
}

static void
check_batches(const char *name)
{
	const size_t n = 60;
	memory_folder folder = tiny_folder(heap, name);
	const wete_encoder *encoder = prepare_folder(&folder);
	size_t width = wete_encoder_dimensions(encoder);
	float *together = WETE_NEW(heap, float, n *width);
	float *alone = WETE_NEW(heap, float, n *width);
	wete_job one = job_open(1);
	wete_job three = job_open(3);
	wete_texts all = {0};

	for (size_t i = 0; i < n; i++)
	{
		char letters[120];
		wete_string text = {letters, random_below(sizeof(letters))};
		wete_texts single = {0};

		for (size_t j = 0; j < text.length; j++)
			letters[j] = "abcdeo  ."[random_below(9)];
		wete_add_text(heap, encoder, &all, text, SIZE_MAX);
		wete_add_text(heap, encoder, &single, text, SIZE_MAX);
		wete_embed(&one, encoder, &single, alone + i * width);
	}
	wete_embed(&three, encoder, &all, together);
	ok(memcmp((void *) together, alone, n * width * sizeof(float)) == 0,
	   "%s: the same bits in a batch on three threads as alone on one", name);
	heap_close(one.heap);
	heap_close(three.heap);
}

/* Digits and punctuation keep more of the changed files valid as JSON. */
static void
check_readers(void)
{
	static const char likely[] = "0123456789-e[]{},\"";
	size_t originals = 0;
	size_t accepted = 0;

	for (size_t first = 0; first < ENCODER_INPUTS; first++)
	{
		wete_string valid = encoder_input(heap, first);
		char *bytes = WETE_NEW(heap, char, valid.length);

		originals += exercise_encoder(valid);
		for (int trial = 0; trial < TRIALS; trial++)
		{
			memcpy(bytes, valid.data, valid.length);
			for (uint32_t n = 1 + random_below(3); n > 0; n--)
				bytes[1 + random_below(WETE_MIN(valid.length - 1,
												trial % 2 ? 4000 : SIZE_MAX))] =
					(char) (random_below(4)
								? likely[random_below(sizeof(likely) - 1)]
								: (char) random_below(256));
			accepted += exercise_encoder((wete_string){
				bytes, trial % 10 ? valid.length : random_below(valid.length)});
		}
	}
	ok(originals == ENCODER_INPUTS, "the tiny encoders are accepted");
	ok(accepted > ENCODER_INPUTS * TRIALS / 10 &&
		   accepted < ENCODER_INPUTS * TRIALS * 9 / 10,
	   "%zu changed copies are usable, and the rest refused", accepted);
}

int
main(void)
{
	heap = heap_open();
	check_kernels();
	check_batches("wordpiece");
	check_batches("unigram");
	check_readers();
	heap_close(heap);
	return done();
}
