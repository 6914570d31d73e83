/*
 * meaning.h
 *		Whether a corpus has enough embeddings to learn from.
 */
#ifndef WETE_MEANING_H
#define WETE_MEANING_H

#include "cluster/points.h"

/* From 0 to 1: the embeddings' weight is multiplied by it. */
extern float wete_embedded_enough(wete_heap *heap, const wete_corpus *corpus);

#endif
