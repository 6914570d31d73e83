/*
 * grow.c
 *		Adding the new words of a sample to a vocabulary.
 *
 * Old terms keep their numbers, and no new phrases are learnt.
 */
#include "corpus/corpus.h"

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
	*glossary =
		wete_renumber_glossary(heap, &old->glossary, terms->count, NULL);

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
