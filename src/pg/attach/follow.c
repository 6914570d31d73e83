/*
 * follow.c
 *		Making one key's tag follow its row, in the transaction that wrote it.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "access/relation.h"
#include "access/xact.h"
#include "executor/executor.h"
#include "rewrite/rewriteHandler.h"
#include "utils/datum.h"
#include "utils/hsearch.h"
#include "utils/snapmgr.h"

#include "pg/attach/trigger.h"

/*
 * A row whose key changes, or that moves to another partition, is deleted and
 * then inserted.  Its new tag starts from this one.
 */
static wete_tag last_erased;
static wete_occasion last_erasure;

/*
 * When rows take each other's keys, a pin may have to leave its key before its
 * row has a tag under the new one.  It waits here, by its text, for the rest of
 * the statement.
 */
typedef struct loose_pin
{
	uint64 text;
	wete_tag tag;
} loose_pin;

static HTAB *loose_pins;
static wete_occasion loosened;

wete_occasion
wete_occasion_of(const wete_writer *self)
{
	return (wete_occasion){self->tagger.tags.table, GetTopFullTransactionId(),
						   GetActiveSnapshot()->curcid};
}

bool
wete_is_now(const wete_writer *self, wete_occasion then)
{
	wete_occasion now = wete_occasion_of(self);

	return now.tags == then.tags && now.command == then.command &&
		   FullTransactionIdEquals(now.transaction, then.transaction);
}

static void
loosen_pin(const wete_writer *writer, const wete_tag *tag)
{
	loose_pin *pin;

	if (!tag->is_pinned || !tag->has_digest)
		return;
	if (!wete_is_now(writer, loosened))
	{
		if (FullTransactionIdEquals(loosened.transaction,
									GetTopFullTransactionId()))
			hash_destroy(loose_pins);
		loosened = (wete_occasion){0};
		loose_pins = hash_create("wete loose pins", 8,
								 &(HASHCTL){.keysize = sizeof(uint64),
											.entrysize = sizeof(loose_pin),
											.hcxt = TopTransactionContext},
								 HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
		loosened = wete_occasion_of(writer);
	}
	pin = hash_search(loose_pins, &tag->digest.text, HASH_ENTER, NULL);
	pin->tag = *tag;
}

/* Exchange a tag that is not this text's pin for one that is, if any waits. */
static void
trade_pin(const wete_writer *writer, const wete_content *content, wete_tag *tag)
{
	const loose_pin *pin;

	if (wete_is_pinned(tag, content))
		return;
	loosen_pin(writer, tag);
	if (!wete_is_now(writer, loosened))
		return;
	pin = hash_search(loose_pins, &content->digest.text, HASH_FIND, NULL);
	if (pin != NULL && wete_is_pinned(&pin->tag, content))
	{
		*tag = pin->tag;
		hash_search(loose_pins, &content->digest.text, HASH_REMOVE, NULL);
	}
}

static NullableDatum
value_of(Relation table, TupleTableSlot *slot, AttrNumber column)
{
	NullableDatum value = {.isnull = true};

	if (column == 0)
		return value;
#if PG_VERSION_NUM >= 180000
	if (TupleDescAttr(table->rd_att, column - 1)->attgenerated ==
		ATTRIBUTE_GENERATED_VIRTUAL)
	{
		EState *state = CreateExecutorState();

		GetPerTupleExprContext(state)->ecxt_scantuple = slot;
		value.value = ExecEvalExpr(
			ExecPrepareExpr((Expr *) build_generation_expression(table, column),
							state),
			GetPerTupleExprContext(state), &value.isnull);
		if (!value.isnull)
			value.value = datumCopy(
				value.value, TupleDescAttr(table->rd_att, column - 1)->attbyval,
				TupleDescAttr(table->rd_att, column - 1)->attlen);
		FreeExecutorState(state);
		return value;
	}
#endif
	(void) table;
	value.value = slot_getattr(slot, column, &value.isnull);
	return value;
}

bool
wete_read_slot(const wete_writer *self, Relation table, TupleTableSlot *slot,
			   wete_parts *row)
{
	bool has_key = true;

	for (int part = 0; part < WETE_KEY + self->tagger.attachment.n_keys; part++)
	{
		row->of[part] =
			value_of(table, slot,
					 (AttrNumber) (part == WETE_AT ? 0 : self->columns[part]));
		has_key &= part < WETE_KEY || !row->of[part].isnull;
	}
	return has_key;
}

/* One key whose tag must follow its row. */
typedef struct task
{
	wete_writer *writer;
	const wete_parts *row; /* NULL to look up whichever row now has the key */
	const wete_parts *before; /* the same row before an update; or NULL */
	bool is_contested; /* two rows have the key, as a deferred one allows */
} task;

static void
tag_row(const task *self, const wete_parts *row, wete_tag *tag,
		wete_parts *stored)
{
	wete_tagger *tagger = &self->writer->tagger;
	wete_content content = wete_read_content(tagger, row);
	wete_tag old = *tag;

	if (!old.exists && wete_is_now(self->writer, last_erasure))
	{
		old = last_erased;
		last_erasure.tags = InvalidOid;
	}
	if (!old.has_digest && self->before != NULL)
	{
		old.digest = wete_read_content(tagger, self->before).digest;
		old.has_digest = true;
	}
	trade_pin(self->writer, &content, &old);
	*tag = wete_tag_content(tagger, row->of[WETE_PER], &content, &old);

	/* A new embedding is no reason for a tag that was kept to move. */
	if (wete_is_kept(&old, wete_newest_version(tagger, row->of[WETE_PER])) &&
		wete_is_nearly_current(&old, &content))
	{
		old.digest.embedding = tag->digest.embedding;
		old.digest.is_stale = tag->digest.is_stale;
		*tag = old;
	}
	stored->of[WETE_PER] = wete_copy_part(tagger, WETE_PER, row->of[WETE_PER]);
}

static wete_cursor
seek_row(const wete_writer *self, const wete_parts *row)
{
	Datum values[INDEX_MAX_KEYS];

	for (int i = 0; i < self->key.n; i++)
		for (int part = WETE_KEY;
			 part < WETE_KEY + self->tagger.attachment.n_keys; part++)
			if (self->columns[part] == self->key.columns[i])
				values[i] = row->of[part].value;
	return wete_open_cursor(self->relation, self->key.index, SnapshotSelf,
							self->key.n, BTEqualStrategyNumber, values);
}

static void
note_erasure(const wete_writer *writer, const wete_tag *tag)
{
	loosen_pin(writer, tag);
	last_erased = *tag;
	last_erased.is_pinned &= !tag->has_digest; /* or it would pass on twice */
	last_erasure = wete_occasion_of(writer);
}

/* Triggers fire late, so by now a key that was deleted may be another row's. */
static bool
follow_row(wete_tag *tag, wete_parts *stored, void *arg)
{
	task *self = arg;
	wete_cursor cursor;
	wete_parts row = {0};

	if (self->row != NULL)
	{
		tag_row(self, self->row, tag, stored);
		return true;
	}
	cursor = seek_row(self->writer, stored);
	if (cursor.index != NULL && wete_move(&cursor, ForwardScanDirection))
	{
		wete_read_slot(self->writer, cursor.table, cursor.row, &row);
		tag_row(self, &row, tag, stored);
		self->is_contested = wete_move(&cursor, ForwardScanDirection);
	}
	else
	{
		note_erasure(self->writer, tag);
		tag->exists = false;
	}
	wete_close_cursor(&cursor);
	return !self->is_contested;
}

static bool
has_row(const wete_writer *writer, const wete_parts *key)
{
	wete_cursor cursor = seek_row(writer, key);
	bool is_there =
		cursor.index != NULL && wete_move(&cursor, ForwardScanDirection);

	wete_close_cursor(&cursor);
	return is_there;
}

/*
 * Whether a tag can go even if a new row has its key.  That row's trigger must
 * be yet to fire, and must lose nothing by finding no tag.
 */
static bool
is_expendable(wete_tagger *tagger, const wete_tag *tag)
{
	return !TransactionIdIsCurrentTransactionId(tag->writer) &&
		   !tag->is_pinned && tag->digest.embedding == 0 &&
		   !wete_has(&tagger->attachment, WETE_PER) &&
		   !wete_is_kept(tag, wete_newest_version(
								  tagger, (NullableDatum){.isnull = true}));
}

/*
 * The short way for a key that has lost its row.  Unless keys are deferred, no
 * other transaction can have taken it.  So it needs no lock.
 */
static bool
erase_at_once(wete_writer *writer, const wete_parts *key)
{
	wete_tagger *tagger = &writer->tagger;
	wete_cursor cursor;
	wete_tag tag;
	bool is_erased;

	if (writer->key.is_deferrable || !tagger->tags.is_plain)
		return false;
	tag = wete_find_tag(tagger, key, &cursor);
	is_erased = tag.exists &&
				(is_expendable(tagger, &tag) || !has_row(writer, key)) &&
				wete_delete_at_once(&tagger->tags, &cursor);
	wete_close_cursor(&cursor);
	if (is_erased)
		note_erasure(writer, &tag);
	return is_erased;
}

/*
 * Under a deferred key, two transactions may each hold a key for a while
 * without waiting for the other.  So a tag that is not free is left until the
 * commit.
 */
typedef struct postponed
{
	Oid relation;
	Oid function;
	Oid types[WETE_PARTS];
	wete_parts *key;
	bool took_old_row; /* one that another transaction had written */
} postponed;

static List *all_postponed = NIL;

bool
wete_is_mine(TupleTableSlot *slot)
{
	return TransactionIdIsCurrentTransactionId(
		DatumGetTransactionId(slot_getsysattr(
			slot, MinTransactionIdAttributeNumber, &(bool){false})));
}

/* Nobody waits for a key that was only passed through. */
static void
finish_postponed(const postponed *self, FmgrInfo *function)
{
	Relation table = try_relation_open(self->relation, AccessShareLock);
	wete_writer *writer =
		table ? wete_writer_for(function, table, false) : NULL;

	if (writer != NULL &&
		memcmp(self->types, writer->tagger.types, sizeof(self->types)) == 0)
	{
		wete_cursor cursor = seek_row(writer, self->key);
		bool must_wait =
			self->took_old_row ||
			(cursor.index != NULL && wete_move(&cursor, ForwardScanDirection) &&
			 wete_is_mine(cursor.row));

		wete_close_cursor(&cursor);
		writer->tagger.tags.is_final = true;
		wete_change_tag(&writer->tagger, self->key, must_wait, follow_row,
						&(task){.writer = writer});
	}
	if (table != NULL)
		relation_close(table, NoLock);
}

static void
end_transaction(XactEvent event, void *unused pg_attribute_unused())
{
	while (all_postponed != NIL &&
		   (event == XACT_EVENT_PRE_COMMIT || event == XACT_EVENT_PRE_PREPARE))
	{
		const postponed *last = llast(all_postponed);
		MemoryContext scratch = AllocSetContextCreate(
			CurrentMemoryContext, "wete row", ALLOCSET_DEFAULT_SIZES);
		MemoryContext caller = MemoryContextSwitchTo(scratch);

		all_postponed = list_delete_last(all_postponed);
		PushActiveSnapshot(GetTransactionSnapshot());
		finish_postponed(
			last, &(FmgrInfo){.fn_oid = last->function, .fn_mcxt = scratch});
		PopActiveSnapshot();
		MemoryContextSwitchTo(caller);
		MemoryContextDelete(scratch);
	}
	all_postponed = NIL;
}

static void
postpone(const wete_writer *writer, const wete_parts *key, bool took_old_row)
{
	static bool is_registered = false;
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);
	postponed *self = palloc(sizeof(postponed));

	if (!is_registered)
		RegisterXactCallback(end_transaction, NULL);
	is_registered = true;
	*self = (postponed){writer->relation, writer->tagger.attachment.function,
						.key = wete_copy_key(&writer->tagger, key),
						.took_old_row = took_old_row};
	memcpy(self->types, writer->tagger.types, sizeof(self->types));
	all_postponed = lappend(all_postponed, self);
	MemoryContextSwitchTo(caller);
}

static void
follow(task self, const wete_parts *key, bool took_old_row)
{
	wete_writer *writer = self.writer;

	if (!wete_change_tag(&writer->tagger, key, !writer->key.is_deferrable,
						 follow_row, &self) ||
		self.is_contested)
		postpone(writer, key, took_old_row);
}

void
wete_follow_key(wete_writer *writer, const wete_parts *key,
				const wete_parts *row, const wete_parts *before)
{
	follow((task){writer, row, .before = before}, key, false);
}

void
wete_release_key(wete_writer *writer, const wete_parts *key, bool took_old_row)
{
	if (!erase_at_once(writer, key))
		follow((task){.writer = writer}, key, took_old_row);
}
