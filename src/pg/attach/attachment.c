/*
 * attachment.c
 *		Finding a relation's attachment, among objects that anyone can forge.
 *
 * Settings count if the relation's owner has vouched for them: they are that
 * role's own, or a trigger that is enabled ALWAYS names them.  The TRIGGER
 * privilege is enough to make a trigger, but only an owner can enable one.
 */
#include "pg/wete.h"

#include "catalog/dependency.h"
#include "catalog/partition.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_trigger.h"
#include "commands/defrem.h"
#include "commands/trigger.h"
#include "utils/lsyscache.h"

#include "pg/attach/attachment.h"

bool
wete_is_marked(Oid table, const char *kind)
{
	return OidIsValid(
		get_relation_constraint_oid(table, psprintf("wete_%s", kind), true));
}

/* Settings that name a table in any way, and that have its owner. */
static bool
find_own_settings(Oid table, bool as_relation, Oid function,
				  wete_attachment *self)
{
	ListCell *each;

	foreach (each, wete_views_naming(table))
		if (wete_owner_of(lfirst_oid(each)) == wete_owner_of(table) &&
			wete_read_settings(lfirst_oid(each), function, self) &&
			(as_relation ? self->relation == table
						 : self->tags == table || self->models == table))
			return true;
	return false;
}

/* The tables of its owner's whose triggers name it, as release 1.1's do. */
static List *
old_users_of(Oid table, Oid function)
{
	List *users = NIL;
	ListCell *each;

	foreach (each, wete_dependents(TriggerRelationId, RelationRelationId, table,
								   DEPENDENCY_AUTO))
	{
		const wete_trigger *trigger = wete_trigger_with_oid(lfirst_oid(each));

		if (trigger != NULL && trigger->function == function &&
			trigger->from == table && !trigger->is_clone &&
			wete_owner_of(trigger->relation) == wete_owner_of(table))
			users = list_append_unique_oid(users, trigger->relation);
	}
	return users;
}

/* If several tables claim the same tags, those go to the one of their name. */
static bool
is_only_claim(const wete_attachment *self)
{
	return !find_own_settings(self->tags, false, self->function,
							  &(wete_attachment){0}) &&
		   (list_length(old_users_of(self->tags, self->function)) <= 1 ||
			get_relname_relid(
				makeObjectName(get_rel_name(self->relation), NULL, "tags"),
				get_rel_namespace(self->relation)) == self->tags);
}

/*
 * Release 1.1 made two constraint triggers.  The FROM clause of wete_tag names
 * the tags, and that of wete_columns the models.  The latter lists the columns.
 * Its arguments are the length of the key, which comes first, and the places of
 * the text and the embedding, counted from 1.
 */
static bool
read_release_1_1(Oid table, Oid function, wete_attachment *self)
{
	const wete_trigger *tag = wete_trigger_named(table, "wete_tag", function);
	const wete_trigger *list =
		wete_trigger_named(table, "wete_columns", function);
	const char *argument;
	long places[3];

	if (tag == NULL || list == NULL || list->n_arguments != lengthof(places))
		return false;
	argument = list->arguments;
	for (size_t i = 0; i < lengthof(places); i++)
	{
		places[i] = strtol(argument, NULL, 10);
		if (places[i] < (i < 2) || places[i] > list->n_columns)
			return false;
		argument += strlen(argument) + 1;
	}
	*self = (wete_attachment){
		.function = function,
		.relation = table,
		.tags = tag->from,
		.models = list->from,
		.owner = wete_owner_of(table),
		.columns = {list->columns[places[1] - 1],
					(AttrNumber) (places[2] ? list->columns[places[2] - 1]
											: 0)},
		.n_keys = (int) Min(places[0], INDEX_MAX_KEYS),
		.follows_primary_key = true,
		.options = DatumGetJsonbP(
			DirectFunctionCall1(jsonb_in, CStringGetDatum("{}")))};
	memcpy(self->columns + WETE_KEY, list->columns,
		   self->n_keys * sizeof(AttrNumber));
	return wete_is_marked(self->tags, "tags") &&
		   wete_is_marked(self->models, "models") && is_only_claim(self);
}

bool
wete_find_attachment(Oid relation, Oid function, wete_attachment *self)
{
	const wete_trigger *tag =
		wete_trigger_named(relation, "wete_tag", function);

	while (tag != NULL && tag->is_clone)
	{
		List *above = get_partition_ancestors(relation);

		if (above == NIL)
			return false;
		relation = linitial_oid(above);
		tag = wete_trigger_named(relation, "wete_tag", function);
	}
	if (tag != NULL && tag->enabled == TRIGGER_FIRES_ALWAYS &&
		wete_read_settings(wete_named_by(tag), function, self) &&
		self->relation == relation)
		return true;
	return find_own_settings(relation, true, function, self) ||
		   read_release_1_1(relation, function, self);
}

bool
wete_find_attachment_using(Oid table, Oid function, wete_attachment *self)
{
	ListCell *each;

	if (find_own_settings(table, false, function, self))
		return true;
	foreach (each, old_users_of(table, function))
		if (read_release_1_1(lfirst_oid(each), function, self))
			return true;
	return false;
}
