/*
 * passages.c
 *		Choosing a size of passage, and cutting the rows to it.
 *
 * A passage should last as long as the text keeps to one subject.  While it
 * does, its words recur more often than they do further apart.  So the size
 * follows from the distances at which that excess is found: short for a digest
 * of news, and long for a speech.
 */
#include <math.h>
#include <string.h>

#include "clean/steps.h"
#include "text/read.h"

/*
 * Rows are long if half of them pass the first length, and no embeddings speak
 * for whole rows.  They are also long if half the words are in rows past the
 * second, unless those are a few stray files.  The first length makes two usual
 * passages, and the second is past most mail and news.
 */
#define LONG_ROW 300
#define VERY_LONG_ROW 1000
#define STRAY_SHARE 0.02

/* A sentence.  Fewer words seldom hold two terms. */
#define SHORTEST_PASSAGE 10

/*
 * Recurrences count up to this distance.  Its second half is the baseline, so
 * that half must lie beyond the longest passage.
 */
#define WINDOW 512

/* More words would not move a size that is rounded to tens. */
#define MOST_TOKENS 500000

/* With fewer recurrences, an excess of 7% would be lost in the noise. */
#define FEWEST_PAIRS 5000

/*
 * A passage is this many times the distance that holds half of the excess.  For
 * two words at random in a passage, the median distance is 0.29 of it.
 */
#define STRETCH 4.0

static bool
rows_are_long(const wete_cleaned *self)
{
	size_t long_rows = 0;
	size_t very_long_rows = 0;
	size_t words = 0;
	size_t in_very_long = 0;

	for (size_t d = 0; d < self->n_rows; d++)
	{
		size_t length = self->rows[d].length;

		long_rows += length > LONG_ROW;
		very_long_rows += length > VERY_LONG_ROW;
		words += length;
		in_very_long += length > VERY_LONG_ROW ? length : 0;
	}
	return (2 * long_rows > self->n_rows && self->sample->n_embeddings == 0) ||
		   (2 * in_very_long > words &&
			(double) very_long_rows > STRAY_SHARE * (double) self->n_rows);
}

/*
 * Add the distances from each word to its earlier uses.  Positions count from
 * 1.
 */
static void
measure_row(wete_sequence row, size_t offset, size_t *last, double *pairs)
{
	size_t before[WINDOW];

	for (size_t i = 0; i < row.n; i++)
	{
		uint32_t word = WETE_FORM(row.tokens[i]);
		size_t here = offset + i + 1;
		size_t distances[WINDOW];
		size_t n = 0;

		wete_poll(i);
		if (word == WETE_DROPPED)
			continue;
		for (size_t at = last[word]; i >= WINDOW && here - at < WINDOW;
			 at = before[at % WINDOW])
			distances[n++] = here - at;

		/* Each word has one vote, or a few that fill a table would decide. */
		for (size_t j = 0; j < n; j++)
			pairs[distances[j]] += 1.0 / (double) n;
		before[here % WINDOW] = last[word];
		last[word] = here;
	}
}

static double
mean_paragraph(const wete_cleaned *self)
{
	double words = 0;
	double paragraphs = 0;

	for (size_t d = 0; d < self->n_rows && words < MOST_TOKENS; d++)
	{
		wete_sequence row = wete_row_at(self, d);

		for (size_t i = 0; i < row.n; i++)
			paragraphs += i == 0 || (row.tokens[i] & WETE_BREAK) == WETE_BREAK;
		words += (double) row.n;
	}
	return words / paragraphs;
}

static uint32_t
rounded(double size)
{
	return (uint32_t) WETE_MAX(
		SHORTEST_PASSAGE, WETE_MIN(10 * round(size / 10), WETE_USUAL_PASSAGE));
}

uint32_t
wete_choose_passage(wete_heap *heap, const wete_cleaned *self)
{
	double pairs[WINDOW] = {0};
	size_t *last;
	double baseline = 0;
	double excess = 0;
	size_t median = 0;

	if (!rows_are_long(self))
		return 0;
	last = WETE_NEW0(heap, size_t, self->forms->count);
	for (size_t d = 0, seen = 0; d < self->n_rows && seen < MOST_TOKENS; d++)
	{
		wete_sequence row = wete_row_at(self, d);

		row.n = row.n > WINDOW ? WETE_MIN(row.n, MOST_TOKENS) : 0;
		measure_row(row, seen, last, pairs);
		seen += row.n;
	}
	wete_free(heap, last);

	for (size_t i = WINDOW / 2; i < WINDOW; i++)
		baseline += pairs[i] / (WINDOW / 2.0);
	for (size_t i = 1; i < WINDOW / 2; i++)
		excess += pairs[i] - baseline;

	/*
	 * With no excess to speak of, nothing shows that two paragraphs belong
	 * together.
	 */
	if (excess <= 5 * sqrt(baseline * WINDOW))
		return baseline * WINDOW < FEWEST_PAIRS ? WETE_USUAL_PASSAGE
												: rounded(mean_paragraph(self));
	for (double held = 0; held < excess / 2 && median + 1 < WINDOW;)
		held += pairs[++median] - baseline;
	return rounded(WETE_MAX(STRETCH * (double) median, 2 * SHORTEST_PASSAGE));
}

/* Copy a stretch less its stop words, and return how many are left. */
static uint32_t
close_up(uint32_t *to, const uint32_t *from, size_t n)
{
	uint32_t lost = WETE_ADJACENT;
	uint32_t kept = 0;

	for (size_t i = 0; i < n; i++)
	{
		uint32_t token = from[i];
		bool dropped = WETE_FORM(token) == WETE_DROPPED;

		to[kept] = token & ~lost;
		kept += !dropped;
		lost = dropped ? WETE_ADJACENT : 0;
	}
	return kept;
}

/*
 * Mark a stretch's stop words in the tokens as written, and return what is
 * there of it.  A correspondent's name is marked too, to keep it out of titles.
 */
static wete_span
note_wording(const wete_cleaned *self, const uint32_t *tokens, size_t n)
{
	size_t start = WETE_MIN((size_t) (tokens - self->tokens), self->n_written);

	n = WETE_MIN(n, self->n_written - start);
	for (size_t i = 0; i < n; i++)
		self->written[start + i] =
			(self->written[start + i] & ~WETE_IS_STOP_WORD) |
			(WETE_FORM(tokens[i]) == WETE_DROPPED ||
					 (wete_traits_at(self, tokens[i])->flags & WETE_IS_PERSON)
				 ? WETE_IS_STOP_WORD
				 : 0);
	return (wete_span){(uint32_t) start, (uint32_t) n};
}

/* What is left of a passage.  A row's list of these ends with one of no words.
 */
typedef struct piece
{
	uint32_t words; /* before its stop words went */
	uint32_t length;
	wete_span span;
} piece;

typedef struct cutter
{
	wete_heap *heap;
	wete_cleaned *cleaned;
	double words;
	double tokens;
} cutter;

static void *
cut_row(void *arg, size_t d, wete_heap *heap, size_t thread)
{
	const wete_cleaned *cleaned = ((const cutter *) arg)->cleaned;
	size_t size = cleaned->glossary.reading.passage;
	wete_sequence uncut = wete_row_at(cleaned, d);
	piece *pieces = WETE_NEW0(
		heap, piece, 2 + (size > 0 ? uncut.n / WETE_MAX(size / 2, 1) : 0));
	piece *next = pieces;
	size_t kept = 0;

	(void) thread;
	for (size_t begin = 0, end; begin < uncut.n; begin = end, next++)
	{
		end = wete_passage_end(&uncut, begin, size);
		next->words = (uint32_t) (end - begin);
		next->span = note_wording(cleaned, uncut.tokens + begin, next->words);
		next->length =
			close_up(uncut.tokens + kept, uncut.tokens + begin, next->words);
		kept += next->length;
	}
	return pieces;
}

static void
take_pieces(void *arg, size_t d, void *pieces)
{
	cutter *self = arg;
	wete_cleaned *cleaned = self->cleaned;
	bool is_cut = cleaned->glossary.reading.passage > 0;
	wete_document *row = &cleaned->rows[d];
	size_t first = cleaned->n_documents;

	self->words += row->length;
	row->length = 0;
	for (const piece *at = pieces; at->words > 0; at++)
	{
		wete_document passage = *row;

		WETE_ITEM(self->heap, cleaned->spans,
				  is_cut ? cleaned->n_documents : d) = at->span;
		passage.tokens += row->length;
		passage.length = at->length;
		row->length += at->length;
		if (!is_cut || at->length == 0)
			continue;
		wete_poll(cleaned->n_documents);
		WETE_GROW(self->heap, cleaned->documents, cleaned->n_documents + 1);
		cleaned->documents[cleaned->n_documents++] = passage;
	}
	if (is_cut)
		WETE_GROW(self->heap, cleaned->siblings, cleaned->n_documents);
	for (size_t i = first; i < cleaned->n_documents; i++)
		cleaned->siblings[i] = (uint32_t) (cleaned->n_documents - first);
	self->tokens += row->length;
}

void
wete_cut_passages(wete_heap *heap, wete_cleaned *cleaned)
{
	cutter self = {.heap = heap, .cleaned = cleaned};

	wete_relay_rows(heap, cleaned, cleaned->n_rows,
					(wete_relay){cut_row, take_pieces, &self});
	cleaned->words_per_token = self.words / WETE_MAX(self.tokens, 1);
	if (cleaned->glossary.reading.passage == 0)
	{
		cleaned->documents = cleaned->rows;
		cleaned->n_documents = cleaned->n_rows;
	}
}
