/*
 * edit.c
 *		Labelling and merging topics, and dropping words.
 */
#include <string.h>

#include "base/limits.h"
#include "model/edit.h"
#include "text/families.h"

wete_model
wete_labelled(wete_heap *heap, const wete_model *model,
			  const wete_string *labels)
{
	wete_model copy = *model;

	copy.labels = (wete_strings){0};
	for (size_t k = 0; k < model->shape.n_topics; k++)
	{
		if (labels[k].length > WETE_MAX_LABEL_BYTES)
			wete_raise(WETE_PAST_LIMIT, "label is too long",
					   WETE_FORMAT("It has %zu bytes, and the limit is %d.",
								   labels[k].length, WETE_MAX_LABEL_BYTES),
					   "Keep longer notes in a table of your own.");
		wete_strings_append(heap, &copy.labels,
							labels[k].data != NULL
								? labels[k]
								: wete_string_at(&model->labels, k));
	}
	return copy;
}

wete_model
wete_merged(wete_heap *heap, const wete_model *model, const uint32_t *group_of,
			wete_merging how)
{
	wete_model copy = *model;
	uint32_t before = model->shape.n_topics;
	bool keep_ids = how == WETE_MERGE_KEEPING_IDS;
	uint32_t *now = WETE_NEW(heap, uint32_t, before);
	uint32_t *ids = WETE_NEW(heap, uint32_t, before);
	uint32_t *topic_of_group =
		memset(WETE_NEW(heap, uint32_t, 2 * (size_t) before), 0xff,
			   2 * sizeof(uint32_t) * before);
	wete_string *labels = WETE_NEW(heap, wete_string, before);
	uint32_t n = 0;

	copy.coherence = WETE_NEW(heap, float, before);
	for (size_t k = 0; k < before; k++)
	{
		wete_string label = wete_string_at(&model->labels, k);

		now[k] = topic_of_group[group_of[k]];
		if (now[k] != WETE_NONE)
		{
			copy.coherence[now[k]] = WETE_UNMEASURED;
			if (how == WETE_MERGE_AS_CUT)
				labels[now[k]].length = 0;
			else if (labels[now[k]].length == 0)
				labels[now[k]] = label;
			continue;
		}
		now[k] = topic_of_group[group_of[k]] = n++;
		ids[now[k]] = keep_ids ? wete_id_of(model, k) : n;
		copy.coherence[now[k]] = model->coherence[k];
		labels[now[k]] = label;
	}
	copy.labels = (wete_strings){0};
	for (size_t k = 0; k < n; k++)
		wete_strings_append(heap, &copy.labels, labels[k]);
	copy.shape.n_topics = copy.labels.count;
	wete_set_ids(&copy, ids,
				 keep_ids ? wete_count_ids(model) : copy.shape.n_topics);
	copy.topic_of = WETE_NEW(heap, uint32_t, model->shape.n_components);
	for (size_t c = 0; c < model->shape.n_components; c++)
		copy.topic_of[c] = now[model->topic_of[c]];

	copy.n_former = wete_count_ids(model);
	copy.became = memset(WETE_NEW(heap, uint32_t, copy.n_former), 0xff,
						 copy.n_former * sizeof(uint32_t));
	for (size_t k = 0; k < before; k++)
		copy.became[wete_id_of(model, k) - 1] = ids[now[k]] - 1;
	return copy;
}

/* A copy of an array with an item for each word, less those dropped. */
static void *
kept_items(wete_heap *heap, const void *items, size_t size, size_t n_words,
		   const uint32_t *new_word)
{
	char *kept = wete_alloc0(heap, n_words + WETE_LANES, size);

	for (size_t v = 0; v < n_words; v++)
	{
		wete_poll(v);
		if (new_word[v] != WETE_NONE)
			memcpy(kept + new_word[v] * size, (const char *) items + v * size,
				   size);
	}
	return kept;
}

wete_model
wete_without_words(wete_heap *heap, const wete_model *model,
				   const bool *dropped)
{
	const wete_vocabulary *old = &model->vocabulary;
	const wete_shape *shape = &model->shape;
	size_t n = shape->n_words;
	size_t n_lifts = shape->n_components * shape->n_lifted;
	uint32_t *new_word = WETE_NEW(heap, uint32_t, n);
	wete_model copy = *model;
	wete_vocabulary *kept = &copy.vocabulary;

	kept->terms = (wete_lexicon){0};
	for (size_t v = 0; v < n; v++)
	{
		new_word[v] = dropped[v] ? WETE_NONE : kept->terms.strings.count;
		if (!dropped[v])
			wete_strings_append(heap, &kept->terms.strings,
								wete_string_at(&old->terms.strings, v));
	}
	copy.shape.n_words = kept->terms.strings.count;
	kept->glossary = wete_renumber_glossary(heap, &old->glossary,
											copy.shape.n_words, new_word);
	wete_lexicon_index(heap, &kept->terms);
	kept->next_form = wete_find_families(heap, &kept->glossary, &kept->terms);
	kept->rows = kept_items(heap, old->rows, sizeof(uint32_t), n, new_word);
	kept->counts = kept_items(heap, old->counts, sizeof(uint32_t), n, new_word);
	kept->frequency =
		kept_items(heap, old->frequency, sizeof(float), n, new_word);
	kept->idf = kept_items(heap, old->idf, sizeof(float), n, new_word);
	copy.word_vectors =
		kept_items(heap, model->word_vectors,
				   shape->dimensions * sizeof(wete_half), n, new_word);
	copy.first_layer =
		kept_items(heap, model->first_layer,
				   wete_padded(shape->hidden) * sizeof(wete_half), n, new_word);

	if (model->fit.uses != NULL)
		copy.fit.uses = kept_items(heap, model->fit.uses,
								   sizeof(wete_word_uses), n, new_word);
	if (model->landmarks.space.meaning > 0)
		copy.landmarks.map = kept_items(
			heap, model->landmarks.map,
			model->landmarks.space.meaning * sizeof(wete_half), n, new_word);

	copy.lifts = WETE_NEW(heap, wete_scored, n_lifts);
	for (size_t i = 0; i < n_lifts; i++)
	{
		assert(!dropped[model->lifts[i].id]);
		copy.lifts[i] =
			(wete_scored){new_word[model->lifts[i].id], model->lifts[i].score};
	}
	wete_free(heap, new_word);
	return copy;
}
