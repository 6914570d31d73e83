/*
 * neighbours.c
 *		What lies near a point of the space that words and topics share.
 */
#include "analysis/analysis.h"

wete_best
wete_nearest_topics(wete_heap *heap, const wete_model *model, wete_sparse query,
					size_t top)
{
	size_t n = model->shape.dimensions;
	size_t topics = query.n > 0 ? model->shape.n_topics : 0;
	wete_best best = wete_best_create(heap, WETE_MIN(top, topics));
	float *point = WETE_NEW0(heap, float, n);
	float *vector = WETE_NEW(heap, float, n);

	for (size_t i = 0; i < query.n; i++)
	{
		float weight =
			wete_damp(query.value[i]) * model->vocabulary.idf[query.index[i]];

		wete_poll(i);
		wete_word_vector(model, query.index[i], vector);
		for (size_t h = 0; h < n; h++)
			point[h] += weight * vector[h];
	}
	for (size_t k = 0; k < topics; k++)
		wete_best_offer(
			&best, k,
			wete_cosine(model->kernels, point, wete_topic_vector(model, k), n));
	wete_best_sort(&best);
	return best;
}

wete_best
wete_similar_words(wete_heap *heap, const wete_model *model, size_t word,
				   size_t top)
{
	size_t n = model->shape.dimensions;
	wete_best best =
		wete_best_create(heap, WETE_MIN(top, model->shape.n_words));
	float *point = WETE_NEW(heap, float, n);
	float *vector = WETE_NEW(heap, float, n);

	wete_word_vector(model, word, point);
	for (size_t v = 0; v < model->shape.n_words; v++)
	{
		wete_poll(v);
		wete_word_vector(model, v, vector);
		if (v != word)
			wete_best_offer(&best, v,
							wete_cosine(model->kernels, point, vector, n));
	}
	wete_best_sort(&best);
	return best;
}
