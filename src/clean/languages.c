/*
 * languages.c
 *		Learning the languages of a mixed table, and which words belong to each.
 */
#include <string.h>

#include "clean/steps.h"

/*
 * Languages are looked for in so many rows, which hold 60 of the rarest that
 * counts, and in the first few sentences of each.
 */
#define SURVEYED_ROWS 20000
#define SURVEYED_WORDS 100

/*
 * A row shows a language by this many different function words that no language
 * found so far has, if it has more of that language's than of any of theirs.
 * One or two could be names.
 */
#define FEWEST_SIGNS 3

/*
 * A language needs this many such rows, and this share of all.  Fewer could be
 * chance, and would have too few words to make a topic.
 */
#define FEWEST_ROWS 3
#define LEAST_SHARE 0.003

/*
 * A word does not belong to a language in which it is this many times rarer.
 * Shared words differ by less, even where the subjects do.
 */
#define RARER 6

/*
 * The first round judges rows by function words, and the second by all words.
 */
#define ROUNDS 2

typedef struct search
{
	wete_language_set *signs; /* by spelling */
	uint32_t *last_turn;	  /* in which each was counted */
	uint32_t turn;
} search;

/* Most rows have too few words that could be signs, and that is quickly seen.
 */
static bool
may_show_language(const search *self, wete_sequence row,
				  wete_language_set present)
{
	size_t signs = 0;

	for (size_t i = 0; i < WETE_MIN(row.n, SURVEYED_WORDS); i++)
	{
		wete_language_set in = self->signs[WETE_FORM(row.tokens[i])];

		signs += (in != 0) & !(in & present);
	}
	return signs >= FEWEST_SIGNS;
}

/* The language that a row shows, if it is not yet present; or else none. */
static int
language_shown(search *self, wete_sequence row, wete_language_set present)
{
	int hits[WETE_MAX_LANGUAGES] = {0};
	int best = WETE_LANGUAGE_NONE;
	int unexplained[WETE_MAX_LANGUAGES] = {0};
	int rival = 0;

	self->turn++;
	for (size_t i = 0; i < WETE_MIN(row.n, SURVEYED_WORDS); i++)
	{
		uint32_t word = WETE_FORM(row.tokens[i]);

		if (self->last_turn[word] == self->turn || (row.tokens[i] & WETE_NAME))
			continue;
		self->last_turn[word] = self->turn;
		for (wete_language_set in = self->signs[word]; in != 0; in &= in - 1)
		{
			hits[__builtin_ctzll(in)]++;
			unexplained[__builtin_ctzll(in)] += !(self->signs[word] & present);
		}
	}
	for (int i = 0; i < wete_n_languages; i++)
		if (present & WETE_LANGUAGE_BIT(i))
			rival = WETE_MAX(rival, hits[i]);
		else if (hits[i] > hits[best])
			best = i;
	return hits[best] > rival && unexplained[best] >= FEWEST_SIGNS
			   ? best
			   : WETE_LANGUAGE_NONE;
}

/*
 * One language is added at a time, since its rows also resemble its
 * neighbours'.
 */
void
wete_find_further_languages(wete_heap *heap, wete_cleaned *self)
{
	size_t n = WETE_MIN(self->n_rows, SURVEYED_ROWS);
	search words = {WETE_NEW(heap, wete_language_set, self->forms->count),
					WETE_NEW0(heap, uint32_t, self->forms->count), 0};
	bool *explained = WETE_NEW0(heap, bool, n);
	double rows = 0;
	int best;

	for (size_t i = 0; i < self->forms->count; i++)
	{
		wete_poll(i);
		words.signs[i] =
			wete_sign_of(self->rules.edition, wete_string_at(self->forms, i));
	}
	for (size_t d = 0; d < n; d++)
		rows += wete_damped_copies(&self->rows[d]);
	do
	{
		double votes[WETE_MAX_LANGUAGES] = {0};

		for (size_t d = 0; d < n; d++)
		{
			wete_sequence row = wete_row_at(self, d);
			wete_language_set present = self->rules.stop_lists;
			int shown = explained[d] || !may_show_language(&words, row, present)
							? WETE_LANGUAGE_NONE
							: language_shown(&words, row, present);

			explained[d] = shown == WETE_LANGUAGE_NONE;
			votes[shown] += wete_damped_copies(&self->rows[d]);
		}
		best = WETE_LANGUAGE_NONE;
		votes[best] = WETE_MAX(FEWEST_ROWS, LEAST_SHARE * rows) - 0.5;
		for (int i = 0; i < wete_n_languages; i++)
			best = votes[i] > votes[best] ? i : best;
		if (best != WETE_LANGUAGE_NONE)
			self->rules.stop_lists |= WETE_LANGUAGE_BIT(best);
	} while (best != WETE_LANGUAGE_NONE);
	wete_free(heap, explained);
	wete_free(heap, words.signs);
	wete_free(heap, words.last_turn);
}

/* Judge every row, and set the shares from the result. */
static void
judge_rows(wete_cleaned *self, uint8_t *language_of)
{
	wete_reading *reading = &self->glossary.reading;
	double rows[WETE_MAX_MIXED] = {0};
	double total = 0;

	for (size_t d = 0; d < self->n_rows; d++)
	{
		wete_sequence row = wete_row_at(self, d);

		language_of[d] = (uint8_t) wete_judge_language(&self->glossary, &row);
		rows[language_of[d]] += (double) self->rows[d].copies;
		total += (double) self->rows[d].copies;
	}
	for (uint32_t i = 0; i < reading->n_languages; i++)
		reading->shares[i] = (float) (rows[i] / WETE_MAX(total, 1));
}

/*
 * The languages in which a word with these counts is not known to be much rarer
 * than in its commonest.  Half a use is added, as a small language shows few
 * words.
 */
static uint32_t
home_by_counts(const float *counts, const double *totals, uint32_t n)
{
	double highest = 0;
	uint32_t home = 0;

	for (uint32_t i = 0; i < n; i++)
		highest = WETE_MAX(highest, (counts[i] - 0.5) / (totals[i] + 1));
	for (uint32_t i = 0; i < n; i++)
		if (RARER * (counts[i] + 0.5) / (totals[i] + 1) >= highest)
			home |= 1U << i;
	return home;
}

/* "lists" has, for each spelling, the languages whose stop lists hold it. */
static void
learn_homes(wete_heap *heap, wete_cleaned *self, const uint8_t *language_of,
			const uint32_t *lists)
{
	uint32_t n = self->glossary.reading.n_languages;
	uint32_t all = wete_all_languages(&self->glossary.reading);
	float *counts = WETE_NEW0(heap, float, (size_t) self->forms->count *n);
	double totals[WETE_MAX_MIXED] = {0};

	for (size_t d = 0; d < self->n_rows; d++)
	{
		wete_sequence row = wete_row_at(self, d);
		float copies = (float) wete_damped_copies(&self->rows[d]);

		/*
		 * A row in two languages says nothing of which words belong to which.
		 */
		if (wete_further_languages(&self->glossary, &row, language_of[d]) != 0)
			continue;
		for (size_t i = 0; i < row.n; i++)
			counts[(size_t) WETE_FORM(row.tokens[i]) * n + language_of[d]] +=
				copies;
		totals[language_of[d]] += (double) copies * (double) row.n;
	}
	for (size_t i = 0; i < self->forms->count; i++)
	{
		uint32_t home = home_by_counts(counts + i * n, totals, n);

		/*
		 * A function word is a sign of another language only where it is seen
		 * to be.
		 */
		for (uint32_t j = 0; lists[i] != 0 && j < n; j++)
			if (counts[i * n + j] < FEWEST_ROWS)
				home &= ~(1U << j);
		wete_poll(i);
		self->glossary.traits[i].home =
			lists[i] == 0 && home == all ? 0 : home | lists[i];
	}
	wete_free(heap, counts);
}

static bool
is_foreign(const wete_cleaned *self, wete_sequence row, size_t i,
		   uint32_t language)
{
	uint32_t home = i < row.n ? wete_traits_at(self, row.tokens[i])->home : 0;

	return home != 0 && !(home >> language & 1);
}

/*
 * French's "car" is a noun in English rows, but its "le" is there only when
 * they quote French.  So a function word is kept in a language where it mostly
 * stands between words that could be that language's own.
 */
static void
keep_shared_spellings(wete_heap *heap, wete_cleaned *self,
					  const uint8_t *language_of, const uint32_t *lists)
{
	uint32_t n = self->glossary.reading.n_languages;
	float *lead = WETE_NEW0(heap, float, (size_t) self->forms->count *n);

	for (size_t d = 0; d < self->n_rows; d++)
	{
		wete_sequence row = wete_row_at(self, d);
		float copies = (float) self->rows[d].copies;
		uint32_t own = language_of[d];

		for (size_t i = 0; i < row.n; i++)
			if (wete_traits_at(self, row.tokens[i])->stop != 0 &&
				!(row.tokens[i] & WETE_NAME))
				lead[(size_t) WETE_FORM(row.tokens[i]) * n + own] +=
					is_foreign(self, row, i - 1, own) ||
							is_foreign(self, row, i + 1, own)
						? -copies
						: copies;
	}
	for (size_t i = 0; i < self->forms->count; i++)
		for (uint32_t j = 0; j < n; j++)
			if (lead[i * n + j] > 0 && !(lists[i] >> j & 1))
				self->glossary.traits[i].stop &= ~(1U << j);
	wete_free(heap, lead);
}

void
wete_learn_languages(wete_heap *heap, wete_cleaned *self)
{
	wete_reading *reading = &self->glossary.reading;
	uint8_t *language_of = WETE_NEW(heap, uint8_t, self->n_rows);
	uint32_t *lists = WETE_NEW(heap, uint32_t, self->forms->count);

	for (size_t i = 0; i < self->forms->count; i++)
		lists[i] = self->glossary.traits[i].home;
	for (uint32_t i = 0; i < reading->n_languages; i++)
		reading->shares[i] = i == 0 ? 1 : 0.2F;
	judge_rows(self, language_of);
	for (int round = 0; round < ROUNDS; round++)
	{
		judge_rows(self, language_of);
		learn_homes(heap, self, language_of, lists);
	}
	judge_rows(self, language_of);
	keep_shared_spellings(heap, self, language_of, lists);
	wete_free(heap, lists);
	wete_free(heap, language_of);
}
