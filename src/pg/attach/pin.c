/*
 * pin.c
 *		A user's UPDATE of a tag, which pins it or frees it.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "access/xact.h"
#include "storage/lmgr.h"
#include "utils/snapmgr.h"

#include "pg/attach/trigger.h"

typedef struct pinning
{
	wete_tagger *tagger;
	wete_tag *tag;
} pinning;

static bool
tag_again(const wete_parts *row, void *arg)
{
	pinning *self = arg;
	wete_content content = wete_read_content(self->tagger, row);

	/* The user has judged the row as it is now, even if a sync is due. */
	if (self->tag->is_pinned)
	{
		self->tag->digest.is_stale =
			wete_has_stale_embedding(self->tag, &content);
		self->tag->digest.text = content.digest.text;
		self->tag->digest.tenant = content.digest.tenant;
		self->tag->has_digest = true;
	}
	*self->tag =
		wete_tag_content(self->tagger, row->of[WETE_PER], &content, self->tag);
	return false;
}

/* The row is read as the owner, who reads it in any refresh. */
static void
read_row_of(wete_tagger *tagger, const wete_parts *key, wete_tag *tag)
{
	const wete_attachment *attachment = &tagger->attachment;
	wete_tagger locked;
	wete_guise before;

	LockRelationOid(attachment->relation, AccessShareLock);
	if (wete_owner_of(attachment->relation) != attachment->owner ||
		wete_begin_tagger(&locked, attachment) != NULL ||
		memcmp(locked.types, tagger->types, sizeof(locked.types)) != 0)
		ereport(ERROR,
				(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				 errmsg("cannot read the row of this tag"),
				 errdetail("Its relation has another owner, or other columns."),
				 errhint("The view wete_attachments says what to do.")));
	before = wete_act_as(attachment->owner, true);
	CommandCounterIncrement();
	PushCopiedSnapshot(GetTransactionSnapshot());
	wete_read_rows(tagger, (wete_row_query){.only = key}, tag_again,
				   &(pinning){tagger, tag});
	PopActiveSnapshot();
	wete_stop_acting(before);
}

static void
check_topic(wete_tagger *tagger, NullableDatum tenant, int32 topic,
			bool is_null)
{
	if (is_null || topic < 1 ||
		wete_newest_version(tagger, tenant)->number == 0 ||
		wete_topic_with_id(wete_newest_scorer(tagger)->model, topic) ==
			WETE_NONE)
		ereport(ERROR,
				(errcode(is_null ? ERRCODE_NULL_VALUE_NOT_ALLOWED
								 : ERRCODE_INVALID_PARAMETER_VALUE),
				 is_null ? errmsg("a tag cannot be pinned to no topic")
						 : errmsg("the current model has no topic %d", topic),
				 errhint("Give the id of one of its topics. To free a tag, SET "
						 "pinned = false.")));
}

HeapTuple
wete_pin(wete_tagger *tagger, const TriggerData *event)
{
	AttrNumber column = wete_tag_column(tagger, WETE_TAG_TOPIC);
	wete_tag old =
		wete_tag_at(tagger, &(wete_cursor){.row = event->tg_trigslot}, NULL);
	NullableDatum values[WETE_SIDE_COLUMNS];
	NullableDatum *fields = values + tagger->tags.n_keys;
	HeapTuple tuple = event->tg_newtuple;
	wete_parts row;
	wete_tag tag;
	int32 wanted;

	if (!wete_has_digests(tagger))
	{
		if (!tagger->has_warned)
			ereport(WARNING,
					(errmsg("a change to these tags will not last"),
					 errdetail("They have the columns of release 1.1, with "
							   "none for a pin."),
					 errhint("Call wete_attach() with upgrade => true.")));
		tagger->has_warned = true;
		return tuple;
	}
	wete_read_side(&tagger->tags, &(wete_cursor){.row = event->tg_newslot},
				   values);
	wete_get_key(tagger, values, &row);
	tag = wete_get_tag(fields);
	wanted = tag.topic;

	/* An ORM sets every column, so a pin that is taken off comes first. */
	if (old.is_pinned && !tag.is_pinned)
		read_row_of(tagger, &row, &tag);
	else if (tag.is_pinned ||
			 bms_is_member(column - FirstLowInvalidHeapAttributeNumber,
						   event->tg_updatedcols))
	{
		if (tag.topic != old.topic || tag.topic == 0)
			check_topic(tagger, row.of[WETE_PER], tag.topic,
						fields[WETE_TAG_TOPIC].isnull);
		tag.is_pinned = true;
		tag.digest.version =
			wete_newest_version(tagger, row.of[WETE_PER])->number;
		read_row_of(tagger, &row, &tag);
		if (tag.topic != wanted)
			ereport(
				WARNING,
				(errmsg("a row's class decides its topic, so its tag stays"),
				 errhint("Change the row's class instead.")));
	}
	wete_put_tag(&tag, fields);
	for (int i = WETE_TAG_TOPIC; i < WETE_TAG_COLUMNS; i++)
		tuple = heap_modify_tuple_by_cols(tuple, event->tg_relation->rd_att, 1,
										  (int[]){wete_tag_column(tagger, i)},
										  &fields[i].value, &fields[i].isnull);
	return tuple;
}
