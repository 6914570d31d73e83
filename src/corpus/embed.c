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

/* The rows are in random order.  A document's copies follow its first row. */
static bool
is_candidate(const wete_corpus *corpus, size_t row)
{
	return corpus->copies[row] > 0 && corpus->wording.spans[row].length > 0;
}

/* Take as many rows as fit, and return how many of them were cut. */
static size_t
take_rows(wete_heap *heap, const wete_encoder *encoder, wete_texts *texts,
		  const wete_corpus *corpus, size_t each, size_t budget)
{
	size_t cut = 0;

	texts->n = 0;
	for (size_t d = 0;
		 d < corpus->counts.n_rows && texts->n < WETE_MOST_EMBEDDINGS; d++)
	{
		size_t before = wete_count_tokens(texts);

		if (!is_candidate(corpus, d))
			continue;
		wete_add_row_text(heap, encoder, texts, corpus, d, each);
		if (wete_count_tokens(texts) > budget)
		{
			texts->n--;
			return 0;
		}
		cut += wete_count_tokens(texts) - before == each;
	}
	return cut;
}

static wete_texts
choose_texts(wete_heap *heap, const wete_encoder *encoder,
			 const wete_corpus *corpus, size_t budget)
{
	wete_texts texts = {0};
	size_t each = FEWEST_TOKENS;

	for (int round = 0; round < SHARING_ROUNDS; round++)
	{
		size_t cut = take_rows(heap, encoder, &texts, corpus, each, budget);
		size_t more = cut > 0 ? (budget - wete_count_tokens(&texts)) / cut : 0;

		if (more == 0 || each == MOST_TOKENS)
			break;
		each = WETE_MIN(each + more, MOST_TOKENS);
	}
	return texts;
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
	wete_corpus *copy;
	wete_texts texts;
	uint32_t *of_row;

	if (corpus->embeddings.given > 0 || corpus->wording.tokens == NULL)
		return corpus;
	texts = choose_texts(heap, encoder, corpus, budget);
	of_row = WETE_NEW(heap, uint32_t, corpus->counts.n_rows);
	for (uint32_t d = 0, n = 0; d < corpus->counts.n_rows; d++)
		if (d > 0 && corpus->copies[d] == 0)
			of_row[d] = of_row[d - 1];
		else
			of_row[d] =
				is_candidate(corpus, d) && n < texts.n ? n++ : WETE_NONE;

	copy = WETE_NEW(heap, wete_corpus, 1);
	*copy = *corpus;
	copy->embeddings = (wete_embeddings){
		given, texts.n,
		WETE_NEW(heap, int16_t, texts.n * wete_reduced_dimensions(given)),
		of_row, WETE_NEW0(heap, bool, texts.n)};
	fill_in(job, encoder, &texts, &copy->embeddings);
	wete_free(heap, texts.start);
	wete_free(heap, texts.tokens);
	return copy;
}
