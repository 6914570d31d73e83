/*
 * coherence.c
 *		How often each topic's top words are found in one document.
 *
 * An index gives, for each term, the topics that list it and its rank there.
 * A document then costs only the pairs of top words that it really holds.
 */
#include <math.h>

#include "model/coherence.h"

wete_top_index
wete_index_top_words(wete_heap *heap, wete_ranker *ranker, size_t top)
{
	size_t topics = ranker->model->shape.n_topics;
	size_t words = ranker->model->shape.n_words;
	wete_top_index index = {.n_topics = topics,
							.top = WETE_MIN(top, ranker->n_listed),
							.words = WETE_NEW(heap, wete_best, topics),
							.met = WETE_NEW0(heap, uint64_t, topics),
							.touched = WETE_NEW(heap, uint32_t, topics + 1)};
	wete_matrix lists =
		wete_matrix_create(heap, topics, words, topics * index.top);

	for (size_t k = 0; k < topics; k++)
	{
		index.words[k] = wete_best_copy(heap, wete_rank_words(ranker, k));
		assert(index.top <= 64 && index.top <= index.words[k].n);
		for (size_t rank = 0; rank < index.top; rank++)
		{
			lists.column[k * index.top + rank] = index.words[k].items[rank].id;
			lists.value[k * index.top + rank] = (float) rank;
		}
		lists.start[k + 1] = (k + 1) * index.top;
	}
	index.by_term = wete_transpose(heap, &lists);
	wete_free_matrix(heap, &lists);
	return index;
}

wete_coherence
wete_coherence_create(wete_heap *heap, size_t n_topics, size_t top)
{
	return (wete_coherence){n_topics, top, 0,
							WETE_NEW0(heap, uint64_t, n_topics * top * top)};
}

void
wete_coherence_add(wete_coherence *self, const wete_top_index *index,
				   wete_sparse document)
{
	size_t top = self->top;
	size_t n_touched = 0;

	assert(index->n_topics == self->n_topics && index->top == top);
	wete_check_interrupts();
	for (size_t i = 0; i < document.n; i++)
	{
		wete_sparse listings = wete_row(&index->by_term, document.index[i]);

		for (size_t j = 0; j < listings.n; j++)
		{
			uint32_t topic = listings.index[j];

			index->touched[n_touched] = topic;
			n_touched += index->met[topic] == 0;
			index->met[topic] |= (uint64_t) 1 << (int) listings.value[j];
		}
	}
	for (size_t i = 0; i < n_touched; i++)
	{
		uint32_t topic = index->touched[i];
		uint64_t *shared = self->shared + topic * top * top;

		for (uint64_t b = index->met[topic]; b != 0; b &= b - 1)
			for (uint64_t a = b; a != 0; a &= a - 1)
				shared[(size_t) __builtin_ctzll(a) * top +
					   (size_t) __builtin_ctzll(b)]++;
		index->met[topic] = 0;
	}
	self->n_documents++;
}

double
wete_pair_coherence(const wete_coherence *self, size_t topic, size_t a,
					size_t b)
{
	size_t top = self->top;
	const uint64_t *shared = self->shared + topic * top * top;
	double n = (double) self->n_documents;
	double both = (double) shared[a * top + b];

	if (both == 0 || both == n)
		return both == 0 ? -1 : 1;
	return log(both * n /
			   ((double) shared[a * top + a] * (double) shared[b * top + b])) /
		   log(n / both);
}

float
wete_topic_coherence(const wete_coherence *self, size_t topic)
{
	double sum = 0;
	double pairs = 0;

	for (size_t a = 0; a < self->top; a++)
		for (size_t b = 0; b < a; b++)
		{
			sum += wete_pair_coherence(self, topic, a, b);
			pairs++;
		}
	return pairs > 0 ? (float) WETE_MAX(-1, WETE_MIN(sum / pairs, 1)) : 0;
}
