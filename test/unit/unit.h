/*
 * unit.h
 *		A host for the core that is not PostgreSQL, and TAP output.
 */
#ifndef UNIT_H
#define UNIT_H

#include "kernels/kernels.h"

/* A heap over a new region.  Closing it releases all that it holds. */
extern wete_heap *heap_open(void);
extern void heap_close(wete_heap *heap);

/* A job over a new heap, with the best kernels. */
extern wete_job job_open(int threads);

#define NO_ERROR (-1)
#define CANCELLED (-2)

/* Run a function, and return the code that it raised, or NO_ERROR. */
extern int attempt(void (*function)(void *), void *arg);

/* The message and the detail of the last error. */
extern char last_error[];

/* Make the n-th allocation, or check for interrupts, from now fail; 0: none. */
extern size_t allocations_until_failure;
extern size_t checks_until_cancel;

extern void ok(bool passed, const char *format, ...)
	__attribute__((format(printf, 2, 3)));

/* Print the plan, and return the exit status. */
extern int done(void);

/* The next numbers of one seeded sequence. */
extern uint32_t random_below(size_t n);
extern float random_between(float low, float high);
extern float *random_floats(wete_heap *heap, size_t n, float low, float high);

/* Raise *worst to the error, relative beyond a floor.  NaN counts as worst. */
extern void note_error(double *worst, double found, double expected,
					   double floor);

#endif
