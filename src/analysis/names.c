/*
 * names.c
 *		Short names for topics, made of their top words.
 */
#include <stdio.h>

#include "analysis/names.h"

#define NAME_WORDS 3

wete_strings
wete_name_topics(wete_heap *heap, wete_heap *scratch, wete_model *model)
{
	wete_ranker ranker =
		wete_ranker_create(scratch, model, NAME_WORDS, model->shape.relevance);
	wete_lexicon taken = {0};
	wete_strings names = {0};

	for (size_t k = 0; k < model->shape.n_topics; k++)
		wete_lexicon_add(scratch, &taken, wete_string_at(&model->labels, k));
	for (size_t k = 0; k < model->shape.n_topics; k++)
	{
		const wete_best *words = wete_rank_words(&ranker, k);
		wete_string name = wete_string_at(&model->labels, k);
		wete_strings pieces = {0};

		for (size_t i = 0; name.length == 0 && i < words->n; i++)
		{
			wete_strings_append(scratch, &pieces,
								(wete_string){", ", i > 0 ? 2 : 0});
			wete_strings_append(scratch, &pieces,
								wete_string_at(&model->vocabulary.terms.strings,
											   words->items[i].id));
		}
		while (pieces.count > 0)
		{
			char id[16];

			name = (wete_string){pieces.bytes, pieces.offsets[pieces.count]};
			if (wete_lexicon_find(&taken, name) == WETE_NONE)
				break;
			wete_strings_append(
				scratch, &pieces,
				(wete_string){id, (size_t) snprintf(id, sizeof(id), " (%u)",
													wete_id_of(model, k))});
		}
		wete_lexicon_add(scratch, &taken, name);
		wete_strings_append(heap, &names, name);
	}
	return names;
}
