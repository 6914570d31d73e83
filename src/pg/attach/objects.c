/*
 * objects.c
 *		Finding, making and dropping the objects beside an attached table.
 */
#include "pg/wete.h"

#include "catalog/pg_constraint.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_type.h"
#include "commands/defrem.h"
#include "commands/trigger.h"
#include "common/hashfn.h"
#include "utils/lsyscache.h"

#include "pg/attach/attach.h"

static Oid
sibling_named(const wete_attachment *self, const char *name)
{
	return get_relname_relid(name, get_rel_namespace(self->table));
}

/* The table whose tags or models these are, if it is not this one; or 0. */
static Oid
other_user_of(const wete_attachment *self, Oid relation)
{
	wete_run_query("SELECT tgrelid FROM pg_trigger WHERE tgconstrrelid = $1 "
				   "AND tgfoid = $2 AND tgrelid <> $3 AND tgparentid = 0",
				   3, (Oid[]){OIDOID, OIDOID, OIDOID},
				   (Datum[]){ObjectIdGetDatum(relation),
							 ObjectIdGetDatum(self->function),
							 ObjectIdGetDatum(self->table)});
	return DatumGetObjectId(wete_result(1));
}

/*
 * A long name is cut to make room for the suffix.  If another table's is cut to
 * the same, a hash of the whole name tells them apart.
 */
static char *
name_for(const wete_attachment *self, const char *suffix)
{
	char *table = get_rel_name(self->table);
	uint32 hash = hash_bytes((unsigned char *) table, (int) strlen(table));
	bool is_cut = strlen(table) + strlen("_models") >= NAMEDATALEN;
	bool is_hashed =
		is_cut &&
		(OidIsValid(sibling_named(
			 self,
			 makeObjectName(table, NULL, psprintf("%08x_models", hash)))) ||
		 OidIsValid(other_user_of(
			 self,
			 sibling_named(self, makeObjectName(table, NULL, "models")))));

	return makeObjectName(
		table, NULL, is_hashed ? psprintf("%08x_%s", hash, suffix) : suffix);
}

static char *
qualified_name_for(const wete_attachment *self, const char *suffix)
{
	return quote_qualified_identifier(
		get_namespace_name(get_rel_namespace(self->table)),
		name_for(self, suffix));
}

static void
require_ours(const wete_attachment *self, Oid relation, bool is_marked)
{
	Oid other = other_user_of(self, relation);

	if (!is_marked || OidIsValid(other))
		ereport(
			ERROR,
			(errcode(ERRCODE_DUPLICATE_TABLE),
			 errmsg("relation \"%s\" already exists", get_rel_name(relation)),
			 is_marked
				 ? errdetail("It belongs to table \"%s\".", get_rel_name(other))
				 : errdetail("wete did not make it for this table, and will "
							 "not overwrite it."),
			 errhint("Rename it, or rename the table.")));
	if (wete_owner_of(relation) != self->owner)
		ereport(
			ERROR,
			(errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
			 errmsg("\"%s\" and \"%s\" have different owners",
					get_rel_name(self->table), get_rel_name(relation)),
			 errhint("Give them the same, with ALTER TABLE ... OWNER TO.")));
}

/*
 * The table's own if it is attached, or else any left by an earlier attachment.
 */
static Oid
find_table(const wete_attachment *self, Oid known, const char *suffix)
{
	Oid relation =
		OidIsValid(known) ? known : sibling_named(self, name_for(self, suffix));

	if (OidIsValid(relation))
		require_ours(self, relation,
					 OidIsValid(get_relation_constraint_oid(
						 relation, psprintf("wete_%s", suffix), true)));
	return relation;
}

Oid
wete_mark_of_models(const wete_attachment *self)
{
	return get_relation_constraint_oid(self->models, "wete_models", false);
}

static void
check_key_of_tags(const wete_attachment *self)
{
	bool same = get_attnum(self->tags, "topic") == self->n_keys + 1;

	for (int i = 0; same && i < self->n_keys; i++)
	{
		Oid types[2];
		int32 modifiers[2];
		Oid collations[2];

		get_atttypetypmodcoll(self->table, self->keys[i], &types[0],
							  &modifiers[0], &collations[0]);
		get_atttypetypmodcoll(self->tags, (AttrNumber) (i + 1), &types[1],
							  &modifiers[1], &collations[1]);
		same = types[0] == types[1] && modifiers[0] == modifiers[1] &&
			   collations[0] == collations[1];
	}
	if (!same)
		ereport(ERROR,
				(errcode(ERRCODE_DATATYPE_MISMATCH),
				 errmsg("\"%s\" no longer has the key of \"%s\"",
						get_rel_name(self->tags), get_rel_name(self->table)),
				 errhint("Drop it with CASCADE and attach again. The models "
						 "are kept.")));
}

/* Does it read both the tags and the models? */
static bool
is_view_of_topics(const wete_attachment *self, Oid view)
{
	wete_run_query(
		"SELECT count(DISTINCT refobjid) = 2 FROM pg_rewrite r JOIN pg_depend "
		"d ON (classid, objid) = ('pg_rewrite'::regclass, r.oid) "
		"WHERE ev_class = $1 AND refclassid = 'pg_class'::regclass AND "
		"refobjid IN ($2, $3)",
		3, (Oid[]){OIDOID, OIDOID, OIDOID},
		(Datum[]){ObjectIdGetDatum(view), ObjectIdGetDatum(self->tags),
				  ObjectIdGetDatum(self->models)});
	return DatumGetBool(wete_result(1));
}

void
wete_find_objects(wete_session *self, void *unused pg_attribute_unused())
{
	wete_attachment *attachment = &self->attachment;
	bool is_attached =
		OidIsValid(attachment->tags) && OidIsValid(attachment->models);
	Oid view = is_attached
				   ? InvalidOid
				   : sibling_named(attachment, name_for(attachment, "topics"));

	attachment->tags = find_table(attachment, attachment->tags, "tags");
	attachment->models = find_table(attachment, attachment->models, "models");
	if (OidIsValid(view))
		require_ours(attachment, view, is_view_of_topics(attachment, view));
	if (OidIsValid(attachment->tags))
		check_key_of_tags(attachment);
}

static void
create_tags(wete_attachment *self)
{
	char *name = qualified_name_for(self, "tags");
	char *keys = wete_key_list(self, self->table, "");

	wete_run_command(psprintf(
		"CREATE %s TABLE %s AS SELECT %s, NULL::int AS topic, NULL::real AS "
		"fit FROM %s WITH NO DATA",
		get_rel_persistence(self->table) == RELPERSISTENCE_UNLOGGED ? "UNLOGGED"
																	: "",
		name, keys, wete_rows_of(self)));
	wete_run_command(
		psprintf("ALTER TABLE %s ADD PRIMARY KEY (%s), ADD CONSTRAINT "
				 "wete_tags CHECK (fit BETWEEN 0 AND 1)",
				 name, keys));
	self->tags = sibling_named(self, name_for(self, "tags"));
}

void
wete_create_objects(wete_session *self, void *unused pg_attribute_unused())
{
	wete_attachment *attachment = &self->attachment;

	if (!OidIsValid(attachment->tags))
		create_tags(attachment);
	if (!OidIsValid(attachment->models))
	{
		wete_run_command(
			psprintf("CREATE TABLE %s (version int PRIMARY KEY CONSTRAINT "
					 "wete_models CHECK (version > 0), trained_at timestamptz "
					 "NOT NULL DEFAULT now(), model %s.wete NOT NULL)",
					 qualified_name_for(attachment, "models"), self->schema));
		attachment->models =
			sibling_named(attachment, name_for(attachment, "models"));
	}
	if (!OidIsValid(sibling_named(attachment, name_for(attachment, "topics"))))
		wete_run_command(psprintf(
			"CREATE VIEW %s AS SELECT topic, %s.wete_topic_name(model, topic) "
			"AS name, coalesce(c.rows, 0) AS rows, coalesce(c.share, 0)::real "
			"AS share, words "
			"FROM (SELECT model FROM %s ORDER BY version DESC LIMIT 1) newest "
			"CROSS JOIN %s.wete_topics(model) t "
			"LEFT JOIN (SELECT topic, count(*) AS rows, count(*) / "
			"sum(count(*)) OVER () AS share FROM %s GROUP BY topic) c USING "
			"(topic)",
			qualified_name_for(attachment, "topics"), self->schema,
			wete_relation_name(attachment->models), self->schema,
			wete_relation_name(attachment->tags)));
}

/*
 * Add a column to the trigger's list unless it is there, and return its place.
 */
static int
place_of(List **columns, AttrNumber column)
{
	int place = 1;

	if (column == 0)
		return 0;
	*columns = list_append_unique_int(*columns, column);
	while (list_nth_int(*columns, place - 1) != column)
		place++;
	return place;
}

void
wete_create_triggers(wete_session *self, void *unused pg_attribute_unused())
{
	const wete_attachment *attachment = &self->attachment;
	char *table = wete_relation_name(attachment->table);
	StringInfo names = makeStringInfo();
	List *columns = NIL;
	ListCell *each;
	int body;
	int embedding;

	for (int i = 0; i < attachment->n_keys; i++)
		place_of(&columns, attachment->keys[i]);
	body = place_of(&columns, attachment->body);
	embedding = place_of(&columns, attachment->embedding);
	foreach (each, columns)
		appendStringInfo(
			names, "%s%s", names->len > 0 ? ", " : "",
			wete_column_name(attachment->table, (AttrNumber) lfirst_int(each)));

	wete_drop_triggers(self, NULL);
	wete_run_command(psprintf(
		"CREATE CONSTRAINT TRIGGER wete_tag AFTER INSERT OR UPDATE OR DELETE "
		"ON %s FROM %s FOR EACH ROW EXECUTE FUNCTION %s.wete_trigger()",
		table, wete_relation_name(attachment->tags), self->schema));
	wete_run_command(
		psprintf("CREATE CONSTRAINT TRIGGER wete_columns AFTER UPDATE OF %s ON "
				 "%s FROM %s FOR EACH ROW WHEN (false) EXECUTE FUNCTION "
				 "%s.wete_trigger(%d, %d, %d)",
				 names->data, table, wete_relation_name(attachment->models),
				 self->schema, attachment->n_keys, body, embedding));
	wete_guard_partitions(self, NULL);
}

/* The names of the triggers that wete has made on a relation itself. */
static SPITupleTable *
triggers_on(const wete_attachment *self, Oid relation)
{
	wete_run_query("SELECT tgname FROM pg_trigger WHERE tgrelid = $1 AND "
				   "tgfoid = $2 AND tgparentid = 0",
				   2, (Oid[]){OIDOID, OIDOID},
				   (Datum[]){ObjectIdGetDatum(relation),
							 ObjectIdGetDatum(self->function)});
	return SPI_tuptable;
}

static List *
table_and_partitions(const wete_attachment *self)
{
	return self->is_partitioned
			   ? find_all_inheritors(self->table, AccessShareLock, NULL)
			   : list_make1_oid(self->table);
}

/* A partition of another owner's is left without. */
void
wete_guard_partitions(wete_session *self, void *unused pg_attribute_unused())
{
	ListCell *each;

	foreach (each, table_and_partitions(&self->attachment))
		if (!OidIsValid(
				get_trigger_oid(lfirst_oid(each), "wete_truncate", true)) &&
			wete_owner_of(lfirst_oid(each)) == self->attachment.owner)
			wete_run_command(
				psprintf("CREATE TRIGGER wete_truncate AFTER TRUNCATE ON %s "
						 "EXECUTE FUNCTION %s.wete_trigger()",
						 wete_relation_name(lfirst_oid(each)), self->schema));
}

void
wete_drop_triggers(wete_session *self, void *unused pg_attribute_unused())
{
	ListCell *each;

	foreach (each, table_and_partitions(&self->attachment))
	{
		const SPITupleTable *triggers =
			triggers_on(&self->attachment, lfirst_oid(each));

		for (uint64 i = 0; i < triggers->numvals; i++)
			wete_run_command(
				psprintf("DROP TRIGGER %s ON %s",
						 quote_identifier(SPI_getvalue(triggers->vals[i],
													   triggers->tupdesc, 1)),
						 wete_relation_name(lfirst_oid(each))));
	}
}
