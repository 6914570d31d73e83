/*
 * analysis.c
 *		SQL functions that relate topics to each other, and that change them.
 */
#include "pg/wete.h"

#include "catalog/pg_type.h"

#include "analysis/analysis.h"
#include "model/edit.h"

#define HIERARCHY_WORDS 10

WETE_FUNCTION(wete_sql_nearest_topics)
{
	size_t top = wete_top_arg(fcinfo, 2);
	wete_body query;
	wete_scorer *scorer;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_VOID();
	query = wete_body_arg(fcinfo, 1);
	scorer = wete_scorer_arg(fcinfo, 0);
	wete_add_topic_rows(
		fcinfo, wete_nearest_topics(
					WETE_CURRENT_HEAP, scorer->model,
					wete_count_body(WETE_CURRENT_HEAP, scorer, &query), top));
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_similar_words)
{
	size_t top = wete_top_arg(fcinfo, 2);
	const wete_model *model;
	uint32_t word;
	wete_best best;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_VOID();
	model = wete_model_arg(fcinfo, 0);
	word = wete_find_term(WETE_CURRENT_HEAP, &model->vocabulary,
						  wete_text_to_utf8(PG_GETARG_DATUM(1)));
	if (word == WETE_NONE)
		PG_RETURN_VOID();
	best = wete_similar_words(WETE_CURRENT_HEAP, model, word, top);
	for (size_t i = 0; i < best.n; i++)
		wete_add_row(fcinfo,
					 (Datum[]){wete_word_datum(model, best.items[i].id),
							   Float4GetDatum(best.items[i].score)},
					 NULL);
	PG_RETURN_VOID();
}

static Datum
topics_datum(const wete_node *node)
{
	Datum *ids = palloc(node->n_topics * sizeof(Datum));
	ArrayType *array;

	for (size_t i = 0; i < node->n_topics; i++)
		ids[i] = Int32GetDatum(node->topics[i] + 1);
	array = construct_array(ids, (int) node->n_topics, INT4OID, sizeof(int32),
							true, TYPALIGN_INT);
	pfree(ids);
	return PointerGetDatum(array);
}

WETE_FUNCTION(wete_sql_hierarchy)
{
	wete_model *model = wete_model_arg(fcinfo, 0);
	wete_node *nodes = wete_hierarchy(WETE_CURRENT_HEAP, model);

	wete_begin_rows(fcinfo);
	for (size_t i = 0; i < 2 * model->shape.n_topics - 1; i++)
	{
		nodes[i].words.n = Min(nodes[i].words.n, HIERARCHY_WORDS);
		wete_add_row(
			fcinfo,
			(Datum[]){Int32GetDatum(i + 1), Int32GetDatum(nodes[i].parent + 1),
					  topics_datum(&nodes[i]), Float4GetDatum(nodes[i].height),
					  wete_words_datum(model, &nodes[i].words)},
			(bool[]){false, nodes[i].parent == WETE_NONE, false, false, false});
	}
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_map)
{
	wete_heap *heap = WETE_CURRENT_HEAP;
	wete_model *model;
	wete_ranker ranker;
	const wete_point *topics;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0))
		PG_RETURN_VOID();
	model = wete_model_arg(fcinfo, 0);
	ranker = wete_ranker_create(heap, model, wete_top_arg(fcinfo, 1),
								model->shape.relevance);
	topics = wete_place_topics(heap, model);
	for (size_t k = 0; k < model->shape.n_topics; k++)
	{
		const wete_best *words = wete_rank_words(&ranker, k);
		wete_point *points = wete_place_words(heap, model, topics, k, words);

		for (size_t i = 0; i <= words->n; i++)
		{
			wete_point at = i ? points[i - 1] : topics[k];

			wete_add_row(
				fcinfo,
				(Datum[]){Int32GetDatum(k + 1),
						  i ? wete_word_datum(model, words->items[i - 1].id)
							: 0,
						  Float4GetDatum(at.x), Float4GetDatum(at.y)},
				(bool[]){false, i == 0, false, false});
		}
		wete_free(heap, points);
	}
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_align)
{
	wete_heap heap = {CurrentMemoryContext, wete_memory_budget(), 0};
	wete_model a = {0};
	wete_model *b = wete_model_arg(fcinfo, 1);
	const wete_scored *partners;

	wete_load(&wete_model_format, &a, PG_GETARG_BYTEA_P(0));
	wete_model_prepare(&heap, &a, b->kernels);
	partners = wete_align(&heap, &a, b);
	wete_begin_rows(fcinfo);
	for (size_t k = 0; k < a.shape.n_topics; k++)
		if (partners[k].id != WETE_NONE)
			wete_add_row(fcinfo,
						 (Datum[]){Int32GetDatum(k + 1),
								   Int32GetDatum(partners[k].id + 1),
								   Float4GetDatum(partners[k].score)},
						 NULL);
	PG_RETURN_VOID();
}

/* Not strict, as a NULL label clears one. */
WETE_FUNCTION(wete_sql_label)
{
	wete_model model = {0};
	wete_string label = {"", 0};

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(2))
		label = wete_text_to_utf8(PG_GETARG_DATUM(2));
	wete_load(&wete_model_format, &model, PG_GETARG_BYTEA_P(0));
	model = wete_labelled(
		WETE_CURRENT_HEAP, &model,
		wete_topic_index(&model, PG_GETARG_INT32(1), PG_ARGISNULL(1)), label);
	PG_RETURN_BYTEA_P(wete_store(&wete_model_format, &model));
}

/* Not strict, lest an UPDATE that merges NULL topics lose the model. */
WETE_FUNCTION(wete_sql_merge_topics)
{
	wete_model model = {0};
	Datum *ids;
	bool *nulls;
	bool *chosen;
	int n = 0;
	int distinct = 0;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	wete_load(&wete_model_format, &model, PG_GETARG_BYTEA_P(0));
	chosen = palloc0(model.shape.n_topics * sizeof(bool));
	if (!PG_ARGISNULL(1))
		deconstruct_array(PG_GETARG_ARRAYTYPE_P(1), INT4OID, sizeof(int32),
						  true, TYPALIGN_INT, &ids, &nulls, &n);
	for (int i = 0; i < n; i++)
	{
		size_t topic =
			wete_topic_index(&model, DatumGetInt32(ids[i]), nulls[i]);

		distinct += !chosen[topic];
		chosen[topic] = true;
	}
	if (distinct < 2)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("merging takes at least two topics"),
						errhint("List them as in '{1, 3}'.")));
	model = wete_merged(WETE_CURRENT_HEAP, &model, chosen);
	PG_RETURN_BYTEA_P(wete_store(&wete_model_format, &model));
}
