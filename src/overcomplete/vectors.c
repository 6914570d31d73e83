/*
 * vectors.c
 *		The embeddings of a sample, as unit vectors.
 */
#include "overcomplete/vectors.h"

static void
find_mean(wete_heap *heap, const wete_sample *sample, float *mean)
{
	size_t n = sample->dimensions;
	double *sums = WETE_NEW0(heap, double, n);
	double rows = 0;

	for (size_t d = 0; d < sample->n_documents; d++)
	{
		const wete_document *document = &sample->documents[d];

		wete_poll(d);
		rows += (double) document->copies;
		for (size_t j = 0; j < n; j++)
			sums[j] += (double) document->copies * document->embedding[j];
	}
	for (size_t j = 0; j < n; j++)
		mean[j] = (float) (sums[j] / WETE_MAX(rows, 1));
	wete_free(heap, sums);
}

wete_vector_set
wete_vectors_of(wete_heap *heap, const wete_sample *sample, bool centre)
{
	wete_vector_set set = {
		.dimensions = sample->dimensions,
		.items = WETE_NEW(heap, wete_held_vector, sample->n_documents),
		.mean = WETE_NEW0(heap, float, sample->dimensions)};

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
