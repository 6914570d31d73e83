/*
 * topics.c
 *		SQL functions of a model's topics and words.
 */
#include "pg/wete.h"

#include "model/topics.h"
#include "pg/functions/results.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"

/* For the arguments (model, top, relevance, ...). */
static wete_ranker
ranker_of_arguments(wete_heap *heap, FunctionCallInfo fcinfo)
{
	wete_model *model = wete_model_arg(fcinfo, 0);
	double relevance =
		PG_ARGISNULL(2) ? model->shape.relevance : PG_GETARG_FLOAT8(2);

	if (!(relevance >= 0 && relevance <= 1))
		ereport(ERROR,
				(errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				 errmsg("relevance %g is out of range", relevance),
				 errhint("Give a number from 0, for the words most "
						 "particular to a topic, to 1, for its commonest.")));
	return wete_ranker_create(heap, model, wete_top_arg(fcinfo, 1),
							  (float) relevance);
}

WETE_FUNCTION(wete_sql_topics)
{
	wete_heap heap = wete_call_heap();
	wete_ranker ranker;
	const wete_model *model;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0))
		PG_RETURN_VOID();
	ranker = ranker_of_arguments(&heap, fcinfo);
	model = ranker.model;
	for (size_t k = 0; k < model->shape.n_topics; k++)
	{
		wete_string label = wete_string_at(&model->labels, k);

		wete_add_row_and_free(
			fcinfo,
			(Datum[]){
				wete_id_datum(model, k), wete_text_datum(label),
				Float4GetDatum(model->derived.share[k]),
				Float4GetDatum(model->coherence[k]),
				wete_words_datum(&heap, model, wete_rank_words(&ranker, k))},
			(bool[]){false, label.length == 0, false, model->coherence[k] < -1,
					 false});
	}
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_top_words)
{
	wete_heap heap = wete_call_heap();
	wete_ranker ranker;
	size_t first = 0;
	size_t end;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0))
		PG_RETURN_VOID();
	ranker = ranker_of_arguments(&heap, fcinfo);
	end = ranker.model->shape.n_topics;
	if (!PG_ARGISNULL(3))
	{
		first = wete_topic_index(ranker.model, PG_GETARG_INT32(3), false);
		end = first + 1;
	}
	for (size_t k = first; k < end; k++)
	{
		const wete_best *words = wete_rank_words(&ranker, k);

		for (size_t i = 0; i < words->n; i++)
			wete_add_row_and_free(
				fcinfo,
				(Datum[]){wete_id_datum(ranker.model, k), Int32GetDatum(i + 1),
						  wete_word_datum(ranker.model, words->items[i].id),
						  Float4GetDatum(words->items[i].score)},
				NULL);
	}
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_topic_similarity)
{
	const wete_model *model = wete_model_arg(fcinfo, 0);

	PG_RETURN_FLOAT4(wete_topic_similarity(
		model, wete_topic_index(model, PG_GETARG_INT32(1), false),
		wete_topic_index(model, PG_GETARG_INT32(2), false)));
}

WETE_FUNCTION(wete_sql_topic_similarities)
{
	const wete_model *model = wete_model_arg(fcinfo, 0);

	wete_begin_rows(fcinfo);
	for (size_t a = 0; a < model->shape.n_topics; a++)
		for (size_t b = a + 1; b < model->shape.n_topics; b++)
			wete_add_row_and_free(
				fcinfo,
				(Datum[]){wete_id_datum(model, a), wete_id_datum(model, b),
						  Float4GetDatum(wete_topic_similarity(model, a, b))},
				NULL);
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_topic_vector)
{
	const wete_model *model = wete_model_arg(fcinfo, 0);

	return wete_float_array(
		wete_topic_vector(model,
						  wete_topic_index(model, PG_GETARG_INT32(1), false)),
		model->shape.dimensions);
}

WETE_FUNCTION(wete_sql_word_vector)
{
	wete_heap heap = wete_call_heap();
	const wete_model *model = wete_model_arg(fcinfo, 0);
	uint32_t word = wete_find_term(&heap, &model->vocabulary,
								   wete_text_to_utf8(PG_GETARG_DATUM(1)));
	float *vector = palloc(model->shape.dimensions * sizeof(float));

	if (word == WETE_NONE)
		PG_RETURN_NULL();
	wete_word_vector(model, word, vector);
	return wete_float_array(vector, model->shape.dimensions);
}

WETE_FUNCTION(wete_sql_vocabulary)
{
	const wete_model *model = wete_model_arg(fcinfo, 0);

	wete_begin_rows(fcinfo);
	for (size_t v = 0; v < model->shape.n_words; v++)
		wete_add_row_and_free(
			fcinfo,
			(Datum[]){wete_word_datum(model, v),
					  Int64GetDatum(model->vocabulary.rows[v]),
					  Int64GetDatum(model->vocabulary.counts[v])},
			NULL);
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_boilerplate)
{
	const wete_reading *reading =
		&wete_model_arg(fcinfo, 0)->vocabulary.glossary.reading;

	wete_begin_rows(fcinfo);
	for (size_t i = 0; i < reading->listed.count; i++)
		wete_add_row_and_free(
			fcinfo,
			(Datum[]){wete_text_datum(wete_string_at(&reading->listed, i)),
					  Int64GetDatum(reading->listed_rows[i])},
			NULL);
	PG_RETURN_VOID();
}
