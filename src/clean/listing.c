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

/* In bytes: a long footer, but not a whole letter. */
#define MAX_SHOWN 1000

typedef struct lister
{
	wete_heap *heap;
	wete_strings *entries;

	/* The entry in hand. */
	size_t length;
	char text[MAX_SHOWN + WETE_MAX_WORD + 8];
} lister;

static void
append(lister *self, wete_string word)
{
	if (self->length > MAX_SHOWN || word.length > WETE_MAX_WORD)
		return;
	if (self->length > 0 && word.data[0] != ':')
		self->text[self->length++] = ' ';
	memcpy(self->text + self->length, word.data, word.length);
	self->length += word.length;
}

static void
end_entry(lister *self)
{
	if (self->length > 0)
		wete_strings_append(self->heap, self->entries,
							(wete_string){self->text, self->length});
	self->length = 0;
}

static bool
continues_label(const wete_sequence *row, size_t i)
{
	return i > 0 && i < row->n && row->covered[i] == WETE_LINE_LABEL &&
		   row->covered[i - 1] == WETE_LINE_LABEL &&
		   !(row->tokens[i] & WETE_NEW_LINE) &&
		   !(row->tokens[i - 1] & WETE_LABEL);
}

/* Each paragraph of a repeat is an entry, and so is each labelled line. */
static void
list_entries(lister *self, const wete_strings *forms, const wete_sequence *row)
{
	const wete_string gap = {GAP, strlen(GAP)};
	bool opens_line = false; /* the label in hand */

	for (size_t i = 0; i < row->n; i++)
	{
		uint8_t cover = row->covered[i];
		bool opens_label = cover == WETE_LINE_LABEL && !continues_label(row, i);

		if (self->length > 0 && (cover == WETE_NOT_COVERED || opens_label ||
								 (row->tokens[i] & WETE_BREAK) == WETE_BREAK))
			end_entry(self);
		if (cover == WETE_NOT_COVERED || cover == WETE_FILLED_IN)
			continue;
		if (opens_label)
			opens_line = row->tokens[i] & WETE_NEW_LINE;
		if (opens_label
				? !opens_line
				: self->length > 0 && row->covered[i - 1] == WETE_FILLED_IN)
			append(self, gap);
		append(self, wete_string_at(forms, WETE_FORM(row->tokens[i])));
		if (cover == WETE_LINE_LABEL && !continues_label(row, i + 1))
		{
			append(self, (wete_string){":", 1});
			if (opens_line)
				append(self, gap);
			end_entry(self);
		}
	}
	end_entry(self);
}

wete_strings *
wete_list_row(wete_heap *heap, const wete_strings *forms,
			  const wete_sequence *row)
{
	lister self;

	self.heap = heap;
	self.entries = WETE_NEW0(heap, wete_strings, 1);
	self.length = 0;
	list_entries(&self, forms, row);
	return self.entries;
}

void
wete_tally_entries(wete_listing *self, const wete_strings *entries, size_t row,
				   uint64_t copies)
{
	for (size_t i = 0; i < entries->count; i++)
	{
		wete_poll(i + 1);
		wete_tally_row(WETE_RECORD(&self->heap, &self->entries, self->tallies,
								   wete_string_at(entries, i)),
					   row, copies);
	}
}

/* An entry in one row alone is some odd piece of a longer one. */
void
wete_keep_listing(wete_heap *heap, wete_listing *self, wete_reading *reading)
{
	wete_keyed *order =
		WETE_NEW(&self->heap, wete_keyed, self->entries.strings.count);
	size_t n = 0;

	for (size_t i = 0; i < self->entries.strings.count; i++)
		if (self->tallies[i].rows > 1)
			order[n++] = (wete_keyed){~self->tallies[i].rows, i};
	wete_sort(&self->heap, order, n);
	reading->listed_rows = WETE_NEW(heap, uint32_t, MOST_LISTED);
	for (size_t i = 0; i < WETE_MIN(n, MOST_LISTED); i++)
	{
		reading->listed_rows[i] =
			(uint32_t) WETE_MIN(~order[i].key, UINT32_MAX);
		wete_strings_append(
			heap, &reading->listed,
			wete_string_at(&self->entries.strings, order[i].index));
	}
}
