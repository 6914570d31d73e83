/*
 * worker.c
 *		What runs on a shard of Citus's, where there is no attachment.
 *
 * These functions take a record of a row's text, embedding, class and tenant,
 * followed by the five columns of its tag if it may have one.  A point stands
 * for a part that no column plays.  Anyone can call them, so the types are
 * checked.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "utils/typcache.h"

#include "base/limits.h"
#include "pg/aggregates/feed.h"
#include "pg/aggregates/sampling.h"
#include "pg/attach/tagger.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"

#define N_PARTS (WETE_PER + 1)
#define N_TAG_FIELDS (WETE_TAG_COLUMNS - WETE_TAG_TOPIC)

static void
describe(wete_tagger *self, TupleDesc fields)
{
	static const Oid of_tag[N_TAG_FIELDS] = {INT4OID, FLOAT4OID, FLOAT4OID,
											 BOOLOID, BYTEAOID};
	bool fits =
		fields->natts == N_PARTS || fields->natts == N_PARTS + N_TAG_FIELDS;

	for (int i = 0; fits && i < fields->natts; i++)
	{
		Oid type = TupleDescAttr(fields, i)->atttypid;

		if (i >= N_PARTS)
			fits = type == of_tag[i - N_PARTS];
		else if (type != self->types[i] || !OidIsValid(type))
		{
			fits = OidIsValid(type) &&
				   (type == POINTOID || wete_can_play(i, type));
			self->types[i] = fits ? type : InvalidOid;
			self->attachment.columns[i] = (AttrNumber) (type != POINTOID);
			if (i == WETE_EMBEDDING && fits)
				self->embeddings = wete_embedding_reader_for(type);
		}
	}
	if (!fits)
		ereport(ERROR,
				(errcode(ERRCODE_DATATYPE_MISMATCH),
				 errmsg("the record is not a row and its tag"),
				 errhint("This function is only for wete's own queries.")));
}

/* A tagger that has no tables, and knows only the types of the last record. */
static wete_tagger *
read_record(FunctionCallInfo fcinfo, int n, wete_content *content,
			wete_tag *tag)
{
	wete_tagger *self = fcinfo->flinfo->fn_extra;
	HeapTupleHeader header = PG_GETARG_HEAPTUPLEHEADER(n);
	TupleDesc fields = lookup_rowtype_tupdesc(HeapTupleHeaderGetTypeId(header),
											  HeapTupleHeaderGetTypMod(header));
	Datum values[N_PARTS + N_TAG_FIELDS];
	bool nulls[N_PARTS + N_TAG_FIELDS];
	NullableDatum columns[WETE_TAG_COLUMNS];
	wete_parts row;

	if (self == NULL)
	{
		self = fcinfo->flinfo->fn_extra = MemoryContextAllocZero(
			fcinfo->flinfo->fn_mcxt, sizeof(wete_tagger));
		self->cached.fn_mcxt = fcinfo->flinfo->fn_mcxt;
		self->tags.columns[WETE_TAG_DIGEST] = 1;
		self->has_version = self->has_scored = self->has_ids =
			self->tenant.isnull = true;
	}
	describe(self, fields);
	memset(nulls, true, sizeof(nulls));
	heap_deform_tuple(
		&(HeapTupleData){.t_len = HeapTupleHeaderGetDatumLength(header),
						 .t_data = header},
		fields, values, nulls);
	ReleaseTupleDesc(fields);
	for (int i = 0; i < N_PARTS; i++)
		row.of[i] = (NullableDatum){
			values[i], nulls[i] || !wete_has(&self->attachment, i)};
	for (int i = 0; i < N_TAG_FIELDS; i++)
		columns[WETE_TAG_TOPIC + i] = (NullableDatum){
			nulls[N_PARTS + i] ? 0 : values[N_PARTS + i], nulls[N_PARTS + i]};
	*content = wete_read_content(self, &row);
	*tag = wete_get_tag(columns);
	tag->exists = !columns[WETE_TAG_PINNED].isnull;
	return self;
}

static void
add(wete_group *group, FunctionCallInfo fcinfo, int n)
{
	wete_content content;
	wete_tag tag;
	wete_body body;

	if (PG_ARGISNULL(n))
		return;
	read_record(fcinfo, n, &content, &tag);
	body = wete_body_to_learn(&content, &tag, group->sizes[0], true);
	wete_add_body(group, &body);
}

static const wete_size_spec dimensions = {.name = "number of dimensions",
										  .most = WETE_MAX_EMBEDDING};

/*
 * wete_sample_tagged(record, dimensions, options), which ends as wete_sample()
 * does.
 */
WETE_FUNCTION(wete_sql_sample_tagged_step)
{
	static const wete_aggregate aggregate = {.collection = &wete_sampling,
											 .sizes = {&dimensions},
											 .call = WETE_CALL_TRAIN,
											 .add = add};

	return wete_aggregate_step(&aggregate, fcinfo);
}

static int32 *
read_ids(Datum value)
{
	ArrayType *array = DatumGetArrayTypeP(value);
	int n = ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));
	int32 *ids;

	if (n == 0 || ARR_HASNULL(array))
		return NULL;
	ids = palloc((n + 1) * sizeof(int32));
	ids[0] = n;
	memcpy(ids + 1, wete_array_data(array), n * sizeof(int32));
	return ids;
}

/*
 * wete_next_tag(record, model, version, keeps_before, ids, is_due, is_left,
 * is_exact): the tag to store, or NULL to leave the row's as it is.
 */
WETE_FUNCTION(wete_sql_next_tag)
{
	NullableDatum columns[WETE_TAG_COLUMNS];
	Datum values[N_TAG_FIELDS];
	bool nulls[N_TAG_FIELDS];
	wete_content content;
	wete_tagger *self;
	wete_tag tag;

	for (int i = 0; i < PG_NARGS(); i++)
		if (PG_ARGISNULL(i) && i != 1)
			PG_RETURN_NULL();
	self = read_record(fcinfo, 0, &content, &tag);
	self->version = (wete_version){
		.number = PG_ARGISNULL(1) ? 0 : Max(PG_GETARG_INT32(2), 1),
		.model = PG_GETARG_DATUM(1),
		.keeps_before = PG_GETARG_INT32(3)};
	self->ids = read_ids(PG_GETARG_DATUM(4));
	if (!wete_review_tag(self, self->tenant, &content,
						 (wete_review){PG_GETARG_BOOL(5), PG_GETARG_BOOL(6),
									   .is_exact = PG_GETARG_BOOL(7)},
						 &tag))
		PG_RETURN_NULL();
	wete_put_tag(&tag, columns);
	for (int i = 0; i < N_TAG_FIELDS; i++)
	{
		values[i] = columns[WETE_TAG_TOPIC + i].value;
		nulls[i] = columns[WETE_TAG_TOPIC + i].isnull;
	}
	return HeapTupleGetDatum(
		heap_form_tuple(wete_result_columns(fcinfo), values, nulls));
}
