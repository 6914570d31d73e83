/*
 * evaluate.c
 *		Scoring a model on a stream of documents.
 */
#include <string.h>

#include "analysis/analysis.h"
#include "analysis/evaluate.h"
#include "base/hash.h"
#include "base/random.h"
#include "model/coherence.h"

#define DIVERSITY_WORDS 25

/* More occurrences of a word than this are simply halved. */
#define MOST_TOSSED 32

/*
 * A theta from a few words is too sure of itself to predict others.  It is
 * mixed with the corpus's shares, which count as this many words.
 */
#define PRIOR_WORDS 2.0

/* Counts of distinct strings. */
typedef struct tally
{
	wete_lexicon keys;
	double *counts;
} tally;

struct wete_evaluation
{
	wete_heap *heap;
	wete_model *model;
	wete_scorer scorer;
	wete_coherence *coherence;
	uint64_t documents;

	/* One half of a document, and its other half by the same entries. */
	uint32_t *given_words;
	float *given_counts;
	float *held_counts;
	double held_words;
	double log_likelihood;
	double plain_log_likelihood;

	tally labels;
	tally cells; /* by pairs of topic and label */
};

wete_evaluation *
wete_evaluation_create(wete_heap *heap, wete_model *model)
{
	wete_evaluation *self = WETE_NEW(heap, wete_evaluation, 1);
	size_t words = model->shape.n_words;

	*self = (wete_evaluation){
		.heap = heap,
		.model = model,
		.scorer = wete_scorer_create(heap, model),
		.coherence = wete_coherence_create(heap, model, WETE_COHERENCE_WORDS),
		.given_words = WETE_NEW(heap, uint32_t, words),
		.given_counts = WETE_NEW(heap, float, words),
		.held_counts = WETE_NEW(heap, float, words)};
	return self;
}

static uint32_t
count_in(wete_heap *heap, tally *self, wete_string key)
{
	uint32_t known = self->keys.strings.count;
	uint32_t number = wete_lexicon_add(heap, &self->keys, key);

	WETE_GROW(heap, self->counts, (size_t) number + 1);
	self->counts[number] = number == known ? 1 : self->counts[number] + 1;
	return number;
}

/* Toss a coin for each occurrence, the same for the same document. */
static wete_sparse
split(wete_evaluation *self, wete_sparse counts)
{
	uint32_t key =
		(uint32_t) XXH3_64bits(counts.index, counts.n * sizeof(uint32_t));
	size_t n = 0;

	for (uint32_t i = 0; i < counts.n; i++)
	{
		float count = counts.value[i];
		float given = count / 2;

		if (count < MOST_TOSSED)
		{
			uint32_t tosses = (uint32_t) ceilf(count);

			given = count / (float) tosses *
					(float) __builtin_popcount(wete_random(key, i) >>
											   (32 - tosses));
		}
		self->held_counts[i] = count - given;
		self->given_words[n] = counts.index[i];
		self->given_counts[n] = given;
		n += given > 0;
	}
	return (wete_sparse){n, self->given_words, self->given_counts};
}

/* Infer theta from half of the words, and predict the other half. */
static void
complete(wete_evaluation *self, wete_sparse counts)
{
	const wete_model *model = self->model;
	wete_sparse given = split(self, counts);
	const float *theta = wete_infer_components(&self->scorer, given);
	double length = 0;

	for (size_t i = 0; i < given.n; i++)
		length += given.value[i];

	for (size_t i = 0; theta != NULL && i < counts.n; i++)
	{
		uint32_t word = counts.index[i];
		const float *affinity = wete_affinities(model, word);
		double held = self->held_counts[i];
		double rate = 0;

		wete_poll(i);
		for (size_t c = 0; held > 0 && c < model->shape.n_components; c++)
			rate +=
				(length * theta[c] + PRIOR_WORDS * model->component_share[c]) /
				(length + PRIOR_WORDS) * affinity[c] * model->inverse_z[c];
		if (held > 0)
		{
			self->held_words += held;
			self->log_likelihood += held * log(rate * wete_prior(model, word));
			self->plain_log_likelihood +=
				held * logf(model->vocabulary.frequency[word]);
		}
	}
}

void
wete_evaluate_coherence(wete_evaluation *self, wete_sparse counts)
{
	wete_coherence_add(self->coherence, counts);
}

void
wete_evaluate_counts(wete_evaluation *self, wete_sparse counts,
					 const wete_string *label)
{
	self->documents++;
	wete_evaluate_coherence(self, counts);
	complete(self, counts);
	if (label != NULL)
	{
		const float *theta = wete_infer(&self->scorer, counts);
		uint32_t topics = self->model->shape.n_topics;

		/* Documents with no known word make a cluster of their own. */
		uint32_t topic =
			theta ? (uint32_t) wete_largest(theta, topics) : topics;

		count_in(
			self->heap, &self->cells,
			wete_pair_key(topic, count_in(self->heap, &self->labels, *label)));
	}
}

void
wete_evaluate_body(wete_evaluation *self, const wete_body *body,
				   const wete_string *label)
{
	wete_evaluate_counts(self, wete_count_body(self->heap, &self->scorer, body),
						 label);
}

static double
entropy(const double *counts, size_t n, double total)
{
	double sum = 0;

	for (size_t i = 0; i < n; i++)
		if (counts[i] > 0)
			sum -= counts[i] / total * log(counts[i] / total);
	return sum;
}

static void
score_labels(const wete_evaluation *self, wete_scores *scores)
{
	size_t clusters = self->model->shape.n_topics + 1;
	size_t n_cells = self->cells.keys.strings.count;
	double *sizes = WETE_NEW0(self->heap, double, clusters);
	double *majorities = WETE_NEW0(self->heap, double, clusters);
	double total = 0;
	double apart;

	for (size_t i = 0; i < n_cells; i++)
	{
		uint32_t topic;

		memcpy(&topic, wete_string_at(&self->cells.keys.strings, i).data,
			   sizeof(topic));
		sizes[topic] += self->cells.counts[i];
		majorities[topic] = fmax(majorities[topic], self->cells.counts[i]);
		total += self->cells.counts[i];
	}
	scores->purity = 0;
	for (size_t k = 0; k < clusters; k++)
		scores->purity += majorities[k] / total;
	apart =
		entropy(sizes, clusters, total) +
		entropy(self->labels.counts, self->labels.keys.strings.count, total);
	scores->nmi =
		apart > 0
			? fmax(0,
				   2 - 2 * entropy(self->cells.counts, n_cells, total) / apart)
			: 1;
}

/* The part of all the topics' top words that are distinct. */
static double
diversity(wete_heap *heap, wete_ranker *ranker, size_t top)
{
	bool *seen = WETE_NEW0(heap, bool, ranker->model->shape.n_words);
	double distinct = 0;
	double listed = 0;

	for (size_t k = 0; k < ranker->model->shape.n_topics; k++)
	{
		const wete_best *words = wete_rank_words(ranker, k);

		for (size_t i = 0; i < WETE_MIN(top, words->n); i++)
		{
			distinct += !seen[words->items[i].id];
			seen[words->items[i].id] = true;
			listed++;
		}
	}
	return distinct / listed;
}

/* The mean over topics of KL(topic || word frequency). */
static double
specificity(wete_heap *heap, const wete_ranker *ranker)
{
	const wete_model *model = ranker->model;
	size_t topics = model->shape.n_topics;
	double *mass = WETE_NEW0(heap, double, topics);
	double *moment = WETE_NEW0(heap, double, topics);
	double sum = 0;

	for (size_t v = 0; v < model->shape.n_words; v++)
	{
		float prior = wete_prior(model, v);
		float lift = logf(prior / model->vocabulary.frequency[v]);

		wete_check_interrupts();
		for (size_t k = 0; k < topics; k++)
		{
			float affinity = ranker->table[v * wete_padded(topics) + k];

			mass[k] += (double) prior * affinity;
			moment[k] += affinity > 0 ? (double) prior * affinity *
											(logf(affinity) + lift)
									  : 0;
		}
	}
	for (size_t k = 0; k < topics; k++)
		sum += moment[k] / mass[k] - log(mass[k]);
	return sum / (double) topics;
}

wete_scores
wete_evaluation_scores(wete_evaluation *self)
{
	wete_model *model = self->model;
	wete_ranker ranker = wete_ranker_create(self->heap, model, DIVERSITY_WORDS,
											model->shape.relevance);
	wete_scores scores = {.documents = self->documents,
						  .perplexity = NAN,
						  .purity = NAN,
						  .nmi = NAN,
						  .merit = NAN};

	for (size_t k = 0; k < model->shape.n_topics; k++)
		scores.coherence += wete_topic_coherence(self->coherence, k) /
							(double) model->shape.n_topics;
	scores.diversity = diversity(self->heap, &ranker, DIVERSITY_WORDS);
	scores.quality = scores.coherence * scores.diversity;
	scores.specificity = specificity(self->heap, &ranker);
	if (self->held_words > 0)
	{
		double gain = (self->log_likelihood - self->plain_log_likelihood) /
					  self->held_words;
		double distinct = diversity(self->heap, &ranker, WETE_COHERENCE_WORDS);

		scores.perplexity = exp(-self->log_likelihood / self->held_words);
		scores.merit = gain > 0 ? gain * distinct : gain / distinct;
	}
	if (self->labels.keys.strings.count > 0)
		score_labels(self, &scores);
	return scores;
}
