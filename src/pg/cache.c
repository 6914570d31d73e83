/*
 * cache.c
 *		The stored values that this backend has decoded: models of any type.
 *
 * A model arrives with every row, as a pointer to megabytes of TOAST.  Its
 * header holds a checksum of the rest, so reading the header alone finds it
 * here.  The checksum is verified whenever a value enters the database or the
 * cache, so a header cannot stand in for another model's.
 */
#include "pg/wete.h"

#include "access/detoast.h"
#include "access/table.h"
#include "access/tableam.h"
#include "lib/ilist.h"

#include "pg/stored.h"

typedef struct entry
{
	dlist_node node;
	MemoryContext context; /* holds the entry and all that it points to */
	wete_archive_header header;
	size_t bytes;
	const wete_type *type;
	const wete_kernels *kernels;
	void *value;
} entry;

/* What a call site saw last, to spare it even the reading of the header. */
typedef struct call_site
{
	char toast_pointer[TOAST_POINTER_SIZE];
	wete_archive_header header;
} call_site;

/* The most recently used comes first. */
static dlist_head entries = DLIST_STATIC_INIT(entries);
static size_t total_bytes = 0;

static wete_archive_header
read_header(Datum value)
{
	wete_archive_header header = {0};
	struct varlena *slice = PG_DETOAST_DATUM_SLICE(value, 0, sizeof(header));

	memcpy(&header, VARDATA_ANY(slice),
		   Min(sizeof(header), VARSIZE_ANY_EXHDR(slice)));
	pfree(slice);
	return header;
}

static wete_archive_header
identify(FmgrInfo *function, Datum value)
{
	const char *pointer = DatumGetPointer(value);
	call_site *site = function->fn_extra;

	if (!VARATT_IS_EXTERNAL_ONDISK(pointer))
		return read_header(value);
	if (site == NULL)
		site = function->fn_extra =
			MemoryContextAllocZero(function->fn_mcxt, sizeof(call_site));
	if (memcmp(site->toast_pointer, pointer, TOAST_POINTER_SIZE) != 0)
	{
		site->header = read_header(value);
		memcpy(site->toast_pointer, pointer, TOAST_POINTER_SIZE);
	}
	return site->header;
}

static entry *
find(const wete_type *type, const wete_archive_header *header,
	 const wete_kernels *kernels)
{
	dlist_iter each;

	dlist_foreach(each, &entries)
	{
		entry *candidate = dlist_container(entry, node, each.cur);

		if (memcmp(&candidate->header, header, sizeof(*header)) == 0 &&
			candidate->type == type && candidate->kernels == kernels)
			return candidate;
	}
	return NULL;
}

/*
 * A copy of the value.  One in a TOAST table is read straight into the heap,
 * whose huge pages spare a first call thousands of page faults.
 */
static bytea *
fetch(wete_heap *heap, Datum value)
{
	int32 size = (int32) toast_raw_datum_size(value) - VARHDRSZ;
	struct varatt_external pointer;
	Relation toast;
	bytea *stored;

	/* A compressed value takes less room than its size. */
	if (!VARATT_IS_EXTERNAL_ONDISK(DatumGetPointer(value)) ||
		toast_datum_size(value) != (Size) size)
		return DatumGetByteaPCopy(value);
	VARATT_EXTERNAL_GET_POINTER(pointer, DatumGetPointer(value));
	stored = wete_alloc(heap, VARHDRSZ + size, 1);
	SET_VARSIZE(stored, VARHDRSZ + size);
	toast = table_open(pointer.va_toastrelid, AccessShareLock);
	table_relation_fetch_toast_slice(toast, pointer.va_valueid, size, 0, size,
									 stored);
	table_close(toast, AccessShareLock);
	return stored;
}

/* The entry's memory joins the cache only when nothing more can fail. */
static entry *
load(const wete_type *type, Datum value, const wete_kernels *kernels)
{
	MemoryContext context = AllocSetContextCreate(
		CurrentMemoryContext, "wete model", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	entry *added = palloc0(sizeof(entry));
	wete_heap heap = {.region = context};
	bytea *stored = fetch(&heap, value);

	added->value = palloc0(type->size);
	MemoryContextSwitchTo(caller);
	wete_load(type->format, added->value, stored);
	type->prepare(&heap, added->value, kernels);
	added->type = type;
	added->kernels = kernels;
	added->context = context;
	added->bytes = MemoryContextMemAllocated(context, false);
	memcpy(&added->header, VARDATA(stored), sizeof(added->header));

	MemoryContextSetParent(context, TopMemoryContext);
	dlist_push_head(&entries, &added->node);
	total_bytes += added->bytes;
	return added;
}

static void
evict_all_but(const entry *kept)
{
	while (total_bytes > wete_cache_budget())
	{
		entry *oldest = dlist_tail_element(entry, node, &entries);

		if (oldest == kept)
			break;
		dlist_delete(&oldest->node);
		total_bytes -= oldest->bytes;
		MemoryContextDelete(oldest->context);
	}
}

void *
wete_cached_arg(const wete_type *type, FunctionCallInfo fcinfo, int n)
{
	const wete_kernels *kernels = wete_choose_kernels(wete_simd_level);
	wete_archive_header header = identify(fcinfo->flinfo, PG_GETARG_DATUM(n));
	entry *found = find(type, &header, kernels);

	if (found == NULL)
		found = load(type, PG_GETARG_DATUM(n), kernels);
	dlist_move_head(&entries, &found->node);
	evict_all_but(found);
	return found->value;
}
