/*
 * persistent.c
 *		A trained persistent model: its stored form, and scoring with it.
 *
 * Whatever passes the checks here is safe to score with.
 */
#include "overcomplete/persistent.h"
#include "overcomplete/algebra.h"
#include "overcomplete/pairs.h"
#include "text/read.h"

/*
 * These are part of the editions of scoring.  The first two keep a word and a
 * topic from being impossible, and are too small to move any that is present.
 */
#define SMOOTHING 0.001
#define PRIOR 0.01
#define EM_STEPS 30

static bool
facts_hold(const wete_persistent_facts *facts)
{
	return facts->n_words >= 1 && facts->n_words <= WETE_MAX_PERSISTENT_WORDS &&
		   facts->n_topics >= 1 &&
		   facts->n_topics <= WETE_MAX_PERSISTENT_TOPICS &&
		   facts->pairs_kept >= 0 && facts->pairs_kept <= 1 &&
		   facts->gap >= 0 && facts->gap <= WETE_MAX_GAP &&
		   memchr(facts->language, '\0', sizeof(facts->language)) != NULL &&
		   wete_find_language(facts->language) >= 0;
}

static bool
sums_to_one(const float *topic, size_t n)
{
	double sum = 0;

	for (size_t i = 0; i < n; i++)
		sum += topic[i];
	return fabs(sum - 1) <= 1e-4;
}

static void
transfer(wete_archive *archive, void *value)
{
	wete_persistent *self = value;
	wete_map *spellings = &self->glossary.spellings;
	size_t n;
	size_t k;

	wete_archive_editions(
		archive, &self->editions,
		(wete_editions){.tokeniser = 1, .scoring = WETE_SCORING_EITHER_CUT});
	wete_archive_struct(archive, "FACT", &self->facts, sizeof(self->facts));
	wete_archive_require(archive, "FACT", facts_hold(&self->facts));
	n = self->facts.n_words;
	k = self->facts.n_topics;
	wete_archive_text(archive, "OPTS", &self->options, 1);
	wete_archive_text(archive, "TERM", &self->words, n);

	/* Any value is safe: a number past the words is one that does not count. */
	wete_archive_strings(archive, "SPLK", &spellings->keys.strings);
	WETE_ARCHIVE_ARRAY(archive, "SPLV", spellings->values,
					   spellings->keys.strings.count);

	wete_archive_floats(archive, "FITS", &self->fit, k, 0, 1);
	wete_archive_floats(archive, "TOPI", &self->topics, k * n, 0, 1);
	for (size_t t = 0; archive->reading && t < k; t++)
		wete_archive_require(archive, "TOPI",
							 sums_to_one(self->topics + t * n, n));
}

static uint32_t
version_of(const void *value)
{
	return wete_version_for(((const wete_persistent *) value)->editions);
}

const wete_format_spec wete_persistent_format = {.name =
													 "wete persistent model",
												 .magic = "WETP",
												 .newest = 2,
												 .transfer = transfer,
												 .version_of = version_of};

void
wete_persistent_prepare(wete_heap *heap, wete_persistent *model)
{
	size_t n = model->facts.n_words;
	size_t k = model->facts.n_topics;

	model->glossary.n_terms = model->facts.n_words;
	model->glossary.language = wete_find_language(model->facts.language);
	wete_lexicon_index(heap, &model->glossary.spellings.keys);

	model->by_word = WETE_NEW(heap, double, (n + 1) * k);
	for (size_t t = 0; t < k; t++)
	{
		for (size_t i = 0; i < n; i++)
			model->by_word[i * k + t] =
				(1 - SMOOTHING) * model->topics[t * n + i] + SMOOTHING / n;
		model->by_word[n * k + t] = 1;
	}
}

/*
 * One step of EM.  The last returns the log likelihood before it.  The scratch
 * space holds twice the topics.
 */
static double
refine(const wete_persistent *model, const wete_pair_counter *pairs, double *x,
	   double *scratch, bool last)
{
	size_t k = model->facts.n_topics;
	double *likelihood = scratch;
	double *credit = memset(scratch + k, 0, k * sizeof(double));
	double total = 0;
	double fit = 0;

	for (size_t type = 0; type < pairs->types.strings.count; type++)
	{
		wete_pair pair = wete_pair_at(&pairs->types, type);
		const double *low = model->by_word + pair.low * k;
		const double *high = model->by_word + pair.high * k;
		double chance;

		wete_poll(type);
		for (size_t t = 0; t < k; t++)
			likelihood[t] = low[t] * high[t];
		chance = wete_dot(x, likelihood, k);
		wete_add_scaled(credit, pairs->counts[type] / chance, likelihood, k);
		if (last)
			fit += pairs->counts[type] * log(chance);
	}
	for (size_t t = 0; t < k; t++)
	{
		x[t] = x[t] * credit[t] + PRIOR;
		total += x[t];
	}
	for (size_t t = 0; t < k; t++)
		x[t] /= total;
	return fit;
}

/*
 * Fit proportions to a document, and return their log likelihood.  A word with
 * no partner, at either end, pairs with the row of ones.
 */
static double
fit_cut(wete_heap *heap, const wete_persistent *model, const wete_body *body,
		bool late, double *x)
{
	size_t k = model->facts.n_topics;
	wete_pair_counter pairs = {.heap = heap,
							   .weight = 1,
							   .held = late ? model->facts.n_words : WETE_NONE};
	double fit = 0;

	wete_read_terms(heap, &model->glossary, body, wete_count_pairs, &pairs);
	wete_count_pairs(&pairs, model->facts.n_words);
	for (size_t t = 0; t < k; t++)
		x[t] = 1.0 / k;
	for (int step = 1; step <= EM_STEPS; step++)
		fit = refine(model, &pairs, x, x + k, step == EM_STEPS);
	wete_pair_counter_free(&pairs);
	return fit;
}

typedef struct word_search
{
	const wete_persistent *model;
	bool found;
} word_search;

static void
look_in_topics(void *arg, uint32_t word)
{
	word_search *search = arg;
	const wete_persistent *model = search->model;

	for (size_t t = 0; !search->found && t < model->facts.n_topics; t++)
		search->found = model->topics[t * model->facts.n_words + word] > 0;
}

float *
wete_persistent_theta(wete_heap *heap, const wete_persistent *model,
					  const wete_body *body)
{
	size_t k = model->facts.n_topics;
	word_search search = {model, false};
	double fit;
	double *x;
	float *theta;

	wete_read_terms(heap, &model->glossary, body, look_in_topics, &search);
	if (!search.found)
		return NULL;

	x = WETE_NEW(heap, double, 3 * k);
	theta = WETE_NEW(heap, float, k);
	fit = fit_cut(heap, model, body, false, x);
	wete_narrow(theta, x, k);
	if (model->editions.scoring == WETE_SCORING_EITHER_CUT &&
		fit_cut(heap, model, body, true, x) > fit)
		wete_narrow(theta, x, k);
	wete_free(heap, x);
	return theta;
}
