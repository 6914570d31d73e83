/*
 * overcomplete.c
 *		What the SQL layers of dictionaries and persistent models share.
 */
#include "pg/wete.h"

#include "common/shortest_dec.h"

#include "base/hash.h"
#include "pg/overcomplete.h"
#include "pg/sampling.h"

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
