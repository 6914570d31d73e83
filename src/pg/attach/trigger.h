/*
 * trigger.h
 *		What wete_trigger() does on a table, and on its tags.
 */
#ifndef WETE_TRIGGER_H
#define WETE_TRIGGER_H

#include "access/transam.h"
#include "commands/trigger.h"

#include "pg/attach/tagger.h"

/* What a trigger needs for the relation that it fires on. */
typedef struct wete_writer
{
	Oid relation;
	uint64 generation; /* of the catalogs, when this was found */
	bool is_for_tags;
	bool is_usable;
	wete_tagger tagger;

	/* The relation may be a partition, with columns in other places. */
	AttrNumber columns[WETE_PARTS];
	wete_unique_key key; /* its own index on them */
} wete_writer;

/* writer.c */

/*
 * The writer for a trigger's relation, or for the relation whose tags that is.
 * It is kept in fn_extra, and the side tables are locked.  NULL if there is
 * nothing to do, with a warning if there should have been.
 */
extern wete_writer *wete_writer_for(FmgrInfo *function, Relation relation,
									bool is_tags);

/* follow.c */

/* Which statement of which transaction did something. */
typedef struct wete_occasion
{
	Oid tags;
	FullTransactionId transaction;
	CommandId command;
} wete_occasion;

extern wete_occasion wete_occasion_of(const wete_writer *self);
extern bool wete_is_now(const wete_writer *self, wete_occasion then);

/* False if part of the key is NULL, as it can be once its index is dropped. */
extern bool wete_read_slot(const wete_writer *self, Relation table,
						   TupleTableSlot *slot, wete_parts *row);

/* Whether this transaction wrote the row. */
extern bool wete_is_mine(TupleTableSlot *slot);

/*
 * Give a key the tag of its row, or none if there is none.  If the row is NULL
 * it is looked up.  "before" is the row before an update, or NULL.
 */
extern void wete_follow_key(wete_writer *writer, const wete_parts *key,
							const wete_parts *row, const wete_parts *before);

/*
 * The same for a key that a row has just lost.  "took_old_row" says that
 * another transaction had written that row.
 */
extern void wete_release_key(wete_writer *writer, const wete_parts *key,
							 bool took_old_row);

/* truncate.c */

extern void wete_on_truncate(wete_writer *self, Relation table);

/* pin.c */

/* The row to store, when a user updates a tag. */
extern HeapTuple wete_pin(wete_tagger *tagger, const TriggerData *event);

#endif
