/*
 * excerpt.c
 *		Finding the part of a text that is worth showing.
 */
#include "report/exhibits.h"
#include "text/read.h"
#include "tokeniser/markup.h"
#include "tokeniser/plain.h"

/* A sentence or two.  Passages end with a sentence where they can. */
#define PASSAGE_WORDS 30

/* Of a book, only so many are looked at, so it costs what a chapter does. */
#define MOST_PASSAGES 200

/* A text that is hardly longer than a line or two is shown from its start. */
#define SHORT_BYTES 300

wete_string
wete_clipped(wete_string text, size_t bytes)
{
	if (text.length <= bytes)
		return text;
	while (bytes > 0 && (text.data[bytes] & 0xc0) == 0x80)
		bytes--;
	return (wete_string){text.data, bytes};
}

static size_t
count_terms(wete_heap *heap, wete_scorer *scorer, wete_string text)
{
	return wete_count_body(heap, scorer, &(wete_body){.text = text}).n;
}

/*
 * The model's terms show which parts it has read.  Last lines that may be a
 * signature are shown if they add any, and quotes if nothing else has any.
 */
wete_string
wete_text_to_show(wete_heap *heap, wete_scorer *scorer, wete_string text)
{
	const wete_glossary *glossary = &scorer->model->vocabulary.glossary;
	const wete_tokeniser *tokeniser = &glossary->reading.tokeniser;
	size_t terms;

	if (wete_edition_of(glossary) < 3 || glossary->reading.keeps_boilerplate)
		return wete_plain_text(heap, tokeniser, text, WETE_ALL_WORDS);
	terms = count_terms(heap, scorer, text);
	for (wete_extent extent = terms > 0 ? WETE_SURE_WORDS : WETE_OWN_WORDS;;
		 extent++)
	{
		wete_string plain = wete_plain_text(heap, tokeniser, text, extent);

		if (extent == WETE_ALL_WORDS ||
			(plain.length > 0 &&
			 count_terms(heap, scorer, plain) >=
				 (extent == WETE_SURE_WORDS ? terms : terms > 0)))
			return plain;
		wete_free(heap, (char *) plain.data);
	}
}

/*
 * Each word counts once, by how much more it belongs to the topic than to the
 * text at large.
 */
static float
evidence_for(wete_scorer *scorer, wete_sparse counts, size_t component)
{
	wete_model *model = scorer->model;
	float sum = 0;

	for (size_t i = 0; i < counts.n; i++)
		sum += logf(0.5F + wete_affinities(model, counts.index[i])[component] *
							   model->derived.inverse_z[component] *
							   wete_prior(model, counts.index[i]) /
							   model->vocabulary.frequency[counts.index[i]]);
	return sum;
}

/* The passages from this one on that fit; or else its words that do. */
static wete_string
excerpt_from(wete_string text, const size_t *starts, size_t n)
{
	wete_string rest = {text.data + starts[0], text.length - starts[0]};
	size_t length = wete_clipped(rest, WETE_EXCERPT_BYTES).length;
	size_t fitting = 0;

	while (fitting < n && starts[fitting + 1] - starts[0] <= length)
		fitting++;
	if (fitting > 0)
		return (wete_string){rest.data, starts[fitting] - starts[0]};
	for (size_t end = length; end > length / 2; end--)
		if (wete_is_space(rest.data[end]))
			return (wete_string){rest.data, end};
	return (wete_string){rest.data, length};
}

wete_string
wete_best_excerpt(wete_heap *heap, wete_scorer *scorer, wete_string text,
				  size_t topic)
{
	const wete_model *model = scorer->model;
	wete_glossary glossary = model->vocabulary.glossary;
	float most = -INFINITY;
	size_t best = 0;
	size_t *starts;
	size_t n;

	if (text.length <= SHORT_BYTES)
		return text;
	glossary.reading.passage = PASSAGE_WORDS;
	starts =
		wete_passage_starts(heap, &glossary, &(wete_body){.text = text}, &n);
	for (size_t i = 0; i < n; i += wete_slices(n, MOST_PASSAGES))
	{
		wete_string passage = wete_clipped(
			(wete_string){text.data + starts[i], starts[i + 1] - starts[i]},
			4 * (size_t) WETE_EXCERPT_BYTES);
		wete_sparse counts =
			wete_count_body(heap, scorer, &(wete_body){.text = passage});

		for (size_t c = 0; c < model->shape.n_components; c++)
		{
			float evidence = model->topic_of[c] == topic
								 ? evidence_for(scorer, counts, c)
								 : -INFINITY;

			if (evidence > most)
			{
				most = evidence;
				best = i;
			}
		}
	}
	text = wete_trimmed(excerpt_from(text, starts + best, n - best));
	wete_free(heap, starts);
	return text;
}
