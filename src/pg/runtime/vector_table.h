/*
 * vector_table.h
 *		Reading the table that the "vectors" option names.
 */
#ifndef WETE_VECTOR_TABLE_H
#define WETE_VECTOR_TABLE_H

#include "pg/runtime/vector_source.h"
#include "wordvectors/vectors.h"

/* The vectors of the vocabulary's terms.  This runs the user's SQL. */
extern wete_pretrained *
wete_read_vector_table(wete_heap *heap, wete_vector_source source,
					   const wete_vocabulary *vocabulary);

#endif
