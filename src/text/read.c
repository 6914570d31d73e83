/*
 * read.c
 *		From a document to a model's terms, by the model's own edition.
 */
#include <string.h>

#include "text/batch.h"
#include "text/read.h"
#include "text/sequence.h"

/* Most documents have no more words than this, and need no allocation. */
#define STACK_WORDS 1024

typedef struct reader
{
	wete_heap *heap;
	const wete_glossary *glossary;
	bool ready_made;
	bool dotless;
	wete_term_stream stream;
	size_t unknown; /* words, in edition 1 */

	wete_sequence row;
	size_t room;
	wete_opening *opening; /* NULL unless it is wanted */
	wete_word_batch batch; /* the row's last words, which lack their numbers */
	uint32_t on_stack[STACK_WORDS];
} reader;

static void
begin_reading(reader *self, wete_heap *heap, const wete_glossary *glossary,
			  const wete_body *body)
{
	self->heap = heap;
	self->glossary = glossary;
	self->ready_made = body->ready_made;
	self->dotless = wete_has_dotless_i(glossary->language);
	self->row = (wete_sequence){.tokens = self->on_stack};
	self->room = STACK_WORDS;
	self->batch.count = self->batch.offsets[0] = 0;
	self->unknown = 0;
	self->opening = NULL;
}

static void
stream_word(void *arg, wete_string word, uint32_t marks, size_t place)
{
	reader *self = arg;
	wete_word_buffer buffer;
	uint32_t unit;

	(void) place;
	if (!self->ready_made)
		word = wete_localise(word, self->dotless, buffer);
	unit = wete_unit_of(self->glossary, word);
	self->unknown +=
		unit == WETE_NONE &&
		wete_lexicon_find(&self->glossary->spellings.keys, word) == WETE_NONE;
	wete_push_unit(&self->stream, unit, marks & WETE_ADJACENT);
}

static void
make_room(reader *self, size_t more)
{
	wete_sequence *row = &self->row;

	if (row->n + more <= self->room)
		return;
	self->room *= 2;
	if (row->tokens == self->on_stack)
		row->tokens = memcpy(WETE_NEW(self->heap, uint32_t, self->room),
							 self->on_stack, sizeof(self->on_stack));
	else
		WETE_GROW(self->heap, row->tokens, self->room);
	if (row->places != NULL)
		WETE_GROW(self->heap, row->places, self->room);
}

/*
 * A word that is known only by its stem is numbered after the spellings, by its
 * unit.
 */
static uint32_t
number_by_stem(const wete_glossary *glossary, wete_string word)
{
	uint64_t number = (uint64_t) wete_unit_by_stem(glossary, word) +
					  glossary->spellings.keys.strings.count;

	return number < WETE_MAX_FORMS ? (uint32_t) number : WETE_UNKNOWN;
}

/* A form with a capital I is no spelling, so it may be known all the same. */
static uint32_t
number_of_stranger(const reader *self, wete_string form)
{
	wete_word_buffer buffer;
	wete_string word = wete_localise(form, self->dotless, buffer);
	uint32_t number =
		word.data == buffer
			? wete_lexicon_find(&self->glossary->spellings.keys, word)
			: WETE_NONE;

	return number != WETE_NONE ? number : number_by_stem(self->glossary, word);
}

static void
number_batch(reader *self)
{
	const wete_glossary *glossary = self->glossary;
	wete_strings words =
		wete_look_up_batch(&self->batch, &glossary->spellings.keys);
	uint32_t *tokens = self->row.tokens + self->row.n - words.count;

	for (size_t i = 0; i < words.count; i++)
	{
		uint32_t number = self->batch.numbers[i];

		if (number == WETE_NONE)
			number = number_of_stranger(self, wete_string_at(&words, i));
		else
		{
			__builtin_prefetch(&glossary->traits[number]);
			__builtin_prefetch(&glossary->spellings.values[number]);
		}
		tokens[i] |= number;
	}
	make_room(self, WETE_LOOKUPS);
}

static inline void
add_token(reader *self, uint32_t token, size_t place)
{
	wete_sequence *row = &self->row;

	if (row->places != NULL)
		row->places[row->n] = place;
	row->tokens[row->n++] = token;
	row->marks |= token & WETE_MARKS;
}

/* There is always room for a batch, so that most words need no check. */
static void
collect_word(void *arg, wete_string word, uint32_t marks, size_t place)
{
	reader *self = arg;

	add_token(self, marks, place);
	if (wete_queue_word(&self->batch, word))
		number_batch(self);
}

/* It is used as given, so "us" is the term if there is one. */
static void
collect_ready_made(void *arg, wete_string word, uint32_t marks, size_t place)
{
	reader *self = arg;
	const wete_glossary *glossary = self->glossary;
	uint32_t number = wete_lexicon_find(&glossary->spellings.keys, word);

	if (number == WETE_NONE)
		number = number_by_stem(glossary, word);
	if (glossary->reading.n_languages <= 1)
		marks |= WETE_NAME;
	add_token(self, marks | number, place);
	make_room(self, 1);
}

static void
keep_opening(const reader *self)
{
	wete_opening *opening = self->opening;

	opening->n = WETE_MIN(self->row.n, WETE_CUE_WORDS);
	for (size_t i = 0; i < opening->n; i++)
		opening->words[i] = wete_word_cue(self->glossary, self->row.tokens[i]);
}

static void
read_row(reader *self, const wete_body *body)
{
	const wete_glossary *glossary = self->glossary;
	wete_sequence *row = &self->row;
	uint8_t on_stack[2 * STACK_WORDS];
	uint8_t *scratch = on_stack;
	wete_layout layout = {0};

	wete_tokenise_with_roles(
		self->heap, &glossary->reading.tokeniser, body,
		body->ready_made ? collect_ready_made : collect_word, self, &layout);
	number_batch(self);
	if (row->n > STACK_WORDS)
		scratch = WETE_NEW(self->heap, uint8_t, 2 * row->n);
	row->covered = body->ready_made ? NULL : scratch;
	row->roles = wete_expand_layout(layout, scratch + row->n, row->n);
	for (wete_step step = 0; step < WETE_N_STEPS; step++)
	{
		if (step == WETE_STEP_OF_CUES && self->opening != NULL)
			keep_opening(self);
		wete_take_step(glossary, row, step);
	}
	wete_free(self->heap, layout.changes);
	if (scratch != on_stack)
		wete_free(self->heap, scratch);
	row->covered = row->roles = NULL;
}

static void
end_reading(reader *self)
{
	if (self->row.tokens != self->on_stack)
		wete_free(self->heap, self->row.tokens);
}

static uint32_t
unit_of_token(const wete_glossary *glossary, uint32_t token)
{
	uint32_t number = WETE_FORM(token);
	uint32_t n_spellings = glossary->spellings.keys.strings.count;
	static const uint32_t none = WETE_NONE;

	if (number - n_spellings < WETE_MAX_FORMS - n_spellings)
		return number - n_spellings;
	return *(number < n_spellings ? &glossary->spellings.values[number]
								  : &none);
}

/*
 * Give the sink the terms of a passage, whose tokens are used up.  Half the
 * words are no terms, in no pattern that a branch could predict, so those go
 * first.
 */
static void
pass_on(wete_term_stream *stream, uint32_t *tokens, size_t n)
{
	const wete_glossary *glossary = stream->glossary;
	size_t kept = 0;

	if (glossary->phrases.keys.strings.count > 0)
	{
		for (size_t i = 0; i < n; i++)
		{
			wete_poll(i + 1);
			wete_push_unit(stream, unit_of_token(glossary, tokens[i]),
						   tokens[i] & WETE_ADJACENT);
		}
		wete_push_unit(stream, WETE_NONE, false);
		return;
	}
	for (size_t i = 0; i < n; i++)
	{
		tokens[kept] = unit_of_token(glossary, tokens[i]);
		kept += tokens[kept] < glossary->n_terms;
	}
	for (size_t i = 0; i < kept; i++)
	{
		wete_poll(i + 1);
		stream->sink(stream->arg, tokens[i]);
	}
}

bool
wete_read_passages(wete_heap *heap, const wete_glossary *glossary,
				   const wete_body *body, wete_term_sink sink,
				   void (*end_passage)(void *arg, bool whole, size_t unknown),
				   wete_opening *opening, void *arg)
{
	reader self;
	wete_sequence *row = &self.row;

	begin_reading(&self, heap, glossary, body);
	self.stream = (wete_term_stream){glossary, sink, arg, WETE_NONE};
	if (wete_edition_of(glossary) == 1)
	{
		wete_tokenise(heap, &wete_first_tokeniser, body, stream_word, &self);
		wete_push_unit(&self.stream, WETE_NONE, false);
		if (end_passage != NULL)
			end_passage(arg, true, self.unknown);
		return true;
	}

	self.opening = opening;
	read_row(&self, body);
	for (size_t i = 0; i < row->n;)
	{
		size_t end = wete_passage_end(row, i, glossary->reading.passage);
		size_t unknown = 0;

		for (size_t j = i; end_passage != NULL && j < end; j++)
			unknown += WETE_FORM(row->tokens[j]) == WETE_UNKNOWN;
		pass_on(&self.stream, row->tokens + i, end - i);
		if (end_passage != NULL)
			end_passage(arg, end - i == row->n, unknown);
		i = end;
	}
	end_reading(&self);
	return row->n > 0 || wete_edition_of(glossary) < 3 || wete_is_blank(body);
}

void
wete_read_terms(wete_heap *heap, const wete_glossary *glossary,
				const wete_body *body, wete_term_sink sink, void *arg)
{
	wete_read_passages(heap, glossary, body, sink, NULL, NULL, arg);
}

static void
list_term(void *arg, uint32_t term)
{
	wete_terms *list = arg;

	WETE_ITEM(list->heap, list->items, list->n) = term;
	list->n++;
}

wete_terms
wete_list_terms(wete_heap *heap, const wete_glossary *glossary,
				const wete_body *body)
{
	wete_terms list = {.heap = heap};

	wete_read_terms(heap, glossary, body, list_term, &list);
	return list;
}

/*
 * Edition 1 knows no sentences, so its models borrow the cuts of an empty one.
 */
size_t *
wete_passage_starts(wete_heap *heap, const wete_glossary *glossary,
					const wete_body *body, size_t *n)
{
	static const wete_glossary empty = {.reading.tokeniser.edition = 2};
	size_t size = glossary->reading.passage ? glossary->reading.passage
											: WETE_USUAL_PASSAGE;
	size_t *starts = WETE_NEW0(heap, size_t, 2);
	reader self;

	begin_reading(&self, heap,
				  wete_edition_of(glossary) == 1 ? &empty : glossary, body);
	self.row.places = WETE_NEW(heap, size_t, self.room);
	read_row(&self, body);
	*n = 1;
	for (size_t i = wete_passage_end(&self.row, 0, size); i < self.row.n;
		 i = wete_passage_end(&self.row, i, size))
	{
		wete_poll(*n);
		if (self.row.places[i] > starts[*n - 1])
		{
			WETE_GROW(heap, starts, *n + 2);
			starts[(*n)++] = self.row.places[i];
		}
	}
	if (!body->ready_made)
		wete_find_places(heap, body->text, starts, *n);
	starts[*n] = body->ready_made ? body->n_tokens : body->text.length;
	wete_free(heap, self.row.places);
	end_reading(&self);
	return starts;
}
