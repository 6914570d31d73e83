/*
 * openblas.c
 *		Loading OpenBLAS, and sharing it with the rest of the process.
 *
 * The library is opened on first use and not linked, because its pthread
 * build starts threads as it loads, which would take the backend's signals.
 *
 * A NumPy under PL/Python may use the same copy of the library, and may load
 * before us or after.  So its threads are off only while one of our calls runs.
 *
 * Each call in progress needs one of OpenBLAS's buffers.  It maps a new one
 * when all are in use, and if the system refuses it tries again for ever, where
 * no cancel can reach it.  So we have it map them beforehand, each once we have
 * seen that there is room, and never run more calls at once than it has
 * buffers.
 *
 * OpenBLAS's public functions can do neither, so some symbols here are internal
 * ones.  test/shell/numpy.sh and limits.sh fail if they stop working.
 */
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/limits.h"
#include "base/openblas.h"
#include "base/pool.h"

/*
 * The names to try, best first.  Fedora and RHEL give the plain name to the
 * sequential build, and add "p" for pthreads and "o" for OpenMP.
 */
#ifndef WETE_OPENBLAS
#define WETE_OPENBLAS \
	"libopenblasp.so.0", "libopenblaso.so.0", "libopenblas.so.0"
#endif

#define THREADS_VARIABLE "OPENBLAS_NUM_THREADS"
#define CORE_VARIABLE "OPENBLAS_CORETYPE"

/* A buffer takes 128 MB of address space and a page or two, or less. */
#define BUFFER_BYTES ((size_t) 129 << 20)

/* What openblas_get_parallel() returns. */
enum
{
	SEQUENTIAL,
	PTHREADS,
	OPENMP
};

static struct
{
	void *library;
	bool is_ready;
	int threading;

	void *(*take_buffer)(int unused);
	void (*give_back_buffer)(void *buffer);
	size_t n_buffers;
	sem_t free_buffers;

	/*
	 * The pthread build has one count of threads for the process.  We write it
	 * directly, because openblas_set_num_threads() would start the threads.
	 */
	int *threads;
	int usual_threads; /* its value outside our calls */
	int n_calls;	   /* of ours, in progress */

	/* The OpenMP build follows OpenMP's count, of which each thread has one. */
	int (*get_openmp_threads)(void);
	void (*set_openmp_threads)(int threads);
} blas;

static pthread_mutex_t threads_lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local int usual_openmp_threads;

static void
fail_to_load(void)
{
	wete_raise(WETE_SYSTEM, "could not load OpenBLAS",
			   WETE_FORMAT("The loader said: %s.", dlerror()),
			   "Install OpenBLAS, with its LAPACK, on the server.");
}

void *
wete_openblas_symbol(const char *name)
{
	void *address = dlsym(blas.library, name);

	if (address == NULL)
		fail_to_load();
	return address;
}

/*
 * OpenBLAS picks kernels by CPU model, and falls back to SSE3 on a model newer
 * than itself.  Name the kernels that suit the CPU's features instead.
 */
static const char *
core_type(void)
{
#ifdef __x86_64__
	if (__builtin_cpu_supports("avx512vl") &&
		__builtin_cpu_supports("avx512bw") &&
		__builtin_cpu_supports("avx512dq"))
		return "SkylakeX";
	if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
		return "Haswell";
#endif
	return NULL;
}

static bool
room_for_buffer(void)
{
	void *trial = mmap(NULL, BUFFER_BYTES, PROT_READ | PROT_WRITE,
					   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	return trial != MAP_FAILED && munmap(trial, BUFFER_BYTES) == 0;
}

static void
no_room(void)
{
	wete_raise(
		WETE_NO_MEMORY, "out of memory",
		"OpenBLAS needs 128 MB of address space, and the system refused it.",
		"Raise the server's limit on address space (\"ulimit -v\"), or "
		"free memory on it.");
}

/* With fewer buffers than threads, the threads take turns. */
static void
map_buffers(size_t wanted)
{
	void *held[WETE_MAX_THREADS];
	size_t n = 0;

	assert(wanted <= WETE_MAX_THREADS);
	while (n < wanted && (n < blas.n_buffers || room_for_buffer()))
		held[n++] = blas.take_buffer(0);
	for (size_t i = 0; i < n; i++)
		blas.give_back_buffer(held[i]);
	for (; blas.n_buffers < n; blas.n_buffers++)
		sem_post(&blas.free_buffers);
	if (blas.n_buffers == 0)
		no_room();
}

/*
 * Returns false if something else in the process had loaded it already.  Only
 * the environment can steer the library as it loads, so that is changed for the
 * while.  An administrator's choice of kernels beats ours.
 */
static bool
open_library(void)
{
	static const char *const names[] = {WETE_OPENBLAS, NULL};
	const char *threads = getenv(THREADS_VARIABLE);
	const char *core = getenv(CORE_VARIABLE) ? NULL : core_type();
	bool is_first = false;
	sigset_t mask;

	threads = threads ? WETE_FORMAT("%s", threads) : NULL;
	if (setenv(THREADS_VARIABLE, "1", true) != 0)
		no_room();
	if (core != NULL)
		setenv(CORE_VARIABLE, core, true);
	wete_block_signals(&mask);
	for (size_t i = 0; names[i] != NULL && blas.library == NULL; i++)
	{
		blas.library = dlopen(names[i], RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
		is_first = blas.library == NULL;
		if (is_first)
			blas.library = dlopen(names[i], RTLD_NOW | RTLD_LOCAL);
	}
	wete_restore_signals(&mask);
	if (core != NULL)
		unsetenv(CORE_VARIABLE);
	if (threads != NULL)
		setenv(THREADS_VARIABLE, threads, true);
	else
		unsetenv(THREADS_VARIABLE);
	if (blas.library == NULL)
		fail_to_load();
	return is_first;
}

/*
 * The pthread build has loaded with one thread.  Have it count its threads
 * again from the real environment, and leave it as it leaves itself after a
 * fork: it starts them when a call first wants them, which none of ours does.
 */
static void
allow_threads_later(void)
{
	int (*stop_threads)(void) = wete_openblas_symbol("blas_thread_shutdown_");
	void (*read_environment)(void) = wete_openblas_symbol("openblas_read_env");
	int (*count_threads)(void) = wete_openblas_symbol("blas_get_cpu_number");
	int *counted = wete_openblas_symbol("blas_num_threads");

	stop_threads();
	read_environment();
	*counted = 0;
	count_threads();
}

static void
load(void)
{
	int (*get_threading)(void);
	bool is_first;

	/* The OpenMP build maps a buffer as it loads. */
	if (!room_for_buffer())
		no_room();

	is_first = open_library();
	get_threading = wete_openblas_symbol("openblas_get_parallel");
	blas.threading = get_threading();
	blas.take_buffer = wete_openblas_symbol("blas_memory_alloc");
	blas.give_back_buffer = wete_openblas_symbol("blas_memory_free");
	if (blas.threading == PTHREADS)
	{
		blas.threads = wete_openblas_symbol("blas_cpu_number");
		if (is_first)
			allow_threads_later();
	}
	else if (blas.threading == OPENMP)
	{
		blas.get_openmp_threads = wete_openblas_symbol("omp_get_max_threads");
		blas.set_openmp_threads = wete_openblas_symbol("omp_set_num_threads");
	}
	sem_init(&blas.free_buffers, 0, 0);
	blas.is_ready = true;
}

void
wete_openblas_prepare(size_t threads)
{
	if (!blas.is_ready)
		load();

	/* The sequential build is not thread-safe, so it gets a call at a time. */
	map_buffers(blas.threading == SEQUENTIAL ? 1 : threads);
}

void
wete_openblas_enter(void)
{
	assert(blas.n_buffers > 0);
	while (sem_wait(&blas.free_buffers) != 0)
		continue; /* a signal came */

	if (blas.threading == PTHREADS)
	{
		pthread_mutex_lock(&threads_lock);
		if (blas.n_calls++ == 0)
		{
			blas.usual_threads = *blas.threads;
			*blas.threads = 1;
		}
		pthread_mutex_unlock(&threads_lock);
	}
	else if (blas.threading == OPENMP)
	{
		usual_openmp_threads = blas.get_openmp_threads();
		blas.set_openmp_threads(1);
	}
}

void
wete_openblas_leave(void)
{
	if (blas.threading == PTHREADS)
	{
		pthread_mutex_lock(&threads_lock);
		if (--blas.n_calls == 0)
			*blas.threads = blas.usual_threads;
		pthread_mutex_unlock(&threads_lock);
	}
	else if (blas.threading == OPENMP)
		blas.set_openmp_threads(usual_openmp_threads);
	sem_post(&blas.free_buffers);
}
