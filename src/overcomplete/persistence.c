/*
 * persistence.c
 *		Whether the two words of a pair really share a topic.
 *
 * If they do not, as when the words' order was lost, the moments can still have
 * a clear gap, and the topics found are then blends of the true ones.  So a
 * document's proportions are fitted to every other pair, and the rest are
 * predicted in two ways: as sharing a topic, and as drawing one each.
 */
#include "overcomplete/moments.h"

/* The test only warns, so its work is bounded, at 32,000 predicted pairs. */
#define MAX_DOCUMENTS 2000
#define MAX_WORDS 64 /* of each */

/* Rough proportions will do, as both predictions use the same ones. */
#define EM_STEPS 20
#define PRIOR 0.01

/*
 * The part of each topic that is any word at all, so that strays do not count.
 */
#define BACKGROUND 0.1

/* The shares of pairs with a topic each that are tried, from 0 to 1. */
#define TRIED 11

/* What the best of them must gain over 0, in log likelihood. */
#define LEAST_GAIN 10
#define GAIN_PER_PAIR 0.002

/* Words by topics. */
static double *
smoothed_topics(wete_heap *heap, const wete_persistent *model)
{
	size_t n = model->facts.n_words;
	size_t k = model->facts.n_topics;
	double *table = WETE_TABLE(heap, double, n, k);

	for (size_t v = 0; v < n; v++)
	{
		double common = 1 / (double) n;

		for (size_t t = 0; t < k; t++)
			common += model->topics[t * n + v];
		for (size_t t = 0; t < k; t++)
			table[v * k + t] = (1 - BACKGROUND) * model->topics[t * n + v] +
							   BACKGROUND * common / (double) (k + 1);
	}
	return table;
}

/* From the first, third and so on of the pairs.  theta has room for 2 k. */
static void
fit_proportions(const double *table, size_t k, wete_words words, double *theta)
{
	double *credit = theta + k;

	for (size_t t = 0; t < k; t++)
		theta[t] = 1 / (double) k;
	for (int step = 0; step < EM_STEPS; step++)
	{
		double total = 0;

		memset(credit, 0, k * sizeof(double));
		for (size_t i = 0; i < words.n; i++)
			if (i % 4 < 2)
				wete_add_scaled(
					credit, 1 / wete_dot(theta, table + words.ids[i] * k, k),
					table + words.ids[i] * k, k);
		for (size_t t = 0; t < k; t++)
			total += theta[t] = theta[t] * credit[t] + PRIOR;
		for (size_t t = 0; t < k; t++)
			theta[t] /= total;
	}
}

bool
wete_pairs_are_split(const wete_moments *moments)
{
	wete_heap heap = wete_begin_heap(moments->job->heap);
	size_t k = moments->model->facts.n_topics;
	const double *table = smoothed_topics(&heap, moments->model);
	double *theta = WETE_NEW(&heap, double, 2 * k);
	double gains[TRIED] = {0};
	double pairs = 0;
	double best = 0;

	for (size_t d = 0;
		 d < WETE_MIN(moments->sample->n_documents, MAX_DOCUMENTS); d++)
	{
		double copies = (double) moments->sample->documents[d].copies;
		wete_words words = wete_paired_words_of(moments, d);

		words.n = WETE_MIN(words.n, MAX_WORDS);
		fit_proportions(table, k, words, theta);
		for (size_t i = 2; i + 1 < words.n; i += 4)
		{
			const double *first = table + words.ids[i] * k;
			const double *second = table + words.ids[i + 1] * k;
			double apart =
				wete_dot(theta, first, k) * wete_dot(theta, second, k);
			double together = 0;

			for (size_t t = 0; t < k; t++)
				together += theta[t] * first[t] * second[t];
			for (int j = 1; j < TRIED; j++)
				gains[j] +=
					copies * log1p(j / (TRIED - 1.0) * (apart / together - 1));
			pairs += copies;
		}
	}
	for (int j = 1; j < TRIED; j++)
		best = fmax(best, gains[j]);
	wete_end_heap(&heap);
	return best > fmax(LEAST_GAIN, GAIN_PER_PAIR * pairs);
}
