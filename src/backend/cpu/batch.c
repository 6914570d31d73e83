/*
 * batch.c
 *		The documents of one step, and an index of them by word.
 */
#include "backend/cpu/cpu.h"

wete_batch
wete_batch_create(wete_heap *heap, const wete_problem *problem)
{
	size_t words = problem->counts.n_columns;

	return (wete_batch){.documents = WETE_NEW(heap, uint32_t, problem->batch),
						.picks = WETE_NEW(heap, uint32_t, problem->batch),
						.offset = WETE_NEW0(heap, size_t, problem->batch + 1),
						.words = WETE_NEW(heap, uint32_t, words + 1),
						.word_start = WETE_NEW(heap, uint32_t, words + 1),
						.tally = WETE_NEW0(heap, uint32_t, words)};
}

/* Pick a step's documents, and make room to index them. */
void
wete_batch_choose(wete_heap *heap, wete_batch *batch,
				  const wete_problem *problem, uint32_t step)
{
	const wete_tagging *guide = &problem->guide;
	size_t entries = 0;

	for (uint32_t slot = 0; slot < problem->batch; slot++)
	{
		uint32_t pick = batch->picks[slot] = wete_batch_document(
			problem->order_key, step, problem->batch, slot,
			(uint32_t) (guide->n > 0 ? guide->n : problem->counts.n_rows));

		batch->documents[slot] = guide->n > 0 ? guide->rows[pick] : pick;
		entries += wete_row(&problem->counts, batch->documents[slot]).n;
		batch->offset[slot + 1] = entries;
	}
	WETE_GROW(heap, batch->use_slot, entries);
	WETE_GROW(heap, batch->use_entry, entries);
	WETE_GROW(heap, batch->use_input, entries);
}

/* A counting sort of the batch's entries by word.  A task may call this. */
void
wete_batch_index(wete_batch *batch, const wete_problem *problem)
{
	const wete_matrix *counts = &problem->counts;
	uint32_t *tally = batch->tally;
	uint32_t total = 0;
	size_t n = 0;

	for (uint32_t slot = 0; slot < problem->batch; slot++)
	{
		wete_sparse row = wete_row(counts, batch->documents[slot]);

		for (size_t i = 0; i < row.n; i++)
			tally[row.index[i]]++;
	}

	/* No branch here: whether a word occurs cannot be predicted. */
	for (uint32_t v = 0; v < counts->n_columns; v++)
	{
		batch->words[n] = v;
		batch->word_start[n] = total;
		total += tally[v];
		n += tally[v] != 0;
	}
	batch->word_start[n] = total;
	batch->n_words = n;
	for (size_t i = 0; i < n; i++)
		tally[batch->words[i]] = batch->word_start[i];

	for (uint32_t slot = 0; slot < problem->batch; slot++)
	{
		wete_sparse row = wete_row(counts, batch->documents[slot]);
		const float *input = problem->input + (row.index - counts->column);

		for (size_t i = 0; i < row.n; i++)
		{
			uint32_t use = tally[row.index[i]]++;

			batch->use_slot[use] = slot;
			batch->use_entry[use] = (uint32_t) (batch->offset[slot] + i);
			batch->use_input[use] = input[i];
		}
	}
	for (size_t i = 0; i < n; i++)
		tally[batch->words[i]] = 0;
}
