/*
 * sweep.c
 *		Tagging every row of a table while others write to it.
 *
 * The README says why this is safe.  The bookmark is a text array: the request,
 * and then the last key that is done, if any is.
 */
#include "pg/wete.h"

#include "access/xact.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_type.h"
#include "commands/comment.h"
#include "storage/lmgr.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "pg/attach/attach.h"
#include "pg/runtime/convert.h"

#define BATCH_ROWS 500

/*
 * Each move of the bookmark leaves a dead row in a catalog, so they are spaced.
 */
#define BOOKMARK_MILLISECONDS 250

typedef struct walk
{
	/* A query of the batch's rows, those that it inserted, and its last key. */
	char *(*query)(const wete_session *, const char *after, int rows);

	int batch_rows;
	char *request;	/* NULL if the walk keeps no bookmark */
	ArrayType *key; /* the last that is done, as text; or NULL */
	bool is_done;
	bool has_inserted;
	uint64 rows;
	uint64 expected_rows;
	TimestampTz bookmarked;
} walk;

static void
write_bookmark(const wete_session *self, const char *request, ArrayType *key)
{
	Datum all =
		PointerGetDatum(construct_array((Datum[]){CStringGetTextDatum(request)},
										1, TEXTOID, -1, false, TYPALIGN_INT));

	if (key != NULL)
		all = DirectFunctionCall2(array_cat, all, PointerGetDatum(key));
	CreateComments(wete_mark_of_models(&self->attachment), ConstraintRelationId,
				   0, OidOutputFunctionCall(F_ARRAY_OUT, all));
	CommandCounterIncrement();
}

void
wete_plan_sweep(const wete_session *self, const char *request)
{
	write_bookmark(self, request, NULL);
}

/* Returns its number of parts, which is 0 if there is no bookmark. */
static int
read_bookmark(const wete_session *self, Datum **parts)
{
	char *comment = GetComment(wete_mark_of_models(&self->attachment),
							   ConstraintRelationId, 0);
	int n = 0;

	if (comment != NULL && comment[0] == '{')
		deconstruct_array(DatumGetArrayTypeP(OidInputFunctionCall(
							  F_ARRAY_IN, comment, TEXTOID, -1)),
						  TEXTOID, -1, false, TYPALIGN_INT, parts, NULL, &n);
	return n;
}

const char *
wete_unfinished_request(const wete_session *self)
{
	Datum *parts;

	return read_bookmark(self, &parts) > 0 ? TextDatumGetCString(parts[0])
										   : NULL;
}

/* "k1, k2" and the like, so that no name of the user's can clash with ours. */
static char *
numbered(const wete_attachment *self, const char *before, const char *after)
{
	StringInfo list = makeStringInfo();

	for (int i = 0; i < self->n_keys; i++)
		appendStringInfo(list, "%s%s%d%s", i > 0 ? ", " : "", before, i + 1,
						 after);
	return list->data;
}

/*
 * The last part of a batch's query.  It reads the whole batch first, so no lock
 * is held while rows are being scored.
 */
static char *
summary(const wete_attachment *self, const char *inserted)
{
	return psprintf("SELECT (SELECT count(*) FROM batch), %s, (SELECT "
					"ARRAY[%s] FROM batch ORDER BY %s LIMIT 1)",
					inserted, numbered(self, "k", "::text"),
					numbered(self, "batch.k", " DESC"));
}

static char *
tagging_query(const wete_session *session, const char *after, int rows)
{
	const wete_attachment *self = &session->attachment;
	char *keys = wete_key_list(self, self->table, "");
	char *tags = wete_relation_name(self->tags);
	char *tag_keys = wete_key_list(self, self->tags, "t.");
	char *ks = numbered(self, "k", "");
	char *batch_ks = numbered(self, "b.k", "");

	return psprintf(
		"WITH batch AS MATERIALIZED (SELECT %s, n.topic, n.fit, t.seen, "
		"(n.topic, n.fit) IS DISTINCT FROM (t.topic, t.fit) AS differs "
		"FROM (SELECT %s, %s, %s FROM %s WHERE %s ORDER BY %s LIMIT %d) b (%s, "
		"body, embedding) "
		"CROSS JOIN %s.wete_tag((SELECT model FROM %s ORDER BY version DESC "
		"LIMIT 1), b.body::text%s) n "
		"LEFT JOIN LATERAL (SELECT t.xmin AS seen, t.topic, t.fit FROM %s t "
		"WHERE (%s) = (%s) LIMIT 1) t ON true), "
		"changed AS (UPDATE %s t SET topic = b.topic, fit = b.fit FROM batch b "
		"WHERE (%s) = (%s) AND t.xmin = b.seen AND b.differs), "
		"added AS (INSERT INTO %s SELECT %s, topic, fit FROM batch WHERE seen "
		"IS NULL ON CONFLICT DO NOTHING) %s",
		batch_ks, keys, wete_column_name(self->table, self->body),
		self->embedding ? wete_column_name(self->table, self->embedding)
						: "NULL",
		wete_rows_of(self),
		after ? psprintf("(%s) > (%s)", keys, after) : "true",
		numbered(self, "", ""), rows, ks, session->schema,
		wete_relation_name(self->models),
		self->embedding ? ", b.embedding" : "", tags, tag_keys, batch_ks, tags,
		tag_keys, batch_ks, tags, ks,
		summary(self, "EXISTS (SELECT FROM batch WHERE seen IS NULL)"));
}

static char *
clearing_query(const wete_session *session, const char *after, int rows)
{
	const wete_attachment *self = &session->attachment;
	char *tags = wete_relation_name(self->tags);
	char *tag_keys = wete_key_list(self, self->tags, "t.");

	return psprintf("WITH batch (%s, seen) AS MATERIALIZED (SELECT %s, t.xmin "
					"FROM %s t WHERE %s AND NOT EXISTS (SELECT FROM %s r WHERE "
					"(%s) = (%s)) ORDER BY %s LIMIT %d), "
					"gone AS (DELETE FROM %s t USING batch b WHERE (%s) = (%s) "
					"AND t.xmin = b.seen) %s",
					numbered(self, "k", ""), tag_keys, tags,
					after ? psprintf("(%s) > (%s)", tag_keys, after) : "true",
					wete_rows_of(self), wete_key_list(self, self->table, "r."),
					tag_keys, tag_keys, rows, tags, tag_keys,
					numbered(self, "b.k", ""), summary(self, "false"));
}

static void
read_key(const wete_attachment *self, ArrayType *key, Datum *values)
{
	Datum *parts;
	int n;

	deconstruct_array(key, TEXTOID, -1, false, TYPALIGN_INT, &parts, NULL, &n);
	assert(n == self->n_keys);
	for (int i = 0; i < n; i++)
	{
		Oid input;
		Oid parameter;

		getTypeInputInfo(self->key_types[i], &input, &parameter);
		values[i] = OidInputFunctionCall(input, TextDatumGetCString(parts[i]),
										 parameter, -1);
	}
}

static void
keep_key(const wete_session *session, walk *self, Datum key)
{
	if (self->key != NULL)
		pfree(self->key);
	self->key = wete_copy_varlena(session->context, PG_DETOAST_DATUM(key));
}

/* A batch touches few rows, however little the planner knows of a new table. */
static void
take_batch(wete_session *session, void *arg)
{
	wete_attachment *attachment = &session->attachment;
	walk *self = arg;
	Datum key[INDEX_MAX_KEYS];
	int64 rows;

	if (self->key != NULL)
		read_key(attachment, self->key, key);
	wete_set_for_now("search_path", wete_safe_path(attachment));
	wete_set_for_now("enable_seqscan", "off");
	wete_set_for_now("enable_hashjoin", "off");
	wete_set_for_now("enable_mergejoin", self->request != NULL ? "off" : "on");
	wete_run_query(
		self->query(session, self->key ? wete_key_parameters(attachment) : NULL,
					self->batch_rows),
		self->key ? attachment->n_keys : 0, attachment->key_types, key);
	rows = DatumGetInt64(wete_result(1));
	self->rows += rows;
	self->is_done = rows < self->batch_rows;
	self->has_inserted |= DatumGetBool(wete_result(2));
	if (rows > 0)
		keep_key(session, self, wete_result(3));
	if (self->request != NULL &&
		TimestampDifferenceExceeds(self->bookmarked, GetCurrentTimestamp(),
								   BOOKMARK_MILLISECONDS))
	{
		write_bookmark(session, self->request, self->key);
		self->bookmarked = GetCurrentTimestamp();
	}
}

static void
go(wete_session *session, walk *self)
{
	while (!self->is_done)
		if (wete_try_step(session, take_batch, self))
		{
			self->batch_rows = Min(2 * self->batch_rows, BATCH_ROWS);
			if (self->request != NULL)
				wete_progress(WETE_PHASE_TAGGING, self->rows,
							  Max(self->rows, self->expected_rows));
		}
		else
			self->batch_rows = Max(self->batch_rows / 4, 1);
}

static void
begin(wete_session *session, void *arg)
{
	const wete_attachment *attachment = &session->attachment;
	walk *self = arg;
	Datum *parts = NULL;
	int n = read_bookmark(session, &parts);
	Datum key[INDEX_MAX_KEYS];

	self->request = MemoryContextStrdup(
		session->context, n > 0 ? TextDatumGetCString(parts[0]) : "");
	if (n > 0 && n - 1 == attachment->n_keys)
	{
		keep_key(session, self,
				 PointerGetDatum(construct_array(parts + 1, n - 1, TEXTOID, -1,
												 false, TYPALIGN_INT)));
		read_key(attachment, self->key, key);
		self->has_inserted = true;
	}
	wete_set_for_now("search_path", wete_safe_path(attachment));
	if (!session->can_commit)
		wete_run_command(
			psprintf("LOCK %s IN SHARE MODE", wete_rows_of(attachment)));
	wete_run_query(
		psprintf("SELECT count(*) FROM %s WHERE %s", wete_rows_of(attachment),
				 self->key ? psprintf("(%s) > (%s)",
									  wete_key_list(attachment,
													attachment->table, ""),
									  wete_key_parameters(attachment))
						   : "true"),
		self->key ? attachment->n_keys : 0, session->attachment.key_types, key);
	self->expected_rows = DatumGetInt64(wete_result(1));
}

static void
end(wete_session *session, void *unused pg_attribute_unused())
{
	CreateComments(wete_mark_of_models(&session->attachment),
				   ConstraintRelationId, 0, NULL);
	CommandCounterIncrement();
}

static void
wait_for_writers(const wete_session *session)
{
	LOCKTAG tags;

	if (!session->can_commit)
		return;
	wete_commit(session);
	SET_LOCKTAG_RELATION(tags, MyDatabaseId, session->attachment.tags);
	wete_progress(WETE_PHASE_WAITING, 0, 0);
	WaitForLockers(tags, ShareLock, false);
}

void
wete_sweep(wete_session *self)
{
	walk tagging = {tagging_query, BATCH_ROWS,
					.bookmarked = GetCurrentTimestamp()};

	wait_for_writers(self);
	wete_step(self, begin, &tagging);
	go(self, &tagging);
	if (tagging.has_inserted)
		wait_for_writers(self);
	go(self, &(walk){clearing_query, .batch_rows = BATCH_ROWS});
	wete_step(self, end, NULL);
}
