/*
 * relay.c
 *		A loop whose items are prepared on every thread, and taken in order.
 *
 * It goes in laps.  In each, the threads prepare the next items until one's
 * space is half full, and then the caller takes them.  An item that did not fit
 * is prepared there, so long work is always done where it can be cancelled.
 */
#include <stdatomic.h>

#include "base/attempt.h"
#include "base/relay.h"

/*
 * A thread's space stays in its cache, and half of it holds what is needed to
 * read a text of 30 kB.
 */
#define SPACE ((size_t) 512 << 10)

/* Items that need no space end a lap by their number. */
#define LAP_ITEMS 4096

/* Some microseconds of work, which repay an atomic increment. */
#define GRAIN_WORDS 512

/* Stands for an item that is still to be prepared. */
static char given_up;

typedef struct lap
{
	wete_relay relay;
	size_t grain;
	size_t begin;
	size_t end; /* that it cannot pass */
	atomic_size_t next;
	atomic_bool is_over;
	char *spaces;
	void **prepared; /* from begin on */
} lap;

typedef struct runner
{
	lap *lap;
	wete_heap heap;
	size_t thread;
	size_t item;
} runner;

size_t
wete_grain_for(size_t n, size_t words)
{
	return 1 + n * GRAIN_WORDS / (words + n + 1);
}

static void
prepare_item(void *arg)
{
	runner *self = arg;
	const lap *in = self->lap;

	in->prepared[self->item - in->begin] =
		in->relay.prepare(in->relay.arg, self->item, &self->heap, self->thread);
}

/* A slice here is one thread's whole part in the lap. */
static void
run_task(void *arg, wete_slice slice)
{
	lap *in = arg;
	runner self = {in,
				   {.space = in->spaces + slice.number * SPACE, .limit = SPACE},
				   .thread = slice.number};

	while (!in->is_over)
	{
		size_t first = atomic_fetch_add(&in->next, in->grain);

		if (first >= in->end)
			break;
		for (self.item = first;
			 self.item < WETE_MIN(first + in->grain, in->end); self.item++)
			if (!wete_attempt_work(prepare_item, &self))
				in->prepared[self.item - in->begin] = &given_up;
		if (self.heap.used >= SPACE / 2 || wete_interrupt_pending())
			in->is_over = true;
	}
}

static void
take_item(wete_heap *heap, const wete_relay *relay, size_t i, void *prepared)
{
	wete_heap own = {0};

	if (prepared == &given_up)
	{
		own = wete_begin_heap(heap);
		prepared = relay->prepare(relay->arg, i, &own, 0);
	}
	if (prepared != NULL)
		relay->take(relay->arg, i, prepared);
	if (own.region != NULL)
		wete_end_heap(&own);
}

void
wete_run_relay(wete_heap *heap, wete_pool *pool, size_t n, size_t words,
			   wete_relay relay)
{
	lap self = {relay, .grain = wete_grain_for(n, words)};
	size_t threads = WETE_MIN(wete_pool_size(pool), wete_slices(n, self.grain));
	size_t most = WETE_MIN(n, threads * LAP_ITEMS);

	self.spaces = wete_alloc(heap, threads, SPACE);
	self.prepared = WETE_NEW(heap, void *, most);
	for (; self.begin < n; self.begin = self.end)
	{
		self.next = self.begin;
		self.is_over = false;
		self.end = WETE_MIN(n, self.begin + most);
		wete_parallel(pool, threads, 1, run_task, &self);
		self.end = WETE_MIN(self.end, self.next);
		for (size_t i = self.begin; i < self.end; i++)
			take_item(heap, &relay, i, self.prepared[i - self.begin]);
	}
	wete_free(heap, self.spaces);
	wete_free(heap, (void *) self.prepared);
}
