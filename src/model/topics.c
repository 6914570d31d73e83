/*
 * topics.c
 *		What a model says of its topics and words.
 */
#include <float.h>
#include <math.h>
#include <string.h>

#include "model/topics.h"
#include "text/read.h"

/* A shorter list is for reading, even if the vocabulary is shorter still. */
#define LONG_LIST 100

/* A column's cache lines lie too far apart for the CPU to fetch them ahead. */
#define LOOK_AHEAD 16

/* A merged topic's distribution over words is the mixture of its parts'. */
static const float *
topic_table(wete_heap *heap, wete_model *model)
{
	size_t width = wete_padded(model->shape.n_topics);
	float *table;

	wete_need_all_rows(model);
	if (model->shape.n_topics == model->shape.n_components)
		return model->cache.affinity;
	table = WETE_NEW0(heap, float, width * model->shape.n_words);
	for (uint32_t v = 0; v < model->shape.n_words; v++)
	{
		const float *affinity = wete_affinities(model, v);

		wete_poll(v);
		for (size_t c = 0; c < model->shape.n_components; c++)
			table[v * width + model->topic_of[c]] +=
				model->derived.mix[c] * model->derived.inverse_z[c] *
				affinity[c];
	}
	return table;
}

void
wete_set_relevance(wete_ranker *ranker, float relevance)
{
	const wete_model *model = ranker->model;

	for (size_t v = 0; v < model->shape.n_words; v++)
		ranker->factor[v] = wete_prior(model, v) *
							powf(model->vocabulary.frequency[v], relevance - 1);
	ranker->power = 1 - relevance;
	ranker->first = SIZE_MAX;
}

static size_t
count_families(const uint32_t *next, size_t words)
{
	size_t families = 0;

	for (uint32_t v = 0; next != NULL && v < words; v++)
	{
		uint32_t at = next[v];

		while (at > v)
			at = next[at];
		families += at == v;
	}
	return next != NULL ? families : words;
}

wete_ranker
wete_ranker_create(wete_heap *heap, wete_model *model, size_t top,
				   float relevance)
{
	size_t words = model->shape.n_words;
	wete_ranker ranker = {.model = model,
						  .factor = WETE_NEW(heap, float, words),
						  .lifted = WETE_NEW(heap, uint16_t, words),
						  .table = topic_table(heap, model)};

	if (top < WETE_MAX(words, LONG_LIST))
		ranker.next_form = model->vocabulary.next_form;
	ranker.n_listed = count_families(ranker.next_form, words);
	ranker.n_listed = WETE_MIN(top, ranker.n_listed);
	wete_set_relevance(&ranker, relevance);
	for (size_t i = 0; i < WETE_LANES; i++)
		ranker.ranked[i] = wete_best_create(heap, ranker.n_listed);
	return ranker;
}

float
wete_lift(const wete_model *model, size_t topic, uint32_t word)
{
	size_t n = model->shape.n_lifted;
	size_t end = model->shape.n_topics == model->shape.n_components
					 ? topic + 1
					 : model->shape.n_components;
	float lift = 0;

	for (size_t c = topic; c < end; c++)
		for (size_t i = c * n; model->topic_of[c] == topic && i < (c + 1) * n;
			 i++)
			if (model->lifts[i].id == word)
			{
				lift += model->derived.mix[c] * model->lifts[i].score;
				break;
			}
	return lift;
}

static void
mark_lifted(wete_ranker *ranker)
{
	const wete_model *model = ranker->model;
	size_t n = model->shape.n_lifted;

	memset(ranker->lifted, 0, model->shape.n_words * sizeof(uint16_t));
	for (size_t c = 0; c < model->shape.n_components; c++)
	{
		size_t lane = model->topic_of[c] - ranker->first;

		for (size_t i = c * n; lane < WETE_LANES && i < (c + 1) * n; i++)
			ranker->lifted[model->lifts[i].id] |= (uint16_t) (1U << lane);
	}
}

/* A word's score in one of the topics in hand. */
static float
score_of(const wete_ranker *ranker, uint32_t word, size_t lane)
{
	size_t topic = ranker->first + lane;
	float score =
		ranker
			->table[word * wete_padded(ranker->model->shape.n_topics) + topic] *
		ranker->factor[word];

	if (ranker->lifted[word] >> lane & 1)
		return fminf(FLT_MAX,
					 score * expf(ranker->power *
								  wete_lift(ranker->model, topic, word)));
	return score;
}

static bool
is_best_form(const wete_ranker *ranker, uint32_t word, size_t lane, float score)
{
	const uint32_t *next = ranker->next_form;

	for (uint32_t other = next ? next[word] : word; other != word;
		 other = next[other])
	{
		float rival = score_of(ranker, other, lane);

		if (rival > score || (rival == score && other < word))
			return false;
	}
	return true;
}

/*
 * One pass down the table ranks all the topics that share a cache line.  Few
 * words clear any topic's bar, and the others take only vector instructions.
 */
static void
rank_group(wete_ranker *ranker)
{
	const wete_model *model = ranker->model;
	size_t width = wete_padded(model->shape.n_topics);
	size_t n = WETE_MIN(WETE_LANES, model->shape.n_topics - ranker->first);
	double sums[WETE_LANES] = {0};
	float bars[WETE_LANES];

	mark_lifted(ranker);
	for (size_t i = 0; i < WETE_LANES; i++)
	{
		ranker->ranked[i].n = 0;
		bars[i] = i < n ? -INFINITY : INFINITY;
	}
	for (uint32_t v = 0; v < model->shape.n_words; v++)
	{
		const float *row = ranker->table + v * width + ranker->first;
		float scores[WETE_LANES];
		int cleared = 0;

		wete_poll(v);
		if (v + LOOK_AHEAD < model->shape.n_words)
			__builtin_prefetch(row + LOOK_AHEAD * width);
		for (size_t i = 0; i < WETE_LANES; i++)
			scores[i] = row[i] * ranker->factor[v];
		for (size_t i = 0; ranker->lifted[v] != 0 && i < n; i++)
			scores[i] = score_of(ranker, v, i);
		for (size_t i = 0; i < WETE_LANES; i++)
		{
			sums[i] += scores[i];
			cleared += !(scores[i] <= bars[i]);
		}
		for (size_t i = 0; cleared > 0 && i < n; i++)
		{
			wete_best *best = &ranker->ranked[i];

			if (scores[i] <= bars[i] || !is_best_form(ranker, v, i, scores[i]))
				continue;
			wete_best_offer(best, v, scores[i]);
			if (best->n > 0 && best->n == best->room)
				bars[i] = best->items[0].score;
		}
	}
	for (size_t i = 0; i < n; i++)
	{
		wete_best *best = &ranker->ranked[i];

		wete_best_sort(best);
		for (size_t j = 0; j < best->n; j++)
			best->items[j].score = (float) (best->items[j].score / sums[i]);
	}
}

const wete_best *
wete_rank_words(wete_ranker *ranker, size_t topic)
{
	if (ranker->first != topic - topic % WETE_LANES)
	{
		ranker->first = topic - topic % WETE_LANES;
		rank_group(ranker);
	}
	return &ranker->ranked[topic % WETE_LANES];
}

wete_terms
wete_terms_of(wete_heap *heap, const wete_vocabulary *vocabulary,
			  wete_string word)
{
	uint32_t term = wete_lexicon_find(&vocabulary->terms, word);

	if (term != WETE_NONE)
		return (wete_terms){heap, 1, WETE_COPY(heap, &term, 1)};
	return wete_list_terms(heap, &vocabulary->glossary,
						   &(wete_body){.text = word});
}

uint32_t
wete_find_term(wete_heap *heap, const wete_vocabulary *vocabulary,
			   wete_string word)
{
	wete_terms found = wete_terms_of(heap, vocabulary, word);
	uint32_t term = found.n == 1 ? found.items[0] : WETE_NONE;

	wete_free(heap, found.items);
	return term;
}

void
wete_word_vector(const wete_model *model, size_t word, float *out)
{
	size_t n = model->shape.dimensions;

	model->kernels->from_half(out, model->word_vectors + word * n, n);
}

const float *
wete_topic_vector(const wete_model *model, size_t topic)
{
	return model->derived.topic_vectors + topic * model->shape.dimensions;
}

float
wete_topic_similarity(const wete_model *model, size_t a, size_t b)
{
	return wete_cosine(model->kernels, wete_topic_vector(model, a),
					   wete_topic_vector(model, b), model->shape.dimensions);
}

float
wete_cosine(const wete_kernels *kernels, const float *a, const float *b,
			size_t n)
{
	double lengths =
		sqrt((double) kernels->dot(a, a, n) * kernels->dot(b, b, n));
	double cosine = lengths > 0 ? kernels->dot(a, b, n) / lengths : 0;

	return (float) WETE_MAX(-1, WETE_MIN(cosine, 1));
}
