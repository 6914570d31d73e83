/*
 * vector_table.h
 *		Reading the table that the "vectors" option names.
 */
#ifndef WETE_VECTOR_TABLE_H
#define WETE_VECTOR_TABLE_H

#include "train/start.h"

/* Raises an error unless the name is that of a table or view of vectors. */
extern Oid wete_find_vector_table(const char *name);

/* The vectors of the vocabulary's terms.  This runs the user's SQL. */
extern wete_pretrained *
wete_read_vector_table(wete_heap *heap, const char *name,
					   const wete_vocabulary *vocabulary);

#endif
