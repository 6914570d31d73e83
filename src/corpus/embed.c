/*
 * embed.c
 *		Giving a corpus the embeddings of its own rows, by a sentence encoder.
 *
 * The encoder reads each row as cleaning left it, with its stop words.  So the
 * tokens go on what the writer said, and not on markup, quotes or signatures;
 * and a sample needs to hold nothing for an encoder's sake.
 */
#include <string.h>

#include "corpus/embed.h"

/*
 * The start of many rows teaches more than the whole of a few.  So every row
 * gets the first number of tokens before any gets more, and beyond the second
 * they add nothing.
 */
#define FEWEST_TOKENS 48
#define MOST_TOKENS 128

/* Each round gives what is left of the budget to the rows that were cut. */
#define SHARING_ROUNDS 3

/* Few words are longer, and this holds more than MOST_TOKENS of any kind. */
#define TEXT_BYTES 4096

/* So many rows are embedded between reports of progress. */
#define ROWS_AT_ONCE 256

void
wete_add_row_text(wete_heap *heap, const wete_encoder *encoder,
				  wete_texts *texts, const wete_corpus *corpus, size_t row,
				  size_t most_tokens)
{
	const wete_wording *wording = &corpus->wording;
	wete_span span = wording->spans[row];
	char text[TEXT_BYTES];
	size_t length = 0;

	for (size_t i = 0; i < span.length; i++)
	{
		uint32_t token = wording->tokens[span.start + i];
		wete_string word = wete_string_at(&wording->forms, WETE_FORM(token));

		if ((token & WETE_MARKS) == WETE_UNWANTED)
			continue;
		if (length + word.length + 2 > sizeof(text))
			break;
		if (length > 0 && (token & WETE_NEW_SENTENCE))
			text[length++] = '.';
		if (length > 0 && !wete_touches(token, word))
			text[length++] = ' ';
		memcpy(text + length, word.data, word.length);
		length += word.length;
	}
	wete_add_text(heap, encoder, texts, (wete_string){text, length},
				  most_tokens);
}

typedef struct choice
{
	wete_heap *heap;
	const wete_encoder *encoder;
	const wete_corpus *corpus;
	size_t budget;
	wete_texts texts;
	uint32_t *of_row; /* as in wete_embeddings */
} choice;

/* A document's copies follow its first row. */
static bool
is_candidate(const wete_corpus *corpus, size_t row)
{
	return corpus->copies[row] > 0 && corpus->wording.spans[row].length > 0;
}

/* A few labelled rows among many would seldom be reached by chance. */
static size_t
kept_for_lessons(const choice *self, size_t each)
{
	size_t kept = 0;

	for (size_t d = 0; d < self->corpus->counts.n_rows; d++)
		if (is_candidate(self->corpus, d) &&
			wete_lesson_of_row(self->corpus, d) != WETE_NONE)
			kept += each;
	return WETE_MIN(kept, self->budget / 2);
}

/*
 * The rows are in random order, so take the first that fit.  Returns how many
 * were cut, or 0 if any was left out.
 */
static size_t
take_rows(choice *self, size_t each)
{
	const wete_corpus *corpus = self->corpus;
	wete_texts *texts = &self->texts;
	size_t kept = kept_for_lessons(self, each);
	bool is_full[2] = {false, false}; /* for rows without a lesson, and with */
	size_t cut = 0;

	texts->n = 0;
	for (size_t d = 0; d < corpus->counts.n_rows; d++)
	{
		bool taught = wete_lesson_of_row(corpus, d) != WETE_NONE;
		size_t before = wete_count_tokens(texts);

		self->of_row[d] =
			d > 0 && corpus->copies[d] == 0 ? self->of_row[d - 1] : WETE_NONE;
		if (!is_candidate(corpus, d) || is_full[taught])
			continue;
		wete_add_row_text(self->heap, self->encoder, texts, corpus, d, each);
		is_full[taught] =
			wete_count_tokens(texts) + (taught ? 0 : kept) > self->budget ||
			texts->n > WETE_MOST_EMBEDDINGS << taught;
		if (is_full[taught])
		{
			texts->n--;
			continue;
		}
		self->of_row[d] = (uint32_t) texts->n - 1;
		kept -= taught ? WETE_MIN(each, kept) : 0;
		cut += wete_count_tokens(texts) - before == each;
	}
	return is_full[0] || is_full[1] ? 0 : cut;
}

static void
choose_texts(choice *self)
{
	size_t each = FEWEST_TOKENS;

	for (int round = 0; round < SHARING_ROUNDS; round++)
	{
		size_t cut = take_rows(self, each);
		size_t left = self->budget - wete_count_tokens(&self->texts);

		if (cut == 0 || left < cut || each == MOST_TOKENS)
			break;
		each = WETE_MIN(each + left / cut, MOST_TOKENS);
	}
}

static void
fill_in(const wete_job *job, const wete_encoder *encoder,
		const wete_texts *texts, wete_embeddings *embeddings)
{
	size_t given = embeddings->given;
	float *floats = WETE_NEW(job->heap, float, ROWS_AT_ONCE *given);

	for (size_t first = 0; first < texts->n; first += ROWS_AT_ONCE)
	{
		wete_texts part = {WETE_MIN(ROWS_AT_ONCE, texts->n - first),
						   texts->start + first, texts->tokens};

		wete_progress(WETE_PHASE_EMBEDDING, first, texts->n);
		wete_embed(job, encoder, &part, floats);
		for (size_t i = 0; i < part.n; i++)
			wete_reduce_embedding(&(wete_body){.embedding = floats + i * given,
											   .dimensions = given},
								  embeddings->values +
									  (first + i) *
										  wete_reduced_dimensions(given));
	}
	wete_free(job->heap, floats);
}

const wete_corpus *
wete_embed_corpus(const wete_job *job, const wete_encoder *encoder,
				  const wete_corpus *corpus, size_t budget)
{
	wete_heap *heap = job->heap;
	size_t given = wete_encoder_dimensions(encoder);
	choice self = {heap, encoder, corpus, .budget = budget};
	wete_corpus *copy;
	size_t n;

	if (corpus->embeddings.given > 0 || corpus->wording.tokens == NULL)
		return corpus;
	self.of_row = WETE_NEW(heap, uint32_t, corpus->counts.n_rows);
	choose_texts(&self);
	n = self.texts.n;

	copy = WETE_NEW(heap, wete_corpus, 1);
	*copy = *corpus;
	copy->embeddings = (wete_embeddings){
		given, n, WETE_NEW(heap, int16_t, n * wete_reduced_dimensions(given)),
		self.of_row, WETE_NEW0(heap, bool, n)};
	fill_in(job, encoder, &self.texts, &copy->embeddings);
	wete_free(heap, self.texts.start);
	wete_free(heap, self.texts.tokens);
	return copy;
}
