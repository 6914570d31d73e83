/*
 * sample.c
 *		The aggregate wete_sample(body [, options]).
 */
#include "pg/wete.h"

#include "pg/aggregates/sampling.h"
#include "pg/runtime/options.h"
#include "pg/runtime/settings.h"
#include "pg/types/stored.h"

/* The value carries the options, for the training that it is later given to. */
static void *
finish(wete_group *group)
{
	wete_sample *sample = group->collected;
	wete_heap heap = wete_call_heap();

	sample->options = wete_print_json(sample->heap, group->given);
	return wete_store(&heap, &wete_sample_format, sample);
}

static const wete_aggregate aggregate = {.collection = &wete_sampling,
										 .call = WETE_CALL_TRAIN,
										 .add = wete_add_document,
										 .finish = finish};

WETE_AGGREGATE_FUNCTIONS(wete_sql_sample, &aggregate);
