/*
 * edit.h
 *		Changed copies of a model, good for storing while the original lasts.
 */
#ifndef WETE_EDIT_H
#define WETE_EDIT_H

#include "model/model.h"

/*
 * There is a label for each topic.  An empty one is none, and one with NULL for
 * its data is as before.
 */
extern wete_model wete_labelled(wete_heap *heap, const wete_model *model,
								const wete_string *labels);

typedef enum wete_merging
{
	WETE_MERGE_CLOSING_UP,	/* later ids move down */
	WETE_MERGE_KEEPING_IDS, /* those absorbed are retired */
	WETE_MERGE_AS_CUT /* ids close up, and no part's label stands for the whole
					   */
} wete_merging;

/*
 * The topics of each group become one, in the place of the first and with the
 * first label among them.  Groups are numbered below twice the number of
 * topics.
 */
extern wete_model wete_merged(wete_heap *heap, const wete_model *model,
							  const uint32_t *group_of, wete_merging how);

/* A copy that lacks the marked words.  None of those may have a lift. */
extern wete_model wete_without_words(wete_heap *heap, const wete_model *model,
									 const bool *dropped);

#endif
