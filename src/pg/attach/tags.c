/*
 * tags.c
 *		Reading a key's tag, and changing it beside other transactions.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "port/pg_bswap.h"
#include "storage/lmgr.h"
#include "storage/lock.h"
#include "utils/snapmgr.h"
#include "utils/typcache.h"

#include "pg/attach/tagger.h"

/*
 * A digest is these words in network order, less any zeros at the end: the
 * version and two flags; the text's hash, in two; and the hashes of the
 * embedding, the tenant and the class.
 */
#define DIGEST_WORDS 6
#define KEPT_FLAG 2
#define STALE_FLAG 1

static Datum
write_digest(const wete_digest *digest)
{
	uint32 words[DIGEST_WORDS] = {(uint32) digest->version << 2 |
									  (digest->is_kept ? KEPT_FLAG : 0) |
									  (digest->is_stale ? STALE_FLAG : 0),
								  (uint32) (digest->text >> 32),
								  (uint32) digest->text,
								  digest->embedding,
								  digest->tenant,
								  digest->class};
	int n = DIGEST_WORDS;

	while (n > 1 && words[n - 1] == 0)
		n--;
	for (int i = 0; i < n; i++)
		words[i] = pg_hton32(words[i]);
	return PointerGetDatum(
		cstring_to_text_with_len((char *) words, n * (int) sizeof(uint32)));
}

static wete_digest
read_digest(Datum value)
{
	const bytea *bytes = DatumGetByteaPP(value);
	uint32 words[DIGEST_WORDS] = {0};

	memcpy(words, VARDATA_ANY(bytes),
		   Min(sizeof(words), VARSIZE_ANY_EXHDR(bytes)));
	for (int i = 0; i < DIGEST_WORDS; i++)
		words[i] = pg_ntoh32(words[i]);
	return (wete_digest){.version = (int32) (words[0] >> 2),
						 .is_kept = (words[0] & KEPT_FLAG) != 0,
						 .is_stale = (words[0] & STALE_FLAG) != 0,
						 .text = (uint64) words[1] << 32 | words[2],
						 .embedding = words[3],
						 .tenant = words[4],
						 .class = words[5]};
}

void
wete_put_tag(const wete_tag *tag, NullableDatum *columns)
{
	columns[WETE_TAG_TOPIC] =
		(NullableDatum){Int32GetDatum(tag->topic), tag->topic == 0};
	columns[WETE_TAG_FIT] =
		(NullableDatum){Float4GetDatum(tag->fit), isnan(tag->fit)};
	columns[WETE_TAG_CONFIDENCE] = (NullableDatum){
		Float4GetDatum(tag->confidence), isnan(tag->confidence)};
	columns[WETE_TAG_PINNED] =
		(NullableDatum){BoolGetDatum(tag->is_pinned), false};
	columns[WETE_TAG_DIGEST] =
		(NullableDatum){write_digest(&tag->digest), !tag->has_digest};
}

static float
number_or_nan(NullableDatum value)
{
	return value.isnull ? NAN : DatumGetFloat4(value.value);
}

wete_tag
wete_get_tag(const NullableDatum *columns)
{
	const NullableDatum *topic = &columns[WETE_TAG_TOPIC];
	const NullableDatum *pinned = &columns[WETE_TAG_PINNED];
	wete_tag tag = {.exists = true,
					.topic = topic->isnull ? 0 : DatumGetInt32(topic->value),
					.fit = number_or_nan(columns[WETE_TAG_FIT]),
					.confidence = number_or_nan(columns[WETE_TAG_CONFIDENCE]),
					.is_pinned = !pinned->isnull && DatumGetBool(pinned->value),
					.has_digest = !columns[WETE_TAG_DIGEST].isnull};

	if (tag.has_digest)
		tag.digest = read_digest(columns[WETE_TAG_DIGEST].value);
	return tag;
}

void
wete_get_key(const wete_tagger *self, const NullableDatum *values,
			 wete_parts *row)
{
	const AttrNumber *columns = self->attachment.columns;

	row->of[WETE_PER] = values[self->tags.n_keys + WETE_TAG_TENANT];
	for (int i = 0; i < self->tags.n_keys; i++)
	{
		row->of[WETE_KEY + i] = values[i];
		if (columns[WETE_KEY + i] == columns[WETE_PER])
			row->of[WETE_PER] = values[i];
	}
}

wete_tag
wete_tag_at(const wete_tagger *self, const wete_cursor *cursor, wete_parts *row)
{
	NullableDatum values[WETE_SIDE_COLUMNS];
	wete_tag tag;

	wete_read_side(&self->tags, cursor, values);
	tag = wete_get_tag(values + self->tags.n_keys);
	tag.writer = DatumGetTransactionId(slot_getsysattr(
		cursor->row, MinTransactionIdAttributeNumber, &(bool){false}));
	if (row != NULL)
		wete_get_key(self, values, row);
	return tag;
}

static wete_cursor
seek(wete_tagger *self, const wete_parts *row, Snapshot snapshot)
{
	wete_side *side = &self->tags;
	Datum key[INDEX_MAX_KEYS];

	for (int i = 0; i < side->n_keys; i++)
		key[i] = row->of[WETE_KEY + i].value;
	return wete_open_side(side, snapshot, side->n_keys, BTEqualStrategyNumber,
						  key);
}

wete_tag
wete_look_up_tag(wete_tagger *self, const wete_parts *row)
{
	wete_tag tag = {0};
	wete_cursor cursor;

	for (int i = 0; i < self->tags.n_keys; i++)
		if (row->of[WETE_KEY + i].isnull)
			return tag;
	cursor = seek(self, row, GetActiveSnapshot());
	if (wete_move(&cursor, ForwardScanDirection))
		tag = wete_tag_at(self, &cursor, NULL);
	wete_close_cursor(&cursor);
	return tag;
}

/*
 * Tags are stored in the order in which their rows were written, and many rows
 * are mostly deleted in that order too.  The index is then needed once a page.
 */
wete_tag
wete_find_tag(wete_tagger *self, const wete_parts *row, wete_cursor *cursor)
{
	*cursor = wete_open_successor(&self->tags);
	if (!TTS_EMPTY(cursor->row))
	{
		wete_parts key;
		wete_tag tag = wete_tag_at(self, cursor, &key);

		if (wete_compare_keys(self, &key, row) == 0)
			return tag;
	}
	wete_close_cursor(cursor);
	*cursor = seek(self, row, SnapshotSelf);
	return wete_move(cursor, ForwardScanDirection)
			   ? wete_tag_at(self, cursor, NULL)
			   : (wete_tag){0};
}

/*
 * A lock on a key, which may have no tag yet that could be locked.  Keys of a
 * type that cannot be hashed share one.
 */
static LOCKTAG
lock_for(const wete_tagger *self, const wete_parts *row)
{
	uint32 hash = 0;
	LOCKTAG lock;

	for (int part = WETE_KEY; part < WETE_KEY + self->tags.n_keys; part++)
	{
		TypeCacheEntry *type =
			lookup_type_cache(self->types[part], TYPECACHE_HASH_PROC_FINFO);

		if (OidIsValid(type->hash_proc))
			hash = 31 * hash +
				   DatumGetUInt32(FunctionCall1Coll(&type->hash_proc_finfo,
													self->collations[part],
													row->of[part].value));
	}
	SET_LOCKTAG_OBJECT(lock, MyDatabaseId, self->tags.index, hash, 0);
	return lock;
}

static void
write_tag(wete_tagger *self, const wete_cursor *cursor, bool is_there,
		  const wete_parts *row, const wete_tag *tag)
{
	int n = self->tags.n_keys;
	NullableDatum values[WETE_SIDE_COLUMNS];

	memcpy(values, row->of + WETE_KEY, n * sizeof(NullableDatum));
	values[n + WETE_TAG_TENANT] = row->of[WETE_PER];
	wete_put_tag(tag, values + n);
	if (tag->exists)
		wete_write_side(&self->tags, cursor, is_there ? CMD_UPDATE : CMD_INSERT,
						values);
	else if (is_there)
		wete_write_side(&self->tags, cursor, CMD_DELETE, values);
}

/*
 * The snapshot is dirty: it sees what other transactions have yet to commit,
 * and says which they are.  Unlike the transaction's own, it can cause no
 * failure of serialization.  The key's lock is given up before any wait for
 * them.
 */
bool
wete_change_tag(wete_tagger *self, const wete_parts *row, bool may_wait,
				wete_tag_changer change, void *arg)
{
	LOCKTAG lock = lock_for(self, row);
	bool is_free;

	do
	{
		SnapshotData dirty;
		wete_cursor cursor;
		TransactionId other = InvalidTransactionId;
		bool is_there;

		if (LockAcquire(&lock, ExclusiveLock, false, !may_wait) ==
			LOCKACQUIRE_NOT_AVAIL)
			return false;
		InitDirtySnapshot(dirty);
		cursor = seek(self, row, &dirty);
		is_there = wete_move(&cursor, ForwardScanDirection);
		if (is_there)
			other = TransactionIdIsValid(dirty.xmin) ? dirty.xmin : dirty.xmax;
		is_free = !is_there || (!TransactionIdIsValid(other) &&
								wete_lock_side(&cursor, false));
		if (is_free)
		{
			wete_tag tag =
				is_there ? wete_tag_at(self, &cursor, NULL) : (wete_tag){0};
			wete_parts stored;

			memcpy(stored.of, row->of,
				   (WETE_KEY + self->tags.n_keys) * sizeof(NullableDatum));

			if (change(&tag, &stored, arg))
				write_tag(self, &cursor, is_there, &stored, &tag);
		}
		LockRelease(&lock, ExclusiveLock, false);
		if (!is_free && may_wait && TransactionIdIsValid(other))
			XactLockTableWait(other, NULL, NULL, XLTW_None);
		else if (!is_free && may_wait)
			wete_lock_side(&cursor, true);
		wete_close_cursor(&cursor);
	} while (!is_free && may_wait);
	return is_free;
}
