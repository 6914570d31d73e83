/*
 * versions.c
 *		An attachment's history of models.
 *
 * It is read as it now is, whatever the transaction's snapshot.  So a writer at
 * REPEATABLE READ tags with the same model as any other.
 */
#include "pg/wete.h"

#include "storage/lmgr.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "base/hash.h"
#include "pg/attach/tagger.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"
#include "pg/types/stored.h"

int64
wete_checksum_of(Datum model)
{
	wete_identity header = wete_header_of(model);

	return (int64) XXH3_64bits(header.checksum, sizeof(header.checksum));
}

static int
count_tenant_columns(const wete_tagger *self)
{
	return self->models.n_keys - 1;
}

wete_version
wete_version_before(wete_tagger *self, NullableDatum tenant, int64 bound)
{
	wete_side *side = &self->models;
	int n = count_tenant_columns(self);
	NullableDatum values[WETE_SIDE_COLUMNS];
	const NullableDatum *row = values + n;
	wete_version version = {0};
	wete_cursor cursor;

	if (n > 0 && tenant.isnull)
		return version;
	cursor = wete_open_side(side, SnapshotSelf, n, BTEqualStrategyNumber,
							&tenant.value);
	while (version.number == 0 && wete_move(&cursor, BackwardScanDirection))
	{
		wete_read_side(side, &cursor, values);
		if (DatumGetInt32(row[WETE_VERSION_NUMBER].value) >= bound ||
			row[WETE_VERSION_MODEL].isnull)
			continue;
		version = (wete_version){
			.number = DatumGetInt32(row[WETE_VERSION_NUMBER].value),
			.trained_at =
				DatumGetTimestampTz(row[WETE_VERSION_TRAINED_AT].value),
			.model = PointerGetDatum(wete_copy_varlena(
				CurrentMemoryContext,
				DatumGetPointer(row[WETE_VERSION_MODEL].value))),
			.checksum = wete_checksum_of(row[WETE_VERSION_MODEL].value),
			.keeps_before = DatumGetInt32(row[WETE_VERSION_KEEPS_BEFORE].value),
			.digest = DatumGetInt64(row[WETE_VERSION_DIGEST].value)};
		version.is_tagged =
			n > 0 ? DatumGetBool(row[WETE_VERSION_TAGGED].value)
				  : version.checksum == self->attachment.record.model;
	}
	wete_close_cursor(&cursor);
	return version;
}

static bool
is_remembered(const wete_tagger *self, NullableDatum tenant)
{
	return self->has_version && self->tenant.isnull == tenant.isnull &&
		   (tenant.isnull || wete_compare(self, WETE_PER, self->tenant.value,
										  tenant.value) == 0);
}

const wete_version *
wete_newest_version(wete_tagger *self, NullableDatum tenant)
{
	wete_version version;
	MemoryContext caller;

	if (is_remembered(self, tenant))
		return &self->version;
	version = wete_version_before(self, tenant, PG_INT64_MAX);
	if (self->remembered == NULL)
		self->remembered = AllocSetContextCreate(self->context, "wete version",
												 ALLOCSET_SMALL_SIZES);
	MemoryContextReset(self->remembered);
	caller = MemoryContextSwitchTo(self->remembered);
	self->tenant = wete_copy_part(self, WETE_PER, tenant);
	MemoryContextSwitchTo(caller);
	self->version = version;
	if (version.number != 0)
		self->version.model = PointerGetDatum(wete_copy_varlena(
			self->remembered, DatumGetPointer(version.model)));
	self->has_version = true;
	self->has_scored = self->has_ids = false;
	return &self->version;
}

/*
 * The model is the owner's choice, so it does not count against a writer's cap
 * on memory.
 */
wete_scorer *
wete_newest_scorer(wete_tagger *self)
{
	wete_scorer *volatile scorer = NULL;

	wete_waive_memory_cap(self->is_writer);
	PG_TRY();
	{
		scorer = wete_light_scorer(&self->cached, self->version.model);
	}
	PG_FINALLY();
	{
		wete_waive_memory_cap(false);
	}
	PG_END_TRY();
	if (!self->has_scored)
	{
		const char *tenant =
			self->is_one_at_a_time
				? ""
				: wete_print_part(self, WETE_PER, self->tenant);

		wete_supersede(
			XXH3_64bits_withSeed(tenant, strlen(tenant), self->models.table));
	}
	self->has_scored = true;
	return scorer;
}

wete_model
wete_model_of(Datum model)
{
	wete_model loaded = {0};

	wete_load(&wete_model_format, &loaded, PG_DETOAST_DATUM(model));
	return loaded;
}

void
wete_write_version(wete_tagger *self, NullableDatum tenant,
				   const wete_version *version, CmdType command)
{
	wete_side *side = &self->models;
	int n = count_tenant_columns(self);
	NullableDatum values[] = {
		tenant,
		{.value = Int32GetDatum(version->number)},
		{.value = TimestampTzGetDatum(version->trained_at)},
		{.value = version->model},
		{.value = Int32GetDatum(version->keeps_before)},
		{.value = Int64GetDatum(version->digest)},
		{.value = BoolGetDatum(version->is_tagged)}};
	Datum key[] = {tenant.value, Int32GetDatum(version->number)};
	wete_cursor cursor;

	LockRelationOid(side->table, RowExclusiveLock);
	cursor = wete_open_side(side, SnapshotSelf, n + 1, BTEqualStrategyNumber,
							key + 1 - n);
	if (command == CMD_INSERT || (wete_move(&cursor, ForwardScanDirection) &&
								  wete_lock_side(&cursor, true)))
		wete_write_side(side, &cursor, command, values + 1 - n);
	wete_close_cursor(&cursor);
	self->has_version = false;
}

NullableDatum
wete_next_tenant(wete_tagger *self, NullableDatum tenant)
{
	wete_side *side = &self->models;
	wete_cursor cursor = wete_open_side(side, SnapshotSelf, !tenant.isnull,
										BTGreaterStrategyNumber, &tenant.value);
	NullableDatum next = {.isnull = true};

	if (wete_move(&cursor, ForwardScanDirection))
		next.value = slot_getattr(cursor.row, side->columns[0], &next.isnull);
	next = wete_copy_part(self, WETE_PER, next);
	wete_close_cursor(&cursor);
	return next;
}

int64
wete_state_of_models(wete_tagger *self, int64 *n_models)
{
	NullableDatum tenant = {.isnull = true};
	int64 n_tagged = 0;

	*n_models = wete_newest_version(self, tenant)->number != 0;
	if (count_tenant_columns(self) == 0)
		return self->version.checksum;
	while (!(tenant = wete_next_tenant(self, tenant)).isnull)
	{
		n_tagged += wete_newest_version(self, tenant)->is_tagged;
		++*n_models;
	}
	return n_tagged;
}

/*
 * A topic that has come apart again keeps its id, if one of the parts has it.
 */
int32 *
wete_map_ids(const wete_model *old, const wete_model *now)
{
	int32 *ids;

	if (old->shape.n_components != now->shape.n_components ||
		wete_lineage(old) != wete_lineage(now))
		return NULL;
	ids = palloc0((wete_count_ids(old) + 1) * sizeof(int32));
	ids[0] = (int32) wete_count_ids(old);
	for (size_t k = 0; k < old->shape.n_components; k++)
	{
		int32 before = (int32) wete_id_of(old, old->topic_of[k]);
		int32 after = (int32) wete_id_of(now, now->topic_of[k]);

		if (ids[before] == 0 || after == before)
			ids[before] = after;
	}
	return ids;
}

const int32 *
wete_newest_ids(wete_tagger *self)
{
	wete_version before;

	if (self->has_ids)
		return self->ids;
	before = wete_version_before(self, self->tenant, self->version.number);
	self->ids = NULL;
	if (before.number != 0 && before.number == self->version.number - 1)
	{
		wete_model old = wete_model_of(before.model);
		wete_model now = wete_model_of(self->version.model);
		MemoryContext caller = MemoryContextSwitchTo(self->remembered);

		self->ids = wete_map_ids(&old, &now);
		MemoryContextSwitchTo(caller);
	}
	self->has_ids = true;
	return self->ids;
}

int32
wete_id_now(wete_tagger *self, const wete_tag *tag)
{
	const int32 *ids =
		tag->digest.version < self->version.number && tag->topic > 0
			? wete_newest_ids(self)
			: NULL;

	if (ids == NULL || tag->topic > ids[0])
		return tag->topic;
	if (ids[tag->topic] != 0)
		return ids[tag->topic];
	return wete_topic_with_id(wete_newest_scorer(self)->model, tag->topic) ==
				   WETE_NONE
			   ? tag->topic
			   : 0;
}
