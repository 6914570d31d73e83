/*
 * labels.c
 *		Learning which lines are trailers, or introduce a quotation, for edition
 *		2.  Later editions tell them by their shape.
 *
 * Such a line has one fixed word and a colon: "Signed-off-by: Ann Lee", or "On
 * Monday Ann Lee wrote:".  The rest of it is names and dates, which are seldom
 * found anywhere else.  That tells it from "Subject:" or "for example:".
 */
#include <string.h>

#include "clean/steps.h"

/*
 * A word is a name if this share of its uses are on labelled lines.  It is
 * under half, since people are greeted and mentioned too.
 */
#define NAME_SHARE 0.3

/*
 * A label needs this share of names among the other words of its lines: most of
 * them, with room for firms and places.
 */
#define NAMES_NEEDED 0.6

/* The most words after a trailer's label, on average: a name and a firm. */
#define TRAILER_WORDS 5

/*
 * "Reviewer:" is a trailer and "Product:" is not.  The sign is that rows with
 * the first often have a label such as "Signed-off-by:" too: at least this
 * share of them.
 */
#define COMPANY_NEEDED 0.25

typedef struct label
{
	wete_repeat kind;
	uint32_t word;
	uint32_t rows;
	size_t last_row; /* plus one */
	uint32_t lines;
	uint32_t accompanied; /* lines in a row that has a hyphenated label */
	uint32_t words;		  /* on its lines, less function words */
	uint32_t names;
} label;

typedef struct line
{
	uint32_t label;
	size_t row;
	const uint32_t *words; /* but for the label */
	size_t n_words;
} line;

typedef struct learner
{
	wete_heap heap;
	const wete_cleaned *cleaned;
	const wete_survey *survey;
	wete_lexicon keys;
	label *labels;
	size_t n_lines;
	line *lines;
	bool *has_hyphenated; /* for each row */
} learner;

static bool
is_hyphenated(const learner *self, uint32_t word)
{
	wete_string spelling = wete_string_at(self->cleaned->forms, word);

	return memchr(spelling.data, '-', spelling.length) != NULL;
}

static void
note_line(learner *self, wete_repeat kind, uint32_t word, line found)
{
	label *seen = WETE_RECORD(&self->heap, &self->keys, self->labels,
							  wete_pair_key(kind, word));

	found.label = (uint32_t) (seen - self->labels);
	seen->kind = kind;
	seen->word = word;
	seen->rows += seen->last_row != found.row + 1;
	seen->last_row = found.row + 1;
	WETE_GROW(&self->heap, self->lines, self->n_lines + 1);
	self->lines[self->n_lines++] = found;
}

/* A label that opens the row names its subject, as in "ssl: fix a leak". */
static void
find_lines(learner *self, size_t d)
{
	wete_sequence row = wete_row_at(self->cleaned, d);

	for (size_t begin = 0, end; begin < row.n; begin = end)
	{
		const uint32_t *first = row.tokens + begin;
		size_t others;

		end = wete_next_marked(&row, begin, WETE_NEW_LINE);
		others = end - begin - 1;
		if (others >= WETE_MAX_LABELLED_LINE)
			continue;
		if (begin > 0 && (*first & WETE_LABEL))
			note_line(self, WETE_REPEAT_FIRST_LABEL, WETE_FORM(*first),
					  (line){0, d, first + 1, others});
		else if (others > 1 && (first[others] & WETE_LABEL))
			note_line(self, WETE_REPEAT_LAST_LABEL, WETE_FORM(first[others]),
					  (line){0, d, first, others});
	}
}

static bool
is_frequent(const learner *self, const label *seen)
{
	bool hyphenated = seen->kind == WETE_REPEAT_FIRST_LABEL &&
					  is_hyphenated(self, seen->word);

	return seen->rows >=
		   (hyphenated ? self->survey->for_long : self->survey->for_short);
}

static void
count_names(learner *self)
{
	const wete_cleaned *cleaned = self->cleaned;
	uint64_t *uses =
		wete_count_forms(&self->heap, cleaned->rows, self->survey->n_rows,
						 cleaned->forms->count);
	uint64_t *labelled =
		WETE_NEW0(&self->heap, uint64_t, cleaned->forms->count);

	for (const line *at = self->lines; at < self->lines + self->n_lines; at++)
	{
		const label *seen = &self->labels[at->label];

		if (!is_frequent(self, seen))
			continue;
		self->has_hyphenated[at->row] |= is_hyphenated(self, seen->word);
		for (size_t i = 0; i < at->n_words; i++)
			labelled[WETE_FORM(at->words[i])] +=
				wete_damped_copies(&cleaned->rows[at->row]);
	}
	for (const line *at = self->lines; at < self->lines + self->n_lines; at++)
	{
		label *seen = &self->labels[at->label];

		seen->lines++;
		seen->accompanied += self->has_hyphenated[at->row];
		for (size_t i = 0; i < at->n_words; i++)
		{
			uint32_t word = WETE_FORM(at->words[i]);

			if (cleaned->glossary.traits[word].stop != 0)
				continue;
			seen->words++;
			seen->names +=
				(double) labelled[word] >= NAME_SHARE * (double) uses[word];
		}
	}
}

static bool
is_boilerplate(const learner *self, const label *seen)
{
	if (!is_frequent(self, seen))
		return false;
	if (seen->kind == WETE_REPEAT_LAST_LABEL)
		return seen->names >= NAMES_NEEDED * seen->words;

	/*
	 * Where a trailer holds a link or a number, few words are left to judge by.
	 */
	return (seen->names >= NAMES_NEEDED * seen->words ||
			2 * seen->words < seen->lines) &&
		   seen->words <= (uint64_t) TRAILER_WORDS * seen->lines &&
		   seen->accompanied >= COMPANY_NEEDED * seen->lines;
}

void
wete_learn_labels(wete_heap *heap, wete_cleaned *cleaned,
				  const wete_survey *survey)
{
	learner self = {
		.heap = wete_begin_heap(heap), .cleaned = cleaned, .survey = survey};

	self.has_hyphenated = WETE_NEW0(&self.heap, bool, survey->n_rows);
	for (size_t d = 0; d < survey->n_rows; d++)
		find_lines(&self, d);
	if (self.n_lines > 0)
		count_names(&self);
	for (size_t i = 0; i < self.keys.strings.count; i++)
		if (is_boilerplate(&self, &self.labels[i]))
			wete_add_repeat(heap, cleaned, self.labels[i].kind,
							&self.labels[i].word, 1);
	wete_end_heap(&self.heap);
}
