/*
 * naming.c
 *		The names of an attachment's objects, and what those are like.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"
#include "commands/defrem.h"
#include "common/hashfn.h"
#include "utils/lsyscache.h"

#include "pg/attach/session.h"

/* The relation whose tags or models these are, if it is not this one; or 0. */
Oid
wete_other_user_of(const wete_attachment *self, Oid table)
{
	wete_attachment other;

	return OidIsValid(table) &&
				   (wete_find_attachment_using(table, self->function, &other) ||
					wete_find_detached(table, &other)) &&
				   other.relation != self->relation
			   ? other.relation
			   : InvalidOid;
}

/*
 * A long name is cut to make room for the suffix.  If another table's is cut to
 * the same, a hash of the whole name tells them apart.
 */
static char *
name_for(const wete_attachment *self, Oid schema, const char *suffix)
{
	char *table = get_rel_name(self->relation);
	uint32 hash = hash_bytes((unsigned char *) table, (int) strlen(table));
	bool is_cut = strlen(table) + strlen("_models") >= NAMEDATALEN;
	bool is_hashed =
		is_cut &&
		(OidIsValid(get_relname_relid(
			 makeObjectName(table, NULL, psprintf("%08x_models", hash)),
			 schema)) ||
		 OidIsValid(wete_other_user_of(
			 self, get_relname_relid(makeObjectName(table, NULL, "models"),
									 schema))));

	return makeObjectName(
		table, NULL, is_hashed ? psprintf("%08x_%s", hash, suffix) : suffix);
}

Oid
wete_object_named(const wete_attachment *self, Oid schema, const char *suffix)
{
	return get_relname_relid(name_for(self, schema, suffix), schema);
}

char *
wete_name_of_object(const wete_attachment *self, Oid schema, const char *suffix)
{
	return quote_qualified_identifier(get_namespace_name(schema),
									  name_for(self, schema, suffix));
}

Oid
wete_tags_by_name(const wete_attachment *self)
{
	Oid tags =
		wete_object_named(self, get_rel_namespace(self->relation), "tags");

	return OidIsValid(tags) && wete_is_marked(tags, "tags") &&
				   !OidIsValid(wete_other_user_of(self, tags))
			   ? tags
			   : InvalidOid;
}

/* Users may drop that view, so the settings do not name it. */
Oid
wete_find_topics_view(const wete_attachment *self)
{
	List *on_tags = wete_views_naming(self->tags);
	ListCell *each;

	foreach (each, wete_views_naming(self->models))
	{
		Oid view = lfirst_oid(each);
		const char *name = get_rel_name(view);

		if (list_member_oid(on_tags, view) && name != NULL &&
			strlen(name) > strlen("_topics") &&
			strcmp(name + strlen(name) - strlen("_topics"), "_topics") == 0 &&
			get_attnum(view, "words") != InvalidAttrNumber &&
			(wete_owner_of(view) == self->owner ||
			 wete_owner_of(view) == wete_owner_of(self->tags) ||
			 view == wete_object_named(self, get_rel_namespace(self->tags),
									   "topics")))
			return view;
	}
	return InvalidOid;
}

List *
wete_objects_of(const wete_attachment *self)
{
	Oid all[] = {self->settings, self->tags, self->models,
				 wete_find_topics_view(self)};
	List *objects = NIL;

	for (size_t i = 0; i < lengthof(all); i++)
		if (OidIsValid(wete_owner_of(all[i])))
			objects = lappend_oid(objects, all[i]);
	return objects;
}

bool
wete_has_old_columns(const wete_attachment *self)
{
	return OidIsValid(self->tags) &&
		   get_atttype(self->tags, wete_own_column(self->tags, "confidence")) !=
			   FLOAT4OID;
}

/* After a crash, an unlogged table and its tags are both empty. */
char
wete_persistence_of_tags(const wete_attachment *self)
{
	return (char) (get_rel_relkind(self->relation) == RELKIND_RELATION
					   ? get_rel_persistence(self->relation)
					   : RELPERSISTENCE_PERMANENT);
}
