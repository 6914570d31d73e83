/*
 * vectors.c
 *		A bounded sample of vectors.
 */
#include "overcomplete/vectors.h"
#include "base/hash.h"
#include "base/limits.h"
#include "overcomplete/algebra.h"

/* A shorter vector counts as zero: tasks flush denormal floats. */
#define LEAST_LENGTH 1e-30

void
wete_check_vector(const float *values, size_t n, size_t expected)
{
	if (n < 1 || n > WETE_MAX_DIMENSIONS)
		wete_raise(n < 1 ? WETE_BAD_ARGUMENT : WETE_PAST_LIMIT,
				   WETE_FORMAT("vector has %zu elements", n), NULL,
				   WETE_FORMAT("Give vectors of 1 to %d elements.",
							   WETE_MAX_DIMENSIONS));
	if (n != expected)
		wete_raise(WETE_BAD_ARGUMENT, "vectors differ in length",
				   WETE_FORMAT("One has %zu elements, and another has %zu.",
							   expected, n),
				   "Train and code with vectors of one length.");
	for (size_t i = 0; i < n; i++)
		if (!isfinite(values[i]))
			wete_raise(WETE_BAD_ARGUMENT, "vector is not finite",
					   WETE_FORMAT("Its element %zu is %s.", i + 1,
								   isnan(values[i]) ? "NaN" : "infinite"),
					   "Replace the element, or leave the row out.");
}

/* The mean may be NULL. */
static double
length_of(const float *values, const float *mean, size_t n)
{
	double squares = 0;

	for (size_t i = 0; i < n; i++)
	{
		double x = (double) values[i] - (mean ? mean[i] : 0);

		squares += x * x;
	}
	return sqrt(squares);
}

void
wete_add_vector(wete_vector_sample *sample, const float *values, size_t n)
{
	size_t bytes = n * sizeof(float);
	uint64_t hash;
	float *copy;

	sample->rows_seen++;
	if (values == NULL)
		return;
	if (sample->dimensions == 0)
		sample->dimensions = n;
	wete_check_vector(values, n, sample->dimensions);
	hash = XXH3_64bits_withSeed(values, bytes, sample->seed);
	if ((sample->partial && hash > sample->last_hash) ||
		length_of(values, NULL, n) < LEAST_LENGTH)
		return;

	copy = memcpy(WETE_NEW(sample->heap, float, n), values, bytes);
	WETE_GROW(sample->heap, sample->items, sample->count + 1);
	sample->items[sample->count++] = (wete_held_vector){hash, 1, copy, 0};

	/* Settling waits for some slack to fill, so that its cost is spread. */
	if (sample->count > sample->most + sample->most / 4 + 64)
		wete_settle_vectors(sample);
}

uint64_t
wete_settle_vectors(wete_vector_sample *sample)
{
	wete_heap *heap = sample->heap;
	wete_keyed *order = WETE_NEW(heap, wete_keyed, sample->count);
	wete_held_vector *kept = WETE_NEW(heap, wete_held_vector, sample->count);
	uint64_t digest = sample->rows_seen;
	size_t n = 0;

	for (size_t i = 0; i < sample->count; i++)
		order[i] = (wete_keyed){sample->items[i].hash, i};
	wete_sort(heap, order, sample->count);
	for (size_t i = 0; i < sample->count; i++)
	{
		wete_held_vector item = sample->items[order[i].index];

		wete_poll(i);
		if (n > 0 && kept[n - 1].hash == item.hash)
			kept[n - 1].copies += item.copies;
		else if (n == sample->most)
			sample->partial = true;
		else
		{
			kept[n++] = item;
			sample->last_hash = item.hash;
			continue;
		}
		wete_free(heap, item.values);
	}
	wete_free(heap, order);
	wete_free(heap, sample->items);
	sample->items = kept;
	sample->count = n;

	for (size_t i = 0; i < n; i++)
		digest = XXH3_64bits_withSeed(
			(uint64_t[]){kept[i].hash, kept[i].copies}, 16, digest);
	return digest + sample->partial;
}

static void
find_mean(wete_vector_sample *sample)
{
	size_t n = sample->dimensions;
	double *sums = WETE_NEW0(sample->heap, double, n);
	double rows = 0;

	for (size_t i = 0; i < sample->count; i++)
	{
		const wete_held_vector *item = &sample->items[i];

		wete_poll(i);
		rows += (double) item->copies;
		for (size_t j = 0; j < n; j++)
			sums[j] += (double) item->copies * item->values[j];
	}
	for (size_t j = 0; j < n; j++)
		sample->mean[j] = (float) (sums[j] / WETE_MAX(rows, 1));
	wete_free(sample->heap, sums);
}

void
wete_standardise_vectors(wete_vector_sample *sample, bool centre)
{
	size_t kept = 0;

	sample->mean = WETE_NEW0(sample->heap, float, sample->dimensions);
	if (centre)
		find_mean(sample);
	for (size_t i = 0; i < sample->count; i++)
	{
		wete_held_vector item = sample->items[i];
		double length =
			length_of(item.values, sample->mean, sample->dimensions);

		wete_poll(i);
		if (length < LEAST_LENGTH)
			continue;
		item.scale = 1 / length;
		sample->items[kept++] = item;
	}
	sample->count = kept;
}

void
wete_unit_vector(const wete_vector_sample *sample, size_t i, size_t begin,
				 size_t end, double *out)
{
	wete_held_vector item = sample->items[i];

	for (size_t j = begin; j < end; j++)
		out[j - begin] =
			((double) item.values[j] - sample->mean[j]) * item.scale;
}
