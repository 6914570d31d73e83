/*
 * sampling.c
 *		The collection of every aggregate that trains: a sample of its rows.
 */
#include "pg/wete.h"

#include "access/parallel.h"
#include "nodes/supportnodes.h"
#include "optimizer/optimizer.h"

#include "pg/aggregates/feed.h"
#include "pg/aggregates/sampling.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/options.h"
#include "pg/runtime/progress.h"
#include "pg/runtime/settings.h"
#include "pg/types/stored.h"

#define ROWS_PER_REPORT 4096

/*
 * What merging a worker's sample costs, as a multiple of starting the worker.
 * Each worker fills a whole sample of its own, which takes more time and memory
 * than one process with threads needs, until the scan is most of the work. This
 * puts that point at some four million rows.
 */
#define MERGING_COST 500

/*
 * The sample has a context of its own, so that a training can free it early.
 * Its options are those that the group inherited, which a parcel must carry.
 */
static wete_sample *
create_sample(wete_group *group, uint64 seed, bool ready_made)
{
	MemoryContext context = AllocSetContextCreate(
		group->heap.region, "wete sample", ALLOCSET_START_SMALL_SIZES);
	wete_heap *heap = MemoryContextAlloc(context, sizeof(wete_heap));
	wete_sample *sample;

	*heap = group->heap;
	heap->region = context;
	wete_begin_progress(context);
	sample = wete_sample_create(heap, seed, group->options.max_documents,
								ready_made);
	sample->tokeniser = wete_tokeniser_for(heap, &group->options.text);
	sample->learns_classes = group->options.learn_classes;

	/* A parallel plan has shared the rows among the cores already. */
	sample->threads = IsParallelWorker() ? 1 : wete_thread_budget();
	if (group->inherited != NULL)
		sample->options = wete_print_json(heap, group->inherited);
	else
		wete_strings_append(heap, &sample->options, (wete_string){"{}", 2});
	group->collected = sample;
	return sample;
}

/* The sample that the next row goes into. */
static wete_sample *
sample_of(wete_group *group, bool ready_made)
{
	wete_sample *sample = group->collected;

	if (sample == NULL)
	{
		wete_settle_options(group);
		return create_sample(group, group->options.seed, ready_made);
	}
	if (sample->facts.rows_seen % ROWS_PER_REPORT == 0)
		wete_progress(WETE_PHASE_SAMPLING, sample->facts.rows_seen, 0);
	return sample;
}

void
wete_add_document(wete_group *group, FunctionCallInfo fcinfo, int n)
{
	wete_heap heap = wete_call_heap();
	wete_body body =
		PG_ARGISNULL(n) ? (wete_body){0} : wete_body_arg(&heap, fcinfo, n);

	wete_sample_add(
		sample_of(group, wete_form_of_arg(fcinfo, n) == WETE_BODY_TOKENS),
		&body);
}

void
wete_add_body(wete_group *group, const wete_body *body)
{
	wete_sample_add(sample_of(group, false), body);
}

void
wete_add_sample(wete_group *group, Datum sample)
{
	wete_heap heap = wete_call_heap();
	wete_sample other = {.heap = &heap};

	wete_load(&wete_sample_format, &other, wete_detoast(&heap, sample));
	wete_sample_merge(sample_of(group, false), &other);
}

void
wete_add_vector(wete_group *group, FunctionCallInfo fcinfo, int n)
{
	wete_heap heap = wete_call_heap();
	wete_vector vector;

	if (!PG_ARGISNULL(n))
		vector = wete_vector_arg(&heap, fcinfo, n);
	wete_sample_add_vector(sample_of(group, false),
						   PG_ARGISNULL(n) ? NULL : &vector);
}

static void
merge_sample(wete_group *group, wete_heap *scratch, wete_string stored)
{
	wete_sample other = {.heap = scratch};
	Jsonb *options;

	wete_archive_read(&wete_sample_format, &other, (char *) stored.data,
					  stored.length);
	options = wete_parse_json(&other.options);
	wete_require_object(options);
	if (group->collected == NULL)
	{
		group->inherited = wete_copy_varlena(group->heap.region, options);
		wete_settle_options(group);
		create_sample(group, other.facts.seed, other.facts.ready_made);
	}
	wete_sample_merge(group->collected, &other);
	wete_require_same_options(options, group->inherited, "samples' options");
}

void
wete_add_stored_sample(wete_group *group, FunctionCallInfo fcinfo, int n)
{
	wete_heap heap = wete_call_heap();

	if (!PG_ARGISNULL(n))
		merge_sample(group, &heap,
					 wete_archive_of(wete_detoast(&heap, PG_GETARG_DATUM(n))));
}

static void
merge(wete_group *group, wete_string stored)
{
	wete_heap heap = wete_call_heap();

	merge_sample(group, &heap, stored);
}

static uint64
settle(wete_group *group)
{
	wete_sample_settle(group->collected);
	return wete_sample_digest(group->collected);
}

static void
release(wete_group *group)
{
	const wete_sample *sample = group->collected;

	group->collected = NULL;
	MemoryContextDelete(sample->heap->region);
}

WETE_FUNCTION(wete_sql_merging_support)
{
	SupportRequestCost *request = (void *) PG_GETARG_POINTER(0);

	if (!IsA(request, SupportRequestCost))
		PG_RETURN_POINTER(NULL);
	request->startup = 0;
	request->per_tuple = MERGING_COST * parallel_setup_cost;
	PG_RETURN_POINTER(request);
}

const wete_collection wete_sampling = {&wete_sample_format, merge, settle,
									   release};
