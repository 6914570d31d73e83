/*
 * topics.c
 *		The view of an attachment's topics, and functions that read the side
 *		tables with their caller's rights.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"
#include "utils/lsyscache.h"
#include "utils/tuplestore.h"

#include "pg/attach/session.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"

/*
 * Some columns of a side table under other names, as a FROM item.  The first is
 * the tenant, if there is one.  The tags are counted by those, as "rows".
 *
 * A view reads a table with its owner's rights, and so past row security. Under
 * "per" that would show one tenant another's topics, so a function does the
 * reading.  It also serves Citus, which cannot plan the view's joins.
 */
static char *
source_of(const wete_tagger *tagger, Oid table, int n,
		  const AttrNumber *columns, const char *const *aliases)
{
	const wete_attachment *attachment = &tagger->attachment;
	bool is_per = wete_has(attachment, WETE_PER);
	bool is_counted = table == attachment->tags;
	StringInfo list = makeStringInfo();
	StringInfo names = makeStringInfo();
	StringInfo definitions = makeStringInfo();

	for (int i = !is_per; i < n; i++)
	{
		const char *comma = list->len > 0 ? ", " : "";

		appendStringInfo(list, "%s%s AS %s", comma,
						 wete_column_name(table, columns[i]), aliases[i]);
		appendStringInfo(
			names, "%s%s", comma,
			quote_literal_cstr(get_attname(table, columns[i], false)));
		appendStringInfo(definitions, "%s%s %s", comma, aliases[i],
						 wete_column_type(table, columns[i]));
	}
	if (!is_per && wete_shard_column(attachment) == 0)
		return psprintf("(SELECT %s%s FROM %s%s) s", list->data,
						is_counted ? ", count(*) AS rows" : "",
						wete_relation_name(table),
						is_counted ? " GROUP BY 1" : "");
	return psprintf(
		"%s.wete_visible_rows(%s::regclass, ARRAY[%s]::name[], %s) s (%s%s)",
		quote_identifier(
			get_namespace_name(get_func_namespace(attachment->function))),
		quote_literal_cstr(wete_relation_name(table)), names->data,
		is_counted ? "true" : "false", definitions->data,
		is_counted ? ", rows bigint" : "");
}

static char *
is_of_model(const wete_tagger *tagger, const char *tenant)
{
	return wete_has(&tagger->attachment, WETE_PER)
			   ? wete_comparison(tenant, BTEqualStrategyNumber, "n.tenant",
								 tagger->types[WETE_PER])
			   : "true";
}

/*
 * A retired topic that still has tags takes its name from the last version that
 * had it.  Each function is given exactly its own types, so that no other
 * role's overload can fit better.
 */
char *
wete_topics_query(const wete_tagger *tagger)
{
	const wete_attachment *attachment = &tagger->attachment;
	bool is_per = wete_has(attachment, WETE_PER);
	const char *wete = quote_identifier(
		get_namespace_name(get_func_namespace(attachment->function)));
	const AttrNumber *of_models = tagger->models.columns;
	AttrNumber tenant = wete_tag_column(tagger, WETE_TAG_TENANT);
	StringInfo sql;
	char *models;
	char *tags;

	for (int i = 0; i < attachment->n_keys; i++)
		if (attachment->columns[WETE_KEY + i] == attachment->columns[WETE_PER])
			tenant = tagger->tags.columns[i];
	models = source_of(tagger, attachment->models, 3,
					   (AttrNumber[]){of_models[0],
									  of_models[is_per + WETE_VERSION_NUMBER],
									  of_models[is_per + WETE_VERSION_MODEL]},
					   (const char *[]){"tenant", "version", "model"});
	tags = source_of(
		tagger, attachment->tags, 2,
		(AttrNumber[]){tenant, wete_tag_column(tagger, WETE_TAG_TOPIC)},
		(const char *[]){"tenant", "topic"});
	sql = makeStringInfo();
	appendStringInfoString(sql, "SELECT ");
	if (is_per)
		appendStringInfo(sql, "n.tenant AS %s, ",
						 wete_column_name(attachment->models, of_models[0]));
	appendStringInfo(sql,
					 "t.topic, CASE WHEN t.words IS NOT NULL THEN "
					 "%s.wete_topic_name(n.model, t.topic) "
					 "ELSE coalesce(o.name, 'topic ' || t.topic) END AS name, "
					 "coalesce(t.rows, 0) AS rows, "
					 "coalesce(t.rows / c.total, 0)::real AS share, "
					 "coalesce(t.words, o.words) AS words",
					 wete);

	/* The newest models, and the counts of each one's tags. */
	appendStringInfo(
		sql,
		is_per ? " FROM (SELECT DISTINCT ON (tenant) tenant, model FROM %s "
				 "ORDER BY tenant, version DESC) n"
			   : " FROM (SELECT model FROM %s ORDER BY version DESC LIMIT 1) n",
		models);
	appendStringInfo(sql,
					 " LEFT JOIN (SELECT %s array_agg(topic) AS topics, "
					 "array_agg(rows) AS counts, sum(rows) AS total "
					 "FROM %s WHERE topic IS NOT NULL %s) c ON %s",
					 is_per ? "tenant," : "", tags,
					 is_per ? "GROUP BY tenant" : "",
					 is_of_model(tagger, "c.tenant"));

	/* The topics of either, and the old name of one that only the tags have. */
	appendStringInfo(sql,
					 " CROSS JOIN LATERAL (SELECT topic, words, rows FROM "
					 "%s.wete_topics(n.model, 10, NULL::real) "
					 "FULL JOIN unnest(c.topics, c.counts) u (topic, rows) "
					 "USING (topic) ORDER BY topic) t",
					 wete);
	appendStringInfo(sql,
					 " LEFT JOIN LATERAL (SELECT %s.wete_topic_name(m.model, "
					 "w.topic) AS name, w.words "
					 "FROM (SELECT model FROM %s WHERE t.words IS NULL AND %s "
					 "ORDER BY version DESC) m, "
					 "%s.wete_topics(m.model, 10, NULL::real) w WHERE w.topic "
					 "= t.topic LIMIT 1) o ON true",
					 wete, models, is_of_model(tagger, "s.tenant"), wete);

	/* In a join, Citus must neither take this apart nor send it to a worker. */
	return wete_has_citus()
			   ? psprintf("WITH every AS MATERIALIZED (%s WHERE NOT EXISTS "
						  "(SELECT FROM %s WHERE false)) TABLE every",
						  sql->data, wete_relation_name(attachment->models))
			   : sql->data;
}

static bool
copy_row(TupleTableSlot *row, void *arg)
{
	ReturnSetInfo *result = arg;
	TupleDesc found = row->tts_tupleDescriptor;
	bool fits = found->natts == result->setDesc->natts;

	for (int i = 0; fits && i < found->natts; i++)
		fits = TupleDescAttr(found, i)->atttypid ==
			   TupleDescAttr(result->setDesc, i)->atttypid;
	if (!fits)
		ereport(
			ERROR,
			(errcode(ERRCODE_DATATYPE_MISMATCH),
			 errmsg("the columns are not of the types that the query expects"),
			 errhint("Drop the view that reads them, and attach again.")));
	tuplestore_putvalues(result->setResult, result->setDesc, row->tts_values,
						 row->tts_isnull);
	return true;
}

/* wete_visible_rows(relation, columns, is_counted) */
WETE_FUNCTION(wete_sql_visible_rows)
{
	ArrayIterator names =
		array_create_iterator(PG_GETARG_ARRAYTYPE_P(1), 0, NULL);
	StringInfo list = makeStringInfo();
	wete_statement statement = {0};
	Datum name;
	bool is_null;

	wete_begin_rows(fcinfo);
	while (array_iterate(names, &name, &is_null))
		appendStringInfo(
			list, "%s%s", list->len > 0 ? ", " : "",
			is_null ? "NULL" : quote_identifier(NameStr(*DatumGetName(name))));
	statement.sql =
		PG_GETARG_BOOL(2)
			? psprintf("SELECT %s, pg_catalog.count(*) FROM %s GROUP BY %s",
					   list->data, wete_relation_name(PG_GETARG_OID(0)),
					   list->data)
			: psprintf("SELECT %s FROM %s", list->data,
					   wete_relation_name(PG_GETARG_OID(0)));
	wete_plan_statement(&statement, false);
	wete_read_query(&statement, copy_row, fcinfo->resultinfo);
	PG_RETURN_VOID();
}

typedef struct found_model
{
	MemoryContext context;
	Datum model;
} found_model;

static bool
keep_model(TupleTableSlot *row, void *arg)
{
	found_model *self = arg;

	if (!row->tts_isnull[0])
		self->model = PointerGetDatum(wete_copy_varlena(
			self->context, DatumGetPointer(row->tts_values[0])));
	return false;
}

/*
 * wete_current_model(relation [, tenant]).  CALL takes no subquery, so this is
 * how a model is passed to wete_refresh().
 */
WETE_FUNCTION(wete_sql_current_model)
{
	Oid relation = PG_GETARG_OID(0);
	Oid function = wete_trigger_function(fcinfo->flinfo->fn_oid);
	found_model found = {.context = CurrentMemoryContext};
	wete_statement statement = {0};
	wete_attachment attachment;
	wete_tagger tagger;
	NullableDatum tenant;
	const AttrNumber *columns = tagger.models.columns;

	if (!wete_find_attachment(relation, function, &attachment))
		wete_refuse_unattached(relation, function);
	wete_require_no_flaw(&attachment, wete_begin_tagger(&tagger, &attachment));
	wete_require_no_flaw(&attachment, wete_open_models(&tagger));
	tenant = wete_tenant_arg(&tagger, fcinfo, 1, true);
	statement.sql = psprintf(
		"SELECT %s FROM ONLY %s WHERE %s ORDER BY %s DESC LIMIT 1",
		wete_column_name(attachment.models,
						 columns[!tenant.isnull + WETE_VERSION_MODEL]),
		wete_relation_name(attachment.models),
		tenant.isnull ? "true"
					  : wete_comparison(
							wete_column_name(attachment.models, columns[0]),
							BTEqualStrategyNumber,
							wete_parameter(&statement,
										   getBaseType(tagger.types[WETE_PER]),
										   tenant.value),
							tagger.types[WETE_PER]),
		wete_column_name(attachment.models,
						 columns[!tenant.isnull + WETE_VERSION_NUMBER]));
	wete_plan_statement(&statement, false);
	wete_read_query(&statement, keep_model, &found);
	fcinfo->isnull = found.model == 0;
	return found.model;
}
