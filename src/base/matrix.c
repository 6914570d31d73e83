/*
 * matrix.c
 *		Sparse matrices.
 */
#include "base/matrix.h"

wete_matrix
wete_matrix_create(wete_heap *heap, size_t rows, size_t columns, size_t entries)
{
	return (wete_matrix){rows, columns, WETE_NEW0(heap, size_t, rows + 1),
						 WETE_NEW(heap, uint32_t, entries),
						 WETE_NEW(heap, float, entries)};
}

wete_matrix
wete_transpose(wete_heap *heap, const wete_matrix *matrix)
{
	size_t entries = wete_entries(matrix);
	wete_matrix turned = {matrix->n_columns, matrix->n_rows,
						  WETE_NEW0(heap, size_t, matrix->n_columns + 2),
						  WETE_NEW(heap, uint32_t, entries),
						  WETE_NEW(heap, float, entries)};

	/* Each row's cursor, as it fills, comes to rest on the next row's start. */
	size_t *cursor = turned.start + 1;

	for (size_t e = 0; e < entries; e++)
	{
		wete_poll(e);
		cursor[matrix->column[e] + 1]++;
	}
	for (size_t j = 0; j < matrix->n_columns; j++)
		cursor[j + 1] += cursor[j];
	for (size_t i = 0; i < matrix->n_rows; i++)
	{
		wete_check_interrupts();
		for (size_t e = matrix->start[i]; e < matrix->start[i + 1]; e++)
		{
			size_t at = cursor[matrix->column[e]]++;

			turned.column[at] = (uint32_t) i;
			turned.value[at] = matrix->value[e];
		}
	}
	return turned;
}

void
wete_free_matrix(wete_heap *heap, wete_matrix *matrix)
{
	wete_free(heap, matrix->start);
	wete_free(heap, matrix->column);
	wete_free(heap, matrix->value);
	*matrix = (wete_matrix){0};
}

wete_matrix
wete_members(wete_heap *heap, const uint32_t *group_of, size_t n, size_t groups)
{
	wete_matrix membership = {n, groups, WETE_NEW0(heap, size_t, n + 1),
							  (uint32_t *) group_of, WETE_NEW(heap, float, n)};
	wete_matrix members;

	for (size_t i = 0; i < n; i++)
	{
		membership.start[i + 1] = i + 1;
		membership.value[i] = 1;
	}
	members = wete_transpose(heap, &membership);
	wete_free(heap, membership.start);
	wete_free(heap, membership.value);
	return members;
}
