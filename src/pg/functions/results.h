/*
 * results.h
 *		A model's topics and words as SQL shows them.  Topics count from 1
 *		there.
 */
#ifndef WETE_RESULTS_H
#define WETE_RESULTS_H

#include "model/model.h"

/* Check a topic id, and return its position from 0. */
extern size_t wete_topic_index(const wete_model *model, int32 id, bool is_null);

/* A word of the vocabulary as text, and a list of them as text[]. */
extern Datum wete_word_datum(const wete_model *model, size_t word);
extern Datum wete_words_datum(wete_heap *heap, const wete_model *model,
							  const wete_best *words);

/* Rows of (topic, score). */
extern void wete_add_topic_rows(FunctionCallInfo fcinfo,
								const wete_model *model, wete_best topics);

static inline Datum
wete_id_datum(const wete_model *model, size_t topic)
{
	return UInt32GetDatum(wete_id_of(model, topic));
}

#endif
