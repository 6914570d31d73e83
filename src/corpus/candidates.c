/*
 * candidates.c
 *		Every term that a sample could put in a vocabulary, before cut-offs.
 */
#include "corpus/candidates.h"

size_t
wete_count_terms(const wete_document *document, const uint32_t *unit_of_form,
				 const wete_glossary *glossary, wete_bag *bag)
{
	wete_term_stream stream = {glossary, wete_bag_add, bag, WETE_NONE};

	wete_check_interrupts();
	for (uint32_t i = 0; i < document->length; i++)
		wete_push_unit(&stream, unit_of_form[WETE_FORM(document->tokens[i])],
					   document->tokens[i] & WETE_ADJACENT);
	wete_push_unit(&stream, WETE_NONE, false);
	return wete_bag_take(bag);
}

static uint64_t *
count_forms(wete_heap *heap, const wete_sample *sample)
{
	uint64_t *counts = WETE_NEW0(heap, uint64_t, sample->forms.strings.count);

	for (size_t d = 0; d < sample->n_documents; d++)
	{
		const wete_document *document = &sample->documents[d];
		uint32_t copies = wete_damped_copies(document);

		wete_check_interrupts();
		for (uint32_t i = 0; i < document->length; i++)
			counts[WETE_FORM(document->tokens[i])] += copies;
	}
	return counts;
}

/* Give each form its key, and name each key by its commonest form. */
static void
find_keys(wete_heap *heap, const wete_strings *forms, wete_candidates *found)
{
	uint32_t *commonest = WETE_NEW(heap, uint32_t, forms->count);
	const uint64_t *counts = found->form_counts;
	wete_word_buffer buffer;

	found->key_of_form = WETE_NEW(heap, uint32_t, forms->count);
	for (uint32_t form = 0; form < forms->count; form++)
	{
		uint32_t known = found->keys.strings.count;
		wete_string text = wete_key(
			&found->rules,
			wete_spelling(&found->rules, wete_string_at(forms, form), buffer));
		uint32_t key =
			text.data ? wete_lexicon_add(heap, &found->keys, text) : WETE_NONE;

		wete_poll(form);
		found->key_of_form[form] = key;
		if (key == known ||
			(key != WETE_NONE && counts[form] > counts[commonest[key]]))
			commonest[key] = form;
	}
	for (uint32_t key = 0; key < found->keys.strings.count; key++)
	{
		wete_poll(key);
		wete_strings_append(heap, &found->names,
							wete_spelling(&found->rules,
										  wete_string_at(forms, commonest[key]),
										  buffer));
	}
	wete_free(heap, commonest);
}

static void
measure_usage(wete_heap *heap, const wete_sample *sample,
			  wete_candidates *found)
{
	wete_bag bag = wete_bag_create(heap, found->names.count);

	found->usage = WETE_NEW0(heap, wete_usage, found->names.count);
	for (size_t d = 0; d < sample->n_documents; d++)
	{
		const wete_document *document = &sample->documents[d];
		uint64_t damped = wete_damped_copies(document);
		size_t n = wete_count_terms(document, found->key_of_form,
									&found->glossary, &bag);

		for (size_t i = 0; i < n; i++)
		{
			wete_usage *usage = &found->usage[bag.terms[i]];
			uint64_t count = damped * (uint32_t) bag.counts[i];

			usage->rows += document->copies;
			usage->documents += damped;
			usage->count += count;
			found->total.count += count;
		}
		found->total.rows += n ? document->copies : 0;
		found->total.documents += n ? damped : 0;
	}
	wete_bag_free(heap, &bag);
}

wete_candidates *
wete_find_candidates(wete_heap *heap, const wete_sample *sample,
					 const wete_text_options *options)
{
	wete_candidates *found = WETE_NEW0(heap, wete_candidates, 1);

	found->form_counts = count_forms(heap, sample);
	found->rules = wete_make_rules(heap, options, sample->facts.ready_made,
								   &sample->forms.strings, found->form_counts);
	find_keys(heap, &sample->forms.strings, found);
	if (options->phrases)
		wete_find_phrases(heap, sample, found);
	found->glossary.n_terms = found->names.count;
	measure_usage(heap, sample, found);
	return found;
}

void
wete_free_candidates(wete_heap *heap, wete_candidates *candidates)
{
	wete_lexicon_free(heap, &candidates->keys);
	wete_lexicon_free(heap, &candidates->glossary.phrases.keys);
	wete_free(heap, candidates->glossary.phrases.values);
	wete_free(heap, candidates->key_of_form);
	wete_free(heap, candidates->form_counts);
	wete_free(heap, candidates->names.offsets);
	wete_free(heap, candidates->names.bytes);
	wete_free(heap, candidates->usage);
	wete_free(heap, candidates);
}
