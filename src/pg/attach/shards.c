/*
 * shards.c
 *		An attached table that Citus has spread over several servers.
 *
 * Its tags lie beside its rows, and its models stay on the coordinator.  The
 * queries here are such that Citus runs them on the shards.  They call the
 * functions of worker.c, each with exactly its own types.  A model is a
 * constant in one of them, so it travels once to each shard.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "pg/aggregates/feed.h"
#include "pg/attach/session.h"
#include "pg/runtime/options.h"

static void
run(wete_statement *statement, bool (*visit)(TupleTableSlot *, void *),
	void *arg)
{
	wete_guise before = wete_act_as(GetUserId(), false); /* for the safe path */

	wete_plan_statement(statement, false);
	wete_read_query(statement, visit, arg);
	wete_stop_acting(before);
}

static bool
ignore(TupleTableSlot *row pg_attribute_unused(),
	   void *arg pg_attribute_unused())
{
	return true;
}

void
wete_distribute_tags(const wete_attachment *self, AttrNumber column)
{
	wete_command("SELECT create_distributed_table(%u::regclass, %s, "
				 "colocate_with => %s)",
				 self->tags,
				 quote_literal_cstr(get_attname(self->relation, column, false)),
				 quote_literal_cstr(wete_relation_name(self->relation)));
}

static char *
tag_column(const wete_tagger *tagger, int column)
{
	return wete_column_name(tagger->tags.table,
							wete_tag_column(tagger, column));
}

static char *
keys_match(const wete_tagger *tagger)
{
	StringInfo sql = makeStringInfo();

	for (int i = 0; i < tagger->tags.n_keys; i++)
		appendStringInfo(
			sql, "%s%s", i > 0 ? " AND " : "",
			wete_comparison(
				wete_column_of(tagger, WETE_KEY + i), BTEqualStrategyNumber,
				psprintf("t.%s", wete_column_name(tagger->tags.table,
												  tagger->tags.columns[i])),
				tagger->types[WETE_KEY + i]));
	return sql->data;
}

/* The rows as "r", and their tags as "t" if there are any yet. */
static char *
rows_and_tags(const wete_tagger *tagger)
{
	char *rows =
		psprintf("%s r", wete_relation_name(tagger->attachment.relation));

	return OidIsValid(tagger->tags.table)
			   ? psprintf("%s LEFT JOIN %s t ON %s", rows,
						  wete_relation_name(tagger->tags.table),
						  keys_match(tagger))
			   : rows;
}

/* A row and its tag, as worker.c takes them. */
static char *
tagged_row(const wete_tagger *tagger, bool with_pins)
{
	StringInfo sql = makeStringInfo();

	for (wete_column_part part = WETE_BODY; part <= WETE_PER; part++)
		appendStringInfo(sql, "%s%s", part == WETE_BODY ? "ROW(" : ", ",
						 wete_has(&tagger->attachment, part)
							 ? wete_column_of(tagger, part)
							 : "NULL::point");
	for (int i = WETE_TAG_TOPIC;
		 OidIsValid(tagger->tags.table) && i < WETE_TAG_COLUMNS; i++)
		appendStringInfo(sql, ", t.%s%s", tag_column(tagger, i),
						 i == WETE_TAG_PINNED && !with_pins ? " AND false"
															: "");
	appendStringInfoChar(sql, ')');
	return sql->data;
}

static char *
function_named(const wete_tagger *tagger, const char *name)
{
	return quote_qualified_identifier(
		get_namespace_name(get_func_namespace(tagger->attachment.function)),
		name);
}

static char *
is_of_tenant(const wete_tagger *tagger, wete_statement *statement,
			 const char *column, NullableDatum tenant)
{
	Oid type = tagger->types[WETE_PER];

	if (!wete_has(&tagger->attachment, WETE_PER))
		return "true";
	return tenant.isnull
			   ? psprintf("%s IS NULL", column)
			   : wete_comparison(
					 column, BTEqualStrategyNumber,
					 wete_parameter(statement, getBaseType(type), tenant.value),
					 type);
}

static char *
tenant_or_null(const wete_tagger *tagger)
{
	return wete_has(&tagger->attachment, WETE_PER)
			   ? wete_column_of(tagger, WETE_PER)
			   : "NULL::int";
}

static char *
is_old(const wete_tagger *tagger, wete_statement *statement,
	   const wete_tenant *tenant)
{
	return tenant == NULL || !wete_has_recent(&tagger->attachment)
			   ? "false"
			   : psprintf("(%s::timestamptz < %s) IS TRUE",
						  wete_column_of(tagger, WETE_AT),
						  wete_parameter(
							  statement, TIMESTAMPTZOID,
							  TimestampTzGetDatum(tenant->oldest_recent)));
}

static bool
take_group(TupleTableSlot *row, void *survey)
{
	const Datum *values = row->tts_values;

	wete_count_rows(
		survey, (NullableDatum){values[0], row->tts_isnull[0]},
		(wete_tenant){.n_texts = DatumGetInt64(values[3]),
					  .n_pins = DatumGetInt64(values[4]),
					  .digest = DatumGetInt64(values[5]),
					  .newest = row->tts_isnull[6]
									? DT_NOBEGIN
									: DatumGetTimestampTz(values[6])},
		DatumGetInt64(values[2]),
		row->tts_isnull[1] ? 0 : DatumGetInt32(values[1]));
	return true;
}

void
wete_survey_shards(wete_survey *survey, const wete_tagger *tagger)
{
	const wete_attachment *attachment = &tagger->attachment;
	char *has_text =
		psprintf("%s::text <> ''", wete_column_of(tagger, WETE_BODY));
	char *at =
		wete_has_recent(attachment) ? wete_column_of(tagger, WETE_AT) : "NULL";
	char *pin = OidIsValid(tagger->tags.table)
					? psprintf("CASE WHEN t.%s THEN t.%s END",
							   tag_column(tagger, WETE_TAG_PINNED),
							   tag_column(tagger, WETE_TAG_TOPIC))
					: "NULL::int";
	StringInfo read = makeStringInfo();

	for (wete_column_part part = WETE_BODY; part < WETE_PER; part++)
		if (wete_has(attachment, part))
			appendStringInfo(read, "%s, ", wete_column_of(tagger, part));
	run(
		&(wete_statement){
			.sql = psprintf(
				"SELECT %s, %s, count(*), count(*) FILTER (WHERE %s), "
				"count(%s), sum(%s), "
				"max(%s::timestamptz) FILTER (WHERE %s) FROM %s GROUP BY 1, 2",
				tenant_or_null(tagger),
				wete_has(attachment, WETE_EMBEDDING)
					? psprintf("cardinality(%s%s)",
							   wete_column_of(tagger, WETE_EMBEDDING),
							   OidIsValid(tagger->embeddings.cast) ? "::real[]"
																   : "")
					: "NULL::int",
				has_text, pin,
				wete_has(attachment, WETE_PER)
					? psprintf("hashtext(ROW(%s%s, %s)::text COLLATE \"C\")",
							   read->data, at, pin)
					: "0",
				at, has_text, rows_and_tags(tagger))},
		take_group, survey);
}

static bool
take_sample(TupleTableSlot *row, void *group)
{
	if (!row->tts_isnull[0])
		wete_add_sample(group, row->tts_values[0]);
	return true;
}

/* Citus runs an aggregate on the shards if its groups are by their column. */
void
wete_sample_shards(const wete_tagger *tagger, const wete_survey *survey,
				   const wete_tenant *tenant, wete_group *group)
{
	wete_statement statement = {0};
	wete_strings asked;
	char *options;

	wete_settle_options(group);
	asked = wete_write_options(&group->heap, WETE_CALL_TRAIN, &group->asked);
	options = wete_parameter(&statement, JSONBOID,
							 JsonbPGetDatum(wete_parse_json(&asked)));

	statement.sql = psprintf(
		"SELECT %s(%s, %d, %s) FROM %s WHERE %s AND NOT %s GROUP BY r.%s",
		function_named(tagger, "wete_sample_tagged"),
		tagged_row(tagger, group->model != NULL),
		(int) Max(survey->dimensions, 1), options, rows_and_tags(tagger),
		is_of_tenant(tagger, &statement, tenant_or_null(tagger), tenant->value),
		is_old(tagger, &statement, tenant),
		wete_column_name(tagger->attachment.relation,
						 wete_shard_column(&tagger->attachment)));
	run(&statement, take_sample, group);
}

typedef struct gathering
{
	const wete_tagger *tagger;
	MemoryContext context;
	List *found;
} gathering;

static bool
gather_topic(TupleTableSlot *row, void *arg)
{
	gathering *self = arg;
	MemoryContext caller = MemoryContextSwitchTo(self->context);

	self->found = lappend_int(self->found, DatumGetInt32(row->tts_values[0]));
	MemoryContextSwitchTo(caller);
	return true;
}

List *
wete_topics_pinned_in_shards(const wete_tagger *tagger, NullableDatum tenant)
{
	gathering topics = {tagger, CurrentMemoryContext, NIL};
	wete_statement statement = {0};

	statement.sql = psprintf(
		"SELECT DISTINCT t.%s FROM %s WHERE t.%s AND t.%s IS NOT NULL AND %s",
		tag_column(tagger, WETE_TAG_TOPIC), rows_and_tags(tagger),
		tag_column(tagger, WETE_TAG_PINNED), tag_column(tagger, WETE_TAG_TOPIC),
		is_of_tenant(tagger, &statement, tenant_or_null(tagger), tenant));
	run(&statement, gather_topic, &topics);
	return topics.found;
}

static bool
gather_tenant(TupleTableSlot *row, void *arg)
{
	gathering *self = arg;
	MemoryContext caller = MemoryContextSwitchTo(self->context);
	NullableDatum *tenant = palloc(sizeof(NullableDatum));

	*tenant =
		wete_copy_part(self->tagger, WETE_PER,
					   (NullableDatum){row->tts_values[0], row->tts_isnull[0]});
	self->found = lappend(self->found, tenant);
	MemoryContextSwitchTo(caller);
	return true;
}

static char *
is_late(const wete_tagger *tagger, wete_statement *statement,
		const TimestampTz *since)
{
	return since == NULL ? "true" : wete_is_late(tagger, statement, *since);
}

/* The rows with "n", the tag that each should get instead of its own. */
static char *
changes(const wete_tagger *tagger, const char *model, const char *how)
{
	return psprintf("%s CROSS JOIN %s(%s, %s, %s) n WHERE n.pinned IS NOT NULL",
					rows_and_tags(tagger),
					function_named(tagger, "wete_next_tag"),
					tagged_row(tagger, true), model, how);
}

static char *
no_model(const wete_tagger *tagger)
{
	return psprintf("NULL::%s", function_named(tagger, "wete"));
}

static void
tag_tenant(wete_session *session, const wete_request *request,
		   NullableDatum tenant)
{
	wete_statement statement = {0};
	StringInfo columns;
	StringInfo values;
	StringInfo updates;
	wete_tagger *tagger;
	const wete_version *version;
	const int32 *ids;
	StringInfo map;
	char *key = NULL;
	bool is_due;

	wete_begin_step(session);
	tagger = wete_session_tagger(session, RowExclusiveLock);
	version = wete_newest_version(tagger, tenant);
	is_due = version->number != 0 && !version->is_tagged;
	columns = makeStringInfo();
	values = makeStringInfo();
	updates = makeStringInfo();
	map = makeStringInfo();
	for (int i = 0; i < tagger->tags.n_columns; i++)
	{
		static const char *const results[] = {
			NULL, "n.topic", "n.fit", "n.confidence", "n.pinned", "n.digest"};
		int after_key = i - tagger->tags.n_keys;
		char *name =
			tagger->tags.columns[i]
				? wete_column_name(tagger->tags.table, tagger->tags.columns[i])
				: NULL;

		if (after_key == 0)
			key = pstrdup(columns->data);
		if (name == NULL)
			continue;
		appendStringInfo(columns, "%s%s", i > 0 ? ", " : "", name);
		appendStringInfo(
			values, "%s%s", i > 0 ? ", " : "",
			after_key > 0 ? results[after_key]
						  : wete_column_of(tagger, after_key < 0 ? WETE_KEY + i
																 : WETE_PER));
		if (after_key >= 0)
			appendStringInfo(updates, "%s%s = excluded.%s",
							 updates->len > 0 ? ", " : "", name, name);
	}
	ids = is_due ? wete_newest_ids(tagger) : NULL;
	for (int i = 1; ids != NULL && i <= ids[0]; i++)
		appendStringInfo(map, "%s%d", i > 1 ? "," : "", ids[i]);
	statement.sql = psprintf(
		"INSERT INTO %s (%s) SELECT %s FROM %s AND %s AND %s ON CONFLICT (%s) "
		"DO UPDATE SET %s",
		wete_relation_name(tagger->tags.table), columns->data, values->data,
		changes(
			tagger,
			version->number == 0
				? no_model(tagger)
				: wete_parameter(
					  &statement, wete_model_type(tagger->attachment.function),
					  PointerGetDatum(PG_DETOAST_DATUM(version->model))),
			psprintf("%d, %d, '{%s}'::int[], %s, %s, %s", version->number,
					 version->keeps_before, map->data,
					 is_due ? "true" : "false",
					 request->keep == WETE_KEEP_ALL
						 ? "true"
						 : is_old(tagger, &statement,
								  is_due && request->keep != WETE_KEEP_NONE &&
										  session->survey != NULL
									  ? wete_find_tenant(session->survey,
														 tagger, tenant)
									  : NULL),
					 request->keep == WETE_KEEP_NONE ? "true" : "false")),
		is_of_tenant(tagger, &statement, tenant_or_null(tagger), tenant),
		is_late(tagger, &statement, is_due ? NULL : request->since), key,
		updates->data);
	run(&statement, ignore, NULL);
	wete_end_step(session);
}

/*
 * A statement for each model, which commits by itself.  First the shards say
 * which tenants have rows that are new or changed, so that no other's is sent.
 */
void
wete_sweep_shards(wete_session *session, const wete_request *request)
{
	gathering tenants = {.context = session->context};
	NullableDatum tenant = {.isnull = true};
	wete_statement statement = {0};
	wete_tagger *tagger;
	ListCell *each;

	wete_begin_step(session);
	tenants.tagger = tagger = wete_session_tagger(session, RowExclusiveLock);
	if (request->since == NULL)
		run(
			&(wete_statement){
				.sql = psprintf("DELETE FROM %s t WHERE NOT EXISTS (SELECT "
								"FROM %s r WHERE %s)",
								wete_relation_name(tagger->tags.table),
								wete_relation_name(tagger->attachment.relation),
								keys_match(tagger))},
			ignore, NULL);
	if (wete_has(&tagger->attachment, WETE_PER))
	{
		while (!(tenant = wete_next_tenant(tagger, tenant)).isnull)
			if (!wete_newest_version(tagger, tenant)->is_tagged)
				gather_tenant(&(TupleTableSlot){.tts_values = &tenant.value,
												.tts_isnull = &tenant.isnull},
							  &tenants);
		statement.sql = psprintf(
			"SELECT DISTINCT %s FROM %s AND %s", tenant_or_null(tagger),
			changes(tagger, no_model(tagger),
					"0, 0, '{}'::int[], false, false, false"),
			is_late(tagger, &statement, request->since));
		run(&statement, gather_tenant, &tenants);
	}
	wete_end_step(session);
	foreach (each, wete_has(&session->attachment, WETE_PER)
					   ? tenants.found
					   : list_make1(&tenant))
		tag_tenant(session, request, *(NullableDatum *) lfirst(each));
}
