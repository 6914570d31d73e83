/*
 * evaluate.c
 *		Scoring a model on a stream of documents.
 */
#include "analysis/evaluate.h"
#include "base/hash.h"
#include "base/random.h"

/* As Dieng, Ruiz and Blei define topic diversity, so that figures compare. */
#define DIVERSITY_WORDS 25

/*
 * A word that occurs more often than this is split evenly, with no coin tossed.
 */
#define MOST_TOSSED 32

/*
 * A theta from a few words is too sure of itself to predict others.  It is
 * mixed with the corpus's shares, which count as this many words.
 */
#define PRIOR_WORDS 2.0

/* Toss a coin for each occurrence, the same for the same document. */
static wete_sparse
split(wete_judge *self, wete_sparse counts)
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
complete(wete_judge *self, wete_tally_sums *sums, wete_sparse counts)
{
	wete_model *model = self->scorer->model;
	wete_sparse given = split(self, counts);
	const float *theta = wete_infer_row(self->scorer, given, NULL);
	double held_words = 0;
	double log_likelihood = 0;
	double plain_log_likelihood = 0;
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
				(length + PRIOR_WORDS) * affinity[c] *
				model->derived.inverse_z[c];
		if (held > 0)
		{
			held_words += held;
			log_likelihood += held * log(rate * wete_prior(model, word));
			plain_log_likelihood +=
				held * logf(model->vocabulary.frequency[word]);
		}
	}
	wete_exact_add(&sums->held_words, held_words);
	wete_exact_add(&sums->log_likelihood, log_likelihood);
	wete_exact_add(&sums->plain_log_likelihood, plain_log_likelihood);
}

void
wete_evaluate(wete_judge *judge, wete_tally *tally, wete_sparse counts)
{
	tally->sums.documents++;
	wete_coherence_add(&tally->coherence, &judge->index, counts);
	complete(judge, &tally->sums, counts);
}

/* Documents with no known word make a cluster of their own. */
void
wete_evaluate_label(wete_tally *tally, const float *theta, wete_string label)
{
	size_t topics = tally->coherence.n_topics;

	wete_tally_label(tally,
					 (uint32_t) (theta ? wete_largest(theta, topics) : topics),
					 label, 1);
}

/* The number of distinct words among all the topics' top words, as a share. */
static double
diversity(wete_heap *heap, const wete_top_index *index, size_t top)
{
	bool *seen = WETE_NEW0(heap, bool, index->by_term.n_rows);
	double distinct = 0;
	double listed = 0;

	for (size_t k = 0; k < index->n_topics; k++)
	{
		const wete_best *words = &index->words[k];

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

wete_judge *
wete_judge_create(wete_heap *heap, wete_heap *scratch, wete_scorer *scorer)
{
	wete_model *model = scorer->model;
	size_t words = model->shape.n_words;
	wete_ranker ranker = wete_ranker_create(scratch, model, DIVERSITY_WORDS,
											model->shape.relevance);
	double specific = specificity(scratch, &ranker);
	wete_judge *self = WETE_NEW(heap, wete_judge, 1);

	/* The index keeps all the words that were ranked, and indexes the first. */
	self->scorer = scorer;
	self->index = wete_index_top_words(heap, &ranker, WETE_COHERENCE_WORDS);
	self->scores = (wete_model_scores){
		diversity(scratch, &self->index, DIVERSITY_WORDS),
		diversity(scratch, &self->index, WETE_COHERENCE_WORDS), specific};
	self->given_words = WETE_NEW(heap, uint32_t, words);
	self->given_counts = WETE_NEW(heap, float, words);
	self->held_counts = WETE_NEW(heap, float, words);
	return self;
}
