/*
 * listing.c
 *		Taking the boilerplate out of the rows, and listing it for the user.
 *
 * A sample holds no raw text, so a passage is shown as its words, with an
 * ellipsis for what varies from row to row.
 */
#include <string.h>

#include "base/sort.h"
#include "clean/steps.h"

#define MOST_LISTED 200
#define MAX_SHOWN_BYTES 1000
#define GAP "..."

typedef struct tally
{
	uint64_t rows;
	size_t last_row; /* plus one */
} tally;

typedef struct listing
{
	wete_heap heap;
	const wete_cleaned *cleaned;
	wete_lexicon passages;
	tally *tallies;

	/* The passage in hand. */
	size_t row;
	size_t length;
	char text[MAX_SHOWN_BYTES + WETE_MAX_WORD + 8];
} listing;

static void
append(listing *self, wete_string word)
{
	if (self->length > MAX_SHOWN_BYTES || word.length > WETE_MAX_WORD)
		return;
	if (self->length > 0 && word.data[0] != ':')
		self->text[self->length++] = ' ';
	memcpy(self->text + self->length, word.data, word.length);
	self->length += word.length;
}

static void
end_passage(listing *self)
{
	uint32_t known = self->passages.strings.count;
	uint32_t number;
	tally *seen;

	if (self->length == 0)
		return;
	number = wete_lexicon_add(&self->heap, &self->passages,
							  (wete_string){self->text, self->length});
	if (number == known)
		WETE_ITEM(&self->heap, self->tallies, known) = (tally){0};
	seen = &self->tallies[number];
	if (seen->last_row != self->row + 1)
		seen->rows += self->cleaned->rows[self->row].copies;
	seen->last_row = self->row + 1;
	self->length = 0;
}

/* Each paragraph of a repeat is a passage, and so is each labelled line. */
static void
list_row(listing *self, const wete_sequence *row)
{
	const wete_string gap = {GAP, strlen(GAP)};

	for (size_t i = 0; i < row->n; i++)
	{
		uint8_t cover = row->covered[i];
		bool opens_line = row->tokens[i] & WETE_NEW_LINE;

		if (cover == WETE_NOT_COVERED || cover == WETE_LINE_LABEL ||
			(row->tokens[i] & WETE_BREAK) == WETE_BREAK)
			end_passage(self);
		if (cover == WETE_NOT_COVERED || cover == WETE_FILLED_IN)
			continue;
		if (cover == WETE_LINE_LABEL
				? !opens_line
				: self->length > 0 && row->covered[i - 1] == WETE_FILLED_IN)
			append(self, gap);
		append(self,
			   wete_string_at(self->cleaned->forms, WETE_FORM(row->tokens[i])));
		if (cover == WETE_LINE_LABEL)
		{
			append(self, (wete_string){":", 1});
			if (opens_line)
				append(self, gap);
			end_passage(self);
		}
	}
	end_passage(self);
}

/* A passage in one row alone is some odd piece of a longer one. */
static void
keep_commonest(wete_heap *heap, listing *self, wete_reading *reading)
{
	size_t n = self->passages.strings.count;
	wete_keyed *order = WETE_NEW(&self->heap, wete_keyed, n);

	for (size_t i = 0; i < n; i++)
		order[i] = (wete_keyed){~self->tallies[i].rows, i};
	wete_sort(&self->heap, order, n);
	reading->passage_rows = WETE_NEW(heap, uint32_t, MOST_LISTED);
	for (size_t i = 0; i < WETE_MIN(n, MOST_LISTED) && ~order[i].key > 1; i++)
	{
		reading->passage_rows[i] =
			(uint32_t) WETE_MIN(~order[i].key, UINT32_MAX);
		wete_strings_append(
			heap, &reading->passages,
			wete_string_at(&self->passages.strings, order[i].index));
	}
}

void
wete_remove_boilerplate(wete_heap *heap, wete_cleaned *cleaned, bool list)
{
	listing self = {.cleaned = cleaned};
	uint8_t *covered;

	if (cleaned->glossary.reading.repeats.strings.count == 0)
		return;
	self.heap = wete_begin_heap(heap);
	covered = WETE_NEW(&self.heap, uint8_t, wete_longest_row(cleaned));
	for (; self.row < cleaned->n_rows; self.row++)
	{
		wete_sequence row = wete_sequence_of(&cleaned->rows[self.row]);

		row.covered = covered;
		if (!wete_find_boilerplate(&cleaned->glossary, &row))
			continue;
		if (list)
			list_row(&self, &row);
		wete_remove_covered(&row);
		cleaned->rows[self.row].length = (uint32_t) row.n;
	}
	if (list)
		keep_commonest(heap, &self, &cleaned->glossary.reading);
	wete_end_heap(&self.heap);
}
