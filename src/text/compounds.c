/*
 * compounds.c
 *		Words that are read whole or in parts, as the corpus has taught.
 */
#include <string.h>

#include "text/sequence.h"
#include "tokeniser/characters.h"

/* In bytes: four Chinese characters, which few words exceed. */
#define MAX_JOINED 12

void
wete_choose_compounds(const wete_glossary *glossary, wete_sequence *row)
{
	size_t kept = 0;

	/* A compound's parts are never joined, so that step may have no work. */
	row->marks &= ~WETE_PART;
	for (size_t i = 0, end; i < row->n; i = end)
	{
		uint32_t token = row->tokens[i];
		size_t n = 1;

		if (token & WETE_COMPOUND)
		{
			for (end = i + 1; end < row->n && (row->tokens[end] & WETE_PART);)
				end++;
			if (!(wete_traits_of(glossary, token).flags & WETE_IS_WHOLE))
				n = end - ++i;
		}
		else
		{
			row->marks |= token & WETE_PART;
			end = wete_next_marked(row, i, WETE_COMPOUND | WETE_PART);
			n = end - i;
		}
		wete_move_tokens(row, kept, i, n);
		kept += n;
	}
	row->n = kept;
}

wete_string
wete_joined_spelling(const wete_glossary *glossary, const uint32_t *pair,
					 wete_word_buffer buffer)
{
	const wete_strings *spellings = &glossary->spellings.keys.strings;
	size_t length = 0;

	for (int i = 0; i < 2; i++)
	{
		wete_string word;

		if (!(pair[1] & WETE_PART) || WETE_FORM(pair[i]) >= spellings->count)
			return (wete_string){NULL, 0};
		word = wete_string_at(spellings, WETE_FORM(pair[i]));
		if (word.length < WETE_HAN_BYTES || !wete_is_han(word.data) ||
			!wete_is_han(word.data + word.length - WETE_HAN_BYTES) ||
			length + word.length > MAX_JOINED)
			return (wete_string){NULL, 0};
		memcpy(buffer + length, word.data, word.length);
		length += word.length;
	}
	return (wete_string){buffer, length};
}

/* The number of the word that a pair of tokens make, or WETE_NONE. */
static uint32_t
joined_word(const wete_glossary *glossary, const uint32_t *pair)
{
	wete_word_buffer buffer;
	wete_string joined;
	uint32_t number;

	if (!(pair[1] & WETE_PART) ||
		!(wete_traits_of(glossary, pair[0]).flags &
		  wete_traits_of(glossary, pair[1]).flags & WETE_IS_JOINABLE))
		return WETE_NONE;
	joined = wete_joined_spelling(glossary, pair, buffer);
	number = joined.data ? wete_lexicon_find(&glossary->spellings.keys, joined)
						 : WETE_NONE;
	return number != WETE_NONE &&
				   (glossary->traits[number].flags & WETE_IS_JOINED)
			   ? number
			   : WETE_NONE;
}

void
wete_join_words(const wete_glossary *glossary, wete_sequence *row)
{
	size_t kept = 0;

	for (size_t i = 0; i < row->n; i++, kept++)
	{
		uint32_t joined =
			i + 1 < row->n ? joined_word(glossary, row->tokens + i) : WETE_NONE;

		wete_move_token(row, kept, i);
		if (joined != WETE_NONE)
		{
			row->tokens[kept] = (row->tokens[kept] & WETE_MARKS) | joined;
			i++;
		}
	}
	row->n = kept;
}
