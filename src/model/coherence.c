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

#define BLOCK_WORDS 16

typedef uint64_t block[BLOCK_WORDS];

struct wete_coherence
{
	size_t n_topics;
	size_t top;
	uint32_t *top_blocks; /* topics x top */
	uint64_t *shared;	  /* topics x top x top, below and on the diagonal */
	uint32_t *block_of;	  /* by term; block 0 takes the words of no interest */
	block *blocks;
	size_t n_blocks;
	uint64_t n_documents;
	size_t n_pending;
};

wete_coherence *
wete_coherence_create(wete_heap *heap, wete_model *model, size_t top)
{
	wete_coherence *self = WETE_NEW0(heap, wete_coherence, 1);
	wete_ranker ranker =
		wete_ranker_create(heap, model, top, model->shape.relevance);

	self->n_topics = model->shape.n_topics;
	self->top = top = WETE_MIN(top, model->shape.n_words);
	self->top_blocks = WETE_NEW(heap, uint32_t, self->n_topics * top);
	self->shared = WETE_NEW0(heap, uint64_t, self->n_topics * top * top);
	self->block_of = WETE_NEW0(heap, uint32_t, model->shape.n_words);
	self->n_blocks = 1;
	for (size_t k = 0; k < self->n_topics; k++)
	{
		const wete_best *words = wete_rank_words(&ranker, k);

		for (size_t i = 0; i < words->n; i++)
		{
			uint32_t *number = &self->block_of[words->items[i].id];

			if (*number == 0)
				*number = (uint32_t) self->n_blocks++;
			self->top_blocks[k * top + i] = *number;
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
		const uint32_t *blocks = self->top_blocks + k * self->top;
		uint64_t *shared = self->shared + k * self->top * self->top;

		for (size_t a = 0; a < self->top; a++)
			for (size_t b = 0; b <= a; b++)
				shared[a * self->top + b] += count_shared(
					self->blocks[blocks[a]], self->blocks[blocks[b]]);
	}
	memset(self->blocks, 0, self->n_blocks * sizeof(block));
	self->n_pending = 0;
}

void
wete_coherence_add(wete_coherence *self, wete_sparse document)
{
	size_t at = self->n_pending++;

	for (size_t i = 0; i < document.n; i++)
		self->blocks[self->block_of[document.index[i]]][at / 64] |= (uint64_t) 1
																	<< at % 64;
	self->n_documents++;
	if (self->n_pending == (size_t) 64 * BLOCK_WORDS)
		flush(self);
}

double
wete_pair_coherence(wete_coherence *self, size_t topic, size_t a, size_t b)
{
	size_t top = self->top;
	const uint64_t *shared = self->shared + topic * top * top;
	double n = (double) self->n_documents;
	double both;

	if (self->n_pending > 0)
		flush(self);
	both = (double) shared[a * top + b];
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
