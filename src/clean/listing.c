/*
 * listing.c
 *		Listing the boilerplate for the user.
 *
 * A sample holds no raw text, so an entry is shown as its words, with an
 * ellipsis for what varies from row to row.
 */
#include <string.h>

#include "base/sort.h"
#include "clean/steps.h"

/* More than anyone reads, and at most 200 kB of a model. */
#define MOST_LISTED 200
#define GAP "..."

typedef struct wete_tally
{
	uint64_t rows;
	size_t last_row; /* plus one */
} tally;

static void
append(wete_listing *self, wete_string word)
{
	if (self->length > WETE_MAX_SHOWN || word.length > WETE_MAX_WORD)
		return;
	if (self->length > 0 && word.data[0] != ':')
		self->text[self->length++] = ' ';
	memcpy(self->text + self->length, word.data, word.length);
	self->length += word.length;
}

static void
end_entry(wete_listing *self)
{
	uint32_t known = self->entries.strings.count;
	uint32_t number;
	tally *seen;

	if (self->length == 0)
		return;
	number = wete_lexicon_add(&self->heap, &self->entries,
							  (wete_string){self->text, self->length});
	if (number == known)
		WETE_ITEM(&self->heap, self->tallies, known) = (tally){0};
	seen = &self->tallies[number];
	if (seen->last_row != self->row + 1)
		seen->rows += self->cleaned->rows[self->row].copies;
	seen->last_row = self->row + 1;
	self->length = 0;
}

/* Each paragraph of a repeat is an entry, and so is each labelled line. */
void
wete_list_row(void *arg, const wete_sequence *row)
{
	wete_listing *self = arg;
	const wete_string gap = {GAP, strlen(GAP)};

	for (size_t i = 0; i < row->n; i++)
	{
		uint8_t cover = row->covered[i];
		bool opens_line = row->tokens[i] & WETE_NEW_LINE;

		if (cover == WETE_NOT_COVERED || cover == WETE_LINE_LABEL ||
			(row->tokens[i] & WETE_BREAK) == WETE_BREAK)
			end_entry(self);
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
			end_entry(self);
		}
	}
	end_entry(self);
}

/* An entry in one row alone is some odd piece of a longer one. */
void
wete_keep_listing(wete_heap *heap, wete_listing *self, wete_reading *reading)
{
	size_t n = self->entries.strings.count;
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
			wete_string_at(&self->entries.strings, order[i].index));
	}
}
