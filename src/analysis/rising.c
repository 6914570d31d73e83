/*
 * rising.c
 *		Which words are in more rows than an old model would expect.
 */
#include <math.h>

#include "analysis/rising.h"
#include "text/read.h"
#include "model/topics.h"

wete_matrix
wete_translate_terms(wete_heap *heap, const wete_vocabulary *old,
					 const wete_vocabulary *now)
{
	wete_matrix matrix = wete_matrix_create(heap, now->glossary.n_terms,
											old->glossary.n_terms, 0);

	for (size_t v = 0, at = 0; v < matrix.n_rows; matrix.start[++v] = at)
	{
		wete_terms terms =
			wete_terms_of(heap, old, wete_string_at(&now->terms.strings, v));

		wete_poll(v);
		for (size_t i = 0; i < terms.n; i++, at++)
		{
			WETE_ITEM(heap, matrix.column, at) = terms.items[i];
			WETE_ITEM(heap, matrix.value, at) = 1;
		}
		wete_free(heap, terms.items);
	}
	return matrix;
}

/*
 * A word that the old model lacks was in fewer rows than min_df, or, if the
 * vocabulary is full, than its rarest word.
 */
static double
rows_of_missing(const wete_model *old, wete_cutoffs cutoffs)
{
	int64_t rarest = INT64_MAX;

	/* Not fmin(): GCC 12 for arm64 crashes when it vectorises that here. */
	for (size_t v = 0; v < old->shape.n_words; v++)
		rarest = WETE_MIN(rarest, old->vocabulary.rows[v]);
	if (old->shape.n_words < cutoffs.max_words)
		rarest = WETE_MIN(rarest, cutoffs.min_df);
	return fmax((double) rarest - 1, 0.5);
}

static void
note_word(void *arg, wete_string word, uint32_t marks, size_t place)
{
	(void) word;
	(void) marks;
	(void) place;
	*(bool *) arg = true;
}

/*
 * Did the old model leave a word out on purpose, or could it not have read it?
 */
static bool
was_hidden(wete_heap *heap, const wete_glossary *old, wete_string word)
{
	uint32_t spelling = wete_lexicon_find(&old->spellings.keys, word);
	bool readable = false;

	if (spelling != WETE_NONE)
		return old->traits == NULL || old->traits[spelling].stop != 0 ||
			   (old->traits[spelling].flags &
				(WETE_IS_RULED_OUT | WETE_IS_REPEATED));
	wete_tokenise(heap, &old->reading.tokeniser, &(wete_body){.text = word},
				  note_word, &readable);
	return !readable;
}

wete_rise *
wete_measure_rises(wete_heap *heap, const wete_model *old, wete_cutoffs cutoffs,
				   bool since_learnt, const wete_vocabulary *now, double rows,
				   const wete_matrix *translation)
{
	wete_rise *rises = WETE_NEW(heap, wete_rise, now->glossary.n_terms);
	double last = fmax((double) old->history.rows_used, 1);
	double first = since_learnt ? fmax((double) old->past.age.rows, 1) : last;
	double missing = rows_of_missing(old, cutoffs);

	for (size_t v = 0; v < now->glossary.n_terms; v++)
	{
		wete_sparse before = wete_row(translation, v);
		uint32_t held = before.n > 0 ? UINT32_MAX : 0;
		double usual = 1;
		double expected;

		wete_poll(v);
		for (const uint32_t *u = before.index; u < before.index + before.n; u++)
		{
			double share = since_learnt ? old->past.usual[*u]
										: old->vocabulary.rows[*u] / last;

			held = WETE_MIN(held, old->vocabulary.rows[*u]);
			usual = WETE_MIN(usual, share);
		}
		if (held == 0)
			usual = was_hidden(heap, &old->vocabulary.glossary,
							   wete_string_at(&now->terms.strings, v))
						? now->rows[v] / rows
						: missing / last;

		/* Half a row, as a word not seen is rare but not impossible. */
		usual = fmax(usual, 0.5 / fmax(first, last));
		expected = usual * rows;

		/*
		 * The old count is uncertain too, and more so the more the table has
		 * grown.
		 */
		rises[v] =
			(wete_rise){held, (float) (now->rows[v] / expected),
						(float) ((now->rows[v] - expected) /
								 sqrt(expected * fmax(rows / first, 1) + 1)),
						(float) usual, usual * first < missing + 0.5};
	}
	return rises;
}
