/*
 * side.h
 *		Reading and writing a side table: an attachment's tags, or its models.
 *
 * No privilege or row security applies here.  The caller has checked the
 * table's owner and the types of its columns, and holds a lock on it.
 */
#ifndef WETE_SIDE_H
#define WETE_SIDE_H

#include "access/genam.h"
#include "access/relscan.h"
#include "utils/reltrigger.h"

#include "pg/attach/acting.h"
#include "pg/attach/catalog.h"

/* The most columns that wete uses: a key, and the rest of a tag. */
#define WETE_SIDE_COLUMNS (INDEX_MAX_KEYS + 6)

typedef struct wete_side
{
	Oid table;
	Oid index; /* its primary key */
	Oid owner;
	Oid function; /* wete_trigger() */
	int n_keys;
	int n_columns;
	AttrNumber columns[WETE_SIDE_COLUMNS]; /* the key's first; 0 if absent */

	const char *kind; /* "tags" or "models" */

	/* As they were found in one generation of the catalogs. */
	uint64 generation;
	Oid types[WETE_SIDE_COLUMNS];
	bool is_plain; /* a write needs only the heap and its indexes */
	bool is_final; /* no trigger may be deferred: the owner's work ends here */
	MemoryContext context; /* for the next two, which are made when needed */
	TupleDesc layout;
	wete_statement *statements[3]; /* to insert, update and delete */
	ItemPointerData last_deleted;  /* by wete_delete_at_once() */
} wete_side;

/* Note the columns' types, which the caller has checked. */
extern void wete_inspect_side(wete_side *self, Relation table);

/* A scan of an index. */
typedef struct wete_cursor
{
	Relation table;
	Relation index;
	IndexScanDesc scan;
	TupleTableSlot *row;
} wete_cursor;

/*
 * The rows whose first n columns in the index compare so with the values.  With
 * no index, only the table is opened.
 */
extern wete_cursor wete_open_cursor(Oid table, Oid index, Snapshot snapshot,
									int n, StrategyNumber strategy,
									const Datum *values);

/*
 * The same for a side table's key.  The owner's code may have altered the table
 * since it was checked, which raises an error.
 */
extern wete_cursor wete_open_side(wete_side *self, Snapshot snapshot, int n,
								  StrategyNumber strategy, const Datum *values);

/*
 * A cursor that cannot move, at the row that is stored right after the one that
 * wete_delete_at_once() last deleted.  Its slot is empty if there is none.
 */
extern wete_cursor wete_open_successor(wete_side *self);
extern bool wete_move(wete_cursor *self, ScanDirection direction);
extern void wete_close_cursor(wete_cursor *self);

/* The columns in use, from the cursor's row.  An absent one is NULL. */
extern void wete_read_side(const wete_side *self, const wete_cursor *cursor,
						   NullableDatum *values);

/* Lock the cursor's row.  False if it has changed, or if that would wait. */
extern bool wete_lock_side(wete_cursor *cursor, bool may_wait);

/*
 * Insert a row, or update or delete the cursor's, which is locked.  An update
 * leaves the key alone.
 */
extern void wete_write_side(wete_side *self, const wete_cursor *cursor,
							CmdType command, const NullableDatum *values);

/*
 * Delete the cursor's row, which need not be locked.  False if that would take
 * SQL, or if anybody has locked or changed the row.
 */
extern bool wete_delete_at_once(wete_side *self, const wete_cursor *cursor);

/* Run a statement that changes many rows of the table. */
extern void wete_change_side(const wete_side *self, const char *sql);

/* strangers.c */

/*
 * Whether the table's owner may not have made it.  wete's writes do not fire
 * it.
 */
extern bool wete_is_strange(const Trigger *trigger, Relation table);

/* The name of the first such trigger, or NULL. */
extern const char *wete_strange_trigger(Relation table, Oid function);

#endif
