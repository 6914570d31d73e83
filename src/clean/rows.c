/*
 * rows.c
 *		The rows and spellings that cleaning works on.
 *
 * A sample is ordered by a hash of raw bytes, which curly quotes would change.
 * Here the rows are ordered by their words, and rows with the same words,
 * numbers, layout, embedding and lesson become copies of one.
 */
#include <string.h>

#include "base/hash.h"
#include "base/sort.h"
#include "clean/steps.h"

uint64_t *
wete_count_forms(wete_heap *heap, const wete_document *documents, size_t n,
				 size_t n_forms)
{
	uint64_t *counts = WETE_NEW0(heap, uint64_t, n_forms);

	for (const wete_document *document = documents; document < documents + n;
		 document++)
	{
		uint32_t copies = wete_damped_copies(document);

		wete_check_interrupts();
		for (uint32_t i = 0; i < document->length; i++)
			counts[WETE_FORM(document->tokens[i])] += copies;
	}
	return counts;
}

static wete_keyed *
order_by_words(wete_heap *heap, const wete_cleaned *self)
{
	const wete_sample *sample = self->sample;
	const wete_strings *forms = &sample->forms.strings;
	uint64_t *hashes = WETE_NEW(heap, uint64_t, forms->count);
	wete_keyed *order = WETE_NEW(heap, wete_keyed, sample->n_documents);

	for (size_t i = 0; i < forms->count; i++)
	{
		wete_word_buffer buffer;
		wete_string spelling =
			wete_spelling(&self->rules, wete_string_at(forms, i), buffer);

		wete_poll(i);
		hashes[i] = XXH3_64bits(spelling.data, spelling.length);
	}
	for (size_t d = 0; d < sample->n_documents; d++)
	{
		const wete_document *document = &sample->documents[d];
		uint64_t parts[3] = {
			document->numbers, 0,
			document->embedding
				? XXH3_64bits(document->embedding, wete_embedding_bytes(sample))
				: 0};

		wete_check_interrupts();
		for (size_t i = 0; i < document->length; i++)
			parts[1] = (parts[1] << 5 | parts[1] >> 59) * 0x9e3779b97f4a7c15U +
					   hashes[WETE_FORM(document->tokens[i])];
		if (self->rules.edition >= 3 && document->layout.n > 0)
			parts[0] = XXH3_64bits_withSeed(
				document->layout.changes, document->layout.n * sizeof(uint32_t),
				parts[0]);

		/* Teaching takes the lesson out again, to find a renamed category. */
		order[d] = (wete_keyed){
			XXH3_64bits_withSeed(parts, sizeof(parts), sample->facts.seed) ^
				document->lesson,
			d};
	}
	wete_sort(heap, order, sample->n_documents);
	wete_free(heap, hashes);
	return order;
}

/*
 * Of two rows with the same words, the marks alone decide which stands for
 * both.
 */
static bool
has_higher_marks(const wete_document *a, const wete_document *b)
{
	for (size_t i = 0; i < WETE_MIN(a->length, b->length); i++)
		if ((a->tokens[i] ^ b->tokens[i]) & WETE_MARKS)
			return a->tokens[i] > b->tokens[i];
	return false;
}

static void
spell_row(wete_heap *heap, wete_cleaned *self, wete_document *row, uint32_t *to,
		  uint32_t *numbers)
{
	wete_check_interrupts();
	for (size_t i = 0; i < row->length; i++)
	{
		uint32_t form = WETE_FORM(row->tokens[i]);
		wete_word_buffer buffer;

		if (numbers[form] == 0)
			numbers[form] =
				1 + wete_add_form(
						heap, &self->glossary.spellings.keys,
						wete_spelling(
							&self->rules,
							wete_string_at(&self->sample->forms.strings, form),
							buffer));
		to[i] = (row->tokens[i] & WETE_MARKS) | (numbers[form] - 1);
	}
	row->tokens = to;
}

void
wete_copy_rows(wete_heap *heap, wete_cleaned *self)
{
	const wete_sample *sample = self->sample;
	wete_keyed *order = order_by_words(heap, self);
	uint32_t *numbers = WETE_NEW0(heap, uint32_t, sample->forms.strings.count);
	size_t used = 0;

	self->rows = WETE_NEW(heap, wete_document, sample->n_documents);
	self->tokens = WETE_NEW(heap, uint32_t, sample->n_tokens);
	if (self->rules.edition >= 3 && sample->n_changes > 0)
		self->roles = WETE_NEW(heap, uint8_t, sample->n_tokens);
	self->n_rows = 0;
	wete_lexicon_reserve(heap, &self->glossary.spellings.keys,
						 sample->forms.strings.count);
	for (size_t d = 0, end; d < sample->n_documents; d = end)
	{
		wete_document *row = &self->rows[self->n_rows++];
		uint64_t copies = 0;

		*row = sample->documents[order[d].index];
		for (end = d;
			 end < sample->n_documents && order[end].key == order[d].key; end++)
		{
			const wete_document *other = &sample->documents[order[end].index];

			copies += other->copies;
			if (end > d && has_higher_marks(other, row))
				*row = *other;
		}
		row->hash = order[d].key;
		row->copies = copies;
		row->row = (uint32_t) self->n_rows - 1;
		spell_row(heap, self, row, self->tokens + used, numbers);
		if (self->roles != NULL)
			wete_expand_layout(row->layout, self->roles + used, row->length);
		else
			row->layout.n = 0;
		used += row->length;
	}
	wete_free(heap, numbers);
	wete_free(heap, order);
}

/* Until the languages are learnt, a function word of one is dropped in all. */
void
wete_describe_spellings(wete_heap *heap, wete_cleaned *self, size_t first)
{
	const wete_reading *reading = &self->glossary.reading;

	WETE_GROW(heap, self->glossary.traits, self->forms->count);
	for (size_t i = first; i < self->forms->count; i++)
	{
		wete_string spelling = wete_string_at(self->forms, i);
		wete_traits traits =
			wete_first_traits(&self->rules, &reading->tokeniser, spelling);
		wete_language_set signs = wete_sign_of(self->rules.edition, spelling) &
								  self->rules.stop_lists;

		wete_poll(i);
		for (uint32_t j = 0; signs != 0 && j < reading->n_languages; j++)
			traits.home |= (uint32_t) (signs >> reading->languages[j] & 1) << j;
		if (signs != 0 && !(traits.flags & WETE_IS_KEPT) &&
			(wete_stop_word_in(self->rules.edition, spelling) & signs))
			traits.stop = wete_all_languages(reading);
		if (self->rules.ready_made)
			traits.flags |= WETE_IS_WHOLE;
		self->glossary.traits[i] = traits;
	}
}

uint32_t *
wete_count_holders(wete_heap *heap, const wete_cleaned *self, size_t n,
				   uint32_t roles)
{
	uint32_t *holders = WETE_NEW0(heap, uint32_t, self->forms->count);
	uint32_t *last = WETE_NEW0(heap, uint32_t, self->forms->count);

	for (uint32_t d = 0; d < n; d++)
	{
		wete_sequence row = wete_row_at(self, d);

		if (row.roles == NULL && !(roles & WETE_ROLE_BIT(WETE_PROSE)))
			continue;
		for (size_t i = 0; i < row.n; i++)
		{
			if (!wete_has_role(&row, i, roles))
				continue;
			holders[WETE_FORM(row.tokens[i])] +=
				last[WETE_FORM(row.tokens[i])] != d + 1;
			last[WETE_FORM(row.tokens[i])] = d + 1;
		}
	}
	wete_free(heap, last);
	return holders;
}

size_t
wete_longest_row(const wete_cleaned *self)
{
	size_t longest = 0;

	for (size_t d = 0; d < self->n_rows; d++)
		longest = WETE_MAX(longest, self->rows[d].length);
	return longest;
}
