/*
 * training.c
 *		Training an attached relation's models.
 *
 * The rows go to the same code as those of wete_train() and wete_retrain(), but
 * are handed to it here.  So no function is looked up by name.
 */
#include "pg/wete.h"

#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "base/limits.h"
#include "pg/aggregates/feed.h"
#include "pg/aggregates/sampling.h"
#include "pg/attach/session.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/options.h"
#include "pg/runtime/settings.h"
#include "pg/types/stored.h"

/*
 * A first model that can wait does so until there are this many texts.  It
 * fixes ids and names for good, and fewer rows give little but their own words.
 */
#define FEWEST_TEXTS 20

/*
 * Under "recent", a retraining waits for this many rows a topic.  With fewer it
 * would retire topics only because chance gave them none.
 */
#define FEWEST_RECENT_PER_TOPIC 10

typedef struct training
{
	wete_session *session;
	const wete_request *request;
	bool has_sides;
	Datum first_model; /* if there is no table for it */
	uint64 n_waiting;  /* tenants that have too little text */
	uint64 n_unreadable;

	/* Of the present query. */
	wete_tagger *tagger;
	TimestampTz start;
	TimestampTz first_row;
	bool has_stopped;

	/* Of the tenant whose rows are being read, if it is due. */
	wete_tenant *tenant;
	wete_group *group;
	bool has_model;
} training;

static Jsonb *
joined(const Jsonb *a, const Jsonb *b)
{
	return DatumGetJsonbP(DirectFunctionCall2(jsonb_concat, JsonbPGetDatum(a),
											  JsonbPGetDatum(b)));
}

static Jsonb *
json_of(const char *text)
{
	return DatumGetJsonbP(DirectFunctionCall1(jsonb_in, CStringGetDatum(text)));
}

Jsonb *
wete_without_option(const Jsonb *options, const char *key)
{
	return DatumGetJsonbP(DirectFunctionCall2(
		jsonb_delete, JsonbPGetDatum(options), CStringGetTextDatum(key)));
}

/*
 * A retraining starts from its model's options, and so does a training afresh.
 * After going back to an old version, the ids that later ones gave stay taken.
 */
static wete_group *
create_group(const wete_attachment *attachment, const wete_request *request,
			 Datum old, int32 last_id)
{
	bool retrains = old != 0 && request->topics == 0;
	Jsonb *options = attachment->options;
	wete_group *group;

	if (retrains)
		options = json_of(psprintf("{\"first_new_id\": %d}", last_id + 1));
	else if (old != 0)
	{
		wete_model model = wete_model_of(old);

		if (model.asked.count > 0)
			options = wete_parse_json(&model.asked);
	}
	if (wete_has(attachment, WETE_CLASS))
		options = joined(options, json_of("{\"learn_classes\": true}"));
	options = joined(
		options, retrains ? request->options
						  : wete_without_option(request->options, "relearn"));
	group = wete_create_group(retrains ? &wete_retrain_on_documents
									   : &wete_train_on_documents,
							  CurrentMemoryContext, JsonbPGetDatum(options));
	if (retrains)
		group->model = wete_detoast_copy(&group->heap, old);
	else
		group->sizes[0] =
			request->topics != 0 ? request->topics : attachment->topics;
	return group;
}

void
wete_check_training(const wete_session *self, const wete_request *request)
{
	wete_set_for_now("search_path", self->path);
	wete_settle_options(create_group(&self->attachment, request, 0, 0));
	wete_set_for_now("search_path", WETE_SAFE_PATH);
}

static void
begin_tenant(training *self, wete_tenant *tenant)
{
	MemoryContext caller = MemoryContextSwitchTo(AllocSetContextCreate(
		self->session->scratch, "wete tenant", ALLOCSET_DEFAULT_SIZES));
	wete_version old = {0};

	if (self->has_sides)
		old = wete_version_before(self->tagger, tenant->value, PG_INT64_MAX);
	self->tenant = tenant;
	self->has_model = old.number != 0;
	self->group = create_group(
		&self->session->attachment, self->request, old.model,
		self->has_model ? wete_last_id_given(self->tagger, tenant->value) : 0);
	MemoryContextSwitchTo(caller);
}

/* The ids of a model that is trained afresh come after all the old ones. */
static Datum
with_new_ids(training *self, Datum stored)
{
	wete_heap heap = wete_call_heap();
	wete_model model = wete_model_of(stored);
	uint32 last = wete_last_id_given(self->tagger, self->tenant->value);
	uint32 *ids = palloc(model.shape.n_topics * sizeof(uint32));

	if (last + model.shape.n_topics > WETE_MAX_IDS)
		ereport(ERROR,
				(errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				 errmsg("topic ids would pass %d", WETE_MAX_IDS),
				 errhint("Empty %s, to start again from 1.",
						 wete_relation_name(self->tagger->models.table))));
	for (uint32 k = 0; k < model.shape.n_topics; k++)
		ids[k] = last + k + 1;
	wete_set_ids(&model, ids, last + model.shape.n_topics);
	return PointerGetDatum(wete_store(&heap, &wete_model_format, &model));
}

static void
finish(void *group)
{
	wete_finish_group(group);
}

/* The options were read with the first row, so these are the rows' fault. */
static bool
is_fault_of_rows(int sqlstate)
{
	return sqlstate == ERRCODE_INVALID_PARAMETER_VALUE;
}

static void
tell_of_failure(training *self, const char *why)
{
	const wete_tenant *tenant = self->tenant;
	const char *name = get_rel_name(self->tagger->attachment.relation);

	if (!self->has_model && !tenant->value.isnull)
		self->n_waiting++;
	else if (!self->has_model)
		ereport(NOTICE,
				(errmsg("\"%s\" has too little text for a model yet", name),
				 errdetail("%s", why),
				 errhint("Call wete_refresh() when it has more.")));
	else
		ereport(WARNING,
				(tenant->value.isnull
					 ? errmsg("\"%s\" keeps the model that it has", name)
					 : errmsg("tenant %s of \"%s\" keeps the model that it has",
							  wete_print_part(self->tagger, WETE_PER,
											  tenant->value),
							  name),
				 errdetail("%s", why),
				 errhint("Call wete_refresh() when it has more text.")));
}

static bool
has_few_recent_rows(const training *self)
{
	const wete_sample *sample = self->group->collected;

	return self->group->model != NULL &&
		   wete_has_recent(&self->tagger->attachment) && sample != NULL &&
		   sample->facts.rows_seen < self->tenant->n_texts &&
		   sample->facts.rows_seen <
			   (uint64) FEWEST_RECENT_PER_TOPIC *
				   wete_model_of(PointerGetDatum(self->group->model))
					   .shape.n_topics;
}

/*
 * One tenant's lack of text stops no other, nor a table that is still filling.
 */
static void
end_tenant(training *self)
{
	wete_group *group = self->group;
	wete_tenant *tenant = self->tenant;
	MemoryContext context = group->heap.region;
	MemoryContext caller = MemoryContextSwitchTo(context);
	bool is_afresh = self->has_model && self->request->topics != 0;
	bool waits = has_few_recent_rows(self);
	const ErrorData *error = NULL;
	Datum model;

	if (waits)
		group->result = NULL;
	else if (!tenant->value.isnull || (self->has_sides && !self->has_model))
		error = wete_attempt(finish, group, is_fault_of_rows);
	else
		finish(group);
	model = PointerGetDatum(group->result);
	if (error != NULL)
		tell_of_failure(self, psprintf("Training failed: %s.", error->message));
	else if (model == 0)
		tell_of_failure(self, waits ? "Too few rows are recent."
									: "There is no text to train on.");
	else if (!self->has_sides)
		self->first_model = PointerGetDatum(
			wete_copy_varlena(self->session->context, group->result));
	else
		wete_add_version(
			self->session, self->tagger, self->request,
			(wete_new_model){tenant->value,
							 is_afresh ? with_new_ids(self, model) : model,
							 (int64) tenant->digest,
							 .is_retrained = self->has_model && !is_afresh,
							 .has_relearned_unasked = group->relearned_unasked,
							 .has_no_pins = tenant->n_pins == 0});
	tenant->is_due = false;
	self->tenant = NULL;
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
}

static void
add_row(training *self, const wete_parts *row)
{
	wete_tagger *tagger = self->tagger;
	wete_content content = wete_read_content(tagger, row);
	wete_tag tag = {0};
	wete_body body;

	self->n_unreadable += content.is_unreadable;
	if (self->has_sides && wete_has_digests(tagger) &&
		(content.body.dimensions > 0 || self->tenant->n_pins > 0))
		tag = wete_look_up_tag(tagger, row);
	body = wete_body_to_learn(&content, &tag, self->session->survey->dimensions,
							  self->group->model != NULL);
	wete_add_body(self->group, &body);
}

static bool
visit(const wete_parts *row, void *arg)
{
	training *self = arg;
	wete_tenant *tenant = wete_find_tenant(self->session->survey, self->tagger,
										   row->of[WETE_PER]);

	if (self->first_row == 0)
		self->first_row = GetCurrentTimestamp();
	if (self->tenant != NULL && self->tenant != tenant)
	{
		end_tenant(self);
		self->has_stopped = wete_has_run_long(self->start, self->first_row);
	}
	if (self->has_stopped)
		return false;
	if (tenant == NULL || !tenant->is_due)
		return true;
	if (self->tenant == NULL)
		begin_tenant(self, tenant);
	if (wete_is_recent(tenant, row))
		add_row(self, row);
	return true;
}

static void
train_on_shards(training *self)
{
	const wete_survey *survey = self->session->survey;
	RBTreeIterator all;
	wete_tenant *each;

	rbt_begin_iterate(survey->tenants, LeftRightWalk, &all);
	while (!self->has_stopped &&
		   (each = (wete_tenant *) rbt_iterate(&all)) != NULL)
		if (each->is_due)
		{
			begin_tenant(self, each);
			wete_sample_shards(self->tagger, survey, each, self->group);
			end_tenant(self);
			self->has_stopped = wete_has_run_long(self->start, self->start);
		}
}

static bool
is_asked_for(const training *self, NullableDatum tenant)
{
	NullableDatum only = self->request->tenant;

	return only.isnull ||
		   wete_compare(self->tagger, WETE_PER, only.value, tenant.value) == 0;
}

/* A tenant whose rows are as they were is left alone, unless more was asked. */
static void
choose(training *self, wete_tenant *tenant)
{
	const wete_request *request = self->request;
	wete_version version = {0};

	if (!is_asked_for(self, tenant->value))
		return;
	if (self->has_sides)
		version = *wete_newest_version(self->tagger, tenant->value);
	if (version.number != 0)
		tenant->is_due =
			!request->is_first_only &&
			(tenant->value.isnull || version.digest != (int64) tenant->digest ||
			 request->topics != 0 || request->keep == WETE_KEEP_NONE ||
			 JB_ROOT_COUNT(request->options) > 0);
	else
		tenant->is_due = tenant->n_texts >= FEWEST_TEXTS || !self->has_sides;
	if (version.number == 0 && !tenant->is_due)
	{
		self->tenant = tenant;
		self->has_model = false;
		tell_of_failure(self,
						psprintf("It needs %d rows with text.", FEWEST_TEXTS));
		self->tenant = NULL;
	}
}

/* A model holds words of its rows, so it goes when they have all gone. */
static void
drop_gone_tenants(training *self)
{
	wete_tagger *tagger = self->tagger;
	NullableDatum tenant = {.isnull = true};

	while (!(tenant = wete_next_tenant(tagger, tenant)).isnull)
	{
		wete_version version;

		if (wete_find_tenant(self->session->survey, tagger, tenant) != NULL ||
			!is_asked_for(self, tenant))
			continue;
		for (int64 bound = PG_INT64_MAX;
			 (version = wete_version_before(tagger, tenant, bound)).number != 0;
			 bound = version.number)
			wete_write_version(tagger, tenant, &version, CMD_DELETE);
	}
}

/* The first and the last tenant that is due.  Returns whether any is. */
static bool
find_due(training *self, bool is_first_time, Datum *range)
{
	RBTreeIterator all;
	wete_tenant *each;
	bool any = false;

	rbt_begin_iterate(self->session->survey->tenants, LeftRightWalk, &all);
	while ((each = (wete_tenant *) rbt_iterate(&all)) != NULL)
	{
		if (is_first_time)
			choose(self, each);
		if (!each->is_due)
			continue;
		range[1] = each->value.value;
		range[0] = any ? range[0] : range[1];
		any = true;
	}
	return any;
}

/*
 * The caller's search path is in force, as the options may name a table of
 * vectors.  The call counts as made, for one that would resume it, only when
 * its last model is in place.
 */
Datum
wete_train_relation(wete_session *self, const wete_request *request)
{
	wete_attachment *attachment = &self->attachment;
	bool is_per = wete_has(attachment, WETE_PER);
	training work = {self, request,
					 .has_sides = OidIsValid(attachment->settings)};

	wete_survey_relation(self);
	for (bool is_first = true; is_first || work.has_stopped; is_first = false)
	{
		Datum range[2];

		wete_begin_step(self);
		work.tagger = wete_session_tagger(self, work.has_sides ? AccessShareLock
															   : NoLock);
		work.start = GetCurrentTimestamp();
		work.first_row = 0;
		work.has_stopped = false;
		wete_set_for_now("search_path", self->path);
		if (is_first && !request->tenant.isnull &&
			wete_find_tenant(self->survey, work.tagger, request->tenant) ==
				NULL &&
			wete_newest_version(work.tagger, request->tenant)->number == 0)
			ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
							errmsg("\"%s\" has no tenant %s",
								   get_rel_name(attachment->relation),
								   wete_print_part(work.tagger, WETE_PER,
												   request->tenant)),
							errhint("Give a value of its \"per\" column.")));
		if (is_first && is_per && !request->is_first_only)
			drop_gone_tenants(&work);
		if (find_due(&work, is_first, range) &&
			wete_shard_column(attachment) != 0)
			train_on_shards(&work);
		else if (find_due(&work, false, range))
			wete_read_rows(
				work.tagger,
				(wete_row_query){is_per ? WETE_BY_TENANT : WETE_ANY_ORDER,
								 .tenants = is_per ? range : NULL},
				visit, &work);
		if (work.tenant != NULL)
			end_tenant(&work);
		wete_set_for_now("search_path", WETE_SAFE_PATH);
		if (!work.has_stopped && attachment->record.request != 0)
			attachment->record.request = request->digest;
		if (work.has_sides)
			wete_save_settings(attachment, InvalidOid, NULL);
		wete_end_step(self);
	}
	if (work.n_waiting > 0)
		ereport(
			NOTICE,
			(errmsg_plural("%lu tenant has too little text for a model yet",
						   "%lu tenants have too little text for a model yet",
						   work.n_waiting, (unsigned long) work.n_waiting),
			 errhint("A later wete_refresh() trains each that has enough.")));
	if (work.n_unreadable > 0)
		ereport(
			WARNING,
			(errmsg_plural(
				 "%lu row's text could not be read, and was not trained on",
				 "%lu rows' texts could not be read, and were not trained on",
				 work.n_unreadable, (unsigned long) work.n_unreadable),
			 errhint("wete_topic() of such a text tells why.")));
	return work.first_model;
}
