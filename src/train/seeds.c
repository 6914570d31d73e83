/*
 * seeds.c
 *		From the user's seed words and phrases to the pins of k-means.
 */
#include <string.h>

#include "train/seeds.h"
#include "text/read.h"
#include "model/topics.h"

/*
 * A seed word is given so many documents, but a list no more than half of an
 * average topic.  They must be enough for landmarks of their own, to draw a
 * text that has only the word.  Many more would bring in other themes.
 */
#define PINNED 30

bool
wete_add_seed(wete_heap *heap, wete_seeds *seeds,
			  const wete_vocabulary *vocabulary, wete_string phrase,
			  uint32_t topic)
{
	wete_terms terms = wete_terms_of(heap, vocabulary, phrase);

	for (size_t i = 0; i < terms.n; i++, seeds->n++)
	{
		WETE_ITEM(heap, seeds->terms, seeds->n) = terms.items[i];
		WETE_ITEM(heap, seeds->topics, seeds->n) = topic;
	}
	wete_free(heap, terms.items);
	return terms.n > 0;
}

wete_matrix
wete_seed_weights(wete_heap *heap, const wete_seeds *seeds, size_t topics,
				  size_t words)
{
	wete_matrix weights = wete_members(heap, seeds->topics, seeds->n, topics);

	weights.n_columns = words;
	for (size_t e = 0; e < seeds->n; e++)
		weights.column[e] = seeds->terms[weights.column[e]];
	return weights;
}

static uint32_t *
no_pins(wete_heap *heap, size_t n)
{
	return memset(WETE_NEW(heap, uint32_t, n), 0xff, n * sizeof(uint32_t));
}

uint32_t *
wete_pin_words(wete_heap *heap, const wete_matrix *weights)
{
	uint32_t *pins = no_pins(heap, weights->n_columns);

	for (uint32_t k = 0; k < weights->n_rows; k++)
		for (size_t e = weights->start[k]; e < weights->start[k + 1]; e++)
			pins[weights->column[e]] = k;
	return pins;
}

/* The same entries, each in a row of its own. */
static wete_matrix
word_by_word(wete_heap *heap, const wete_matrix *weights)
{
	wete_matrix words = *weights;

	words.n_rows = wete_entries(weights);
	words.start = WETE_NEW(heap, size_t, words.n_rows + 1);
	for (size_t e = 0; e <= words.n_rows; e++)
		words.start[e] = e;
	return words;
}

/*
 * The seeds' own point would make a poor anchor.  It is not smoothed as the
 * documents are, so a free centre would lie closer to them and take them.  Each
 * word pins its own documents, since those nearest to a whole list may all be
 * of one of its words.  A document that two topics claim goes to the nearer.
 */
uint32_t *
wete_pin_documents(const wete_starter *self, const wete_matrix *weights,
				   const wete_start *start, wete_points points)
{
	wete_heap *heap = self->job->heap;
	wete_matrix words = word_by_word(heap, weights);
	wete_points seeds = wete_place_rows(self, &start->landmarks, &words, NULL);
	size_t room = wete_slices(points.n, 2 * start->components);
	uint32_t *pins = no_pins(heap, points.n);
	float *claim = WETE_NEW0(heap, float, points.n);

	for (uint32_t e = 0, k = 0; e < seeds.n; e++)
	{
		wete_scored items[PINNED];
		wete_best nearest;

		while (e >= weights->start[k + 1])
			k++;
		nearest = (wete_best){
			WETE_MIN(wete_slices(room, wete_row(weights, k).n), PINNED), 0,
			items};
		wete_check_interrupts();
		for (size_t i = 0; i < points.n; i++)
			wete_best_offer(&nearest, i,
							self->job->kernels->dot(wete_point_at(seeds, e),
													wete_point_at(points, i),
													points.width));
		for (const wete_scored *each = items; each < items + nearest.n; each++)
			if (each->score > claim[each->id])
			{
				claim[each->id] = each->score;
				pins[each->id] = k;
			}
	}
	wete_free(heap, words.start);
	wete_free(heap, seeds.values);
	wete_free(heap, claim);
	return pins;
}
