/*
 * link.h
 *		What the files of the CUDA back end's adapter share.
 *
 * The helpers here do not raise an error for a failure of the device.  It
 * sticks to the link, later calls do nothing, and wete_cuda_require() raises
 * it before any result is used.  They do serve interrupts.
 */
#ifndef WETE_CUDA_LINK_H
#define WETE_CUDA_LINK_H

#include "backend/cuda/cuda.h"

/*
 * Scratch space for one piece of a dense operation, in bytes: little of any
 * card's memory, yet millions of results for each launch.
 */
#define WETE_CUDA_SCRATCH ((size_t) 32 << 20)

/* The rows in one piece of any operation.  It bounds the wait for a cancel. */
#define WETE_CUDA_MOST_ROWS ((size_t) 1 << 16)

/*
 * Longer rows of a shared matrix are cut; see sparse.c.  A document's row is
 * seldom so long, so only the transpose pays for it.
 */
#define WETE_CUDA_LONGEST_ROW 2048

/* A job's hold on the card. */
typedef struct wete_link
{
	const wete_job *job;
	const wete_cuda_table *table;
	wete_gpu *gpu;
	wete_cuda_status status;
	wete_cuda_card card;

	/*
	 * The SVD and the steps give the corpus's entries different values, but
	 * their pattern goes up once, and stays until the link closes.
	 */
	wete_matrix corpus;	  /* on the host; zero if there is no problem */
	wete_matrix resident; /* its pattern on the device, once it is there */

	struct wete_cut *cuts; /* of the shared matrices that have long rows */
	struct wete_link *next;
} wete_link;

/* Any call into CUDA may start threads, which must not take our signals. */
#define WETE_CUDA_CALL(link, function, ...) \
	do \
	{ \
		sigset_t signals; \
\
		wete_block_signals(&signals); \
		(link)->status = (link)->table->function((link)->gpu, ##__VA_ARGS__); \
		wete_restore_signals(&signals); \
	} while (0)

/* link.c */

/* A link with no card yet.  It ends with the region of the job's heap. */
extern wete_link *wete_cuda_new_link(const wete_job *job);
extern void wete_cuda_close(wete_link *link);

/* The link of a job that has attached. */
extern wete_link *wete_cuda_link(const wete_job *job);
extern void wete_cuda_require(const wete_link *link);
extern void wete_cuda_wait(wete_link *link);

/* A new array on the device: a copy of the host's, or zeros for NULL. */
extern void *wete_cuda_put(wete_link *link, const void *host, size_t bytes);
extern void wete_cuda_get(wete_link *link, void *host, const void *array,
						  size_t bytes);
extern void wete_cuda_drop(wete_link *link, const void *array);

/* sparse.c */
extern wete_matrix wete_cuda_put_matrix(wete_link *link,
										const wete_matrix *matrix);
extern void wete_cuda_drop_matrix(wete_link *link, wete_matrix matrix);

/* These are as in wete_algebra, and do raise errors. */
extern wete_matrix wete_cuda_share(const wete_job *job,
								   const wete_matrix *matrix);
extern void wete_cuda_unshare(const wete_job *job, wete_matrix shared);
extern void wete_cuda_sparse_product(const wete_job *job, wete_tall out,
									 wete_matrix shared, wete_tall x,
									 bool unit_rows);

/* neighbours.c: likewise */
extern void wete_cuda_neighbours(const wete_job *job, wete_tall x,
								 const wete_search *search);

/* step.c */
extern const wete_stepper wete_cuda_stepper;
extern size_t wete_cuda_step_memory(const wete_link *link,
									const wete_problem *problem);

/* Take n steps as the stepper would, but leave any failure in the link. */
extern double wete_cuda_try_steps(wete_link *link, const wete_problem *problem,
								  const wete_weights *weights, uint32_t n,
								  const wete_weights *means);

/* algebra.c */
extern const wete_algebra wete_cuda_algebra;

/* check.c: leaves any failure or disagreement in the link */
extern void wete_cuda_check(wete_link *link);

#endif
