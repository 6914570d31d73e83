/*
 * threads.cc
 *		The threads of a block, as coroutines.
 *
 * A warp runs until it meets a barrier before the next warp starts, so code
 * that lacks a barrier reads stale values.  Running in reverse catches the
 * other half of such races.
 *
 * setcontext() makes a system call, and a step switches a million times.  So
 * it only starts each coroutine, and the compiler's own setjmp does the rest.
 * This file is built without sanitizers, which cannot follow either.
 */
#include <ucontext.h>

#include "emulation.h"

/* A caller must assume that these change any register and any memory. */
#if __has_attribute(noipa)
#define OPAQUE __attribute__((noipa))
#else
#define OPAQUE __attribute__((noinline))
#endif

constexpr unsigned WARP = 32;
constexpr unsigned MAX_THREADS = 256;
constexpr size_t STACK_SIZE = (size_t) 128 << 10;

enum stop
{
	AT_SHUFFLE,
	AT_BARRIER,
	AT_END
};

struct coroutine
{
	bool started;
	void *place[5]; /* for __builtin_setjmp() */
	stop stopped;
	unsigned n_shuffles;
	uint32_t offered[2]; /* a lane may be one shuffle ahead of another */
};

dim3 blockIdx;
dim3 threadIdx;

static coroutine coroutines[MAX_THREADS];
static void *scheduler[5];
static const work *body;

/* An odd stride keeps the stacks' tops out of each other's cache sets. */
alignas(16) static char stacks[MAX_THREADS][STACK_SIZE + 1088];

[[noreturn]] OPAQUE static void
jump(void **place)
{
	__builtin_longjmp(place, 1);
}

OPAQUE static void
pause_at(stop reason)
{
	coroutines[threadIdx.x].stopped = reason;
	if (__builtin_setjmp(coroutines[threadIdx.x].place) == 0)
		jump(scheduler);
}

static void
serve()
{
	for (;;)
	{
		coroutines[threadIdx.x].n_shuffles = 0;
		(*body)();
		pause_at(AT_END);
	}
}

OPAQUE static void
start(unsigned thread)
{
	ucontext_t context;

	coroutines[thread].started = true;
	getcontext(&context);
	context.uc_stack.ss_sp = stacks[thread];
	context.uc_stack.ss_size = sizeof(stacks[thread]);
	context.uc_link = NULL;
	makecontext(&context, serve, 0);
	setcontext(&context);
}

OPAQUE static stop
resume(unsigned thread)
{
	threadIdx.x = thread;
	if (__builtin_setjmp(scheduler) == 0)
	{
		if (!coroutines[thread].started)
			start(thread);
		jump(coroutines[thread].place);
	}
	return coroutines[threadIdx.x].stopped;
}

void
__syncthreads()
{
	pause_at(AT_BARRIER);
}

uint32_t
__shfl_xor_sync(unsigned lanes, uint32_t value, int distance)
{
	unsigned turn = coroutines[threadIdx.x].n_shuffles++ % 2;

	REQUIRE(lanes == 0xffffffff && (unsigned) distance < WARP);
	coroutines[threadIdx.x].offered[turn] = value;
	pause_at(AT_SHUFFLE);
	return coroutines[threadIdx.x ^ distance].offered[turn];
}

/* Call advance(i) for 0 .. n - 1, which must all stop at the same thing. */
template <typename Advance>
static stop
together(unsigned n, bool reverse, Advance advance)
{
	stop first = advance(reverse ? n - 1 : 0);

	for (unsigned i = 1; i < n; i++)
		REQUIRE(advance(reverse ? n - 1 - i : i) == first);
	return first;
}

void
run_grid(unsigned blocks, unsigned threads, bool reverse, const work &thread)
{
	auto advance_warp = [=](unsigned warp)
	{
		auto advance = [=](unsigned lane)
		{ return resume(warp * WARP + lane); };
		stop stopped;

		do
			stopped = together(WARP, reverse, advance);
		while (stopped == AT_SHUFFLE);
		return stopped;
	};

	REQUIRE(threads % WARP == 0 && threads <= MAX_THREADS);
	body = &thread;
	for (unsigned i = 0; i < blocks; i++)
	{
		blockIdx.x = reverse ? blocks - 1 - i : i;
		while (together(threads / WARP, reverse, advance_warp) != AT_END)
			;
	}
}
