/*
 * overcomplete.h
 *		What the SQL layers of dictionaries and persistent models share.
 */
#ifndef WETE_PG_OVERCOMPLETE_H
#define WETE_PG_OVERCOMPLETE_H

#include "pg/cache.h"
#include "pg/options.h"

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

extern void wete_notice_sample(uint64 used, uint64 seen, const char *option);

/* Verify a stored value, and return it decoded but not prepared. */
extern void *wete_verify(const wete_cached_type *type, bytea *stored);

/* The bodies of a type's input and receive functions. */
extern Datum wete_type_input(const wete_cached_type *type,
							 FunctionCallInfo fcinfo);
extern Datum wete_type_receive(const wete_cached_type *type,
							   FunctionCallInfo fcinfo);

/* A description in JSON: open it, append members, and close it. */
extern StringInfo wete_open_info(const wete_format_spec *format,
								 const void *value);
extern void wete_append_floats(StringInfo json, const char *key,
							   const float *values, size_t n);
extern Datum wete_close_info(StringInfo json, const wete_strings *options);

#endif
