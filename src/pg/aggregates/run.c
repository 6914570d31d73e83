/*
 * run.c
 *		The memory, threads and messages of one training on a group's sample.
 */
#include "pg/wete.h"

#include "pg/aggregates/run.h"
#include "pg/runtime/progress.h"
#include "pg/runtime/settings.h"
#include "pg/types/stored.h"

void
wete_begin_run(wete_run *run, wete_group *group)
{
	const wete_sample *sample = group->collected;
	MemoryContext context = AllocSetContextCreate(
		CurrentMemoryContext, "wete training", ALLOCSET_DEFAULT_SIZES);

	run->group = group;
	run->few_embeddings = false;
	run->caller = MemoryContextSwitchTo(context);
	run->heap = *sample->heap;
	run->heap.region = context;
	wete_begin_progress(context);
	run->job = (wete_job){&run->heap,
						  wete_pool_start(&run->heap, wete_thread_budget()),
						  wete_session_kernels()};
}

void
wete_use_up_sample(wete_run *run, uint64 rows_used, const char *option)
{
	const wete_sample *sample = run->group->collected;

	if (wete_sample_is_partial(sample))
		ereport(NOTICE, (errmsg("training on a sample of " UINT64_FORMAT
								" of the " UINT64_FORMAT " rows",
								rows_used, (uint64) sample->facts.rows_seen),
						 errhint("Raise \"%s\" to use more.", option)));

	/* The sample's heap began with what the group's own had used. */
	run->heap.used -= sample->heap->used - run->group->heap.used;
	wete_sampling.release(run->group);
}

bytea *
wete_end_run(wete_run *run, const wete_format_spec *format, const void *value)
{
	bytea *stored;

	MemoryContextSwitchTo(run->caller);
	stored = value ? wete_store(&run->heap, format, value) : NULL;
	MemoryContextDelete(run->heap.region);
	return stored;
}
