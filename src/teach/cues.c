/*
 * cues.c
 *		Choosing a model's cues, and the inputs and outputs of its learners.
 */
#include <math.h>
#include <string.h>

#include "base/sort.h"
#include "teach/stages.h"

/*
 * One training adds at most so many cues, and so many weights, which are 8 MB.
 * Retrainings may take a model to twice that.
 */
#define MOST_CUES 65536
#define MOST_WEIGHTS ((size_t) 4 << 20)

/*
 * Candidates are counted in a table of up to so many slots.  Once it is half
 * full, a cue that has not been seen is too rare to be chosen anyway.
 */
#define MOST_SLOTS ((size_t) 1 << 20)

typedef struct candidate
{
	uint32_t key;
	uint16_t rows;
	uint16_t last; /* the low bits of the last row that had it */
} candidate;

typedef struct census
{
	size_t n_slots;
	size_t n;
	candidate *slots;
} census;

static void
count_row(census *self, const wete_corpus *corpus, uint32_t row, bool wanted)
{
	size_t length;
	const uint32_t *words = wete_opening_of_row(corpus, row, &length);
	uint32_t keys[2 * WETE_CUE_WORDS];
	size_t n = wete_list_cues(words, length, keys);
	size_t mask = self->n_slots - 1;

	wete_check_interrupts();
	for (size_t i = 0; i < n; i++)
		__builtin_prefetch(&self->slots[keys[i] & mask]);
	for (size_t i = 0; i < n; i++)
	{
		size_t at = keys[i] & mask;
		candidate *slot;

		while (self->slots[at].key != keys[i] && self->slots[at].key != 0)
			at = (at + 1) & mask;
		slot = &self->slots[at];
		if (slot->key == 0 && wanted && 2 * self->n < self->n_slots)
		{
			*slot = (candidate){keys[i], 1, (uint16_t) row};
			self->n++;
		}
		else if (slot->key != 0 && slot->last != (uint16_t) row)
			*slot = (candidate){keys[i], slot->rows + (slot->rows < UINT16_MAX),
								(uint16_t) row};
	}
}

static size_t
slots_for(size_t n)
{
	size_t slots = 16;

	while (slots < 2 * n)
		slots *= 2;
	return slots;
}

static census
take_census(const wete_starter *starter, const uint32_t *rows, size_t n,
			const bool *wanted)
{
	const wete_corpus *corpus = starter->corpus;
	size_t words = 0;
	census self = {0};

	for (size_t i = 0, length; i < n; i++)
		if ((wanted == NULL || wanted[i]) &&
			wete_opening_of_row(corpus, rows[i], &length))
			words += length;
	self.n_slots = slots_for(WETE_MIN(2 * words, MOST_SLOTS / 2));
	self.slots = WETE_NEW0(starter->job->heap, candidate, self.n_slots);
	for (size_t i = 0; i < n; i++)
		if (wanted == NULL || wanted[i])
			count_row(&self, corpus, rows[i], true);
	for (size_t i = 0; wanted != NULL && i < n; i++)
		if (!wanted[i])
			count_row(&self, corpus, rows[i], false);
	return self;
}

/* The index of a sorted item is its key. */
static void
append_cues(wete_heap *heap, wete_teaching *teaching, size_t components,
			const wete_keyed *added, size_t n)
{
	wete_teaching old = *teaching;
	size_t all = old.facts.n_cues + n;

	teaching->facts.n_slots = (uint32_t) slots_for(all);
	teaching->slots = WETE_NEW0(heap, wete_cue_slot, teaching->facts.n_slots);
	teaching->cue_weights =
		WETE_NEW0(heap, wete_half, all * components + WETE_LANES);
	if (old.facts.n_cues > 0)
		memcpy(teaching->cue_weights, old.cue_weights,
			   old.facts.n_cues * components * sizeof(wete_half));
	for (size_t i = 0; i < old.facts.n_slots; i++)
		if (old.slots[i].key != 0)
			*wete_slot_of(teaching, old.slots[i].key) = old.slots[i];
	for (size_t i = 0; i < n; i++)
		*wete_slot_of(teaching, (uint32_t) added[i].index) = (wete_cue_slot){
			(uint32_t) added[i].index, teaching->facts.n_cues++};
}

void
wete_add_cues(const wete_starter *starter, wete_teaching *teaching,
			  size_t components, const uint32_t *rows, size_t n,
			  const bool *wanted)
{
	wete_heap *heap = starter->job->heap;
	size_t most = WETE_MIN(MOST_CUES, MOST_WEIGHTS / components);
	size_t room = 2 * most - WETE_MIN(teaching->facts.n_cues, 2 * most);
	census found = take_census(starter, rows, n, wanted);
	wete_keyed *order = WETE_NEW(heap, wete_keyed, found.n);
	size_t passed = 0;

	for (const candidate *slot = found.slots;
		 slot < found.slots + found.n_slots; slot++)
		if (slot->rows > 1 && (!wete_is_taught(teaching) ||
							   wete_slot_of(teaching, slot->key)->key == 0))
			order[passed++] =
				(wete_keyed){(uint64_t) UINT16_MAX - slot->rows, slot->key};
	wete_free(heap, found.slots);
	wete_sort(heap, order, passed);
	append_cues(heap, teaching, components, order,
				WETE_MIN(passed, WETE_MIN(most, room)));
	wete_free(heap, order);
}

wete_cue_matrix
wete_read_cues(const wete_starter *starter, const wete_teaching *teaching,
			   const uint32_t *rows, size_t n)
{
	wete_heap *heap = starter->job->heap;
	size_t n_cues = teaching->facts.n_cues;
	wete_matrix matrix = wete_matrix_create(heap, n, n_cues, 1);
	float *rarity = WETE_NEW0(heap, float, n_cues);
	wete_bag bag = wete_bag_create(heap, n_cues);

	for (size_t i = 0, at = 0; i < n; matrix.start[++i] = at)
	{
		size_t length;
		const uint32_t *words =
			wete_opening_of_row(starter->corpus, rows[i], &length);
		wete_sparse cues = wete_count_cues(teaching, words, length, &bag);

		wete_check_interrupts();
		WETE_GROW(heap, matrix.column, at + cues.n);
		WETE_GROW(heap, matrix.value, at + cues.n);
		for (size_t j = 0; j < cues.n; j++, at++)
		{
			rarity[matrix.column[at] = cues.index[j]]++;
			matrix.value[at] = cues.value[j];
		}
	}

	/*
	 * It is about 1 for a cue in one row of fifty.  The whole idf is too bold.
	 */
	for (size_t f = 0; f < n_cues; f++)
		rarity[f] = sqrtf((1 + wete_idf(rarity[f], (double) n)) / 5);
	for (size_t e = 0; e < wete_entries(&matrix); e++)
		matrix.value[e] *= rarity[matrix.column[e]];
	wete_bag_free(heap, &bag);
	return (wete_cue_matrix){matrix, rarity};
}

wete_points
wete_read_meanings(const wete_starter *starter, const wete_landmarks *landmarks,
				   const uint32_t *rows, size_t n)
{
	const wete_job *job = starter->job;
	size_t m = landmarks->space.meaning;
	wete_points meanings = {n, m, WETE_NEW0(job->heap, float, n *m)};

	for (size_t i = 0; i < n; i++)
	{
		const int16_t *own =
			wete_embedding_of_row(&starter->corpus->embeddings, rows[i]);

		wete_poll(i);
		if (own == NULL)
			continue;
		wete_find_meaning(job->kernels, landmarks, own,
						  wete_point_at(meanings, i));
		wete_set_length(job->kernels, wete_point_at(meanings, i), m, 1);
	}
	return meanings;
}

void
wete_add_weights(const wete_learner *learner, const float *rarity, float factor,
				 wete_half *weights, size_t stride)
{
	const wete_kernels *kernels = learner->job->kernels;
	size_t n = learner->components;
	float *sum = learner->gradient;

	for (size_t j = 0; j < wete_count_inputs(learner->inputs); j++)
	{
		const float *learnt = learner->table + j * wete_padded(n);
		float scale = factor * (rarity ? rarity[j] : 1);

		wete_poll(j);
		kernels->from_half(sum, weights + j * stride, n);
		for (size_t k = 0; k < n; k++)
			sum[k] += scale * learnt[k];
		kernels->to_half(weights + j * stride, sum, n);
	}
}
