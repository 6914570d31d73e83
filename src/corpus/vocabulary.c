/*
 * vocabulary.c
 *		Choosing the terms of a model among the candidates.
 *
 * min_df counts every row, since a word in many copies of one message is not
 * rare.  max_df counts copies damped, or such a message would pass for
 * something that all documents say and lose its words.
 */
#include <string.h>

#include "base/hash.h"
#include "base/sort.h"
#include "corpus/vocabulary.h"
#include "text/families.h"

/*
 * A word in fewer rows has too few neighbours for a vector.  One in most of the
 * documents cannot tell them apart.
 */
#define USUAL_MIN_DF 3
#define USUAL_MAX_DF 0.5

/*
 * Below each of these sizes a theme may have only a few rows, so min_df is one
 * less.  In the smaller, one theme may be most of the rows, so max_df is 1.
 */
#define SMALL_CORPUS 250
#define TINY_CORPUS 30

static bool
too_common(const wete_candidates *candidates, size_t i, wete_cutoffs cutoffs)
{
	return !candidates->kept[i] &&
		   (double) candidates->usage[i].documents >
			   cutoffs.max_df * (double) candidates->total.documents &&
		   (cutoffs.settled == NULL ||
			wete_lexicon_find(cutoffs.settled,
							  wete_string_at(&candidates->names, i)) ==
				WETE_NONE);
}

static int64_t
usual_min_df(uint64_t rows)
{
	return USUAL_MIN_DF - (rows < SMALL_CORPUS) - (rows < TINY_CORPUS);
}

void
wete_unset_usual_cutoffs(wete_cutoffs *cutoffs, uint64_t rows)
{
	if (cutoffs->min_df == usual_min_df(rows))
		cutoffs->min_df = 0;
	if (cutoffs->max_df == (rows < TINY_CORPUS ? 1 : USUAL_MAX_DF))
		cutoffs->max_df = 0;
}

wete_cutoffs
wete_usual_cutoffs(const wete_candidates *candidates, wete_cutoffs asked)
{
	uint64_t rows = candidates->total.rows;
	uint64_t common = 0;

	if (asked.min_df == 0)
		asked.min_df = usual_min_df(rows);

	/* Over a small alphabet, most of what is said is in most documents. */
	for (size_t i = 0; i < candidates->names.count; i++)
		if (too_common(candidates, i, (wete_cutoffs){.max_df = USUAL_MAX_DF}))
			common += candidates->usage[i].count;
	if (asked.max_df == 0)
		asked.max_df =
			WETE_MAX(rows, candidates->total.documents) < TINY_CORPUS ||
					3 * common > candidates->total.count
				? 1
				: USUAL_MAX_DF;
	return asked;
}

bool
wete_relax_cutoffs(wete_cutoffs *cutoffs, wete_cutoffs asked)
{
	if (asked.min_df == 0 && cutoffs->min_df > 1)
		cutoffs->min_df--;
	else if (asked.max_df == 0 && cutoffs->max_df < 1)
		cutoffs->max_df = 1;
	else
		return false;
	return true;
}

void
wete_no_terms(const wete_candidates *candidates, wete_cutoffs cutoffs)
{
	const char *message = "no word is left to train on";

	if (candidates->cleaned->sample->forms.strings.count == 0)
		wete_raise(WETE_BAD_ARGUMENT, message,
				   "The documents hold only numbers, single letters, links, "
				   "markup and punctuation.",
				   "To train on tokens of your own, pass each document as "
				   "text[].");
	if (candidates->total.count == 0)
		wete_raise(WETE_BAD_ARGUMENT, message,
				   "All the words of the documents are stop words.",
				   "Set \"language\" to \"none\", or shorten \"stop_words\".");
	for (size_t i = 0; i < candidates->names.count; i++)
		if (candidates->usage[i].rows >= (uint64_t) cutoffs.min_df)
			wete_raise(WETE_BAD_ARGUMENT, message,
					   WETE_FORMAT("Every word that passes min_df is in more "
								   "than %g of the documents, which is max_df.",
								   cutoffs.max_df),
					   "Raise \"max_df\".");
	wete_raise(
		WETE_BAD_ARGUMENT, message,
		WETE_FORMAT("No word is in %lld or more documents, which is min_df.",
					(long long) cutoffs.min_df),
		"Lower \"min_df\", or train on more documents.");
}

/* Ties go by a hash of the name, so that the seed plays no part. */
uint32_t *
wete_number_terms(wete_heap *heap, const wete_candidates *candidates,
				  wete_cutoffs cutoffs, wete_strings *terms)
{
	size_t n = candidates->names.count;
	uint32_t *term_of = WETE_NEW(heap, uint32_t, n);
	wete_keyed *passed = WETE_NEW(heap, wete_keyed, n);
	size_t n_passed = 0;

	for (size_t i = 0; i < n; i++)
	{
		wete_string name = wete_string_at(&candidates->names, i);
		const wete_usage *usage = &candidates->usage[i];

		wete_poll(i);
		term_of[i] = WETE_NONE;
		if (usage->rows >= (uint64_t) cutoffs.min_df &&
			!too_common(candidates, i, cutoffs))
			passed[n_passed++] =
				(wete_keyed){~WETE_MIN(usage->count, UINT32_MAX) << 32 |
								 (uint32_t) XXH3_64bits(name.data, name.length),
							 i};
	}
	wete_sort(heap, passed, n_passed);
	for (size_t i = 0; i < n_passed && terms->count < cutoffs.max_words; i++)
	{
		term_of[passed[i].index] = terms->count;
		wete_strings_append(
			heap, terms, wete_string_at(&candidates->names, passed[i].index));
	}
	wete_free(heap, passed);
	return term_of;
}

/* Enter the phrases that passed, and give a unit to any part without one. */
static void
enter_phrases(wete_heap *heap, const wete_map *found, uint32_t *unit_of,
			  wete_glossary *glossary)
{
	uint32_t n_units = glossary->n_terms;

	for (size_t i = 0; i < found->keys.strings.count; i++)
	{
		uint32_t term = unit_of[found->values[i]];
		uint32_t parts[2];

		if (term == WETE_NONE)
			continue;
		memcpy(parts, wete_string_at(&found->keys.strings, i).data,
			   sizeof(parts));
		for (int j = 0; j < 2; j++)
			if (unit_of[parts[j]] == WETE_NONE)
				unit_of[parts[j]] = n_units++;
		wete_map_set(heap, &glossary->phrases,
					 wete_pair_key(unit_of[parts[0]], unit_of[parts[1]]), term);
	}
}

/*
 * A model stores the spellings that have a unit, and those that it reads by.
 * It also stores those that are ruled out, so that no update takes them for
 * new.
 */
static void
enter_spelling(wete_heap *heap, wete_glossary *glossary,
			   const wete_candidates *candidates, uint32_t form, uint32_t unit,
			   wete_cutoffs cutoffs)
{
	const wete_cleaned *cleaned = candidates->cleaned;
	uint32_t key = candidates->key_of_form[form];
	wete_traits traits = wete_traits_of(&cleaned->glossary, form);
	wete_word_buffer buffer;

	if (unit == WETE_NONE &&
		(key == WETE_NONE ? traits.stop == 0
						  : too_common(candidates, key, cutoffs)))
		traits.flags |= WETE_IS_RULED_OUT;
	if (unit != WETE_NONE || wete_is_needed(traits))
		wete_set_spelling(heap, glossary,
						  wete_spelling_at(cleaned, form, buffer), unit,
						  cleaned->rules.edition > 1 ? &traits : NULL);
	if (unit != WETE_NONE && cleaned->rules.stem)
		wete_map_set(heap, &glossary->stems,
					 wete_string_at(&candidates->keys.strings, key), unit);
}

wete_vocabulary
wete_choose_terms(wete_heap *heap, const wete_candidates *candidates,
				  wete_cutoffs cutoffs, uint32_t **unit_of_form)
{
	const wete_cleaned *cleaned = candidates->cleaned;
	wete_vocabulary chosen = {
		.glossary = {.language = cleaned->rules.language,
					 .reading = cleaned->glossary.reading}};
	wete_glossary *glossary = &chosen.glossary;
	uint32_t *unit_of =
		wete_number_terms(heap, candidates, cutoffs, &chosen.terms.strings);

	wete_lexicon_index(heap, &chosen.terms);
	glossary->n_terms = chosen.terms.strings.count;
	enter_phrases(heap, &candidates->glossary.phrases, unit_of, glossary);

	*unit_of_form = WETE_NEW(heap, uint32_t, cleaned->forms->count);
	for (uint32_t form = 0; form < cleaned->forms->count; form++)
	{
		uint32_t key = candidates->key_of_form[form];

		wete_poll(form);
		(*unit_of_form)[form] = key == WETE_NONE ? WETE_NONE : unit_of[key];
		enter_spelling(heap, glossary, candidates, form, (*unit_of_form)[form],
					   cutoffs);
	}
	wete_free(heap, unit_of);
	chosen.next_form = wete_find_families(heap, glossary, &chosen.terms);
	return chosen;
}
