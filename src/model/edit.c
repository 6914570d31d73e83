/*
 * edit.c
 *		Labelling and merging topics.
 */
#include "model/edit.h"
#include "base/limits.h"

wete_model
wete_labelled(wete_heap *heap, const wete_model *model, size_t topic,
			  wete_string label)
{
	wete_model copy = *model;

	if (label.length > WETE_MAX_LABEL_BYTES)
		wete_raise(WETE_PAST_LIMIT, "label is too long",
				   WETE_FORMAT("It has %zu bytes, and the limit is %d.",
							   label.length, WETE_MAX_LABEL_BYTES),
				   "Keep longer notes in a table of your own.");
	copy.labels = (wete_strings){0};
	for (size_t k = 0; k < model->shape.n_topics; k++)
		wete_strings_append(heap, &copy.labels,
							k == topic ? label
									   : wete_string_at(&model->labels, k));
	return copy;
}

wete_model
wete_merged(wete_heap *heap, const wete_model *model, const bool *chosen)
{
	wete_model copy = *model;
	uint32_t before = model->shape.n_topics;
	uint32_t joined = WETE_NONE;
	wete_string label = {"", 0};

	for (size_t k = 0; k < before && label.length == 0; k++)
		if (chosen[k])
			label = wete_string_at(&model->labels, k);

	copy.n_former = before;
	copy.became = WETE_NEW(heap, uint32_t, before);
	copy.coherence = WETE_NEW(heap, float, before);
	copy.labels = (wete_strings){0};
	for (size_t k = 0; k < before; k++)
	{
		if (chosen[k] && joined != WETE_NONE)
		{
			copy.became[k] = joined;
			copy.coherence[joined] = WETE_UNMEASURED;
			continue;
		}
		copy.became[k] = copy.labels.count;
		copy.coherence[copy.became[k]] = model->coherence[k];
		if (chosen[k])
			joined = copy.became[k];
		wete_strings_append(heap, &copy.labels,
							chosen[k] ? label
									  : wete_string_at(&model->labels, k));
	}
	copy.shape.n_topics = copy.labels.count;
	copy.topic_of = WETE_NEW(heap, uint32_t, model->shape.n_components);
	for (size_t c = 0; c < model->shape.n_components; c++)
		copy.topic_of[c] = copy.became[model->topic_of[c]];
	return copy;
}
