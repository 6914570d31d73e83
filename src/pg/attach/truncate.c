/*
 * truncate.c
 *		Erasing the tags of a table or a partition that has been truncated.
 */
#include "pg/wete.h"

#include "catalog/pg_inherits.h"
#include "executor/executor.h"
#include "utils/partcache.h"
#include "utils/snapmgr.h"

#include "pg/attach/trigger.h"

/* The partitions of a table that is truncated have nothing left to erase. */
static wete_occasion last_emptying;

static bool
erase(wete_tag *tag, wete_parts *stored pg_attribute_unused(),
	  void *unused pg_attribute_unused())
{
	tag->exists = false;
	return true;
}

/*
 * A key holds all the columns that a table is partitioned by.  So the tags
 * themselves tell which were of this partition, and no other is read or locked.
 */
static void
erase_tags_of_partition(wete_writer *self, Relation table, ExprContext *context)
{
	wete_tagger *tagger = &self->tagger;
	ExprState *bounds =
		ExecPrepareCheck(RelationGetPartitionQual(table), context->ecxt_estate);
	TupleTableSlot *slot =
		MakeSingleTupleTableSlot(table->rd_att, &TTSOpsVirtual);
	wete_cursor cursor =
		wete_open_side(&tagger->tags, SnapshotSelf, 0, 0, NULL);

	context->ecxt_scantuple = ExecStoreAllNullTuple(slot);
	while (wete_move(&cursor, ForwardScanDirection))
	{
		MemoryContext caller =
			MemoryContextSwitchTo(context->ecxt_per_tuple_memory);
		wete_parts row;

		wete_tag_at(tagger, &cursor, &row);
		for (int part = WETE_KEY; part < WETE_KEY + tagger->tags.n_keys; part++)
		{
			slot->tts_values[self->columns[part] - 1] = row.of[part].value;
			slot->tts_isnull[self->columns[part] - 1] = false;
		}
		if (ExecCheck(bounds, context))
			wete_change_tag(tagger, &row, true, erase, NULL);
		MemoryContextSwitchTo(caller);
		ResetExprContext(context);
	}
	wete_close_cursor(&cursor);
	ExecDropSingleTupleTableSlot(slot);
}

/* An earlier trigger may have filled the table again. */
static void
tag_all_rows(wete_writer *self, Relation table, ExprContext *context)
{
	wete_cursor cursor = wete_open_cursor(self->relation, self->key.index,
										  SnapshotSelf, 0, 0, NULL);

	while (cursor.index != NULL && wete_move(&cursor, ForwardScanDirection))
	{
		MemoryContext caller =
			MemoryContextSwitchTo(context->ecxt_per_tuple_memory);
		wete_parts row;

		wete_read_slot(self, table, cursor.row, &row);
		wete_follow_key(self, &row, NULL, NULL);
		MemoryContextSwitchTo(caller);
		ResetExprContext(context);
	}
	wete_close_cursor(&cursor);
}

/*
 * With children by inheritance, the rows may only have moved there, as
 * TimescaleDB moves them.  So the tags stay, and wete_attachments has a
 * problem.
 */
void
wete_on_truncate(wete_writer *self, Relation table)
{
	bool is_leaf = table->rd_rel->relkind == RELKIND_RELATION;
	EState *state;

	if (is_leaf && find_inheritance_children(self->relation, NoLock) != NIL)
		return;
	state = CreateExecutorState();
	if (self->relation == self->tagger.attachment.relation)
	{
		wete_change_side(&self->tagger.tags,
						 psprintf("DELETE FROM ONLY %s",
								  wete_relation_name(self->tagger.tags.table)));
		last_emptying = wete_occasion_of(self);
	}
	else if (is_leaf && OidIsValid(self->key.index) &&
			 !wete_is_now(self, last_emptying))
		erase_tags_of_partition(self, table, GetPerTupleExprContext(state));
	if (is_leaf)
		tag_all_rows(self, table, GetPerTupleExprContext(state));
	FreeExecutorState(state);
}
