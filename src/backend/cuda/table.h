/*
 * table.h
 *		The functions that wete_cuda.so hands to the extension.
 *
 * The library never raises an error and knows nothing of its host.  Work is
 * queued in order on one stream, and only the copies wait for it.  The first
 * failure sticks to its wete_gpu: later calls do nothing, and return it again.
 *
 * Arrays are in the device's memory, except those named "host".
 */
#ifndef WETE_CUDA_TABLE_H
#define WETE_CUDA_TABLE_H

#include "backend/problem.h"

/* Raise this with any change to the types here or in problem.h. */
#define WETE_CUDA_VERSION 2

#define WETE_CUDA_SYMBOL "wete_cuda_functions"

/* A Gram matrix is summed in this many parts, to keep the device busy. */
#define WETE_CUDA_GRAM_PARTS 32

typedef enum wete_cuda_status
{
	WETE_CUDA_OK,
	WETE_CUDA_ABSENT, /* no library, no driver or no card */
	WETE_CUDA_NO_MEMORY,
	WETE_CUDA_FAILED
} wete_cuda_status;

/* What is known of the card, which is the first that CUDA shows. */
typedef struct wete_cuda_card
{
	char name[256]; /* empty if none was found */
	size_t memory;
	size_t free_memory;
	char trouble[WETE_MESSAGE_SIZE]; /* a sentence on the first failure */
} wete_cuda_card;

/* The sizes that the step's memory depends on. */
typedef struct wete_cuda_shape
{
	size_t words;
	size_t width;  /* K' */
	size_t hidden; /* D' */
	size_t dimensions;
	size_t batch;
	size_t batch_entries; /* the most that a batch can have */
	bool train_words;
} wete_cuda_shape;

/* A stream, and all that has been allocated for its work. */
typedef struct wete_gpu wete_gpu;

typedef struct wete_cuda_table
{
	/* These two come first in every version. */
	uint32_t version;
	uint32_t problem_size;

	/*
	 * The card must last until close().  On failure *gpu is NULL.  After a
	 * fault on the device, this fails for as long as the process lives.
	 */
	wete_cuda_status (*open)(wete_gpu **gpu, wete_cuda_card *card);

	/* Wait for the queue and free everything, after a failure too. */
	void (*close)(wete_gpu *gpu);

	/* Is there still work in the queue? */
	wete_cuda_status (*poll)(wete_gpu *gpu, bool *busy);

	/* New memory is zero. */
	wete_cuda_status (*allocate)(wete_gpu *gpu, size_t bytes, void **array);
	wete_cuda_status (*release)(wete_gpu *gpu, const void *array);
	wete_cuda_status (*upload)(wete_gpu *gpu, void *array, const void *host,
							   size_t bytes);
	wete_cuda_status (*download)(wete_gpu *gpu, void *host, const void *array,
								 size_t bytes);

	/* As in wete_algebra, for rows of a width. */
	wete_cuda_status (*sparse_product)(wete_gpu *gpu, float *out,
									   wete_matrix sparse, const float *x,
									   size_t width, bool unit_rows);
	wete_cuda_status (*product)(wete_gpu *gpu, float *out, const float *x,
								size_t rows, size_t width, const float *square);

	/*
	 * Add x'x to WETE_CUDA_GRAM_PARTS matrices, a share of the rows to each.
	 * The scratch space holds x, with its rows rounded up to equal shares.
	 */
	wete_cuda_status (*add_gram)(wete_gpu *gpu, double *parts, const float *x,
								 size_t rows, size_t width, double *scratch);

	/* out = x x' */
	wete_cuda_status (*pair_products)(wete_gpu *gpu, float *out, const float *x,
									  size_t rows, size_t width);

	/* The scratch space is rows x n_centres. */
	wete_cuda_status (*nearest)(wete_gpu *gpu, uint32_t *out, const float *x,
								size_t rows, size_t width, const float *centres,
								const float *bias, size_t n_centres,
								float *scratch);

	/* The bytes that begin() allocates. */
	size_t (*step_memory)(const wete_cuda_shape *shape);

	/*
	 * Get ready to train the weights in place, and tell where Adam's running
	 * means will be.  One training at a time.
	 */
	wete_cuda_status (*begin)(wete_gpu *gpu, const wete_cuda_shape *shape,
							  const wete_problem *problem,
							  const wete_weights *weights, wete_weights *means);

	/* Queue steps.  Their losses add to a total, which may restart first. */
	wete_cuda_status (*step)(wete_gpu *gpu, uint32_t n, bool restart);
	wete_cuda_status (*total_loss)(wete_gpu *gpu, double *host);

	/* Free what begin() allocated. */
	wete_cuda_status (*end)(wete_gpu *gpu);
} wete_cuda_table;

#endif
