/*
 * procedures.c
 *		wete_attach(), wete_refresh(), wete_sync() and wete_detach().
 */
#include "pg/wete.h"

#include "access/xact.h"
#include "catalog/dependency.h"
#include "catalog/pg_inherits.h"
#include "storage/lmgr.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "utils/timestamp.h"

#include "base/hash.h"
#include "pg/attach/session.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/options.h"

static const NullableDatum no_tenant = {.isnull = true};

/* The arguments must outlast a commit, after which no TOAST pointer is good. */
static void
begin(wete_session *self, FunctionCallInfo fcinfo, bool is_exclusive)
{
	Oid *types;
	int n;

	get_func_signature(fcinfo->flinfo->fn_oid, &types, &n);
	for (int i = 0; i < n; i++)
		if (!PG_ARGISNULL(i) && get_typlen(types[i]) == -1)
			fcinfo->args[i].value =
				PointerGetDatum(PG_DETOAST_DATUM(PG_GETARG_DATUM(i)));
	wete_begin_session(self, fcinfo, is_exclusive);
}

/* Some problems are not for wete to mend. */
static void
end(wete_session *self)
{
	const char *problem;

	wete_begin_step(self);
	problem = wete_lasting_problem(&self->attachment);
	if (problem != NULL)
		ereport(WARNING, (errmsg("the tags of \"%s\" may go wrong",
								 get_rel_name(self->attachment.relation)),
						  errhint("%s", problem)));
	wete_end_step(self);
	wete_end_session(self);
}

static wete_request
read_request(FunctionCallInfo fcinfo, int topics, int options)
{
	wete_request request = {
		.digest = WETE_ANY_REQUEST,
		.options = DatumGetJsonbP(wete_options_datum(fcinfo, options)),
		.tenant = no_tenant};

	wete_require_object(request.options);
	if (wete_is_given(fcinfo, topics))
		request.topics = wete_check_size(&wete_number_of_topics,
										 PG_GETARG_DATUM(topics), false);
	return request;
}

/*
 * Make or mend the objects and triggers, all in one transaction, and add any
 * first model.  Until a sweep has finished, the settings say that one is due.
 */
static void
arrange(wete_session *self, const wete_request *request, Datum model)
{
	wete_attachment *attachment = &self->attachment;
	bool is_new = !OidIsValid(attachment->settings);
	bool is_changed = is_new ||
					  attachment->is_manual != self->found.is_manual ||
					  memcmp(attachment->columns, self->found.columns,
							 sizeof(attachment->columns)) != 0;
	wete_need need = {.lock = attachment->is_manual ? NoLock
													: ShareRowExclusiveLock};
	wete_tagger *tagger;

	wete_begin_step(self);
	if (is_new && self->is_attached)
		need.lock = AccessExclusiveLock;
	else if (!is_new)
	{
		need = wete_arrange_triggers(attachment, false);
		if (need.problem != NULL)
			ereport(NOTICE, (errmsg("mending the triggers of \"%s\"",
									get_rel_name(attachment->relation))));
		is_changed |= need.problem != NULL;
		is_changed |= wete_has_old_columns(attachment) &&
					  attachment->record.request == 0 &&
					  wete_problem_of(&self->found) != NULL;
	}
	wete_end_step(self);

	wete_lock_relation(self, need.lock);
	wete_begin_step(self);
	if (is_changed && attachment->record.request == 0)
		attachment->record.request = WETE_ANY_REQUEST;

	/* Without digests, only scoring a row can tell whether its tag is right. */
	if (is_changed && wete_has_old_columns(attachment))
		attachment->record.model = attachment->record.place = 0;
	wete_arrange_objects(self, request);
	tagger = wete_session_tagger(self, AccessShareLock);
	if (model != 0)
		wete_add_version(self, tagger, request,
						 (wete_new_model){no_tenant, .model = model});
	wete_save_settings(attachment, InvalidOid, NULL);
	wete_end_step(self);
}

static bool
contains(const Jsonb *all, const Jsonb *some)
{
	return DatumGetBool(DirectFunctionCall2(jsonb_contains, JsonbPGetDatum(all),
											JsonbPGetDatum(some)));
}

/*
 * Attaching never discards a model.  So if there is one, other topics or
 * options only get a warning.  Returns whether there is.
 */
static bool
take_up_models(wete_session *self, const wete_request *request)
{
	wete_attachment *attachment = &self->attachment;
	bool is_stored = OidIsValid(attachment->settings);
	bool same_topics = request->topics == 0 ||
					   (is_stored && request->topics == attachment->topics);
	bool same_options =
		is_stored && contains(attachment->options, request->options);
	wete_version version = {0};
	wete_tagger *tagger = wete_session_tagger(self, NoLock);

	if (OidIsValid(attachment->models))
	{
		wete_require_no_flaw(attachment, wete_open_models(tagger));
		version = *wete_newest_version(tagger,
									   wete_has(attachment, WETE_PER)
										   ? wete_next_tenant(tagger, no_tenant)
										   : no_tenant);
	}
	if (version.number != 0)
	{
		wete_model model = wete_model_of(version.model);

		if ((!same_topics && request->topics != (int32) model.shape.n_topics) ||
			(!same_options &&
			 !contains(wete_parse_json(&model.options), request->options)))
			ereport(
				WARNING,
				(errmsg("\"%s\" keeps the model that it has, with other topics "
						"or options",
						get_rel_name(attachment->relation)),
				 errdetail("Attaching again never discards a model."),
				 errhint("To train with these, give them to wete_refresh().")));
		else if (!self->is_attached)
			ereport(
				NOTICE,
				(errmsg("tagging with the models in %s",
						wete_relation_name(attachment->models)),
				 errhint("wete_refresh() retrains, or takes another model.")));
	}
	if (!is_stored || (version.number == 0 && request->topics != 0))
		attachment->topics = request->topics;
	if (!is_stored ||
		(version.number == 0 && JB_ROOT_COUNT(request->options) > 0))
		attachment->options = request->options;
	return version.number != 0;
}

/*
 * wete_attach(relation, body, topics, embedding, options, ...).  A first model
 * is trained before anything is made, so that a failure leaves nothing behind.
 */
WETE_FUNCTION(wete_sql_attach)
{
	wete_session session;
	wete_attachment *attachment = &session.attachment;
	wete_request request;
	bool has_model;
	bool is_first;
	Jsonb *no_options =
		DatumGetJsonbP(DirectFunctionCall1(jsonb_in, CStringGetDatum("{}")));
	Datum model = 0;

	begin(&session, fcinfo, true);
	request = read_request(fcinfo, 2, 4);
	request.is_first_only = true;
	wete_begin_step(&session);
	wete_apply_arguments(&session, &request, fcinfo);
	wete_find_objects(&session, &request);
	has_model = take_up_models(&session, &request);

	/* From here on, the settings say how to train. */
	request.topics = 0;
	request.options = no_options;
	if (!has_model)
		wete_check_training(&session, &request);
	wete_end_step(&session);

	is_first = !OidIsValid(attachment->settings);
	if (is_first && attachment->is_manual)
		wete_survey_relation(&session);
	if (is_first && !has_model && !wete_has(attachment, WETE_PER))
		model = wete_train_relation(&session, &request);
	arrange(&session, &request, model);

	/*
	 * A model that is there already must learn the categories of a new column.
	 */
	if (has_model && wete_has(attachment, WETE_CLASS) &&
		attachment->columns[WETE_CLASS] != session.found.columns[WETE_CLASS])
	{
		wete_sweep(&session, &request);
		request.is_first_only = false;
	}
	if (wete_has(attachment, WETE_PER) || !request.is_first_only ||
		(!is_first && !has_model))
		wete_train_relation(&session, &request);
	wete_sweep(&session, &request);
	end(&session);
	PG_RETURN_VOID();
}

static void
require_attached(wete_session *self)
{
	if (!self->is_attached)
		wete_refuse_unattached(self->found.relation, self->found.function);
}

/* keep_tags is the refresh's own option, and not a training's. */
static void
read_keep_tags(wete_request *request)
{
	const JsonbValue *keep = wete_member(request->options, "keep_tags");

	if (keep != NULL && keep->type != jbvBool && keep->type != jbvNull)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("invalid value for option \"keep_tags\""),
						errhint("Give true or false.")));
	if (keep != NULL && keep->type == jbvBool)
		request->keep = keep->val.boolean ? WETE_KEEP_ALL : WETE_KEEP_NONE;
	request->options = wete_without_option(request->options, "keep_tags");
}

/* What tells one call from another, so that the same one made again resumes. */
static int64
digest_of_call(FunctionCallInfo fcinfo)
{
	uint64 digest = 0;

	for (int i = 1; i < PG_NARGS(); i++)
	{
		Datum value = PG_GETARG_DATUM(i);
		bool is_number = i == 1 || i == 4;

		if (PG_ARGISNULL(i))
			continue;
		digest = is_number
					 ? XXH3_64bits_withSeed(&(int32){DatumGetInt32(value)},
											sizeof(int32), digest + i)
					 : XXH3_64bits_withSeed(VARDATA(DatumGetPointer(value)),
											VARSIZE(DatumGetPointer(value)) -
												VARHDRSZ,
											digest + i);
	}
	return (int64) (digest | 2); /* neither 0 nor WETE_ANY_REQUEST */
}

static void
add_given_model(wete_session *self, const wete_request *request,
				FunctionCallInfo fcinfo)
{
	wete_new_model added = {request->tenant, PG_GETARG_DATUM(2),
							.is_from_elsewhere = !PG_ARGISNULL(2)};
	wete_tagger *tagger;

	wete_begin_step(self);
	tagger = wete_session_tagger(self, AccessShareLock);
	if (PG_ARGISNULL(2))
	{
		wete_version version = wete_version_before(
			tagger, request->tenant, (int64) PG_GETARG_INT32(1) + 1);

		if (version.number == 0 || version.number != PG_GETARG_INT32(1))
			ereport(ERROR,
					(errcode(ERRCODE_UNDEFINED_OBJECT),
					 errmsg("version %d does not exist", PG_GETARG_INT32(1)),
					 errhint("Give a model, or one of the versions in %s.",
							 wete_relation_name(tagger->models.table))));
		added.model = PointerGetDatum(PG_DETOAST_DATUM(version.model));
	}
	wete_add_version(self, tagger, request, added);
	self->attachment.record.request = request->digest;
	wete_save_settings(&self->attachment, InvalidOid, NULL);
	wete_end_step(self);
}

/* Unlike one that was left out. */
static bool
is_result_of_call(FunctionCallInfo fcinfo, int n)
{
	const FuncExpr *call = (FuncExpr *) fcinfo->flinfo->fn_expr;

	return call != NULL && IsA(call, FuncExpr) && n < list_length(call->args) &&
		   IsA(list_nth(call->args, n), FuncExpr);
}

/* Tenants that come later are trained as the others now are. */
static void
remember_for_later(wete_attachment *self, const wete_request *request)
{
	static const char *const only_once[] = {"split", "first_new_id", "relearn",
											"max_new_topics"};
	Jsonb *lasting = request->options;

	for (size_t i = 0; i < lengthof(only_once); i++)
		lasting = wete_without_option(lasting, only_once[i]);
	self->options = DatumGetJsonbP(DirectFunctionCall2(
		jsonb_concat, JsonbPGetDatum(self->options), JsonbPGetDatum(lasting)));
	if (request->topics != 0)
		self->topics = request->topics;
}

/*
 * wete_refresh(relation, version, model, options, topics, tenant).  The tags
 * follow one version at a time, so an unfinished sweep is finished first.
 */
WETE_FUNCTION(wete_sql_refresh)
{
	wete_session session;
	wete_attachment *attachment = &session.attachment;
	wete_request request;
	wete_tagger *tagger;
	const wete_version *version;
	bool has_given_model = !PG_ARGISNULL(1) || !PG_ARGISNULL(2);
	bool is_behind;

	begin(&session, fcinfo, true);
	require_attached(&session);
	request = read_request(fcinfo, 4, 3);
	request.digest = digest_of_call(fcinfo);
	read_keep_tags(&request);
	if (!PG_ARGISNULL(1) + !PG_ARGISNULL(2) +
			(JB_ROOT_COUNT(request.options) > 0 || request.topics != 0) >
		1)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("only one of version, model and options or topics may "
						"be given"),
				 errhint("To go back and then retrain, make two calls.")));
	if (wete_has(attachment, WETE_PER) && PG_ARGISNULL(2) &&
		is_result_of_call(fcinfo, 2))
		ereport(ERROR, (errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
						errmsg("the model is NULL"),
						errhint("Check the tenant's name, and that row "
								"security lets you see its models.")));
	wete_follow_primary_key(attachment);
	wete_begin_step(&session);
	wete_find_objects(&session, &request);
	tagger = wete_session_tagger(&session, NoLock);
	MemoryContextSwitchTo(session.context);
	request.tenant = wete_tenant_arg(tagger, fcinfo, 5, has_given_model);
	wete_end_step(&session);
	arrange(&session, &request, 0);

	wete_begin_step(&session);
	version = wete_newest_version(
		wete_session_tagger(&session, AccessShareLock), no_tenant);
	is_behind = wete_has(attachment, WETE_PER)
					? attachment->record.request != 0
					: version->number != 0 && !version->is_tagged;
	wete_end_step(&session);
	if (attachment->record.request == request.digest)
		ereport(NOTICE,
				(errmsg("resuming the refresh that was interrupted"),
				 errhint("No version is added. For that, call it once more.")));
	else
	{
		if (is_behind)
			wete_sweep(&session, &(wete_request){0});
		if (has_given_model)
			add_given_model(&session, &request, fcinfo);
		else
			wete_train_relation(&session, &request);
	}
	if (request.tenant.isnull)
		remember_for_later(attachment, &request);
	wete_sweep(&session, &request);
	end(&session);
	PG_RETURN_VOID();
}

/* wete_sync(relation, since) */
WETE_FUNCTION(wete_sql_sync)
{
	wete_session session;
	wete_attachment *attachment = &session.attachment;
	TimestampTz since = PG_ARGISNULL(1) ? 0 : PG_GETARG_TIMESTAMPTZ(1);
	wete_request request = {.since = PG_ARGISNULL(1) ? NULL : &since};

	begin(&session, fcinfo, false);
	require_attached(&session);
	if (request.since != NULL && !wete_has(attachment, WETE_AT))
		ereport(
			ERROR,
			(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			 errmsg(
				 "\"since\" needs a column that says when a row last changed"),
			 errhint("Name it in the \"at\" of wete_attach().")));
	if (wete_follow_primary_key(attachment) ||
		!OidIsValid(attachment->settings) || !attachment->is_manual)
	{
		wete_begin_step(&session);
		wete_find_objects(&session, &request);
		wete_end_step(&session);
		arrange(&session, &request, 0);
	}
	wete_sweep(&session, &request);
	wete_end_session(&session);
	PG_RETURN_VOID();
}

/*
 * This also clears up after an attachment that has lost a part.  It runs
 * nobody's code, and so needs no step.
 */
WETE_FUNCTION(wete_sql_detach)
{
	wete_session session;
	const wete_attachment *found = &session.found;
	List *tables;
	Oid tags;

	begin(&session, fcinfo, true);
	if (!session.is_attached &&
		!list_member_oid(wete_relations_with_traces(found->function),
						 found->relation) &&
		wete_trigger_named(found->relation, "wete_truncate_part",
						   found->function) == NULL)
		require_attached(&session);
	wete_lock_relation(&session, found->is_manual ? AccessShareLock
												  : AccessExclusiveLock);
	tables = find_all_inheritors(found->relation, AccessShareLock, NULL);
	tags = session.is_attached ? found->tags : wete_tags_by_name(found);
	if (wete_owner_of(tags) == found->owner)
		tables = lappend_oid(tables, tags);
	wete_drop_triggers(tables, found->function);
	if (session.is_attached)
		wete_note_detached(found, true);
	if (OidIsValid(found->settings))
		performDeletion(
			&(ObjectAddress){RelationRelationId, found->settings, 0},
			DROP_CASCADE, 0);
	wete_end_session(&session);
	PG_RETURN_VOID();
}
