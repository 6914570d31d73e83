/*
 * evaluate.c
 *		wete_evaluate() and wete_choose_topics().
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"

#include "analysis/evaluate.h"
#include "pg/device.h"
#include "pg/options.h"
#include "pg/run.h"

#define MAX_CANDIDATES 100

/* wete_choose_topics() judges on a tenth of the documents, up to this many. */
#define MAX_HELD_OUT 5000

typedef struct evaluating
{
	wete_heap heap;
	bytea *stored;
	wete_model model;
	wete_evaluation *evaluation;
} evaluating;

static void
put_scores(Datum *values, bool *nulls, const double *scores, size_t n)
{
	for (size_t i = 0; i < n; i++)
	{
		values[i] = Float8GetDatum(scores[i]);
		nulls[i] = isnan(scores[i]);
	}
}

/* (state, model, body [, label]) */
WETE_FUNCTION(wete_sql_evaluate_step)
{
	evaluating *state = WETE_STATE_ARG();
	bool labelled = PG_NARGS() > 3 && !PG_ARGISNULL(3);
	wete_string label;
	wete_body body;

	if (state == NULL)
	{
		MemoryContext context = wete_aggregate_context(fcinfo);

		state = MemoryContextAllocZero(context, sizeof(*state));
		state->stored = wete_keep_model_arg(fcinfo, 1, context);
		state->heap =
			(wete_heap){context, wete_memory_budget(), VARSIZE(state->stored)};
		wete_load(&wete_model_format, &state->model, state->stored);
		wete_model_prepare(&state->heap, &state->model,
						   wete_choose_kernels(wete_simd_level));
		state->evaluation = wete_evaluation_create(&state->heap, &state->model);
	}
	wete_check_model_arg(fcinfo, 1, state->stored);
	if (PG_ARGISNULL(2))
		PG_RETURN_POINTER(state);
	body = wete_body_arg(fcinfo, 2);
	if (labelled)
		label = wete_text_to_utf8(PG_GETARG_DATUM(3));
	if (!wete_is_blank(&body))
		wete_evaluate_body(state->evaluation, &body, labelled ? &label : NULL);
	PG_RETURN_POINTER(state);
}

WETE_FUNCTION(wete_sql_evaluate_final)
{
	wete_scores scores = wete_evaluation_scores(
		((evaluating *) PG_GETARG_POINTER(0))->evaluation);
	Datum values[8] = {Int64GetDatum((int64) scores.documents)};
	bool nulls[8] = {false};

	if (scores.documents == 0)
		PG_RETURN_NULL();
	put_scores(values + 1, nulls + 1,
			   (double[]){scores.coherence, scores.diversity, scores.quality,
						  scores.specificity, scores.perplexity, scores.purity,
						  scores.nmi},
			   7);
	return HeapTupleGetDatum(
		heap_form_tuple(wete_result_columns(fcinfo), values, nulls));
}

/* Train on the corpus of a training, and score on the rest of the whole. */
static wete_scores
try_candidate(wete_training training, const wete_corpus *whole)
{
	const wete_job *shared = training.job;
	MemoryContext context = AllocSetContextCreate(
		CurrentMemoryContext, "wete candidate", ALLOCSET_DEFAULT_SIZES);
	wete_heap heap = {context, shared->heap->limit, shared->heap->used};
	wete_job job = {&heap, shared->pool, shared->kernels};
	size_t trained = training.corpus->counts.n_rows;
	wete_evaluation *evaluation;
	wete_scores scores;

	training.job = &job;
	training.backend = wete_choose_backend(&training);
	evaluation = wete_evaluation_create(&heap, wete_train(&training));
	for (size_t d = 0; d < whole->counts.n_rows; d++)
	{
		wete_sparse counts = wete_row(&whole->counts, d);

		if (d >= trained || trained == whole->counts.n_rows)
			wete_evaluate_counts(evaluation, counts, NULL);
		else
			wete_evaluate_coherence(evaluation, counts);
	}
	scores = wete_evaluation_scores(evaluation);
	MemoryContextDelete(context);
	return scores;
}

static Datum *
candidates_arg(FunctionCallInfo fcinfo, int n, int *count, int32 *least,
			   int32 *most)
{
	Datum *candidates;
	bool *nulls;

	deconstruct_array(PG_GETARG_ARRAYTYPE_P(n), INT4OID, sizeof(int32), true,
					  TYPALIGN_INT, &candidates, &nulls, count);
	if (*count < 1 || *count > MAX_CANDIDATES)
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("%d candidates were given", *count),
				 errhint("Give 1 to %d counts of topics, as in '{10, 20, 40}'.",
						 MAX_CANDIDATES)));
	for (int i = 0; i < *count; i++)
	{
		int32 topics =
			wete_check_topics(DatumGetInt32(candidates[i]), nulls[i]);

		*least = i ? Min(*least, topics) : topics;
		*most = i ? Max(*most, topics) : topics;
	}
	return candidates;
}

/* Documents lie in the order of their hashes, so the last are a fair sample. */
static wete_corpus
training_part(const wete_corpus *whole, size_t topics)
{
	wete_corpus part = *whole;
	size_t held = Min(whole->n_documents / 10, MAX_HELD_OUT);

	for (held = Min(held, whole->n_documents - topics); held > 0;)
		if (whole->copies[--part.counts.n_rows] > 0)
		{
			part.n_documents--;
			held--;
		}
	return part;
}

/* (corpus, candidates, options) */
static void
list_candidates(FunctionCallInfo fcinfo)
{
	int n;
	int best = 0;
	int32 least = 0;
	int32 most = 0;
	Datum *candidates = candidates_arg(fcinfo, 1, &n, &least, &most);
	wete_scores *scores = palloc(n * sizeof(wete_scores));
	wete_sampling *state = wete_create_sampling(CurrentMemoryContext, most,
												wete_options_arg(fcinfo, 2));
	const wete_corpus *whole;
	wete_corpus part;
	wete_embedding words;
	wete_run run;

	wete_merge_stored(state, PG_GETARG_BYTEA_P(0));
	wete_check_seed_lists(&state->options, least);
	wete_sample_settle(state->sample);
	wete_begin_run(&run, state);
	wete_prepare_run(&run, state);
	whole = run.training.corpus;
	part = training_part(whole, most);
	run.training.corpus = &part;
	wete_resolve_options(&state->options, &part, most);
	wete_pose_problem(
		&run.training,
		wete_most_dimensions(&state->options, run.training.pretrained));
	words = wete_word_vectors(&run.job, wete_cpu_backend.algebra, &part,
							  &state->options, run.training.pretrained);
	run.training.words = &words;
	for (int i = 0; i < n; i++)
	{
		run.training.topics = DatumGetInt32(candidates[i]);
		scores[i] = try_candidate(run.training, whole);
		if (scores[i].merit > scores[best].merit)
			best = i;
	}
	wete_end_run(&run, NULL);

	for (int i = 0; i < n; i++)
	{
		Datum values[8] = {candidates[i], [7] = BoolGetDatum(i == best)};
		bool nulls[8] = {false};

		put_scores(values + 1, nulls + 1,
				   (double[]){scores[i].coherence, scores[i].diversity,
							  scores[i].quality, scores[i].specificity,
							  scores[i].perplexity, scores[i].merit},
				   6);
		wete_add_row(fcinfo, values, nulls);
	}
}

/* Not strict, as NULL options are the defaults. */
WETE_FUNCTION(wete_sql_choose_topics)
{
	wete_begin_rows(fcinfo);
	if (!PG_ARGISNULL(0) && !PG_ARGISNULL(1))
		list_candidates(fcinfo);
	PG_RETURN_VOID();
}
