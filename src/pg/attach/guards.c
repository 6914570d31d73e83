/*
 * guards.c
 *		The triggers that an attachment should have.
 *
 * Those on the relation are enabled ALWAYS.  So they fire for a subscription
 * too, and only an owner can have made them.  And one that has been disabled
 * stays marked, since ENABLE TRIGGER does not bring ALWAYS back.
 */
#include "pg/wete.h"

#include "access/relation.h"
#include "access/xact.h"
#include "catalog/dependency.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_trigger.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "utils/lsyscache.h"

#include "pg/attach/session.h"

typedef struct arranging
{
	const wete_attachment *attachment;
	bool mends;
	wete_need need;
} arranging;

static void
drop_trigger(Oid trigger)
{
	performDeletion(&(ObjectAddress){TriggerRelationId, trigger, 0},
					DROP_RESTRICT, 0);
	CommandCounterIncrement();
}

void
wete_drop_triggers(const List *tables, Oid function)
{
	ListCell *each;

	foreach (each, wete_dependents(TriggerRelationId, ProcedureRelationId,
								   function, 0))
	{
		const wete_trigger *trigger = wete_trigger_with_oid(lfirst_oid(each));

		if (trigger != NULL && list_member_oid(tables, trigger->relation) &&
			!trigger->is_clone)
			drop_trigger(trigger->oid);
	}
}

/* Note what is amiss, and return whether to mend it now. */
static bool
must_mend(arranging *self, Oid table, LOCKMODE lock, const char *problem)
{
	bool is_own = wete_owner_of(table) == self->attachment->owner;

	if (self->need.problem == NULL && problem != NULL)
		self->need.problem =
			psprintf("%s %sCall wete_refresh().", problem,
					 is_own ? "" : "Give that table the same owner. ");
	if (is_own && table != self->attachment->tags)
		self->need.lock = Max(self->need.lock, lock);
	return is_own && self->mends;
}

static void
forbid(arranging *self, Oid table, const char *name)
{
	const wete_trigger *trigger =
		wete_trigger_named(table, name, self->attachment->function);

	if (trigger != NULL && !trigger->is_clone &&
		must_mend(self, table, AccessExclusiveLock, NULL))
		drop_trigger(trigger->oid);
}

/* What tells a trigger from an older or a forged one of its name. */
typedef struct trigger_spec
{
	const char *name;
	const char *events;
	const char *rest;
	Oid names;
	int n_columns;
	bool is_always;
} trigger_spec;

static void
require(arranging *self, Oid table, trigger_spec spec)
{
	const wete_attachment *attachment = self->attachment;
	bool is_old = !OidIsValid(attachment->settings);
	char *name = wete_relation_name(table);
	const wete_trigger *trigger =
		wete_trigger_with_oid(get_trigger_oid(table, spec.name, true));
	bool is_right = trigger != NULL &&
					trigger->function == attachment->function &&
					(is_old || (wete_named_by(trigger) == spec.names &&
								trigger->n_columns == spec.n_columns));
	char enabled =
		(char) (is_right ? trigger->enabled : TRIGGER_FIRES_ON_ORIGIN);

	if (!is_right &&
		must_mend(self, table,
				  trigger ? AccessExclusiveLock : ShareRowExclusiveLock,
				  psprintf("Table %s lacks its trigger %s.", name, spec.name)))
	{
		if (trigger != NULL)
			drop_trigger(trigger->oid);
		wete_command(
			"CREATE TRIGGER %s %s ON %s %s EXECUTE FUNCTION %s()", spec.name,
			spec.events, name, spec.rest,
			quote_qualified_identifier(
				get_namespace_name(get_func_namespace(attachment->function)),
				"wete_trigger"));
	}
	if (enabled != TRIGGER_FIRES_ALWAYS &&
		(enabled != TRIGGER_FIRES_ON_ORIGIN || (spec.is_always && !is_old)) &&
		must_mend(
			self, table, ShareRowExclusiveLock,
			psprintf("Trigger %s on table %s %s disabled.", spec.name, name,
					 enabled == TRIGGER_FIRES_ON_ORIGIN ? "has been" : "is")))
		wete_command("ALTER TABLE %s ENABLE %s TRIGGER %s", name,
					 spec.is_always ? "ALWAYS" : "", spec.name);
}

static void
arrange_tags(arranging *self)
{
	Oid tags = self->attachment->tags;
	AttrNumber topic = wete_own_column(tags, "topic");
	AttrNumber pinned = wete_own_column(tags, "pinned");
	bool has_pins = pinned > topic && get_atttype(tags, pinned) == BOOLOID;

	/* Citus allows no trigger on a distributed table. */
	if (topic > 0 && wete_shard_column(self->attachment) == 0)
		require(
			self, tags,
			(trigger_spec){
				"wete_pin",
				psprintf("BEFORE UPDATE OF %s%s%s",
						 wete_column_name(tags, topic), has_pins ? ", " : "",
						 has_pins ? wete_column_name(tags, pinned) : ""),
				"FOR EACH ROW", .n_columns = 1 + has_pins});
}

/*
 * The WHEN clause is always true.  By naming the settings it vouches for them,
 * and keeps them from being dropped without the table.  A partition gets a copy
 * of that trigger, but needs its own for TRUNCATE.
 */
wete_need
wete_arrange_triggers(const wete_attachment *self, bool mends)
{
	arranging work = {self, .mends = mends};
	bool is_old = !OidIsValid(self->settings);
	List *tables = get_rel_relkind(self->relation) == RELKIND_PARTITIONED_TABLE
					   ? find_all_inheritors(self->relation, NoLock, NULL)
					   : list_make1_oid(self->relation);
	ListCell *each;

	foreach (each, tables)
	{
		Oid table = lfirst_oid(each);
		bool is_top = table == self->relation || is_old;

		if (!OidIsValid(wete_owner_of(table)))
			continue;
		if (!is_old)
		{
			forbid(&work, table, "wete_columns");
			forbid(&work, table,
				   is_top ? "wete_truncate_part" : "wete_truncate");
		}
		if (self->is_manual)
		{
			forbid(&work, table, "wete_tag");
			forbid(&work, table,
				   is_top ? "wete_truncate" : "wete_truncate_part");
			continue;
		}
		require(&work, table,
				(trigger_spec){
					"wete_tag", "AFTER INSERT OR UPDATE OR DELETE",
					psprintf("FOR EACH ROW WHEN (%s::regclass IS NOT NULL)",
							 is_old ? ""
									: quote_literal_cstr(
										  wete_relation_name(self->settings))),
					self->settings, .is_always = true});
		require(&work, table,
				(trigger_spec){is_top ? "wete_truncate" : "wete_truncate_part",
							   "AFTER TRUNCATE", "", .is_always = true});
	}
	if (!is_old)
		arrange_tags(&work);
	return work.need;
}

const char *
wete_why_no_triggers(const wete_attachment *self)
{
	Relation table = relation_open(self->relation, AccessShareLock);
	char kind = table->rd_rel->relkind;
	const char *why = NULL;

	if (kind != RELKIND_RELATION && kind != RELKIND_PARTITIONED_TABLE)
		why = "It is no ordinary table.";
	else if (wete_is_in_citus(self->relation, &(const char *){NULL}))
		why = "Citus keeps its rows in other tables.";
	else if (wete_is_hypertable(self->relation))
		why = "TimescaleDB keeps its rows in other tables.";
	else if (kind == RELKIND_RELATION &&
			 find_inheritance_children(self->relation, NoLock) != NIL)
		why = "Other tables inherit from it, and their rows fire no trigger of "
			  "its own.";
	else if (!OidIsValid(
				 wete_key_on(table, self->n_keys, self->columns + WETE_KEY)
					 .index))
		why = "No unique index on columns that are NOT NULL holds its key.";
	relation_close(table, NoLock);
	return why;
}
