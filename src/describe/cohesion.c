/*
 * cohesion.c
 *		Heading each topic with words that are used together.
 *
 * Affinity alone can head a topic with words from several of its corners, or
 * with synonyms that no document uses side by side.  So the top ten are chosen
 * among the leading words by score and by mean NPMI against each other, and
 * are lifted by just enough to stand above the rest.  The choice and the means
 * depend on each other, and are found by a few damped rounds.
 */
#include <math.h>

#include "describe/describe.h"

#define ROUNDS 8

/*
 * Pairs are counted in this many documents.  They lie in the order of their
 * hashes, so the first ones are a fair sample.
 */
#define MAX_DOCUMENTS 16384

typedef struct candidate
{
	float score;	/* the log of its weight in the topic */
	float cohesion; /* its mean NPMI with the words chosen so far */
	float npmi[WETE_LEADING_WORDS];
} candidate;

static void
choose(const candidate *words, size_t n, float strength, wete_best *chosen)
{
	chosen->n = 0;
	for (size_t i = 0; i < n; i++)
		wete_best_offer(chosen, i,
						words[i].score + strength * words[i].cohesion);
}

static void
measure_cohesion(candidate *words, size_t n, const wete_best *chosen,
				 float step)
{
	for (size_t i = 0; i < n; i++)
	{
		float sum = 0;
		float others = 0;

		for (size_t j = 0; j < chosen->n; j++)
			if (chosen->items[j].id != i)
			{
				sum += words[i].npmi[chosen->items[j].id];
				others++;
			}
		words[i].cohesion +=
			step * (sum / fmaxf(others, 1) - words[i].cohesion);
	}
}

/* How far the last chosen word's score lies below the first one left out. */
static float
shortfall(const candidate *words, size_t n, const wete_best *chosen)
{
	const float margin = 0.01F;
	bool is_chosen[WETE_LEADING_WORDS + 1] = {false};
	size_t last = 0;
	size_t left_out = 0;

	for (size_t j = 0; j < chosen->n; j++)
	{
		is_chosen[chosen->items[j].id] = true;
		last = WETE_MAX(last, chosen->items[j].id);
	}
	while (is_chosen[left_out])
		left_out++;
	return left_out < WETE_MIN(last, n)
			   ? words[left_out].score - words[last].score + margin
			   : 0;
}

static void
rank_again(wete_best *ranked)
{
	size_t n = ranked->n;

	for (ranked->n = 0; ranked->n < n;)
		wete_best_insert(ranked, ranked->items[ranked->n]);
	wete_best_sort(ranked);
}

static void
lift_topic(const wete_coherence *counts, size_t topic, wete_best *ranked,
		   float strength, float power, wete_scored *lifts)
{
	candidate words[WETE_LEADING_WORDS] = {0};
	wete_best chosen = {WETE_LIFTED_WORDS, 0, lifts};
	float lift;

	for (size_t i = 0; i < ranked->n; i++)
	{
		words[i].score = logf(fmaxf(ranked->items[i].score, 1e-30F));
		for (size_t j = 0; j < i; j++)
			words[i].npmi[j] = words[j].npmi[i] =
				(float) wete_pair_coherence(counts, topic, i, j);
	}
	choose(words, ranked->n, strength, &chosen);
	for (int round = 0; round < ROUNDS; round++)
	{
		measure_cohesion(words, ranked->n, &chosen, round == 0 ? 1 : 0.5F);
		choose(words, ranked->n, strength, &chosen);
	}
	lift = fminf(shortfall(words, ranked->n, &chosen) / power, WETE_MAX_LIFT);
	for (size_t j = 0; j < chosen.n; j++)
	{
		wete_scored *word = &ranked->items[lifts[j].id];

		word->score *= expf(power * lift);
		lifts[j] = (wete_scored){word->id, lift};
	}
	rank_again(ranked);
}

void
wete_lift_words(const wete_job *job, wete_model *model,
				const wete_corpus *corpus, float strength,
				const wete_top_index *leaders)
{
	size_t n = WETE_MIN(WETE_LIFTED_WORDS, leaders->top);
	wete_coherence counts =
		wete_count_pairs(job, leaders, &corpus->counts,
						 WETE_MIN(corpus->counts.n_rows, MAX_DOCUMENTS));
	wete_scored *lifts =
		WETE_NEW(job->heap, wete_scored, n * model->shape.n_topics);

	for (size_t k = 0; k < model->shape.n_topics; k++)
		lift_topic(&counts, k, &leaders->words[k], strength,
				   1 - model->shape.relevance, lifts + k * n);
	wete_free(job->heap, counts.shared);
	model->lifts = lifts;
	model->shape.n_lifted = (uint32_t) n;
}
