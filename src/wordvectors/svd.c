/*
 * svd.c
 *		Word vectors from the corpus itself, by a randomised SVD.
 *
 * The matrix holds log(1 + count), divided by the square roots of its row's
 * and its column's sums.  Each sum has twice the mean added, or the leading
 * directions would go to rare words and tiny documents.
 *
 * Call it A.  A random basis is multiplied by A'A a few times, which draws it
 * toward A's leading right singular vectors.  Before the last time it is made
 * orthonormal, so that the result's own singular values are A's, squared.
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
 * The matrix is made a block of rows at a time, with about so many entries.
 * The rows are in random order, so the first block serves for all but the last
 * iteration.  It is some 20,000 posts, which show the main directions as well
 * as any number.  A corpus of up to twice that is one block.
 */
#define BLOCK_ENTRIES ((size_t) 2 << 20)

/*
 * A block is made in parts of about so many entries, or so many for each word
 * if that is more, since each part has a cursor for every word.
 */
#define PART_ENTRIES ((size_t) 1 << 17)
#define PART_ENTRIES_PER_WORD 4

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

/*
 * This part of a Gram matrix's trace is added to its diagonal.  That is above
 * the squares of floats' rounding, so a basis that lacks some directions is not
 * filled with noise, and far below any direction that counts.
 */
#define RIDGE 1e-12

typedef struct decomposition
{
	const wete_job *job;
	const wete_algebra *algebra;
	const wete_matrix *counts;
	float *row_scales;
	float *column_scales;
	size_t width;
	wete_tall basis; /* V x width */
	wete_tall spare; /* V x width */
	double *gram;	 /* width x width */
	float *turn;	 /* width x width */
} decomposition;

/* Some rows of the matrix, ready to multiply by. */
typedef struct block
{
	const decomposition *whole;
	size_t first;
	wete_matrix rows; /* its columns are the counts' own */
	wete_matrix transposed;
	size_t *cursors;	 /* by part and word, while the transpose is made */
	wete_matrix forward; /* those two on the device */
	wete_matrix backward;
	wete_tall image; /* rows x width */
} block;

/* Replace sums with one over the root of each, smoothed. */
static void
invert_degrees(float *sums, size_t n, double total)
{
	for (size_t i = 0; i < n; i++)
		sums[i] = 1 / sqrtf(sums[i] +
							(float) (DEGREE_SMOOTHING * total / (double) n));
}

/* Returns the direction that all words share. */
static float *
find_scales(decomposition *self)
{
	wete_heap *heap = self->job->heap;
	const wete_matrix *counts = self->counts;
	float *rows = self->row_scales = WETE_NEW(heap, float, counts->n_rows);
	float *columns = self->column_scales =
		WETE_NEW0(heap, float, counts->n_columns);
	float *common;
	double total = 0;

	for (size_t d = 0; d < counts->n_rows; d++)
	{
		wete_sparse row = wete_row(counts, d);
		float sum = 0;

		wete_check_interrupts();
		for (size_t i = 0; i < row.n; i++)
		{
			float value = wete_damp(row.value[i]);

			sum += value;
			columns[row.index[i]] += value;
		}
		total += rows[d] = sum;
	}
	common = WETE_COPY(heap, columns, counts->n_columns);
	invert_degrees(rows, counts->n_rows, total);
	invert_degrees(columns, counts->n_columns, total);
	for (size_t v = 0; v < counts->n_columns; v++)
		common[v] *= columns[v];
	return common;
}

static size_t
count_blocks(const wete_matrix *counts)
{
	return wete_entries(counts) > 2 * BLOCK_ENTRIES
			   ? wete_slices(wete_entries(counts), BLOCK_ENTRIES)
			   : 1;
}

static size_t
block_rows(const wete_matrix *counts)
{
	return wete_slices(counts->n_rows, count_blocks(counts));
}

static void
count_task(void *arg, wete_slice slice)
{
	const block *self = arg;
	const wete_matrix *rows = &self->rows;
	size_t *counts = self->cursors + slice.number * rows->n_columns;
	size_t end = rows->start[slice.end];

	memset(counts, 0, rows->n_columns * sizeof(size_t));
	for (size_t e = rows->start[slice.begin]; e < end; e++)
		counts[rows->column[e]]++;
}

static void
fill_task(void *arg, wete_slice slice)
{
	const block *self = arg;
	const decomposition *whole = self->whole;
	size_t *cursors = self->cursors + slice.number * self->rows.n_columns;

	for (size_t d = slice.begin; d < slice.end; d++)
	{
		wete_sparse row = wete_row(whole->counts, self->first + d);
		float *values = self->rows.value + self->rows.start[d];
		float scale = whole->row_scales[self->first + d];

		for (size_t i = 0; i < row.n; i++)
			values[i] = wete_damp(row.value[i]) * scale *
						whole->column_scales[row.index[i]];
		for (size_t i = 0; i < row.n; i++)
		{
			size_t at = cursors[row.index[i]]++;

			self->transposed.column[at] = (uint32_t) d;
			self->transposed.value[at] = values[i];
		}
	}
}

/* Give the rows their values, and make their transpose in the same pass. */
static void
fill_block(const wete_job *job, block *self)
{
	size_t n = self->rows.n_rows;
	size_t words = self->rows.n_columns;
	size_t entries = wete_entries(&self->rows);
	size_t each = WETE_MAX(PART_ENTRIES, PART_ENTRIES_PER_WORD * words);
	size_t grain = 1 + n / (1 + entries / each);
	size_t parts = wete_slices(n, grain);
	size_t at = 0;

	self->transposed = wete_matrix_create(job->heap, words, n, entries);
	self->cursors = WETE_NEW(job->heap, size_t, parts * words);
	wete_parallel(job->pool, n, grain, count_task, self);
	for (size_t v = 0; v < words; self->transposed.start[++v] = at)
		for (size_t part = 0; part < parts; part++)
		{
			size_t count = self->cursors[part * words + v];

			self->cursors[part * words + v] = at;
			at += count;
		}
	wete_parallel(job->pool, n, grain, fill_task, self);
	wete_free(job->heap, self->cursors);
}

static block
open_block(const decomposition *whole, size_t first)
{
	const wete_job *job = whole->job;
	const wete_matrix *counts = whole->counts;
	const size_t *start = counts->start + first;
	size_t n = WETE_MIN(block_rows(counts), counts->n_rows - first);
	block self = {whole, first,
				  .rows = {n, counts->n_columns, counts->start,
						   counts->column + start[0],
						   WETE_NEW(job->heap, float, start[n] - start[0])}};

	/* The first has the counts' own pattern, which a device may keep. */
	if (first > 0)
	{
		self.rows.start = WETE_NEW(job->heap, size_t, n + 1);
		for (size_t d = 0; d <= n; d++)
			self.rows.start[d] = start[d] - start[0];
	}
	fill_block(job, &self);
	self.forward = whole->algebra->share(job, &self.rows);
	self.backward = whole->algebra->share(job, &self.transposed);
	self.image = whole->algebra->create(job, n, whole->width, NULL);
	return self;
}

static void
close_block(block *self)
{
	const wete_job *job = self->whole->job;
	const wete_algebra *algebra = self->whole->algebra;

	algebra->destroy(job, self->image);
	algebra->unshare(job, self->backward);
	algebra->unshare(job, self->forward);
	wete_free_matrix(job->heap, &self->transposed);
	wete_free(job->heap, self->rows.value);
	if (self->first > 0)
		wete_free(job->heap, self->rows.start);
}

/* With B the block, out = B'B x.  The two may be the same. */
static void
multiply(const block *self, wete_tall out, wete_tall x)
{
	const wete_job *job = self->whole->job;
	const wete_algebra *algebra = self->whole->algebra;

	algebra->sparse_product(job, self->image, self->forward, x, false);
	algebra->sparse_product(job, out, self->backward, self->image, false);
}

/* Add to the spare the basis's products by the blocks from this row on. */
static void
add_later_blocks(decomposition *self, size_t first, float *sum)
{
	const wete_job *job = self->job;
	const wete_algebra *algebra = self->algebra;
	size_t words = self->spare.rows;
	float *part = WETE_NEW(job->heap, float, words * self->width);

	algebra->read(job, self->spare, words, sum);
	algebra->destroy(job, self->spare);
	self->spare = algebra->create(job, words, self->width, part);
	for (; first < self->counts->n_rows; first += block_rows(self->counts))
	{
		block next = open_block(self, first);

		wete_progress(WETE_PHASE_WORD_VECTORS, first, self->counts->n_rows);
		multiply(&next, self->spare, self->basis);
		close_block(&next);
		algebra->read(job, self->spare, words, part);
		for (size_t i = 0; i < words * self->width; i++)
			sum[i] += part[i];
	}
	algebra->destroy(job, self->spare);
	wete_free(job->heap, part);
	self->spare = algebra->create(job, words, self->width, sum);
}

/* Make the basis span what the spare does, by Cholesky's factor of its Gram. */
static void
orthonormalise(decomposition *self)
{
	size_t n = self->width;
	double *inverse = WETE_NEW0(self->job->heap, double, n *n);
	double trace = 0;

	self->algebra->gram(self->job, self->spare, self->gram);
	for (size_t i = 0; i < n; i++)
		trace += self->gram[i * n + i];
	for (size_t i = 0; i < n; i++)
	{
		self->gram[i * n + i] += RIDGE * trace;
		inverse[i * n + i] = 1;
	}
	if (!wete_cholesky(n, self->gram, n))
		wete_raise(WETE_DIVERGED, "could not derive word vectors", NULL,
				   "Try another \"seed\".");
	wete_solve_triangle(n, n, WETE_VIEW(self->gram, n), inverse, n);
	for (size_t i = 0; i < n * n; i++)
		self->turn[i] = (float) inverse[i];
	self->algebra->product(self->job, self->basis, self->spare, self->turn);
	wete_free(self->job->heap, inverse);
}

/*
 * Make the basis the left singular vectors of the spare, the largest first,
 * each times its singular value to a power.  Returns the spare's rank; the
 * columns past that are zero.
 */
static size_t
diagonalise(decomposition *self, double power)
{
	size_t n = self->width;
	double *values = WETE_NEW(self->job->heap, double, n);
	size_t rank = 0;

	self->algebra->gram(self->job, self->spare, self->gram);
	wete_eigen(self->job->heap, n, self->gram, values);
	memset(self->turn, 0, n * n * sizeof(float));
	for (; rank < n && values[n - 1 - rank] > NULL_RATIO * values[n - 1];
		 rank++)
	{
		double scale = pow(values[n - 1 - rank], (power - 1) / 2);

		for (size_t i = 0; i < n; i++)
			self->turn[i * n + rank] =
				(float) (scale * self->gram[(n - 1 - rank) * n + i]);
	}
	self->algebra->product(self->job, self->basis, self->spare, self->turn);
	wete_free(self->job->heap, values);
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

/*
 * Leave in the basis the right singular vectors, weighted by their values.  The
 * spare starts at random, from these values, which are then used up.
 */
static size_t
decompose(decomposition *self, float *values)
{
	block first = open_block(self, 0);
	size_t rows = first.rows.n_rows;

	for (int i = 1; i < POWER_ITERATIONS; i++)
		multiply(&first, self->spare, self->spare);
	orthonormalise(self);
	multiply(&first, self->spare, self->basis);
	close_block(&first);
	if (rows < self->counts->n_rows)
		add_later_blocks(self, rows, values);
	return diagonalise(self, value_power(self->counts) / 2);
}

size_t
wete_svd_memory(const wete_matrix *counts, size_t dimensions)
{
	size_t width = wete_padded(dimensions + OVERSAMPLING);
	size_t blocks = count_blocks(counts);
	size_t rows = (blocks > 1 ? 3 : 2) * counts->n_columns + block_rows(counts);

	return sizeof(float) * (3 * wete_entries(counts) / blocks + counts->n_rows +
							rows * width + 24 * width * width);
}

double
wete_svd_work(const wete_matrix *counts, size_t dimensions)
{
	size_t width = wete_padded(dimensions + OVERSAMPLING);
	size_t entries = wete_entries(counts);

	entries += (POWER_ITERATIONS - 1) * entries / count_blocks(counts);
	return (double) width *
		   (double) (2 * entries + 4 * counts->n_columns * width);
}

wete_word_table
wete_corpus_vectors(const wete_job *job, const wete_algebra *algebra,
					const wete_matrix *counts, size_t dimensions, uint64_t seed)
{
	wete_heap *heap = job->heap;
	size_t words = counts->n_columns;
	size_t width = wete_padded(WETE_MIN(dimensions, words) + OVERSAMPLING);
	uint32_t key = wete_random_key(seed, WETE_STREAM_BASIS);
	wete_word_table vectors = {0, width, WETE_NEW(heap, float, words *width)};
	float *random = WETE_NEW(heap, float, words *width);
	decomposition self = {job, algebra, counts, .width = width};
	float *common = find_scales(&self);
	size_t kept;

	wete_blas_load(job->pool);
	wete_fill_uniform(job, random, words, width, width, 1, key);
	self.spare = algebra->create(job, words, width, random);
	self.basis = algebra->create(job, words, width, vectors.rows);
	self.gram = WETE_NEW(heap, double, width *width);
	self.turn = WETE_NEW(heap, float, width *width);

	kept = decompose(&self, random);
	kept = WETE_MIN(kept, dimensions + 1);
	algebra->read(job, self.basis, words, vectors.rows);
	if (kept > 1)
		drop_common(job, vectors, words, common, kept);
	vectors.dimensions = WETE_MAX(kept, 2) - 1;

	algebra->destroy(job, self.basis);
	algebra->destroy(job, self.spare);
	wete_free(heap, random);
	wete_free(heap, self.gram);
	wete_free(heap, self.turn);
	wete_free(heap, self.row_scales);
	wete_free(heap, self.column_scales);
	wete_free(heap, common);
	return vectors;
}
