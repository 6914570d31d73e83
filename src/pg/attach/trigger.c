/*
 * trigger.c
 *		Keeping the tags true as rows are written.
 */
#include "pg/wete.h"

#include "access/table.h"
#include "access/tableam.h"
#include "catalog/partition.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "storage/lmgr.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "base/hash.h"
#include "pg/attach/attach.h"
#include "pg/types/model.h"

/* What the trigger keeps for the length of a statement. */
typedef struct tagger
{
	wete_attachment attachment;
	bool is_attached;
	Oid tags_owner;
	const char *path;
	bool has_virtual_column;
	Oid embedding_type;

	SPIPlanPtr write;
	SPIPlanPtr read;
	SPIPlanPtr erase;

	bool has_sought_model;
	Datum model;	 /* 0 if there is none */
	FmgrInfo cached; /* where the cache of models keeps its notes */
} tagger;

/*
 * A plan is never freed, so a trigger that runs inside another cannot take it
 * away.
 */
static SPIPlanPtr
plan_for(const char *query, int n, Oid *types)
{
	typedef struct entry
	{
		XXH128_hash_t key;
		SPIPlanPtr plan;
	} entry;
	static HTAB *plans = NULL;
	XXH128_hash_t key = XXH3_128bits_withSeed(
		query, strlen(query), XXH3_64bits(types, n * sizeof(Oid)));
	entry *found;
	SPIPlanPtr plan;

	if (plans == NULL)
		plans = hash_create(
			"wete plans", 16,
			&(HASHCTL){.keysize = sizeof(key), .entrysize = sizeof(entry)},
			HASH_ELEM | HASH_BLOBS);
	found = hash_search(plans, &key, HASH_FIND, NULL);
	if (found != NULL)
		return found->plan;
	plan = SPI_prepare(query, n, types);
	SPI_keepplan(plan);
	((entry *) hash_search(plans, &key, HASH_ENTER, NULL))->plan = plan;
	return plan;
}

static bool
is_virtual(Relation table, AttrNumber column)
{
	return column != 0 &&
		   TupleDescAttr(table->rd_att, column - 1)->attgenerated == 'v';
}

/* The lock on the tags comes before any look at the models; see the README. */
static tagger *
create_tagger(FmgrInfo *function, Relation table)
{
	tagger *self = MemoryContextAllocZero(function->fn_mcxt, sizeof(tagger));
	wete_attachment *attachment = &self->attachment;

	*attachment = wete_unattached(table, function->fn_oid);
	self->is_attached = wete_read_attachment(table, attachment);
	if (!self->is_attached)
	{
		ereport(
			WARNING,
			(errmsg("rows of \"%s\" are no longer tagged",
					RelationGetRelationName(table)),
			 errdetail("Its models or one of its triggers have been dropped."),
			 errhint("Call wete_attach() or wete_detach().")));
		return self;
	}
	LockRelationOid(attachment->tags, RowExclusiveLock);
	self->tags_owner = wete_owner_of(attachment->tags);
	self->path =
		MemoryContextStrdup(function->fn_mcxt, wete_safe_path(attachment));
	self->has_virtual_column = is_virtual(table, attachment->body) ||
							   is_virtual(table, attachment->embedding);
	if (attachment->embedding != 0)
		self->embedding_type =
			SPI_gettypeid(table->rd_att, attachment->embedding);
	self->cached.fn_mcxt = function->fn_mcxt;
	return self;
}

static void
write_tag(tagger *self, const Datum *key, Datum body, Datum embedding)
{
	const wete_attachment *attachment = &self->attachment;
	wete_guise before = wete_act_as(self->tags_owner, self->path);
	int n = attachment->n_keys;
	wete_tag tag = {.nulls = {true, true}};
	Datum values[INDEX_MAX_KEYS + 2];
	char nulls[INDEX_MAX_KEYS + 2];

	if (!self->has_sought_model)
	{
		Oid types[INDEX_MAX_KEYS + 2];

		memcpy(types, attachment->key_types, n * sizeof(Oid));
		types[n] = INT4OID;
		types[n + 1] = FLOAT4OID;
		self->write = plan_for(
			psprintf("INSERT INTO %s VALUES (%s, $%d, $%d) ON CONFLICT (%s) DO "
					 "UPDATE SET topic = excluded.topic, fit = excluded.fit",
					 wete_relation_name(attachment->tags),
					 wete_key_parameters(attachment), n + 1, n + 2,
					 wete_key_list(attachment, attachment->tags, "")),
			n + 2, types);
		wete_run_plan(plan_for(wete_newest_model_query(attachment), 0, types),
					  NULL, NULL);
		self->model = wete_model_found(attachment, self->cached.fn_mcxt);
		self->has_sought_model = true;
	}
	if (self->model != 0)
		tag = wete_tag_row(wete_light_scorer(&self->cached, self->model), body,
						   embedding, self->embedding_type);
	for (int i = 0; i < n + 2; i++)
	{
		values[i] = i < n ? key[i] : tag.values[i - n];
		nulls[i] = i >= n && tag.nulls[i - n] ? 'n' : ' ';
	}
	SPI_execute_plan(self->write, values, nulls, false, 0);
	wete_stop_acting(before);
}

/*
 * Make a key's tag agree with the table as it now is.  Triggers fire late, so
 * by then a key that was deleted may belong to another row.
 */
static void
reconcile(tagger *self, Datum *key)
{
	wete_attachment *attachment = &self->attachment;
	wete_guise before = wete_act_as(attachment->owner, self->path);

	if (self->read == NULL)
		self->read = plan_for(
			psprintf(
				"SELECT %s, %s FROM %s WHERE (%s) = (%s)",
				wete_column_name(attachment->table, attachment->body),
				attachment->embedding
					? wete_column_name(attachment->table, attachment->embedding)
					: "NULL",
				wete_rows_of(attachment),
				wete_key_list(attachment, attachment->table, ""),
				wete_key_parameters(attachment)),
			attachment->n_keys, attachment->key_types);
	SPI_execute_plan(self->read, key, NULL, false, 1);
	wete_stop_acting(before);
	if (SPI_processed > 0)
	{
		write_tag(self, key, wete_result(1), wete_result(2));
		return;
	}
	before = wete_act_as(self->tags_owner, self->path);
	if (self->erase == NULL)
		self->erase =
			plan_for(psprintf("DELETE FROM %s WHERE (%s) = (%s)",
							  wete_relation_name(attachment->tags),
							  wete_key_list(attachment, attachment->tags, ""),
							  wete_key_parameters(attachment)),
					 attachment->n_keys, attachment->key_types);
	SPI_execute_plan(self->erase, key, NULL, false, 0);
	wete_stop_acting(before);
}

/*
 * False if part of the key is NULL, as it can be once the primary key is
 * dropped.
 */
static bool
read_key(const wete_attachment *attachment, TupleTableSlot *row, Datum *key)
{
	bool is_null = false;

	for (int i = 0; i < attachment->n_keys && !is_null; i++)
		key[i] = slot_getattr(row, attachment->keys[i], &is_null);
	return !is_null;
}

static Datum
value_of(TupleTableSlot *row, AttrNumber column)
{
	bool is_null = true;
	Datum value = column != 0 ? slot_getattr(row, column, &is_null) : 0;

	return is_null ? 0 : value;
}

/* By the bytes as stored, so that no long text is fetched. */
static bool
has_changed(const TriggerData *event, AttrNumber column)
{
	Form_pg_attribute type;
	bool nulls[2];
	Datum before;
	Datum after;

	if (column == 0)
		return false;
	type = TupleDescAttr(event->tg_relation->rd_att, column - 1);
	before = slot_getattr(event->tg_trigslot, column, &nulls[0]);
	after = slot_getattr(event->tg_newslot, column, &nulls[1]);
	return nulls[0] || nulls[1]
			   ? nulls[0] != nulls[1]
			   : !datumIsEqual(before, after, type->attbyval, type->attlen);
}

static void
on_row(tagger *self, const TriggerData *event)
{
	const wete_attachment *attachment = &self->attachment;
	bool is_update = TRIGGER_FIRED_BY_UPDATE(event->tg_event);
	bool key_is_gone = TRIGGER_FIRED_BY_DELETE(event->tg_event);
	TupleTableSlot *row = is_update ? event->tg_newslot : event->tg_trigslot;
	Datum key[INDEX_MAX_KEYS];

	for (int i = 0; is_update && i < attachment->n_keys; i++)
		key_is_gone |= has_changed(event, attachment->keys[i]);
	if (is_update && !key_is_gone && !self->has_virtual_column &&
		!has_changed(event, attachment->body) &&
		!has_changed(event, attachment->embedding))
		return;
	SPI_connect();
	if (key_is_gone && read_key(attachment, event->tg_trigslot, key))
		reconcile(self, key);
	if (!TRIGGER_FIRED_BY_DELETE(event->tg_event) &&
		read_key(attachment, row, key))
	{
		/* Another trigger may have changed the row again since. */
		if (self->has_virtual_column ||
			!table_tuple_satisfies_snapshot(event->tg_relation, row,
											SnapshotSelf))
			reconcile(self, key);
		else
			write_tag(self, key, value_of(row, attachment->body),
					  value_of(row, attachment->embedding));
	}
	SPI_finish();
}

/* The relation may be a partition of the table that is attached. */
static void
on_truncate(Relation relation, Oid function)
{
	wete_attachment attachment = wete_unattached(relation, function);
	List *ancestors = relation->rd_rel->relispartition
						  ? get_partition_ancestors(RelationGetRelid(relation))
						  : NIL;
	wete_guise before;
	ListCell *each;

	if (!wete_read_attachment(relation, &attachment))
		return;
	foreach (each, ancestors)
	{
		Relation ancestor = table_open(lfirst_oid(each), AccessShareLock);
		wete_attachment above = wete_unattached(ancestor, function);

		if (wete_read_attachment(ancestor, &above))
			attachment = above;
		table_close(ancestor, NoLock);
	}
	SPI_connect();
	before = wete_act_as(wete_owner_of(attachment.tags),
						 wete_safe_path(&attachment));
	wete_run_command(
		psprintf("DELETE FROM %s t WHERE NOT EXISTS (SELECT FROM %s r WHERE "
				 "(%s) = (%s))",
				 wete_relation_name(attachment.tags), wete_rows_of(&attachment),
				 wete_key_list(&attachment, attachment.table, "r."),
				 wete_key_list(&attachment, attachment.tags, "t.")));
	wete_stop_acting(before);
	SPI_finish();
}

WETE_FUNCTION(wete_sql_trigger)
{
	const TriggerData *event = (TriggerData *) fcinfo->context;
	FmgrInfo *function = fcinfo->flinfo;

	if (!CALLED_AS_TRIGGER(fcinfo) || !TRIGGER_FIRED_AFTER(event->tg_event) ||
		!(TRIGGER_FIRED_BY_TRUNCATE(event->tg_event) ||
		  OidIsValid(event->tg_trigger->tgconstrrelid)))
		ereport(
			ERROR,
			(errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
			 errmsg("wete_trigger() is only for the triggers that wete makes"),
			 errhint("Call wete_attach().")));
	if (TRIGGER_FIRED_BY_TRUNCATE(event->tg_event))
		on_truncate(event->tg_relation, function->fn_oid);
	else
	{
		if (function->fn_extra == NULL)
			function->fn_extra = create_tagger(function, event->tg_relation);
		if (((tagger *) function->fn_extra)->is_attached)
			on_row(function->fn_extra, event);
	}
	return PointerGetDatum(NULL);
}
