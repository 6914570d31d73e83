/*
 * words.c
 *		Read a document's words into a sample, and thin one that is too long.
 */
#include <string.h>

#include "base/limits.h"
#include "sample/bounds.h"
#include "sample/words.h"
#include "text/batch.h"

/* Long documents are thinned in runs of a paragraph, to keep phrases whole. */
#define RUN 64

/*
 * A text of fewer bytes, or a list of a tenth as many tokens, is under every
 * bound on a document, so it is never thinned.
 */
#define LONG_TEXT 200000

void
wete_renumber_words(wete_heap *heap, wete_document *document,
					const wete_strings *from, wete_lexicon *to,
					uint32_t *numbers)
{
	wete_check_interrupts();
	for (uint32_t i = 0; i < document->length; i++)
	{
		uint32_t form = WETE_FORM(document->tokens[i]);

		if (numbers[form] == 0)
			numbers[form] =
				wete_add_form(heap, to, wete_string_at(from, form)) + 1;
		document->tokens[i] =
			(document->tokens[i] & WETE_MARKS) | (numbers[form] - 1);
	}
}

typedef struct collector
{
	wete_sample *sample;
	wete_lexicon *forms; /* the sample's, or for a long document its own */
	wete_document document;
	size_t seen;
	size_t stride; /* one run in this many is kept; a power of two */
} collector;

/* One document may take half of a sample. */
static bool
is_full(const collector *self)
{
	const wete_sample *sample = self->sample;
	wete_contents held = {1, self->document.length, 0, &self->forms->strings};

	if (sample->tokeniser.edition == 1)
		return held.tokens == WETE_MAX_DOCUMENT_TOKENS;
	return self->forms != &sample->forms && sample->facts.max_documents != 0 &&
		   wete_bytes_of(held) > wete_most_bytes(sample) / 2;
}

/* Move a long document's words to another lexicon, and free its own. */
static void
move_forms(collector *self, wete_lexicon *to)
{
	wete_heap *heap = self->sample->heap;
	uint32_t *numbers = WETE_NEW0(heap, uint32_t, self->forms->strings.count);

	wete_renumber_words(heap, &self->document, &self->forms->strings, to,
						numbers);
	wete_free(heap, numbers);
	wete_lexicon_free(heap, self->forms);
}

static void
thin(collector *self)
{
	uint32_t *tokens = self->document.tokens;
	wete_lexicon left = {0};

	assert(self->forms != &self->sample->forms);
	self->document.length /= 2;
	self->stride *= 2;
	for (size_t at = RUN; at < self->document.length; at += RUN)
		memcpy(tokens + at, tokens + 2 * at, RUN * sizeof(uint32_t));
	move_forms(self, &left);
	*self->forms = left;
}

static void
collect(void *arg, wete_string word, uint32_t marks, size_t place)
{
	collector *self = arg;
	wete_sample *sample = self->sample;
	wete_document *document = &self->document;
	size_t position = self->seen++;

	(void) place;
	if (position / RUN & (self->stride - 1))
		return;
	if (document->length % (2 * RUN) == 0 && is_full(self))
		thin(self);
	if (word.length > WETE_MAX_TOKEN_BYTES)
		wete_raise(
			WETE_PAST_LIMIT, "token is too long",
			WETE_FORMAT("It has %zu bytes, and the limit is %d.", word.length,
						WETE_MAX_TOKEN_BYTES),
			"To have wete split a document into words, pass it as text.");
	document->tokens =
		WETE_GROW(sample->heap, sample->scratch, (size_t) document->length + 1);
	document->tokens[document->length++] =
		wete_add_form(sample->heap, self->forms, word) | marks;
}

static bool
is_long(const wete_body *body)
{
	return body->ready_made ? body->n_tokens > LONG_TEXT / 10
							: body->text.length > LONG_TEXT;
}

void
wete_read_words(wete_sample *sample, const wete_body *body,
				wete_document *document)
{
	wete_lexicon own = {0};
	collector self = {sample, is_long(body) ? &own : &sample->forms, *document,
					  .stride = 1};

	self.document.numbers =
		wete_tokenise_with_roles(sample->heap, &sample->tokeniser, body,
								 collect, &self, &self.document.layout);
	if (self.stride > 1)
		self.document.layout.n = 0; /* its positions no longer hold */
	if (is_long(body))
		move_forms(&self, &sample->forms);
	*document = self.document;
}

typedef struct drafter
{
	wete_heap *heap;
	const wete_lexicon *forms;
	wete_draft *draft;
	uint32_t marks[WETE_LOOKUPS]; /* of the words in the batch */
	wete_word_batch batch;
} drafter;

static void
look_up_words(drafter *self)
{
	wete_draft *draft = self->draft;
	wete_document *document = &draft->document;
	wete_strings words = wete_look_up_batch(&self->batch, self->forms);

	WETE_GROW(self->heap, document->tokens, document->length + words.count);
	for (uint32_t i = 0; i < words.count; i++)
	{
		uint32_t number = self->batch.numbers[i];

		if (number == WETE_NONE)
		{
			WETE_ITEM(self->heap, draft->places, draft->new_words.count) =
				document->length + i;
			wete_strings_append(self->heap, &draft->new_words,
								wete_string_at(&words, i));
			number = 0;
		}
		document->tokens[document->length + i] = self->marks[i] | number;
	}
	document->length += words.count;
}

static void
draft_word(void *arg, wete_string word, uint32_t marks, size_t place)
{
	drafter *self = arg;

	(void) place;
	self->marks[self->batch.count] = marks;
	if (wete_queue_word(&self->batch, word))
		look_up_words(self);
}

bool
wete_can_draft(const wete_sample *sample, const wete_body *body)
{
	return !is_long(body) && !body->ready_made && sample->tokeniser.edition > 1;
}

wete_draft *
wete_draft_words(wete_heap *heap, const wete_sample *sample, wete_string text,
				 const wete_document *document)
{
	wete_draft *draft = WETE_NEW(heap, wete_draft, 1);
	drafter self;

	*draft = (wete_draft){.document = *document};
	self.heap = heap;
	self.forms = &sample->forms;
	self.draft = draft;
	self.batch.count = self.batch.offsets[0] = 0;

	/* Prose needs no more room than this. */
	draft->document.tokens = WETE_NEW(heap, uint32_t, text.length / 4);
	draft->document.numbers = wete_tokenise_with_roles(
		heap, &sample->tokeniser, &(wete_body){.text = text}, draft_word, &self,
		&draft->document.layout);
	look_up_words(&self);
	draft->numbers = WETE_NEW(heap, uint32_t, draft->new_words.count);
	return draft;
}

void
wete_add_new_forms(wete_sample *sample, wete_draft *draft)
{
	wete_lexicon_add_all(sample->heap, &sample->forms, &draft->new_words,
						 draft->numbers);
	wete_check_forms(sample->forms.strings.count);
	for (size_t i = 0; i < draft->new_words.count; i++)
		draft->document.tokens[draft->places[i]] |= draft->numbers[i];
}
