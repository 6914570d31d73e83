/*
 * attachment.c
 *		Reading how a table is attached, and naming its parts in SQL.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "utils/lsyscache.h"
#include "utils/reltrigger.h"
#include "utils/syscache.h"

#include "pg/attach/attach.h"
#include "pg/runtime/convert.h"

Oid
wete_owner_of(Oid relation)
{
	HeapTuple tuple = SearchSysCache1(RELOID, ObjectIdGetDatum(relation));
	Oid owner;

	if (!HeapTupleIsValid(tuple))
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_TABLE),
						errmsg("relation with OID %u does not exist", relation),
						errhint("It may just have been dropped.")));
	owner = ((Form_pg_class) GETSTRUCT(tuple))->relowner;
	ReleaseSysCache(tuple);
	return owner;
}

char *
wete_relation_name(Oid relation)
{
	wete_owner_of(relation);
	return quote_qualified_identifier(
		get_namespace_name(get_rel_namespace(relation)),
		get_rel_name(relation));
}

char *
wete_column_name(Oid relation, AttrNumber column)
{
	return pstrdup(quote_identifier(get_attname(relation, column, false)));
}

char *
wete_rows_of(const wete_attachment *self)
{
	return psprintf("%s%s", self->is_partitioned ? "" : "ONLY ",
					wete_relation_name(self->table));
}

char *
wete_key_list(const wete_attachment *self, Oid relation, const char *prefix)
{
	StringInfo list = makeStringInfo();

	for (int i = 0; i < self->n_keys; i++)
		appendStringInfo(
			list, "%s%s%s", i > 0 ? ", " : "", prefix,
			wete_column_name(relation, (AttrNumber) (relation == self->table
														 ? self->keys[i]
														 : i + 1)));
	return list->data;
}

char *
wete_key_parameters(const wete_attachment *self)
{
	StringInfo list = makeStringInfo();

	for (int i = 0; i < self->n_keys; i++)
		appendStringInfo(list, "%s$%d", i > 0 ? ", " : "", i + 1);
	return list->data;
}

wete_attachment
wete_unattached(Relation table, Oid function)
{
	return (wete_attachment){.function = function,
							 .table = RelationGetRelid(table),
							 .owner = table->rd_rel->relowner,
							 .is_partitioned = table->rd_rel->relkind ==
											   RELKIND_PARTITIONED_TABLE};
}

/* The column at a place, from 1, in a trigger's list; or 0. */
static AttrNumber
column_at(const Trigger *trigger, long place)
{
	return (AttrNumber) (place >= 1 && place <= trigger->tgnattr
							 ? trigger->tgattr[place - 1]
							 : 0);
}

/* Anyone can write such a trigger by hand, so nothing in it is trusted. */
static void
read_columns(Relation table, const Trigger *trigger, wete_attachment *self)
{
	long n_keys = strtol(trigger->tgargs[0], NULL, 10);

	self->body = column_at(trigger, strtol(trigger->tgargs[1], NULL, 10));
	self->embedding = column_at(trigger, strtol(trigger->tgargs[2], NULL, 10));
	if (column_at(trigger, n_keys) == 0 || n_keys > INDEX_MAX_KEYS ||
		self->body == 0 ||
		!wete_is_text_type(SPI_gettypeid(table->rd_att, self->body)))
		return;
	self->models = trigger->tgconstrrelid;
	self->n_keys = (int) n_keys;
	for (int i = 0; i < self->n_keys; i++)
	{
		self->keys[i] = trigger->tgattr[i];
		self->key_types[i] = SPI_gettypeid(table->rd_att, self->keys[i]);
	}
}

bool
wete_read_attachment(Relation table, wete_attachment *self)
{
	for (int i = 0; table->trigdesc != NULL && i < table->trigdesc->numtriggers;
		 i++)
	{
		const Trigger *trigger = &table->trigdesc->triggers[i];

		if (trigger->tgfoid != self->function ||
			!OidIsValid(trigger->tgconstrrelid))
			continue;
		if (trigger->tgnargs == 3)
			read_columns(table, trigger, self);
		else
			self->tags = trigger->tgconstrrelid;
	}
	return OidIsValid(self->tags) && OidIsValid(self->models);
}

Oid
wete_model_type(Oid function)
{
	return GetSysCacheOid2(TYPENAMENSP, Anum_pg_type_oid,
						   CStringGetDatum("wete"),
						   ObjectIdGetDatum(get_func_namespace(function)));
}

Oid
wete_trigger_function(Oid function)
{
	return GetSysCacheOid3(PROCNAMEARGSNSP, Anum_pg_proc_oid,
						   CStringGetDatum("wete_trigger"),
						   PointerGetDatum(buildoidvector(NULL, 0)),
						   ObjectIdGetDatum(get_func_namespace(function)));
}

char *
wete_newest_model_query(const wete_attachment *self)
{
	return psprintf("SELECT model FROM %s ORDER BY version DESC LIMIT 1",
					wete_relation_name(self->models));
}

Datum
wete_model_found(const wete_attachment *self, MemoryContext context)
{
	if (wete_result(1) == 0 || SPI_gettypeid(SPI_tuptable->tupdesc, 1) !=
								   wete_model_type(self->function))
		return 0;
	return PointerGetDatum(
		wete_copy_varlena(context, DatumGetPointer(wete_result(1))));
}
