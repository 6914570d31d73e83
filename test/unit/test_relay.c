/*
 * test_relay.c
 *		A relay takes every item once and in order, whatever fits on a thread.
 */
#include <string.h>

#include "base/relay.h"
#include "unit.h"

#define ITEMS 20000

typedef struct course
{
	wete_job job;
	size_t bad; /* the item that raises an error */
	size_t taken;
	bool is_right;
} course;

/* A few items need more than a thread's whole space. */
static size_t
size_of(size_t i)
{
	return i % 1999 == 7 ? 600000 : 1 + i * i % 700;
}

/* Every third item has nothing to take. */
static void *
prepare(void *arg, size_t i, wete_heap *heap, size_t thread)
{
	const course *self = arg;

	if (i == self->bad || thread >= wete_pool_size(self->job.pool))
		wete_raise(WETE_BAD_ARGUMENT, "bad item", WETE_FORMAT("%zu", i), "");
	wete_check_interrupts();
	return i % 3 == 2
			   ? NULL
			   : memset(WETE_NEW(heap, char, size_of(i)), (char) i, size_of(i));
}

static void
take(void *arg, size_t i, void *prepared)
{
	course *self = arg;
	const char *bytes = prepared;

	self->is_right &= i - i / 3 == self->taken++ && bytes[0] == (char) i &&
					  memcmp(bytes, bytes + 1, size_of(i) - 1) == 0;
}

static void
run(void *arg)
{
	course *self = arg;

	wete_run_relay(self->job.heap, self->job.pool, ITEMS, (size_t) 50 * ITEMS,
				   (wete_relay){prepare, take, self});
}

int
main(void)
{
	for (int threads = 1; threads <= 5; threads += 2)
	{
		wete_job job = job_open(threads);
		course whole = {job, ITEMS, 0, true};
		course broken = {job, 9000, 0, true};
		course cancelled = whole;

		ok(attempt(run, &whole) == NO_ERROR && whole.is_right &&
			   whole.taken == ITEMS - ITEMS / 3,
		   "each item is taken in its turn, on %d threads", threads);
		ok(attempt(run, &broken) == WETE_BAD_ARGUMENT && broken.is_right &&
			   broken.taken == 6000 && strstr(last_error, "9000"),
		   "an error is raised in its item's turn");
		checks_until_cancel = 3;
		ok(attempt(run, &cancelled) == CANCELLED &&
			   cancelled.taken < whole.taken,
		   "it can be cancelled");
		heap_close(job.heap);
	}
	return done();
}
