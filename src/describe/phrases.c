/*
 * phrases.c
 *		Finding the phrases that each component's documents use.
 *
 * Each component first proposes the commonest phrases that hold one of its top
 * words.  All proposals are then counted in every component, to tell which are
 * particular to one.  A phrase may have stop words inside it, but not at its
 * ends.
 */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "describe/describe.h"

#define LONGEST 4 /* in tokens */
#define TOP_WORDS 24

/* A component proposes so many single words, and as many longer phrases. */
#define PROPOSALS ((size_t) 16)

/* So much of each component is read. */
#define MOST_DOCUMENTS 300
#define MOST_TOKENS 200

#define SLOTS ((size_t) 1 << 14)

/* A phrase in hand.  No phrase has a hash of 0. */
typedef struct sighting
{
	uint64_t hash;
	wete_span span;
	uint32_t documents;
	uint32_t last_document; /* plus one */
} sighting;

/* One thread's scratch space. */
typedef struct reader
{
	sighting *table; /* in the order of their finding, and then of proposals */
	size_t filled;
	uint16_t *slots;  /* by hash: a place in the table plus one, or 0 */
	bool *is_top;	  /* by term */
	uint32_t *totals; /* by proposal */
} reader;

typedef struct finder
{
	const wete_wording *wording;
	const wete_tagging *tags;
	wete_matrix members;
	size_t n_terms;
	uint32_t *family; /* by term: the first form of its word */
	uint32_t *top;	  /* K x TOP_WORDS families */
	reader *readers;
	sighting *proposed; /* K x 2 PROPOSALS */

	/* The distinct proposals, by hash. */
	wete_lexicon numbers;
	bool *opens; /* by form: some proposal starts with it */
	wete_scored *listed;
} finder;

static uint32_t
family_of(const finder *self, uint32_t token)
{
	uint32_t unit = self->wording->unit_of_form[WETE_FORM(token)];

	return unit < self->n_terms ? self->family[unit]
								: (uint32_t) self->n_terms + WETE_FORM(token);
}

static size_t
stride_of(const finder *self, size_t component)
{
	return WETE_MAX(
		wete_slices(wete_row(&self->members, component).n, MOST_DOCUMENTS), 1);
}

static void
count_once(sighting *seen, uint32_t document)
{
	seen->documents += seen->last_document != document + 1;
	seen->last_document = document + 1;
}

/*
 * Once half the slots are used the table takes no more, but by then it has the
 * common phrases.
 */
static void
propose(reader *own, sighting phrase, uint32_t document)
{
	size_t slot = (phrase.hash >> 32) % SLOTS;

	while (own->slots[slot] != 0 &&
		   own->table[own->slots[slot] - 1].hash != phrase.hash)
		slot = (slot + 1) % SLOTS;
	if (own->slots[slot] == 0)
	{
		if (own->filled == SLOTS / 2)
			return;
		own->table[own->filled++] = phrase;
		own->slots[slot] = (uint16_t) own->filled;
	}
	count_once(&own->table[own->slots[slot] - 1], document);
}

/* Look at each phrase that starts at a token, until a word comes twice. */
static void
read_from(const finder *self, reader *own, wete_span rest, uint32_t document)
{
	const uint32_t *tokens = self->wording->tokens + rest.start;
	bool has_top = false;
	uint64_t hash = 0;

	for (uint32_t i = 0, words = 0;
		 i < WETE_MIN(rest.length, LONGEST) && words < WETE_PHRASE_WORDS &&
		 (i == 0 || wete_goes_on(tokens[i]));
		 i++)
	{
		uint32_t found;

		hash = wete_extend_hash(hash, WETE_FORM(tokens[i]) + 1) | 1;
		if (tokens[i] & WETE_IS_STOP_WORD)
			continue;
		if (words++ > 0 && (WETE_FORM(tokens[i]) == WETE_FORM(tokens[0]) ||
							WETE_FORM(tokens[i]) == WETE_FORM(tokens[i - 1])))
			return;
		if (self->opens != NULL)
		{
			if ((found = wete_lexicon_find(&self->numbers, WETE_KEY(hash))) !=
				WETE_NONE)
				count_once(&own->table[found], document);
			continue;
		}
		found = family_of(self, tokens[i]);
		has_top |= found < self->n_terms && own->is_top[found];
		if (has_top)
			propose(own, (sighting){.hash = hash, .span = {rest.start, i + 1}},
					document);
	}
}

static void
read_component(const finder *self, reader *own, size_t component)
{
	wete_sparse members = wete_row(&self->members, component);

	for (uint32_t d = 0; d < members.n; d += stride_of(self, component))
	{
		wete_span span =
			self->wording->spans[self->tags->rows[members.index[d]]];
		const uint32_t *tokens = self->wording->tokens + span.start;
		uint32_t starts[MOST_TOKENS] = {0};
		size_t n = 0;

		/* No branch here: whether a phrase can start cannot be predicted. */
		for (uint32_t i = 0; i < WETE_MIN(span.length, MOST_TOKENS); i++)
		{
			starts[n] = i;
			n += !(tokens[i] & WETE_IS_STOP_WORD) &
				 (self->opens == NULL || self->opens[WETE_FORM(tokens[i])]);
		}
		for (size_t i = 0; i < n; i++)
			read_from(
				self, own,
				(wete_span){span.start + starts[i], span.length - starts[i]},
				d);
	}
}

/* A phrase in one document alone is no name, and may be private. */
static void
propose_task(void *arg, wete_slice slice)
{
	const finder *self = arg;
	reader copy = self->readers[slice.thread];
	reader *own = &copy; /* so that no two threads write to one cache line */
	const uint32_t *top = self->top + slice.begin * TOP_WORDS;
	wete_scored space[2][PROPOSALS];
	wete_best best[] = {{PROPOSALS, 0, space[0]}, {PROPOSALS, 0, space[1]}};

	memset(own->slots, 0, SLOTS * sizeof(uint16_t));
	for (size_t i = 0; i < TOP_WORDS; i++)
		own->is_top[top[i]] = true;
	read_component(self, own, slice.begin);
	for (size_t i = 0; i < TOP_WORDS; i++)
		own->is_top[top[i]] = false;
	for (size_t i = 0; i < own->filled; i++)
		if (own->table[i].documents > 1)
			wete_best_offer(&best[own->table[i].span.length > 1], i,
							(float) own->table[i].documents);
	for (size_t kind = 0; kind < 2; kind++)
		for (size_t i = 0; i < best[kind].n; i++)
			self->proposed[(2 * slice.begin + kind) * PROPOSALS + i] =
				own->table[best[kind].items[i].id];
}

/*
 * A component lists the phrases that it has most of, and its own proposals
 * above all.
 */
static void
count_task(void *arg, wete_slice slice)
{
	const finder *self = arg;
	reader *own = &self->readers[slice.thread];
	size_t n = self->numbers.strings.count;
	uint32_t stride = (uint32_t) stride_of(self, slice.begin);
	wete_best best = {WETE_LISTED_PHRASES, 0,
					  self->listed + slice.begin * WETE_LISTED_PHRASES};

	memset(own->table, 0, n * sizeof(sighting));
	read_component(self, own, slice.begin);
	for (size_t i = 0; i < 2 * PROPOSALS; i++)
	{
		const uint64_t *hash =
			&self->proposed[2 * slice.begin * PROPOSALS + i].hash;

		if (*hash != 0)
			own->table[wete_lexicon_find(&self->numbers, WETE_KEY(*hash))]
				.hash = *hash;
	}
	for (size_t p = 0; p < n; p++)
	{
		own->totals[p] += stride * own->table[p].documents;
		if (own->table[p].documents > 1)
			wete_best_offer(
				&best, p,
				(float) (own->table[p].documents +
						 (own->table[p].hash != 0 ? MOST_DOCUMENTS : 0)));
	}
	for (size_t i = 0; i < best.n; i++)
		best.items[i].score =
			fminf((float) (stride * own->table[best.items[i].id].documents) /
					  (float) self->tags->n,
				  1);
}

static void
add_phrase(wete_heap *heap, wete_phrases *phrases, const finder *self,
		   wete_span span)
{
	const uint32_t *tokens = self->wording->tokens + span.start;
	wete_phrase *facts = &WETE_ITEM(heap, phrases->facts, phrases->texts.count);
	char text[LONGEST * (WETE_MAX_TOKEN_BYTES + 1)];
	size_t length = 0;
	size_t words = 0;

	memset(facts->words, 0xff, sizeof(facts->words));
	for (size_t i = 0; i < span.length; i++)
	{
		wete_string word =
			wete_string_at(&self->wording->forms, WETE_FORM(tokens[i]));

		if (i > 0 && !wete_touches(tokens[i], word))
			text[length++] = ' ';
		memcpy(text + length, word.data,
			   WETE_MIN(word.length, WETE_MAX_TOKEN_BYTES));
		length += WETE_MIN(word.length, WETE_MAX_TOKEN_BYTES);
		if (!(tokens[i] & WETE_IS_STOP_WORD) && words < WETE_PHRASE_WORDS)
			facts->words[words++] = family_of(self, tokens[i]);
	}
	wete_strings_append(heap, &phrases->texts, (wete_string){text, length});
}

static void
find_top_words(wete_heap *heap, finder *self, const wete_model *model,
			   const wete_best *leaders)
{
	const uint32_t *next_form = model->vocabulary.next_form;

	self->family = WETE_NEW(heap, uint32_t, self->n_terms);
	for (uint32_t v = 0; v < self->n_terms; v++)
	{
		self->family[v] = v;
		for (uint32_t other = next_form[v]; other != v;
			 other = next_form[other])
			self->family[v] = WETE_MIN(self->family[v], other);
	}
	self->top = WETE_NEW(heap, uint32_t, self->members.n_rows * TOP_WORDS);
	for (size_t c = 0; c < self->members.n_rows; c++)
		for (size_t i = 0; i < TOP_WORDS; i++)
			self->top[c * TOP_WORDS + i] =
				self->family[leaders[c].items[i % leaders[c].n].id];
}

void
wete_find_key_phrases(const wete_job *job, wete_model *model,
					  const wete_corpus *corpus, const wete_tagging *tags,
					  const wete_best *leaders)
{
	wete_heap heap = wete_begin_heap(job->heap);
	size_t components = model->shape.n_components;
	size_t threads = wete_pool_size(job->pool);
	wete_phrases *phrases = &model->phrases;
	finder self = {&corpus->wording,
				   tags,
				   wete_members(&heap, tags->components, tags->n, components),
				   model->shape.n_words,
				   .readers = WETE_NEW(&heap, reader, threads),
				   .proposed =
					   WETE_NEW0(&heap, sighting, components * 2 * PROPOSALS)};

	assert(model->shape.n_topics == components);
	find_top_words(&heap, &self, model, leaders);
	for (size_t i = 0; i < threads; i++)
		self.readers[i] =
			(reader){WETE_NEW(&heap, sighting,
							  WETE_MAX(SLOTS / 2, components * 2 * PROPOSALS)),
					 0, WETE_NEW(&heap, uint16_t, SLOTS),
					 WETE_NEW0(&heap, bool, self.n_terms),
					 WETE_NEW0(&heap, uint32_t, components * 2 * PROPOSALS)};
	wete_parallel(job->pool, components, 1, propose_task, &self);

	self.opens = WETE_NEW0(&heap, bool, corpus->wording.forms.count);
	for (const sighting *each = self.proposed;
		 each < self.proposed + components * 2 * PROPOSALS; each++)
		if (each->hash != 0 &&
			wete_lexicon_add(&heap, &self.numbers, WETE_KEY(each->hash)) ==
				phrases->texts.count)
		{
			self.opens[WETE_FORM(corpus->wording.tokens[each->span.start])] =
				true;
			add_phrase(job->heap, phrases, &self, each->span);
		}
	self.listed = phrases->listed =
		WETE_NEW0(job->heap, wete_scored, components * WETE_LISTED_PHRASES);
	wete_parallel(job->pool, components, 1, count_task, &self);
	for (size_t p = 0; p < phrases->texts.count; p++)
	{
		uint32_t total = 0;

		for (size_t i = 0; i < threads; i++)
			total += self.readers[i].totals[p];
		phrases->facts[p].rows = fminf((float) total / (float) tags->n, 1);
	}
	wete_end_heap(&heap);
}
