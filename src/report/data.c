/*
 * data.c
 *		What the report says of the model and of each topic.
 */
#include <string.h>

#include "analysis/names.h"
#include "report/report.h"
#include "text/families.h"

/*
 * Of each topic: the bars that fit its panel, the words that fit round it on
 * the map, and a line or two of phrases.
 */
#define SHOWN_WORDS 15
#define MAP_WORDS 6
#define SHOWN_PHRASES 8

/*
 * The typical rows of all the topics together, though each has at least one.
 * Their excerpts then take half a megabyte.
 */
#define MOST_TYPICAL 1000

/* The page ranks words itself, from the best at each step of its slider. */
#define RELEVANCE_STEPS 20

typedef struct topic_data
{
	size_t n_words;
	uint32_t words[SHOWN_WORDS * (RELEVANCE_STEPS + 2)];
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
	float scale = ranker->table == model->cache.affinity
					  ? model->derived.inverse_z[k]
					  : 1;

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
write_typical(wete_json *json, wete_scorer *scorer, const wete_census *census,
			  size_t k)
{
	wete_exhibit *const *list =
		census->typical.exhibits + k * WETE_TYPICAL_ROWS;

	wete_json_printf(json, ",\"documents\":[");
	for (size_t i = 0; i < WETE_TYPICAL_ROWS && list[i] != NULL &&
					   i * census->facts.n_topics < MOST_TYPICAL;
		 i++)
	{
		wete_json_next(json);
		wete_write_quote(json, scorer, list[i]);
	}
	wete_json_printf(json, "]");
}

static void
write_phrases(wete_json *json, wete_namer *namer, uint32_t k)
{
	wete_json_printf(json, ",\"phrases\":[");
	for (size_t i = 0, n = wete_rank_phrases(namer, &k, 1, SHOWN_PHRASES);
		 i < n; i++)
	{
		wete_json_next(json);
		wete_json_string(json, wete_string_at(&namer->model->phrases.texts,
											  namer->chosen[i]));
	}
	wete_json_printf(json, "]");
}

static void
write_joins(wete_json *json, const wete_node *nodes, const wete_strings *names,
			size_t topics)
{
	wete_json_printf(json, ",\"joins\":[");
	for (size_t i = topics; i < 2 * topics - 1; i++)
	{
		wete_json_next(json);
		wete_json_printf(
			json, "{\"children\":[%u,%u],\"height\":%.4f,\"name\":",
			nodes[i].children[0], nodes[i].children[1], nodes[i].height);
		wete_json_string(json, wete_string_at(names, i));
		wete_json_printf(json, "}");
	}
	wete_json_printf(json, "]");
}

wete_string
wete_report_data(wete_heap *heap, wete_scorer *scorer,
				 const wete_census *census, wete_string title, wete_string link)
{
	wete_model *model = scorer->model;
	topic_data *topics = WETE_NEW0(heap, topic_data, model->shape.n_topics);
	const wete_point *places = wete_place_topics(heap, model);
	const wete_node *nodes = wete_hierarchy(heap, model);
	wete_strings names = wete_name_topics(heap, heap, model, nodes);
	wete_ranker ranker = wete_ranker_create(heap, model, SHOWN_WORDS, 1);
	wete_namer namer = wete_namer_create(heap, model);
	wete_json json = {.heap = heap};

	gather_words(&ranker, topics);
	wete_json_printf(&json, "{\"trained\":%llu,\"relevance\":%.2f,\"title\":",
					 (unsigned long long) model->history.rows_used,
					 model->shape.relevance);
	wete_json_string(&json, title);
	wete_json_printf(&json, ",\"link\":");
	wete_json_string(&json, link);
	wete_json_printf(&json, ",\"topics\":[");
	for (uint32_t k = 0; k < model->shape.n_topics; k++)
	{
		wete_json_next(&json);
		wete_json_printf(
			&json,
			"{\"number\":%u,\"rows\":%llu,\"share\":%.5g,\"labelled\":%d,"
			"\"covered\":%llu,\"sum\":%.5g,"
			"\"name\":",
			wete_id_of(model, k), (unsigned long long) census->topics[k].rows,
			model->derived.share[k],
			wete_string_at(&model->labels, k).length > 0,
			(unsigned long long) census->topics[k].covered,
			(double) census->topics[k].share * WETE_SHARE_UNIT);
		wete_json_string(&json, wete_string_at(&names, k));
		write_phrases(&json, &namer, k);
		write_words(&json, &ranker, k, &topics[k]);
		write_map(&json, &ranker, places, k);
		write_typical(&json, scorer, census, k);
		wete_json_printf(&json, "}");
	}
	wete_json_printf(&json, "]");
	write_joins(&json, nodes, &names, model->shape.n_topics);
	wete_write_times(&json, scorer, census);
	wete_write_rows(&json, scorer, census, places);
	wete_json_printf(&json, "}");
	return (wete_string){json.text, json.length};
}
