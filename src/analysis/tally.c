/*
 * tally.c
 *		The sums behind an evaluation, and the scores that follow from them.
 */
#include <string.h>

#include "analysis/evaluate.h"

typedef struct cell
{
	uint32_t cluster;
	uint32_t label;
} cell;

wete_tally *
wete_tally_create(wete_heap *heap, wete_model_scores model, size_t n_topics,
				  size_t top)
{
	wete_tally *tally = WETE_NEW0(heap, wete_tally, 1);

	tally->heap = heap;
	tally->sums.model = model;
	tally->coherence = wete_coherence_create(heap, n_topics, top);
	return tally;
}

static cell
cell_at(const wete_tally *tally, size_t i)
{
	cell found;

	memcpy(&found, wete_string_at(&tally->cells.strings, i).data,
		   sizeof(found));
	return found;
}

void
wete_tally_label(wete_tally *tally, uint32_t cluster, wete_string label,
				 uint64_t documents)
{
	cell key = {cluster, wete_lexicon_add(tally->heap, &tally->labels, label)};

	assert(cluster <= tally->coherence.n_topics);
	*WETE_RECORD(tally->heap, &tally->cells, tally->cell_counts,
				 WETE_KEY(key)) += documents;
}

static size_t
n_pairs(const wete_coherence *coherence)
{
	return coherence->n_topics * coherence->top * coherence->top;
}

void
wete_tally_merge(wete_tally *tally, const wete_tally *other)
{
	wete_tally_sums *sums = &tally->sums;

	assert(n_pairs(&tally->coherence) == n_pairs(&other->coherence));
	sums->documents += other->sums.documents;
	wete_exact_merge(&sums->held_words, other->sums.held_words);
	wete_exact_merge(&sums->log_likelihood, other->sums.log_likelihood);
	wete_exact_merge(&sums->plain_log_likelihood,
					 other->sums.plain_log_likelihood);
	tally->coherence.n_documents += other->coherence.n_documents;
	for (size_t i = 0; i < n_pairs(&tally->coherence); i++)
		tally->coherence.shared[i] += other->coherence.shared[i];
	for (size_t i = 0; i < other->cells.strings.count; i++)
	{
		cell found = cell_at(other, i);

		wete_poll(i);
		wete_tally_label(tally, found.cluster,
						 wete_string_at(&other->labels.strings, found.label),
						 other->cell_counts[i]);
	}
}

/* Labels are numbered as they are met, so the sum must not depend on order. */
static double
entropy(const uint64_t *counts, size_t n, double total)
{
	wete_exact_sum sum = {0};

	for (size_t i = 0; i < n; i++)
		if (counts[i] > 0)
			wete_exact_add(&sum, (double) counts[i] *
									 log(total / (double) counts[i]));
	return wete_exact_value(sum) / total;
}

static void
score_labels(const wete_tally *tally, wete_scores *scores)
{
	size_t n_clusters = tally->coherence.n_topics + 1;
	size_t n_labels = tally->labels.strings.count;
	size_t n_cells = tally->cells.strings.count;
	uint64_t *sizes =
		WETE_NEW0(tally->heap, uint64_t, 2 * n_clusters + n_labels);
	uint64_t *majorities = sizes + n_clusters;
	uint64_t *labelled = majorities + n_clusters;
	double total = 0;
	double pure = 0;
	double apart;

	for (size_t i = 0; i < n_cells; i++)
	{
		cell found = cell_at(tally, i);
		uint64_t count = tally->cell_counts[i];

		wete_poll(i);
		sizes[found.cluster] += count;
		labelled[found.label] += count;
		majorities[found.cluster] = WETE_MAX(majorities[found.cluster], count);
		total += (double) count;
	}
	for (size_t k = 0; k < n_clusters; k++)
		pure += (double) majorities[k];
	scores->purity = pure / total;
	apart =
		entropy(sizes, n_clusters, total) + entropy(labelled, n_labels, total);
	scores->nmi =
		apart > 0
			? fmax(0,
				   2 - 2 * entropy(tally->cell_counts, n_cells, total) / apart)
			: 1;
	wete_free(tally->heap, sizes);
}

wete_scores
wete_tally_scores(const wete_tally *tally)
{
	const wete_tally_sums *sums = &tally->sums;
	size_t topics = tally->coherence.n_topics;
	double held_words = wete_exact_value(sums->held_words);
	wete_scores scores = {.documents = sums->documents,
						  .diversity = sums->model.diversity,
						  .specificity = sums->model.specificity,
						  .perplexity = NAN,
						  .purity = NAN,
						  .nmi = NAN,
						  .merit = NAN};

	for (size_t k = 0; k < topics; k++)
		scores.coherence +=
			wete_topic_coherence(&tally->coherence, k) / (double) topics;
	scores.quality = scores.coherence * scores.diversity;
	if (held_words > 0)
	{
		double per_word = wete_exact_value(sums->log_likelihood) / held_words;
		double gain = per_word -
					  wete_exact_value(sums->plain_log_likelihood) / held_words;
		double distinct = sums->model.diversity_of_ten;

		scores.perplexity = exp(-per_word);
		scores.merit = gain > 0 ? gain * distinct : gain / distinct;
	}
	if (tally->labels.strings.count > 0)
		score_labels(tally, &scores);
	return scores;
}

/* Only wete's own workers write these bytes, so they need no checking. */
static void
transfer(wete_archive *archive, void *value)
{
	wete_tally *tally = value;
	wete_coherence *coherence = &tally->coherence;
	uint64_t sizes[3] = {coherence->n_topics, coherence->top,
						 coherence->n_documents};

	wete_archive_struct(archive, "SUMS", &tally->sums, sizeof(tally->sums));
	wete_archive_struct(archive, "SIZE", sizes, sizeof(sizes));
	*coherence =
		(wete_coherence){sizes[0], sizes[1], sizes[2], coherence->shared};
	WETE_ARCHIVE_WIDE(archive, "PAIR", tally->heap, coherence->shared,
					  n_pairs(coherence));
	wete_archive_strings(archive, "LABL", &tally->labels.strings);
	wete_archive_strings(archive, "CELL", &tally->cells.strings);
	WETE_ARCHIVE_WIDE(archive, "CNTS", tally->heap, tally->cell_counts,
					  tally->cells.strings.count);
}

const wete_format_spec wete_tally_format = {.name = "wete evaluation",
											.magic = "WETE",
											.newest = 1,
											.transfer = transfer};
