/*
 * documents.c
 *		SQL functions of a document.
 */
#include "pg/wete.h"

#include "mb/pg_wchar.h"

#include "pg/functions/results.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/convert.h"
#include "pg/runtime/options.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/settings.h"
#include "pg/types/model.h"
#include "text/lone.h"
#include "text/read.h"

/* Of argument n under argument 0.  NULL if it has no known word. */
static const float *
theta_of_arguments(FunctionCallInfo fcinfo, int n, const wete_model **model)
{
	wete_heap heap = wete_call_heap();
	wete_body body = wete_body_arg(&heap, fcinfo, n);
	wete_scorer *scorer = wete_light_scorer(fcinfo->flinfo, PG_GETARG_DATUM(0));

	*model = scorer->model;
	return wete_score(&heap, scorer, &body);
}

static wete_best
largest(wete_heap *heap, const float *theta, size_t topics, size_t top)
{
	wete_best best = wete_best_create(heap, Min(top, topics));

	for (size_t k = 0; k < topics; k++)
		wete_best_offer(&best, k, theta[k]);
	wete_best_sort(&best);
	return best;
}

/* A retired topic keeps its place, at 0. */
WETE_FUNCTION(wete_sql_theta)
{
	const wete_model *model;
	const float *theta = theta_of_arguments(fcinfo, 1, &model);
	float *by_id;

	if (theta == NULL)
		PG_RETURN_NULL();
	if (model->ids == NULL)
		return wete_float_array(theta, model->shape.n_topics);
	by_id = palloc0(model->n_ids * sizeof(float));
	for (size_t k = 0; k < model->shape.n_topics; k++)
		by_id[model->ids[k] - 1] = theta[k];
	return wete_float_array(by_id, model->n_ids);
}

WETE_FUNCTION(wete_sql_topic)
{
	const wete_model *model;
	const float *theta = theta_of_arguments(fcinfo, 1, &model);

	if (theta == NULL)
		PG_RETURN_NULL();
	return wete_id_datum(model, wete_largest(theta, model->shape.n_topics));
}

WETE_FUNCTION(wete_sql_confidence)
{
	const wete_model *model;
	const float *theta = theta_of_arguments(fcinfo, 1, &model);

	if (theta == NULL || isnan(wete_confidence(model, theta)))
		PG_RETURN_NULL();
	PG_RETURN_FLOAT4(wete_confidence(model, theta));
}

WETE_FUNCTION(wete_sql_fit)
{
	wete_heap heap = wete_call_heap();
	wete_body body = wete_body_arg(&heap, fcinfo, 1);
	wete_scorer *scorer = wete_light_scorer(fcinfo->flinfo, PG_GETARG_DATUM(0));

	if (scorer->model->fit.uses == NULL)
		ereport(
			ERROR,
			(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			 errmsg("model cannot say how well a document fits"),
			 errdetail(
				 "It was trained by release 1.0, which did not measure that."),
			 errhint(
				 "Retrain it with wete_retrain(), which keeps its topics.")));
	PG_RETURN_FLOAT4(wete_fit(&heap, scorer, &body));
}

WETE_FUNCTION(wete_sql_doc_topics)
{
	wete_heap heap = wete_call_heap();
	size_t top = wete_top_arg(fcinfo, 2);
	const wete_model *model;
	const float *theta;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_VOID();
	theta = theta_of_arguments(fcinfo, 1, &model);
	wete_add_topic_rows(
		fcinfo, model,
		largest(&heap, theta, theta ? model->shape.n_topics : 0, top));
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_explain)
{
	wete_heap heap = wete_call_heap();
	size_t top = wete_top_arg(fcinfo, 2);
	wete_body body;
	wete_scorer *scorer;
	wete_sparse counts;
	size_t topics;
	float *weights;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_VOID();
	body = wete_body_arg(&heap, fcinfo, 1);
	scorer = wete_scorer_arg(fcinfo, 0);
	topics = scorer->model->shape.n_topics;
	weights = palloc(topics * sizeof(float));
	wete_score(&heap, scorer, &body);
	counts = wete_count_body(&heap, scorer, &body);
	for (size_t i = 0; i < counts.n; i++)
	{
		wete_best best;

		wete_transport_word(scorer, counts.index[i], weights);
		best = largest(&heap, weights, topics, top);
		for (size_t j = 0; j < best.n; j++)
			wete_add_row_and_free(
				fcinfo,
				(Datum[]){wete_word_datum(scorer->model, counts.index[i]),
						  Int32GetDatum((int32) counts.value[i]),
						  wete_id_datum(scorer->model, best.items[j].id),
						  Float4GetDatum(best.items[j].score)},
				NULL);
		wete_free(&heap, best.items);
	}
	PG_RETURN_VOID();
}

/* As substr() counts them.  In SQL_ASCII each byte is one. */
static int32
characters_in(const char *begin, const char *end)
{
	bool bytes = GetDatabaseEncoding() == PG_SQL_ASCII;
	int32 n = 0;

	for (const char *at = begin; at < end; at++)
		n += bytes || (*at & 0xc0) != 0x80;
	return n;
}

/*
 * Each passage is scored as a document, so wete_topic() of its substring
 * agrees.
 */
WETE_FUNCTION(wete_sql_passages)
{
	wete_heap heap = wete_call_heap();
	wete_body body = wete_body_arg(&heap, fcinfo, 1);
	wete_scorer *scorer = wete_scorer_arg(fcinfo, 0);
	size_t n;
	size_t *starts = wete_passage_starts(
		&heap, &scorer->model->vocabulary.glossary, &body, &n);
	const char *counted = body.text.data;
	int32 start = 0;

	wete_check_body(scorer->model, &body);
	wete_begin_rows(fcinfo);
	for (size_t i = 0; i < n; i++)
	{
		wete_body passage = body;
		const float *theta;
		int32 length;
		size_t topic;

		if (n > 1)
			passage.embedding = NULL;
		if (body.ready_made)
		{
			passage.tokens += starts[i];
			passage.n_tokens = starts[i + 1] - starts[i];
			start = (int32) starts[i];
			length = (int32) passage.n_tokens;
		}
		else
		{
			passage.text = wete_trimmed((wete_string){
				body.text.data + starts[i], starts[i + 1] - starts[i]});
			start += characters_in(counted, passage.text.data);
			counted = passage.text.data;
			length = characters_in(counted, counted + passage.text.length);
		}
		theta = wete_score(&heap, scorer, &passage);
		if (theta == NULL)
			continue;
		topic = wete_largest(theta, scorer->model->shape.n_topics);
		wete_add_row_and_free(fcinfo,
							  (Datum[]){Int32GetDatum(start + 1),
										Int32GetDatum(length),
										wete_id_datum(scorer->model, topic),
										Float4GetDatum(theta[topic])},
							  NULL);
	}
	PG_RETURN_VOID();
}

/* The Bhattacharyya coefficient of the two thetas. */
WETE_FUNCTION(wete_sql_similarity)
{
	const wete_model *model;
	const float *theta = theta_of_arguments(fcinfo, 1, &model);
	size_t topics = model->shape.n_topics;
	float *first = palloc(topics * sizeof(float));
	double sum = 0;

	if (theta == NULL)
		PG_RETURN_NULL();
	memcpy(first, theta, topics * sizeof(float));
	theta = theta_of_arguments(fcinfo, 2, &model);
	if (theta == NULL)
		PG_RETURN_NULL();
	for (size_t k = 0; k < topics; k++)
		sum += sqrt((double) first[k] * theta[k]);
	PG_RETURN_FLOAT4((float) Min(sum, 1));
}

static void
decode_options(wete_heap *heap, void *decoded, struct varlena *bytes)
{
	wete_lone_reader *reader = decoded;
	wete_options options = wete_default_options(WETE_CALL_TRAIN);

	wete_read_options(heap, WETE_CALL_TRAIN, (Jsonb *) bytes, &options);
	wete_check_options(&options);
	*reader = wete_lone_reader_create(heap, &options.text);
}

/* Not strict, as NULL options are the defaults. */
WETE_FUNCTION(wete_sql_tokens)
{
	static const wete_cacheable kind = {.size = sizeof(wete_lone_reader),
										.decode = decode_options};
	wete_heap heap = wete_call_heap();
	wete_lone_reader *reader =
		wete_cached(&kind, fcinfo->flinfo, wete_options_datum(fcinfo, 1));
	wete_body body;
	wete_strings keys;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	body = wete_body_arg(&heap, fcinfo, 0);
	keys = wete_keys_of(&heap, reader, &body);
	return wete_text_array(&heap, &keys, NULL, keys.count);
}

WETE_FUNCTION(wete_sql_terms)
{
	wete_heap heap = wete_call_heap();
	wete_body body = wete_body_arg(&heap, fcinfo, 1);
	const wete_vocabulary *vocabulary = &wete_model_arg(fcinfo, 0)->vocabulary;
	wete_terms list = wete_list_terms(&heap, &vocabulary->glossary, &body);

	if (list.n == 0)
		PG_RETURN_NULL();
	return wete_text_array(&heap, &vocabulary->terms.strings, list.items,
						   list.n);
}
