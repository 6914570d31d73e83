/*
 * coherence.c
 *		How often each topic's top words are found in one document.
 *
 * Each top word has a bit for each document of a block.  When the block is
 * full, the documents that two words share are a count of bits.
 */
#include <math.h>
#include <string.h>

#include "model/coherence.h"
#include "model/topics.h"

#define TOP WETE_COHERENCE_WORDS
#define BLOCK_WORDS 16

typedef uint64_t block[BLOCK_WORDS];

typedef struct topic_counts
{
	uint32_t blocks[TOP];
	uint64_t shared[TOP][TOP]; /* [a][b] for b <= a */
} topic_counts;

struct wete_coherence
{
	size_t n_topics;
	size_t top; /* fewer than TOP only if the vocabulary is */
	topic_counts *topics;
	uint32_t *block_of; /* by term; block 0 takes the words of no interest */
	block *blocks;
	size_t n_blocks;
	uint64_t n_documents;
	size_t n_pending;
};

wete_coherence *
wete_coherence_create(wete_heap *heap, wete_model *model)
{
	wete_coherence *self = WETE_NEW0(heap, wete_coherence, 1);
	wete_ranker ranker =
		wete_ranker_create(heap, model, TOP, model->shape.relevance);

	self->n_topics = model->shape.n_topics;
	self->topics = WETE_NEW0(heap, topic_counts, self->n_topics);
	self->block_of = WETE_NEW0(heap, uint32_t, model->shape.n_words);
	self->n_blocks = 1;
	for (size_t k = 0; k < self->n_topics; k++)
	{
		const wete_best *words = wete_rank_words(&ranker, k);

		self->top = words->n;
		for (size_t i = 0; i < words->n; i++)
		{
			uint32_t *number = &self->block_of[words->items[i].id];

			if (*number == 0)
				*number = (uint32_t) self->n_blocks++;
			self->topics[k].blocks[i] = *number;
		}
	}
	self->blocks = WETE_NEW0(heap, block, self->n_blocks);
	return self;
}

static uint64_t
count_shared(const block a, const block b)
{
	uint64_t n = 0;

	for (size_t i = 0; i < BLOCK_WORDS; i++)
		if (a[i] & b[i])
			n += (uint64_t) __builtin_popcountll(a[i] & b[i]);
	return n;
}

static void
flush(wete_coherence *self)
{
	wete_check_interrupts();
	for (size_t k = 0; k < self->n_topics; k++)
	{
		topic_counts *topic = &self->topics[k];

		for (size_t a = 0; a < self->top; a++)
			for (size_t b = 0; b <= a; b++)
				topic->shared[a][b] +=
					count_shared(self->blocks[topic->blocks[a]],
								 self->blocks[topic->blocks[b]]);
	}
	memset(self->blocks, 0, self->n_blocks * sizeof(block));
	self->n_pending = 0;
}

void
wete_coherence_add(wete_coherence *self, const uint32_t *terms, size_t n)
{
	size_t at = self->n_pending++;

	for (size_t i = 0; i < n; i++)
		self->blocks[self->block_of[terms[i]]][at / 64] |= (uint64_t) 1
														   << at % 64;
	self->n_documents++;
	if (self->n_pending == (size_t) 64 * BLOCK_WORDS)
		flush(self);
}

static double
npmi(double a, double b, double both)
{
	if (both == 0)
		return -1;
	return both < 1 ? log(both / (a * b)) / -log(both) : 1;
}

float
wete_topic_coherence(wete_coherence *self, size_t topic)
{
	const topic_counts *counts = &self->topics[topic];
	double n = (double) self->n_documents;
	double sum = 0;
	double pairs = 0;

	if (self->n_pending > 0)
		flush(self);
	for (size_t a = 0; a < self->top; a++)
		for (size_t b = 0; b < a; b++)
		{
			sum += npmi((double) counts->shared[a][a] / n,
						(double) counts->shared[b][b] / n,
						(double) counts->shared[a][b] / n);
			pairs++;
		}
	return pairs > 0 ? (float) WETE_MAX(-1, WETE_MIN(sum / pairs, 1)) : 0;
}
