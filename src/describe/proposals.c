/*
 * proposals.c
 *		The phrases of one topic's rows that could stand as its title.
 *
 * A title should say the topic's telling words, be something that its writers
 * wrote, and be whole: "red sox" and not "sox", "top up" and not "tried using".
 * Wholeness is judged by what stands beside a phrase, so it needs no grammar.
 */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "describe/proposals.h"

/* So much of a topic is read.  A text says what it is about near its start. */
#define MOST_ROWS 300
#define MOST_TOKENS 80

/*
 * A stop word belongs to a word if each has the other this often, and the two
 * also open clauses, as "how long" does, or close them, as "top up" does.
 */
#define BOUND 0.5F
#define OPENING 0.4F
#define CLOSING 0.08F

/*
 * But one that nothing follows this often has lost a number, as in "failed at".
 * And a phrase that has one stop word beside it this often needs that word, as
 * "unable" needs "to" and "able" needs "not".
 */
#define NEARLY_ALL 0.75F

/*
 * A phrase's worth rises with this power of the rows that have it.  At 0.4, one
 * thread's subject names a broad topic; at 0.7, single words win everywhere.
 */
#define ROWS_POWER 0.55F

/* By its words that are no stop words.  People write two or three. */
static const float for_words[WETE_TITLE_TOKENS + 1] = {0,	 0.4F, 1,	1,
													   0.7F, 0.4F, 0.2F};

/*
 * A word tells by its share of the rows, times this power of how far that is
 * above the usual.  With less, "company" and "people" get into titles.
 */
#define LIFT_POWER 0.7F

/*
 * It is multiplied by these for each stop word, and each word that says little.
 */
#define FOR_STOP_WORD 0.85F
#define FOR_FILLER 0.55F

/* A word says little if it is under this part of the most telling one. */
#define FILLER 0.1F

/* What is left of the worth of a phrase that never stands free on one side. */
#define FOR_FRAGMENT 0.12F

/* A run of words that the rows have. */
typedef struct gram
{
	uint32_t at; /* the first of its places */
	uint32_t length;
	uint32_t head; /* the gram less its last word, or WETE_NONE */
	uint32_t tail; /* less its first */
	uint32_t rows;
	uint32_t last_row; /* plus one */

	/* Its places: all, and those that have some property. */
	float all;
	float opening; /* a clause */
	float closing;
	float cut; /* nothing runs on from it, also for a number that was dropped */
	float free_before;
	float free_after;
	float named; /* an article introduces it */
} gram;

typedef struct reading
{
	wete_heap *heap;
	const wete_usage_notes *notes;
	size_t n_rows;

	/* The rows' tokens, end to end, and then a break. */
	size_t n;
	uint32_t *tokens;
	uint32_t *row_of;
	bool *is_word; /* it is no stop word, or is one that belongs to a word */

	wete_lexicon numbers;
	gram *grams;
	uint32_t *gram_at[WETE_TITLE_TOKENS]; /* by length less one, and place */

	float *telling; /* by gram of one word: how much it says of the topic */
	float most_telling;
} reading;

static bool
is_native(const wete_usage_notes *notes, wete_span span)
{
	const uint32_t *tokens = notes->corpus->wording.tokens + span.start;
	int sum = 0;

	for (size_t i = 0; i < WETE_MIN(span.length, MOST_TOKENS); i++)
		sum += notes->native[WETE_FORM(tokens[i])];
	return sum > 0;
}

static void
take_rows(reading *self, const uint32_t *rows, size_t n_rows, bool native)
{
	const wete_corpus *corpus = self->notes->corpus;
	size_t room = WETE_MIN(n_rows, MOST_ROWS) * MOST_TOKENS + 1;

	self->tokens = WETE_NEW(self->heap, uint32_t, room);
	self->row_of = WETE_NEW(self->heap, uint32_t, room);
	for (size_t d = 0; d < n_rows && self->n_rows < MOST_ROWS; d++)
	{
		wete_span span = corpus->wording.spans[rows[d]];

		if (span.length == 0 || (native && !is_native(self->notes, span)))
			continue;
		for (size_t i = 0; i < WETE_MIN(span.length, MOST_TOKENS); i++)
		{
			self->row_of[self->n] = (uint32_t) self->n_rows;
			self->tokens[self->n++] = corpus->wording.tokens[span.start + i] |
									  (i == 0 ? WETE_BREAK : 0);
		}
		self->n_rows++;
	}
	self->tokens[self->n] = WETE_BREAK;
}

static bool
is_stop(const reading *self, size_t at)
{
	return self->tokens[at] & WETE_IS_STOP_WORD;
}

static bool
is_article(const reading *self, size_t at)
{
	return is_stop(self, at) &&
		   self->notes->is_article[WETE_FORM(self->tokens[at])];
}

static bool
is_repeated(const reading *self, uint32_t number)
{
	return number != WETE_NONE && self->grams[number].rows > 1;
}

static bool
follows_pause(uint32_t token)
{
	return !wete_goes_on(token) && !(token & WETE_AFTER_NUMBER);
}

/* A gram can be in two rows only if its head and its tail are. */
static void
count_grams(reading *self, size_t length)
{
	uint32_t *numbers = WETE_NEW(self->heap, uint32_t, self->n);
	const uint32_t *shorter = length > 1 ? self->gram_at[length - 2] : NULL;

	wete_check_interrupts();
	for (uint32_t at = 0; at < self->n; at++)
	{
		uint32_t key[] = {WETE_NONE, WETE_FORM(self->tokens[at])};
		uint32_t known = self->numbers.strings.count;
		gram *found;

		numbers[at] = WETE_NONE;
		if (shorter != NULL)
		{
			if (!wete_goes_on(self->tokens[at + 1]) ||
				!is_repeated(self, key[0] = shorter[at]) ||
				!is_repeated(self, key[1] = shorter[at + 1]))
				continue;
		}
		numbers[at] =
			wete_lexicon_add(self->heap, &self->numbers,
							 (wete_string){(char *) key, sizeof(key)});
		if (numbers[at] == known)
			WETE_ITEM(self->heap, self->grams, known) =
				(gram){at, (uint32_t) length, key[0], .tail = key[1]};
		found = &self->grams[numbers[at]];
		found->rows += found->last_row != self->row_of[at] + 1;
		found->last_row = self->row_of[at] + 1;
		found->all++;
		found->opening += follows_pause(self->tokens[at]);
		found->cut += !wete_goes_on(self->tokens[at + length]);
		found->closing += follows_pause(self->tokens[at + length]);
	}
	self->gram_at[length - 1] = numbers;
}

static void
bind_stop_words(reading *self)
{
	self->is_word = WETE_NEW0(self->heap, bool, self->n + 1);
	for (size_t at = 0; at < self->n; at++)
	{
		const gram *pair;

		self->is_word[at] |= !is_stop(self, at);
		if (!is_repeated(self, self->gram_at[1][at]) ||
			is_stop(self, at) == is_stop(self, at + 1))
			continue;
		pair = &self->grams[self->gram_at[1][at]];
		if (pair->all < BOUND * fmaxf(self->grams[pair->head].all,
									  self->grams[pair->tail].all))
			continue;
		if (is_stop(self, at))
			self->is_word[at] |=
				!is_article(self, at) && pair->opening >= OPENING * pair->all;
		else
			self->is_word[at + 1] =
				pair->closing >= fmaxf(CLOSING * pair->all, 2) &&
				pair->cut < NEARLY_ALL * pair->all;
	}
}

/* Does the token run on from the one before, and is the one picked a word? */
static bool
joins(const reading *self, size_t at, size_t picked)
{
	return wete_goes_on(self->tokens[at]) && self->is_word[picked];
}

/* Does the phrase nearly always make this gram, which is a word longer? */
static bool
leans(const reading *self, const gram *phrase, size_t at)
{
	uint32_t longer = phrase->length < WETE_TITLE_TOKENS
						  ? self->gram_at[phrase->length][at]
						  : WETE_NONE;

	/* Two or three alike may be chance. */
	return longer != WETE_NONE && self->grams[longer].rows > 3 &&
		   self->grams[longer].all >= NEARLY_ALL * phrase->all;
}

/*
 * A phrase that an article follows is most often a verb without its object.  A
 * single word is a fragment only of what other rows say too.
 */
static void
look_around(reading *self, size_t at)
{
	size_t first = at;
	bool named;

	while (first > 0 && at - first < 2 && joins(self, first, first - 1))
		first--;
	named = wete_goes_on(self->tokens[first]) && is_article(self, first - 1);
	for (size_t length = 1; length <= WETE_TITLE_TOKENS &&
							is_repeated(self, self->gram_at[length - 1][at]);
		 length++)
	{
		gram *found = &self->grams[self->gram_at[length - 1][at]];
		size_t next = at + length;

		found->named += named;
		if (first == at)
			found->free_before += at == 0 || is_article(self, at - 1) ||
								  !leans(self, found, at - 1);
		else
			found->free_before +=
				length == 1 && !is_repeated(self, self->gram_at[1][at - 1]);
		found->free_after +=
			(length == 1 && !is_repeated(self, self->gram_at[1][at])) ||
			!wete_goes_on(self->tokens[next]) ||
			(!self->is_word[next] && !is_article(self, next) &&
			 !leans(self, found, at));
	}
}

static uint32_t
family_at(const reading *self, size_t at)
{
	return is_stop(self, at) ? WETE_NONE
							 : self->notes->family[WETE_FORM(self->tokens[at])];
}

/* The forms of a word count together. */
static void
weigh_words(reading *self, size_t n_words)
{
	wete_map rows = {0};

	self->telling = WETE_NEW0(self->heap, float, n_words);
	for (int pass = 0; pass < 2; pass++)
		for (size_t w = 0; w < n_words; w++)
		{
			uint32_t family = family_at(self, self->grams[w].at);
			wete_string key = {(char *) &family, sizeof(family)};
			uint32_t so_far = wete_map_get(&rows, key);
			float share = fminf((float) so_far / (float) self->n_rows, 1);

			if (family == WETE_NONE)
				continue;
			if (pass == 0)
				wete_map_set(self->heap, &rows, key,
							 self->grams[w].rows +
								 (so_far != WETE_NONE ? so_far : 0));
			else
				self->telling[w] =
					share *
					powf(share / self->notes->share[family], LIFT_POWER);
			self->most_telling = fmaxf(self->most_telling, self->telling[w]);
		}
}

/*
 * The tokeniser drops the apostrophe of "didn't", which no title should lack.
 */
static bool
is_misspelt(const reading *self, size_t at)
{
	wete_string word = wete_string_at(&self->notes->corpus->wording.forms,
									  WETE_FORM(self->tokens[at]));

	return is_stop(self, at) && word.length > 3 &&
		   memcmp(word.data + word.length - 2, "nt", 2) == 0;
}

/* Fill in all but the text.  A phrase that is no title is worth nothing. */
static wete_proposal
judge(const reading *self, const gram *phrase)
{
	wete_proposal found = {.held = (float) phrase->rows / (float) self->n_rows};
	size_t end = phrase->at + phrase->length;
	float factor = 1;
	float said = 0;

	if (phrase->rows < 2 || !self->is_word[phrase->at] ||
		!self->is_word[end - 1])
		return found;
	for (size_t at = phrase->at; at < end; at++)
	{
		uint32_t family = family_at(self, at);
		float telling = self->telling[self->gram_at[0][at]];

		if (is_misspelt(self, at) || wete_has_word(&found, family))
			return found;
		if (family != WETE_NONE)
			found.words[found.n_words++] = family;
		said += telling;
		factor *= !self->is_word[at]					  ? FOR_STOP_WORD
				  : is_stop(self, at)					  ? 1
				  : telling < FILLER * self->most_telling ? FOR_FILLER
														  : 1;
	}
	found.worth = said * factor * for_words[found.n_words] *
				  powf((float) phrase->rows - 1, ROWS_POWER) *
				  (FOR_FRAGMENT + phrase->free_before / phrase->all) *
				  (FOR_FRAGMENT + phrase->free_after / phrase->all) *
				  (1 + phrase->named / phrase->all / 2);
	return found;
}

static wete_string
text_of(wete_heap *heap, const reading *self, const gram *phrase)
{
	char text[WETE_TITLE_TOKENS * (WETE_MAX_TOKEN_BYTES + 1)];
	size_t length = 0;

	for (size_t at = phrase->at; at < phrase->at + phrase->length; at++)
	{
		wete_string word = wete_string_at(&self->notes->corpus->wording.forms,
										  WETE_FORM(self->tokens[at]));

		if (length > 0 && !wete_touches(self->tokens[at], word))
			text[length++] = ' ';
		word.length = WETE_MIN(word.length, WETE_MAX_TOKEN_BYTES);
		memcpy(text + length, word.data, word.length);
		length += word.length;
	}
	return (wete_string){memcpy(WETE_NEW(heap, char, length), text, length),
						 length};
}

static void
propose(wete_heap *heap, reading *self, wete_proposals *out, size_t most)
{
	wete_best best = wete_best_create(self->heap, most);
	size_t n_words = 0;

	for (size_t length = 1; length <= WETE_TITLE_TOKENS; length++)
	{
		count_grams(self, length);
		n_words = length == 1 ? self->numbers.strings.count : n_words;
	}
	bind_stop_words(self);
	for (size_t at = 0; at < self->n; at++)
		look_around(self, at);
	weigh_words(self, n_words);

	for (size_t i = 0; i < self->numbers.strings.count; i++)
		wete_best_offer(&best, i, judge(self, &self->grams[i]).worth);
	wete_best_sort(&best);
	for (size_t i = 0; i < best.n && best.items[i].score > 0; i++)
	{
		wete_proposal *next = &out->items[out->n];

		*next = judge(self, &self->grams[best.items[i].id]);
		next->text = text_of(heap, self, &self->grams[best.items[i].id]);
		out->n += wete_count_characters(next->text) <= WETE_TITLE_LENGTH;
	}
}

/* Rows in the table's main language come first, and serve alone if they can. */
wete_proposals
wete_propose_titles(wete_heap *heap, const wete_usage_notes *notes,
					const uint32_t *rows, size_t n_rows, size_t most)
{
	wete_proposals out = {0, WETE_NEW(heap, wete_proposal, most)};

	for (int native = notes->native != NULL; native >= 0 && out.n == 0;
		 native--)
	{
		wete_heap scratch = wete_begin_heap(heap);
		reading self = {&scratch, .notes = notes};

		take_rows(&self, rows, n_rows, native);
		if (self.n_rows > 1)
			propose(heap, &self, &out, most);
		wete_end_heap(&scratch);
	}
	return out;
}
