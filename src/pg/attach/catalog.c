/*
 * catalog.c
 *		What attachments ask of PostgreSQL's catalogs.
 */
#include "pg/wete.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/indexing.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_rewrite.h"
#include "catalog/pg_trigger.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "utils/catcache.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"
#include "utils/syscache.h"
#include "utils/typcache.h"

#include "pg/attach/catalog.h"

static uint64 generation = 0;

static void
note_change(Datum unused pg_attribute_unused(),
			Oid relation pg_attribute_unused())
{
	generation++;
}

uint64
wete_generation(void)
{
	if (generation == 0)
	{
		CacheRegisterRelcacheCallback(note_change, 0);
		generation = 1;
	}
	return generation;
}

Oid
wete_owner_of(Oid relation)
{
	HeapTuple tuple = SearchSysCache1(RELOID, ObjectIdGetDatum(relation));
	Oid owner;

	if (!HeapTupleIsValid(tuple))
		return InvalidOid;
	owner = ((Form_pg_class) GETSTRUCT(tuple))->relowner;
	ReleaseSysCache(tuple);
	return owner;
}

char *
wete_relation_name(Oid relation)
{
	char *name = get_rel_name(relation);
	char *schema = get_namespace_name(get_rel_namespace(relation));

	if (name == NULL || schema == NULL)
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_TABLE),
						errmsg("relation with OID %u does not exist", relation),
						errhint("It may just have been dropped.")));
	return quote_qualified_identifier(schema, name);
}

char *
wete_column_name(Oid relation, AttrNumber column)
{
	return pstrdup(quote_identifier(get_attname(relation, column, false)));
}

char *
wete_column_type(Oid relation, AttrNumber column)
{
	Oid type;
	int32 modifier;
	Oid collation;

	get_atttypetypmodcoll(relation, column, &type, &modifier, &collation);
	return psprintf("%s%s%s",
					format_type_extended(type, modifier,
										 FORMAT_TYPE_TYPEMOD_GIVEN |
											 FORMAT_TYPE_FORCE_QUALIFY),
					OidIsValid(collation) ? " COLLATE " : "",
					OidIsValid(collation) ? generate_collation_name(collation)
										  : "");
}

/*
 * The operands are cast to exactly the operator's types, as in the query of a
 * foreign key, so no other operator of its name can fit them better.
 */
char *
wete_comparison(const char *left, StrategyNumber strategy, const char *right,
				Oid type)
{
	Oid base = getBaseType(type);
	const TypeCacheEntry *facts =
		lookup_type_cache(base, TYPECACHE_BTREE_OPFAMILY);
	const char *name = format_type_extended(
		base, -1, FORMAT_TYPE_TYPEMOD_GIVEN | FORMAT_TYPE_FORCE_QUALIFY);
	StringInfo clause = makeStringInfo();

	generate_operator_clause(
		clause, psprintf("%s::%s", left, name), base,
		get_opfamily_member(facts->btree_opf, facts->btree_opintype,
							facts->btree_opintype, (int16) strategy),
		psprintf("%s::%s", right, name), base);
	return clause->data;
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

List *
wete_dependents(Oid catalog, Oid of_catalog, Oid object, char how)
{
	Relation depend = table_open(DependRelationId, AccessShareLock);
	ScanKeyData keys[2];
	SysScanDesc scan;
	HeapTuple tuple;
	List *found = NIL;

	ScanKeyInit(&keys[0], Anum_pg_depend_refclassid, BTEqualStrategyNumber,
				F_OIDEQ, ObjectIdGetDatum(of_catalog));
	ScanKeyInit(&keys[1], Anum_pg_depend_refobjid, BTEqualStrategyNumber,
				F_OIDEQ, ObjectIdGetDatum(object));
	scan =
		systable_beginscan(depend, DependReferenceIndexId, true, NULL, 2, keys);
	while (HeapTupleIsValid(tuple = systable_getnext(scan)))
	{
		Form_pg_depend row = (Form_pg_depend) GETSTRUCT(tuple);

		if (row->classid == catalog && (how == 0 || row->deptype == how))
			found = lappend_oid(found, row->objid);
	}
	systable_endscan(scan);
	table_close(depend, AccessShareLock);
	list_sort(found, list_oid_cmp);
	list_deduplicate_oid(found);
	return found;
}

bool
wete_is_subscribed(Oid table)
{
	CatCList *subscriptions =
		SearchSysCacheList1(SUBSCRIPTIONRELMAP, ObjectIdGetDatum(table));
	bool any = subscriptions->n_members > 0;

	ReleaseSysCacheList(subscriptions);
	return any;
}

/* A copy of a catalog's row whose first column is this OID; or NULL. */
static HeapTuple
row_with_oid(Relation catalog, Oid index, Oid oid)
{
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&key, 1, BTEqualStrategyNumber, F_OIDEQ, ObjectIdGetDatum(oid));
	scan = systable_beginscan(catalog, index, true, NULL, 1, &key);
	tuple = heap_copytuple(systable_getnext(scan));
	systable_endscan(scan);
	return tuple;
}

List *
wete_views_naming(Oid relation)
{
	List *rules =
		wete_dependents(RewriteRelationId, RelationRelationId, relation, 0);
	Relation catalog = table_open(RewriteRelationId, AccessShareLock);
	List *views = NIL;
	ListCell *each;

	foreach (each, rules)
	{
		HeapTuple rule =
			row_with_oid(catalog, RewriteOidIndexId, lfirst_oid(each));
		Oid view = rule ? ((Form_pg_rewrite) GETSTRUCT(rule))->ev_class : 0;

		if (get_rel_relkind(view) == RELKIND_VIEW)
			views = lappend_oid(views, view);
	}
	table_close(catalog, AccessShareLock);
	return views;
}

wete_trigger *
wete_trigger_with_oid(Oid oid)
{
	Relation catalog = table_open(TriggerRelationId, AccessShareLock);
	HeapTuple tuple = row_with_oid(catalog, TriggerOidIndexId, oid);
	wete_trigger *self = NULL;

	if (tuple != NULL)
	{
		Form_pg_trigger row = (Form_pg_trigger) GETSTRUCT(tuple);
		Datum values[Natts_pg_trigger];
		bool nulls[Natts_pg_trigger];

		heap_deform_tuple(tuple, catalog->rd_att, values, nulls);
		self = palloc(sizeof(wete_trigger));
		*self = (wete_trigger){.oid = oid,
							   .relation = row->tgrelid,
							   .function = row->tgfoid,
							   .name = row->tgname,
							   .enabled = row->tgenabled,
							   .is_clone = OidIsValid(row->tgparentid),
							   .from = row->tgconstrrelid,
							   .n_columns = row->tgattr.dim1,
							   .columns = row->tgattr.values,
							   .n_arguments = row->tgnargs,
							   .arguments = VARDATA_ANY(DatumGetByteaPP(
								   values[Anum_pg_trigger_tgargs - 1]))};
		if (!nulls[Anum_pg_trigger_tgqual - 1])
			self->when = stringToNode(
				TextDatumGetCString(values[Anum_pg_trigger_tgqual - 1]));
	}
	table_close(catalog, AccessShareLock);
	return self;
}

wete_trigger *
wete_trigger_named(Oid relation, const char *name, Oid function)
{
	wete_trigger *self =
		wete_trigger_with_oid(get_trigger_oid(relation, name, true));

	return self != NULL && self->function == function ? self : NULL;
}

Oid
wete_named_by(const wete_trigger *trigger)
{
	const NullTest *test = (NullTest *) trigger->when;
	const Const *name =
		test != NULL && IsA(test, NullTest) ? (Const *) test->arg : NULL;

	return name != NULL && IsA(name, Const) && name->consttype == REGCLASSOID
			   ? DatumGetObjectId(name->constvalue)
			   : InvalidOid;
}

/* Of the table's keys, the primary one if no columns are given. */
static wete_unique_key
find_key(Relation table, int n, const AttrNumber *columns)
{
	wete_unique_key key = {0};
	ListCell *each;

	foreach (each, RelationGetIndexList(table))
	{
		HeapTuple tuple =
			SearchSysCacheCopy1(INDEXRELID, ObjectIdGetDatum(lfirst_oid(each)));
		Form_pg_index index = tuple ? (Form_pg_index) GETSTRUCT(tuple) : NULL;
		Bitmapset *wanted = NULL;
		Bitmapset *found = NULL;
		bool fits = index != NULL && index->indisunique && index->indisvalid &&
					!index->indisexclusion &&
					heap_attisnull(tuple, Anum_pg_index_indpred, NULL);

		for (int i = 0; fits && i < index->indnkeyatts; i++)
		{
			AttrNumber column = index->indkey.values[i];

			fits = column > 0 &&
				   TupleDescAttr(table->rd_att, column - 1)->attnotnull;
			found = bms_add_member(found, Max(column, 0));
			key.columns[i] = column;
		}
		for (int i = 0; i < n; i++)
			wanted = bms_add_member(wanted, columns[i]);
		if (fits && (n == 0 ? index->indisprimary : bms_equal(wanted, found)))
		{
			key.index = index->indexrelid;
			key.is_deferrable = !index->indimmediate;
			key.n = index->indnkeyatts;
			break;
		}
	}
	return key;
}

wete_unique_key
wete_primary_key(Relation table)
{
	return find_key(table, 0, NULL);
}

wete_unique_key
wete_key_on(Relation table, int n, const AttrNumber *columns)
{
	return find_key(table, n, columns);
}
