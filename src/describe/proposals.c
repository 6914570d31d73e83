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
#include "base/random.h"
#include "base/scratch.h"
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

/* A place among a topic's tokens.  The largest stands for none. */
typedef uint16_t place;

#define NOWHERE UINT16_MAX
static_assert(MOST_ROWS * MOST_TOKENS < NOWHERE, "a place has 16 bits");

/* A run of words that the rows have. */
typedef struct gram
{
	uint32_t head; /* the gram less its last word, or WETE_NONE */
	uint32_t tail; /* less its first; or for one word, its form */
	place at;	   /* the first of its places */
	place last;
	uint16_t length;
	uint16_t rows;
	uint16_t all; /* its places */
} gram;

/* One thread's view of the topic in hand. */
typedef struct reading
{
	const wete_usage_notes *notes;
	size_t n_rows;

	/* The rows' tokens, end to end, and then a break. */
	size_t n;
	uint32_t *tokens;
	uint16_t *row_of;
	bool *is_word; /* it is no stop word, or is one that belongs to a word */

	size_t n_grams;
	gram *grams;
	uint32_t *slots; /* the numbers of the grams of one length, by hash */
	place *places;	 /* where those start */

	/* By length less one, and place: the gram, and its place before that. */
	uint32_t *gram_at[WETE_TITLE_TOKENS];
	place *earlier[WETE_TITLE_TOKENS];

	uint32_t *family_rows; /* by term; zero between topics */
	float *telling; /* by gram of one word: how much it says of the topic */
	float most_telling;
} reading;

typedef struct proposing
{
	const wete_matrix *members;
	const wete_best *topics;
	size_t first;	   /* of the topics of the wave in hand */
	reading *readings; /* one for each of those */
	wete_proposals *out;
	char *texts; /* TITLE_BYTES for each proposal */
} proposing;

#define TITLE_BYTES ((size_t) WETE_TITLE_LENGTH * U8_MAX_LENGTH)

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

	for (size_t d = 0; d < n_rows && self->n_rows < MOST_ROWS; d++)
	{
		wete_span span = corpus->wording.spans[rows[d]];

		if (span.length == 0 || (native && !is_native(self->notes, span)))
			continue;
		for (size_t i = 0; i < WETE_MIN(span.length, MOST_TOKENS); i++)
		{
			self->row_of[self->n] = (uint16_t) self->n_rows;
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

/* A power of two, so that at most half are used. */
static size_t
slots_for(size_t grams)
{
	size_t slots = 2;

	while (slots < 2 * grams)
		slots *= 2;
	return slots;
}

/* Count the grams of a length at the first n of the places. */
static void
count_grams(reading *self, size_t length, size_t n)
{
	uint32_t *numbers = self->gram_at[length - 1];
	const uint32_t *shorter = length > 1 ? self->gram_at[length - 2] : NULL;
	size_t mask = slots_for(n) - 1;
	gram *grams = self->grams;
	uint32_t *slots = self->slots;

	memset(numbers, 0xff, self->n * sizeof(uint32_t));
	memset(slots, 0xff, (mask + 1) * sizeof(uint32_t));
	for (size_t i = 0; i < n; i++)
	{
		place at = self->places[i];
		uint32_t head = shorter ? shorter[at] : WETE_NONE;
		uint32_t tail = shorter ? shorter[at + 1] : WETE_FORM(self->tokens[at]);
		size_t slot = wete_random(head, tail) & mask;
		gram *found;

		while (slots[slot] != WETE_NONE && (grams[slots[slot]].head != head ||
											grams[slots[slot]].tail != tail))
			slot = (slot + 1) & mask;
		if (slots[slot] == WETE_NONE)
		{
			numbers[at] = slots[slot] = (uint32_t) self->n_grams++;
			grams[numbers[at]] =
				(gram){head, tail, at, at, (uint16_t) length, 1, 1};
			self->earlier[length - 1][at] = NOWHERE;
			continue;
		}
		numbers[at] = slots[slot];
		found = &grams[numbers[at]];
		found->rows += self->row_of[found->last] != self->row_of[at];
		found->all++;
		self->earlier[length - 1][at] = found->last;
		found->last = at;
	}
}

/*
 * A gram can be in two rows only if its head and its tail are.  So of the n
 * places of this length, keep those where the next could be; returns how many.
 */
static size_t
narrow_places(reading *self, size_t length, size_t n)
{
	const uint32_t *numbers = self->gram_at[length - 1];
	size_t repeated = 0;
	size_t kept = 0;

	for (size_t i = 0; i < n; i++)
	{
		place at = self->places[repeated] = self->places[i];

		repeated += self->grams[numbers[at]].rows > 1;
	}
	for (size_t i = 1; i < repeated; i++)
	{
		place at = self->places[kept] = self->places[i - 1];
		bool goes_on = wete_goes_on(self->tokens[at + 1]);

		kept += goes_on & (self->places[i] == at + 1);
	}
	return kept;
}

static place
place_before(const reading *self, const gram *phrase, size_t at)
{
	return self->earlier[phrase->length - 1][at];
}

/* Does the stop word of a pair belong to its other word? */
static bool
is_bound(const reading *self, const gram *pair)
{
	float all = pair->all;
	float opening = 0; /* a clause */
	float closing = 0;
	float cut = 0; /* nothing runs on, also for a number that was dropped */

	for (size_t i = pair->last; i != NOWHERE; i = place_before(self, pair, i))
	{
		opening += follows_pause(self->tokens[i]);
		cut += !wete_goes_on(self->tokens[i + 2]);
		closing += follows_pause(self->tokens[i + 2]);
	}
	return is_stop(self, pair->at)
			   ? !is_article(self, pair->at) && opening >= OPENING * all
			   : closing >= fmaxf(CLOSING * all, 2) && cut < NEARLY_ALL * all;
}

/* The pairs are the grams from the first on, up to the end. */
static void
bind_stop_words(reading *self, size_t first, size_t end)
{
	for (size_t at = 0; at < self->n; at++)
		self->is_word[at] = !is_stop(self, at);
	self->is_word[self->n] = false;
	for (const gram *pair = self->grams + first; pair < self->grams + end;
		 pair++)
	{
		if (pair->rows < 2 ||
			(float) pair->all <
				BOUND * (float) WETE_MAX(self->grams[pair->head].all,
										 self->grams[pair->tail].all) ||
			is_stop(self, pair->at) == is_stop(self, pair->at + 1) ||
			!is_bound(self, pair))
			continue;
		for (size_t at = pair->last; at != NOWHERE;
			 at = place_before(self, pair, at))
			if (is_stop(self, at) != is_stop(self, at + 1))
				self->is_word[at] = self->is_word[at + 1] = true;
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
		   (float) self->grams[longer].all >= NEARLY_ALL * (float) phrase->all;
}

/* By the shares of its places where a phrase is so. */
static float
wholeness(float free_before, float free_after, float named)
{
	return (FOR_FRAGMENT + free_before) * (FOR_FRAGMENT + free_after) *
		   (1 + named / 2);
}

/*
 * How far a phrase stands by itself.  One that an article follows is most often
 * a verb without its object.  A single word is a fragment only of what other
 * rows say too.
 */
static float
look_around(const reading *self, const gram *phrase)
{
	bool is_single = phrase->length == 1;
	float all = phrase->all;
	float free_before = 0;
	float free_after = 0;
	float named = 0; /* an article introduces it */

	for (size_t at = phrase->last; at != NOWHERE;
		 at = place_before(self, phrase, at))
	{
		size_t first = at;
		size_t next = at + phrase->length;

		while (first > 0 && at - first < 2 && joins(self, first, first - 1))
			first--;
		named +=
			wete_goes_on(self->tokens[first]) && is_article(self, first - 1);
		if (first == at)
			free_before += at == 0 || is_article(self, at - 1) ||
						   !leans(self, phrase, at - 1);
		else
			free_before +=
				is_single && !is_repeated(self, self->gram_at[1][at - 1]);
		free_after += (is_single && !is_repeated(self, self->gram_at[1][at])) ||
					  !wete_goes_on(self->tokens[next]) ||
					  (!self->is_word[next] && !is_article(self, next) &&
					   !leans(self, phrase, at));
	}
	return wholeness(free_before / all, free_after / all, named / all);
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
	uint32_t *families = self->slots; /* which are not needed any more */

	self->most_telling = 0;
	for (size_t w = 0; w < n_words; w++)
		families[w] = family_at(self, self->grams[w].at);
	for (size_t w = 0; w < n_words; w++)
		if (families[w] != WETE_NONE)
			self->family_rows[families[w]] += self->grams[w].rows;
	for (size_t w = 0; w < n_words; w++)
	{
		float share;

		self->telling[w] = 0;
		if (families[w] == WETE_NONE)
			continue;
		share = fminf(
			(float) self->family_rows[families[w]] / (float) self->n_rows, 1);
		self->telling[w] =
			share * powf(share / self->notes->share[families[w]], LIFT_POWER);
		self->most_telling = WETE_MAX(self->most_telling, self->telling[w]);
	}
	for (size_t w = 0; w < n_words; w++)
		if (families[w] != WETE_NONE)
			self->family_rows[families[w]] = 0;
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

/*
 * Fill in all but the text, and leave its wholeness out of the worth.  A phrase
 * that is no title is worth nothing.
 */
static wete_proposal
judge(const reading *self, const gram *phrase)
{
	wete_proposal found = {.held = (float) phrase->rows / (float) self->n_rows};
	size_t end = phrase->at + phrase->length;
	float factor = 1;
	float said = 0;

	if (!self->is_word[phrase->at] || !self->is_word[end - 1])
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
				  powf((float) phrase->rows - 1, ROWS_POWER);
	return found;
}

/* Its text, in TITLE_BYTES of space; or none if that is too long. */
static wete_string
text_of(const reading *self, const gram *phrase, char *space)
{
	char text[WETE_TITLE_TOKENS * (WETE_MAX_TOKEN_BYTES + 1)];
	size_t length = 0;

	for (size_t at = phrase->at; at < (size_t) phrase->at + phrase->length;
		 at++)
	{
		wete_string word = wete_string_at(&self->notes->corpus->wording.forms,
										  WETE_FORM(self->tokens[at]));

		if (length > 0 && !wete_touches(self->tokens[at], word))
			text[length++] = ' ';
		word.length = WETE_MIN(word.length, WETE_MAX_TOKEN_BYTES);
		memcpy(text + length, word.data, word.length);
		length += word.length;
	}
	if (length > TITLE_BYTES ||
		wete_count_characters((wete_string){text, length}) > WETE_TITLE_LENGTH)
		return (wete_string){0};
	return (wete_string){memcpy(space, text, length), length};
}

static void
find_grams(reading *self)
{
	size_t ends[WETE_TITLE_TOKENS]; /* of the grams of each length */
	size_t n = self->n;

	for (size_t at = 0; at < n; at++)
		self->places[at] = (place) at;
	for (size_t length = 1; length <= WETE_TITLE_TOKENS; length++)
	{
		count_grams(self, length, n);
		ends[length - 1] = self->n_grams;
		n = narrow_places(self, length, n);
	}
	bind_stop_words(self, ends[0], ends[1]);
	weigh_words(self, ends[0]);
}

/* Few phrases could be among the best even if whole, so few need a look. */
static void
propose(const reading *self, wete_proposals *out, char *texts)
{
	wete_scored space[WETE_PROPOSALS];
	wete_best best = {WETE_PROPOSALS, 0, space};

	for (size_t i = 0; i < self->n_grams; i++)
	{
		const gram *phrase = &self->grams[i];
		float worth = phrase->rows > 1 ? judge(self, phrase).worth : 0;
		float bar = best.n < best.room ? 0 : space[0].score;

		if (worth * wholeness(1, 1, 1) > bar)
			wete_best_offer(&best, i, worth * look_around(self, phrase));
	}
	wete_best_sort(&best);
	for (size_t i = 0; i < best.n; i++)
	{
		const gram *phrase = &self->grams[space[i].id];
		wete_proposal *next = &out->items[out->n];

		*next = judge(self, phrase);
		next->worth = space[i].score;
		next->text = text_of(self, phrase, texts + i * TITLE_BYTES);
		out->n += next->text.length > 0;
	}
}

/* Rows in the table's main language come first, and serve alone if they can. */
static void
propose_task(void *arg, wete_slice slice)
{
	const proposing *self = arg;
	size_t i = self->first + slice.begin;
	wete_sparse rows = wete_row(self->members, self->topics->items[i].id);
	wete_proposals *out = &self->out[i];

	for (int native = self->readings->notes->native != NULL;
		 native >= 0 && out->n == 0; native--)
	{
		reading own = self->readings[slice.number];

		take_rows(&own, rows.index, rows.n, native);
		find_grams(&own);
		propose(&own, out, self->texts + i * WETE_PROPOSALS * TITLE_BYTES);
	}
}

/* No topic has more tokens to read than this. */
static size_t
most_tokens(const proposing *self, const wete_wording *wording)
{
	size_t most = 0;

	for (size_t i = 0; i < self->topics->n; i++)
	{
		wete_sparse rows = wete_row(self->members, self->topics->items[i].id);
		size_t n = 0;

		for (size_t d = 0; d < rows.n; d++)
			n += WETE_MIN(wording->spans[rows.index[d]].length, MOST_TOKENS);
		most = WETE_MAX(most, n);
	}
	return WETE_MIN(most, (size_t) MOST_ROWS * MOST_TOKENS);
}

static reading
create_reading(wete_heap *heap, const wete_usage_notes *notes, size_t n)
{
	reading self = {.notes = notes,
					.tokens = WETE_NEW(heap, uint32_t, n + 1),
					.row_of = WETE_NEW(heap, uint16_t, n),
					.is_word = WETE_NEW(heap, bool, n + 1),
					.grams = WETE_NEW(heap, gram, WETE_TITLE_TOKENS * n),
					.slots = WETE_NEW(heap, uint32_t, slots_for(n)),
					.places = WETE_NEW(heap, place, n),
					.family_rows = WETE_NEW0(heap, uint32_t,
											 notes->corpus->counts.n_columns),
					.telling = WETE_NEW(heap, float, n)};

	for (size_t i = 0; i < WETE_TITLE_TOKENS; i++)
	{
		self.gram_at[i] = WETE_NEW(heap, uint32_t, n);
		self.earlier[i] = WETE_NEW(heap, place, n);
	}
	return self;
}

wete_proposals *
wete_propose_titles(const wete_job *job, const wete_usage_notes *notes,
					const wete_matrix *members, const wete_best *topics)
{
	wete_heap *heap = job->heap;
	size_t n = topics->n;
	proposing self = {members,
					  topics,
					  0,
					  WETE_NEW(heap, reading, wete_pool_size(job->pool)),
					  WETE_NEW(heap, wete_proposals, n),
					  WETE_NEW(heap, char, WETE_PROPOSALS *TITLE_BYTES *n)};
	size_t tokens = most_tokens(&self, &notes->corpus->wording);
	size_t used;
	size_t wave;

	for (size_t i = 0; i < n; i++)
		self.out[i] =
			(wete_proposals){0, WETE_NEW(heap, wete_proposal, WETE_PROPOSALS)};
	used = heap->used;
	self.readings[0] = create_reading(heap, notes, tokens);
	wave = wete_affordable_threads(heap, job->pool, heap->used - used);
	for (size_t i = 1; i < wave; i++)
		self.readings[i] = create_reading(heap, notes, tokens);
	for (; self.first < n; self.first += wave)
		wete_parallel(job->pool, WETE_MIN(wave, n - self.first), 1,
					  propose_task, &self);
	return self.out;
}
