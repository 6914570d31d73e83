/*
 * gone.c
 *		Finding the topics whose theme has left the table.
 *
 * Such a topic may still have many rows, if a new theme has come at the same
 * time and the old model has nowhere better to put it.  Its words tell.
 */
#include "inherit/inherit.h"

/*
 * A theme has gone if its topic's rows have under this part of the uses of its
 * own words.  One that has changed half of its words is well above that.
 */
#define LEFT 0.25F

/* The place in its list of the component that uses a word most. */
static size_t
best_use(const wete_fit_tables *fit, const wete_word_uses *uses)
{
	size_t best = 0;

	for (size_t j = 1; j < WETE_USES; j++)
		if ((float) uses->documents[j] / fit->sizes[uses->component[j]] >
			(float) uses->documents[best] / fit->sizes[uses->component[best]])
			best = j;
	return best;
}

bool *
wete_find_gone(const wete_starter *starter, const wete_inheritance *old,
			   const uint32_t *rows, size_t n)
{
	wete_heap *heap = starter->job->heap;
	const wete_matrix *counts = &starter->corpus->counts;
	bool *gone = WETE_NEW0(heap, bool, old->topics);
	float scale = fminf((float) n / fmaxf(old->all_founders, 1), 1);
	float *sought;
	float *left;
	uint32_t *owner;

	if (old->fit.uses == NULL)
		return gone;
	sought = WETE_NEW0(heap, float, counts->n_columns + old->topics);
	left = sought + counts->n_columns;
	owner = WETE_NEW(heap, uint32_t, counts->n_columns);
	for (size_t v = 0; v < counts->n_columns; v++)
	{
		const wete_word_uses *uses = &old->fit.uses[v];
		size_t best = best_use(&old->fit, uses);

		owner[v] = uses->component[best];
		sought[v] = scale * (float) uses->documents[best];
	}

	/* Each use that is found is taken off those that are looked for. */
	for (size_t i = 0; i < n; i++)
	{
		wete_sparse row = wete_row(counts, rows[i]);
		uint32_t c = old->component_of[rows[i]];

		wete_poll(i);
		for (const uint32_t *v = row.index; v < row.index + row.n; v++)
			if (owner[*v] == c && sought[*v] > 0)
			{
				left[old->topic_of[c]] += fminf(sought[*v], 1);
				sought[*v]--;
			}
	}
	for (size_t k = 0; k < old->topics; k++)
		gone[k] = left[k] < LEFT * scale * old->own_uses[k];
	wete_free(heap, owner);
	wete_free(heap, sought);
	return gone;
}

float *
wete_count_own_uses(wete_heap *heap, const wete_fit_tables *fit, size_t words,
					const uint32_t *topic_of, size_t topics)
{
	float *sums = WETE_NEW0(heap, float, topics);

	for (size_t v = 0; fit->uses != NULL && v < words; v++)
	{
		const wete_word_uses *uses = &fit->uses[v];
		size_t best = best_use(fit, uses);

		sums[topic_of[uses->component[best]]] += (float) uses->documents[best];
	}
	return sums;
}
