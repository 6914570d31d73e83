/*
 * candidates.c
 *		Every term that a sample could put in a vocabulary, before cut-offs.
 */
#include "corpus/candidates.h"
#include "text/korean.h"

size_t
wete_count_terms(const wete_document *document, const uint32_t *unit_of_form,
				 const wete_glossary *glossary, wete_bag *bag)
{
	wete_term_stream stream = {glossary, wete_bag_add, bag, WETE_NONE};

	wete_check_interrupts();
	for (uint32_t i = 0; i < document->length; i++)
	{
		uint32_t unit = unit_of_form[WETE_FORM(document->tokens[i])];

		if (glossary->phrases.keys.strings.count > 0)
			wete_push_unit(&stream, unit, document->tokens[i] & WETE_ADJACENT);
		else if (unit < glossary->n_terms)
			wete_bag_add(bag, unit);
	}
	wete_push_unit(&stream, WETE_NONE, false);
	return wete_bag_take(bag);
}

static wete_traits
traits_at(const wete_cleaned *cleaned, uint32_t form)
{
	return wete_traits_of(&cleaned->glossary, form);
}

/* A function word needs no key, unless it was written as a name somewhere. */
static wete_string
key_of(const wete_candidates *found, uint32_t form, wete_word_buffer buffer)
{
	const wete_cleaned *cleaned = found->cleaned;
	wete_traits traits = traits_at(cleaned, form);
	wete_string spelling = wete_spelling_at(cleaned, form, buffer);

	if (traits.flags & WETE_IS_KEPT)
		return spelling;
	if (traits.stop != 0 && found->form_counts[form] == 0)
		return (wete_string){NULL, 0};
	return wete_key(&cleaned->rules,
					wete_language_of(&cleaned->glossary, traits), spelling);
}

/* A key is shown as its commonest form; but a Korean noun with no particle. */
static bool
is_better_name(const wete_candidates *found, uint32_t form, uint32_t other)
{
	wete_string a = wete_string_at(found->cleaned->forms, form);
	wete_string b = wete_string_at(found->cleaned->forms, other);

	if (wete_is_korean(a) && a.length != b.length)
		return a.length < b.length;
	return found->form_counts[form] > found->form_counts[other];
}

static void
find_keys(wete_heap *heap, wete_candidates *found)
{
	uint32_t n_forms = found->cleaned->forms->count;
	uint32_t *shown = WETE_NEW(heap, uint32_t, n_forms);
	wete_word_buffer buffer;

	found->key_of_form = WETE_NEW(heap, uint32_t, n_forms);
	wete_lexicon_reserve(heap, &found->keys, n_forms);
	for (uint32_t form = 0; form < n_forms; form++)
	{
		uint32_t known = found->keys.strings.count;
		wete_string text = key_of(found, form, buffer);
		uint32_t key =
			text.data ? wete_lexicon_add(heap, &found->keys, text) : WETE_NONE;

		wete_poll(form);
		found->key_of_form[form] = key;
		if (key == known ||
			(key != WETE_NONE && is_better_name(found, form, shown[key])))
			shown[key] = form;
	}
	for (uint32_t key = 0; key < found->keys.strings.count; key++)
	{
		wete_poll(key);
		wete_strings_append(
			heap, &found->names,
			wete_spelling_at(found->cleaned, shown[key], buffer));
	}
	wete_free(heap, shown);
}

/*
 * Count in whole rows, in passages, or in both at once where they are the same.
 */
static void
measure_usage(wete_candidates *found, wete_bag *bag, bool as_rows,
			  bool as_passages)
{
	const wete_cleaned *cleaned = found->cleaned;

	for (size_t d = 0; d < (as_rows ? cleaned->n_rows : cleaned->n_documents);
		 d++)
	{
		const wete_document *document =
			as_rows ? &cleaned->rows[d] : &cleaned->documents[d];
		uint64_t copies = as_rows ? document->copies : 0;
		uint64_t damped = as_passages ? wete_damped_copies(document) : 0;
		size_t n = wete_count_terms(document, found->key_of_form,
									&found->glossary, bag);

		for (size_t i = 0; i < n; i++)
		{
			wete_usage *usage = &found->usage[bag->terms[i]];
			uint64_t count = damped * (uint32_t) bag->counts[i];

			usage->rows += copies;
			usage->documents += damped;
			usage->count += count;
			found->total.count += count;
		}
		found->total.rows += n ? copies : 0;
		found->total.documents += n ? damped : 0;
	}
}

wete_candidates *
wete_find_candidates(wete_heap *heap, const wete_cleaned *cleaned, bool phrases)
{
	wete_candidates *found = WETE_NEW0(heap, wete_candidates, 1);
	bool is_cut = cleaned->documents != cleaned->rows;
	wete_bag bag;

	found->cleaned = cleaned;
	found->form_counts = wete_count_forms(heap, cleaned->rows, cleaned->n_rows,
										  cleaned->forms->count);
	find_keys(heap, found);
	if (phrases)
		wete_find_phrases(heap, found);
	found->glossary.n_terms = found->names.count;

	found->kept = WETE_NEW0(heap, bool, found->names.count);
	for (uint32_t form = 0; form < cleaned->forms->count; form++)
		if (traits_at(cleaned, form).flags & WETE_IS_KEPT)
			found->kept[found->key_of_form[form]] = true;

	found->usage = WETE_NEW0(heap, wete_usage, found->names.count);
	bag = wete_bag_create(heap, found->names.count);
	measure_usage(found, &bag, true, !is_cut);
	if (is_cut)
		measure_usage(found, &bag, false, true);
	wete_bag_free(heap, &bag);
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
	wete_free(heap, candidates->kept);
	wete_free(heap, candidates);
}
