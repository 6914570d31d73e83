/*
 * versions.c
 *		Adding a version to an attached table's history of models.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"
#include "utils/guc.h"

#include "pg/attach/attach.h"
#include "pg/runtime/convert.h"

/*
 * So many embeddings are looked at, to tell their usual length from that of a
 * bad one.
 */
#define EMBEDDINGS_SEEN 1000

static char *
document_of(const wete_session *self)
{
	const wete_attachment *attachment = &self->attachment;
	char *body =
		psprintf("r.%s::pg_catalog.text",
				 wete_column_name(attachment->table, attachment->body));
	char *embedding;

	if (attachment->embedding == 0)
		return body;
	embedding =
		psprintf("%s.wete_usable_embedding(r.%s", self->schema,
				 wete_column_name(attachment->table, attachment->embedding));
	wete_run_command(psprintf(
		"SELECT mode() WITHIN GROUP (ORDER BY n) FROM (SELECT cardinality(e) "
		"AS n FROM %s r, %s) e WHERE e IS NOT NULL LIMIT %d) seen",
		wete_rows_of(attachment), embedding, EMBEDDINGS_SEEN));
	return psprintf("%s.wete_doc(%s, %s, %d))", self->schema, body, embedding,
					DatumGetInt32(wete_result(1)));
}

/*
 * The caller's search path is used, as the options may name a table of vectors.
 * So the call qualifies every name.
 */
static void
train(wete_session *self, wete_request *request, const char *call,
	  Datum options)
{
	wete_guise before =
		wete_act_as(self->attachment.owner, request->caller_path);

	wete_run_query(psprintf("SELECT %s.%s FROM %s r", self->schema, call,
							wete_rows_of(&self->attachment)),
				   1, (Oid[]){JSONBOID}, &options);
	wete_stop_acting(before);
	if (wete_result(1) == 0)
		ereport(ERROR,
				(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				 errmsg("table %s has no text to train on",
						wete_relation_name(self->attachment.table)),
				 errhint("Load its first rows, and then call this again.")));
	request->model = PointerGetDatum(
		wete_copy_varlena(self->context, DatumGetPointer(wete_result(1))));
}

static int32
newest_version(const wete_attachment *self)
{
	if (!OidIsValid(self->models))
		return 0;
	wete_run_command(psprintf("SELECT max(version) FROM %s",
							  wete_relation_name(self->models)));
	return DatumGetInt32(wete_result(1));
}

void
wete_train_first(wete_session *self, void *arg)
{
	wete_request *request = arg;
	int32 newest = newest_version(&self->attachment);

	if (newest > 0)
		ereport(
			NOTICE,
			(errmsg("tagging with version %d in %s", newest,
					wete_relation_name(self->attachment.models)),
			 errhint("wete_refresh() retrains it, or takes another model.")));
	else
		train(self, request,
			  psprintf("wete_train(%s, %s, $1)", document_of(self),
					   request->topics),
			  request->options);
}

/*
 * After going back to an old version, the ids that later ones gave out are
 * still taken.
 */
static Datum
with_unused_id(const wete_session *self, Datum options)
{
	wete_run_query(psprintf("SELECT jsonb_build_object('first_new_id', "
							"max(%s.wete_last_id(model)) + 1) || $1 FROM %s",
							self->schema,
							wete_relation_name(self->attachment.models)),
				   1, (Oid[]){JSONBOID}, &options);
	return wete_result(1);
}

void
wete_train_next(wete_session *self, void *arg)
{
	wete_request *request = arg;
	char *models = wete_relation_name(self->attachment.models);
	int32 version = request->has_version ? request->version
										 : newest_version(&self->attachment);
	char *old = psprintf(
		"(SELECT model FROM %s WHERE version OPERATOR(pg_catalog.=) %d)",
		models, version);

	wete_run_command(
		psprintf("SELECT model::%s.wete FROM %s m", self->schema, old));
	if (wete_result(1) == 0)
		ereport(
			ERROR,
			(errcode(ERRCODE_UNDEFINED_OBJECT),
			 request->has_version ? errmsg("version %d does not exist", version)
								  : errmsg("there is no model to retrain"),
			 errhint("Give a model, or one of the versions in %s.", models)));
	if (request->has_version)
		request->model = PointerGetDatum(
			wete_copy_varlena(self->context, PG_DETOAST_DATUM(wete_result(1))));
	else
		train(self, request,
			  psprintf("wete_retrain(%s, %s, $1)", old, document_of(self)),
			  with_unused_id(self, request->options));
}

void
wete_add_version(wete_session *self, void *arg)
{
	const wete_request *request = arg;

	if (request->model != 0)
		wete_run_query(
			psprintf("INSERT INTO %s (version, model) VALUES ($1, $2)",
					 wete_relation_name(self->attachment.models)),
			2, (Oid[]){INT4OID, self->model_type},
			(Datum[]){Int32GetDatum(newest_version(&self->attachment) + 1),
					  request->model});
	wete_plan_sweep(self, request->digest);
}
