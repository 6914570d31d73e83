/*
 * batch.h
 *		Words from the tokeniser that wait to be looked up together.
 *
 * A large vocabulary does not fit in the CPU's cache, and looking up one word
 * at a time means waiting for each.
 */
#ifndef WETE_TEXT_BATCH_H
#define WETE_TEXT_BATCH_H

#include <string.h>

#include "tokeniser/tokenise.h"

/* Only the count and the first offset need to start at zero. */
typedef struct wete_word_batch
{
	uint32_t count;
	uint32_t offsets[WETE_LOOKUPS + 1];
	char bytes[WETE_LOOKUPS * WETE_MAX_WORD];
	uint32_t numbers[WETE_LOOKUPS];
} wete_word_batch;

/* For a word from text.  Returns true once the batch is full. */
static inline bool
wete_queue_word(wete_word_batch *batch, wete_string word)
{
	uint32_t at = batch->offsets[batch->count];

	if (word.length <= WETE_READABLE)
		memcpy(batch->bytes + at, word.data, WETE_READABLE);
	else
		memcpy(batch->bytes + at, word.data, word.length);
	batch->offsets[++batch->count] = at + (uint32_t) word.length;
	return batch->count == WETE_LOOKUPS;
}

/*
 * Fill in the numbers and empty the batch.  Its words are good until the next
 * is queued.
 */
static inline wete_strings
wete_look_up_batch(wete_word_batch *batch, const wete_lexicon *lexicon)
{
	wete_strings words = {batch->count, batch->offsets, batch->bytes};

	wete_lexicon_find_all(lexicon, &words, batch->numbers);
	batch->count = 0;
	return words;
}

#endif
