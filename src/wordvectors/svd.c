/*
 * svd.c
 *		Word vectors from the corpus itself, by a randomised SVD.
 *
 * The matrix holds log(1 + count), divided by the square roots of its row's
 * and its column's sums.  Each sum has twice the mean added, or the leading
 * directions would go to rare words and tiny documents.
 */
#include <string.h>

#include "base/blas.h"
#include "model/infer.h"
#include "wordvectors/vectors.h"

/*
 * Halko, Martinsson and Tropp, "Finding Structure with Randomness", 2011,
 * advise about ten further directions.  One more is for drop_common().
 */
#define OVERSAMPLING 11

/* One fewer raises perplexity by 2%.  Twice as many lower it by under 1%. */
#define POWER_ITERATIONS 3

/* See above.  Purity is the same from 1 to 4. */
#define DEGREE_SMOOTHING 2

/*
 * The rows are in random order.  Of a large corpus, those with the first so
 * many entries serve for all but the last iteration.  That is some 20,000
 * posts, which show the main directions as well as any number.
 */
#define ENOUGH_ENTRIES ((size_t) 2 << 20)

/*
 * A direction counts by its singular value to a power, which is LEAST_POWER
 * plus POWER_WORDS over the words of a document.  Long documents have real
 * themes in their weak directions, and lose up to 2 points of purity at a power
 * of 1.  In short ones those are mostly chance.  The cap is for rows of a word
 * or two, which would be left with little but the strongest direction.
 */
#define LEAST_POWER 0.55
#define POWER_WORDS 3.5
#define MOST_POWER 1.25

/* An eigenvalue of a Gram matrix this far below the largest is rounding. */
#define NULL_RATIO 1e-10

typedef struct decomposition
{
	const wete_job *job;
	const wete_algebra *algebra;
	size_t width;
	wete_tall basis; /* V x width */
	wete_tall spare; /* V x width */
	wete_tall image; /* documents x width */
	double *vectors; /* of the last Gram matrix, by rising eigenvalue */
	double *values;
	float *turn;
} decomposition;

/* Replace sums with one over the root of each, smoothed. */
static void
invert_degrees(float *sums, size_t n, double total)
{
	for (size_t i = 0; i < n; i++)
		sums[i] = 1 / sqrtf(sums[i] +
							(float) (DEGREE_SMOOTHING * total / (double) n));
}

/* The matrix's values, and in common the direction that all words share. */
static float *
normalised_counts(wete_heap *heap, const wete_matrix *counts, float *common)
{
	float *values = WETE_NEW(heap, float, wete_entries(counts));
	float *rows = WETE_NEW0(heap, float, counts->n_rows);
	float *columns = WETE_NEW0(heap, float, counts->n_columns);
	double total = 0;

	for (size_t d = 0; d < counts->n_rows; d++)
	{
		wete_check_interrupts();
		for (size_t e = counts->start[d]; e < counts->start[d + 1]; e++)
		{
			values[e] = wete_damp(counts->value[e]);
			rows[d] += values[e];
			columns[counts->column[e]] += values[e];
		}
		total += rows[d];
	}
	memcpy(common, columns, counts->n_columns * sizeof(float));
	invert_degrees(rows, counts->n_rows, total);
	invert_degrees(columns, counts->n_columns, total);
	for (size_t v = 0; v < counts->n_columns; v++)
		common[v] *= columns[v];
	for (size_t d = 0; d < counts->n_rows; d++)
	{
		wete_poll(d);
		for (size_t e = counts->start[d]; e < counts->start[d + 1]; e++)
			values[e] *= rows[d] * columns[counts->column[e]];
	}
	wete_free(heap, rows);
	wete_free(heap, columns);
	return values;
}

/*
 * Diagonalise x'x, and make the columns of turn its eigenvectors, the largest
 * first, each times its eigenvalue to a power.  Returns the rank of x; the
 * columns past that are zero.
 */
static size_t
diagonalise(decomposition *self, wete_tall x, double power)
{
	size_t n = self->width;
	size_t rank = 0;

	self->algebra->gram(self->job, x, self->vectors);
	wete_eigen(self->job->heap, n, self->vectors, self->values);
	memset(self->turn, 0, n * n * sizeof(float));
	for (; rank < n &&
		   self->values[n - 1 - rank] > NULL_RATIO * self->values[n - 1];
		 rank++)
	{
		double scale = pow(self->values[n - 1 - rank], power);

		for (size_t i = 0; i < n; i++)
			self->turn[i * n + rank] =
				(float) (scale * self->vectors[(n - 1 - rank) * n + i]);
	}
	return rank;
}

/*
 * Take out of n columns the one direction that tells only how common a word
 * is, by reflecting it onto the last.  It is nearly the first singular vector,
 * except when the corpus falls into parts that share no words: dropping that
 * vector would then erase one of the parts.
 */
static void
drop_common(const wete_job *job, wete_word_table vectors, size_t n_words,
			const float *common, size_t n)
{
	const wete_kernels *kernels = job->kernels;
	float *mirror = WETE_NEW0(job->heap, float, vectors.width);

	kernels->combine(mirror, vectors.width, vectors.rows, vectors.width, common,
					 n_words);
	wete_set_length(kernels, mirror, n, 1);
	mirror[n - 1] += mirror[n - 1] < 0 ? -1 : 1;
	wete_set_length(kernels, mirror, n, sqrtf(2));
	for (size_t v = 0; v < n_words; v++)
	{
		float *row = vectors.rows + v * vectors.width;
		float along = kernels->dot(row, mirror, n);

		wete_poll(v);
		for (size_t i = 0; i < n - 1; i++)
			row[i] -= along * mirror[i];
		memset(row + n - 1, 0, (vectors.width - n + 1) * sizeof(float));
	}
	wete_free(job->heap, mirror);
}

static double
value_power(const wete_matrix *matrix)
{
	double length = (double) wete_entries(matrix) / (double) matrix->n_rows;

	return fmin(LEAST_POWER + POWER_WORDS / length, MOST_POWER);
}

static wete_matrix
first_rows(const wete_matrix *matrix)
{
	wete_matrix part = *matrix;

	if (wete_entries(matrix) > 2 * ENOUGH_ENTRIES)
		part.n_rows =
			wete_slices(matrix->n_rows * ENOUGH_ENTRIES, wete_entries(matrix));
	return part;
}

/* The image of the basis under some rows that are on the device. */
static wete_tall
project(const decomposition *self, wete_matrix forward)
{
	wete_tall image = self->image;

	image.rows = forward.n_rows;
	self->algebra->sparse_product(self->job, image, forward, self->basis,
								  false);
	return image;
}

static void
iterate(decomposition *self, const wete_matrix *matrix, wete_matrix forward,
		int from, int to)
{
	const wete_job *job = self->job;
	const wete_algebra *algebra = self->algebra;
	wete_matrix transposed = wete_transpose(job->heap, matrix);
	wete_matrix backward = algebra->share(job, &transposed);

	for (int i = from; i < to; i++)
	{
		wete_progress(WETE_PHASE_WORD_VECTORS, (uint64_t) i, POWER_ITERATIONS);
		algebra->sparse_product(job, self->spare, backward,
								project(self, forward), false);
		diagonalise(self, self->spare, -0.5);
		algebra->product(job, self->basis, self->spare, self->turn);
	}
	algebra->unshare(job, backward);
	wete_free_matrix(job->heap, &transposed);
}

/* Leave in spare the right singular vectors, weighted by their values. */
static size_t
decompose(decomposition *self, const wete_matrix *matrix)
{
	const wete_job *job = self->job;
	const wete_algebra *algebra = self->algebra;
	wete_matrix part = first_rows(matrix);
	wete_matrix forward = algebra->share(job, &part);
	bool is_all = part.n_rows == matrix->n_rows;
	size_t rank;

	iterate(self, &part, forward, 0, POWER_ITERATIONS - !is_all);
	if (!is_all)
	{
		wete_matrix whole = algebra->share(job, matrix);

		iterate(self, matrix, whole, POWER_ITERATIONS - 1, POWER_ITERATIONS);
		algebra->unshare(job, whole);
	}
	rank = diagonalise(self, project(self, forward), value_power(matrix) / 2);
	algebra->product(job, self->spare, self->basis, self->turn);
	algebra->unshare(job, forward);
	return rank;
}

size_t
wete_svd_memory(const wete_matrix *counts, size_t dimensions)
{
	size_t width = wete_padded(dimensions + OVERSAMPLING);

	return sizeof(float) * (3 * wete_entries(counts) +
							(2 * counts->n_columns + counts->n_rows) * width +
							24 * width * width);
}

double
wete_svd_work(const wete_matrix *counts, size_t dimensions)
{
	size_t width = wete_padded(dimensions + OVERSAMPLING);
	wete_matrix part = first_rows(counts);
	size_t dense = (2 * POWER_ITERATIONS + 1) * counts->n_columns + part.n_rows;

	return (double) width *
		   (double) ((2 * POWER_ITERATIONS - 1) * wete_entries(&part) +
					 2 * wete_entries(counts) + dense * width);
}

wete_word_table
wete_corpus_vectors(const wete_job *job, const wete_algebra *algebra,
					const wete_matrix *counts, size_t dimensions, uint64_t seed)
{
	wete_heap *heap = job->heap;
	size_t words = counts->n_columns;
	size_t width = wete_padded(WETE_MIN(dimensions, words) + OVERSAMPLING);
	uint32_t key = wete_random_key(seed, WETE_STREAM_BASIS);
	float *common = WETE_NEW(heap, float, words);
	wete_matrix matrix =
		wete_with_values(counts, normalised_counts(heap, counts, common));
	wete_word_table vectors = {0, width, WETE_NEW(heap, float, words *width)};
	decomposition self = {.job = job, .algebra = algebra, .width = width};
	size_t kept;

	wete_blas_load(job->pool);
	wete_fill_uniform(job, vectors.rows, words, width, width, 1, key);
	self.basis = algebra->create(job, words, width, vectors.rows);
	self.spare = algebra->create(job, words, width, NULL);
	self.image = algebra->create(job, counts->n_rows, width, NULL);
	self.vectors = WETE_NEW(heap, double, (width + 1) * width);
	self.values = self.vectors + width * width;
	self.turn = WETE_NEW(heap, float, width *width);

	kept = decompose(&self, &matrix);
	kept = WETE_MIN(kept, dimensions + 1);
	algebra->read(job, self.spare, words, vectors.rows);
	if (kept > 1)
		drop_common(job, vectors, words, common, kept);
	vectors.dimensions = WETE_MAX(kept, 2) - 1;

	algebra->destroy(job, self.basis);
	algebra->destroy(job, self.spare);
	algebra->destroy(job, self.image);
	wete_free(heap, self.vectors);
	wete_free(heap, self.turn);
	wete_free(heap, matrix.value);
	wete_free(heap, common);
	return vectors;
}
