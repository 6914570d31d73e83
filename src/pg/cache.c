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
#include "lib/ilist.h"

#include "pg/cache.h"

typedef struct entry
{
	dlist_node node;
	MemoryContext context; /* holds the entry and all that it points to */
	wete_archive_header header;
	size_t bytes;
	const wete_cached_type *type;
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
find(const wete_cached_type *type, const wete_archive_header *header,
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

/* The entry's memory joins the cache only when nothing more can fail. */
static entry *
load(const wete_cached_type *type, Datum value, const wete_kernels *kernels)
{
	MemoryContext context = AllocSetContextCreate(
		CurrentMemoryContext, "wete model", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	entry *added = palloc0(sizeof(entry));
	bytea *stored = DatumGetByteaPCopy(value);
	wete_heap heap = {.region = context};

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
wete_cached_arg(const wete_cached_type *type, FunctionCallInfo fcinfo, int n)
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

typedef struct scored_model
{
	wete_model model;
	wete_scorer scorer;
} scored_model;

static void
prepare_model(wete_heap *heap, void *value, const wete_kernels *kernels)
{
	scored_model *self = value;

	wete_model_prepare(heap, &self->model, kernels);
	self->scorer = wete_scorer_create(heap, &self->model);
}

wete_scorer *
wete_scorer_arg(FunctionCallInfo fcinfo, int n)
{
	static const wete_cached_type type = {&wete_model_format,
										  sizeof(scored_model), prepare_model};

	return &((scored_model *) wete_cached_arg(&type, fcinfo, n))->scorer;
}
