/*
 * pieces.c
 *		Reading a value in a TOAST table a few pages at a time.
 *
 * There is room for the whole value, but the system gives memory only to the
 * pages that are written.
 */
#include "pg/wete.h"

#include "access/detoast.h"

#include "pg/runtime/pieces.h"

/* About one chunk of a TOAST table, which is the least that can be read. */
#define PAGE ((size_t) 2048)

/* The most pages in one fetch, which passes through memory of its own. */
#define MOST_PAGES 32

size_t
wete_size_in_toast(Datum value)
{
	return VARATT_IS_EXTERNAL_ONDISK(DatumGetPointer(value)) &&
				   toast_datum_size(value) + VARHDRSZ ==
					   toast_raw_datum_size(value)
			   ? toast_datum_size(value)
			   : 0;
}

static void
fetch(wete_source *source, size_t at, size_t length)
{
	wete_pieces *self = (wete_pieces *) source;
	size_t last = (Min(at + length, source->length) + PAGE - 1) / PAGE;

	for (size_t page = at / PAGE; page < last; page++)
	{
		size_t n = 0;
		struct varlena *slice;

		while (page + n < last && n < MOST_PAGES && !self->has_page[page + n])
			n++;
		if (n == 0)
			continue;
		CHECK_FOR_INTERRUPTS();
		slice = PG_DETOAST_DATUM_SLICE(self->value, page * PAGE, n * PAGE);
		memcpy(source->bytes + page * PAGE, VARDATA_ANY(slice),
			   Min(VARSIZE_ANY_EXHDR(slice), source->length - page * PAGE));
		pfree(slice);
		memset(self->has_page + page, true, n);
		self->fetches++;
	}
}

/* wete_alloc() would ask for huge pages, and one write would cost 2 MB. */
void
wete_begin_pieces(wete_heap *heap, wete_pieces *self, Datum value)
{
	size_t size = wete_size_in_toast(value);

	wete_charge(heap, size);
	*self = (wete_pieces){
		.source = {MemoryContextAlloc(heap->region, size), size, fetch},
		.value = value,
		.has_page = WETE_NEW0(heap, bool, size / PAGE + 1),
	};
}
