/*
 * train.c
 *		Training: the final function of the aggregate.
 */
#include "pg/wete.h"

#include "base/hash.h"
#include "pg/device.h"
#include "pg/options.h"
#include "pg/sampling.h"
#include "pg/vector_table.h"

/*
 * The last result of a call site.  A plan with a bad row estimate can run one
 * training again for every row of a join.  This lasts for one execution.
 */
typedef struct memo
{
	uint64 digest;
	bytea *model;
} memo;

static uint64
digest_of(const wete_sampling *state)
{
	uint64 digest = wete_sample_digest(state->sample);

	digest =
		XXH3_64bits_withSeed(&state->topics, sizeof(state->topics), digest);
	if (state->given != NULL)
		digest =
			XXH3_64bits_withSeed(state->given, VARSIZE(state->given), digest);
	return digest;
}

static bytea *
copy_of(MemoryContext context, const bytea *model)
{
	return memcpy(MemoryContextAlloc(context, VARSIZE(model)), model,
				  VARSIZE(model));
}

/* The result is in the caller's memory context. */
static bytea *
train(wete_sampling *state)
{
	MemoryContext work = AllocSetContextCreate(
		CurrentMemoryContext, "wete training", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(work);
	wete_heap heap = {work, wete_memory_budget(), state->heap.used};
	wete_options *options = &state->options;
	wete_job job = {&heap, NULL, wete_choose_kernels(wete_simd_level)};
	wete_training training = {.job = &job,

							  .options = options,
							  .topics = state->topics};
	bool partial = wete_sample_is_partial(state->sample);
	wete_model *model;
	bytea *stored;

	training.corpus = wete_build_corpus(&heap, state->sample, &options->text,
										options->cutoffs, training.topics);
	MemoryContextDelete(state->sample_context);
	heap.used -= state->heap.used;
	if (partial)
		ereport(
			NOTICE,
			(errmsg("training on a sample of " UINT64_FORMAT
					" of the " UINT64_FORMAT " rows",
					(uint64) training.corpus->rows_used,
					(uint64) training.corpus->rows_seen),
			 errhint(
				 "Raise \"max_documents\", or set it to null, to use more.")));

	if (options->vectors != NULL)
		training.pretrained = wete_read_vector_table(
			&heap, options->vectors, &training.corpus->vocabulary);
	wete_resolve_options(options, training.corpus);
	job.pool = wete_pool_start(&heap, wete_thread_budget());
	training.backend = wete_choose_backend(&training);
	model = wete_train(&training);
	model->options = wete_write_options(&heap, wete_training_options, options);

	MemoryContextSwitchTo(caller);
	stored = wete_store(&wete_model_format, model);
	MemoryContextDelete(work);
	return stored;
}

WETE_FUNCTION(wete_sql_train_final)
{
	wete_sampling *state = (wete_sampling *) PG_GETARG_POINTER(0);
	FmgrInfo *function = fcinfo->flinfo;
	memo *last = function->fn_extra;
	uint64 digest;
	bytea *model;

	if (!state->sample->facts.any_text)
		PG_RETURN_NULL();
	wete_sample_settle(state->sample);
	digest = digest_of(state);
	if (last == NULL)
		last = function->fn_extra =
			MemoryContextAllocZero(function->fn_mcxt, sizeof(memo));
	if (last->model != NULL && last->digest == digest)
		PG_RETURN_BYTEA_P(copy_of(CurrentMemoryContext, last->model));

	if (last->model != NULL)
		pfree(last->model);
	last->model = NULL;
	model = train(state);
	*last = (memo){digest, copy_of(function->fn_mcxt, model)};
	PG_RETURN_BYTEA_P(model);
}
