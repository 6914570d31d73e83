/*
 * history.c
 *		Adding a version, and deciding what becomes of the tags.
 */
#include "pg/wete.h"

#include "utils/lsyscache.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "pg/attach/session.h"

int32
wete_last_id_given(wete_tagger *tagger, NullableDatum tenant)
{
	MemoryContext scratch = AllocSetContextCreate(
		CurrentMemoryContext, "wete version", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	uint32 last = 0;

	for (wete_version each = wete_version_before(tagger, tenant, PG_INT64_MAX);
		 each.number != 0;
		 each = wete_version_before(tagger, tenant, each.number))
	{
		wete_model model = wete_model_of(each.model);

		last = Max(last, wete_count_ids(&model));
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
	return (int32) last;
}

static List *
pinned_topics(wete_tagger *tagger, NullableDatum tenant)
{
	wete_cursor cursor =
		wete_open_side(&tagger->tags, GetActiveSnapshot(), 0, 0, NULL);
	List *topics = NIL;

	while (wete_move(&cursor, ForwardScanDirection))
	{
		wete_parts key;
		wete_tag tag = wete_tag_at(tagger, &cursor, &key);

		if (tag.is_pinned &&
			(tenant.isnull || (!key.of[WETE_PER].isnull &&
							   wete_compare(tagger, WETE_PER, tenant.value,
											key.of[WETE_PER].value) == 0)))
			topics = list_append_unique_int(topics, tag.topic);
	}
	wete_close_cursor(&cursor);
	return topics;
}

static void
check_pins(wete_tagger *tagger, NullableDatum tenant, const wete_model *old,
		   const wete_model *now, bool is_unrelated)
{
	List *topics = wete_shard_column(&tagger->attachment) != 0
					   ? wete_topics_pinned_in_shards(tagger, tenant)
					   : pinned_topics(tagger, tenant);
	ListCell *each;

	foreach (each, topics)
	{
		int32 topic = lfirst_int(each);

		if (topic > 0 && wete_topic_with_id(old, topic) != WETE_NONE &&
			wete_topic_with_id(now, topic) == WETE_NONE)
			ereport(
				ERROR,
				(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				 errmsg(
					 "the new model has no topic %d, to which tags are pinned",
					 topic),
				 errhint("Pin them to another topic, or free them: UPDATE %s "
						 "SET pinned = false WHERE topic = %d.",
						 wete_relation_name(tagger->tags.table), topic)));
	}
	if (topics != NIL && is_unrelated)
		ereport(WARNING,
				(errmsg("pinned tags keep their ids, which may mean other "
						"topics in this model"),
				 errdetail("It is no copy or retraining of the current one."),
				 errhint("Check them, or free them with SET pinned = false.")));
}

static bool
is_same_but_for_labels(const wete_model *old, const wete_model *now,
					   const int32 *ids)
{
	bool is_same = ids != NULL && old->shape.n_topics == now->shape.n_topics;

	for (size_t k = 0; is_same && k < old->shape.n_components; k++)
		is_same = wete_id_of(old, old->topic_of[k]) ==
				  wete_id_of(now, now->topic_of[k]);
	return is_same;
}

/* Work out what a version that follows another means for the tags. */
static void
succeed(wete_tagger *tagger, const wete_request *request, wete_new_model added,
		const wete_version *old, wete_version *version)
{
	wete_model before = wete_model_of(old->model);
	wete_model now = wete_model_of(added.model);
	const int32 *ids = wete_map_ids(&before, &now);
	bool is_unrelated = ids == NULL && added.is_from_elsewhere &&
						now.parent != wete_lineage(&before);
	bool keeps =
		request->keep == WETE_KEEP_ALL ||
		(request->keep == WETE_KEEP_BY_DATA && added.has_relearned_unasked);

	if (ids == NULL && !added.is_retrained && !added.has_no_pins &&
		wete_has_digests(tagger))
		check_pins(tagger, added.tenant, &before, &now, is_unrelated);
	if (ids != NULL && added.digest == 0)
		version->digest = old->digest;
	version->is_tagged =
		old->is_tagged && is_same_but_for_labels(&before, &now, ids);

	/* The ids of a model from elsewhere mean other things. */
	version->keeps_before = keeps		   ? version->number
							: is_unrelated ? 0
										   : old->keeps_before;
	if (!keeps || wete_has_digests(tagger))
		return;
	version->is_tagged = old->is_tagged && (ids == NULL || version->is_tagged);
	ereport(NOTICE,
			(errmsg("the tags are kept only until the model next changes"),
			 errdetail("They have the columns of release 1.1."),
			 errhint("Call wete_attach() with upgrade => true.")));
}

/* A retraining that changes nothing adds no version. */
void
wete_add_version(wete_session *self, wete_tagger *tagger,
				 const wete_request *request, wete_new_model added)
{
	wete_record *record = &self->attachment.record;
	wete_version old = wete_version_before(tagger, added.tenant, PG_INT64_MAX);
	wete_version version = {.number = old.number + 1,
							.trained_at = GetCurrentTimestamp(),
							.model = added.model,
							.checksum = wete_checksum_of(added.model),
							.digest = added.digest};

	if (old.number >= WETE_MAX_VERSION)
		ereport(ERROR,
				(errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				 errmsg("a version's number cannot pass %d", WETE_MAX_VERSION),
				 errhint("Renumber the versions in %s.",
						 wete_relation_name(tagger->models.table))));
	if (added.is_retrained && version.checksum == old.checksum)
	{
		version = old;
		version.digest = added.digest;
	}
	else if (old.number != 0)
		succeed(tagger, request, added, &old, &version);
	if (request->keep == WETE_KEEP_NONE)
	{
		version.keeps_before = 0;
		version.is_tagged = false;
	}
	if (version.number != old.number)
		wete_write_version(tagger, added.tenant, &version, CMD_INSERT);
	else if (version.keeps_before != old.keeps_before ||
			 (!added.tenant.isnull && (version.digest != old.digest ||
									   version.is_tagged != old.is_tagged)))
		wete_write_version(tagger, added.tenant, &version, CMD_UPDATE);
	if (added.tenant.isnull)
		record->model = version.is_tagged ? version.checksum : 0;
	if (version.number != old.number || !version.is_tagged)
	{
		record->request = WETE_ANY_REQUEST;
		record->place = 0;
	}
}
