/*
 * cache.c
 *		The arguments that this backend has decoded: models, and options.
 *
 * A model arrives with every row, as a pointer to megabytes of TOAST.  Its
 * header holds a checksum of the rest, so reading the header alone finds it
 * here.  The checksum is verified whenever a value enters the database, so a
 * header cannot stand in for another model's.
 */
#include "pg/wete.h"

#include "access/detoast.h"
#include "access/table.h"
#include "access/tableam.h"
#include "access/xact.h"
#include "common/hashfn.h"
#include "lib/ilist.h"

#include "base/hash.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/cache.h"
#include "pg/runtime/pieces.h"
#include "pg/runtime/settings.h"

/* The entries are searched in turn, so even tiny ones must be few. */
#define MAX_ENTRIES 1024

/* The TOAST pointers that a call site remembers. */
#define SITE_SLOTS 128

typedef struct entry
{
	dlist_node node;
	wete_identity identity;
	const wete_cacheable *kind;
	const wete_kernels *kernels;
	TimestampTz statement; /* that used it last */
	wete_heap heap;		   /* holds the entry and all that it points to */
	size_t counted;		   /* its part of total_bytes */
	uint64 post;		   /* see wete_supersede(); or 0 */
	void *decoded;
} entry;

/* What a call site has seen, to spare it even the reading of a header. */
typedef struct site_slot
{
	char toast_pointer[TOAST_POINTER_SIZE];
	wete_identity identity;
} site_slot;

/* The most recently used comes first. */
static dlist_head entries = DLIST_STATIC_INIT(entries);
static size_t n_entries = 0;
static size_t total_bytes = 0;

wete_identity
wete_header_of(Datum value)
{
	wete_identity header = {0};
	struct varlena *slice = PG_DETOAST_DATUM_SLICE(value, 0, sizeof(header));

	memcpy(&header, VARDATA_ANY(slice),
		   Min(sizeof(header), VARSIZE_ANY_EXHDR(slice)));
	pfree(slice);
	return header;
}

/* A value that is compressed in its row is hashed as it stands. */
static wete_identity
hash_bytes_of(Datum value)
{
	wete_heap heap = wete_call_heap();
	const void *bytes = VARATT_IS_EXTERNAL(DatumGetPointer(value))
							? wete_detoast(&heap, value)
							: DatumGetPointer(value);
	XXH128_hash_t hash = XXH3_128bits(bytes, VARSIZE_ANY(bytes));
	wete_identity identity = {0};

	memcpy(identity.checksum, &hash, sizeof(identity.checksum));
	return identity;
}

wete_identity
wete_identify(const wete_cacheable *kind, FmgrInfo *function, Datum value)
{
	wete_identity (*read)(Datum) =
		kind->is_archive ? wete_header_of : hash_bytes_of;
	const char *pointer = DatumGetPointer(value);
	struct varatt_external external;
	site_slot *slot;

	if (!VARATT_IS_EXTERNAL_ONDISK(pointer))
		return read(value);
	if (function->fn_extra == NULL)
		function->fn_extra = MemoryContextAllocZero(
			function->fn_mcxt, SITE_SLOTS * sizeof(site_slot));
	VARATT_EXTERNAL_GET_POINTER(external, pointer);
	slot = (site_slot *) function->fn_extra + external.va_valueid % SITE_SLOTS;
	if (memcmp(slot->toast_pointer, pointer, TOAST_POINTER_SIZE) != 0)
	{
		slot->identity = read(value);
		memcpy(slot->toast_pointer, pointer, TOAST_POINTER_SIZE);
	}
	return slot->identity;
}

static entry *
find(const wete_cacheable *kind, const wete_identity *identity)
{
	const wete_kernels *kernels = wete_session_kernels();
	dlist_iter each;

	dlist_foreach(each, &entries)
	{
		entry *candidate = dlist_container(entry, node, each.cur);

		if (memcmp(&candidate->identity, identity, sizeof(*identity)) == 0 &&
			candidate->kind == kind && candidate->kernels == kernels)
			return candidate;
	}
	return NULL;
}

/*
 * A copy of the value.  One in a TOAST table is read straight into the heap,
 * whose huge pages spare a first call thousands of page faults.
 */
static struct varlena *
fetch(wete_heap *heap, Datum value)
{
	int32 size = (int32) toast_raw_datum_size(value) - VARHDRSZ;
	struct varatt_external pointer;
	Relation toast;
	struct varlena *stored;

	if (wete_size_in_toast(value) == 0)
		return wete_detoast_copy(heap, value);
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
load(const wete_cacheable *kind, const wete_identity *identity, Datum value)
{
	MemoryContext context = AllocSetContextCreate(
		CurrentMemoryContext, "wete model", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	entry *added = palloc(sizeof(entry));
	struct varlena *bytes;

	*added = (entry){.identity = *identity,
					 .kind = kind,
					 .kernels = wete_session_kernels(),
					 .heap = wete_capped_heap(context)};
	added->decoded = wete_alloc0(&added->heap, 1, kind->size);
	bytes = kind->open == NULL ? fetch(&added->heap, value) : NULL;
	MemoryContextSwitchTo(caller);
	if (kind->open != NULL)
		kind->open(&added->heap, added->decoded, value);
	else
		kind->decode(&added->heap, added->decoded, bytes);

	MemoryContextSetParent(context, TopMemoryContext);
	dlist_push_head(&entries, &added->node);
	n_entries++;
	return added;
}

static void
recount(entry *self)
{
	total_bytes += self->heap.used - self->counted;
	self->counted = self->heap.used;
}

/*
 * The entry used longest ago, unless this statement has used even that one.
 * Then its rows are cycling through more models than fit, and that rule would
 * drop each just before its turn.  Dropping one at random keeps most hits.
 */
static entry *
choose_victim(void)
{
	static uint32 draws = 0;
	dlist_node *node = dlist_tail_node(&entries);

	if (dlist_container(entry, node, node)->statement ==
		GetCurrentStatementStartTimestamp())
		for (size_t skipped = murmurhash32(++draws) % (n_entries - 1);
			 skipped > 0; skipped--)
			node = dlist_prev_node(&entries, node);
	return dlist_container(entry, node, node);
}

static void
drop(entry *victim)
{
	dlist_delete(&victim->node);
	n_entries--;
	total_bytes -= victim->counted;
	MemoryContextDelete(victim->heap.region);
}

/* Get within the budget.  The first entry is in use, and is left alone. */
static void
shrink(void)
{
	size_t budget = wete_cache_budget();

	for (dlist_node *node = dlist_tail_node(&entries);
		 total_bytes > budget && dlist_has_prev(&entries, node);
		 node = node->prev)
	{
		entry *each = dlist_container(entry, node, node);

		if (each->kind->shed != NULL)
			each->kind->shed(each->decoded);
		recount(each);
	}
	while ((total_bytes > budget || n_entries > MAX_ENTRIES) && n_entries > 1)
		drop(choose_victim());
}

void *
wete_cached(const wete_cacheable *kind, FmgrInfo *function, Datum value)
{
	wete_identity identity = wete_identify(kind, function, value);
	entry *found = find(kind, &identity);

	/* An entry grows as it is used, so the last one may have. */
	if (n_entries > 0)
		recount(dlist_head_element(entry, node, &entries));
	if (found == NULL)
		found = load(kind, &identity, value);
	dlist_move_head(&entries, &found->node);
	found->statement = GetCurrentStatementStartTimestamp();
	recount(found);
	shrink();

	/* The cap may have been lowered since the entry was made. */
	found->heap.limit = wete_call_heap().limit;
	if (found->heap.limit != 0 && found->heap.used > found->heap.limit &&
		kind->shed != NULL)
		kind->shed(found->decoded);
	return found->decoded;
}

bool
wete_is_cached(const wete_cacheable *kind, FmgrInfo *function, Datum value)
{
	wete_identity identity = wete_identify(kind, function, value);

	return find(kind, &identity) != NULL;
}

void
wete_forget_last(void)
{
	drop(dlist_head_element(entry, node, &entries));
}

void
wete_supersede(uint64 post)
{
	entry *last = dlist_head_element(entry, node, &entries);
	dlist_mutable_iter each;

	dlist_foreach_modify(each, &entries)
	{
		entry *other = dlist_container(entry, node, each.cur);

		if (other != last && other->post == post)
			drop(other);
	}
	last->post = post;
}
