/*
 * coherence.c
 *		How often each topic's top words are found in one document.
 *
 * An index gives, for each term, the topics that list it and its rank there.
 * A document then costs only the pairs of top words that it really holds.
 */
#include <math.h>

#include "base/limits.h"
#include "base/scratch.h"
#include "model/coherence.h"

/* A thread takes so many documents between checks for interrupts. */
#define DOCUMENT_GRAIN 512

wete_top_index
wete_index_words(wete_heap *heap, const wete_model *model, wete_best *words,
				 size_t top)
{
	size_t topics = model->shape.n_topics;
	wete_top_index index = {.n_topics = topics,
							.top = WETE_MIN(top, words[0].n),
							.words = words,
							.met = WETE_NEW0(heap, uint64_t, topics),
							.touched = WETE_NEW(heap, uint32_t, topics + 1)};
	wete_matrix lists = wete_matrix_create(heap, topics, model->shape.n_words,
										   topics * index.top);

	for (size_t k = 0; k < topics; k++)
	{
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

wete_top_index
wete_index_top_words(wete_heap *heap, wete_ranker *ranker, size_t top)
{
	size_t topics = ranker->model->shape.n_topics;
	wete_best *words = WETE_NEW(heap, wete_best, topics);

	for (size_t k = 0; k < topics; k++)
		words[k] = wete_best_copy(heap, wete_rank_words(ranker, k));
	return wete_index_words(heap, ranker->model, words, top);
}

wete_coherence
wete_coherence_create(wete_heap *heap, size_t n_topics, size_t top)
{
	return (wete_coherence){n_topics, top, 0,
							WETE_NEW0(heap, uint64_t, n_topics * top * top)};
}

static void
add_document(wete_coherence *self, const wete_top_index *index,
			 wete_sparse document)
{
	size_t top = self->top;
	size_t n_touched = 0;

	assert(index->n_topics == self->n_topics && index->top == top);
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

void
wete_coherence_add(wete_coherence *self, const wete_top_index *index,
				   wete_sparse document)
{
	wete_check_interrupts();
	add_document(self, index, document);
}

typedef struct counting
{
	const wete_matrix *documents;
	size_t first; /* of the wave in hand */
	wete_top_index indexes[WETE_MAX_THREADS];
	wete_coherence parts[WETE_MAX_THREADS];
} counting;

static void
count_task(void *arg, wete_slice slice)
{
	const counting *self = arg;
	wete_coherence part = self->parts[slice.number];

	for (size_t d = slice.begin; d < slice.end; d++)
		add_document(&part, &self->indexes[slice.number],
					 wete_row(self->documents, self->first + d));
}

wete_coherence
wete_count_pairs(const wete_job *job, const wete_top_index *index,
				 const wete_matrix *documents, size_t n)
{
	size_t topics = index->n_topics;
	size_t size = topics * index->top * index->top;
	wete_coherence all = wete_coherence_create(job->heap, topics, index->top);
	size_t parts =
		wete_affordable_threads(job->heap, job->pool, size * sizeof(uint64_t));
	wete_heap heap = wete_begin_heap(job->heap);
	counting self = {documents, .indexes = {*index}, .parts = {all}};

	for (size_t i = 1; i < parts; i++)
	{
		self.parts[i] = wete_coherence_create(&heap, topics, index->top);
		self.indexes[i] = *index;
		self.indexes[i].met = WETE_NEW0(&heap, uint64_t, topics);
		self.indexes[i].touched = WETE_NEW(&heap, uint32_t, topics + 1);
	}
	for (; self.first < n; self.first += parts * DOCUMENT_GRAIN)
		wete_parallel(job->pool,
					  WETE_MIN(parts * DOCUMENT_GRAIN, n - self.first),
					  DOCUMENT_GRAIN, count_task, &self);
	for (size_t i = 1; i < parts; i++)
		for (size_t j = 0; j < size; j++)
			all.shared[j] += self.parts[i].shared[j];
	all.n_documents = n;
	wete_end_heap(&heap);
	return all;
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
