/*
 * cpu.h
 *		What the files of the CPU back end share.
 *
 * Every sum has one owner and a fixed order: a document's results are written
 * by its slice of the batch, and a word's gradient by its slice of the words.
 */
#ifndef WETE_CPU_H
#define WETE_CPU_H

#include "backend/backend.h"

/* Adam's two running means, for one array of weights. */
typedef struct wete_adam_means
{
	float *mean;
	float *square;
} wete_adam_means;

/* The documents of one step, and an index of them by word. */
typedef struct wete_batch
{
	uint32_t *documents; /* by slot */
	uint32_t *picks; /* their places in the problem's guide, if it has one */
	size_t *offset;	 /* of each slot's entries, among the batch's */

	size_t n_words;
	uint32_t *words;	  /* that occur, rising */
	uint32_t *word_start; /* of each one's uses, in the three arrays below */
	uint32_t *use_slot;
	uint32_t *use_entry;
	float *use_input;

	uint32_t *tally; /* by word; zero between steps */
} wete_batch;

/*
 * What trains the word and topic vectors: the affinity table, its gradient, and
 * Adam's state.
 */
typedef struct wete_affinity_side
{
	const wete_job *job;
	const wete_problem *problem;
	const wete_weights *weights;
	size_t width; /* K' */

	float *affinity;   /* V x K' */
	float *inverse_z;  /* K' */
	float *d_affinity; /* V x K', summed since the last update */
	float *d_z;		   /* K', likewise */

	uint32_t n_updates;
	wete_adam word_update;
	wete_adam_means topic_moments;
	wete_adam_means word_moments;
	size_t wave_start; /* the first word of the wave in hand */
	float *slice_z;
	float *slice_d_topics;
	float *d_words; /* scratch for each thread */
} wete_affinity_side;

static inline void
wete_prefetch_row(const float *row, size_t width)
{
	for (size_t j = 0; j < width; j += WETE_LANES)
		__builtin_prefetch(row + j, 1, 2);
}

extern const wete_algebra wete_cpu_algebra;

extern wete_adam_means wete_adam_means_create(wete_heap *heap, size_t n);

extern wete_batch wete_batch_create(wete_heap *heap,
									const wete_problem *problem);
extern void wete_batch_choose(wete_heap *heap, wete_batch *batch,
							  const wete_problem *problem, uint32_t step);
extern void wete_batch_index(wete_batch *batch, const wete_problem *problem);

extern void wete_affinity_begin(wete_affinity_side *self, const wete_job *job,
								const wete_problem *problem,
								const wete_weights *weights);

/* Make the table and clear its gradient, at first and after each update. */
extern void wete_affinity_compute(wete_affinity_side *self);

/*
 * Add to the table's gradient for some of a batch's words, from the results of
 * its documents' transport.
 */
extern void wete_affinity_add(const wete_affinity_side *self,
							  const wete_batch *batch, size_t first, size_t end,
							  const float *coefficients, const float *factors);
extern void wete_affinity_update(wete_affinity_side *self);
extern size_t wete_affinity_memory(const wete_problem *problem);

#endif
