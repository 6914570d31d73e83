/*
 * report.c
 *		The data of the HTML report.
 */
#include <string.h>

#include "analysis/report.h"
#include "text/families.h"

#define SHOWN_WORDS 15
#define SHOWN_DOCUMENTS 5
#define MAP_WORDS 6
#define NODE_WORDS 5

/* The page ranks words itself, from the best at each step of its slider. */
#define RELEVANCE_STEPS 20

/* A document of this many distinct terms counts as half as typical as it is. */
#define SHORT_DOCUMENT 6

typedef struct topic_data
{
	size_t n_words;
	uint32_t words[SHOWN_WORDS * (RELEVANCE_STEPS + 2)];
	wete_best documents;
} topic_data;

/* The model's own relevance goes first, and so picks the form of each word. */
static void
gather_words(wete_ranker *ranker, topic_data *topics)
{
	for (int step = -1; step <= RELEVANCE_STEPS; step++)
	{
		wete_set_relevance(ranker, step < 0 ? ranker->model->shape.relevance
											: (float) step / RELEVANCE_STEPS);
		for (size_t k = 0; k < ranker->model->shape.n_topics; k++)
		{
			const wete_best *best = wete_rank_words(ranker, k);
			topic_data *topic = &topics[k];

			for (size_t i = 0; i < best->n; i++)
			{
				size_t at = 0;

				topic->words[topic->n_words] = best->items[i].id;
				while (!wete_same_family(ranker->next_form, topic->words[at],
										 best->items[i].id))
					at++;
				topic->n_words += at == topic->n_words;
			}
		}
	}
	wete_set_relevance(ranker, ranker->model->shape.relevance);
}

static const float *
theta_of(wete_heap *heap, wete_scorer *scorer, wete_string document,
		 size_t *terms)
{
	wete_body body = {.text = document};

	wete_check_interrupts();
	*terms = wete_count_body(heap, scorer, &body).n;
	return wete_score(heap, scorer, &body);
}

static void
gather_documents(wete_heap *heap, wete_scorer *scorer,
				 const wete_string *documents, size_t n, topic_data *topics)
{
	wete_lexicon openings = {0};

	for (size_t d = 0; d < n; d++)
	{
		uint32_t known = openings.strings.count;
		wete_string opening = {documents[d].data,
							   WETE_MIN(documents[d].length, 100)};
		const float *theta;
		size_t terms;
		size_t k;

		if (wete_lexicon_add(heap, &openings, opening) != known)
			continue;
		theta = theta_of(heap, scorer, documents[d], &terms);
		if (theta == NULL)
			continue;
		k = wete_largest(theta, scorer->model->shape.n_topics);
		wete_best_offer(&topics[k].documents, d,
						theta[k] * (float) terms /
							(float) (terms + SHORT_DOCUMENT));
	}
}

/* Opens an array that holds the word, for the caller to go on with. */
static void
open_word(wete_json *json, const wete_model *model, size_t position,
		  uint32_t word)
{
	wete_json_printf(json, position ? ",[" : "[");
	wete_json_string(json,
					 wete_string_at(&model->vocabulary.terms.strings, word));
}

/* Each with its probability in the topic and in the corpus, and its lift. */
static void
write_words(wete_json *json, const wete_ranker *ranker, size_t k,
			const topic_data *topic)
{
	const wete_model *model = ranker->model;
	size_t width = wete_padded(model->shape.n_topics);
	float scale = ranker->table == model->affinity ? model->inverse_z[k] : 1;

	wete_json_printf(json, ",\"words\":[");
	for (size_t i = 0; i < topic->n_words; i++)
	{
		uint32_t word = topic->words[i];

		open_word(json, model, i, word);
		wete_json_printf(json, ",%.4g,%.4g,%.3f]",
						 (double) ranker->table[word * width + k] *
							 wete_prior(model, word) * scale,
						 model->vocabulary.frequency[word],
						 wete_lift(model, k, word));
	}
	wete_json_printf(json, "]");
}

static void
write_map(wete_json *json, wete_ranker *ranker, const wete_point *places,
		  size_t k)
{
	wete_best words = *wete_rank_words(ranker, k);
	const wete_point *points;

	words.n = WETE_MIN(words.n, MAP_WORDS);
	points = wete_place_words(json->heap, ranker->model, places, k, &words);
	wete_json_printf(json, ",\"x\":%.4f,\"y\":%.4f,\"near\":[", places[k].x,
					 places[k].y);
	for (size_t i = 0; i < words.n; i++)
	{
		open_word(json, ranker->model, i, words.items[i].id);
		wete_json_printf(json, ",%.4f,%.4f]", points[i].x, points[i].y);
	}
	wete_json_printf(json, "]");
}

static void
write_documents(wete_json *json, wete_scorer *scorer,
				const wete_string *documents, size_t k, wete_best *best)
{
	wete_best_sort(best);
	wete_json_printf(json, ",\"documents\":[");
	for (size_t i = 0; i < best->n; i++)
	{
		wete_string document = documents[best->items[i].id];
		size_t terms;

		wete_json_printf(json, "%s{\"weight\":%.3f,\"text\":", i ? "," : "",
						 theta_of(json->heap, scorer, document, &terms)[k]);
		wete_write_passage(json, scorer, wete_trimmed(document));
		wete_json_printf(json, "}");
	}
	wete_json_printf(json, "]");
}

static void
write_joins(wete_json *json, wete_model *model)
{
	size_t topics = model->shape.n_topics;
	const wete_node *joins = wete_hierarchy(json->heap, model) + topics;

	wete_json_printf(json, ",\"joins\":[");
	for (size_t i = 0; i + 1 < topics; i++)
	{
		wete_json_printf(json,
						 "%s{\"children\":[%u,%u],\"height\":%.4f,\"words\":[",
						 i ? "," : "", joins[i].children[0],
						 joins[i].children[1], joins[i].height);
		for (size_t j = 0; j < WETE_MIN(joins[i].words.n, NODE_WORDS); j++)
		{
			open_word(json, model, j, joins[i].words.items[j].id);
			wete_json_printf(json, "]");
		}
		wete_json_printf(json, "]}");
	}
	wete_json_printf(json, "]");
}

wete_string
wete_report_data(wete_heap *heap, wete_scorer *scorer,
				 const wete_string *documents, size_t n)
{
	wete_model *model = scorer->model;
	topic_data *topics = WETE_NEW0(heap, topic_data, model->shape.n_topics);
	wete_ranker ranker = wete_ranker_create(heap, model, SHOWN_WORDS, 1);
	const wete_point *places = wete_place_topics(heap, model);
	wete_json json = {.heap = heap};

	for (size_t k = 0; k < model->shape.n_topics; k++)
		topics[k].documents = wete_best_create(heap, SHOWN_DOCUMENTS);
	gather_words(&ranker, topics);
	gather_documents(heap, scorer, documents, n, topics);

	wete_json_printf(&json,
					 "{\"rows\":%llu,\"words\":%u,\"documents\":%zu,"
					 "\"relevance\":%.2f,\"topics\":[",
					 (unsigned long long) model->history.rows_used,
					 model->shape.n_words, n, model->shape.relevance);
	for (size_t k = 0; k < model->shape.n_topics; k++)
	{
		wete_json_printf(
			&json,
			"%s{\"number\":%u,\"share\":%.5g,\"coherence\":%s,\"label\":",
			k ? "," : "", wete_id_of(model, k), model->share[k],
			model->coherence[k] < -1
				? "null"
				: WETE_FORMAT("%.3f", model->coherence[k]));
		wete_json_string(&json, wete_string_at(&model->labels, k));
		write_words(&json, &ranker, k, &topics[k]);
		write_map(&json, &ranker, places, k);
		write_documents(&json, scorer, documents, k, &topics[k].documents);
		wete_json_printf(&json, "}");
	}
	wete_json_printf(&json, "]");
	write_joins(&json, model);
	wete_json_printf(&json, "}");
	return (wete_string){json.text, json.length};
}
