/*
 * edit.h
 *		Changed copies of a model, good for storing while the original lasts.
 */
#ifndef WETE_EDIT_H
#define WETE_EDIT_H

#include "model/model.h"

/* An empty label is none. */
extern wete_model wete_labelled(wete_heap *heap, const wete_model *model,
								size_t topic, wete_string label);

/*
 * The chosen topics become one, in the place of the first and with the first
 * label among them.  The others' ids are retired, or else the later ids close
 * up.
 */
extern wete_model wete_merged(wete_heap *heap, const wete_model *model,
							  const bool *chosen, bool keep_ids);

/* Without the words that are marked, none of which may have a lift. */
extern wete_model wete_without_words(wete_heap *heap, const wete_model *model,
									 const bool *dropped);

#endif
