/*
 * objects.c
 *		Taking up, making and altering the objects beside an attached relation.
 */
#include "pg/wete.h"

#include "access/relation.h"
#include "access/xact.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_publication.h"
#include "catalog/pg_type.h"
#include "commands/comment.h"
#include "commands/defrem.h"
#include "utils/lsyscache.h"

#include "pg/attach/session.h"

#if PG_VERSION_NUM >= 190000
#define GetRelationPublications GetRelationIncludedPublications
#endif

static void
require_ours(const wete_attachment *self, Oid object, bool is_marked)
{
	Oid other = wete_other_user_of(self, object);

	if (!is_marked || OidIsValid(other))
		ereport(
			ERROR,
			(errcode(ERRCODE_DUPLICATE_TABLE),
			 errmsg("relation \"%s\" already exists", get_rel_name(object)),
			 is_marked
				 ? errdetail("It belongs to table %s.",
							 wete_relation_name(other))
				 : errdetail("wete did not make it for this table, and will "
							 "not overwrite it."),
			 errhint("Rename it, or give another \"schema\".")));
	if (wete_owner_of(object) != self->owner)
		ereport(ERROR,
				(errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				 errmsg("\"%s\" and \"%s\" have different owners",
						get_rel_name(self->relation), get_rel_name(object)),
				 errhint("%s", wete_advice_on_flaw(self))));
}

static Oid
schema_of(const wete_attachment *self, const wete_request *request)
{
	return OidIsValid(request->schema)
			   ? request->schema
			   : get_rel_namespace(OidIsValid(self->tags) ? self->tags
														  : self->relation);
}

/*
 * A subscriber stops at the first change to a table or a column that it lacks.
 */
static void
warn_of_publication(const wete_attachment *self, Oid schema)
{
	List *publications = GetAllTablesPublications();

#if PG_VERSION_NUM >= 150000
	publications = list_concat(publications, GetSchemaPublications(schema));
#endif
	(void) schema;
	if (OidIsValid(self->tags))
		publications =
			list_concat(publications, GetRelationPublications(self->tags));
	if (publications != NIL)
		ereport(
			WARNING,
			(errmsg(
				 "publication \"%s\" will send the tags and models of \"%s\"",
				 get_publication_name(linitial_oid(publications), false),
				 get_rel_name(self->relation)),
			 errdetail("A subscription stops until its database has those "
					   "tables, with all their columns."),
			 errhint("Create or alter them there, and run ALTER SUBSCRIPTION "
					 "... REFRESH PUBLICATION.")));
}

void
wete_find_objects(wete_session *self, const wete_request *request)
{
	wete_attachment *attachment = &self->attachment;
	Oid schema = schema_of(attachment, request);
	wete_attachment left;
	Oid topics;

	if (!self->is_attached && wete_find_detached(attachment->relation, &left))
	{
		attachment->tags = left.tags;
		attachment->models = left.models;
		schema = schema_of(attachment, request);
	}
	else if (!self->is_attached)
	{
		attachment->tags = wete_object_named(attachment, schema, "tags");
		attachment->models = wete_object_named(attachment, schema, "models");
	}
	self->takes_up_tags = !self->is_attached && OidIsValid(attachment->tags);
	if (OidIsValid(attachment->tags))
		require_ours(attachment, attachment->tags,
					 wete_is_marked(attachment->tags, "tags"));
	if (OidIsValid(attachment->models))
		require_ours(attachment, attachment->models,
					 wete_is_marked(attachment->models, "models"));
	topics = wete_object_named(attachment, schema, "topics");
	if (!self->is_attached && OidIsValid(topics) &&
		!OidIsValid(wete_find_topics_view(attachment)))
		require_ours(attachment, topics, false);
	if (!self->is_attached && OidIsValid(attachment->models) &&
		(wete_own_column(attachment->models, "tagged") != InvalidAttrNumber) !=
			wete_has(attachment, WETE_PER))
		ereport(
			ERROR,
			(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			 errmsg("the models in %s were made %s \"per\"",
					wete_relation_name(attachment->models),
					wete_has(attachment, WETE_PER) ? "without" : "with"),
			 errhint("Attach as before, or drop the tags and the models.")));
	if (wete_has_old_columns(attachment) && !request->upgrades &&
		(attachment->is_manual || wete_has(attachment, WETE_CLASS) ||
		 wete_has(attachment, WETE_PER)))
		ereport(ERROR,
				(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				 errmsg("\"%s\" has the columns of release 1.1",
						get_rel_name(attachment->tags)),
				 errdetail(
					 "Manual tagging, classes and tenants need the new ones."),
				 errhint("Add upgrade => true.")));
	if (!OidIsValid(attachment->tags) || !OidIsValid(attachment->models) ||
		(wete_has_old_columns(attachment) && request->upgrades))
		warn_of_publication(attachment, schema);
}

/*
 * One of wete's columns gives way to a column of the user's that has its name.
 */
static char *
own_name(const wete_attachment *self, wete_column_part first,
		 wete_column_part last, const char *name)
{
	for (wete_column_part part = first; part <= last; part++)
		if (part != WETE_AT && wete_has(self, part) &&
			get_attnum(self->relation, name) == self->columns[part])
			return psprintf("wete_%s", name);
	return pstrdup(name);
}

static char *
definition_of(const wete_attachment *self, wete_column_part part)
{
	return psprintf("%s %s, ",
					wete_column_name(self->relation, self->columns[part]),
					wete_column_type(self->relation, self->columns[part]));
}

static void
create_tags(wete_attachment *self, Oid schema)
{
	wete_column_part last = WETE_KEY + self->n_keys - 1;
	StringInfo columns = makeStringInfo();
	StringInfo key = makeStringInfo();
	bool needs_tenant = wete_has(self, WETE_PER);
	AttrNumber shard_column = wete_shard_column(self);
	char *fit = own_name(self, WETE_PER, last, "fit");

	for (wete_column_part part = WETE_KEY; part <= last; part++)
	{
		appendStringInfoString(columns, definition_of(self, part));
		appendStringInfo(key, "%s%s", key->len > 0 ? ", " : "",
						 wete_column_name(self->relation, self->columns[part]));
		needs_tenant &= self->columns[part] != self->columns[WETE_PER];
	}
	wete_command("CREATE %s TABLE %s (%s%s %s int, %s real, %s real, %s "
				 "boolean NOT NULL "
				 "DEFAULT false, %s bytea, PRIMARY KEY (%s), CONSTRAINT "
				 "wete_tags CHECK (%s BETWEEN 0 AND 1))",
				 wete_persistence_of_tags(self) == RELPERSISTENCE_UNLOGGED
					 ? "UNLOGGED"
					 : "",
				 wete_name_of_object(self, schema, "tags"), columns->data,
				 needs_tenant ? definition_of(self, WETE_PER) : "",
				 own_name(self, WETE_PER, last, "topic"), fit,
				 own_name(self, WETE_PER, last, "confidence"),
				 own_name(self, WETE_PER, last, "pinned"),
				 own_name(self, WETE_PER, last, "digest"), key->data, fit);
	self->tags = wete_object_named(self, schema, "tags");
	if (shard_column != 0)
		wete_distribute_tags(self, shard_column);
}

static void
create_models(wete_attachment *self, Oid schema)
{
	bool is_per = wete_has(self, WETE_PER);
	char *version = own_name(self, WETE_PER, WETE_PER, "version");

	wete_command(
		"CREATE TABLE %s (%s %s int CONSTRAINT wete_models CHECK (%s > 0), %s "
		"timestamptz "
		"NOT NULL DEFAULT now(), %s %s NOT NULL, keeps_before int NOT NULL "
		"DEFAULT 0, %s "
		"PRIMARY KEY (%s%s%s))",
		wete_name_of_object(self, schema, "models"),
		is_per ? definition_of(self, WETE_PER) : "", version, version,
		own_name(self, WETE_PER, WETE_PER, "trained_at"),
		own_name(self, WETE_PER, WETE_PER, "model"),
		format_type_be_qualified(wete_model_type(self->function)),
		is_per ? psprintf("%s bigint, %s boolean NOT NULL DEFAULT false,",
						  own_name(self, WETE_PER, WETE_PER, "digest"),
						  own_name(self, WETE_PER, WETE_PER, "tagged"))
			   : "",
		is_per ? wete_column_name(self->relation, self->columns[WETE_PER]) : "",
		is_per ? ", " : "", version);
	self->models = wete_object_named(self, schema, "models");
}

static void
add_column(Oid table, const char *name, const char *definition)
{
	wete_command("ALTER TABLE %s ADD %s%s %s", wete_relation_name(table),
				 get_attnum(table, name) != InvalidAttrNumber ? "wete_" : "",
				 name, definition);
}

/* The versions so far keep from 1 on, which lets a tag's own mark count. */
static void
upgrade(const wete_attachment *self)
{
	if (wete_has_old_columns(self))
	{
		add_column(self->tags, "confidence", "real");
		add_column(self->tags, "pinned", "boolean NOT NULL DEFAULT false");
		add_column(self->tags, "digest", "bytea");
	}
	if (wete_own_column(self->models, "keeps_before") != InvalidAttrNumber)
		return;
	add_column(self->models, "keeps_before", "int NOT NULL DEFAULT 1");
	wete_command("ALTER TABLE %s ALTER keeps_before SET DEFAULT 0",
				 wete_relation_name(self->models));
}

/*
 * Release 1.1's view counted rows with no text, and its sweep left a comment.
 */
static void
mend_release_1_1(const wete_tagger *tagger, Oid topics)
{
	static const char *const columns[] = {"topic", "name", "rows", "share",
										  "words"};
	bool is_as_made = wete_owner_of(topics) == tagger->attachment.owner &&
					  get_attname(topics, lengthof(columns) + 1, true) == NULL;

	for (size_t i = 0; i < lengthof(columns); i++)
		is_as_made &= get_attnum(topics, columns[i]) == (AttrNumber) i + 1;
	if (is_as_made)
		wete_command("CREATE OR REPLACE RULE \"_RETURN\" AS ON SELECT TO %s DO "
					 "INSTEAD %s",
					 wete_relation_name(topics), wete_topics_query(tagger));
	CreateComments(
		get_relation_constraint_oid(tagger->models.table, "wete_models", false),
		ConstraintRelationId, 0, NULL);
	CommandCounterIncrement();
}

void
wete_arrange_objects(wete_session *self, const wete_request *request)
{
	wete_attachment *attachment = &self->attachment;
	Oid schema = schema_of(attachment, request);
	bool is_new = !OidIsValid(attachment->settings);
	const wete_tagger *tagger;
	Oid topics;
	ListCell *each;

	if (OidIsValid(attachment->tags))
		wete_fit_key(attachment, self->is_attached ? &self->found : NULL);
	else
		create_tags(attachment, schema);
	if (!OidIsValid(attachment->models))
		create_models(attachment, schema);
	if (get_rel_persistence(attachment->tags) !=
		wete_persistence_of_tags(attachment))
		wete_command(
			"ALTER TABLE %s SET %s", wete_relation_name(attachment->tags),
			wete_persistence_of_tags(attachment) == RELPERSISTENCE_UNLOGGED
				? "UNLOGGED"
				: "LOGGED");
	if (request->upgrades)
		upgrade(attachment);
	tagger = wete_session_tagger(self, AccessShareLock);
	topics = wete_find_topics_view(attachment);
	if (OidIsValid(topics) && is_new && !wete_has(attachment, WETE_PER))
		mend_release_1_1(tagger, topics);
	else if (!OidIsValid(topics) && request->is_first_only &&
			 !OidIsValid(wete_object_named(attachment, schema, "topics")))
		wete_view_command(
			psprintf("CREATE VIEW %s AS %s",
					 wete_name_of_object(attachment, schema, "topics"),
					 wete_topics_query(tagger)));
	foreach (each,
			 OidIsValid(request->schema) ? wete_objects_of(attachment) : NIL)
		if (get_rel_namespace(lfirst_oid(each)) != schema)
			wete_command("ALTER TABLE %s SET SCHEMA %s",
						 wete_relation_name(lfirst_oid(each)),
						 quote_identifier(get_namespace_name(schema)));
	if (is_new)
		wete_note_detached(attachment, false);
	wete_save_settings(
		attachment, schema,
		is_new ? ChooseRelationName(get_rel_name(attachment->relation), NULL,
									"wete", schema, false)
			   : NULL);
	wete_arrange_triggers(attachment, true);
}
