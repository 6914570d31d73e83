/*
 * analysis.c
 *		SQL functions that relate topics and words to each other.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"

#include "analysis/analysis.h"
#include "pg/functions/results.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"

/* As many as wete_topics() shows. */
#define HIERARCHY_WORDS 10

WETE_FUNCTION(wete_sql_nearest_topics)
{
	wete_heap heap = wete_call_heap();
	size_t top = wete_top_arg(fcinfo, 2);
	wete_body query;
	wete_scorer *scorer;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_VOID();
	query = wete_body_arg(&heap, fcinfo, 1);
	scorer = wete_scorer_arg(fcinfo, 0);
	wete_add_topic_rows(
		fcinfo, scorer->model,
		wete_nearest_topics(&heap, scorer->model,
							wete_count_body(&heap, scorer, &query), top));
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_similar_words)
{
	wete_heap heap = wete_call_heap();
	size_t top = wete_top_arg(fcinfo, 2);
	const wete_model *model;
	uint32_t word;
	wete_best best;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_VOID();
	model = wete_model_arg(fcinfo, 0);
	word = wete_find_term(&heap, &model->vocabulary,
						  wete_text_to_utf8(PG_GETARG_DATUM(1)));
	if (word == WETE_NONE)
		PG_RETURN_VOID();
	best = wete_similar_words(&heap, model, word, top);
	for (size_t i = 0; i < best.n; i++)
		wete_add_row_and_free(
			fcinfo,
			(Datum[]){wete_word_datum(model, best.items[i].id),
					  Float4GetDatum(best.items[i].score)},
			NULL);
	PG_RETURN_VOID();
}

static Datum
topics_datum(const wete_model *model, const wete_node *node)
{
	Datum *ids = palloc(node->n_topics * sizeof(Datum));
	ArrayType *array;

	for (size_t i = 0; i < node->n_topics; i++)
		ids[i] = wete_id_datum(model, node->topics[i]);
	array = construct_array(ids, (int) node->n_topics, INT4OID, sizeof(int32),
							true, TYPALIGN_INT);
	pfree(ids);
	return PointerGetDatum(array);
}

WETE_FUNCTION(wete_sql_hierarchy)
{
	wete_heap heap = wete_call_heap();
	wete_model *model = wete_model_arg(fcinfo, 0);
	wete_node *nodes = wete_hierarchy(&heap, model);

	wete_begin_rows(fcinfo);
	for (size_t i = 0; i < 2 * model->shape.n_topics - 1; i++)
	{
		nodes[i].words.n = Min(nodes[i].words.n, HIERARCHY_WORDS);
		wete_add_row_and_free(
			fcinfo,
			(Datum[]){Int32GetDatum(wete_node_id(model, i)),
					  Int32GetDatum(wete_node_id(model, nodes[i].parent)),
					  topics_datum(model, &nodes[i]),
					  Float4GetDatum(nodes[i].height),
					  wete_words_datum(&heap, model, &nodes[i].words)},
			(bool[]){false, nodes[i].parent == WETE_NONE, false, false, false});
	}
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_map)
{
	wete_heap heap = wete_call_heap();
	wete_model *model;
	wete_ranker ranker;
	const wete_point *topics;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0))
		PG_RETURN_VOID();
	model = wete_model_arg(fcinfo, 0);
	ranker = wete_ranker_create(&heap, model, wete_top_arg(fcinfo, 1),
								model->shape.relevance);
	topics = wete_place_topics(&heap, model);
	for (size_t k = 0; k < model->shape.n_topics; k++)
	{
		const wete_best *words = wete_rank_words(&ranker, k);
		wete_point *points = wete_place_words(&heap, model, topics, k, words);

		for (size_t i = 0; i <= words->n; i++)
		{
			wete_point at = i ? points[i - 1] : topics[k];

			wete_add_row_and_free(
				fcinfo,
				(Datum[]){wete_id_datum(model, k),
						  i ? wete_word_datum(model, words->items[i - 1].id)
							: 0,
						  Float4GetDatum(at.x), Float4GetDatum(at.y)},
				(bool[]){false, i == 0, false, false});
		}
		wete_free(&heap, points);
	}
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_align)
{
	wete_heap heap = wete_training_heap(CurrentMemoryContext);
	wete_model a = wete_load_model_arg(&heap, fcinfo, 0);
	wete_model *b = wete_model_arg(fcinfo, 1);
	const wete_scored *partners;

	wete_model_prepare(&heap, &a, b->kernels);
	partners = wete_align(&heap, &a, b);
	wete_begin_rows(fcinfo);
	for (size_t k = 0; k < a.shape.n_topics; k++)
		if (partners[k].id != WETE_NONE &&
			(PG_NARGS() < 3 || partners[k].score >= PG_GETARG_FLOAT8(2)))
			wete_add_row_and_free(fcinfo,
								  (Datum[]){wete_id_datum(&a, k),
											wete_id_datum(b, partners[k].id),
											Float4GetDatum(partners[k].score)},
								  NULL);
	PG_RETURN_VOID();
}
