/*
 * grow.c
 *		Adding the new words of a sample to a vocabulary.
 *
 * Old terms keep their numbers, and no new phrases are learnt.
 */
#include <string.h>

#include "corpus/corpus.h"

/* Units past the terms move up, to make room for the new ones. */
static uint32_t
moved(uint32_t unit, const wete_glossary *old, const wete_glossary *grown)
{
	return unit < old->n_terms || unit == WETE_NONE
			   ? unit
			   : unit + grown->n_terms - old->n_terms;
}

static void
copy_glossary(wete_heap *heap, const wete_glossary *old, wete_glossary *grown)
{
	const wete_map *from[] = {&old->spellings, &old->stems, &old->phrases};
	wete_map *to[] = {&grown->spellings, &grown->stems, &grown->phrases};

	for (size_t m = 0; m < WETE_LENGTH(from); m++)
		for (size_t i = 0; i < from[m]->keys.strings.count; i++)
		{
			wete_string key = wete_string_at(&from[m]->keys.strings, i);
			uint32_t parts[2];

			wete_poll(i);
			if (from[m] == &old->phrases && key.length == sizeof(parts))
			{
				memcpy(parts, key.data, sizeof(parts));
				parts[0] = moved(parts[0], old, grown);
				parts[1] = moved(parts[1], old, grown);
				key.data = (const char *) parts;
			}
			wete_map_set(heap, to[m], key,
						 moved(from[m]->values[i], old, grown));
		}
}

static wete_string
spelling_of(const wete_candidates *candidates, const wete_sample *sample,
			size_t form, wete_word_buffer buffer)
{
	wete_poll(form);
	return wete_spelling(&candidates->rules,
						 wete_string_at(&sample->forms.strings, form), buffer);
}

/* Has the glossary a unit for this spelling, or has it ruled it out? */
static bool
is_known(const wete_glossary *glossary, wete_string spelling)
{
	return wete_lexicon_find(&glossary->spellings.keys, spelling) !=
			   WETE_NONE ||
		   wete_unit_of(glossary, spelling) != WETE_NONE;
}

wete_corpus *
wete_grow_corpus(wete_heap *heap, const wete_sample *sample,
				 const wete_vocabulary *old, const wete_text_options *text,
				 wete_cutoffs cutoffs)
{
	wete_text_options words_only = {text->language, text->stem, false,
									text->stop_words};
	wete_candidates *candidates =
		wete_find_candidates(heap, sample, &words_only);
	size_t n_forms = sample->forms.strings.count;
	uint32_t *unit_of_form = WETE_NEW(heap, uint32_t, n_forms);
	wete_corpus *corpus = WETE_NEW0(heap, wete_corpus, 1);
	wete_strings *terms = &corpus->vocabulary.terms.strings;
	wete_glossary *glossary = &corpus->vocabulary.glossary;
	wete_word_buffer buffer;
	uint32_t *term_of_key;

	for (size_t form = 0; form < n_forms; form++)
		if (candidates->key_of_form[form] != WETE_NONE &&
			is_known(&old->glossary,
					 spelling_of(candidates, sample, form, buffer)))
			candidates->usage[candidates->key_of_form[form]].rows = 0;

	/* A new theme's words may be in every new row, so max_df is left out. */
	corpus->cutoffs = cutoffs;
	cutoffs.max_df = 1;
	for (size_t v = 0; v < old->glossary.n_terms; v++)
		wete_strings_append(heap, terms,
							wete_string_at(&old->terms.strings, v));
	term_of_key = wete_number_terms(heap, candidates, cutoffs, terms);
	wete_lexicon_index(heap, &corpus->vocabulary.terms);
	glossary->n_terms = terms->count;
	glossary->language = old->glossary.language;
	copy_glossary(heap, &old->glossary, glossary);

	for (size_t form = 0; form < n_forms; form++)
	{
		wete_string spelling = spelling_of(candidates, sample, form, buffer);
		uint32_t key = candidates->key_of_form[form];

		if (key != WETE_NONE && term_of_key[key] != WETE_NONE)
		{
			wete_map_set(heap, &glossary->spellings, spelling,
						 term_of_key[key]);
			if (text->stem)
				wete_map_set(heap, &glossary->stems,
							 wete_string_at(&candidates->keys.strings, key),
							 term_of_key[key]);
		}
		unit_of_form[form] = wete_unit_of(glossary, spelling);
	}
	wete_count_corpus(heap, corpus, sample, unit_of_form);
	wete_free(heap, term_of_key);
	wete_free(heap, unit_of_form);
	wete_free_candidates(heap, candidates);
	return corpus;
}
