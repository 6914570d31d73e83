/*
 * overcomplete.h
 *		What the SQL layers of dictionaries and persistent models share.
 */
#ifndef WETE_PG_OVERCOMPLETE_H
#define WETE_PG_OVERCOMPLETE_H

#include "pg/options.h"
#include "pg/sampling.h"
#include "pg/stored.h"

#define WETE_MAX_SIZES 2

/* An argument of an aggregate that gives a size, from 1 up. */
typedef struct wete_size_spec
{
	const char *name;
	int32 most;
} wete_size_spec;

/* The start of an aggregate's state. */
typedef struct wete_gathering
{
	wete_heap heap; /* for the sample; it goes once training is over */
	int32 sizes[WETE_MAX_SIZES];
	Jsonb *given; /* the options as the first row had them */
} wete_gathering;

/* An aggregate of (row, sizes... [, options]). */
typedef struct wete_trainer
{
	const wete_format_spec *format;
	size_t state_size;
	int n_sizes;
	wete_size_spec sizes[WETE_MAX_SIZES];

	/* Fill in the rest of a new state. */
	void (*start)(void *state, FunctionCallInfo fcinfo);

	/* Return a value for the format, in the job's heap. */
	void *(*train)(void *state, const wete_job *job);
} wete_trainer;

/* For a transition function: the state, after checking this row against it. */
extern void *wete_gather(const wete_trainer *trainer, FunctionCallInfo fcinfo);

/* For a final function: the result.  The digest identifies the sample. */
extern Datum wete_finish_training(const wete_trainer *trainer,
								  FunctionCallInfo fcinfo, uint64 digest);

/* An option of wete_train(), for a field at another offset. */
extern wete_option wete_borrow_option(const char *key, size_t offset);

#endif
