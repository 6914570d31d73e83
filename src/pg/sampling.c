/*
 * sampling.c
 *		Gathering a sample: the transition side of the aggregates.
 */
#include "pg/wete.h"

#include "base/limits.h"
#include "pg/options.h"
#include "pg/sampling.h"
#include "pg/vector_table.h"

#define ROWS_PER_REPORT 4096

int32
wete_check_topics(int32 topics, bool is_null)
{
	if (is_null || topics < 1 || topics > WETE_MAX_TOPICS)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("invalid number of topics: %s",
							   is_null ? "NULL" : psprintf("%d", topics)),
						errhint("Ask for 1 to %d topics.", WETE_MAX_TOPICS)));
	return topics;
}

MemoryContext
wete_aggregate_context(FunctionCallInfo fcinfo)
{
	MemoryContext context;

	if (!AggCheckCallContext(fcinfo, &context))
		elog(ERROR, "aggregate function called in non-aggregate context");
	return context;
}

wete_heap
wete_sample_heap(MemoryContext parent)
{
	MemoryContext context = AllocSetContextCreate(parent, "wete sample",
												  ALLOCSET_START_SMALL_SIZES);

	return (wete_heap){context, wete_memory_budget(), 0};
}

wete_sampling *
wete_create_sampling(MemoryContext context, int32 topics, Jsonb *given)
{
	wete_sampling *state = MemoryContextAllocZero(context, sizeof(*state));

	state->context = context;
	state->topics = topics;
	state->given = wete_copy_varlena(context, given);
	state->heap = wete_sample_heap(context);
	wete_begin_progress(state->heap.region);
	return state;
}

/* A wrong name for the vectors is better found before the scan than after. */
static void
set_options(wete_sampling *state, Jsonb *json)
{
	state->options =
		wete_parse_options(&(wete_heap){.region = state->context}, json);
	if (state->topics == 0)
		return;
	wete_check_seed_lists(&state->options, state->topics);
	if (state->options.vectors != NULL)
		wete_find_vector_table(state->options.vectors);
}

bool
wete_same_options(Jsonb *a, Jsonb *b)
{
	return (VARSIZE(a) == VARSIZE(b) && memcmp(a, b, VARSIZE(a)) == 0) ||
		   compareJsonbContainers(&a->root, &b->root) == 0;
}

void
wete_rows_differ(const char *what)
{
	ereport(
		ERROR,
		(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
		 errmsg("rows differ in their %s", what),
		 errhint(
			 "Give every row of a group the same, or add it to GROUP BY.")));
	pg_unreachable();
}

void
wete_notice_sample(uint64 used, uint64 seen, const char *option)
{
	ereport(NOTICE, (errmsg("training on a sample of " UINT64_FORMAT
							" of the " UINT64_FORMAT " rows",
							used, seen),
					 errhint("Raise \"%s\" to use more.", option)));
}

void
wete_check_row(const wete_sampling *state, int32 topics, Jsonb *given)
{
	if (topics != state->topics)
		wete_rows_differ("number of topics");
	if (!wete_same_options(given, state->given))
		wete_rows_differ("options");
}

void
wete_sample_arg(wete_sampling *state, FunctionCallInfo fcinfo, int n)
{
	wete_body body;

	if (state->sample == NULL)
		state->sample = wete_sample_create(&state->heap, state->options.seed,
										   state->options.max_documents,
										   wete_arg_is_array(fcinfo, n));
	if (!PG_ARGISNULL(n))
		body = wete_body_arg(fcinfo, n);
	wete_sample_add(state->sample, PG_ARGISNULL(n) ? NULL : &body);
	if (state->sample->facts.rows_seen % ROWS_PER_REPORT == 0)
		wete_progress(WETE_PHASE_SAMPLING, state->sample->facts.rows_seen, 0);
}

static Datum
take_document(FunctionCallInfo fcinfo, int32 topics, Jsonb *given)
{
	wete_sampling *state = WETE_STATE_ARG();

	if (state == NULL)
	{
		state =
			wete_create_sampling(wete_aggregate_context(fcinfo), topics, given);
		set_options(state, given);
	}
	wete_check_row(state, topics, given);
	wete_sample_arg(state, fcinfo, 1);
	PG_RETURN_POINTER(state);
}

static int32
topics_arg(FunctionCallInfo fcinfo, int n)
{
	return wete_check_topics(PG_GETARG_INT32(n), PG_ARGISNULL(n));
}

/* (state, body, topics [, options]) */
WETE_FUNCTION(wete_sql_train_step)
{
	return take_document(fcinfo, topics_arg(fcinfo, 2),
						 wete_options_arg(fcinfo, 3));
}

/* (state, body [, options]) */
WETE_FUNCTION(wete_sql_sample_step)
{
	return take_document(fcinfo, 0, wete_options_arg(fcinfo, 2));
}

void
wete_merge_stored(wete_sampling *state, bytea *stored)
{
	wete_sample other = {.heap = WETE_CURRENT_HEAP};
	Jsonb *options;

	wete_load(&wete_sample_format, &other, stored);
	options = wete_text_to_jsonb(wete_string_at(&other.options, 0));
	if (state->sample == NULL)
	{
		state->inherited = wete_copy_varlena(state->context, options);
		/* Each must be an object before the two are joined. */
		wete_read_options(WETE_CURRENT_HEAP, wete_training_options,
						  state->given, &state->options);
		set_options(state, DatumGetJsonbP(DirectFunctionCall2(
							   jsonb_concat, JsonbPGetDatum(options),
							   JsonbPGetDatum(state->given))));
		state->sample = wete_sample_create(&state->heap, other.facts.seed,
										   state->options.max_documents,
										   other.facts.ready_made);
	}
	wete_sample_merge(state->sample, &other);
	if (!wete_same_options(options, state->inherited))
		wete_rows_differ("samples' options");
}

/* (state, corpus, topics [, options]) */
WETE_FUNCTION(wete_sql_merge_step)
{
	wete_sampling *state = WETE_STATE_ARG();
	int32 topics = topics_arg(fcinfo, 2);
	Jsonb *given = wete_options_arg(fcinfo, 3);

	if (state == NULL)
		state =
			wete_create_sampling(wete_aggregate_context(fcinfo), topics, given);
	wete_check_row(state, topics, given);
	if (!PG_ARGISNULL(1))
		wete_merge_stored(state, PG_GETARG_BYTEA_P(1));
	PG_RETURN_POINTER(state);
}

/* The state's sample as a value, which carries the options that were given. */
static bytea *
stored_sample(wete_sampling *state)
{
	char *json = JsonbToCString(NULL, &state->given->root, 0);
	wete_sample sample;

	wete_sample_settle(state->sample);
	sample = *state->sample;
	wete_strings_append(WETE_CURRENT_HEAP, &sample.options,
						wete_to_utf8(json, (int) strlen(json)));
	return wete_store(&wete_sample_format, &sample);
}

WETE_FUNCTION(wete_sql_sample_final)
{
	PG_RETURN_BYTEA_P(stored_sample((wete_sampling *) PG_GETARG_POINTER(0)));
}

/* Between processes a state is its stored sample, then its number of topics. */
WETE_FUNCTION(wete_sql_sample_serialize)
{
	wete_sampling *state = (wete_sampling *) PG_GETARG_POINTER(0);
	bytea *stored = stored_sample(state);
	size_t size = VARSIZE(stored);

	stored = repalloc(stored, size + sizeof(int32));
	memcpy((char *) stored + size, &state->topics, sizeof(int32));
	SET_VARSIZE(stored, size + sizeof(int32));
	PG_RETURN_BYTEA_P(stored);
}

/* The result is good only as the second argument of the combine function. */
WETE_FUNCTION(wete_sql_sample_deserialize)
{
	bytea *stored = PG_GETARG_BYTEA_P_COPY(0);
	size_t size = VARSIZE(stored) - sizeof(int32);
	wete_sampling *state = palloc0(sizeof(*state));

	memcpy(&state->topics, (char *) stored + size, sizeof(int32));
	SET_VARSIZE(stored, size);
	state->heap.region = CurrentMemoryContext;
	state->sample = palloc0(sizeof(wete_sample));
	state->sample->heap = &state->heap;
	wete_load(&wete_sample_format, state->sample, stored);
	state->given =
		wete_text_to_jsonb(wete_string_at(&state->sample->options, 0));
	PG_RETURN_POINTER(state);
}

WETE_FUNCTION(wete_sql_sample_combine)
{
	wete_sampling *state = WETE_STATE_ARG();
	const wete_sampling *other =
		PG_ARGISNULL(1) ? NULL : (void *) PG_GETARG_POINTER(1);

	if (other != NULL && state == NULL)
	{
		state = wete_create_sampling(wete_aggregate_context(fcinfo),
									 other->topics, other->given);
		set_options(state, other->given);
		state->sample = wete_sample_create(&state->heap, state->options.seed,
										   state->options.max_documents,
										   other->sample->facts.ready_made);
	}
	if (other != NULL)
	{
		wete_check_row(state, other->topics, other->given);
		wete_sample_merge(state->sample, other->sample);
	}
	fcinfo->isnull = state == NULL;
	PG_RETURN_POINTER(state);
}
