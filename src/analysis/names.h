/*
 * names.h
 *		Short names for topics.
 */
#ifndef WETE_NAMES_H
#define WETE_NAMES_H

#include "model/topics.h"

/*
 * Each topic's label, or else a name that no other topic has.  The second heap
 * is for scratch.
 */
extern wete_strings wete_name_topics(wete_heap *heap, wete_heap *scratch,
									 wete_model *model);

#endif
