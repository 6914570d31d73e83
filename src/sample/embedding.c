/*
 * embedding.c
 *		Checking a document's embedding, and reducing it.
 */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/random.h"
#include "sample/embedding.h"

/* Stored values depend on this. */
#define FOLDING_KEY 0x77657465U

static void __attribute__((noreturn)) not_finite(const wete_body *body)
{
	size_t i = 0;

	while (isfinite(body->embedding[i]))
		i++;
	wete_raise(WETE_BAD_ARGUMENT, "embedding is not finite",
			   WETE_FORMAT("Element %zu of its %zu is %s.", i + 1,
						   body->dimensions,
						   isnan(body->embedding[i]) ? "NaN" : "infinite"),
			   "Embed the row again, or give it a NULL embedding.");
}

bool
wete_has_embedding(const wete_body *body)
{
	const uint32_t exponent = 0x7f800000;
	uint32_t largest = 0;

	if (body->embedding == NULL)
		return false;
	if (body->dimensions < 1 || body->dimensions > WETE_MAX_EMBEDDING)
		wete_raise(
			body->dimensions < 1 ? WETE_BAD_ARGUMENT : WETE_PAST_LIMIT,
			WETE_FORMAT("embedding has %zu dimensions", body->dimensions), NULL,
			WETE_FORMAT("Give 1 to %d, or NULL for no embedding.",
						WETE_MAX_EMBEDDING));
	for (size_t i = 0; i < body->dimensions; i++)
	{
		uint32_t bits;

		memcpy(&bits, &body->embedding[i], sizeof(bits));
		largest = WETE_MAX(largest, bits & exponent);
	}
	if (largest == exponent)
		not_finite(body);
	return largest != 0;
}

void
wete_check_embedding_size(size_t size, size_t others)
{
	if (size != others)
		wete_raise(WETE_BAD_ARGUMENT, "embeddings differ in length",
				   WETE_FORMAT("One has %zu dimensions, and another has %zu.",
							   others, size),
				   "Embed every row with the same language model.");
}

void
wete_check_model_takes(size_t size, size_t model_size)
{
	if (model_size == 0)
		wete_raise(
			WETE_BAD_ARGUMENT, "model was trained without embeddings",
			WETE_FORMAT("The document has an embedding of %zu dimensions, and "
						"the model has 0.",
						size),
			"Pass the text alone, or train with wete_doc(body, embedding).");
	if (size != model_size)
		wete_raise(
			WETE_BAD_ARGUMENT, "embedding differs in length from the model's",
			WETE_FORMAT(
				"It has %zu dimensions, and the model was trained with %zu.",
				size, model_size),
			"Embed with the same language model as in training, or pass the "
			"text alone.");
}

/*
 * Stretches of the embedding are added up, with random signs after the first.
 */
void
wete_reduce_embedding(const wete_body *body, int16_t *out)
{
	size_t n = wete_reduced_dimensions(body->dimensions);
	double folded[WETE_MAX_REDUCED];
	double squares[4] = {0};
	double scale;

	for (size_t i = 0; i < n; i++)
		folded[i] = body->embedding[i];
	for (uint32_t start = WETE_MAX_REDUCED; start < body->dimensions;
		 start += WETE_MAX_REDUCED)
		for (uint32_t i = 0; i < WETE_MIN(n, body->dimensions - start); i++)
			folded[i] +=
				body->embedding[start + i] *
				(float) (1 -
						 (int32_t) (wete_random(FOLDING_KEY, start + i) & 2));
	for (size_t i = 0; i < n; i++)
		squares[i % 4] += folded[i] * folded[i];
	scale = squares[0] + squares[1] + squares[2] + squares[3];
	scale = scale > 0 ? WETE_REDUCED_LENGTH / sqrt(scale) : 0;

	/* The offset makes truncating round, whatever the sign. */
	for (size_t i = 0; i < n; i++)
		out[i] = (int16_t) ((int32_t) (folded[i] * scale + 32768.5) - 32768);
}
