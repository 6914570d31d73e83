/*
 * changes.c
 *		SQL functions that compare two versions of a model.
 */
#include "pg/wete.h"

#include "analysis/analysis.h"
#include "analysis/names.h"
#include "analysis/rising.h"
#include "pg/functions/results.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"

/*
 * Only a retraining counts the rows that stay.  Between other models, the
 * topic's words decide.
 */
#define LEAST_SIMILARITY 0.5F

static wete_model *
prepared_arg(wete_heap *heap, FunctionCallInfo fcinfo, int n)
{
	wete_model *model = WETE_NEW(heap, wete_model, 1);

	*model = wete_load_model_arg(heap, fcinfo, n);
	wete_model_prepare(heap, model, wete_session_kernels());
	return model;
}

static bool
has_drifted(const wete_model *old, const wete_model *now, size_t topic,
			bool is_child, float similarity)
{
	size_t first = 0;

	while (now->topic_of[first] != topic)
		first++;

	/* Each retraining compares a topic with what it was when it was named. */
	if (now->past.portraits != NULL &&
		now->past.portraits[first].drifted_at > old->past.age.retrainings)
		return true;
	return is_child ? now->stayed[first] < WETE_STAYING
					: similarity < LEAST_SIMILARITY;
}

WETE_FUNCTION(wete_sql_changes)
{
	wete_heap heap = wete_training_heap(CurrentMemoryContext);
	wete_model *old = prepared_arg(&heap, fcinfo, 0);
	wete_model *now = prepared_arg(&heap, fcinfo, 1);
	wete_strings names[] = {wete_name_topics(&heap, &heap, old, NULL),
							wete_name_topics(&heap, &heap, now, NULL)};
	const float *similarities = wete_similarities(&heap, old, now);
	bool is_child = now->stayed != NULL && now->parent == wete_lineage(old);

	wete_begin_rows(fcinfo);
	for (uint32 id = 1; id <= Max(wete_count_ids(old), wete_count_ids(now));
		 id++)
	{
		uint32_t before = wete_topic_with_id(old, id);
		uint32_t after = wete_topic_with_id(now, id);
		bool in_both = before != WETE_NONE && after != WETE_NONE;
		float similarity =
			in_both
				? similarities[(size_t) before * now->shape.n_topics + after]
				: 0;
		const char *change = after == WETE_NONE ? "retired" : "new";

		if (before == WETE_NONE && after == WETE_NONE)
			continue;
		if (in_both)
			change = has_drifted(old, now, after, is_child, similarity)
						 ? "drifted"
						 : "kept";
		wete_add_row_and_free(
			fcinfo,
			(Datum[]){UInt32GetDatum(id), CStringGetTextDatum(change),
					  Float4GetDatum(
						  before == WETE_NONE ? 0 : old->derived.share[before]),
					  Float4GetDatum(
						  after == WETE_NONE ? 0 : now->derived.share[after]),
					  Float4GetDatum(similarity),
					  wete_text_datum(after == WETE_NONE
										  ? wete_string_at(&names[0], before)
										  : wete_string_at(&names[1], after))},
			(bool[]){false, false, false, false, !in_both, false});
	}
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_rising_words)
{
	wete_heap heap = wete_training_heap(CurrentMemoryContext);
	size_t top = wete_top_arg(fcinfo, 2);
	const wete_model *old;
	const wete_model *now;
	const wete_rise *rises;
	wete_matrix translation;
	wete_best best;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_VOID();
	old = prepared_arg(&heap, fcinfo, 0);
	now = prepared_arg(&heap, fcinfo, 1);
	translation =
		wete_translate_terms(&heap, &old->vocabulary, &now->vocabulary);
	rises = wete_measure_rises(&heap, old, wete_cutoffs_of(&heap, old), false,
							   &now->vocabulary,
							   (double) now->history.rows_used, &translation);
	best = wete_best_create(&heap, Min(top, now->shape.n_words));
	for (size_t v = 0; v < now->shape.n_words; v++)
		if (rises[v].surprise > 0)
			wete_best_offer(&best, v, rises[v].surprise);
	wete_best_sort(&best);
	for (size_t i = 0; i < best.n; i++)
	{
		uint32_t v = best.items[i].id;

		wete_add_row_and_free(fcinfo,
							  (Datum[]){wete_word_datum(now, v),
										Int64GetDatum(rises[v].rows_before),
										Int64GetDatum(now->vocabulary.rows[v]),
										Float4GetDatum(rises[v].ratio)},
							  NULL);
	}
	PG_RETURN_VOID();
}
