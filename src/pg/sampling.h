/*
 * sampling.h
 *		The state of the aggregates that sample documents.
 */
#ifndef WETE_SAMPLING_H
#define WETE_SAMPLING_H

typedef struct wete_sampling
{
	wete_heap heap;
	wete_sample *sample;
	MemoryContext sample_context; /* can go before the rest of the state */
	int32 topics;
	Jsonb *given; /* the options as the first row had them, or NULL */
	wete_options options;
} wete_sampling;

/* Check the number of topics in this argument. */
extern int32 wete_topics_arg(FunctionCallInfo fcinfo, int n);

#endif
