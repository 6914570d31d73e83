/*
 * settings.c
 *		The view of constants that holds an attachment's settings.
 *
 * It is read from its rule, and never run.  Its WHERE clause is always true. It
 * lists the columns in use, so that PostgreSQL follows them through a rename
 * and a dump, and refuses to change their types.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/dependency.h"
#include "catalog/indexing.h"
#include "catalog/pg_rewrite.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "storage/lmgr.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "utils/timestamp.h"

#include "base/limits.h"
#include "pg/attach/acting.h"
#include "pg/attach/attachment.h"
#include "pg/attach/neighbours.h"

/* Version 1 of an attachment's objects had no such view. */
#define LAYOUT 2

const char *const wete_part_names[] = {"body", "embedding", "class",
									   "per",  "at",		"key"};

/* The columns that hold a wete_record. */
static const char *const record_names[] = {"unfinished", "place", "tagged_by",
										   "children", "stamp"};

/* A copy of a view's row in pg_rewrite, and its list of queries; or NULL. */
static HeapTuple
rule_of(Oid view, List **actions)
{
	HeapTuple rule = SearchSysCacheCopy2(RULERELNAME, ObjectIdGetDatum(view),
										 CStringGetDatum("_RETURN"));

	if (rule != NULL)
		*actions = stringToNode(TextDatumGetCString(SysCacheGetAttr(
			RULERELNAME, rule, Anum_pg_rewrite_ev_action, &(bool){false})));
	return rule;
}

static Const *
find_constant(const Query *query, const char *name, Oid type)
{
	ListCell *each;

	foreach (each, query->targetList)
	{
		const TargetEntry *target = lfirst(each);
		Const *value = (Const *) target->expr;

		if (target->resname != NULL && strcmp(target->resname, name) == 0 &&
			IsA(value, Const) && value->consttype == type)
			return value;
	}
	return NULL;
}

/* The same, but a NULL has the value 0.  Clears *is_sound if there is none. */
static const Const *
constant(const Query *query, const char *name, Oid type, bool *is_sound)
{
	static const Const null = {.constisnull = true};
	const Const *value = find_constant(query, name, type);

	*is_sound &= value != NULL;
	return value == NULL || value->constisnull ? &null : value;
}

/* The columns in "WHERE NOT EXISTS (SELECT columns FROM relation ...)". */
static List *
listed_columns(const Query *query, Oid relation)
{
	const Node *test = query->jointree->quals;
	const SubLink *link =
		is_notclause(test) ? (SubLink *) get_notclausearg(test) : NULL;
	const Query *inner =
		link != NULL && IsA(link, SubLink) ? (Query *) link->subselect : NULL;

	return inner != NULL && list_length(inner->rtable) == 1 &&
				   OidIsValid(relation) &&
				   linitial_node(RangeTblEntry, inner->rtable)->relid ==
					   relation
			   ? inner->targetList
			   : NIL;
}

static bool
read_columns(const Query *query, wete_attachment *self)
{
	List *listed = listed_columns(query, self->relation);
	bool is_sound = true;
	const Const *key = constant(query, "key", NAMEARRAYOID, &is_sound);
	const char *names[WETE_PARTS] = {0};
	Datum *key_names;
	bool *nulls;
	int n = 0;

	if (key->constisnull)
		return false;
	deconstruct_array(DatumGetArrayTypeP(key->constvalue), NAMEOID, NAMEDATALEN,
					  false, TYPALIGN_CHAR, &key_names, &nulls, &self->n_keys);
	if (self->n_keys < 1 || self->n_keys > INDEX_MAX_KEYS)
		return false;
	for (int part = 0; part < WETE_KEY + self->n_keys; part++)
	{
		const Var *column;

		names[part] = DatumGetPointer(
			part < WETE_KEY
				? constant(query, wete_part_names[part], NAMEOID, &is_sound)
					  ->constvalue
				: key_names[part - WETE_KEY]);
		if (names[part] == NULL && part > WETE_BODY && part < WETE_KEY)
			continue;
		if (names[part] == NULL || n == list_length(listed))
			return false;
		column = (Var *) list_nth_node(TargetEntry, listed, n++)->expr;
		if (!IsA(column, Var) || column->varattno <= 0)
			return false;
		self->columns[part] = column->varattno;
		self->has_old_names |=
			get_attnum(self->relation, names[part]) != column->varattno;
	}
	return is_sound;
}

bool
wete_read_settings(Oid view, Oid function, wete_attachment *self)
{
	List *actions;
	HeapTuple rule = get_attnum(view, "wete_layout") != InvalidAttrNumber
						 ? rule_of(view, &actions)
						 : NULL;
	bool is_sound = true;
	const Query *query;
	const Const *value;

	if (rule == NULL || get_rel_relkind(view) != RELKIND_VIEW)
		return false;
	query = linitial(actions);

#define READ(name, type) constant(query, name, type, &is_sound)
#define READ_OID(name) DatumGetObjectId(READ(name, REGCLASSOID)->constvalue)
#define READ_NUMBER(name) DatumGetInt64(READ(name, INT8OID)->constvalue)
	*self = (wete_attachment){
		.function = function,
		.settings = view,
		.owner = wete_owner_of(view),
		.rule = ((Form_pg_rewrite) GETSTRUCT(rule))->oid,
		.relation = READ_OID("relation"),
		.tags = READ_OID("tags"),
		.models = READ_OID("models"),
		.follows_primary_key =
			DatumGetBool(READ("follows_primary_key", BOOLOID)->constvalue),
		.topics = DatumGetInt32(READ("topics", INT4OID)->constvalue),
		.record = {READ_NUMBER(record_names[0]), READ_NUMBER(record_names[1]),
				   READ_NUMBER(record_names[2]), READ_NUMBER(record_names[3]),
				   READ_NUMBER(record_names[4])}};
	value = READ("tagging", TEXTOID);
	self->is_manual =
		!value->constisnull &&
		strcmp(TextDatumGetCString(value->constvalue), "manual") == 0;
	value = READ("recent", INTERVALOID);
	if (!value->constisnull)
		self->recent = *DatumGetIntervalP(value->constvalue);
	value = READ("options", JSONBOID);
	if (!value->constisnull)
		self->options = DatumGetJsonbP(value->constvalue);
	return DatumGetInt32(READ("wete_layout", INT4OID)->constvalue) == LAYOUT &&
		   is_sound && self->topics >= 0 && self->topics <= WETE_MAX_TOPICS &&
		   self->options != NULL && JB_ROOT_IS_OBJECT(self->options) &&
		   read_columns(query, self);
}

static void
write_constant(StringInfo sql, const char *name, Oid type, Datum value,
			   bool is_null)
{
	Oid output;

	getTypeOutputInfo(type, &output, &(bool){false});
	appendStringInfo(
		sql, "%s %s::%s AS %s", sql->len > 0 ? "," : "SELECT",
		is_null ? "NULL"
				: quote_literal_cstr(OidOutputFunctionCall(output, value)),
		format_type_be(type), name);
}

/* With an empty record. */
static char *
definition_of(const wete_attachment *self)
{
	StringInfo sql = makeStringInfo();
	StringInfo listed = makeStringInfo();
	Datum names[WETE_PARTS] = {0};

	write_constant(sql, "relation", REGCLASSOID, self->relation, false);
	write_constant(sql, "tags", REGCLASSOID, self->tags, false);
	write_constant(sql, "models", REGCLASSOID, self->models, false);
	for (int part = 0; part < WETE_KEY + self->n_keys; part++)
	{
		if (wete_has(self, part))
		{
			names[part] = DirectFunctionCall1(
				namein, CStringGetDatum(get_attname(
							self->relation, self->columns[part], false)));
			appendStringInfo(
				listed, "%s%s", listed->len > 0 ? ", " : "",
				wete_column_name(self->relation, self->columns[part]));
		}
		if (part < WETE_KEY)
			write_constant(sql, wete_part_names[part], NAMEOID, names[part],
						   !wete_has(self, part));
	}
	write_constant(
		sql, "key", NAMEARRAYOID,
		PointerGetDatum(construct_array(names + WETE_KEY, self->n_keys, NAMEOID,
										NAMEDATALEN, false, TYPALIGN_CHAR)),
		false);
	write_constant(sql, "follows_primary_key", BOOLOID,
				   BoolGetDatum(self->follows_primary_key), false);
	write_constant(sql, "tagging", TEXTOID,
				   CStringGetTextDatum(self->is_manual ? "manual" : "trigger"),
				   false);
	write_constant(sql, "recent", INTERVALOID, IntervalPGetDatum(&self->recent),
				   !wete_has_recent(self));
	write_constant(sql, "topics", INT4OID, Int32GetDatum(self->topics),
				   self->topics == 0);
	write_constant(sql, "options", JSONBOID, JsonbPGetDatum(self->options),
				   false);
	for (size_t i = 0; i < lengthof(record_names); i++)
		write_constant(sql, record_names[i], INT8OID, 0, true);
	write_constant(sql, "wete_layout", INT4OID, Int32GetDatum(LAYOUT), false);
	appendStringInfo(sql, " WHERE NOT EXISTS (SELECT %s FROM %s WHERE false)",
					 listed->data, wete_relation_name(self->relation));
	return sql->data;
}

/* A dump does not hold this dependency, so each save looks for it. */
static void
drop_with_relation(const wete_attachment *self)
{
	if (!list_member_oid(wete_dependents(RelationRelationId, RelationRelationId,
										 self->relation, DEPENDENCY_AUTO),
						 self->settings))
		recordDependencyOn(
			&(ObjectAddress){RelationRelationId, self->settings, 0},
			&(ObjectAddress){RelationRelationId, self->relation, 0},
			DEPENDENCY_AUTO);
	CommandCounterIncrement();
}

/*
 * Any DDL on the view would wait for all who have read it, such as a pg_dump
 * that is running.  So the record's constants are changed in the catalog.
 */
static void
save_record(const wete_attachment *self)
{
	Relation catalog = table_open(RewriteRelationId, RowExclusiveLock);
	const int64 values[] = {self->record.request, self->record.place,
							self->record.model, self->record.children,
							self->record.stamp};
	List *actions = NIL;
	HeapTuple rule = rule_of(self->settings, &actions);

	if (rule == NULL)
		elog(ERROR, "view %u has no rule", self->settings);

	for (size_t i = 0; i < lengthof(values); i++)
	{
		Const *value =
			find_constant(linitial(actions), record_names[i], INT8OID);

		value->constvalue = Int64GetDatum(values[i]);
		value->constisnull = values[i] == 0;
	}
	rule = heap_modify_tuple_by_cols(
		rule, catalog->rd_att, 1, (int[]){Anum_pg_rewrite_ev_action},
		(Datum[]){CStringGetTextDatum(nodeToString(actions))}, (bool[]){false});
	CatalogTupleUpdate(catalog, &rule->t_self, rule);
	CacheInvalidateRelcacheByRelid(self->settings);
	table_close(catalog, RowExclusiveLock);
}

/* Replacing the rule, and not the view, takes no right on the schema. */
void
wete_save_settings(wete_attachment *self, Oid schema, const char *name)
{
	wete_attachment saved;

	if (name != NULL)
	{
		wete_view_command(psprintf(
			"CREATE VIEW %s AS %s",
			quote_qualified_identifier(get_namespace_name(schema), name),
			definition_of(self)));
		self->settings = get_relname_relid(name, schema);
	}
	LockRelationOid(self->settings, ShareUpdateExclusiveLock);
	if (!wete_read_settings(self->settings, self->function, &saved))
		ereport(ERROR, (errcode(ERRCODE_OBJECT_IN_USE),
						errmsg("the settings of \"%s\" were dropped or changed "
							   "during this call",
							   get_rel_name(self->relation)),
						errhint("Call wete_attach() again.")));
	if (saved.has_old_names ||
		strcmp(definition_of(&saved), definition_of(self)) != 0)
	{
		wete_command("CREATE OR REPLACE RULE \"_RETURN\" AS ON SELECT TO %s DO "
					 "INSTEAD %s",
					 wete_relation_name(self->settings), definition_of(self));
		saved.record = (wete_record){0};
	}
	if (memcmp(&saved.record, &self->record, sizeof(wete_record)) != 0)
		save_record(self);
	self->rule = saved.rule;
	drop_with_relation(self);
}
