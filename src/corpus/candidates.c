/*
 * candidates.c
 *		Every term that a sample could put in a vocabulary, before cut-offs.
 */
#include "corpus/candidates.h"
#include "text/korean.h"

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
	uint32_t *numbers = WETE_NEW(heap, uint32_t, n_forms);
	wete_strings keys = {0};
	wete_word_buffer buffer;

	found->key_of_form = WETE_NEW(heap, uint32_t, n_forms);
	for (uint32_t form = 0; form < n_forms; form++)
	{
		wete_string text = key_of(found, form, buffer);

		wete_poll(form);
		found->key_of_form[form] = text.data ? keys.count : WETE_NONE;
		if (text.data != NULL)
			wete_strings_append(heap, &keys, text);
	}
	wete_lexicon_reserve(heap, &found->keys, keys.count);
	wete_lexicon_add_all(heap, &found->keys, &keys, numbers);
	for (uint32_t form = 0, known = 0; form < n_forms; form++)
	{
		uint32_t *key = &found->key_of_form[form];

		if (*key == WETE_NONE)
			continue;
		*key = numbers[*key];
		if (*key == known || is_better_name(found, form, shown[*key]))
			shown[*key] = form;
		known += *key == known;
	}
	for (uint32_t key = 0; key < found->keys.strings.count; key++)
	{
		wete_poll(key);
		wete_strings_append(
			heap, &found->names,
			wete_spelling_at(found->cleaned, shown[key], buffer));
	}
	wete_strings_free(heap, &keys);
	wete_free(heap, numbers);
	wete_free(heap, shown);
}

/* One document's part in the usage of each of its terms. */
typedef struct user
{
	wete_usage *usage;
	size_t number; /* from 1, and never used again */
	uint64_t copies;
	uint64_t damped;
	uint64_t n_terms;
} user;

static inline void
note_use(void *arg, uint32_t term)
{
	user *self = arg;
	wete_usage *usage = &self->usage[term];
	bool is_first = usage->last != self->number;

	usage->rows += is_first * self->copies;
	usage->documents += is_first * self->damped;
	usage->count += self->damped;
	usage->last = self->number;
	self->n_terms++;
}

/*
 * Count in whole rows, in passages, or in both at once where they are the same.
 */
static void
measure_usage(wete_candidates *found, bool as_rows, bool as_passages)
{
	const wete_cleaned *cleaned = found->cleaned;

	for (size_t d = 0; d < (as_rows ? cleaned->n_rows : cleaned->n_documents);
		 d++)
	{
		const wete_document *document =
			as_rows ? &cleaned->rows[d] : &cleaned->documents[d];
		user self = {found->usage, ++found->total.last,
					 as_rows ? document->copies : 0,
					 as_passages ? wete_damped_copies(document) : 0, 0};

		wete_pass_terms(document, found->key_of_form, &found->glossary,
						note_use, &self);
		found->total.count += self.damped * self.n_terms;
		found->total.rows += self.n_terms ? self.copies : 0;
		found->total.documents += self.n_terms ? self.damped : 0;
	}
}

wete_candidates *
wete_find_candidates(wete_heap *heap, const wete_cleaned *cleaned, bool phrases)
{
	wete_candidates *found = WETE_NEW0(heap, wete_candidates, 1);
	bool is_cut = cleaned->documents != cleaned->rows;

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
	measure_usage(found, true, !is_cut);
	if (is_cut)
		measure_usage(found, false, true);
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
	wete_strings_free(heap, &candidates->names);
	wete_free(heap, candidates->usage);
	wete_free(heap, candidates->kept);
	wete_free(heap, candidates);
}
