/*
 * run.h
 *		The memory, threads and messages of one training on a group's sample.
 */
#ifndef WETE_RUN_H
#define WETE_RUN_H

#include "kernels/kernels.h"
#include "model/model.h"
#include "pg/aggregates/sampling.h"

/* It points into itself, so it stays where it is begun. */
typedef struct wete_run
{
	wete_group *group;
	MemoryContext caller;
	wete_heap heap;
	wete_job job;
	bool few_embeddings; /* so few that they lose over half their weight */
} wete_run;

/*
 * Start the threads, and switch to a new memory context whose budget is shared
 * with the sample.  The threads end with that context, however it ends.
 */
extern void wete_begin_run(wete_run *run, wete_group *group);

/*
 * Free the sample.  If it did not hold all the rows, give a notice that says
 * how many were used, and which option raises the bound.
 */
extern void wete_use_up_sample(wete_run *run, uint64 rows_used,
							   const char *option);

/* Store the value, if any, in the caller's context, and free all the rest. */
extern bytea *wete_end_run(wete_run *run, const wete_format_spec *format,
						   const void *value);

#endif
