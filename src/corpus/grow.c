/*
 * grow.c
 *		Adding the new words of a sample to a vocabulary.
 *
 * Old terms keep their numbers, and no new phrases, compounds, boilerplate or
 * languages are learnt.
 */
#include "corpus/corpus.h"
#include "text/families.h"

/* Has the glossary a unit for this spelling, or has it ruled it out? */
static bool
is_known(const wete_glossary *glossary, wete_string spelling)
{
	uint32_t number = wete_lexicon_find(&glossary->spellings.keys, spelling);

	if (number != WETE_NONE &&
		(glossary->traits == NULL ||
		 glossary->spellings.values[number] != WETE_NONE ||
		 (glossary->traits[number].flags & WETE_IS_RULED_OUT)))
		return true;
	return wete_unit_by_stem(glossary, spelling) != WETE_NONE;
}

wete_corpus *
wete_grow_corpus(wete_heap *heap, wete_pool *pool, const wete_sample *sample,
				 const wete_vocabulary *old, const wete_text_options *text,
				 wete_cutoffs cutoffs)
{
	wete_cleaned *cleaned =
		wete_clean(heap, pool, sample, text, 0, &old->glossary);
	wete_candidates *candidates = wete_find_candidates(heap, cleaned, false);
	size_t n_forms = cleaned->forms->count;
	uint32_t *unit_of_form = WETE_NEW(heap, uint32_t, n_forms);
	wete_corpus *corpus = WETE_NEW0(heap, wete_corpus, 1);
	wete_strings *terms = &corpus->vocabulary.terms.strings;
	wete_glossary *glossary = &corpus->vocabulary.glossary;
	wete_word_buffer buffer;
	uint32_t *term_of_key;

	for (size_t form = 0; form < n_forms; form++)
	{
		wete_poll(form);
		if (candidates->key_of_form[form] != WETE_NONE &&
			is_known(&old->glossary, wete_spelling_at(cleaned, form, buffer)))
			candidates->usage[candidates->key_of_form[form]].rows = 0;
	}

	/* A new theme's words may be in every new row, so max_df is left out. */
	corpus->cutoffs = cutoffs;
	cutoffs.max_df = 1;
	for (size_t v = 0; v < old->glossary.n_terms; v++)
		wete_strings_append(heap, terms,
							wete_string_at(&old->terms.strings, v));
	term_of_key = wete_number_terms(heap, candidates, cutoffs, terms);
	wete_lexicon_index(heap, &corpus->vocabulary.terms);
	*glossary =
		wete_renumber_glossary(heap, &old->glossary, terms->count, NULL);

	for (size_t form = 0; form < n_forms; form++)
	{
		wete_string spelling = wete_spelling_at(cleaned, form, buffer);
		uint32_t key = candidates->key_of_form[form];

		wete_poll(form);
		if (key != WETE_NONE && term_of_key[key] != WETE_NONE)
		{
			wete_set_spelling(heap, glossary, spelling, term_of_key[key],
							  cleaned->rules.edition > 1
								  ? &cleaned->glossary.traits[form]
								  : NULL);
			if (text->stem)
				wete_map_set(heap, &glossary->stems,
							 wete_string_at(&candidates->keys.strings, key),
							 term_of_key[key]);
		}
		unit_of_form[form] = wete_unit_of(glossary, spelling);
	}
	corpus->vocabulary.next_form =
		wete_find_families(heap, glossary, &corpus->vocabulary.terms);
	wete_count_corpus(heap, corpus, cleaned, unit_of_form);
	wete_free(heap, term_of_key);
	wete_free(heap, unit_of_form);
	wete_free_candidates(heap, candidates);
	wete_free_cleaned(heap, cleaned);
	return corpus;
}
