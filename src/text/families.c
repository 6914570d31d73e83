/*
 * families.c
 *		Which terms are forms of one word, so that a topic shows only one of
 *		them.
 *
 * Forms share a stem, or are a singular and a plural that the stemmer misses.
 * A mistake here only hides a word from a list that has one much like it.
 */
#include <string.h>

#include "text/families.h"

/* The ending of a plural, and that of its singular. */
static const char *const plurals[][2] = {{"s", ""},
										 {"es", ""},
										 {"ies", "y"},
										 {"men", "man"},
										 {"children", "child"},
										 {"people", "person"},
										 {"feet", "foot"},
										 {"teeth", "tooth"},
										 {"mice", "mouse"},
										 {"ves", "f"},
										 {"ves", "fe"},
										 {"ices", "ex"},
										 {"ices", "ix"},
										 {"ses", "sis"},
										 {"ria", "rion"},
										 {"ria", "rium"},
										 {"aux", "al"},
										 {"ux", "u"},
										 {"ões", "ão"},
										 {"ais", "al"},
										 {"ens", "em"}};

/* Join two rings, unless they are one already. */
static void
unite(uint32_t *next, uint32_t a, uint32_t b)
{
	uint32_t after_a = next[a];
	size_t size = 2;

	for (uint32_t at = next[a]; at != a; at = next[at], size++)
		if (at == b)
			return;
	for (uint32_t at = next[b]; at != b; at = next[at])
		size++;
	if (size > WETE_MAX_FAMILY)
		return;
	next[a] = next[b];
	next[b] = after_a;
}

static void
unite_with_singular(uint32_t *next, const wete_lexicon *terms, uint32_t term)
{
	wete_string word = wete_string_at(&terms->strings, term);
	char singular[WETE_MAX_WORD + 8];

	for (size_t i = 0; i < WETE_LENGTH(plurals) && word.length <= WETE_MAX_WORD;
		 i++)
	{
		size_t n = strlen(plurals[i][0]);
		size_t kept = word.length - n;
		uint32_t found;

		if (word.length < n || word.data[kept] != plurals[i][0][0] ||
			memcmp(word.data + kept, plurals[i][0], n) != 0)
			continue;
		memcpy(singular, word.data, kept);
		found = wete_lexicon_find(
			terms, (wete_string){singular, (size_t) (stpcpy(singular + kept,
															plurals[i][1]) -
													 singular)});
		if (found != WETE_NONE && found != term)
			unite(next, term, found);
	}
}

uint32_t *
wete_find_families(wete_heap *heap, const wete_glossary *glossary,
				   const wete_lexicon *terms)
{
	wete_map first_with_stem = {0};
	uint32_t *next;

	if (wete_edition_of(glossary) == 1)
		return NULL;
	next = WETE_NEW(heap, uint32_t, terms->strings.count);
	for (uint32_t term = 0; term < terms->strings.count; term++)
		next[term] = term;
	for (uint32_t term = 0; term < terms->strings.count &&
							glossary->language != WETE_LANGUAGE_NONE;
		 term++)
	{
		wete_string word = wete_string_at(&terms->strings, term);
		uint32_t spelling = wete_lexicon_find(&glossary->spellings.keys, word);
		wete_string stem = wete_stem(
			wete_edition_of(glossary),
			wete_language_of(glossary, wete_traits_of(glossary, spelling)),
			word);
		uint32_t first = wete_map_get(&first_with_stem, stem);

		wete_poll(term);
		if (first == WETE_NONE)
			wete_map_set(heap, &first_with_stem, stem, term);
		else
			unite(next, term, first);
		unite_with_singular(next, terms, term);
	}
	wete_lexicon_free(heap, &first_with_stem.keys);
	wete_free(heap, first_with_stem.values);
	return next;
}
