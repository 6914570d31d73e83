/*
 * side.c
 *		Reading and writing a side table: an attachment's tags, or its models.
 *
 * A table that is as wete made it, but for plain indexes, is written straight
 * to its heap.  That needs no plan and runs nobody's code.  One that has gained
 * a trigger, a constraint, a column or the like is written by SQL, as its
 * owner.
 */
#include "pg/wete.h"

#include "access/heapam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/tableam.h"
#include "access/xact.h"
#include "catalog/indexing.h"
#include "catalog/pg_am.h"
#include "catalog/pg_trigger.h"
#include "catalog/pg_type.h"
#include "commands/async.h"
#include "commands/trigger.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "pg/attach/side.h"

#if PG_VERSION_NUM < 140000
#define index_insert(index, values, nulls, place, table, check, is_same, info) \
	index_insert(index, values, nulls, place, table, check, info)
#elif PG_VERSION_NUM >= 190000
#define index_beginscan(table, index, snapshot, n, n_orders) \
	index_beginscan(table, index, snapshot, NULL, n, n_orders, SO_NONE)
#define table_tuple_delete(table, place, command, snapshot, check, wait, \
						   failure, is_move) \
	table_tuple_delete(table, place, command, 0, snapshot, check, wait, failure)
#elif PG_VERSION_NUM >= 180000
#define index_beginscan(table, index, snapshot, n, n_orders) \
	index_beginscan(table, index, snapshot, NULL, n, n_orders)
#endif

static bool
is_plain_index(Oid oid)
{
	Relation index = index_open(oid, AccessShareLock);
	bool is_plain =
		index->rd_rel->relam == BTREE_AM_OID &&
		(index->rd_index->indisprimary || !index->rd_index->indisunique) &&
		!index->rd_index->indisexclusion &&
		RelationGetIndexExpressions(index) == NIL &&
		RelationGetIndexPredicate(index) == NIL;

	index_close(index, AccessShareLock);
	return is_plain;
}

void
wete_inspect_side(wete_side *self, Relation table)
{
	const TupleConstr *checks = table->rd_att->constr;
	int n_unused = 0;
	ListCell *each;

	self->generation = wete_generation();
	self->layout = NULL;
	memset(self->statements, 0, sizeof(self->statements));
	ItemPointerSetInvalid(&self->last_deleted);
	for (int i = 0; i < table->rd_att->natts; i++)
		n_unused += !TupleDescAttr(table->rd_att, i)->attisdropped;
	for (int i = 0; i < self->n_columns; i++)
		if (self->columns[i] != 0)
		{
			self->types[i] =
				TupleDescAttr(table->rd_att, self->columns[i] - 1)->atttypid;
			n_unused--;
		}
	self->is_plain =
		n_unused == 0 && table->rd_rel->relam == HEAP_TABLE_AM_OID &&
		table->rd_rules == NULL && !table->rd_rel->relispartition &&
		checks != NULL && checks->num_check == 1 &&
		strcmp(checks->check[0].ccname, psprintf("wete_%s", self->kind)) == 0;
	for (int i = 0; table->trigdesc && i < table->trigdesc->numtriggers; i++)
		self->is_plain &= table->trigdesc->triggers[i].tgfoid == self->function;
	foreach (each, RelationGetIndexList(table))
		self->is_plain &= is_plain_index(lfirst_oid(each));
}

static void
begin_scan(wete_cursor *self, Snapshot snapshot, int n, StrategyNumber strategy,
		   const Datum *values)
{
	ScanKeyData keys[INDEX_MAX_KEYS];

	for (int i = 0; i < n; i++)
	{
		Oid type = self->index->rd_opcintype[i];

		ScanKeyEntryInitialize(
			&keys[i], 0, (AttrNumber) (i + 1), strategy, InvalidOid,
			self->index->rd_indcollation[i],
			get_opcode(get_opfamily_member(self->index->rd_opfamily[i], type,
										   type, (int16) strategy)),
			values[i]);
	}
	self->scan = index_beginscan(self->table, self->index, snapshot, n, 0);
	index_rescan(self->scan, keys, n, NULL, 0);
}

wete_cursor
wete_open_cursor(Oid table, Oid index, Snapshot snapshot, int n,
				 StrategyNumber strategy, const Datum *values)
{
	wete_cursor self = {.table = table_open(table, NoLock)};

	if (!OidIsValid(index))
		return self;
	self.index = index_open(index, AccessShareLock);
	self.row = table_slot_create(self.table, NULL);
	begin_scan(&self, snapshot, n, strategy, values);
	return self;
}

static void
check_side(wete_side *self, Relation table)
{
	wete_side before = *self;

	wete_inspect_side(self, table);
	if (memcmp(before.types, self->types, sizeof(self->types)) != 0 ||
		table->rd_rel->relowner != self->owner)
	{
		*self = before;
		ereport(ERROR,
				(errcode(ERRCODE_OBJECT_IN_USE),
				 errmsg("table \"%s\" was altered while wete was using it",
						get_rel_name(self->table)),
				 errhint("Alter it in a statement of its own.")));
	}
}

/*
 * The slot has a copy of the table's descriptor, which needs no pin.  COPY
 * holds a thousand pins on one descriptor while its triggers fire, and until
 * PostgreSQL 17 that makes each further pin slow.
 */
static wete_cursor
open_side(wete_side *self, bool with_index)
{
	wete_cursor cursor = {.table = table_open(self->table, NoLock)};

	if (with_index)
		cursor.index = index_open(self->index, AccessShareLock);
	if (self->generation != wete_generation())
		check_side(self, cursor.table);
	if (self->layout == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(self->context);

		self->layout = CreateTupleDescCopyConstr(cursor.table->rd_att);
		MemoryContextSwitchTo(caller);
	}
	cursor.row = MakeSingleTupleTableSlot(self->layout,
										  table_slot_callbacks(cursor.table));
	return cursor;
}

wete_cursor
wete_open_side(wete_side *self, Snapshot snapshot, int n,
			   StrategyNumber strategy, const Datum *values)
{
	wete_cursor cursor = open_side(self, true);

	begin_scan(&cursor, snapshot, n, strategy, values);
	return cursor;
}

/* The lock on the table keeps VACUUM from cutting that page off. */
wete_cursor
wete_open_successor(wete_side *self)
{
	wete_cursor cursor = open_side(self, false);
	ItemPointerData place = self->last_deleted;

	if (ItemPointerIsValid(&place))
	{
		place.ip_posid = OffsetNumberNext(place.ip_posid);
		table_tuple_fetch_row_version(cursor.table, &place, SnapshotSelf,
									  cursor.row);
	}
	return cursor;
}

bool
wete_move(wete_cursor *self, ScanDirection direction)
{
	/* What a scan allocates as it goes must last as long as it does. */
	MemoryContext caller = MemoryContextSwitchTo(self->row->tts_mcxt);
	bool has_row;

	CHECK_FOR_INTERRUPTS();
	has_row = index_getnext_slot(self->scan, direction, self->row);
	MemoryContextSwitchTo(caller);
	return has_row;
}

void
wete_close_cursor(wete_cursor *self)
{
	if (self->row != NULL)
		ExecDropSingleTupleTableSlot(self->row);
	if (self->index != NULL)
	{
		index_endscan(self->scan);
		index_close(self->index, NoLock);
	}
	table_close(self->table, NoLock);
}

void
wete_read_side(const wete_side *self, const wete_cursor *cursor,
			   NullableDatum *values)
{
	for (int i = 0; i < self->n_columns; i++)
	{
		values[i] = (NullableDatum){.isnull = true};
		if (self->columns[i] != 0)
			values[i].value =
				slot_getattr(cursor->row, self->columns[i], &values[i].isnull);
	}
}

/*
 * The command moves on first, since this transaction may have written the row.
 */
bool
wete_lock_side(wete_cursor *cursor, bool may_wait)
{
	ItemPointerData place = cursor->row->tts_tid;
	TM_FailureData failure;

	CommandCounterIncrement();
	return table_tuple_lock(cursor->table, &place, SnapshotSelf, cursor->row,
							GetCurrentCommandId(true), LockTupleNoKeyExclusive,
							may_wait ? LockWaitBlock : LockWaitSkip, 0,
							&failure) == TM_Ok;
}

/*
 * CatalogTupleInsert() would do, but setting up the executor's view of the
 * indexes takes it longer than the insertion.  A B-tree has no use for that.
 */
static void
insert_plainly(Relation table, Datum *row, bool *nulls)
{
	HeapTuple tuple = heap_form_tuple(table->rd_att, row, nulls);
	ListCell *each;

	simple_heap_insert(table, tuple);
	foreach (each, RelationGetIndexList(table))
	{
		Relation index = index_open(lfirst_oid(each), RowExclusiveLock);
		Form_pg_index form = index->rd_index;
		Datum key[INDEX_MAX_KEYS];
		bool key_nulls[INDEX_MAX_KEYS];

		if (form->indisready)
		{
			for (int i = 0; i < form->indnatts; i++)
			{
				key[i] = row[form->indkey.values[i] - 1];
				key_nulls[i] = nulls[form->indkey.values[i] - 1];
			}
			index_insert(index, key, key_nulls, &tuple->t_self, table,
						 form->indisunique ? UNIQUE_CHECK_YES : UNIQUE_CHECK_NO,
						 false, NULL);
		}
		index_close(index, NoLock);
	}
}

/* These functions of the catalogs' serve any heap whose indexes are plain. */
static void
write_plainly(const wete_side *self, const wete_cursor *cursor, CmdType command,
			  const NullableDatum *values)
{
	TupleDesc columns = cursor->table->rd_att;
	Datum *row = palloc0(columns->natts * sizeof(Datum));
	bool *nulls = memset(palloc(columns->natts), true, columns->natts);

	if (command == CMD_DELETE)
	{
		CatalogTupleDelete(cursor->table, &cursor->row->tts_tid);
		return;
	}
	for (int i = 0; i < self->n_columns; i++)
		if (self->columns[i] != 0)
		{
			row[self->columns[i] - 1] = values[i].value;
			nulls[self->columns[i] - 1] = values[i].isnull;
		}
	if (command == CMD_INSERT)
		insert_plainly(cursor->table, row, nulls);
	else
		CatalogTupleUpdate(cursor->table, &cursor->row->tts_tid,
						   heap_form_tuple(columns, row, nulls));
}

/*
 * Change the executor's own copy of the table's triggers.  Returns whether a
 * foreign key refers to the table.
 */
static bool
choose_triggers(const wete_side *self, const ResultRelInfo *target)
{
	TriggerDesc *all = target->ri_TrigDesc;
	bool is_referred_to = false;

	for (int i = 0; all != NULL && i < all->numtriggers; i++)
	{
		Trigger *trigger = &all->triggers[i];

		if (trigger->tgfoid == self->function ||
			wete_is_strange(trigger, target->ri_RelationDesc))
			trigger->tgenabled = TRIGGER_DISABLED;
		if (self->is_final)
			trigger->tgdeferrable = trigger->tginitdeferred = false;
		is_referred_to |=
			RI_FKey_trigger_type(trigger->tgfoid) == RI_TRIGGER_PK;
	}
	return is_referred_to;
}

/*
 * A delete that cascades fires the triggers of other tables, which anyone may
 * own.  So it ends as the role that caused it, as if that had deleted the tag.
 */
static void
execute(const wete_side *self, const wete_statement *statement)
{
	ListCell *each;

	foreach (each, statement->plans)
	{
		PlannedStmt *plan = lfirst(each);
		bool cascades = false;
		wete_guise before;
		QueryDesc *query;

		/* A rule may add queries, and of other commands only this one. */
		if (plan->commandType == CMD_UTILITY)
		{
			const NotifyStmt *notify = castNode(NotifyStmt, plan->utilityStmt);

			Async_Notify(notify->conditionname, notify->payload);
			continue;
		}
		CommandCounterIncrement();
		PushCopiedSnapshot(GetLatestSnapshot());
		before = wete_act_as(self->owner, false);
		query = wete_start_plan(statement, plan, None_Receiver);
		if (IsA(query->planstate, ModifyTableState))
			cascades =
				choose_triggers(
					self,
					((ModifyTableState *) query->planstate)->resultRelInfo) &&
				plan->commandType == CMD_DELETE;
		wete_run_plan(query);
		if (cascades)
			wete_stop_acting(before);
		wete_end_plan(query);
		if (!cascades)
			wete_stop_acting(before);
		PopActiveSnapshot();
	}
}

/*
 * However small the table is now, a row is never sought by reading all of it.
 */
static void
plan(const wete_side *self, wete_statement *statement)
{
	wete_guise before = wete_act_as(self->owner, false);

	if (statement->is_reused)
		wete_set_for_now("enable_seqscan", "off");
	wete_plan_statement(statement, true);
	wete_stop_acting(before);
}

/* Its parameters are the row's place, and then each column that is there. */
static wete_statement *
prepare(const wete_side *self, CmdType command)
{
	wete_statement *statement = palloc0(sizeof(wete_statement));
	char *name = wete_relation_name(self->table);
	char *place = wete_parameter(statement, TIDOID, 0);
	StringInfo columns = makeStringInfo();
	StringInfo values = makeStringInfo();

	for (int i = 0; i < self->n_columns; i++)
	{
		AttrNumber column = self->columns[i];
		const char *comma = columns->len > 0 ? ", " : "";
		char *value;

		if (column == 0)
			continue;
		value = wete_parameter(statement, self->types[i], 0);
		if (command == CMD_UPDATE && i < self->n_keys)
			continue;
		appendStringInfo(columns, "%s%s", comma,
						 wete_column_name(self->table, column));
		appendStringInfo(values, "%s%s", comma, value);
	}
	if (command == CMD_INSERT)
		statement->sql = psprintf("INSERT INTO %s (%s) VALUES (%s)", name,
								  columns->data, values->data);
	else if (command == CMD_UPDATE)
		statement->sql =
			psprintf("UPDATE ONLY %s SET (%s) = ROW(%s) WHERE ctid = %s", name,
					 columns->data, values->data, place);
	else
		statement->sql =
			psprintf("DELETE FROM ONLY %s WHERE ctid = %s", name, place);
	statement->is_reused = true;
	plan(self, statement);
	return statement;
}

void
wete_write_side(wete_side *self, const wete_cursor *cursor, CmdType command,
				const NullableDatum *values)
{
	wete_statement **statement =
		&self->statements[(command != CMD_INSERT) + (command == CMD_DELETE)];
	ParamExternData *parameter;
	bool is_plain = self->is_plain;

	/* The executor reports a NULL that the owner has forbidden. */
	for (int i = 0; command != CMD_DELETE && i < self->n_columns; i++)
		if (values[i].isnull && self->columns[i] != 0)
			is_plain &=
				!TupleDescAttr(cursor->table->rd_att, self->columns[i] - 1)
					 ->attnotnull;
	if (is_plain)
	{
		write_plainly(self, cursor, command, values);
		return;
	}
	if (*statement == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(self->context);

		*statement = prepare(self, command);
		MemoryContextSwitchTo(caller);
	}
	parameter = (*statement)->parameters->params;
	parameter->isnull = command == CMD_INSERT;
	if (command != CMD_INSERT)
		parameter->value = PointerGetDatum(&cursor->row->tts_tid);
	for (int i = 0; i < self->n_columns; i++)
		if (self->columns[i] != 0)
		{
			parameter++;
			parameter->isnull = command == CMD_DELETE || values[i].isnull;
			parameter->value = parameter->isnull ? 0 : values[i].value;
		}
	execute(self, *statement);
}

/* As for a lock, the command moves on first. */
bool
wete_delete_at_once(wete_side *self, const wete_cursor *cursor)
{
	TM_FailureData failure;

	if (!self->is_plain)
		return false;
	CommandCounterIncrement();
	self->last_deleted = cursor->row->tts_tid;
	return table_tuple_delete(cursor->table, &self->last_deleted,
							  GetCurrentCommandId(true), SnapshotSelf,
							  InvalidSnapshot, false, &failure, false) == TM_Ok;
}

void
wete_change_side(const wete_side *self, const char *sql)
{
	Relation table = table_open(self->table, RowExclusiveLock);
	wete_statement statement = {.sql = pstrdup(sql)};

	plan(self, &statement);
	execute(self, &statement);
	table_close(table, NoLock);
	CommandCounterIncrement();
}
