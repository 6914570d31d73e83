/*
 * survey.c
 *		What must be known of all the rows before any is trained on.
 */
#include "pg/wete.h"

#include "access/xact.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "base/hash.h"
#include "base/limits.h"
#include "pg/attach/session.h"
#include "pg/runtime/progress.h"

#define ROWS_PER_REPORT 4096

/* These are added up, so the rows' order does not matter. */
static uint64
hash_of(const wete_digest *digest, int64 more)
{
	uint64 words[] = {digest->text, digest->embedding, digest->class,
					  (uint64) more};

	return XXH3_64bits(words, sizeof(words));
}

static bool
visit(const wete_parts *row, void *arg)
{
	wete_survey *self = arg;
	wete_content content = wete_read_content(self->tagger, row);
	bool has_text = content.body.text.length > 0;
	TimestampTz at = has_text && !row->of[WETE_AT].isnull &&
							 wete_has_recent(&self->tagger->attachment)
						 ? DatumGetTimestampTz(row->of[WETE_AT].value)
						 : DT_NOBEGIN;

	if (self->n_rows % ROWS_PER_REPORT == 0)
		wete_progress(WETE_PHASE_SAMPLING, self->n_rows, 0);
	wete_count_rows(self, row->of[WETE_PER],
					(wete_tenant){.n_texts = has_text,
								  .digest = hash_of(&content.digest, at),
								  .newest = at},
					1, content.body.dimensions);
	return true;
}

/* A pin teaches the next model, so it is part of what a training reads. */
static void
count_pins(wete_survey *self, wete_tagger *tagger)
{
	wete_cursor cursor =
		wete_open_side(&tagger->tags, GetActiveSnapshot(), 0, 0, NULL);

	while (wete_move(&cursor, ForwardScanDirection))
	{
		wete_parts key;
		wete_tag tag = wete_tag_at(tagger, &cursor, &key);
		wete_tenant *tenant =
			tag.is_pinned ? wete_find_tenant(self, tagger, key.of[WETE_PER])
						  : NULL;

		if (tenant != NULL)
		{
			tenant->n_pins++;
			tenant->digest += hash_of(&tag.digest, tag.topic);
		}
	}
	wete_close_cursor(&cursor);
}

static void
measure_recent(const wete_survey *self, const Interval *recent)
{
	RBTreeIterator all;
	wete_tenant *each;

	rbt_begin_iterate(self->tenants, LeftRightWalk, &all);
	while ((each = (wete_tenant *) rbt_iterate(&all)) != NULL)
	{
		each->oldest_recent = DatumGetTimestampTz(DirectFunctionCall2(
			timestamptz_mi_interval,
			TimestampTzGetDatum(Min(each->newest, GetCurrentTimestamp())),
			IntervalPGetDatum(recent)));
		each->digest += XXH3_64bits(recent, sizeof(Interval));
	}
}

/*
 * Before anything is made, the rows are read in order, which checks their keys.
 */
void
wete_survey_relation(wete_session *self)
{
	const wete_attachment *attachment = &self->attachment;
	bool has_sides = OidIsValid(attachment->settings);
	wete_survey *survey;
	wete_tagger *tagger;

	if (self->survey != NULL)
		return;
	survey = self->survey = wete_create_survey();
	wete_begin_step(self);
	survey->tagger = tagger =
		wete_session_tagger(self, has_sides ? AccessShareLock : NoLock);
	survey->n_of_length = palloc0((WETE_MAX_EMBEDDING + 1) * sizeof(uint64));
	if (wete_shard_column(attachment) != 0)
		wete_survey_shards(survey, tagger);
	else
	{
		wete_read_rows(tagger,
					   (wete_row_query){!has_sides && attachment->is_manual
											? WETE_BY_KEY
											: WETE_ANY_ORDER,
										.path = self->path},
					   visit, survey);
		if (has_sides && wete_has_digests(tagger))
			count_pins(survey, tagger);
	}
	for (size_t n = 1; n <= WETE_MAX_EMBEDDING; n++)
		if (survey->n_of_length[n] > survey->n_of_length[survey->dimensions])
			survey->dimensions = n;
	if (wete_has_recent(attachment))
		measure_recent(survey, &attachment->recent);
	wete_end_step(self);
}
