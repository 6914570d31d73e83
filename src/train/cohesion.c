/*
 * cohesion.c
 *		Favouring, among a topic's best words, those that are used together.
 *
 * Affinity alone can head a topic with words from several of its corners, or
 * with synonyms that no document uses side by side.  Each leading word gets a
 * lift that grows with its mean NPMI against the topic's top ten.  The top ten
 * depend on the lifts in turn, so the two are found by a few damped rounds.
 */
#include "model/coherence.h"
#include "model/topics.h"
#include "train/train.h"

#define ROUNDS 8

/* Documents are in random order, and this many show what goes together. */
#define MAX_DOCUMENTS 32768

typedef struct candidate
{
	float score; /* its logarithm */
	float cohesion;
	float npmi[WETE_LIFTED_WORDS];
} candidate;

static void
measure_cohesion(candidate *words, size_t n, float strength, float step)
{
	wete_scored items[WETE_COHERENCE_WORDS];
	wete_best top = {WETE_COHERENCE_WORDS, 0, items};

	for (size_t i = 0; i < n; i++)
		wete_best_offer(&top, i, words[i].score + strength * words[i].cohesion);
	for (size_t i = 0; i < n; i++)
	{
		float sum = 0;
		float others = 0;

		for (size_t j = 0; j < top.n; j++)
			if (items[j].id != i)
			{
				sum += words[i].npmi[items[j].id];
				others++;
			}
		words[i].cohesion +=
			step * (sum / fmaxf(others, 1) - words[i].cohesion);
	}
}

/* Fill in one topic's lifts.  The least cohesive gets none. */
static void
lift_topic(wete_coherence *counts, size_t topic, const wete_best *ranked,
		   float strength, float power, wete_scored *lifts)
{
	candidate words[WETE_LIFTED_WORDS];
	float least = 1;

	for (size_t i = 0; i < ranked->n; i++)
	{
		words[i].score = logf(ranked->items[i].score);
		words[i].cohesion = 0;
		for (size_t j = 0; j < i; j++)
			words[i].npmi[j] = words[j].npmi[i] =
				(float) wete_pair_coherence(counts, topic, i, j);
	}
	for (int round = 0; round < ROUNDS; round++)
		measure_cohesion(words, ranked->n, strength, round == 0 ? 1 : 0.5F);

	for (size_t i = 0; i < ranked->n; i++)
		least = fminf(least, words[i].cohesion);
	for (size_t i = 0; i < ranked->n; i++)
		lifts[i] =
			(wete_scored){ranked->items[i].id,
						  fminf(strength * (words[i].cohesion - least) / power,
								WETE_MAX_LIFT)};
}

void
wete_lift_words(const wete_job *job, wete_model *model,
				const wete_corpus *corpus, float strength)
{
	size_t top = WETE_MIN(WETE_LIFTED_WORDS, model->shape.n_words);
	wete_ranker ranker =
		wete_ranker_create(job->heap, model, top, model->shape.relevance);
	wete_coherence *counts = wete_coherence_create(job->heap, model, top);
	wete_scored *lifts =
		WETE_NEW(job->heap, wete_scored, top * model->shape.n_topics);

	for (size_t d = 0; d < WETE_MIN(corpus->counts.n_rows, MAX_DOCUMENTS); d++)
		wete_coherence_add(counts, wete_row(&corpus->counts, d));
	for (size_t k = 0; k < model->shape.n_topics; k++)
		lift_topic(counts, k, wete_rank_words(&ranker, k), strength,
				   1 - model->shape.relevance, lifts + k * top);
	model->lifts = lifts;
	model->shape.n_lifted = (uint32_t) top;
}
