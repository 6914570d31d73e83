/*
 * coherence.c
 *		How often each topic's top words are found in one document.
 *
 * An index gives, for each term, the topics that list it and its rank there.
 * A document then costs only the pairs of top words that it really holds.
 */
#include <math.h>

#include "model/coherence.h"
#include "model/topics.h"

struct wete_coherence
{
	size_t top;
	wete_best *words;  /* of each topic */
	wete_matrix index; /* terms by topics; a value is the term's rank */
	uint64_t *shared;  /* topics x top x top, below and on the diagonal */
	uint64_t n_documents;

	/* For the document in hand: a bit for each rank met, and the topics met. */
	uint64_t *met;
	uint32_t *touched;
};

wete_coherence *
wete_coherence_create(wete_heap *heap, wete_model *model, size_t top)
{
	wete_coherence *self = WETE_NEW0(heap, wete_coherence, 1);
	wete_ranker ranker =
		wete_ranker_create(heap, model, top, model->shape.relevance);
	size_t topics = model->shape.n_topics;
	wete_matrix lists;

	self->top = top = WETE_MIN(top, model->shape.n_words);
	self->words = WETE_NEW(heap, wete_best, topics);
	self->shared = WETE_NEW0(heap, uint64_t, topics * top * top);
	self->met = WETE_NEW0(heap, uint64_t, topics);
	self->touched = WETE_NEW(heap, uint32_t, topics + 1);
	lists = (wete_matrix){topics, model->shape.n_words,
						  WETE_NEW0(heap, size_t, topics + 1),
						  WETE_NEW(heap, uint32_t, topics * top),
						  WETE_NEW(heap, float, topics *top)};
	for (size_t k = 0; k < topics; k++)
	{
		self->words[k] = wete_best_copy(heap, wete_rank_words(&ranker, k));
		for (size_t rank = 0; rank < top; rank++)
		{
			lists.column[k * top + rank] = self->words[k].items[rank].id;
			lists.value[k * top + rank] = (float) rank;
		}
		lists.start[k + 1] = (k + 1) * top;
	}
	self->index = wete_transpose(heap, &lists);
	wete_free_matrix(heap, &lists);
	return self;
}

const wete_best *
wete_coherence_words(const wete_coherence *self, size_t topic)
{
	return &self->words[topic];
}

void
wete_coherence_add(wete_coherence *self, wete_sparse document)
{
	size_t top = self->top;
	size_t n_touched = 0;

	wete_check_interrupts();
	for (size_t i = 0; i < document.n; i++)
	{
		wete_sparse listings = wete_row(&self->index, document.index[i]);

		for (size_t j = 0; j < listings.n; j++)
		{
			uint32_t topic = listings.index[j];

			self->touched[n_touched] = topic;
			n_touched += self->met[topic] == 0;
			self->met[topic] |= (uint64_t) 1 << (int) listings.value[j];
		}
	}
	for (size_t i = 0; i < n_touched; i++)
	{
		uint32_t topic = self->touched[i];
		uint64_t *shared = self->shared + topic * top * top;

		for (uint64_t b = self->met[topic]; b != 0; b &= b - 1)
			for (uint64_t a = b; a != 0; a &= a - 1)
				shared[(size_t) __builtin_ctzll(a) * top +
					   (size_t) __builtin_ctzll(b)]++;
		self->met[topic] = 0;
	}
	self->n_documents++;
}

double
wete_pair_coherence(wete_coherence *self, size_t topic, size_t a, size_t b)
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
wete_topic_coherence(wete_coherence *self, size_t topic)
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
