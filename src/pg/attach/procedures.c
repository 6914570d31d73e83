/*
 * procedures.c
 *		wete_attach(), wete_refresh() and wete_detach().
 */
#include "pg/wete.h"

#include "access/relation.h"
#include "catalog/namespace.h"
#include "commands/trigger.h"
#include "utils/lsyscache.h"
#include "utils/relcache.h"
#include "utils/syscache.h"

#include "base/hash.h"
#include "pg/attach/attach.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/cache.h"
#include "pg/runtime/options.h"

static void
insist(wete_session *session, void (*work)(wete_session *, void *))
{
	while (!wete_try_step(session, work, NULL))
		CHECK_FOR_INTERRUPTS();
}

static void __attribute__((noreturn)) not_attached(Oid table)
{
	ereport(ERROR, (errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
					errmsg("table \"%s\" is not attached", get_rel_name(table)),
					errhint("Call wete_attach() first.")));
}

/* A copy that outlasts a commit. */
static Datum
kept_options(FunctionCallInfo fcinfo, int n)
{
	Jsonb *options = DatumGetJsonbPCopy(wete_options_datum(fcinfo, n));

	wete_require_object(options);
	return JsonbPGetDatum(options);
}

static AttrNumber
column_arg(FunctionCallInfo fcinfo, int n, bool (*is_fit)(Oid type),
		   const char *hint)
{
	Oid table = PG_GETARG_OID(0);
	const char *name = PG_ARGISNULL(n) ? "" : NameStr(*PG_GETARG_NAME(n));
	AttrNumber column = get_attnum(table, name);

	if (column <= 0)
		ereport(ERROR,
				(errcode(ERRCODE_UNDEFINED_COLUMN),
				 errmsg("column \"%s\" of relation \"%s\" does not exist", name,
						get_rel_name(table)),
				 errhint("Give a column's name as a string, in its own case "
						 "and without double quotes. For an expression, add a "
						 "generated column.")));
	if (!is_fit(get_atttype(table, column)))
		ereport(ERROR, (errcode(ERRCODE_DATATYPE_MISMATCH),
						errmsg("column \"%s\" is of type %s", name,
							   format_type_be(get_atttype(table, column))),
						errhint("%s", hint)));
	return column;
}

static void
find_key(wete_session *session, void *unused pg_attribute_unused())
{
	wete_attachment *self = &session->attachment;

	wete_run_command(psprintf(
		"SELECT k FROM pg_constraint, unnest(conkey) WITH ORDINALITY u (k, "
		"place) WHERE conrelid = %u AND contype = 'p' ORDER BY place",
		self->table));
	self->n_keys = (int) SPI_processed;
	if (self->n_keys == 0)
		ereport(ERROR, (errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
						errmsg("table \"%s\" has no primary key",
							   get_rel_name(self->table)),
						errdetail("Its tags would be stored under that key."),
						errhint("Add one, as in ALTER TABLE %s ADD id bigint "
								"GENERATED ALWAYS AS IDENTITY PRIMARY KEY.",
								wete_relation_name(self->table))));
	for (int i = 0; i < self->n_keys; i++)
	{
		char *name;

		self->keys[i] = DatumGetInt16(SPI_getbinval(
			SPI_tuptable->vals[i], SPI_tuptable->tupdesc, 1, &(bool){false}));
		self->key_types[i] = get_atttype(self->table, self->keys[i]);
		name = get_attname(self->table, self->keys[i], false);
		if (strcmp(name, "topic") == 0 || strcmp(name, "fit") == 0)
			ereport(ERROR,
					(errcode(ERRCODE_DUPLICATE_COLUMN),
					 errmsg("the key has a column named \"%s\", as the tags do",
							name),
					 errhint("Rename the column, attach the table, and rename "
							 "it back.")));
	}
}

static void
create_and_fill(wete_session *session, void *request)
{
	wete_create_objects(session, NULL);
	wete_add_version(session, request);
}

/* wete_attach(relation, body, topics, embedding, options) */
WETE_FUNCTION(wete_sql_attach)
{
	wete_session session;
	wete_attachment *attachment = &session.attachment;
	bool is_attached = wete_begin_session(&session, fcinfo);
	AttrNumber body = column_arg(fcinfo, 1, wete_is_text_type,
								 "Name a column of text. To make one from "
								 "others, add a generated column.");
	AttrNumber embedding =
		(AttrNumber) (PG_ARGISNULL(3)
						  ? 0
						  : column_arg(fcinfo, 3, wete_is_embedding_type,
									   "Name a column of real[], float8[], "
									   "vector or halfvec."));
	wete_request request = {
		.caller_path = pstrdup(namespace_search_path),
		.options = kept_options(fcinfo, 4),
		.digest = "attach",
		.topics =
			PG_ARGISNULL(2)
				? "NULL::pg_catalog.int4"
				: psprintf("%d", wete_check_size(&wete_number_of_topics,
												 PG_GETARG_DATUM(2), false))};

	if (is_attached &&
		(body != attachment->body || embedding != attachment->embedding))
		ereport(ERROR,
				(errcode(ERRCODE_DUPLICATE_OBJECT),
				 errmsg("table \"%s\" is already attached, by other columns",
						get_rel_name(attachment->table)),
				 errhint("Call wete_detach() first.")));
	attachment->body = body;
	attachment->embedding = embedding;
	if (!is_attached)
		wete_step(&session, find_key, NULL);
	wete_step(&session, wete_find_objects, NULL);
	wete_step(&session, wete_train_first, &request);

	/*
	 * A table that is attached already only has its tags checked, or finished.
	 */
	if (!is_attached || request.model != 0 ||
		wete_unfinished_request(&session) == NULL)
		wete_step(&session, is_attached ? wete_add_version : create_and_fill,
				  &request);
	wete_commit(&session);
	insist(&session,
		   is_attached ? wete_guard_partitions : wete_create_triggers);
	wete_sweep(&session);
	wete_end_session(&session);
	PG_RETURN_VOID();
}

/* What tells one call from another, so that the same one made again resumes. */
static char *
digest_of(const wete_request *request)
{
	wete_identity model = request->model != 0 ? wete_header_of(request->model)
											  : (wete_identity){0};
	uint64 digest =
		XXH3_64bits_withSeed(&model, sizeof(model), (uint32) request->version);

	return psprintf(UINT64_FORMAT,
					(uint64) XXH3_64bits_withSeed(
						DatumGetPointer(request->options),
						VARSIZE(DatumGetPointer(request->options)), digest));
}

/* wete_refresh(relation, version, model, options) */
WETE_FUNCTION(wete_sql_refresh)
{
	wete_session session;
	bool is_attached = wete_begin_session(&session, fcinfo);
	wete_request request = {
		.caller_path = pstrdup(namespace_search_path),
		.has_version = !PG_ARGISNULL(1),
		.version = PG_ARGISNULL(1) ? 0 : PG_GETARG_INT32(1),
		.model =
			PG_ARGISNULL(2)
				? 0
				: PointerGetDatum(PG_DETOAST_DATUM_COPY(PG_GETARG_DATUM(2))),
		.options = kept_options(fcinfo, 3)};
	const char *unfinished;

	if (!is_attached)
		not_attached(session.attachment.table);
	if (request.has_version + (request.model != 0) +
			(JB_ROOT_COUNT(DatumGetJsonbP(request.options)) > 0) >
		1)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("only one of version, model and options may be given"),
				 errhint("To go back and then retrain, make two calls.")));
	request.digest = digest_of(&request);
	wete_step(&session, wete_find_objects, NULL);
	unfinished = wete_unfinished_request(&session);
	if (unfinished != NULL && strcmp(unfinished, request.digest) == 0)
		ereport(NOTICE,
				(errmsg("resuming the refresh that was interrupted"),
				 errhint("No version is added. For that, call it once more.")));
	else
	{
		if (request.model == 0)
			wete_step(&session, wete_train_next, &request);
		wete_step(&session, wete_add_version, &request);
	}
	wete_commit(&session);
	insist(&session, wete_guard_partitions);
	wete_sweep(&session);
	wete_end_session(&session);
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_detach)
{
	wete_session session;

	if (!wete_begin_session(&session, fcinfo) &&
		!OidIsValid(get_trigger_oid(PG_GETARG_OID(0), "wete_truncate", true)))
		not_attached(PG_GETARG_OID(0));
	wete_commit(&session);
	insist(&session, wete_drop_triggers);
	wete_end_session(&session);
	PG_RETURN_VOID();
}

/*
 * CALL takes no subquery, so this is how a model is passed to wete_refresh().
 * It has the caller's rights.
 */
WETE_FUNCTION(wete_sql_current_model)
{
	MemoryContext caller = CurrentMemoryContext;
	Relation table = relation_open(PG_GETARG_OID(0), AccessShareLock);
	wete_attachment attachment =
		wete_unattached(table, wete_trigger_function(fcinfo->flinfo->fn_oid));
	Datum model;

	if (!wete_read_attachment(table, &attachment))
		not_attached(attachment.table);
	relation_close(table, NoLock);
	SPI_connect();
	SPI_execute(wete_newest_model_query(&attachment), true, 0);
	model = wete_model_found(&attachment, caller);
	SPI_finish();
	fcinfo->isnull = model == 0;
	return model;
}
