/*
 * sweep.c
 *		Bringing every tag up to date while others write.
 *
 * A pass reads rows and tags for a while in one snapshot, and notes which tags
 * must change.  It then changes them in batches, and reads on.  The README says
 * why that is safe.
 */
#include "pg/wete.h"

#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "base/hash.h"
#include "pg/attach/session.h"
#include "pg/runtime/progress.h"

/* A writer may wait for one batch, which takes a few milliseconds. */
#define BATCH_TAGS 500

/* Looking at the clock and at memory after so many rows costs nothing. */
#define ROWS_PER_LOOK 64

typedef struct change
{
	wete_parts *key;
	wete_tag seen;
	wete_tag wanted;
} change;

typedef struct pass
{
	wete_session *session;
	const wete_request *request;
	wete_row_query query;
	bool scores_again; /* the rows of any model that the tags do not agree with
						*/
	int64 skips_to;	   /* but only after this place, if it is not 0 */
	bool may_lack_models; /* that once gave tags */
	bool has_inserted;
	uint64 n_rows;

	/* Of the present stretch. */
	wete_tagger *tagger;
	MemoryContext context; /* for the changes, and the row that it ends after */
	List *changes;
	TimestampTz start;
	TimestampTz first_row;
	uint64 n_seen;
	bool has_stopped;
	int64 place;

	/*
	 * The tags, if they are walked beside the rows to find those that have
	 * none.
	 */
	bool walks_tags;
	bool is_at_tag;
	wete_cursor cursor;
} pass;

static void
note_change(pass *self, const wete_parts *row, const wete_tag *seen,
			const wete_tag *wanted)
{
	MemoryContext caller = MemoryContextSwitchTo(self->context);
	change *added = palloc(sizeof(change));

	*added = (change){wete_copy_key(self->tagger, row), *seen, *wanted};
	self->changes = lappend(self->changes, added);
	MemoryContextSwitchTo(caller);
}

/* Anyone can read the settings, so they hold this in place of the key. */
static int64
place_of(pass *self, const wete_parts *row)
{
	wete_tagger *tagger = self->tagger;
	uint64 hash = wete_newest_version(tagger, row->of[WETE_PER])->checksum;

	for (int part = WETE_KEY; part < WETE_KEY + tagger->tags.n_keys; part++)
	{
		const char *text = wete_print_part(tagger, part, row->of[part]);

		hash = XXH3_64bits_withSeed(text, strlen(text), hash);
	}
	return (int64) hash;
}

static void
report(const pass *self)
{
	const wete_survey *survey = self->session->survey;

	wete_progress(WETE_PHASE_TAGGING, self->n_rows,
				  survey != NULL ? Max(survey->n_rows, self->n_rows) : 0);
}

/* False if the stretch ends after this key.  Only a row's key makes a place. */
static bool
goes_on(pass *self, const wete_parts *key, bool is_row)
{
	MemoryContext caller;

	if (self->n_seen++ == 0)
		self->first_row = GetCurrentTimestamp();
	if (self->n_seen % ROWS_PER_LOOK != 0)
		return true;
	report(self);
	if (!wete_has_run_long(self->start, self->first_row) &&
		MemoryContextMemAllocated(self->context, false) / 1024 <
			(Size) maintenance_work_mem)
		return true;
	if (is_row && self->scores_again && self->skips_to == 0)
		self->place = place_of(self, key);
	caller = MemoryContextSwitchTo(self->context);
	self->query.after = wete_copy_key(self->tagger, key);
	MemoryContextSwitchTo(caller);
	self->has_stopped = true;
	return false;
}

/* Under "recent", a row that is as old as this is not trained on. */
static bool
is_old(const pass *self, const wete_parts *row)
{
	return self->scores_again && wete_has_recent(&self->tagger->attachment) &&
		   self->request->keep != WETE_KEEP_NONE &&
		   !wete_is_recent(wete_find_tenant(self->session->survey, self->tagger,
											row->of[WETE_PER]),
						   row);
}

static void
consider(pass *self, const wete_parts *row, const wete_tag *seen)
{
	NullableDatum tenant = row->of[WETE_PER];
	wete_content content = wete_read_content(self->tagger, row);
	wete_review review = {
		.is_due = self->scores_again && self->skips_to == 0 &&
				  !wete_newest_version(self->tagger, tenant)->is_tagged,
		.is_left = self->request->keep == WETE_KEEP_ALL || is_old(self, row),
		.is_exact = self->request->keep == WETE_KEEP_NONE,
		.upgrades = self->request->upgrades};
	wete_tag tag = *seen;

	if (self->may_lack_models && seen->digest.version != 0)
		review.is_due |= wete_newest_version(self->tagger, tenant)->number == 0;
	if (self->skips_to != 0 && self->skips_to == place_of(self, row))
		self->skips_to = 0;
	if (wete_review_tag(self->tagger, tenant, &content, review, &tag))
		note_change(self, row, seen, &tag);
}

/*
 * Move the cursor past a row's key, or to the end if the row is NULL, and
 * return that row's tag.  Any tag on the way has no row.
 */
static wete_tag
walk_to(pass *self, const wete_parts *row)
{
	const wete_parts *done = self->query.after;

	while (self->is_at_tag)
	{
		wete_parts key;
		wete_tag tag = wete_tag_at(self->tagger, &self->cursor, &key);
		int order =
			row != NULL ? wete_compare_keys(self->tagger, &key, row) : -1;

		if (order > 0)
			break;
		if (order < 0 &&
			(done == NULL || wete_compare_keys(self->tagger, done, &key) < 0))
		{
			note_change(self, &key, &tag, &(wete_tag){0});
			if (!goes_on(self, &key, false))
				break;
		}
		self->is_at_tag = wete_move(&self->cursor, ForwardScanDirection);
		if (order == 0)
			return tag;
	}
	return (wete_tag){0};
}

static bool
visit(const wete_parts *row, void *arg)
{
	pass *self = arg;
	wete_tag seen = self->walks_tags ? walk_to(self, row)
									 : wete_look_up_tag(self->tagger, row);

	if (self->has_stopped)
		return false;
	consider(self, row, &seen);
	self->n_rows++;
	return goes_on(self, row, true);
}

static void
read_stretch(pass *self)
{
	const wete_parts *after = self->query.after;

	wete_begin_step(self->session);
	self->tagger = wete_session_tagger(self->session, AccessShareLock);
	self->tagger->is_one_at_a_time = self->query.order == WETE_BY_TENANT;
	self->changes = NIL;
	self->start = GetCurrentTimestamp();
	self->n_seen = 0;
	self->has_stopped = false;
	if (self->walks_tags)
	{
		self->cursor =
			wete_open_side(&self->tagger->tags, GetActiveSnapshot(),
						   after != NULL, BTGreaterEqualStrategyNumber,
						   after ? &after->of[WETE_KEY].value : NULL);
		self->is_at_tag = wete_move(&self->cursor, ForwardScanDirection);
	}
	wete_read_rows(self->tagger, self->query, visit, self);
	if (self->walks_tags && !self->has_stopped)
		walk_to(self, NULL);
	if (self->walks_tags)
		wete_close_cursor(&self->cursor);
	wete_end_step(self->session);
}

/*
 * Whoever has rewritten the tag since it was read knew better, unless they only
 * changed a column of their own.
 */
static bool
apply(wete_tag *tag, wete_parts *stored pg_attribute_unused(), void *arg)
{
	const change *self = arg;
	const wete_tag *seen = &self->seen;
	bool is_as_seen =
		tag->exists == seen->exists &&
		(!tag->exists || tag->writer == seen->writer ||
		 (self->wanted.exists && tag->has_digest && tag->topic == seen->topic &&
		  tag->is_pinned == seen->is_pinned &&
		  tag->digest.version == seen->digest.version &&
		  wete_is_current(tag, &(wete_content){.digest = seen->digest})));

	*tag = self->wanted;
	return is_as_seen;
}

/*
 * Only a batch's first change may wait, when it holds nothing that others want.
 */
static void
write_changes(pass *self)
{
	wete_session *session = self->session;

	for (int next = 0; next < list_length(self->changes);)
	{
		int first = next;
		wete_tagger *tagger;

		wete_begin_step(session);
		tagger = wete_session_tagger(session, RowExclusiveLock);
		for (; next < Min(list_length(self->changes), first + BATCH_TAGS);
			 next++)
		{
			change *each = list_nth(self->changes, next);

			if (!wete_change_tag(tagger, each->key,
								 next == first || !session->can_commit, apply,
								 each))
				break;
			self->has_inserted |= !each->seen.exists;
		}
		wete_end_step(session);
	}
}

static void
save_record(wete_session *session)
{
	wete_begin_step(session);
	wete_save_settings(&session->attachment, InvalidOid, NULL);
	wete_end_step(session);
}

/* Returns whether it inserted any tag. */
static bool
run_pass(pass self)
{
	wete_record *record = &self.session->attachment.record;
	MemoryContext last = NULL;

	if (self.scores_again && wete_has_recent(&self.session->attachment))
		wete_survey_relation(self.session);
	self.query.path = self.session->path;
	self.walks_tags =
		self.query.order == WETE_BY_KEY && self.query.since == NULL;
	self.skips_to = self.scores_again ? record->place : 0;
	do
	{
		self.context = AllocSetContextCreate(
			self.session->context, "wete changes", ALLOCSET_DEFAULT_SIZES);
		read_stretch(&self);
		if (last != NULL)
			MemoryContextDelete(last);
		last = self.context;
		report(&self);
		write_changes(&self);
		if (self.has_stopped && self.place != 0 && self.session->can_commit)
		{
			record->place = self.place;
			save_record(self.session);
		}

		/*
		 * The row that an interrupted sweep stopped at has been deleted since.
		 */
		if (!self.has_stopped && self.skips_to != 0)
		{
			self.query.after = NULL;
			self.skips_to = 0;
			self.n_rows = 0;
			self.has_stopped = true;
		}
	} while (self.has_stopped);
	MemoryContextDelete(last);
	record->place = 0;
	return self.has_inserted;
}

/*
 * Find the first and the last tenant whose newest model the tags do not agree
 * with; or note that they now do.  Returns how many there are.
 */
static int64
visit_due_tenants(wete_session *session, Datum *range)
{
	NullableDatum tenant = {.isnull = true};
	wete_tagger *tagger;
	int64 n = 0;

	wete_begin_step(session);
	tagger = wete_session_tagger(session, AccessShareLock);
	while (!(tenant = wete_next_tenant(tagger, tenant)).isnull)
	{
		wete_version version = *wete_newest_version(tagger, tenant);

		if (version.is_tagged)
			continue;
		version.is_tagged = true;
		if (range == NULL)
			wete_write_version(tagger, tenant, &version, CMD_UPDATE);
		else
		{
			MemoryContextSwitchTo(session->context);
			range[1] = wete_copy_part(tagger, WETE_PER, tenant).value;
			range[0] = n > 0 ? range[0] : range[1];
			MemoryContextSwitchTo(session->scratch);
		}
		n++;
	}
	wete_end_step(session);
	return n;
}

/*
 * Under "per", rows are scored again tenant by tenant, so that one model at a
 * time is in memory.
 */
static void
run_passes(wete_session *self, const wete_request *request, bool is_due,
		   int64 n_models)
{
	pass plain = {self, request, .query.order = WETE_BY_KEY};
	pass first = plain;
	Datum range[2];

	if (wete_has(&self->attachment, WETE_PER) &&
		visit_due_tenants(self, range) > 0)
	{
		run_pass((pass){self,
						request,
						{WETE_BY_TENANT, .tenants = range},
						.scores_again = true});
		wete_wait_for_writers(self);
	}
	first.scores_again = is_due;
	first.may_lack_models =
		wete_has(&self->attachment, WETE_PER) &&
		(self->takes_up_tags || n_models < self->attachment.record.model);
	first.query.since = request->since;
	if (run_pass(first) && !self->attachment.is_manual && self->can_commit)
	{
		wete_wait_for_writers(self);
		run_pass(plain);
	}
}

void
wete_sweep(wete_session *self, const wete_request *asked)
{
	wete_attachment *attachment = &self->attachment;
	wete_request request = *asked;
	wete_record finished = {0};
	const wete_version *version;
	wete_tagger *tagger;
	int64 n_models;
	bool is_sharded;
	bool is_due;

	wete_wait_for_writers(self);
	wete_begin_step(self);
	tagger = wete_session_tagger(self, AccessShareLock);
	finished.model = wete_state_of_models(tagger, &n_models);
	version = wete_newest_version(tagger, (NullableDatum){.isnull = true});
	is_due = version->number != 0 && !version->is_tagged;
	is_sharded = wete_shard_column(attachment) != 0;
	wete_stamp(attachment, &finished);
	wete_end_step(self);

	/* What an earlier call has left undone may be anywhere. */
	if (is_due || attachment->record.request != 0)
		request.since = NULL;
	if (is_sharded && wete_has_recent(attachment) &&
		attachment->record.request != 0)
		wete_survey_relation(self);
	if (is_sharded)
		wete_sweep_shards(self, &request);
	else
		run_passes(self, &request, is_due, n_models);
	if (request.since != NULL)
		return;
	if (wete_has(attachment, WETE_PER))
		finished.model += visit_due_tenants(self, NULL);
	attachment->record = finished;
	save_record(self);
}
