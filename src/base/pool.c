/*
 * pool.c
 *		Threads that share the turns of a loop.
 *
 * The caller opens a round and works in it like any other thread.  Workers
 * join as they wake, and the round ends when those that joined have left, so
 * a worker that gets no CPU holds nobody up.  A training step has several
 * rounds of well under a millisecond: threads spin briefly before they sleep.
 */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>
#ifdef __x86_64__
#include <pmmintrin.h>
#endif

#include "base/limits.h"
#include "base/pool.h"

/* A step has few more slices than this, and the server has other work. */
#define DEFAULT_THREADS 8

/* Yields before a thread sleeps: about the gap between a step's rounds. */
#define SPINS 400

typedef struct worker
{
	wete_pool *pool;
	size_t number;
	pthread_t thread;
} worker;

struct wete_pool
{
	size_t n_workers;
	worker workers[WETE_MAX_THREADS];

	/* The loop in hand; written only between rounds. */
	wete_task task;
	void *arg;
	size_t n;
	size_t grain;
	atomic_size_t next_slice;

	/* These change under the lock, but the atomic ones are read without. */
	pthread_mutex_t lock;
	pthread_cond_t opened;
	pthread_cond_t emptied;
	atomic_uint round;
	atomic_uint joined;
	bool open;
	bool stopping;
};

void
wete_block_signals(sigset_t *previous)
{
	sigset_t all;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, previous);
}

void
wete_restore_signals(const sigset_t *previous)
{
	pthread_sigmask(SIG_SETMASK, previous, NULL);
}

/* Take slices until none is left or an interrupt arrives, but at least one. */
static void
take_slices(wete_pool *pool, size_t thread)
{
#ifdef __x86_64__
	/* Adam's moments decay into denormals, which x86 is very slow on. */
	unsigned int mode = _mm_getcsr();

	_mm_setcsr(mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
	do
	{
		size_t number = atomic_fetch_add(&pool->next_slice, 1);
		size_t begin = number * pool->grain;

		if (begin >= pool->n)
			break;
		pool->task(pool->arg,
				   (wete_slice){begin, WETE_MIN(begin + pool->grain, pool->n),
								number, thread});
	} while (!wete_interrupt_pending());
#ifdef __x86_64__
	_mm_setcsr(mode);
#endif
}

static void *
work(void *arg)
{
	worker *self = arg;
	wete_pool *pool = self->pool;
	unsigned int seen = 0;
	bool stopping = false;

	while (!stopping)
	{
		for (int i = 0; i < SPINS && pool->round == seen; i++)
			sched_yield();

		pthread_mutex_lock(&pool->lock);
		while (pool->round == seen)
			pthread_cond_wait(&pool->opened, &pool->lock);
		seen = pool->round;
		stopping = pool->stopping;
		if (pool->open)
		{
			pool->joined++;
			pthread_mutex_unlock(&pool->lock);
			take_slices(pool, self->number);
			pthread_mutex_lock(&pool->lock);
			if (--pool->joined == 0)
				pthread_cond_signal(&pool->emptied);
		}
		pthread_mutex_unlock(&pool->lock);
	}
	return NULL;
}

/* Wake the workers, either to join a round or to end. */
static void
wake_workers(wete_pool *pool, bool stopping)
{
	pthread_mutex_lock(&pool->lock);
	pool->open = !stopping;
	pool->stopping = stopping;
	pool->round++;
	pthread_cond_broadcast(&pool->opened);
	pthread_mutex_unlock(&pool->lock);
}

static void
close_round(wete_pool *pool)
{
	for (int i = 0; i < SPINS && pool->joined > 0; i++)
		sched_yield();

	pthread_mutex_lock(&pool->lock);
	pool->open = false;
	while (pool->joined > 0)
		pthread_cond_wait(&pool->emptied, &pool->lock);
	pthread_mutex_unlock(&pool->lock);
}

void
wete_parallel(wete_pool *pool, size_t n, size_t grain, wete_task task,
			  void *arg)
{
	bool shared = pool->n_workers > 0 && n > grain;

	assert(grain > 0);
	pool->task = task;
	pool->arg = arg;
	pool->n = n;
	pool->grain = grain;
	pool->next_slice = 0;
	while (pool->next_slice * grain < n)
	{
		if (shared)
			wake_workers(pool, false);
		take_slices(pool, 0);
		if (shared)
			close_round(pool);
		wete_check_interrupts();
	}
}

static void
stop(void *arg)
{
	wete_pool *pool = arg;

	wake_workers(pool, true);
	for (size_t i = 0; i < pool->n_workers; i++)
		pthread_join(pool->workers[i].thread, NULL);
}

static int
usable_cores(void)
{
#ifdef CPU_COUNT
	cpu_set_t cores;

	if (sched_getaffinity(0, sizeof(cores), &cores) == 0)
		return CPU_COUNT(&cores);
#endif
	return (int) sysconf(_SC_NPROCESSORS_ONLN);
}

int
wete_default_threads(void)
{
	return WETE_MIN(usable_cores(), DEFAULT_THREADS);
}

wete_pool *
wete_pool_start(wete_heap *heap, int threads)
{
	wete_pool *pool = WETE_NEW(heap, wete_pool, 1);
	sigset_t mask;

	*pool = (wete_pool){.lock = PTHREAD_MUTEX_INITIALIZER,
						.opened = PTHREAD_COND_INITIALIZER,
						.emptied = PTHREAD_COND_INITIALIZER};
	wete_host_defer(heap->region, stop, pool);

	/* If the system refuses a thread, fewer give the same result. */
	wete_block_signals(&mask);
	for (int i = 1; i < WETE_MIN(threads, WETE_MAX_THREADS); i++)
	{
		worker *next = &pool->workers[pool->n_workers];

		next->pool = pool;
		next->number = (size_t) i;
		if (pthread_create(&next->thread, NULL, work, next) != 0)
			break;
		pool->n_workers++;
	}
	wete_restore_signals(&mask);
	return pool;
}

size_t
wete_pool_size(const wete_pool *pool)
{
	return pool->n_workers + 1;
}
