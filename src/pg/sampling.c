/*
 * sampling.c
 *		Gathering a sample: the transition side of the training aggregate.
 */
#include "pg/wete.h"

#include "base/limits.h"
#include "pg/options.h"
#include "pg/sampling.h"

int32
wete_topics_arg(FunctionCallInfo fcinfo, int n)
{
	int32 topics = PG_ARGISNULL(n) ? 0 : PG_GETARG_INT32(n);

	if (topics < 1 || topics > WETE_MAX_TOPICS)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("invalid number of topics: %s",
						PG_ARGISNULL(n) ? "NULL" : psprintf("%d", topics)),
				 errhint("Ask for 1 to %d topics.", WETE_MAX_TOPICS)));
	return topics;
}

static MemoryContext
aggregate_context(FunctionCallInfo fcinfo)
{
	MemoryContext context;

	if (!AggCheckCallContext(fcinfo, &context))
		elog(ERROR, "aggregate function called in non-aggregate context");
	return context;
}

static wete_sampling *
create_state(MemoryContext context, int32 topics, Jsonb *given, bool ready_made)
{
	wete_sampling *state = MemoryContextAllocZero(context, sizeof(*state));

	state->topics = topics;
	state->options = wete_parse_options(&(wete_heap){.region = context}, given);
	if (given != NULL)
		state->given = memcpy(MemoryContextAlloc(context, VARSIZE(given)),
							  given, VARSIZE(given));
	state->sample_context = AllocSetContextCreate(context, "wete sample",
												  ALLOCSET_START_SMALL_SIZES);
	state->heap = (wete_heap){state->sample_context, wete_memory_budget(), 0};
	state->sample =
		wete_sample_create(&state->heap, state->options.seed,
						   state->options.max_documents, ready_made);
	return state;
}

static bool
same_options(Jsonb *a, Jsonb *b)
{
	if (a == NULL || b == NULL)
		return a == b;
	return (VARSIZE(a) == VARSIZE(b) && memcmp(a, b, VARSIZE(a)) == 0) ||
		   compareJsonbContainers(&a->root, &b->root) == 0;
}

static void
check_unchanged(const wete_sampling *state, int32 topics, Jsonb *given)
{
	const char *hint =
		"Give every row of a group the same, or add it to GROUP BY.";

	if (topics != state->topics)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("number of topics differs between rows"),
						errdetail("One row asks for %d, and another for %d.",
								  state->topics, topics),
						errhint("%s", hint)));
	if (!same_options(given, state->given))
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("options differ between rows"), errhint("%s", hint)));
}

/* (state, body, topics [, options]) */
WETE_FUNCTION(wete_sql_train_step)
{
	wete_sampling *state =
		PG_ARGISNULL(0) ? NULL : (void *) PG_GETARG_POINTER(0);
	int32 topics = wete_topics_arg(fcinfo, 2);
	Jsonb *given =
		PG_NARGS() > 3 && !PG_ARGISNULL(3) ? PG_GETARG_JSONB_P(3) : NULL;
	wete_body body;

	if (state == NULL)
		state = create_state(aggregate_context(fcinfo), topics, given,
							 wete_arg_is_array(fcinfo, 1));
	check_unchanged(state, topics, given);
	if (!PG_ARGISNULL(1))
		body = wete_body_arg(fcinfo, 1);
	wete_sample_add(state->sample, PG_ARGISNULL(1) ? NULL : &body);
	PG_RETURN_POINTER(state);
}
