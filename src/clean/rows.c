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
#include "sample/renumber.h"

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

typedef struct orderer
{
	const wete_cleaned *cleaned;
	uint64_t *hashes; /* of each form's spelling */
	wete_keyed *order;
} orderer;

static void *
hash_words(void *arg, size_t d, wete_heap *heap, size_t thread)
{
	const orderer *self = arg;
	const wete_sample *sample = self->cleaned->sample;
	const wete_document *document = &sample->documents[d];
	uint64_t words = 0;
	uint64_t parts[3] = {
		document->numbers, 0,
		document->embedding
			? XXH3_64bits(document->embedding, wete_embedding_bytes(sample))
			: 0};

	(void) heap;
	(void) thread;
	for (size_t i = 0; i < document->length; i++)
		words = (words << 5 | words >> 59) * 0x9e3779b97f4a7c15U +
				self->hashes[WETE_FORM(document->tokens[i])];
	parts[1] = words;
	if (self->cleaned->rules.edition >= 3 && document->layout.n > 0)
		parts[0] = XXH3_64bits_withSeed(document->layout.changes,
										document->layout.n * sizeof(uint32_t),
										parts[0]);

	/* Teaching takes the lesson out again, to find a renamed category. */
	self->order[d] = (wete_keyed){
		XXH3_64bits_withSeed(parts, sizeof(parts), sample->facts.seed) ^
			document->lesson,
		d};
	return NULL;
}

static wete_keyed *
order_by_words(wete_heap *heap, const wete_cleaned *cleaned)
{
	const wete_sample *sample = cleaned->sample;
	const wete_strings *forms = &sample->forms.strings;
	orderer self = {cleaned, WETE_NEW(heap, uint64_t, forms->count),
					WETE_NEW(heap, wete_keyed, sample->n_documents)};

	for (size_t i = 0; i < forms->count; i++)
	{
		wete_word_buffer buffer;
		wete_string spelling =
			wete_spelling(&cleaned->rules, wete_string_at(forms, i), buffer);

		wete_poll(i);
		self.hashes[i] = XXH3_64bits(spelling.data, spelling.length);
	}
	wete_run_relay(heap, cleaned->pool, sample->n_documents, sample->n_tokens,
				   (wete_relay){hash_words, NULL, &self});
	wete_sort(heap, self.order, sample->n_documents);
	wete_free(heap, self.hashes);
	return self.order;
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

/* Number each form by its spelling instead.  Two forms may have the same. */
static void
spell_forms(wete_heap *heap, wete_cleaned *self, const wete_renumbering *forms)
{
	wete_lexicon *known = &self->glossary.spellings.keys;
	uint32_t *numbers = WETE_NEW(heap, uint32_t, forms->count);
	wete_strings spellings = {0};

	for (size_t i = 0; i < forms->count; i++)
	{
		wete_string form =
			wete_string_at(&self->sample->forms.strings, forms->old[i]);
		wete_word_buffer buffer;

		wete_poll(i);
		wete_strings_append(heap, &spellings,
							wete_spelling(&self->rules, form, buffer));
	}
	wete_lexicon_reserve(heap, known, spellings.count);
	wete_lexicon_add_all(heap, known, &spellings, numbers);
	wete_check_forms(known->strings.count);
	for (size_t i = 0; i < forms->count; i++)
		forms->new[forms->old[i]] = numbers[i] + 1;
	wete_strings_free(heap, &spellings);
	wete_free(heap, numbers);
}

typedef struct speller
{
	wete_cleaned *cleaned;
	wete_renumbering forms;
	size_t *starts; /* of each row's copy */
} speller;

static void *
spell_row(void *arg, size_t d, wete_heap *heap, size_t thread)
{
	const speller *self = arg;
	wete_cleaned *cleaned = self->cleaned;
	wete_document *row = &cleaned->rows[d];
	uint32_t *copy = cleaned->tokens + self->starts[d];
	uint32_t marks = 0;

	(void) heap;
	(void) thread;
	for (size_t i = 0, n = row->length; i < n; i++)
		marks |= copy[i] = wete_renumbered(&self->forms, row->tokens[i]);
	row->tokens = copy;
	cleaned->marks[d] = marks & WETE_MARKS;
	if (cleaned->roles != NULL)
		wete_expand_layout(row->layout, cleaned->roles + self->starts[d],
						   row->length);
	else
		row->layout.n = 0;
	return NULL;
}

void
wete_copy_rows(wete_heap *heap, wete_cleaned *self)
{
	const wete_sample *sample = self->sample;
	wete_keyed *order = order_by_words(heap, self);
	speller spelling = {
		self, wete_begin_renumbering(heap, sample->forms.strings.count),
		WETE_NEW(heap, size_t, sample->n_documents)};
	size_t used = 0;

	self->rows = WETE_NEW(heap, wete_document, sample->n_documents);
	self->marks = WETE_NEW(heap, uint32_t, sample->n_documents);
	self->tokens = WETE_NEW(heap, uint32_t, sample->n_tokens);
	if (self->rules.edition >= 3 && sample->n_changes > 0)
		self->roles = WETE_NEW(heap, uint8_t, sample->n_tokens);
	self->n_rows = 0;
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
		wete_meet_forms(&spelling.forms, row->tokens, row->length);
		spelling.starts[row->row] = used;
		used += row->length;
	}
	spell_forms(heap, self, &spelling.forms);
	wete_relay_rows(heap, self, self->n_rows,
					(wete_relay){spell_row, NULL, &spelling});
	wete_free(heap, spelling.starts);
	wete_end_renumbering(heap, &spelling.forms);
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

typedef struct holding
{
	uint32_t rows;
	uint32_t last_row; /* plus one */
} holding;

typedef struct holder_count
{
	const wete_cleaned *cleaned;
	uint32_t roles;
	holding *holdings; /* by thread and spelling */
} holder_count;

static void *
count_holder(void *arg, size_t d, wete_heap *heap, size_t thread)
{
	const holder_count *self = arg;
	wete_sequence row = wete_row_at(self->cleaned, d);
	holding *own = self->holdings + thread * self->cleaned->forms->count;
	uint32_t roles = self->roles;

	(void) heap;
	if (row.roles == NULL && !(roles & WETE_ROLE_BIT(WETE_PROSE)))
		return NULL;
	for (size_t i = 0; i < row.n; i++)
		if (wete_has_role(&row, i, roles))
		{
			holding *seen = &own[WETE_FORM(row.tokens[i])];

			seen->rows += seen->last_row != d + 1;
			seen->last_row = (uint32_t) d + 1;
		}
	return NULL;
}

uint32_t *
wete_count_holders(wete_heap *heap, const wete_cleaned *cleaned, size_t n,
				   uint32_t roles)
{
	size_t n_forms = cleaned->forms->count;
	size_t threads = wete_pool_size(cleaned->pool);
	uint32_t *holders = WETE_NEW0(heap, uint32_t, n_forms);
	holder_count self = {cleaned, roles,
						 WETE_NEW0(heap, holding, threads * n_forms)};

	wete_relay_rows(heap, cleaned, n, (wete_relay){count_holder, NULL, &self});
	for (size_t thread = 0; thread < threads; thread++)
		for (size_t i = 0; i < n_forms; i++)
			holders[i] += self.holdings[thread * n_forms + i].rows;
	wete_free(heap, self.holdings);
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
