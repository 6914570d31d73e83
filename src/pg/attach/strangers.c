/*
 * strangers.c
 *		Telling a side table's owner's triggers from those of other roles.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "catalog/pg_proc.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/acl.h"
#include "utils/syscache.h"

#include "pg/attach/side.h"

/* Whether a function is of a role that could act as the owner anyway. */
static bool
is_strange_function(Oid function, void *owner)
{
	HeapTuple tuple = SearchSysCacheCopy1(PROCOID, ObjectIdGetDatum(function));

	return tuple == NULL ||
		   !has_privs_of_role(((Form_pg_proc) GETSTRUCT(tuple))->proowner,
							  *(Oid *) owner);
}

static bool
calls_stranger(Node *node, void *owner)
{
	return node != NULL &&
		   (IsA(node, CoerceToDomain) ||
			check_functions_in_node(node, is_strange_function, owner) ||
			expression_tree_walker(node, calls_stranger, owner));
}

static bool
others_may_add_triggers(Relation table)
{
	HeapTuple tuple =
		SearchSysCacheCopy1(RELOID, ObjectIdGetDatum(RelationGetRelid(table)));
	bool is_null;
	Datum acl = SysCacheGetAttr(RELOID, tuple, Anum_pg_class_relacl, &is_null);
	ArrayIterator grants;
	Datum grant;

	if (is_null)
		return false;
	grants = array_create_iterator(DatumGetAclP(acl), 0, NULL);
	while (array_iterate(grants, &grant, &is_null))
		if (DatumGetAclItemP(grant)->ai_grantee != table->rd_rel->relowner &&
			(DatumGetAclItemP(grant)->ai_privs & ACL_TRIGGER))
			return true;
	return false;
}

/*
 * A trigger has no owner, so it is judged by what it can do.  Even the owner's
 * function can be steered by arguments, and a WHEN clause can run any query
 * through a built-in function that is not immutable.
 */
bool
wete_is_strange(const Trigger *trigger, Relation table)
{
	Oid *owner = &table->rd_rel->relowner;
	Node *when = trigger->tgqual ? stringToNode(trigger->tgqual) : NULL;

	return !trigger->tgisinternal &&
		   (is_strange_function(trigger->tgfoid, owner) ||
			calls_stranger(when, owner) || contain_mutable_functions(when) ||
			(trigger->tgnargs > 0 && others_may_add_triggers(table)));
}

const char *
wete_strange_trigger(Relation table, Oid function)
{
	for (int i = 0; table->trigdesc && i < table->trigdesc->numtriggers; i++)
	{
		const Trigger *trigger = &table->trigdesc->triggers[i];

		if (trigger->tgfoid != function && wete_is_strange(trigger, table))
			return pstrdup(trigger->tgname);
	}
	return NULL;
}
