/*
 * blas.c
 *		Dense algebra, by OpenBLAS.
 */
#include <string.h>

/* Fedora and RHEL keep the header in a folder, and have no pkg-config file. */
#if __has_include(<openblas/cblas.h>)
#include <openblas/cblas.h>
#else
#include <cblas.h>
#endif

#include "base/blas.h"
#include "base/openblas.h"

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

static struct
{
	bool loaded;
	__typeof__(cblas_sgemm) *sgemm;
	__typeof__(cblas_ssyrk) *ssyrk;
	__typeof__(cblas_dgemm) *dgemm;
	__typeof__(cblas_dgemv) *dgemv;
	__typeof__(cblas_dsyrk) *dsyrk;
	__typeof__(cblas_dtrsm) *dtrsm;
	dsyevd_function *dsyevd;
	dpotrf_function *dpotrf;
	dgeqrf_function *dgeqrf;
	dorgqr_function *dorgqr;
} blas;

void
wete_blas_load(const wete_pool *pool)
{
	wete_openblas_prepare(wete_pool_size(pool));
	if (blas.loaded)
		return;
	blas.sgemm = wete_openblas_symbol("cblas_sgemm");
	blas.ssyrk = wete_openblas_symbol("cblas_ssyrk");
	blas.dgemm = wete_openblas_symbol("cblas_dgemm");
	blas.dgemv = wete_openblas_symbol("cblas_dgemv");
	blas.dsyrk = wete_openblas_symbol("cblas_dsyrk");
	blas.dtrsm = wete_openblas_symbol("cblas_dtrsm");
	blas.dsyevd = wete_openblas_symbol("dsyevd_");
	blas.dpotrf = wete_openblas_symbol("dpotrf_");
	blas.dgeqrf = wete_openblas_symbol("dgeqrf_");
	blas.dorgqr = wete_openblas_symbol("dorgqr_");
	blas.loaded = true;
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
	wete_openblas_enter();
	blas.sgemm(CblasRowMajor, sense(a.transposed), sense(b.transposed), (int) m,
			   (int) n, (int) k, 1, a.data, (int) a.stride, b.data,
			   (int) b.stride, keep, c, (int) n);
	wete_openblas_leave();
}

/* The BLAS gives one triangle, which is mirrored a few rows at a time. */
void
wete_multiply_rows(size_t n, size_t k, const float *a, float *c)
{
	const size_t band = 16;

	wete_openblas_enter();
	blas.ssyrk(CblasRowMajor, CblasLower, CblasNoTrans, (int) n, (int) k, 1, a,
			   (int) k, 0, c, (int) n);
	wete_openblas_leave();
	for (size_t first = 0; first < n; first += band)
		for (size_t j = 0, end = WETE_MIN(first + band, n); j < end; j++)
			for (size_t i = WETE_MAX(first, j); i < end; i++)
				c[j * n + i] = c[i * n + j];
}

void
wete_multiply_double(size_t m, size_t n, size_t k, double scale, wete_view a,
					 wete_view b, double keep, double *c, size_t stride)
{
	wete_openblas_enter();
	blas.dgemm(CblasRowMajor, sense(a.transposed), sense(b.transposed), (int) m,
			   (int) n, (int) k, scale, a.data, (int) a.stride, b.data,
			   (int) b.stride, keep, c, (int) stride);
	wete_openblas_leave();
}

void
wete_apply(size_t m, size_t n, wete_view a, const double *x, double *y)
{
	/*
	 * Some releases of OpenBLAS multiply y by zero instead of clearing it,
	 * which would keep a NaN that happened to be there.
	 */
	memset(y, 0, m * sizeof(double));
	wete_openblas_enter();
	blas.dgemv(CblasRowMajor, sense(a.transposed), (int) (a.transposed ? n : m),
			   (int) (a.transposed ? m : n), 1, a.data, (int) a.stride, x, 1, 1,
			   y, 1);
	wete_openblas_leave();
}

bool
wete_cholesky(size_t n, double *a, size_t stride)
{
	int info;

	wete_openblas_enter();
	blas.dpotrf("L", &(int){(int) n}, a, &(int){(int) stride}, &info, 1);
	wete_openblas_leave();
	return info == 0;
}

void
wete_solve_triangle(size_t m, size_t n, wete_view r, double *b, size_t stride)
{
	wete_openblas_enter();
	blas.dtrsm(CblasRowMajor, CblasLeft, CblasUpper, sense(r.transposed),
			   CblasNonUnit, (int) m, (int) n, 1, r.data, (int) r.stride, b,
			   (int) stride);
	wete_openblas_leave();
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

	wete_openblas_enter();
	blas.dgeqrf(&length, &count, a, &length, tau, tau + rows, &n_work, &info);
	wete_openblas_leave();
	wete_check_interrupts();
	wete_openblas_enter();
	blas.dorgqr(&length, &count, &count, a, &length, tau, tau + rows, &n_work,
				&info);
	wete_openblas_leave();
	wete_free(heap, tau);
}

void
wete_add_gram(size_t rows, size_t n, const double *a, double *gram)
{
	wete_openblas_enter();
	blas.dsyrk(CblasRowMajor, CblasUpper, CblasTrans, (int) n, (int) rows, 1, a,
			   (int) n, 1, gram, (int) n);
	wete_openblas_leave();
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
	wete_openblas_enter();
	blas.dsyevd("V", "L", &order, matrix, &order, values, work, &n_work,
				int_work, &n_int_work, &info, 1, 1);
	wete_openblas_leave();
	if (info != 0)
		wete_raise(WETE_DIVERGED, "could not find eigenvectors",
				   WETE_FORMAT("LAPACK's dsyevd returned %d.", info),
				   "Try another \"seed\".");
	wete_free(heap, work);
	wete_free(heap, int_work);
}
