/*
 * results.c
 *		A model's topics and words as SQL shows them.
 */
#include "pg/wete.h"

#include "pg/functions/results.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"

size_t
wete_topic_index(const wete_model *model, int32 id, bool is_null)
{
	if (is_null || id < 1 || id > (int32) wete_count_ids(model))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("topic %s does not exist",
							   is_null ? "NULL" : psprintf("%d", id)),
						errhint("This model's topics are numbered 1 to %u.",
								wete_count_ids(model))));
	if (wete_topic_with_id(model, id) == WETE_NONE)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("topic %d is retired", id),
				 errhint("wete_topics() lists the topics that are in use.")));
	return wete_topic_with_id(model, id);
}

Datum
wete_word_datum(const wete_model *model, size_t word)
{
	return wete_text_datum(
		wete_string_at(&model->vocabulary.terms.strings, word));
}

void
wete_add_topic_rows(FunctionCallInfo fcinfo, const wete_model *model,
					wete_best topics)
{
	for (size_t i = 0; i < topics.n; i++)
		wete_add_row_and_free(
			fcinfo,
			(Datum[]){wete_id_datum(model, topics.items[i].id),
					  Float4GetDatum(topics.items[i].score)},
			NULL);
}

Datum
wete_words_datum(wete_heap *heap, const wete_model *model,
				 const wete_best *words)
{
	uint32_t *ids = WETE_NEW(heap, uint32_t, words->n);
	Datum array;

	for (size_t i = 0; i < words->n; i++)
		ids[i] = words->items[i].id;
	array =
		wete_text_array(heap, &model->vocabulary.terms.strings, ids, words->n);
	wete_free(heap, ids);
	return array;
}
