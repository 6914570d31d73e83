/*
 * evaluate.c
 *		The aggregate wete_evaluate(model, body [, label]).
 *
 * A group holds only a tally of sums.  The model, and all that follows from it
 * alone, stays in the cache, where every group finds it.
 */
#include "pg/wete.h"

#include "access/htup_details.h"
#include "utils/typcache.h"

#include "pg/aggregates/aggregate.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"

static void
add(wete_group *group, FunctionCallInfo fcinfo, int n)
{
	wete_heap heap = wete_call_heap();
	bool labelled = PG_NARGS() > n + 1 && !PG_ARGISNULL(n + 1);
	wete_string label;
	wete_body body;
	wete_judge *judge;

	if (PG_ARGISNULL(n))
		return;
	body = wete_body_arg(&heap, fcinfo, n);
	if (wete_is_blank(&body) && !wete_has_embedding(&body))
		return;
	if (labelled)
		label = wete_text_to_utf8(
			PointerGetDatum(wete_detoast(&heap, PG_GETARG_DATUM(n + 1))));
	judge = wete_judge_arg(fcinfo, 1);
	wete_check_body(judge->scorer->model, &body);
	if (group->collected == NULL)
		group->collected =
			wete_tally_create(&group->heap, judge->scores,
							  judge->index.n_topics, judge->index.top);
	wete_evaluate(judge, group->collected,
				  wete_count_body(&heap, judge->scorer, &body));
	if (labelled)
		wete_evaluate_label(group->collected,
							wete_score(&heap, judge->scorer, &body), label);
}

static void
merge(wete_group *group, wete_string stored)
{
	wete_heap heap = wete_call_heap();
	wete_tally other = {.heap = &heap};

	wete_archive_read(&wete_tally_format, &other, (char *) stored.data,
					  stored.length);
	if (group->collected == NULL)
		group->collected =
			wete_tally_create(&group->heap, other.sums.model,
							  other.coherence.n_topics, other.coherence.top);
	wete_tally_merge(group->collected, &other);
}

static void *
finish(wete_group *group)
{
	wete_scores scores = wete_tally_scores(group->collected);
	TupleDesc columns = lookup_rowtype_tupdesc(group->result_type, -1);
	Datum values[8] = {Int64GetDatum((int64) scores.documents)};
	bool nulls[8] = {false};
	Datum row;

	assert(columns->natts == lengthof(values));
	wete_put_scores(values + 1, nulls + 1,
					(double[]){scores.coherence, scores.diversity,
							   scores.quality, scores.specificity,
							   scores.perplexity, scores.purity, scores.nmi},
					7);
	row = HeapTupleGetDatum(heap_form_tuple(columns, values, nulls));
	ReleaseTupleDesc(columns);
	return DatumGetPointer(row);
}

static const wete_collection tallying = {.format = &wete_tally_format,
										 .merge = merge};

static const wete_aggregate aggregate = {.collection = &tallying,
										 .model = WETE_MODEL_PER_ROW,
										 .add = add,
										 .finish = finish};

WETE_AGGREGATE_FUNCTIONS(wete_sql_evaluate, &aggregate);
