/*
 * table.c
 *		An aggregate's result that is an array of rows, for unnest().
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "pg/aggregates/table.h"

wete_table
wete_begin_table(const wete_heap *heap, Oid array_type)
{
	return (wete_table){.heap = wete_begin_heap(heap),
						.columns = lookup_rowtype_tupdesc_copy(
							get_element_type(array_type), -1)};
}

/* A row is held twice: here, and in the end in the array. */
void
wete_add_to_table(wete_table *self, Datum *values, bool *nulls)
{
	MemoryContext caller = MemoryContextSwitchTo(self->heap.region);
	HeapTuple row = heap_form_tuple(self->columns, values, nulls);

	CHECK_FOR_INTERRUPTS();
	WETE_ITEM(&self->heap, self->rows, self->n_rows) = HeapTupleGetDatum(row);
	self->n_rows++;
	MemoryContextSwitchTo(caller);
	wete_charge(&self->heap, GetMemoryChunkSpace(row) + row->t_len);
	for (int i = 0; i < self->columns->natts; i++)
		if (!nulls[i] && TupleDescAttr(self->columns, i)->attlen == -1)
			pfree(DatumGetPointer(values[i]));
}

ArrayType *
wete_end_table(wete_table *self)
{
	ArrayType *array =
		construct_array(self->rows, (int) self->n_rows, self->columns->tdtypeid,
						-1, false, TYPALIGN_DOUBLE);

	FreeTupleDesc(self->columns);
	wete_end_heap(&self->heap);
	return array;
}
