/*
 * compounds.c
 *		Learning which compounds are words, and which Chinese words were split.
 */
#include <string.h>

#include "clean/steps.h"
#include "tokeniser/characters.h"

/*
 * A compound is one term if it is in this many rows, and this share of them.  A
 * rarer one would get a poor vector, and its parts say more.  A small table has
 * too few rows of anything, so there it needs fewer.
 */
#define FEWEST_ROWS 5
#define FEWEST_IN_SMALL_TABLE 3
#define SMALL_TABLE 250
#define LEAST_SHARE 0.0005

/*
 * A Chinese character is joined to a neighbour that it stands beside in most of
 * its uses.  A function word is beside everything, so such a pair must also be
 * a fair part of that word's uses.  A joined word is already usable, so it is
 * extended only if it hardly occurs alone.
 */
#define JOINED_SHARE 0.5
#define STOP_WORD_SHARE 0.05
#define REJOINED_SHARE 0.9

typedef struct usage
{
	uint64_t count;
	wete_tally holders;
} usage;

static void
note_use(usage *seen, const wete_cleaned *self, size_t d)
{
	seen->count += wete_damped_copies(&self->rows[d]);
	wete_tally_row(&seen->holders, d, self->rows[d].copies);
}

/* Has the compound here only function words for parts, as "so-so" has? */
static bool
says_nothing(const wete_cleaned *self, wete_sequence row, size_t i)
{
	size_t length = 0;

	for (size_t j = i + 1; j < row.n && (row.tokens[j] & WETE_PART); j++)
	{
		if (wete_traits_at(self, row.tokens[j])->stop == 0 ||
			(row.tokens[j] & WETE_NAME))
			return false;
		length +=
			wete_string_at(self->forms, WETE_FORM(row.tokens[j])).length + 1;
	}
	return length >
		   wete_string_at(self->forms, WETE_FORM(row.tokens[i])).length;
}

void
wete_learn_compounds(wete_heap *heap, wete_cleaned *self, uint64_t min_df)
{
	usage *uses = WETE_NEW0(heap, usage, self->forms->count);
	uint64_t fewest =
		self->n_rows < SMALL_TABLE ? FEWEST_IN_SMALL_TABLE : FEWEST_ROWS;

	fewest = WETE_MAX(WETE_MAX(fewest, min_df),
					  (uint64_t) (LEAST_SHARE * (double) self->n_rows));
	for (size_t d = 0; d < self->n_rows; d++)
	{
		wete_sequence row = wete_row_at(self, d);

		for (size_t i = 0; (row.marks & WETE_COMPOUND) && i < row.n; i++)
			if ((row.tokens[i] & WETE_COMPOUND) && !says_nothing(self, row, i))
				note_use(&uses[WETE_FORM(row.tokens[i])], self, d);
	}
	for (size_t i = 0; i < self->forms->count; i++)
		if (uses[i].holders.rows >= fewest)
			self->glossary.traits[i].flags |= WETE_IS_WHOLE;
	wete_free(heap, uses);
}

/* Should a piece be joined to this partner, by the shares above? */
static bool
leans_on(const wete_cleaned *self, uint32_t piece, uint32_t partner,
		 const uint64_t *counts, const uint64_t *most, uint64_t together)
{
	wete_traits traits = self->glossary.traits[piece];
	double share = (double) together / (double) counts[piece];

	if (together < most[piece] || traits.stop != 0 ||
		(self->glossary.traits[partner].stop != 0 &&
		 (double) together < STOP_WORD_SHARE * (double) counts[partner]))
		return false;
	if (traits.flags & WETE_IS_JOINED)
		return share >= REJOINED_SHARE;
	return share >= JOINED_SHARE &&
		   wete_string_at(self->forms, piece).length == WETE_HAN_BYTES;
}

static usage *
count_pairs(wete_heap *heap, const wete_cleaned *self, wete_lexicon *pairs)
{
	usage *uses = NULL;

	for (size_t d = 0; d < self->n_rows; d++)
	{
		wete_sequence row = wete_row_at(self, d);

		for (size_t i = 0; (row.marks & WETE_PART) && i + 1 < row.n; i++)
		{
			wete_word_buffer buffer;

			if (!(row.tokens[i + 1] & WETE_PART) ||
				wete_joined_spelling(&self->glossary, row.tokens + i, buffer)
						.data == NULL)
				continue;
			wete_poll(i + 1);
			note_use(WETE_RECORD(heap, pairs, uses,
								 wete_pair_key(WETE_FORM(row.tokens[i]),
											   WETE_FORM(row.tokens[i + 1]))),
					 self, d);
		}
	}
	return uses;
}

static void
join(wete_heap *heap, wete_cleaned *self, const uint32_t *pair)
{
	size_t known = self->forms->count;
	wete_word_buffer buffer;
	uint32_t joined =
		wete_add_form(heap, &self->glossary.spellings.keys,
					  wete_joined_spelling(
						  &self->glossary,
						  (uint32_t[]){pair[0], pair[1] | WETE_PART}, buffer));

	wete_describe_spellings(heap, self, known);
	self->glossary.traits[joined].flags |= WETE_IS_JOINED;
	self->glossary.traits[pair[0]].flags |= WETE_IS_JOINABLE;
	self->glossary.traits[pair[1]].flags |= WETE_IS_JOINABLE;
}

void
wete_learn_joins(wete_heap *heap, wete_cleaned *self)
{
	wete_lexicon pairs = {0};
	usage *uses = count_pairs(heap, self, &pairs);
	uint64_t *counts;
	uint64_t *most; /* of each word, its uses in its commonest pair */

	if (uses == NULL)
		return;
	counts =
		wete_count_forms(heap, self->rows, self->n_rows, self->forms->count);
	most = WETE_NEW0(heap, uint64_t, self->forms->count);
	for (size_t i = 0; i < 2 * (size_t) pairs.strings.count; i++)
	{
		uint32_t word;

		memcpy(&word, pairs.strings.bytes + i * sizeof(word), sizeof(word));
		most[word] = WETE_MAX(most[word], uses[i / 2].count);
	}
	for (size_t i = 0; i < pairs.strings.count; i++)
	{
		uint32_t pair[2];

		wete_poll(i);
		memcpy(pair, wete_string_at(&pairs.strings, i).data, sizeof(pair));
		if (uses[i].holders.rows >= FEWEST_ROWS &&
			(leans_on(self, pair[0], pair[1], counts, most, uses[i].count) ||
			 leans_on(self, pair[1], pair[0], counts, most, uses[i].count)))
			join(heap, self, pair);
	}
	wete_free(heap, counts);
	wete_free(heap, most);
	wete_free(heap, uses);
	wete_lexicon_free(heap, &pairs);
}
