/*
 * problems.c
 *		Why an attachment's tags may be wrong, and the view wete_attachments.
 *
 * This reads the catalogs, the settings and the newest model's header, but no
 * row of the relation or of its tags.
 */
#include "pg/wete.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/relation.h"
#include "catalog/dependency.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_trigger.h"
#include "commands/comment.h"
#include "commands/trigger.h"
#include "common/hashfn.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "pg/attach/session.h"
#include "pg/runtime/rows.h"

/*
 * The stamp is a hash of OIDs that change if the key is made again, a partition
 * comes back, or the objects change hands.  A dump changes them all.  So it
 * also holds the OID of the settings' rule, and counts only while that is the
 * same.
 */
void
wete_stamp(const wete_attachment *self, wete_record *record)
{
	Relation table;
	List *tables;
	Oid index;
	uint32 hash;
	ListCell *each;

	record->children = record->stamp = 0;
	if (self->is_manual)
		return;
	table = relation_open(self->relation, AccessShareLock);
	tables = find_all_inheritors(self->relation, NoLock, NULL);
	index = wete_key_on(table, self->n_keys, self->columns + WETE_KEY).index;
	hash = hash_combine(
		murmurhash32(self->owner),
		murmurhash32(OidIsValid(index) ? get_index_constraint(index) : 0));
	relation_close(table, NoLock);
	foreach (each, tables)
		hash +=
			murmurhash32(get_trigger_oid(lfirst_oid(each), "wete_tag", true));
	record->children = list_length(tables) - 1;
	record->stamp = (int64) ((uint64) self->rule << 32 | hash);
}

static const char *
commands_to_hand_over(const wete_attachment *self)
{
	Oid owner = wete_owner_of(self->relation);
	StringInfo commands = makeStringInfo();
	ListCell *each;

	foreach (each, wete_objects_of(self))
		if (wete_owner_of(lfirst_oid(each)) != owner)
			appendStringInfo(commands, "%sALTER TABLE %s OWNER TO %s;",
							 commands->len > 0 ? " " : "",
							 wete_relation_name(lfirst_oid(each)),
							 quote_identifier(GetUserNameFromId(owner, false)));
	return commands->len > 0 ? commands->data : NULL;
}

const char *
wete_problem_of_owner(const wete_attachment *self)
{
	Oid owner = wete_owner_of(self->relation);
	Oid objects[] = {self->relation, self->settings, self->tags, self->models};

	if (owner != self->owner)
		return psprintf(
			"It has a new owner, and its tags do not. Call wete_refresh() as a "
			"superuser, or first run %s",
			commands_to_hand_over(self));
	for (size_t i = 0; i < lengthof(objects); i++)
	{
		Oid schema = get_rel_namespace(objects[i]);

		if (OidIsValid(schema) &&
			!DatumGetBool(DirectFunctionCall3(
				has_schema_privilege_id_id, ObjectIdGetDatum(owner),
				ObjectIdGetDatum(schema), CStringGetTextDatum("USAGE"))))
			return psprintf("Its owner cannot reach its objects. Run GRANT "
							"USAGE ON SCHEMA %s TO %s; "
							"and then call wete_refresh().",
							quote_identifier(get_namespace_name(schema)),
							quote_identifier(GetUserNameFromId(owner, false)));
	}
	return NULL;
}

const char *
wete_advice_on_flaw(const wete_attachment *self)
{
	const char *commands = commands_to_hand_over(self);

	return commands != NULL
			   ? psprintf(
					 "If the table has changed hands, run %s and then call "
					 "wete_refresh(), or wete_attach() if it is not attached.",
					 commands)
			   : "Call wete_refresh(). If that fails too, undo the change, or "
				 "drop "
				 "what was changed with CASCADE and call wete_attach().";
}

const char *
wete_problem_of_lost(Oid relation, Oid function)
{
	wete_attachment attachment;
	ListCell *each;

	foreach (each, wete_views_naming(relation))
		if (wete_read_settings(lfirst_oid(each), function, &attachment) &&
			attachment.relation == relation)
			return psprintf("Its settings have another owner. %s",
							wete_advice_on_flaw(&attachment));
	return "Its settings, tags or models are gone, as after a restore of the "
		   "table "
		   "alone. Call wete_attach() again, or wete_detach().";
}

void
wete_refuse_unattached(Oid relation, Oid function)
{
	ereport(ERROR,
			(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			 errmsg("table \"%s\" is not attached", get_rel_name(relation)),
			 errhint("%s", list_member_oid(wete_relations_with_traces(function),
										   relation)
							   ? wete_problem_of_lost(relation, function)
							   : "Call wete_attach() first.")));
}

bool
wete_follow_primary_key(wete_attachment *self)
{
	Relation table = relation_open(self->relation, AccessShareLock);
	wete_unique_key key = wete_primary_key(table);
	bool is_same =
		wete_key_on(table, self->n_keys, self->columns + WETE_KEY).index ==
			key.index &&
		self->n_keys > 0;

	relation_close(table, NoLock);
	if (!self->follows_primary_key || key.n == 0 || is_same)
		return false;
	self->n_keys = key.n;
	memset(self->columns + WETE_KEY, 0, sizeof(key.columns));
	memcpy(self->columns + WETE_KEY, key.columns, key.n * sizeof(AttrNumber));
	return true;
}

/* What would let rows change unseen from now on. */
static const char *
problem_of_triggers(const wete_attachment *self)
{
	const char *why = self->is_manual ? NULL : wete_why_no_triggers(self);
	ListCell *each;

	if (why != NULL)
		return psprintf(
			"%s Call wete_attach() with tagging => 'manual', and from then on "
			"wete_sync(). Or undo that, and call wete_refresh().",
			why);
	foreach (each, self->is_manual
					   ? NIL
					   : find_all_inheritors(self->relation, NoLock, NULL))
		if (lfirst_oid(each) != self->relation &&
			get_rel_relkind(lfirst_oid(each)) == RELKIND_RELATION &&
			get_rel_persistence(lfirst_oid(each)) != RELPERSISTENCE_PERMANENT)
			return psprintf(
				"A crash would empty a partition and leave its tags. Run ALTER "
				"TABLE %s SET LOGGED; and then call wete_refresh().",
				wete_relation_name(lfirst_oid(each)));
	return wete_arrange_triggers(self, false).problem;
}

static const char *
problem_of_side(const wete_attachment *self, Oid side)
{
	Relation table = relation_open(side, AccessShareLock);
	const char *name = wete_strange_trigger(table, self->function);

	relation_close(table, NoLock);
	return name == NULL
			   ? NULL
			   : psprintf(
					 "wete does not fire a trigger that another role may have "
					 "made. Run "
					 "DROP TRIGGER %s ON %s; or have it call a function of the "
					 "owner's, with no arguments.",
					 quote_identifier(name), wete_relation_name(side));
}

const char *
wete_lasting_problem(const wete_attachment *self)
{
	const char *problem = problem_of_triggers(self);

	if (problem == NULL)
		problem = problem_of_side(self, self->tags);
	return problem != NULL ? problem : problem_of_side(self, self->models);
}

/* What may have let them change unseen before now. */
static const char *
problem_of_record(wete_tagger *tagger)
{
	const wete_attachment *self = &tagger->attachment;
	int64 n_models;
	int64 models = wete_state_of_models(tagger, &n_models);
	bool is_old = !OidIsValid(self->settings);
	wete_record now;

	if (n_models == 0)
		return "It has no model, so its rows have no topics. Call "
			   "wete_refresh() when it has text.";
	if (wete_is_subscribed(self->tags))
		return NULL;
	if (is_old ? GetComment(get_relation_constraint_oid(self->models,
														"wete_models", false),
							ConstraintRelationId, 0) != NULL
			   : self->record.request != 0)
		return "A call of wete_attach() or wete_refresh() has not finished. If "
			   "it "
			   "was interrupted, make it again, or call wete_refresh().";
	if (is_old)
		return NULL;
	if (models != self->record.model ||
		(wete_has(self, WETE_PER) && models != n_models))
		return "Its newest model is not the one that tagged it. Call "
			   "wete_refresh().";
	wete_stamp(self, &now);
	if (now.children != self->record.children)
		return "A partition or a child has come or gone. Call wete_refresh().";
	if (now.stamp != self->record.stamp &&
		now.stamp >> 32 == self->record.stamp >> 32)
		return "Its key, its owner or its partitions have changed. Call "
			   "wete_refresh().";
	return NULL;
}

static const char *
find_problem(const wete_attachment *self, wete_tagger *tagger)
{
	wete_attachment rekeyed = *self;
	const char *problem = wete_begin_tagger(tagger, self);

	if (problem == NULL)
		problem = wete_open_sides(tagger, AccessShareLock);
	if (problem != NULL)
	{
		tagger->models.table = InvalidOid;
		return psprintf("%s %s", problem, wete_advice_on_flaw(self));
	}
	problem = wete_problem_of_owner(self);
	if (problem != NULL)
		return problem;
	if (wete_follow_primary_key(&rekeyed))
		return "Its primary key is no longer that of its tags. Call "
			   "wete_refresh().";
	if (get_rel_persistence(self->tags) != wete_persistence_of_tags(self))
		return "A crash would empty only one of the table and its tags, since "
			   "one is "
			   "unlogged. Call wete_refresh().";
	problem = wete_lasting_problem(self);
	return problem != NULL ? problem : problem_of_record(tagger);
}

const char *
wete_problem_of(const wete_attachment *self)
{
	return find_problem(self, &(wete_tagger){0});
}

/* The relation that tags were made for, going by their name. */
static Oid
namesake_of(Oid tags)
{
	char *name = get_rel_name(tags);
	size_t length = name != NULL ? strlen(name) : 0;

	return length > strlen("_tags")
			   ? get_relname_relid(pnstrdup(name, length - strlen("_tags")),
								   get_rel_namespace(tags))
			   : InvalidOid;
}

List *
wete_relations_with_traces(Oid function)
{
	Relation catalog = relation_open(RelationRelationId, AccessShareLock);
	SysScanDesc scan =
		systable_beginscan(catalog, InvalidOid, false, NULL, 0, NULL);
	wete_attachment attachment;
	List *relations = NIL;
	List *tags = NIL;
	HeapTuple tuple;
	ListCell *each;

	while (HeapTupleIsValid(tuple = systable_getnext(scan)))
		if (((Form_pg_class) GETSTRUCT(tuple))->relkind == RELKIND_VIEW &&
			wete_read_settings(((Form_pg_class) GETSTRUCT(tuple))->oid,
							   function, &attachment))
		{
			relations = lappend_oid(relations, attachment.relation);
			tags = lappend_oid(tags, attachment.tags);
		}
	systable_endscan(scan);
	relation_close(catalog, AccessShareLock);
	foreach (each, wete_dependents(TriggerRelationId, ProcedureRelationId,
								   function, 0))
	{
		const wete_trigger *trigger = wete_trigger_with_oid(lfirst_oid(each));
		const char *name = trigger != NULL ? NameStr(trigger->name) : "";

		if (strcmp(name, "wete_pin") == 0 &&
			!list_member_oid(tags, trigger->relation))
			relations = lappend_oid(relations, namesake_of(trigger->relation));
		else if ((strcmp(name, "wete_tag") == 0 ||
				  strcmp(name, "wete_truncate") == 0) &&
				 !trigger->is_clone &&
				 (OidIsValid(trigger->from) ||
				  !has_superclass(trigger->relation)))
			relations = lappend_oid(relations, trigger->relation);
	}
	list_sort(relations, list_oid_cmp);
	list_deduplicate_oid(relations);
	return relations;
}

static void
add_row(FunctionCallInfo fcinfo, Oid relation, Oid function)
{
	wete_attachment attachment;
	bool is_attached = wete_find_attachment(relation, function, &attachment);
	wete_tagger tagger = {0};
	wete_version version = {0};
	const char *problem;

	if (is_attached && attachment.relation != relation)
		return;
	problem = is_attached ? find_problem(&attachment, &tagger)
						  : wete_problem_of_lost(relation, function);
	if (OidIsValid(tagger.models.table))
		version =
			*wete_newest_version(&tagger, (NullableDatum){.isnull = true});
	wete_add_row_and_free(
		fcinfo,
		(Datum[]){ObjectIdGetDatum(relation),
				  CStringGetTextDatum(is_attached && attachment.is_manual
										  ? "manual"
										  : "trigger"),
				  Int32GetDatum(version.number),
				  TimestampTzGetDatum(version.trained_at),
				  CStringGetTextDatum(problem != NULL ? problem : "")},
		(bool[]){false, !is_attached, version.number == 0, version.number == 0,
				 problem == NULL});
}

static bool
may_read(Oid relation)
{
	return pg_class_aclcheck(relation, GetUserId(), ACL_SELECT) ==
			   ACLCHECK_OK ||
		   pg_attribute_aclcheck_all(relation, GetUserId(), ACL_SELECT,
									 ACLMASK_ANY) == ACLCHECK_OK;
}

WETE_FUNCTION(wete_sql_attachments)
{
	Oid function = wete_trigger_function(fcinfo->flinfo->fn_oid);
	ListCell *each;

	wete_begin_rows(fcinfo);
	foreach (each, wete_relations_with_traces(function))
	{
		Oid relation = lfirst_oid(each);
		Relation opened =
			OidIsValid(wete_owner_of(relation)) && may_read(relation)
				? try_relation_open(relation, AccessShareLock)
				: NULL;

		if (opened == NULL)
			continue;
		add_row(fcinfo, relation, function);
		relation_close(opened, NoLock);
	}
	PG_RETURN_VOID();
}
