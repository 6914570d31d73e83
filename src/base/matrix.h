/*
 * matrix.h
 *		Sparse vectors and matrices.
 */
#ifndef WETE_MATRIX_H
#define WETE_MATRIX_H

#include "base/heap.h"

typedef struct wete_sparse
{
	size_t n;
	const uint32_t *index;
	const float *value;
} wete_sparse;

/* Row i has the entries start[i] .. start[i + 1] - 1. */
typedef struct wete_matrix
{
	size_t n_rows;
	size_t n_columns;
	size_t *start;
	uint32_t *column;
	float *value;
} wete_matrix;

static inline size_t
wete_entries(const wete_matrix *matrix)
{
	return matrix->start[matrix->n_rows];
}

static inline wete_sparse
wete_row(const wete_matrix *matrix, size_t i)
{
	size_t at;

	assert(i < matrix->n_rows);
	at = matrix->start[i];
	return (wete_sparse){matrix->start[i + 1] - at, matrix->column + at,
						 matrix->value + at};
}

/* The same pattern of entries, shared, with other values. */
static inline wete_matrix
wete_with_values(const wete_matrix *matrix, float *values)
{
	wete_matrix other = *matrix;

	other.value = values;
	return other;
}

/* Its rows start empty, and there is room for so many entries. */
extern wete_matrix wete_matrix_create(wete_heap *heap, size_t rows,
									  size_t columns, size_t entries);

extern wete_matrix wete_transpose(wete_heap *heap, const wete_matrix *matrix);

/* Row g has a 1 for each of the n items that is in group g. */
extern wete_matrix wete_members(wete_heap *heap, const uint32_t *group_of,
								size_t n, size_t groups);

extern void wete_free_matrix(wete_heap *heap, wete_matrix *matrix);

#endif
