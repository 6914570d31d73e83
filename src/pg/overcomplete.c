/*
 * overcomplete.c
 *		What the SQL layers of dictionaries and persistent models share.
 */
#include "pg/wete.h"

#include "base/hash.h"
#include "pg/overcomplete.h"

static int32
size_arg(const wete_size_spec *spec, FunctionCallInfo fcinfo, int n)
{
	int32 size = PG_ARGISNULL(n) ? 0 : PG_GETARG_INT32(n);

	if (size < 1 || size > spec->most)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("invalid %s: %s", spec->name,
							   PG_ARGISNULL(n) ? "NULL" : psprintf("%d", size)),
						errhint("Give a number from 1 to %d.", spec->most)));
	return size;
}

static wete_gathering *
create_state(const wete_trainer *trainer, FunctionCallInfo fcinfo,
			 const wete_gathering *first)
{
	MemoryContext context = wete_aggregate_context(fcinfo);
	wete_gathering *state =
		MemoryContextAllocZero(context, trainer->state_size);

	*state = *first;
	state->given = wete_copy_varlena(context, first->given);
	state->heap = wete_sample_heap(context);
	trainer->start(state, fcinfo);
	return state;
}

void *
wete_gather(const wete_trainer *trainer, FunctionCallInfo fcinfo)
{
	wete_gathering *state = WETE_STATE_ARG();
	wete_gathering row = {0};

	for (int i = 0; i < trainer->n_sizes; i++)
		row.sizes[i] = size_arg(&trainer->sizes[i], fcinfo, 2 + i);
	row.given = wete_options_arg(fcinfo, 2 + trainer->n_sizes);
	if (state == NULL)
		return create_state(trainer, fcinfo, &row);
	if (memcmp(row.sizes, state->sizes, sizeof(row.sizes)) != 0)
		wete_rows_differ("sizes");
	if (!wete_same_options(row.given, state->given))
		wete_rows_differ("options");
	return state;
}

/* The threads end with the context of the work, however that ends. */
static bytea *
run(const wete_trainer *trainer, wete_gathering *state)
{
	MemoryContext caller = CurrentMemoryContext;
	wete_heap heap = state->heap;
	wete_job job = {.heap = &heap,
					.kernels = wete_choose_kernels(wete_simd_level)};
	void *value;
	bytea *stored;

	heap.region =
		AllocSetContextCreate(caller, "wete training", ALLOCSET_DEFAULT_SIZES);
	MemoryContextSwitchTo(heap.region);
	job.pool = wete_pool_start(&heap, wete_thread_budget());
	value = trainer->train(state, &job);
	MemoryContextSwitchTo(caller);
	stored = wete_store(trainer->format, value);
	MemoryContextDelete(heap.region);
	return stored;
}

Datum
wete_finish_training(const wete_trainer *trainer, FunctionCallInfo fcinfo,
					 uint64 digest)
{
	wete_gathering *state = (wete_gathering *) PG_GETARG_POINTER(0);
	bytea *stored;

	digest = XXH3_64bits_withSeed(state->sizes, sizeof(state->sizes), digest);
	digest = wete_digest_options(digest, state->given);
	stored = wete_recall(fcinfo, digest);
	if (stored == NULL)
		stored = wete_remember(fcinfo, digest, run(trainer, state));
	MemoryContextDelete(state->heap.region);
	PG_RETURN_BYTEA_P(stored);
}

wete_option
wete_borrow_option(const char *key, size_t offset)
{
	for (const wete_option *each = wete_training_options; each->key; each++)
		if (strcmp(each->key, key) == 0)
		{
			wete_option moved = *each;

			moved.offset = offset;
			return moved;
		}
	elog(ERROR, "wete_train() has no option \"%s\"", key);
}
