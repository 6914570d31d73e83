/*
 * roles.c
 *		What the whole table shows about the roles that shape left in doubt.
 */
#include "clean/steps.h"

/*
 * A word is a person's name if it is greeted, mentioned or signed in this many
 * rows, and that is a third of the rows that have it.  People are also spoken
 * of, so a half would miss some; "Hi Support" makes "support" far less.
 */
#define PERSON_ROWS 2
#define PERSON_SHARE (1.0 / 3)

/* Writers use a word if the prose of this many rows has it, as for min_df. */
#define SPOKEN_ROWS 3

static void
learn_people(wete_heap *heap, wete_cleaned *self)
{
	uint32_t people =
		WETE_ROLE_BIT(WETE_PERSON) | WETE_ROLE_BIT(WETE_MAYBE_PERSON);
	uint32_t *named = wete_count_holders(heap, self, self->n_rows, people);
	uint32_t *said = wete_count_holders(heap, self, self->n_rows,
										WETE_ROLE_BIT(WETE_PROSE) |
											WETE_ROLE_BIT(WETE_HEADING));

	for (size_t i = 0; i < self->forms->count; i++)
	{
		wete_traits *traits = &self->glossary.traits[i];

		if (named[i] >= PERSON_ROWS &&
			named[i] >= PERSON_SHARE * (named[i] + said[i]) &&
			traits->stop == 0 && !(traits->flags & WETE_IS_KEPT))
		{
			traits->flags |= WETE_IS_PERSON;
			self->glossary.reading.knows_people = true;
		}
	}
	wete_free(heap, named);
	wete_free(heap, said);
}

/* A heading is a template's if it is in as many rows as a long repeat needs. */
static void
learn_headings(wete_heap *heap, wete_cleaned *self)
{
	wete_heap scratch = wete_begin_heap(heap);
	wete_survey survey = wete_survey_rows(self);
	wete_lexicon hashes = {0};
	wete_tally *tallies = NULL;

	for (size_t d = 0; d < survey.n_rows; d++)
	{
		wete_sequence row = wete_row_at(self, d);

		for (size_t i = 0, end; row.roles != NULL && i < row.n;
			 i = WETE_MAX(end, i + 1))
		{
			uint64_t hash;

			end = wete_heading_end(&row, i);
			if (end == i || (row.roles[i] & WETE_QUOTED))
				continue;
			hash = wete_hash_tokens(&self->glossary, WETE_REPEAT_HEADING,
									row.tokens + i, end - i);
			if (wete_tally_row(&scratch, &hashes, &tallies,
							   wete_hash_key(&hash), d, 1) == survey.for_long)
				wete_add_repeat(heap, self, WETE_REPEAT_HEADING, row.tokens + i,
								end - i);
		}
	}
	wete_end_heap(&scratch);
}

void
wete_learn_formalities(wete_heap *heap, wete_cleaned *self)
{
	if (!self->glossary.reading.keeps_mentions)
		learn_people(heap, self);
	if (!self->glossary.reading.keeps_boilerplate)
		learn_headings(heap, self);
}

/* Only the words that are also pasted need the mark, so a model stores few. */
void
wete_learn_spoken(wete_heap *heap, wete_cleaned *self)
{
	uint32_t *said =
		wete_count_holders(heap, self, self->n_rows, WETE_ROLE_BIT(WETE_PROSE));
	uint32_t *pasted = wete_count_holders(
		heap, self, self->n_rows,
		WETE_ROLE_BIT(WETE_PASTED) | WETE_ROLE_BIT(WETE_PASTED | WETE_QUOTED));

	for (size_t i = 0; i < self->forms->count; i++)
		if (said[i] >= SPOKEN_ROWS && pasted[i] > 0)
			self->glossary.traits[i].flags |= WETE_IS_SPOKEN;
	wete_free(heap, said);
	wete_free(heap, pasted);
}

static bool
is_quote(wete_sequence row)
{
	return row.roles != NULL && row.n > 0 &&
		   (row.roles[row.n - 1] & WETE_QUOTED);
}

/*
 * "Thanks!" above a quote is read as that quote.  It is trained on only if no
 * other row has the same words.
 */
void
wete_count_quotes_once(wete_heap *heap, wete_cleaned *self)
{
	wete_lexicon seen = {0};

	for (int quotes = 0; quotes < 2; quotes++)
		for (size_t d = 0; d < self->n_rows; d++)
		{
			wete_sequence row = wete_row_at(self, d);
			uint32_t known = seen.strings.count;
			uint64_t hash;

			if (is_quote(row) != quotes)
				continue;
			hash = wete_hash_tokens(&self->glossary, WETE_REPEAT_SEGMENT,
									row.tokens, row.n);
			if (wete_lexicon_add(heap, &seen, wete_hash_key(&hash)) != known &&
				quotes)
				self->rows[d].length = 0;
		}
	wete_lexicon_free(heap, &seen);
}
