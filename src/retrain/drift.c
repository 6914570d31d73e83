/*
 * drift.c
 *		Telling when a topic is no longer what it was named for.
 *
 * A topic's portrait is the words that marked its rows when it was named.  It
 * is made of plain counts, so relearning the weights does not change it.
 */
#include <string.h>

#include "retrain/stages.h"

/*
 * A topic has drifted once its rows use those words under this much as often.
 */
#define FAITHFUL 0.5F

/*
 * The markers are the words that chance favoured, and will seem to fall in any
 * other sample.  So each count gets this many standard deviations more.
 */
#define ALLOWANCE 0.5F

static wete_portrait *
draw_portraits(wete_heap *heap, const wete_model *model)
{
	size_t components = model->shape.n_components;
	wete_portrait *portraits = WETE_NEW(heap, wete_portrait, components);
	wete_best *best = WETE_NEW(heap, wete_best, components);

	for (size_t c = 0; c < components; c++)
	{
		portraits[c].drifted_at = 0;
		portraits[c].size = model->fit.uses != NULL ? model->fit.sizes[c] : 0;
		for (size_t i = 0; i < WETE_MARKERS; i++)
			portraits[c].markers[i] = (wete_scored){WETE_NONE, 0};
		best[c] = (wete_best){WETE_MARKERS, 0, portraits[c].markers};
	}
	for (size_t v = 0; model->fit.uses != NULL && v < model->shape.n_words; v++)
	{
		const wete_word_uses *uses = &model->fit.uses[v];

		wete_poll(v);
		for (size_t j = 0; j < WETE_USES && uses->documents[j] > 0; j++)
		{
			float part = (float) uses->documents[j] /
						 model->fit.sizes[uses->component[j]];

			wete_best_offer(&best[uses->component[j]], v,
							part *
								log1pf(part / model->vocabulary.frequency[v]));
		}
	}
	for (size_t c = 0; c < components; c++)
		for (wete_scored *marker = best[c].items;
			 marker < best[c].items + best[c].n; marker++)
			marker->score = wete_use_of(&model->fit, marker->id, c);
	wete_free(heap, best);
	return portraits;
}

/* Add what the markers weighed, and how much of that is left, by a weight. */
static void
compare(const wete_model *model, size_t component,
		const wete_portrait *portrait, float *before, float *left)
{
	float size = model->fit.sizes[component];

	for (const wete_scored *marker = portrait->markers;
		 marker < portrait->markers + WETE_MARKERS; marker++)
	{
		float expected = marker->score * size;
		float found =
			marker->id == WETE_NONE
				? 0
				: wete_use_of(&model->fit, marker->id, component) * size;

		*before += expected;
		*left += fminf(found + ALLOWANCE * sqrtf(expected), expected);
	}
}

bool *
wete_find_drift(const wete_retraining *self, wete_model *model,
				const wete_start *start)
{
	wete_heap *heap = self->training.job->heap;
	const wete_model *old = self->old;
	size_t topics = model->shape.n_topics;
	const wete_portrait *had = old->past.portraits != NULL
								   ? old->past.portraits
								   : draw_portraits(heap, old);
	wete_portrait *fresh = draw_portraits(heap, model);
	wete_portrait *kept = WETE_NEW(heap, wete_portrait, start->components);
	float *before = WETE_NEW0(heap, float, 2 * topics);
	float *left = before + topics;
	bool *changed = WETE_NEW0(heap, bool, topics);

	for (size_t c = 0; c < start->components; c++)
	{
		uint32_t topic = model->topic_of[c];

		kept[c] = fresh[c];
		if (start->origin[c] >= old->shape.n_components)
			changed[topic] |= start->heir_of[c] == WETE_NONE ||
							  self->inheritance.parts[start->heir_of[c]] > 0 ||
							  start->stayed[c] < WETE_STAYING;
		if (start->origin[c] >= old->shape.n_components ||
			old->fit.uses == NULL)
			continue;
		kept[c] = had[start->origin[c]];
		for (wete_scored *marker = kept[c].markers;
			 marker < kept[c].markers + WETE_MARKERS; marker++)
			if (marker->id != WETE_NONE)
				marker->id = self->new_term[marker->id];
		compare(model, c, &kept[c], &before[topic], &left[topic]);
	}
	for (size_t c = 0; c < start->components; c++)
	{
		uint32_t topic = model->topic_of[c];

		if (left[topic] >= FAITHFUL * before[topic])
			continue;
		changed[topic] = true;
		kept[c] = fresh[c];
		kept[c].drifted_at = model->past.age.retrainings;
	}
	model->past.portraits = kept;
	return changed;
}
