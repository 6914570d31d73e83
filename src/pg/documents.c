/*
 * documents.c
 *		SQL functions of a document.
 */
#include "pg/wete.h"

#include "pg/options.h"

/* Of argument n under argument 0.  NULL if it has no known word. */
static const float *
theta_of_arguments(FunctionCallInfo fcinfo, int n, size_t *topics)
{
	wete_body body = wete_body_arg(fcinfo, n);
	wete_scorer *scorer = wete_scorer_arg(fcinfo, 0);

	*topics = scorer->model->shape.n_topics;
	return wete_infer(scorer,
					  wete_count_body(WETE_CURRENT_HEAP, scorer, &body));
}

static wete_best
largest(const float *theta, size_t topics, size_t top)
{
	wete_best best = wete_best_create(WETE_CURRENT_HEAP, Min(top, topics));

	for (size_t k = 0; k < topics; k++)
		wete_best_offer(&best, k, theta[k]);
	wete_best_sort(&best);
	return best;
}

WETE_FUNCTION(wete_sql_theta)
{
	size_t topics;
	const float *theta = theta_of_arguments(fcinfo, 1, &topics);

	if (theta == NULL)
		PG_RETURN_NULL();
	return wete_float_array(theta, topics);
}

WETE_FUNCTION(wete_sql_topic)
{
	size_t topics;
	const float *theta = theta_of_arguments(fcinfo, 1, &topics);

	if (theta == NULL)
		PG_RETURN_NULL();
	PG_RETURN_INT32(wete_largest(theta, topics) + 1);
}

WETE_FUNCTION(wete_sql_doc_topics)
{
	size_t top = wete_top_arg(fcinfo, 2);
	size_t topics;
	const float *theta;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_VOID();
	theta = theta_of_arguments(fcinfo, 1, &topics);
	wete_add_topic_rows(fcinfo, largest(theta, theta ? topics : 0, top));
	PG_RETURN_VOID();
}

WETE_FUNCTION(wete_sql_explain)
{
	size_t top = wete_top_arg(fcinfo, 2);
	wete_body body;
	wete_scorer *scorer;
	wete_sparse counts;
	size_t topics;
	float *weights;

	wete_begin_rows(fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_VOID();
	body = wete_body_arg(fcinfo, 1);
	scorer = wete_scorer_arg(fcinfo, 0);
	topics = scorer->model->shape.n_topics;
	weights = palloc(topics * sizeof(float));
	counts = wete_count_body(WETE_CURRENT_HEAP, scorer, &body);
	wete_infer(scorer, counts);
	for (size_t i = 0; i < counts.n; i++)
	{
		wete_best best;

		wete_transport_word(scorer, counts.index[i], weights);
		best = largest(weights, topics, top);
		for (size_t j = 0; j < best.n; j++)
			wete_add_row(
				fcinfo,
				(Datum[]){wete_word_datum(scorer->model, counts.index[i]),
						  Int32GetDatum((int32) counts.value[i]),
						  Int32GetDatum(best.items[j].id + 1),
						  Float4GetDatum(best.items[j].score)},
				NULL);
		wete_free(WETE_CURRENT_HEAP, best.items);
	}
	PG_RETURN_VOID();
}

/* The Bhattacharyya coefficient of the two thetas. */
WETE_FUNCTION(wete_sql_similarity)
{
	size_t topics;
	const float *theta = theta_of_arguments(fcinfo, 1, &topics);
	float *first = palloc(topics * sizeof(float));
	double sum = 0;

	if (theta == NULL)
		PG_RETURN_NULL();
	memcpy(first, theta, topics * sizeof(float));
	theta = theta_of_arguments(fcinfo, 2, &topics);
	if (theta == NULL)
		PG_RETURN_NULL();
	for (size_t k = 0; k < topics; k++)
		sum += sqrt((double) first[k] * theta[k]);
	PG_RETURN_FLOAT4((float) Min(sum, 1));
}

WETE_FUNCTION(wete_sql_tokens)
{
	wete_heap *heap = WETE_CURRENT_HEAP;
	wete_options options =
		wete_parse_options(heap, wete_options_arg(fcinfo, 1));
	wete_body body;
	wete_strings keys;
	Datum *texts;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	body = wete_body_arg(fcinfo, 0);
	keys = wete_keys_of(heap, &options.text, &body);
	texts = WETE_NEW(heap, Datum, keys.count);
	for (size_t i = 0; i < keys.count; i++)
		texts[i] = wete_text_datum(wete_string_at(&keys, i));
	return wete_text_array(texts, keys.count);
}

typedef struct term_list
{
	wete_heap *heap;
	const wete_strings *names;
	Datum *texts;
	size_t n;
} term_list;

static void
list_term(void *arg, uint32_t term)
{
	term_list *list = arg;

	WETE_GROW(list->heap, list->texts, list->n + 1);
	list->texts[list->n++] = wete_text_datum(wete_string_at(list->names, term));
}

WETE_FUNCTION(wete_sql_terms)
{
	wete_body body = wete_body_arg(fcinfo, 1);
	const wete_vocabulary *vocabulary = &wete_model_arg(fcinfo, 0)->vocabulary;
	term_list list = {WETE_CURRENT_HEAP, &vocabulary->terms.strings, NULL, 0};

	wete_read_terms(list.heap, &vocabulary->glossary, &body, list_term, &list);
	if (list.n == 0)
		PG_RETURN_NULL();
	return wete_text_array(list.texts, list.n);
}
