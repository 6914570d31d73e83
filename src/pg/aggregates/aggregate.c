/*
 * aggregate.c
 *		The frame of every aggregate that reads documents.
 */
#include "pg/wete.h"

#include "utils/lsyscache.h"

#include "base/hash.h"
#include "pg/aggregates/feed.h"
#include "pg/aggregates/parcel.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/options.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"

/*
 * The last result of a call site.  A plan with a bad row estimate can run one
 * training again for every row of a join.  The memo lasts for one statement.
 */
typedef struct memo
{
	uint64 digest;
	struct varlena *result;
} memo;

static MemoryContext
aggregate_context(FunctionCallInfo fcinfo)
{
	MemoryContext context;

	if (!AggCheckCallContext(fcinfo, &context))
		elog(ERROR, "aggregate function called in non-aggregate context");
	return context;
}

static void
require_same(bool same, const char *what)
{
	if (!same)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("rows differ in their %s", what),
						errhint("Give every row of a group the same, or add it "
								"to GROUP BY.")));
}

static bool
same_bytes(const void *a, const void *b)
{
	return VARSIZE_ANY(a) == VARSIZE_ANY(b) &&
		   memcmp(a, b, VARSIZE_ANY(a)) == 0;
}

void
wete_require_same_options(Jsonb *a, Jsonb *b, const char *what)
{
	require_same(same_bytes(a, b) ||
					 compareJsonbContainers(&a->root, &b->root) == 0,
				 what);
}

/* A value, fetched and decompressed, that lasts as long as the group. */
static void *
keep(wete_group *group, Datum value)
{
	MemoryContext caller = MemoryContextSwitchTo(group->heap.region);
	void *kept = wete_detoast_copy(&group->heap, value);

	MemoryContextSwitchTo(caller);
	return kept;
}

wete_group *
wete_create_group(const wete_aggregate *aggregate, MemoryContext context,
				  Datum options)
{
	wete_group *group = MemoryContextAllocZero(context, sizeof(wete_group));
	const void *datum = DatumGetPointer(options);

	group->aggregate = aggregate;
	group->heap = wete_training_heap(context);
	group->given = keep(group, options);
	wete_require_object(group->given);

	/* A pointer into memory could come again with other contents. */
	if (VARATT_IS_EXTENDED(datum) &&
		(!VARATT_IS_EXTERNAL(datum) || VARATT_IS_EXTERNAL_ONDISK(datum)))
		group->given_datum = wete_copy_varlena(context, datum);
	else
		group->given_datum = (struct varlena *) group->given;
	return group;
}

void
wete_settle_options(wete_group *group)
{
	const wete_aggregate *aggregate = group->aggregate;
	Datum json = JsonbPGetDatum(group->given);

	assert(aggregate->call != 0);
	if (group->inherited != NULL)
		json = DirectFunctionCall2(jsonb_concat,
								   JsonbPGetDatum(group->inherited), json);
	group->options = wete_default_options(aggregate->call);
	if (aggregate->defaults != NULL)
		aggregate->defaults(group);
	wete_read_options(&group->heap, aggregate->call, DatumGetJsonbP(json),
					  &group->options);
	group->asked = group->options;
	if (aggregate->call & WETE_CALLS_OF_TOPIC_MODELS)
		wete_check_options(&group->options);
	if (aggregate->check != NULL)
		aggregate->check(group);
}

/*
 * The group in argument 0, if a row or a parcel agrees with it; or a new group,
 * if there is none yet.
 */
static wete_group *
join_group(const wete_aggregate *aggregate, FunctionCallInfo fcinfo,
		   const int32 *sizes, Datum options, wete_identity identity,
		   Datum model)
{
	wete_group *group;

	if (PG_ARGISNULL(0))
	{
		group =
			wete_create_group(aggregate, aggregate_context(fcinfo), options);
		memcpy(group->sizes, sizes, sizeof(group->sizes));
		group->model_identity = identity;
		if (aggregate->model == WETE_MODEL_KEPT)
			group->model = keep(group, model);
		return group;
	}

	group = (wete_group *) PG_GETARG_POINTER(0);
	assert(!group->finished);
	require_same(memcmp(&identity, &group->model_identity, sizeof(identity)) ==
					 0,
				 "model");
	for (int i = 0; i < WETE_MAX_SIZES; i++)
		require_same(sizes[i] == group->sizes[i],
					 aggregate->sizes[i] ? aggregate->sizes[i]->name : "sizes");

	/* Long options from a table are not even fetched for each row. */
	if (!same_bytes(DatumGetPointer(options), group->given_datum))
	{
		wete_heap heap = wete_call_heap();

		wete_require_same_options(wete_detoast(&heap, options), group->given,
								  "options");
	}
	return group;
}

Datum
wete_aggregate_step(const wete_aggregate *aggregate, FunctionCallInfo fcinfo)
{
	int row = aggregate->model == WETE_NO_MODEL ? 1 : 2;
	int next = row + 1;
	int32 sizes[WETE_MAX_SIZES] = {0};
	wete_identity identity = {0};
	wete_group *group;

	if (aggregate->model != WETE_NO_MODEL)
	{
		if (PG_ARGISNULL(1))
			ereport(ERROR,
					(errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
					 errmsg("model must not be NULL"),
					 errhint("Pass a model that wete_train() returned.")));
		identity = wete_identify_model(fcinfo, 1);
	}
	for (int i = 0; i < WETE_MAX_SIZES && aggregate->sizes[i] != NULL;
		 i++, next++)
		sizes[i] = next < PG_NARGS() ? wete_check_size(aggregate->sizes[i],
													   PG_GETARG_DATUM(next),
													   PG_ARGISNULL(next))
									 : 0;

	group = join_group(
		aggregate, fcinfo, sizes,
		wete_options_datum(fcinfo, aggregate->call != 0 ? next : PG_NARGS()),
		identity, PG_GETARG_DATUM(1));
	aggregate->add(group, fcinfo, row);
	PG_RETURN_POINTER(group);
}

Datum
wete_aggregate_combine(const wete_aggregate *aggregate, FunctionCallInfo fcinfo)
{
	wete_parcel parcel;
	wete_group *group;

	if (PG_ARGISNULL(1))
	{
		fcinfo->isnull = PG_ARGISNULL(0);
		return PG_GETARG_DATUM(0);
	}
	parcel = wete_open_parcel(PG_GETARG_DATUM(1));
	group = join_group(aggregate, fcinfo, parcel.sizes,
					   JsonbPGetDatum(parcel.given), parcel.model_identity,
					   PointerGetDatum(parcel.model));
	if (parcel.collected.length > 0)
		aggregate->collection->merge(group, parcel.collected);
	PG_RETURN_POINTER(group);
}

/* Extend a digest of the collection to all that the result depends on. */
static uint64
digest_of(const wete_group *group, uint64 digest)
{
	digest = XXH3_64bits_withSeed(group->sizes, sizeof(group->sizes), digest);
	digest = XXH3_64bits_withSeed(&group->model_identity,
								  sizeof(group->model_identity), digest);
	digest = XXH3_64bits_withSeed(group->given, VARSIZE(group->given), digest);
	if (group->inherited != NULL)
		digest = XXH3_64bits_withSeed(group->inherited,
									  VARSIZE(group->inherited), digest);
	return digest;
}

static struct varlena *
finish_or_recall(const wete_aggregate *aggregate, wete_group *group,
				 FmgrInfo *function, uint64 digest)
{
	memo *last = function->fn_extra;
	struct varlena *result;

	if (last == NULL)
		last = function->fn_extra =
			MemoryContextAllocZero(function->fn_mcxt, sizeof(memo));
	if (last->result != NULL && last->digest == digest)
		return wete_copy_varlena(CurrentMemoryContext, last->result);
	if (last->result != NULL)
		pfree(last->result);
	last->result = NULL;

	result = aggregate->finish(group);
	if (result != NULL)
		*last = (memo){digest, wete_copy_varlena(function->fn_mcxt, result)};
	return result;
}

void
wete_finish_group(wete_group *group)
{
	if (group->collected == NULL)
		return;
	group->aggregate->collection->settle(group);
	group->result = group->aggregate->finish(group);
}

/*
 * Finishing uses the collection up.  Yet when a hash aggregate is scanned
 * again, PostgreSQL calls the final function again with the same state,
 * whatever FINALFUNC_MODIFY says.  So the result takes the collection's place
 * in the group.
 *
 * Until ALTER EXTENSION UPDATE, wete_train() is combined as wete_sample() is.
 * That is why this does not rely on group->aggregate.
 */
Datum
wete_aggregate_final(const wete_aggregate *aggregate, FunctionCallInfo fcinfo)
{
	const wete_collection *collection = aggregate->collection;
	wete_group *group = (wete_group *) PG_GETARG_POINTER(0);

	if (!group->finished && group->collected != NULL)
	{
		uint64 digest = collection->settle ? collection->settle(group) : 0;
		MemoryContext caller = MemoryContextSwitchTo(group->heap.region);

		assert(collection->settle != NULL || !aggregate->trains);
		group->result_type = get_func_rettype(fcinfo->flinfo->fn_oid);
		group->result = aggregate->trains
							? finish_or_recall(aggregate, group, fcinfo->flinfo,
											   digest_of(group, digest))
							: aggregate->finish(group);
		MemoryContextSwitchTo(caller);
		if (group->collected != NULL && collection->release != NULL)
			collection->release(group);
		if (group->model != NULL)
			pfree(group->model);
		group->model = NULL;
	}
	group->finished = true;
	fcinfo->isnull = group->result == NULL;
	PG_RETURN_POINTER(group->result);
}
