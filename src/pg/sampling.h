/*
 * sampling.h
 *		The state of the aggregates that sample documents.
 */
#ifndef WETE_SAMPLING_H
#define WETE_SAMPLING_H

typedef struct wete_sampling
{
	MemoryContext context;
	wete_heap heap; /* in a child context, which can go before the rest */
	wete_sample *sample;

	/* What the rows must agree on.  Options are never NULL, but may be {}. */
	int32 topics; /* 0 where the aggregate takes none */
	Jsonb *given;
	Jsonb *inherited; /* the options of the samples merged */
	bytea *model;	  /* that is being updated */

	wete_options options;
} wete_sampling;

extern MemoryContext wete_aggregate_context(FunctionCallInfo fcinfo);

/* A heap under the memory limit, in a new child of the context. */
extern wete_heap wete_sample_heap(MemoryContext parent);

extern bool wete_same_options(Jsonb *a, Jsonb *b);

/* The state in argument 0, or NULL before the first row. */
#define WETE_STATE_ARG() \
	(PG_ARGISNULL(0) ? NULL : (void *) PG_GETARG_POINTER(0))

/* A state that lacks its options and its sample. */
extern wete_sampling *wete_create_sampling(MemoryContext context, int32 topics,
										   Jsonb *given);

/* Add the document in argument n, creating the sample if need be. */
extern void wete_sample_arg(wete_sampling *state, FunctionCallInfo fcinfo,
							int n);

/* Raise an error unless a later row agrees with the first. */
extern void wete_check_row(const wete_sampling *state, int32 topics,
						   Jsonb *given);
extern void wete_rows_differ(const char *what) __attribute__((noreturn));

/* Merge a stored sample into a state, whose options it completes. */
extern void wete_merge_stored(wete_sampling *state, bytea *stored);

/* Say that rows were left out, and which option lets more in. */
extern void wete_notice_sample(uint64 used, uint64 seen, const char *option);

/* Raise an error unless this is a valid number of topics. */
extern int32 wete_check_topics(int32 topics, bool is_null);

#endif
