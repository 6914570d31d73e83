/*
 * roles.c
 *		What the whole table shows about the roles that shape left in doubt.
 */
#include <string.h>

#include "clean/steps.h"

/*
 * A word is a person's name if it is greeted, mentioned or signed in this many
 * rows, and that is a third of the rows that have it.  People are also spoken
 * of, so a half would miss some; "Hi Support" makes "support" far less.
 */
#define PERSON_ROWS 2
#define PERSON_SHARE (1.0 / 3)

/*
 * A heading or a signature is a template in this many rows, and this share of
 * them.  Its shape is a sign already, so it needs fewer than other boilerplate.
 */
#define TEMPLATE_ROWS 4
#define TEMPLATE_SHARE 0.0005

/*
 * A word is spoken if the prose of this many rows has it, and this share of
 * them.  A rarer one may be one thread's.  And one that is pasted in over twice
 * as many rows is a machine's.
 */
#define SPOKEN_ROWS 3
#define SPOKEN_SHARE 0.0005
#define MOST_PASTED 2

/*
 * A table heeds its quotes if they tell subjects apart: they share words with
 * their own replies this many times as often as with others.  Unrelated quotes
 * give 1.  A list about one product gives about 2, and heeding its quotes makes
 * a topic of each long thread.  Newsgroups on 20 subjects give 6, and lose 2 to
 * 6 points of purity without theirs.  There must also be enough replies that no
 * thread is a large part of them.
 */
#define ECHO_RATIO 4
#define FEWEST_REPLIES 500

/* So many replies have thousands of echoes, and more would not move the ratio.
 */
#define MOST_REPLIES 2000

static void
learn_people(wete_heap *heap, wete_cleaned *self)
{
	uint32_t people =
		WETE_ROLE_BIT(WETE_PERSON) | WETE_ROLE_BIT(WETE_MAYBE_PERSON);
	uint32_t *named = wete_count_holders(heap, self, self->n_rows, people);
	uint32_t *said = wete_count_holders(heap, self, self->n_rows,
										WETE_ROLE_BIT(WETE_PROSE) |
											WETE_ROLE_BIT(WETE_MAYBE_TEMPLATE));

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

static void
learn_templates(wete_heap *heap, wete_cleaned *self)
{
	wete_heap scratch = wete_begin_heap(heap);
	wete_survey survey = wete_survey_rows(self);
	uint64_t fewest = (uint64_t) WETE_MAX(
		TEMPLATE_ROWS, TEMPLATE_SHARE * (double) survey.n_rows);
	wete_lexicon hashes = {0};
	wete_tally *tallies = NULL;

	for (size_t d = 0; d < survey.n_rows; d++)
	{
		wete_sequence row = wete_row_at(self, d);

		for (size_t i = 0, end; row.roles != NULL && i < row.n; i = end)
		{
			const uint8_t *next =
				memchr(row.roles + i, WETE_MAYBE_TEMPLATE, row.n - i);
			uint64_t hash;

			if (next == NULL)
				break;
			i = (size_t) (next - row.roles);
			end = wete_template_end(&row, i);
			hash = wete_hash_tokens(&self->glossary, WETE_REPEAT_TEMPLATE,
									row.tokens + i, end - i);
			if (wete_tally_row(
					WETE_RECORD(&scratch, &hashes, tallies, WETE_KEY(hash)), d,
					1) == fewest)
				wete_add_repeat(heap, self, WETE_REPEAT_TEMPLATE,
								row.tokens + i, end - i);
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
		learn_templates(heap, self);
}

static void
learn_spoken(wete_heap *heap, wete_cleaned *self)
{
	double fewest = WETE_MAX(SPOKEN_ROWS, SPOKEN_SHARE * (double) self->n_rows);
	uint32_t *said =
		wete_count_holders(heap, self, self->n_rows, WETE_OWN_ROLES);
	uint32_t *pasted = wete_count_holders(heap, self, self->n_rows,
										  WETE_ROLE_BIT(WETE_PASTED));

	for (size_t i = 0; i < self->forms->count; i++)
		if (said[i] >= fewest && said[i] >= pasted[i] / MOST_PASTED &&
			self->glossary.traits[i].stop == 0)
			self->glossary.traits[i].flags |= WETE_IS_SPOKEN;
	wete_free(heap, said);
	wete_free(heap, pasted);
}

static bool
has_quote(wete_sequence row)
{
	return row.roles != NULL && memchr(row.roles, WETE_QUOTED, row.n) != NULL;
}

/* The rows are in random order, so the reply before stands for any other. */
static bool
replies_echo_quotes(const wete_cleaned *self)
{
	wete_word_set other = {0};
	size_t replies = 0;
	size_t echoes = 0;
	size_t by_chance = 0;

	for (size_t d = 0; d < self->n_rows && replies < MOST_REPLIES; d++)
	{
		wete_sequence row = wete_row_at(self, d);
		wete_word_set own;

		if (!has_quote(row))
			continue;
		own = wete_own_words(&self->glossary, &row);
		echoes += wete_count_echoes(&self->glossary, &row, own);
		by_chance += wete_count_echoes(&self->glossary, &row, other);
		other = own;
		replies++;
	}
	return replies >= FEWEST_REPLIES && echoes > ECHO_RATIO * by_chance;
}

void
wete_learn_borrowed(wete_heap *heap, wete_cleaned *self)
{
	if (self->glossary.reading.keeps_boilerplate)
		return;
	learn_spoken(heap, self);
	self->glossary.reading.heeds_quotes = replies_echo_quotes(self);
}

static bool
is_quote(wete_sequence row)
{
	for (size_t i = 0; i < row.n; i++)
		if (WETE_FORM(row.tokens[i]) != WETE_DROPPED &&
			!wete_has_role(&row, i, ~WETE_UNQUOTED))
			return false;
	return true;
}

/*
 * "Thanks!" above a quote is read as that quote.  It is trained on only if no
 * other row has the same words.  Only a row of the same length can have them.
 */
void
wete_count_quotes_once(wete_heap *heap, wete_cleaned *self)
{
	bool *has_length = WETE_NEW0(heap, bool, wete_longest_row(self) + 1);
	wete_lexicon seen = {0};

	for (size_t d = 0; d < self->n_rows; d++)
		has_length[self->rows[d].length] |= is_quote(wete_row_at(self, d));
	for (int quotes = 0; quotes < 2; quotes++)
		for (size_t d = 0; d < self->n_rows; d++)
		{
			wete_sequence row = wete_row_at(self, d);
			uint32_t known = seen.strings.count;
			uint64_t hash;

			if (!has_length[row.n] || is_quote(row) != quotes)
				continue;
			hash = wete_hash_tokens(&self->glossary, WETE_REPEAT_SEGMENT,
									row.tokens, row.n);
			if (wete_lexicon_add(heap, &seen, WETE_KEY(hash)) != known &&
				quotes)
				self->rows[d].length = 0;
		}
	wete_lexicon_free(heap, &seen);
	wete_free(heap, has_length);
}
