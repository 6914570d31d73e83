/*
 * glossary.c
 *		The tables from a model's spellings to its terms.
 */
#include <string.h>

#include "text/glossary.h"

uint32_t
wete_unit_by_stem(const wete_glossary *glossary, wete_string spelling)
{
	uint32_t unit = WETE_NONE;

	if (glossary->stems.keys.strings.count == 0)
		return WETE_NONE;
	for (uint32_t i = 0;
		 unit == WETE_NONE && i < WETE_MAX(glossary->reading.n_languages, 1);
		 i++)
		unit = wete_map_get(&glossary->stems,
							wete_stem(wete_edition_of(glossary),
									  i > 0 ? glossary->reading.languages[i]
											: glossary->language,
									  spelling));
	return unit;
}

uint32_t
wete_unit_of(const wete_glossary *glossary, wete_string spelling)
{
	uint32_t known = wete_lexicon_find(&glossary->spellings.keys, spelling);

	return known != WETE_NONE ? glossary->spellings.values[known]
							  : wete_unit_by_stem(glossary, spelling);
}

void
wete_set_spelling(wete_heap *heap, wete_glossary *glossary,
				  wete_string spelling, uint32_t unit,
				  const wete_traits *traits)
{
	uint32_t number =
		wete_lexicon_add(heap, &glossary->spellings.keys, spelling);

	WETE_ITEM(heap, glossary->spellings.values, number) = unit;
	if (traits != NULL)
		WETE_ITEM(heap, glossary->traits, number) = *traits;
}

void
wete_index_glossary(wete_heap *heap, wete_glossary *glossary)
{
	wete_reading *reading = &glossary->reading;
	wete_lexicon *lexicons[] = {&glossary->spellings.keys,
								&glossary->stems.keys, &glossary->phrases.keys,
								&reading->repeats, &reading->stop_phrases.keys};

	for (size_t i = 0; i < WETE_LENGTH(lexicons); i++)
		if (lexicons[i]->slots == NULL && lexicons[i]->strings.count > 0)
			wete_lexicon_index(heap, lexicons[i]);
	reading->tokeniser = wete_tokeniser_create(heap, wete_edition_of(glossary),
											   &reading->keep_words);
}

/* The units that are not terms follow the terms, wherever those end. */
static uint32_t
renumbered(uint32_t unit, const wete_glossary *old, uint32_t n_terms,
		   const uint32_t *new_term)
{
	if (unit < old->n_terms)
		return new_term != NULL ? new_term[unit] : unit;
	return unit == WETE_NONE ? unit : unit - old->n_terms + n_terms;
}

wete_glossary
wete_renumber_glossary(wete_heap *heap, const wete_glossary *old,
					   uint32_t n_terms, const uint32_t *new_term)
{
	wete_glossary copy = {
		.n_terms = n_terms, .language = old->language, .reading = old->reading};
	const wete_map *from[] = {&old->spellings, &old->stems, &old->phrases};
	wete_map *to[] = {&copy.spellings, &copy.stems, &copy.phrases};

	for (size_t m = 0; m < WETE_LENGTH(from); m++)
		for (size_t i = 0; i < from[m]->keys.strings.count; i++)
		{
			wete_string key = wete_string_at(&from[m]->keys.strings, i);
			uint32_t unit =
				renumbered(from[m]->values[i], old, n_terms, new_term);
			bool gone = unit == WETE_NONE && from[m]->values[i] != WETE_NONE;
			uint32_t parts[2];

			wete_poll(i);
			if (from[m] == &old->phrases && key.length == sizeof(parts))
			{
				memcpy(parts, key.data, sizeof(parts));
				parts[0] = renumbered(parts[0], old, n_terms, new_term);
				parts[1] = renumbered(parts[1], old, n_terms, new_term);
				key.data = (const char *) parts;
				gone |= parts[0] == WETE_NONE || parts[1] == WETE_NONE;
			}
			if (from[m] == &old->spellings && old->traits != NULL)
			{
				if (!gone || wete_is_needed(old->traits[i]))
					wete_set_spelling(heap, &copy, key, unit, &old->traits[i]);
			}
			else if (!gone)
				wete_map_set(heap, to[m], key, unit);
		}
	return copy;
}
