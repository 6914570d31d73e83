/*
 * phrases.c
 *		Pairs of words that stand together far more often than chance has it.
 *
 * A pair is judged by its normalised pointwise mutual information, which is 0
 * for independent words and 1 for words never seen apart.
 */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "corpus/candidates.h"

/*
 * Two words that are each 0.1% of the text reach this NPMI if one follows the
 * other in a twentieth of its uses.  In fewer rows, a pair reaches it by
 * chance.
 */
#define MIN_NPMI 0.4
#define MIN_ROWS 5

/*
 * This many pairs take about 150 MB.  Documents are in random order, so
 * stopping there still samples fairly.
 */
#define MAX_PAIRS 2000000

typedef struct pair
{
	uint64_t count;
	uint64_t rows;
	size_t last_document; /* plus one */

	/* A running majority vote on the forms to show it by. */
	uint32_t forms[2];
	uint32_t lead;
} pair;

typedef struct census
{
	wete_heap *heap;
	wete_lexicon keys;
	pair *pairs;
	uint64_t *key_counts;
	double total; /* of the words, stop words among them */
} census;

static void
count_pair(census *self, wete_string key, const wete_document *document,
		   size_t number, const uint32_t *tokens)
{
	pair *seen = WETE_RECORD(self->heap, &self->keys, self->pairs, key);
	uint32_t forms[2] = {WETE_FORM(tokens[0]), WETE_FORM(tokens[1])};

	seen->count += wete_damped_copies(document);
	if (seen->last_document != number + 1)
		seen->rows += document->copies;
	seen->last_document = number + 1;
	if (seen->lead == 0)
		memcpy(seen->forms, forms, sizeof(forms));
	seen->lead += memcmp(seen->forms, forms, sizeof(forms)) == 0 ? 1 : -1;
}

static void
take_census(census *self, const wete_cleaned *cleaned,
			const uint32_t *key_of_form)
{
	for (size_t d = 0;
		 d < cleaned->n_rows && self->keys.strings.count < MAX_PAIRS; d++)
	{
		const wete_document *document = &cleaned->rows[d];
		uint64_t copies = wete_damped_copies(document);
		uint32_t previous = WETE_NONE;

		wete_check_interrupts();
		self->total +=
			(double) (copies * document->length) * cleaned->words_per_token;
		for (uint32_t i = 0; i < document->length; i++)
		{
			uint32_t key = key_of_form[WETE_FORM(document->tokens[i])];

			if (key != WETE_NONE)
				self->key_counts[key] += copies;
			if (key != WETE_NONE && previous != WETE_NONE && key != previous &&
				(document->tokens[i] & WETE_ADJACENT))
				count_pair(self, wete_pair_key(previous, key), document, d,
						   document->tokens + i - 1);
			previous = key;
		}
	}
}

static bool
is_phrase(const census *self, size_t number)
{
	const pair *seen = &self->pairs[number];
	double total = self->total;
	double together = (double) seen->count / total;
	uint32_t keys[2];
	double chance;

	memcpy(keys, wete_string_at(&self->keys.strings, number).data,
		   sizeof(keys));
	chance = (double) self->key_counts[keys[0]] / total *
			 (double) self->key_counts[keys[1]] / total;
	return seen->rows >= MIN_ROWS &&
		   log(together / chance) >= MIN_NPMI * -log(together);
}

static void
add_name(wete_heap *heap, wete_candidates *candidates, const pair *seen)
{
	char name[2 * WETE_MAX_TOKEN_BYTES + 2];
	size_t length = 0;

	for (int i = 0; i < 2; i++)
	{
		wete_word_buffer buffer;
		wete_string word =
			wete_spelling_at(candidates->cleaned, seen->forms[i], buffer);

		memcpy(name + length, word.data, word.length);
		length += word.length;
		name[length++] = ' ';
	}
	wete_strings_append(heap, &candidates->names,
						(wete_string){name, length - 1});
}

void
wete_find_phrases(wete_heap *heap, wete_candidates *candidates)
{
	census self = {.heap = heap};

	self.key_counts = WETE_NEW0(heap, uint64_t, candidates->names.count);
	take_census(&self, candidates->cleaned, candidates->key_of_form);
	for (size_t i = 0; i < self.keys.strings.count; i++)
	{
		wete_poll(i);
		if (!is_phrase(&self, i))
			continue;
		wete_map_set(heap, &candidates->glossary.phrases,
					 wete_string_at(&self.keys.strings, i),
					 candidates->names.count);
		add_name(heap, candidates, &self.pairs[i]);
	}
	wete_lexicon_free(heap, &self.keys);
	wete_free(heap, self.pairs);
	wete_free(heap, self.key_counts);
}
