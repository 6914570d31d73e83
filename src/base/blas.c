/*
 * blas.c
 *		Dense algebra, by OpenBLAS.
 *
 * The library is opened on first use and not linked, because its pthread
 * build starts threads as it loads, which would take the backend's signals.
 *
 * Each call in progress needs one of OpenBLAS's buffers.  It maps a new one
 * when all are in use, and if the system refuses it tries again for ever, where
 * no cancel can reach it.  So we have it map them beforehand, each once we have
 * seen that there is room, and never run more calls at once than it has
 * buffers.
 */
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include <cblas.h>

#include "base/blas.h"
#include "base/limits.h"

#ifndef WETE_OPENBLAS
#define WETE_OPENBLAS "libopenblas.so.0"
#endif

/* LAPACK is Fortran: the last two arguments are the lengths of the strings. */
typedef void dsyevd_function(const char *job, const char *triangle,
							 const int *n, double *a, const int *stride,
							 double *values, double *work, const int *n_work,
							 int *int_work, const int *n_int_work, int *info,
							 size_t job_length, size_t triangle_length);
typedef void dpotrf_function(const char *triangle, const int *n, double *a,
							 const int *stride, int *info,
							 size_t triangle_length);
typedef void dgeqrf_function(const int *m, const int *n, double *a,
							 const int *stride, double *tau, double *work,
							 const int *n_work, int *info);
typedef void dorgqr_function(const int *m, const int *n, const int *k,
							 double *a, const int *stride, const double *tau,
							 double *work, const int *n_work, int *info);

/* Work space for each column of a QR factorisation: LAPACK's block or more. */
#define QR_BLOCK 64

/* A buffer takes 128 MB of address space and a page or two, or less. */
#define BUFFER_BYTES ((size_t) 129 << 20)

static struct
{
	bool loaded;
	int threading; /* OPENBLAS_SEQUENTIAL, _THREAD or _OPENMP */
	__typeof__(cblas_sgemm) *sgemm;
	__typeof__(cblas_dgemm) *dgemm;
	__typeof__(cblas_dgemv) *dgemv;
	__typeof__(cblas_dsyrk) *dsyrk;
	__typeof__(cblas_dtrsm) *dtrsm;
	__typeof__(openblas_set_num_threads) *set_threads;
	dsyevd_function *dsyevd;
	dpotrf_function *dpotrf;
	dgeqrf_function *dgeqrf;
	dorgqr_function *dorgqr;
	void *(*take_buffer)(int unused);
	void (*give_back_buffer)(void *buffer);

	size_t n_buffers;
	sem_t free_buffers;
} blas;

static pthread_mutex_t openmp_lock = PTHREAD_MUTEX_INITIALIZER;

static void
fail_to_load(void)
{
	wete_raise(WETE_SYSTEM, "could not load OpenBLAS",
			   WETE_FORMAT("The loader said: %s.", dlerror()),
			   "Install OpenBLAS, with its LAPACK, on the server.");
}

static void *
symbol(void *library, const char *name)
{
	void *address = dlsym(library, name);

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

/* Set a variable unless the administrator has; say whether we did. */
static bool
suggest(const char *variable, const char *value)
{
	return value != NULL && getenv(variable) == NULL &&
		   setenv(variable, value, 0) == 0;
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

static void
open_library(void)
{
	__typeof__(openblas_get_parallel) *get_threading;
	bool set_threads;
	bool set_core;
	sigset_t mask;
	void *library;

	/* The OpenMP build maps a buffer as it loads. */
	if (!room_for_buffer())
		no_room();

	set_threads = suggest("OPENBLAS_NUM_THREADS", "1");
	set_core = suggest("OPENBLAS_CORETYPE", core_type());
	wete_block_signals(&mask);
	library = dlopen(WETE_OPENBLAS, RTLD_NOW | RTLD_LOCAL);
	wete_restore_signals(&mask);
	if (set_threads)
		unsetenv("OPENBLAS_NUM_THREADS");
	if (set_core)
		unsetenv("OPENBLAS_CORETYPE");
	if (library == NULL)
		fail_to_load();

	get_threading = symbol(library, "openblas_get_parallel");
	blas.threading = get_threading();
	blas.sgemm = symbol(library, "cblas_sgemm");
	blas.dgemm = symbol(library, "cblas_dgemm");
	blas.dgemv = symbol(library, "cblas_dgemv");
	blas.dsyrk = symbol(library, "cblas_dsyrk");
	blas.dtrsm = symbol(library, "cblas_dtrsm");
	blas.dsyevd = symbol(library, "dsyevd_");
	blas.dpotrf = symbol(library, "dpotrf_");
	blas.dgeqrf = symbol(library, "dgeqrf_");
	blas.dorgqr = symbol(library, "dorgqr_");
	blas.set_threads = symbol(library, "openblas_set_num_threads");
	blas.take_buffer = symbol(library, "blas_memory_alloc");
	blas.give_back_buffer = symbol(library, "blas_memory_free");
	blas.set_threads(1);
	sem_init(&blas.free_buffers, 0, 0);
	blas.loaded = true;
}

void
wete_blas_load(const wete_pool *pool)
{
	if (!blas.loaded)
		open_library();

	/*
	 * The sequential build is not thread-safe, so it gets one call at a time.
	 */
	map_buffers(blas.threading == OPENBLAS_SEQUENTIAL ? 1
													  : wete_pool_size(pool));
}

/* These two bracket each call. */
static void
enter(void)
{
	assert(blas.n_buffers > 0);
	while (sem_wait(&blas.free_buffers) != 0)
		continue; /* a signal came */

	/* The OpenMP build keeps a thread count for each calling thread. */
	if (blas.threading == OPENBLAS_OPENMP)
	{
		pthread_mutex_lock(&openmp_lock);
		blas.set_threads(1);
		pthread_mutex_unlock(&openmp_lock);
	}
}

static void
leave(void)
{
	sem_post(&blas.free_buffers);
}

static enum CBLAS_TRANSPOSE
sense(bool transposed)
{
	return transposed ? CblasTrans : CblasNoTrans;
}

void
wete_multiply(size_t m, size_t n, size_t k, wete_operand a, wete_operand b,
			  float keep, float *c)
{
	enter();
	blas.sgemm(CblasRowMajor, sense(a.transposed), sense(b.transposed), (int) m,
			   (int) n, (int) k, 1, a.data, (int) a.stride, b.data,
			   (int) b.stride, keep, c, (int) n);
	leave();
}

void
wete_multiply_double(size_t m, size_t n, size_t k, double scale, wete_view a,
					 wete_view b, double keep, double *c, size_t stride)
{
	enter();
	blas.dgemm(CblasRowMajor, sense(a.transposed), sense(b.transposed), (int) m,
			   (int) n, (int) k, scale, a.data, (int) a.stride, b.data,
			   (int) b.stride, keep, c, (int) stride);
	leave();
}

void
wete_apply(size_t m, size_t n, wete_view a, const double *x, double *y)
{
	/*
	 * Some releases of OpenBLAS multiply y by zero instead of clearing it,
	 * which would keep a NaN that happened to be there.
	 */
	memset(y, 0, m * sizeof(double));
	enter();
	blas.dgemv(CblasRowMajor, sense(a.transposed), (int) (a.transposed ? n : m),
			   (int) (a.transposed ? m : n), 1, a.data, (int) a.stride, x, 1, 1,
			   y, 1);
	leave();
}

bool
wete_cholesky(size_t n, double *a, size_t stride)
{
	int info;

	enter();
	blas.dpotrf("L", &(int){(int) n}, a, &(int){(int) stride}, &info, 1);
	leave();
	return info == 0;
}

void
wete_solve_triangle(size_t m, size_t n, wete_view r, double *b, size_t stride)
{
	enter();
	blas.dtrsm(CblasRowMajor, CblasLeft, CblasUpper, sense(r.transposed),
			   CblasNonUnit, (int) m, (int) n, 1, r.data, (int) r.stride, b,
			   (int) stride);
	leave();
}

/* Householder's method, which succeeds whatever the rank. */
void
wete_orthonormalise_rows(wete_heap *heap, size_t rows, size_t n, double *a)
{
	int length = (int) n;
	int count = (int) rows;
	int n_work = QR_BLOCK * count;
	double *tau = WETE_NEW(heap, double, rows + (size_t) n_work);
	int info;

	enter();
	blas.dgeqrf(&length, &count, a, &length, tau, tau + rows, &n_work, &info);
	leave();
	wete_check_interrupts();
	enter();
	blas.dorgqr(&length, &count, &count, a, &length, tau, tau + rows, &n_work,
				&info);
	leave();
	wete_free(heap, tau);
}

void
wete_add_gram(size_t rows, size_t n, const double *a, double *gram)
{
	enter();
	blas.dsyrk(CblasRowMajor, CblasUpper, CblasTrans, (int) n, (int) rows, 1, a,
			   (int) n, 1, gram, (int) n);
	leave();
}

void
wete_eigen(wete_heap *heap, size_t n, double *matrix, double *values)
{
	int order = (int) n;
	int n_work = 1 + 6 * order + 2 * order * order;
	int n_int_work = 3 + 5 * order;
	double *work = WETE_NEW(heap, double, (size_t) n_work);
	int *int_work = WETE_NEW(heap, int, (size_t) n_int_work);
	int info;

	/* To Fortran our upper triangle is the lower, and our rows are columns. */
	enter();
	blas.dsyevd("V", "L", &order, matrix, &order, values, work, &n_work,
				int_work, &n_int_work, &info, 1, 1);
	leave();
	if (info != 0)
		wete_raise(WETE_DIVERGED, "could not find eigenvectors",
				   WETE_FORMAT("LAPACK's dsyevd returned %d.", info),
				   "Try another \"seed\".");
	wete_free(heap, work);
	wete_free(heap, int_work);
}
