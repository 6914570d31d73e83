/*
 * sparse.c
 *		Sparse matrices on the GPU, and their products with dense ones.
 *
 * One block of threads sums each row of a product.  A common word's row in the
 * transposed corpus has an entry for most documents, and the whole card would
 * wait for its block.  So long rows are cut into parts.  One product sums each
 * part, and a second adds up the parts of each row, in a fixed order.
 */
#include "backend/cuda/link.h"

/* How a shared matrix was cut.  The matrices are in the device's memory. */
typedef struct wete_cut
{
	wete_matrix parts;	/* the shared matrix's entries, in shorter rows */
	wete_matrix joiner; /* a 1 for each part of each row */
	struct wete_cut *next;
} wete_cut;

static bool
has_corpus_pattern(const wete_link *link, const wete_matrix *matrix)
{
	return matrix->start == link->corpus.start &&
		   matrix->column == link->corpus.column &&
		   matrix->n_rows == link->corpus.n_rows;
}

static wete_matrix
put_pattern(wete_link *link, const wete_matrix *matrix)
{
	wete_matrix copy = *matrix;

	copy.start = wete_cuda_put(link, matrix->start,
							   (matrix->n_rows + 1) * sizeof(size_t));
	copy.column = wete_cuda_put(link, matrix->column,
								wete_entries(matrix) * sizeof(uint32_t));
	return copy;
}

wete_matrix
wete_cuda_put_matrix(wete_link *link, const wete_matrix *matrix)
{
	bool of_corpus = has_corpus_pattern(link, matrix);
	wete_matrix copy;

	if (of_corpus && link->resident.start == NULL)
		link->resident = put_pattern(link, matrix);
	copy = of_corpus ? link->resident : put_pattern(link, matrix);
	copy.value = wete_cuda_put(link, matrix->value,
							   wete_entries(matrix) * sizeof(float));
	return copy;
}

void
wete_cuda_drop_matrix(wete_link *link, wete_matrix matrix)
{
	if (matrix.start != link->resident.start)
	{
		wete_cuda_drop(link, matrix.start);
		wete_cuda_drop(link, matrix.column);
	}
	wete_cuda_drop(link, matrix.value);
}

static size_t
parts_of_row(const wete_matrix *matrix, size_t i)
{
	return wete_slices(wete_row(matrix, i).n, WETE_CUDA_LONGEST_ROW);
}

static bool
has_long_row(const wete_matrix *matrix)
{
	for (size_t i = 0; i < matrix->n_rows; i++)
		if (parts_of_row(matrix, i) > 1)
			return true;
	return false;
}

static void
cut_rows(wete_link *link, const wete_matrix *matrix, wete_matrix shared)
{
	wete_heap *heap = link->job->heap;
	size_t most = matrix->n_rows + wete_entries(matrix) / WETE_CUDA_LONGEST_ROW;
	size_t *starts = WETE_NEW(heap, size_t, most + 1);
	uint32_t *row_of = WETE_NEW(heap, uint32_t, most);
	wete_cut *cut = WETE_NEW(heap, wete_cut, 1);
	wete_matrix joiner;
	size_t n = 0;

	for (size_t i = 0; i < matrix->n_rows; i++)
	{
		wete_poll(i);
		for (size_t part = 0; part < parts_of_row(matrix, i); part++, n++)
		{
			starts[n] = matrix->start[i] + part * WETE_CUDA_LONGEST_ROW;
			row_of[n] = (uint32_t) i;
		}
	}
	starts[n] = wete_entries(matrix);
	joiner = wete_members(heap, row_of, n, matrix->n_rows);

	cut->parts = shared;
	cut->parts.n_rows = n;
	cut->parts.start = wete_cuda_put(link, starts, (n + 1) * sizeof(size_t));
	cut->joiner = wete_cuda_put_matrix(link, &joiner);
	cut->next = link->cuts;
	link->cuts = cut;
	wete_free_matrix(heap, &joiner);
	wete_free(heap, row_of);
	wete_free(heap, starts);
}

/* The place in the link's list that has a matrix's cut, or else NULL. */
static wete_cut **
find_cut(wete_link *link, wete_matrix shared)
{
	wete_cut **at = &link->cuts;

	while (*at != NULL && (*at)->parts.value != shared.value)
		at = &(*at)->next;
	return at;
}

wete_matrix
wete_cuda_share(const wete_job *job, const wete_matrix *matrix)
{
	wete_link *link = wete_cuda_link(job);
	wete_matrix shared = wete_cuda_put_matrix(link, matrix);

	if (has_long_row(matrix))
		cut_rows(link, matrix, shared);
	wete_cuda_require(link);
	return shared;
}

void
wete_cuda_unshare(const wete_job *job, wete_matrix shared)
{
	wete_link *link = wete_cuda_link(job);
	wete_cut **at = find_cut(link, shared);
	wete_cut *cut = *at;

	if (cut != NULL)
	{
		*at = cut->next;
		wete_cuda_drop(link, cut->parts.start);
		wete_cuda_drop_matrix(link, cut->joiner);
		wete_free(job->heap, cut);
	}
	wete_cuda_drop_matrix(link, shared);
}

static void
multiply(wete_link *link, float *out, wete_matrix sparse, const float *x,
		 size_t width, bool unit_rows)
{
	for (size_t at = 0; at < sparse.n_rows; at += WETE_CUDA_MOST_ROWS)
	{
		wete_matrix piece = sparse;

		piece.start += at;
		piece.n_rows = WETE_MIN(WETE_CUDA_MOST_ROWS, sparse.n_rows - at);
		WETE_CUDA_CALL(link, sparse_product, out + at * width, piece, x, width,
					   unit_rows);
		wete_cuda_wait(link);
		wete_cuda_require(link);
	}
}

void
wete_cuda_sparse_product(const wete_job *job, wete_tall out, wete_matrix shared,
						 wete_tall x, bool unit_rows)
{
	wete_link *link = wete_cuda_link(job);
	const wete_cut *cut = *find_cut(link, shared);
	float *sums;

	assert(out.rows == shared.n_rows);
	if (cut == NULL)
	{
		multiply(link, out.data, shared, x.data, x.width, unit_rows);
		return;
	}
	sums =
		wete_cuda_put(link, NULL, cut->parts.n_rows * x.width * sizeof(float));
	wete_cuda_require(link);
	multiply(link, sums, cut->parts, x.data, x.width, false);
	multiply(link, out.data, cut->joiner, sums, x.width, unit_rows);
	wete_cuda_drop(link, sums);
}
