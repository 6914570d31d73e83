/*
 * boilerplate.c
 *		Finding in a row the repeats that training learnt.  src/clean learns
 *		them.
 */
#include <string.h>

#include "text/sequence.h"
#include "tokeniser/block.h"

/* The most words that are filled in at one place of a template: a name. */
#define MAX_FILLED 3

/*
 * A template's first or last sentence may start or end with words that vary. Up
 * to this many go with it; more would be a clause of the writer's own.
 */
#define MAX_FRINGE 8

/*
 * A row with one word of content says something if it has this many in all, as
 * "where is it parked" has and "the manager" has not.
 */
#define ENOUGH_WORDS 3

size_t
wete_run_end(const uint8_t *values, size_t begin, size_t n)
{
	uint8_t value = values[begin];
	size_t i = begin + 1;

	for (; i + BLOCK <= n; i += BLOCK)
	{
		uint32_t others = lane_bits((bytes) (block_at(values + i) != value));

		if (others != 0)
			return i + (size_t) __builtin_ctz(others);
	}
	while (i < n && values[i] == value)
		i++;
	return i;
}

bool
wete_is_repeat(const wete_glossary *glossary, wete_repeat kind,
			   const uint32_t *tokens, size_t n)
{
	uint64_t hash = wete_hash_tokens(glossary, kind, tokens, n);

	return wete_lexicon_find(&glossary->reading.repeats, WETE_KEY(hash)) !=
		   WETE_NONE;
}

static bool
may_repeat(const wete_glossary *glossary, uint32_t token)
{
	return wete_traits_of(glossary, token).flags & WETE_IS_REPEATED;
}

static bool
is_break(const wete_sequence *row, size_t i)
{
	return i == 0 || i == row->n || (row->tokens[i] & WETE_BREAK);
}

/* Whole sentences or lines, or a clause that opens or closes the row. */
static bool
stands_apart(const wete_sequence *row, size_t begin, size_t end)
{
	return (is_break(row, begin) && is_break(row, end)) ||
		   (begin == 0 && !(row->tokens[end] & WETE_ADJACENT)) ||
		   (end == row->n && !(row->tokens[begin] & WETE_ADJACENT));
}

void
wete_settle_runs(wete_sequence *row, size_t shortest)
{
	uint8_t *covered = row->covered;

	for (size_t begin = 0; begin < row->n; begin++)
	{
		size_t end = begin;
		size_t repeated = 0;

		if (!covered[begin])
			continue;
		for (size_t i = begin; i < row->n && i <= end + MAX_FILLED; i++)
		{
			/*
			 * A sentence of its own between two repeats is not a name filled
			 * in.
			 */
			if (covered[i] && i > end && is_break(row, end) && is_break(row, i))
				break;
			if (covered[i])
			{
				memset(covered + end, WETE_FILLED_IN, i - end);
				end = i + 1;
				repeated++;
			}
		}
		if (repeated < shortest && !stands_apart(row, begin, end))
			memset(covered + begin, WETE_NOT_COVERED, end - begin);
		begin = end - 1;
	}
}

static bool
cover_shingles(const wete_glossary *glossary, wete_sequence *row)
{
	bool any = false;

	for (size_t end = 1, streak = 0; end <= row->n; end++)
	{
		wete_poll(end);
		streak = (streak + 1) * may_repeat(glossary, row->tokens[end - 1]);
		if (streak >= WETE_SHINGLE &&
			wete_is_repeat(glossary, WETE_REPEAT_SHINGLE,
						   row->tokens + end - WETE_SHINGLE, WETE_SHINGLE))
		{
			memset(row->covered + end - WETE_SHINGLE, WETE_REPEATED,
				   WETE_SHINGLE);
			any = true;
		}
	}
	if (any)
		wete_settle_runs(row, WETE_LONG_RUN);
	return any;
}

static bool
cover_segments(const wete_glossary *glossary, wete_sequence *row)
{
	bool any = false;

	for (size_t begin = 0, end; begin < row->n; begin = end)
	{
		end = wete_next_marked(row, begin, WETE_BREAK);
		if (end - begin <= WETE_MAX_SEGMENT &&
			may_repeat(glossary, row->tokens[begin]) &&
			wete_is_repeat(glossary, WETE_REPEAT_SEGMENT, row->tokens + begin,
						   end - begin))
		{
			memset(row->covered + begin, WETE_REPEATED, end - begin);
			any = true;
		}
	}
	return any;
}

static bool
is_label(const wete_glossary *glossary, wete_repeat kind, const uint32_t *token)
{
	return (*token & WETE_LABEL) && wete_is_repeat(glossary, kind, token, 1);
}

/* Edition 3 knows these lines by their roles instead. */
static bool
cover_labelled_lines(const wete_glossary *glossary, wete_sequence *row)
{
	bool any = false;

	if (wete_edition_of(glossary) > 2)
		return false;
	for (size_t begin = 0, end; (row->marks & WETE_LABEL) && begin < row->n;
		 begin = end)
	{
		bool first;

		end = wete_next_marked(row, begin, WETE_NEW_LINE);
		first = begin > 0 && is_label(glossary, WETE_REPEAT_FIRST_LABEL,
									  row->tokens + begin);
		if (end - begin <= WETE_MAX_LABELLED_LINE &&
			(first ||
			 is_label(glossary, WETE_REPEAT_LAST_LABEL, row->tokens + end - 1)))
		{
			memset(row->covered + begin, WETE_FILLED_IN, end - begin);
			row->covered[first ? begin : end - 1] = WETE_LINE_LABEL;
			any = true;
		}
	}
	return any;
}

/* Do the words of a stretch that are not covered say something? */
static bool
says_something(const wete_glossary *glossary, const wete_sequence *row,
			   size_t begin, size_t end)
{
	size_t words = 0;
	size_t content = 0;

	for (size_t i = begin; i < end; i++)
	{
		if (row->covered[i])
			continue;
		words++;
		content += wete_is_content(wete_traits_of(glossary, row->tokens[i]));
		if (content > 1 || (content == 1 && words >= ENOUGH_WORDS))
			return true;
	}
	return false;
}

static bool
has_content(const wete_glossary *glossary, const wete_sequence *row)
{
	for (size_t i = 0; i < row->n; i++)
		if (!row->covered[i] &&
			wete_is_content(wete_traits_of(glossary, row->tokens[i])))
			return true;
	return false;
}

/*
 * The number of words at one end of the row that lie outside a long repeat and
 * belong with it, as "Dear Ann," does before one, and "Ann Lee" after.
 */
static size_t
fringe(const wete_sequence *row, bool at_end)
{
	size_t n = 0;
	bool broken = false;

	for (; n < row->n && n <= MAX_FRINGE &&
		   !row->covered[at_end ? row->n - 1 - n : n];
		 n++)
		broken |= is_break(row, at_end ? row->n - 1 - n : n + 1);
	if (n > (broken ? MAX_FILLED : MAX_FRINGE) || n + WETE_LONG_RUN > row->n)
		return 0;
	for (size_t i = n; i < n + WETE_LONG_RUN; i++)
	{
		uint8_t cover = row->covered[at_end ? row->n - 1 - i : i];

		if (cover == WETE_NOT_COVERED || cover == WETE_LINE_LABEL ||
			(i == n && cover != WETE_REPEATED))
			return 0;
	}
	return n;
}

/* False if the row has none, or says almost nothing else. */
static bool
cover_repeats(const wete_glossary *glossary, wete_sequence *row)
{
	size_t head;
	size_t tail;
	bool any;

	if (row->n == 0 || row->covered == NULL)
		return false;
	memset(row->covered, WETE_NOT_COVERED, row->n);
	any = cover_shingles(glossary, row);
	any |= cover_segments(glossary, row);
	any |= cover_labelled_lines(glossary, row);
	if (!any)
		return false;
	if (!says_something(glossary, row, 0, row->n))
	{
		/*
		 * The row keeps its repeats.  A trailer still goes, if any word is
		 * left.
		 */
		memset(row->covered, WETE_NOT_COVERED, row->n);
		return cover_labelled_lines(glossary, row) &&
			   has_content(glossary, row);
	}

	/* A fringe stays if it is all that the row has to say. */
	head = fringe(row, false);
	tail = fringe(row, true);
	if (tail > 0 && says_something(glossary, row, head, row->n - tail))
		memset(row->covered + row->n - tail, WETE_FILLED_IN, tail);
	if (head > 0 && says_something(glossary, row, head, row->n - tail))
		memset(row->covered, WETE_FILLED_IN, head);
	return true;
}

/* The word after a repeat starts a paragraph. */
void
wete_remove_repeats(const wete_glossary *glossary, wete_sequence *row)
{
	if (cover_repeats(glossary, row))
		wete_remove_covered(row, WETE_BREAK);
}

void
wete_remove_covered(wete_sequence *row, uint32_t marks)
{
	uint32_t carried = 0;
	size_t kept = 0;

	if (row->watch != NULL)
		row->watch(row->arg, row);
	for (size_t begin = 0, end; begin < row->n; begin = end)
	{
		end = wete_run_end(row->covered, begin, row->n);
		if (row->covered[begin])
		{
			for (size_t i = begin; i < end; i++)
				carried |= row->tokens[i];
			continue;
		}
		if (begin > 0)
			row->tokens[begin] =
				(row->tokens[begin] & ~(WETE_ADJACENT | WETE_PART)) | marks |
				(carried & WETE_BREAK);
		carried = 0;
		wete_move_tokens(row, kept, begin, end - begin);
		kept += end - begin;
	}
	row->n = kept;
}
