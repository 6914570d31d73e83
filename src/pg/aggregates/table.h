/*
 * table.h
 *		An aggregate's result that is an array of rows, for unnest().
 */
#ifndef WETE_TABLE_H
#define WETE_TABLE_H

typedef struct wete_table
{
	wete_heap heap;
	TupleDesc columns;
	Datum *rows;
	size_t n_rows;
} wete_table;

/* Its rows count against what is left of the heap's budget. */
extern wete_table wete_begin_table(const wete_heap *heap, Oid array_type);

/* Add a row, and free its values of variable length. */
extern void wete_add_to_table(wete_table *table, Datum *values, bool *nulls);

/* The array, in the current context. */
extern ArrayType *wete_end_table(wete_table *table);

#endif
