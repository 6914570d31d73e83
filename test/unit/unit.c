/*
 * unit.c
 *		A host for the core that is not PostgreSQL, and TAP output.
 */
#include <malloc.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "unit.h"

/* Precedes each allocation.  A region's blocks form a ring. */
typedef struct block
{
	struct block *previous;
	struct block *next;
} block;

typedef struct deferred
{
	void (*release)(void *);
	void *arg;
	struct deferred *next;
} deferred;

typedef struct region
{
	wete_heap heap;
	block ring;
	deferred *deferred;
	struct region **place; /* where its parent, if any, looks for it */
} region;

char last_error[2 * WETE_MESSAGE_SIZE];
size_t allocations_until_failure;
size_t checks_until_cancel;

static jmp_buf *handler;
static int raised;
static int n_tests;
static int n_failed;
static uint32_t n_drawn;

void
wete_host_raise(wete_code code, const char *message, const char *detail,
				const char *hint)
{
	(void) snprintf(last_error, sizeof(last_error), "%s. %s", message,
					detail ? detail : "");
	if (handler == NULL || hint == NULL)
	{
		printf("Bail out! %s\n", last_error);
		exit(1);
	}
	raised = (int) code;
	longjmp(*handler, 1);
}

int
attempt(void (*function)(void *), void *arg)
{
	jmp_buf here;

	raised = NO_ERROR;
	handler = &here;
	if (setjmp(here) == 0)
		function(arg);
	handler = NULL;
	return raised;
}

bool
wete_interrupt_pending(void)
{
	return checks_until_cancel == 1;
}

void
wete_host_check_interrupts(void)
{
	if (checks_until_cancel > 0 && --checks_until_cancel == 0)
		wete_raise((wete_code) CANCELLED, "cancelled", NULL, "");
}

void
wete_progress(wete_phase phase, uint64_t done, uint64_t total)
{
	(void) phase;
	(void) done;
	(void) total;
}

void *
wete_host_alloc(void *owner, size_t size)
{
	block *ring = &((region *) owner)->ring;
	block *added;

	if (allocations_until_failure > 0 && --allocations_until_failure == 0)
		return NULL;
	added = malloc(sizeof(block) + size);
	if (added == NULL)
		return NULL;
	*added = (block){ring, ring->next};
	ring->next->previous = added;
	ring->next = added;
	return added + 1;
}

void
wete_host_free(void *pointer)
{
	block *gone = (block *) pointer - 1;

	gone->previous->next = gone->next;
	gone->next->previous = gone->previous;
	free(gone);
}

size_t
wete_host_size(void *pointer)
{
	return malloc_usable_size((block *) pointer - 1);
}

void
wete_host_defer(void *owner, void (*release)(void *), void *arg)
{
	region *self = owner;
	deferred *added = malloc(sizeof(deferred));

	*added = (deferred){release, arg, self->deferred};
	self->deferred = added;
}

void *
wete_host_lasting_region(void)
{
	static wete_heap *lasting;

	if (lasting == NULL)
		lasting = heap_open();
	return lasting->region;
}

const char *
wete_host_stop_list(const char *language)
{
	(void) language;
	return NULL;
}

wete_heap *
heap_open(void)
{
	region *self = malloc(sizeof(region));

	*self = (region){{.region = self}, {&self->ring, &self->ring}, NULL, NULL};
	return &self->heap;
}

void
heap_close(wete_heap *heap)
{
	region *self = heap->region;

	while (self->deferred != NULL)
	{
		deferred first = *self->deferred;

		free(self->deferred);
		self->deferred = first.next;
		first.release(first.arg);
	}
	for (block *at = self->ring.next, *next; at != &self->ring; at = next)
	{
		next = at->next;
		free(at);
	}
	free(self);
}

/* The parent closes the child, unless it has ended by then. */
static void
end_child(void *arg)
{
	region **child = arg;

	if (*child != NULL)
		heap_close(&(*child)->heap);
	free(child);
}

void *
wete_host_begin_region(void *parent)
{
	region *self = heap_open()->region;

	self->place = malloc(sizeof(region *));
	*self->place = self;
	wete_host_defer(parent, end_child, self->place);
	return self;
}

void
wete_host_end_region(void *owner)
{
	region *self = owner;

	*self->place = NULL;
	heap_close(&self->heap);
}

wete_job
job_open(int threads)
{
	wete_heap *heap = heap_open();

	return (wete_job){heap, wete_pool_start(heap, threads),
					  wete_choose_kernels(WETE_SIMD_AVX512)};
}

void
ok(bool passed, const char *format, ...)
{
	va_list arguments;

	n_failed += !passed;
	printf("%sok %d - ", passed ? "" : "not ", ++n_tests);
	va_start(arguments, format);
	vprintf(format, arguments);
	va_end(arguments);
	printf("\n");
	(void) fflush(stdout);
}

int
done(void)
{
	printf("1..%d\n", n_tests);
	return n_failed > 0;
}

uint32_t
random_below(size_t n)
{
	return (uint32_t) (wete_random(1, n_drawn++) % n);
}

float
random_between(float low, float high)
{
	return low + (high - low) * wete_uniform(1, n_drawn++);
}

float *
random_floats(wete_heap *heap, size_t n, float low, float high)
{
	float *values = WETE_NEW(heap, float, n);

	for (size_t i = 0; i < n; i++)
		values[i] = random_between(low, high);
	return values;
}

void
note_error(double *worst, double found, double expected, double floor)
{
	double error = fabs(found - expected) / fmax(fabs(expected), floor);

	*worst = isnan(error) ? INFINITY : fmax(*worst, error);
}
