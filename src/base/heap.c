/*
 * heap.c
 *		Allocation from a host region, counted against a budget.
 */
#include <string.h>
#include <sys/mman.h>

#include "base/attempt.h"
#include "base/heap.h"

#define CACHE_LINE 64
#define HUGE_PAGE ((size_t) 2 << 20)

/* Sits just before each allocation. */
typedef struct header
{
	void *block; /* what the host returned */
	size_t size; /* what the caller asked for */
} header;

static header *
header_of(void *pointer)
{
	return (header *) pointer - 1;
}

/* Small allocations are many, and are not worth aligning to a cache line. */
static size_t
alignment_for(size_t size)
{
	return size >= 4096 ? CACHE_LINE : sizeof(void *);
}

static size_t
footprint(size_t size)
{
	return sizeof(header) + alignment_for(size) - sizeof(void *) + size;
}

static char *
align_up(char *pointer, size_t alignment)
{
	return pointer + (-(uintptr_t) pointer & (alignment - 1));
}

/*
 * The large tables are read a row at a time, in no order.  Huge pages spare
 * them most of their page faults and TLB misses.
 */
static void
prefer_huge_pages(char *start, size_t size)
{
#ifdef MADV_HUGEPAGE
	if (size >= 2 * HUGE_PAGE)
	{
		char *first = align_up(start, HUGE_PAGE);
		size_t length = (size_t) (start + size - first) & ~(HUGE_PAGE - 1);

		(void) madvise(first, length, MADV_HUGEPAGE);
	}
#endif
}

static void
check_budget(const wete_heap *heap, size_t bytes, const char *how_near)
{
	static const char usual_advice[] =
		"Raise \"wete.memory_limit\", within any \"wete.max_memory\", or "
		"ask for a smaller model or sample.";
	size_t needed = heap->used + bytes;

	if (heap->limit != 0 && needed > heap->limit)
		wete_raise(WETE_PAST_BUDGET, "wete needs more memory than allowed",
				   WETE_FORMAT("It needs %s %zu MB, and the limit is %zu MB.",
							   how_near, (needed >> 20) + 1, heap->limit >> 20),
				   heap->advice != NULL ? heap->advice : usual_advice);
}

void
wete_expect_memory(const wete_heap *heap, size_t bytes)
{
	check_budget(heap, bytes, "about");
}

void
wete_charge(wete_heap *heap, size_t bytes)
{
	check_budget(heap, bytes, "at least");
	heap->used += bytes;
}

wete_heap
wete_begin_heap(const wete_heap *parent)
{
	wete_heap heap = *parent;

	heap.region = wete_host_begin_region(parent->region);
	return heap;
}

void
wete_end_heap(wete_heap *heap)
{
	wete_host_end_region(heap->region);
	heap->region = NULL;
}

void *
wete_alloc(wete_heap *heap, size_t count, size_t size)
{
	size_t bytes;
	char *block = NULL;
	char *pointer;

	assert(heap->space != NULL || !wete_is_attempting());
	if (!__builtin_mul_overflow(count, size, &bytes) && bytes < SIZE_MAX / 4)
	{
		check_budget(heap, footprint(bytes), "at least");
		block = heap->space ? heap->space + heap->used
							: wete_host_alloc(heap->region, footprint(bytes));
	}
	if (block == NULL)
		wete_raise(
			WETE_NO_MEMORY, "out of memory",
			WETE_FORMAT("Failed on a request for %zu items of %zu bytes.",
						count, size),
			"Free memory on the server, or work with a smaller model.");

	pointer = align_up(block + sizeof(header), alignment_for(bytes));
	*header_of(pointer) = (header){block, bytes};
	heap->used +=
		heap->space
			? (size_t) (align_up(pointer + bytes, sizeof(void *)) - block)
			: wete_host_size(block);
	prefer_huge_pages(pointer, bytes);
	return pointer;
}

void *
wete_alloc0(wete_heap *heap, size_t count, size_t size)
{
	const size_t stretch = (size_t) 64 << 20;
	char *pointer = wete_alloc(heap, count, size);

	for (size_t done = 0; done < count * size; done += stretch)
	{
		if (done > 0)
			wete_check_interrupts();
		memset(pointer + done, 0, WETE_MIN(stretch, count * size - done));
	}
	return pointer;
}

void *
wete_copy(wete_heap *heap, const void *items, size_t count, size_t size)
{
	void *copy = wete_alloc(heap, count, size);

	return count > 0 ? memcpy(copy, items, count * size) : copy;
}

void
wete_free(wete_heap *heap, void *pointer)
{
	if (pointer == NULL || heap->space != NULL)
		return;
	assert(heap->used >= wete_host_size(header_of(pointer)->block));
	heap->used -= wete_host_size(header_of(pointer)->block);
	wete_host_free(header_of(pointer)->block);
}

void *
wete_grow(wete_heap *heap, void *array, size_t count, size_t size)
{
	size_t held = array ? header_of(array)->size : 0;
	void *grown;

	if (array != NULL && count * size <= held)
		return array;
	grown = wete_alloc(heap, count + count / 2 + 8, size);
	if (array != NULL)
		memcpy(grown, array, held);
	wete_free(heap, array);
	return grown;
}
