/*
 * rows.c
 *		Reading the rows of an attached relation.
 *
 * The query names only the relation and its columns, and takes its operators
 * from their types.  So no search path can change what it means.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "pg/attach/tagger.h"

typedef struct reading
{
	const wete_tagger *tagger;
	wete_row_query query;
	bool (*visit)(const wete_parts *row, void *arg);
	void *arg;
	bool goes_on;

	/* The row before.  Each of the two contexts holds every other one. */
	wete_parts *last;
	MemoryContext contexts[2];
	int turn;
} reading;

char *
wete_column_of(const wete_tagger *self, wete_column_part part)
{
	return psprintf("r.%s", wete_column_name(self->attachment.relation,
											 self->attachment.columns[part]));
}

/* A row whose "at" is a date may have changed at any time of that day. */
char *
wete_is_late(const wete_tagger *self, wete_statement *statement,
			 TimestampTz since)
{
	return psprintf(
		"%s OPERATOR(pg_catalog.>=) %s%s", wete_column_of(self, WETE_AT),
		wete_parameter(statement, TIMESTAMPTZOID, TimestampTzGetDatum(since)),
		getBaseType(self->types[WETE_AT]) == DATEOID ? "::pg_catalog.date"
													 : "");
}

int
wete_compare_keys(const wete_tagger *self, const wete_parts *a,
				  const wete_parts *b)
{
	int order = 0;

	for (int part = WETE_KEY;
		 order == 0 && part < WETE_KEY + self->attachment.n_keys; part++)
		order = wete_compare(self, part, a->of[part].value, b->of[part].value);
	return order;
}

wete_parts *
wete_copy_key(const wete_tagger *self, const wete_parts *row)
{
	int n = WETE_KEY + self->attachment.n_keys;
	wete_parts *copy = palloc(n * sizeof(NullableDatum));

	for (int part = 0; part < n; part++)
		copy->of[part] = part == WETE_PER || part >= WETE_KEY
							 ? wete_copy_part(self, part, row->of[part])
							 : (NullableDatum){.isnull = true};
	return copy;
}

static int
compare(const reading *self, const wete_parts *a, const wete_parts *b)
{
	int order = self->query.order == WETE_BY_TENANT
					? wete_compare(self->tagger, WETE_PER,
								   a->of[WETE_PER].value, b->of[WETE_PER].value)
					: 0;

	return order != 0 ? order : wete_compare_keys(self->tagger, a, b);
}

static void __attribute__((noreturn))
refuse_key(const wete_tagger *self, const wete_parts *row, int sqlstate,
		   const char *fault, const char *hint)
{
	const wete_attachment *attachment = &self->attachment;
	StringInfo names = makeStringInfo();
	StringInfo values = makeStringInfo();

	for (int part = WETE_KEY; part < WETE_KEY + attachment->n_keys; part++)
	{
		const char *comma = part > WETE_KEY ? ", " : "";

		appendStringInfo(
			names, "%s%s", comma,
			wete_column_name(attachment->relation, attachment->columns[part]));
		appendStringInfo(values, "%s%s", comma,
						 wete_print_part(self, part, row->of[part]));
	}
	ereport(ERROR,
			(errcode(sqlstate),
			 errmsg("key (%s)=(%s) of \"%s\" %s", names->data, values->data,
					get_rel_name(attachment->relation), fault),
			 errdetail("Each row's tag is stored under its key."),
			 errhint("%s", hint)));
}

static void
check_key(reading *self, const wete_parts *row)
{
	static const char advice[] =
		"Correct the rows, or attach with a \"key\" that tells them apart.";
	const wete_tagger *tagger = self->tagger;
	MemoryContext caller;
	int order;

	for (int i = 0; i < tagger->attachment.n_keys; i++)
		if (row->of[WETE_KEY + i].isnull)
			refuse_key(tagger, row, ERRCODE_NOT_NULL_VIOLATION, "has a NULL",
					   advice);
	order = self->last != NULL ? compare(self, self->last, row) : -1;
	if (order == 0)
		refuse_key(tagger, row, ERRCODE_UNIQUE_VIOLATION, "is repeated",
				   advice);
	if (order > 0)
		refuse_key(tagger, row, ERRCODE_INDETERMINATE_COLLATION,
				   "is out of order",
				   "If a foreign server sorts it in another way, give the "
				   "column COLLATE \"C\".");
	self->turn = !self->turn;
	MemoryContextReset(self->contexts[self->turn]);
	caller = MemoryContextSwitchTo(self->contexts[self->turn]);
	self->last = wete_copy_key(tagger, row);
	MemoryContextSwitchTo(caller);
}

static bool
take_row(TupleTableSlot *slot, void *arg)
{
	reading *self = arg;
	const wete_attachment *attachment = &self->tagger->attachment;
	wete_parts row = {0};
	int n = 0;

	for (int part = 0; part < WETE_KEY + attachment->n_keys; part++)
	{
		row.of[part] = (NullableDatum){.isnull = true};
		if (wete_has(attachment, part))
		{
			if (TupleDescAttr(slot->tts_tupleDescriptor, n)->atttypid !=
				(part == WETE_AT ? TIMESTAMPTZOID : self->tagger->types[part]))
				ereport(ERROR,
						(errcode(ERRCODE_OBJECT_IN_USE),
						 errmsg("\"%s\" was altered while wete was reading it",
								get_rel_name(attachment->relation)),
						 errhint("Make the call again.")));
			row.of[part] =
				(NullableDatum){slot->tts_values[n], slot->tts_isnull[n]};
			n++;
		}
	}
	if (self->query.order != WETE_ANY_ORDER)
		check_key(self, &row);
	if (self->query.after == NULL || compare(self, self->query.after, &row) < 0)
		self->goes_on = self->visit(&row, self->arg);
	return self->goes_on;
}

static void
add_condition(StringInfo sql, wete_statement *statement,
			  const wete_tagger *tagger, wete_column_part part,
			  StrategyNumber strategy, Datum value)
{
	Oid type = getBaseType(tagger->types[part]);

	appendStringInfo(sql, " AND %s",
					 wete_comparison(wete_column_of(tagger, part), strategy,
									 wete_parameter(statement, type, value),
									 type));
}

/*
 * Only the first column of the order bounds the query, and take_row() passes
 * over the rest.  That bound hides a NULL, so a second query looks for one.
 */
static void
run_query(reading *self, bool seeks_null)
{
	const wete_tagger *tagger = self->tagger;
	const wete_row_query *query = &self->query;
	int n_parts = WETE_KEY + tagger->attachment.n_keys;
	wete_column_part first =
		query->order == WETE_BY_TENANT ? WETE_PER : WETE_KEY;
	wete_statement statement = {0};
	StringInfo sql = makeStringInfo();

	for (int part = 0; part < n_parts; part++)
		if (wete_has(&tagger->attachment, part))
			appendStringInfo(sql, "%s %s%s", part == 0 ? "SELECT" : ",",
							 wete_column_of(tagger, part),
							 part == WETE_AT ? "::pg_catalog.timestamptz" : "");
	appendStringInfo(sql, " FROM %s r WHERE true",
					 wete_relation_name(tagger->attachment.relation));
	if (seeks_null || first == WETE_PER)
		appendStringInfo(sql, " AND %s IS %s NULL",
						 wete_column_of(tagger, first),
						 seeks_null ? "" : "NOT");
	if (query->after != NULL && !seeks_null)
		add_condition(sql, &statement, tagger, first,
					  BTGreaterEqualStrategyNumber,
					  query->after->of[first].value);
	for (int part = WETE_KEY; query->only != NULL && part < n_parts; part++)
		add_condition(sql, &statement, tagger, part, BTEqualStrategyNumber,
					  query->only->of[part].value);
	for (int i = 0; query->tenants != NULL && i < 2; i++)
		add_condition(sql, &statement, tagger, WETE_PER,
					  i == 0 ? BTGreaterEqualStrategyNumber
							 : BTLessEqualStrategyNumber,
					  query->tenants[i]);
	if (query->since != NULL)
		appendStringInfo(sql, " AND %s",
						 wete_is_late(tagger, &statement, *query->since));
	if (query->order != WETE_ANY_ORDER && !seeks_null)
	{
		appendStringInfo(sql, " ORDER BY %s", wete_column_of(tagger, first));
		for (int part = Max(first + 1, WETE_KEY); part < n_parts; part++)
			appendStringInfo(sql, ", %s", wete_column_of(tagger, part));
	}
	statement.sql = sql->data;
	wete_plan_statement(&statement, true);
	wete_read_query(&statement, take_row, self);
}

void
wete_read_rows(const wete_tagger *self, wete_row_query query,
			   bool (*visit)(const wete_parts *row, void *arg), void *arg)
{
	reading reader = {self, query, visit, arg, .goes_on = true};
	int nesting = NewGUCNestLevel();

	if (query.path != NULL)
		wete_set_for_now("search_path", query.path);
	for (size_t i = 0; i < lengthof(reader.contexts); i++)
		reader.contexts[i] = AllocSetContextCreate(
			CurrentMemoryContext, "wete key", ALLOCSET_SMALL_SIZES);
	run_query(&reader, false);
	if (reader.goes_on && query.after != NULL && query.order == WETE_BY_KEY)
		run_query(&reader, true);
	AtEOXact_GUC(false, nesting);
}
