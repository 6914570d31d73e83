/*
 * stop.c
 *		Judging a row's language, and dropping its function words.
 */
#include <math.h>

#include "text/sequence.h"

/*
 * How much likelier a language is, as a logarithm, for each word that is a sign
 * of it.  One word does not outweigh odds of ten to one in the corpus; two do.
 */
#define WORD_EVIDENCE 2.0F

/* The least prior of a language.  Four of its words outweigh that. */
#define LEAST_SHARE 0.001F

/*
 * A row is also in a further language if it has this many different function
 * words of it, and they are this part of its words.  That takes a sentence or
 * so, and a quoted title or a name such as "de la Cruz" does not do it.
 */
#define FURTHER_WORDS 4
#define FURTHER_PART 0.04

uint32_t
wete_judge_language(const wete_glossary *glossary, const wete_sequence *row)
{
	const wete_reading *reading = &glossary->reading;
	size_t signs[WETE_MAX_MIXED] = {0};
	uint32_t best = 0;
	float highest = -INFINITY;

	for (size_t i = 0; i < row->n; i++)
		for (uint32_t home = wete_traits_of(glossary, row->tokens[i]).home;
			 home != 0; home &= home - 1)
			signs[__builtin_ctz(home)]++;
	for (uint32_t i = 0; i < reading->n_languages; i++)
	{
		float score = WORD_EVIDENCE * (float) signs[i] +
					  logf(fmaxf(reading->shares[i], LEAST_SHARE));

		if (score > highest)
		{
			highest = score;
			best = i;
		}
	}
	return best;
}

/* Different words are counted roughly, as different bits of 64. */
uint32_t
wete_further_languages(const wete_glossary *glossary, const wete_sequence *row,
					   uint32_t main)
{
	size_t counts[WETE_MAX_MIXED] = {0};
	uint64_t seen[WETE_MAX_MIXED] = {0};
	uint32_t further = 0;

	for (size_t i = 0; i < row->n; i++)
	{
		wete_traits traits = wete_traits_of(glossary, row->tokens[i]);

		if (traits.home >> main & 1)
			continue;
		for (uint32_t own = traits.stop & traits.home; own != 0; own &= own - 1)
		{
			counts[__builtin_ctz(own)]++;
			seen[__builtin_ctz(own)] |= (uint64_t) 1 << traits.hash % 64;
		}
	}
	for (uint32_t i = 0; i < glossary->reading.n_languages; i++)
		if (__builtin_popcountll(seen[i]) >= FURTHER_WORDS &&
			(double) counts[i] >= FURTHER_PART * (double) row->n)
			further |= 1U << i;
	return further;
}

/* The length of the longest stop phrase that starts here, or 0. */
static size_t
stop_phrase_at(const wete_glossary *glossary, const uint32_t *tokens,
			   size_t most)
{
	uint64_t hash = 0;
	size_t longest = 0;

	for (size_t n = 0; n < most; n++)
	{
		wete_traits traits = wete_traits_of(glossary, tokens[n]);
		uint32_t whole;

		if (!(traits.flags & WETE_IS_IN_PHRASE))
			break;
		hash = wete_extend_phrase(hash, traits.hash, tokens[n]);
		whole = wete_map_get(&glossary->reading.stop_phrases, WETE_KEY(hash));
		if (whole == WETE_NONE)
			break;
		if (whole)
			longest = n + 1;
	}
	return longest;
}

static void
drop_stop_phrases(const wete_glossary *glossary, uint32_t *tokens, size_t n)
{
	for (size_t i = 0, end = 0; i < n; i++)
	{
		size_t length = stop_phrase_at(glossary, tokens + i, n - i);

		wete_poll(i + 1);
		end = WETE_MAX(end, i + length);
		if (i < end)
			tokens[i] = (tokens[i] & WETE_MARKS) | WETE_DROPPED;
	}
}

void
wete_drop_stop_words(const wete_glossary *glossary, wete_sequence *row)
{
	uint32_t *tokens = row->tokens;
	size_t n = row->n;
	uint32_t languages = 1;

	if (glossary->reading.n_languages > 1)
	{
		uint32_t main = wete_judge_language(glossary, row);

		languages = 1U << main | wete_further_languages(glossary, row, main);
	}
	if (glossary->reading.stop_phrases.keys.strings.count > 0)
		drop_stop_phrases(glossary, tokens, n);
	for (size_t i = 0; i < n; i++)
	{
		uint32_t token = tokens[i];
		bool dropped =
			((wete_traits_of(glossary, token).stop & languages) != 0) &
			!(token & WETE_NAME);

		tokens[i] = dropped ? (token & WETE_MARKS) | WETE_DROPPED : token;
	}
}
