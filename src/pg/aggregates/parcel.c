/*
 * parcel.c
 *		The serial and deserial functions, which all the aggregates share.
 *
 * Their SQL names are those of release 1.0, where only samples had them.
 */
#include "pg/wete.h"

#include "pg/aggregates/parcel.h"
#include "pg/runtime/settings.h"
#include "pg/types/stored.h"

typedef struct packing
{
	wete_parcel parcel;
	const wete_group *group; /* when writing */
} packing;

static void *
transfer_varlena(wete_archive *archive, const char *tag, void *value,
				 size_t size)
{
	return size > 0 ? wete_archive_array(archive, tag, value, size, 1) : NULL;
}

/* The collection is written in place, because it can be large. */
static void
transfer(wete_archive *archive, void *value)
{
	packing *self = value;
	wete_parcel *parcel = &self->parcel;
	size_t lengths[3] = {parcel->given ? VARSIZE(parcel->given) : 0,
						 parcel->model ? VARSIZE(parcel->model) : 0,
						 parcel->collected.length};
	char *space;

	wete_archive_struct(archive, "SIZE", parcel->sizes, sizeof(parcel->sizes));
	wete_archive_struct(archive, "IDEN", &parcel->model_identity,
						sizeof(parcel->model_identity));
	wete_archive_struct(archive, "LENS", lengths, sizeof(lengths));
	parcel->given =
		transfer_varlena(archive, "OPTS", parcel->given, lengths[0]);
	parcel->model =
		transfer_varlena(archive, "MODL", parcel->model, lengths[1]);
	space = wete_archive_space(archive, "ROWS", lengths[2], 1);
	if (archive->reading)
		parcel->collected = (wete_string){space, lengths[2]};
	else if (space != NULL && lengths[2] > 0)
		wete_archive_write(self->group->aggregate->collection->format,
						   self->group->collected, space);
}

static const wete_format_spec format = {
	.name = "wete parcel", .magic = "WETG", .newest = 1, .transfer = transfer};

WETE_FUNCTION(wete_sql_sample_serialize)
{
	wete_group *group = (wete_group *) PG_GETARG_POINTER(0);
	const wete_collection *collection = group->aggregate->collection;
	wete_heap heap = wete_call_heap();
	packing self = {{.model_identity = group->model_identity,
					 .given = group->given,
					 .model = group->model},
					group};
	size_t size;

	memcpy(self.parcel.sizes, group->sizes, sizeof(group->sizes));
	if (group->collected != NULL)
	{
		if (collection->settle != NULL)
			collection->settle(group);
		self.parcel.collected.length =
			wete_archive_write(collection->format, group->collected, NULL);
	}

	/* It goes in a row, whose other columns need a little room too. */
	size = wete_archive_write(&format, &self, NULL);
	if (size > MaxAllocSize - (1 << 20))
		ereport(
			ERROR,
			(errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
			 errmsg("sample is too large for a parallel plan"),
			 errdetail(
				 "One worker's part takes %zu MB, and it can hand over 1 GB.",
				 size >> 20),
			 errhint("Set \"max_parallel_workers_per_gather\" to 0, or ask for "
					 "a smaller sample.")));
	PG_RETURN_BYTEA_P(wete_store(&heap, &format, &self));
}

/* The result is good only as the second argument of a combine function. */
WETE_FUNCTION(wete_sql_sample_deserialize)
{
	PG_RETURN_POINTER(PG_GETARG_BYTEA_P(0));
}

wete_parcel
wete_open_parcel(Datum sent)
{
	packing self = {0};

	wete_load(&format, &self, (bytea *) DatumGetPointer(sent));
	return self.parcel;
}
