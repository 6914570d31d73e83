/*
 * overcomplete.c
 *		What the SQL layers of dictionaries and persistent models share.
 */
#include "pg/wete.h"

#include "common/shortest_dec.h"
#include "utils/datum.h"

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
	MemoryContext context;
	MemoryContext caller;
	wete_gathering *state;

	if (!AggCheckCallContext(fcinfo, &context))
		elog(ERROR, "aggregate function called in non-aggregate context");
	caller = MemoryContextSwitchTo(context);
	state = palloc0(trainer->state_size);
	*state = *first;
	if (first->given != NULL)
		state->given = DatumGetJsonbPCopy(PointerGetDatum(first->given));
	state->heap.region = AllocSetContextCreate(context, "wete sample",
											   ALLOCSET_START_SMALL_SIZES);
	state->heap.limit = wete_memory_budget();
	MemoryContextSwitchTo(caller);
	trainer->start(state, fcinfo);
	return state;
}

static bool
same_arguments(const wete_gathering *a, const wete_gathering *b)
{
	return memcmp(a->sizes, b->sizes, sizeof(a->sizes)) == 0 &&
		   (a->given == NULL || b->given == NULL
				? a->given == b->given
				: compareJsonbContainers(&a->given->root, &b->given->root) ==
					  0);
}

void *
wete_gather(const wete_trainer *trainer, FunctionCallInfo fcinfo)
{
	int options = 2 + trainer->n_sizes;
	wete_gathering row = {0};

	for (int i = 0; i < trainer->n_sizes; i++)
		row.sizes[i] = size_arg(&trainer->sizes[i], fcinfo, 2 + i);
	if (PG_NARGS() > options && !PG_ARGISNULL(options))
		row.given = PG_GETARG_JSONB_P(options);
	if (PG_ARGISNULL(0))
		return create_state(trainer, fcinfo, &row);
	if (!same_arguments(&row, (wete_gathering *) PG_GETARG_POINTER(0)))
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("sizes or options differ between rows"),
						errhint("Give every row of a group the same, or add "
								"them to GROUP BY.")));
	return PG_GETARG_POINTER(0);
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

/* As with wete_train(), a rescan of the same rows repeats the last result. */
Datum
wete_finish_training(const wete_trainer *trainer, FunctionCallInfo fcinfo,
					 uint64 digest)
{
	wete_gathering *state = (wete_gathering *) PG_GETARG_POINTER(0);
	char *last = fcinfo->flinfo->fn_extra; /* a digest, then the value */

	digest = XXH3_64bits_withSeed(state->sizes, sizeof(state->sizes), digest);
	if (state->given != NULL)
		digest =
			XXH3_64bits_withSeed(state->given, VARSIZE(state->given), digest);
	if (last == NULL || memcmp(last, &digest, sizeof(digest)) != 0)
	{
		bytea *stored = run(trainer, state);
		char *next = MemoryContextAlloc(fcinfo->flinfo->fn_mcxt,
										sizeof(digest) + VARSIZE(stored));

		memcpy(next, &digest, sizeof(digest));
		memcpy(next + sizeof(digest), stored, VARSIZE(stored));
		pfree(stored);
		if (last != NULL)
			pfree(last);
		last = fcinfo->flinfo->fn_extra = next;
	}
	MemoryContextDelete(state->heap.region);
	return datumCopy(PointerGetDatum(last + sizeof(digest)), false, -1);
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

void
wete_notice_sample(uint64 used, uint64 seen, const char *option)
{
	ereport(NOTICE, (errmsg("trained on a sample of " UINT64_FORMAT
							" of the " UINT64_FORMAT " rows",
							used, seen),
					 errhint("Raise \"%s\" to use more.", option)));
}

void *
wete_verify(const wete_cached_type *type, bytea *stored)
{
	void *value = palloc0(type->size);

	wete_load(type->format, value, stored);
	return value;
}

Datum
wete_type_input(const wete_cached_type *type, FunctionCallInfo fcinfo)
{
	bytea *stored = wete_parse_stored(type->format, PG_GETARG_CSTRING(0));

	wete_verify(type, stored);
	PG_RETURN_BYTEA_P(stored);
}

Datum
wete_type_receive(const wete_cached_type *type, FunctionCallInfo fcinfo)
{
	bytea *stored = wete_receive_stored((StringInfo) PG_GETARG_POINTER(0));

	wete_verify(type, stored);
	PG_RETURN_BYTEA_P(stored);
}

StringInfo
wete_open_info(const wete_format_spec *format, const void *value)
{
	StringInfo json = makeStringInfo();

	appendStringInfo(json, "{\"format\": %u, \"bytes\": %zu", format->version,
					 wete_archive_write(format, value, NULL));
	return json;
}

void
wete_append_floats(StringInfo json, const char *key, const float *values,
				   size_t n)
{
	appendStringInfo(json, ", \"%s\": [", key);
	for (size_t i = 0; i < n; i++)
		appendStringInfo(json, "%s%s", i ? ", " : "",
						 float_to_shortest_decimal(values[i]));
	appendStringInfoChar(json, ']');
}

/* The options are parsed alone, so that forged ones cannot add a member. */
Datum
wete_close_info(StringInfo json, const wete_strings *options)
{
	Jsonb *parsed = wete_text_to_jsonb(wete_string_at(options, 0));

	appendStringInfo(
		json, ", \"options\": %s}",
		JsonbToCString(NULL, &parsed->root, (int) VARSIZE(parsed)));
	return DirectFunctionCall1(jsonb_in, CStringGetDatum(json->data));
}
