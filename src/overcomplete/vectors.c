/*
 * vectors.c
 *		The embeddings of a sample, as unit vectors.
 */
#include "overcomplete/vectors.h"
#include "overcomplete/algebra.h"

/* Enough for a sum to be nearly Gaussian, and twice the greatest sparsity. */
#define BLENDED 64

/*
 * A vector this many times the usual length is shortened, or a few such would
 * make up the whole covariance.
 */
#define OUTLYING 4

static void
find_mean(wete_heap *heap, const wete_sample *sample, float *mean)
{
	size_t n = sample->embedded.dimensions;
	double *sums = WETE_NEW0(heap, double, n);
	double rows = 0;

	for (size_t d = 0; d < sample->n_documents; d++)
	{
		const wete_document *document = &sample->documents[d];

		wete_poll(d);
		rows += (double) document->copies;
		for (size_t j = 0; j < n; j++)
			sums[j] += (double) document->copies *
					   ((const float *) document->embedding)[j];
	}
	for (size_t j = 0; j < n; j++)
		mean[j] = (float) (sums[j] / WETE_MAX(rows, 1));
	wete_free(heap, sums);
}

wete_vector_set
wete_vectors_of(wete_heap *heap, const wete_sample *sample, bool centre)
{
	wete_vector_set set = {
		.dimensions = sample->embedded.dimensions,
		.items = WETE_NEW(heap, wete_held_vector, sample->n_documents),
		.mean = WETE_NEW0(heap, float, sample->embedded.dimensions)};

	assert(sample->n_embeddings == sample->n_documents);
	if (centre)
		find_mean(heap, sample, set.mean);
	for (size_t d = 0; d < sample->n_documents; d++)
	{
		const wete_document *document = &sample->documents[d];
		double length = wete_distance(
			(wete_vector){document->embedding, set.dimensions}, set.mean);

		wete_poll(d);
		if (length >= WETE_LEAST_LENGTH)
			set.items[set.count++] = (wete_held_vector){
				document->copies, document->embedding, 1 / length};
	}
	return set;
}

void
wete_unit_vector(const wete_vector_set *set, size_t i, size_t begin, size_t end,
				 double *out)
{
	wete_held_vector item = set->items[i];

	assert(i < set->count && end <= set->dimensions);
	for (size_t j = begin; j < end; j++)
		out[j - begin] = ((double) item.values[j] - set->mean[j]) * item.scale;
}

/* The length that a vector may have before it counts as an outlier. */
static double
longest_usual(const wete_vector_set *set)
{
	double logs = 0;

	for (size_t i = 0; i < set->count; i++)
		logs -= log(set->items[i].scale);
	return OUTLYING * exp(logs / (double) set->count);
}

/*
 * Each is the mean plus a sum of random vectors' deviations from it, with
 * random signs.  That has the right covariance without ever computing it.
 */
wete_vector_set
wete_random_vectors_like(wete_heap *heap, const wete_vector_set *set,
						 size_t count, uint32_t key)
{
	size_t n = set->dimensions;
	wete_vector_set drawn = {n, count, WETE_NEW(heap, wete_held_vector, count),
							 WETE_NEW0(heap, float, n)};
	float *values = WETE_TABLE(heap, float, count, n);
	double *mean = WETE_NEW0(heap, double, 3 * n);
	double *unit = mean + n;
	double *sum = unit + n;
	double longest = longest_usual(set);
	double rows = 0;

	assert(set->count > 0);
	for (size_t i = 0; i < set->count; i++)
		rows += (double) set->items[i].copies;
	for (size_t i = 0; i < set->count; i++)
	{
		wete_poll(i);
		wete_unit_vector(set, i, 0, n, unit);
		wete_add_scaled(mean,
						(double) set->items[i].copies / rows *
							fmin(1 / set->items[i].scale, longest),
						unit, n);
	}
	for (uint32_t i = 0; i < count; i++, values += n)
	{
		double of_mean = 1;

		wete_check_interrupts();
		memset(sum, 0, n * sizeof(double));
		for (uint32_t j = 0; j < BLENDED; j++)
		{
			uint32_t draw = wete_random(key, i * BLENDED + j);
			size_t picked = draw / 2 % set->count;
			double weight = (draw % 2 ? 1 : -1) *
							sqrt((double) set->items[picked].copies *
								 (double) set->count / rows / BLENDED);

			wete_unit_vector(set, picked, 0, n, unit);
			wete_add_scaled(
				sum, weight * fmin(1 / set->items[picked].scale, longest), unit,
				n);
			of_mean -= weight;
		}
		wete_add_scaled(sum, of_mean, mean, n);
		wete_normalise(sum, n);
		wete_narrow(values, sum, n);
		drawn.items[i] = (wete_held_vector){1, values, 1};
	}
	return drawn;
}
