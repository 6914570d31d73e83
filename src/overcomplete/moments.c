/*
 * moments.c
 *		The fourth-order moments of a sample: how pairs of words co-occur.
 */
#include <stdio.h>

#include "corpus/bag.h"
#include "overcomplete/moments.h"

/* The documents with two or more kept pairs, as counts of their types. */
typedef struct pair_table
{
	wete_moments *moments;
	wete_matrix by_document;
	wete_matrix by_type;
	double *weights; /* of each: copies / (pairs - 1) */
	double total;	 /* of their pairs, with every copy */
} pair_table;

void
wete_too_many_topics(size_t topics, const char *detail, const char *hint)
{
	wete_raise(
		WETE_BAD_ARGUMENT,
		WETE_FORMAT("the data cannot support %zu persistent topics", topics),
		detail, hint);
}

/* Returns the word of each of the sample's forms, or WETE_NONE. */
static uint32_t *
choose_words(wete_heap *heap, wete_pool *pool, wete_persistent *model,
			 const wete_sample *sample, const wete_options *options)
{
	wete_cleaned *cleaned =
		wete_clean(heap, pool, sample, &options->text, 0, NULL);
	wete_candidates *candidates = wete_find_candidates(heap, cleaned, false);
	wete_cutoffs cutoffs = {1, 1, .max_words = options->cutoffs.max_words};
	uint32_t *word_of_form;
	wete_vocabulary chosen =
		wete_choose_terms(heap, candidates, cutoffs, &word_of_form);

	if (chosen.glossary.n_terms == 0)
		wete_no_terms(candidates, cutoffs);
	wete_free_candidates(heap, candidates);
	wete_free_cleaned(heap, cleaned);
	model->words = chosen.terms.strings;
	model->glossary = chosen.glossary;
	model->facts.n_words = chosen.glossary.n_terms;
	(void) snprintf(model->facts.language, sizeof(model->facts.language), "%s",
					wete_languages[chosen.glossary.language].name);
	return word_of_form;
}

static void
choose_types(wete_moments *self, const wete_options *options)
{
	const wete_sample *sample = self->sample;
	wete_heap *heap = self->job->heap;
	wete_pair_counter counter = {.heap = heap};
	wete_keyed *order;
	double kept = 0;
	double all = 0;

	for (size_t d = 0; d < sample->n_documents; d++)
	{
		wete_words words = wete_paired_words_of(self, d);

		counter.weight = (double) sample->documents[d].copies;
		counter.held = WETE_NONE;
		for (size_t i = 0; i < words.n; i++)
			wete_count_pairs(&counter, words.ids[i]);
	}
	order =
		wete_falling_order(heap, counter.counts, counter.types.strings.count);
	for (size_t i = 0; i < counter.types.strings.count; i++)
	{
		double count = counter.counts[order[i].index];

		wete_poll(i);
		all += count;
		if (i >= (size_t) options->max_pairs ||
			count < (double) options->min_pair_count)
			continue;
		kept += count;
		wete_lexicon_add(
			heap, &self->types,
			wete_string_at(&counter.types.strings, order[i].index));
	}
	wete_free(heap, order);
	wete_pair_counter_free(&counter);
	self->n_types = self->model->facts.pair_types = self->types.strings.count;
	self->model->facts.pairs_kept = (float) (kept / WETE_MAX(all, 1));
}

/* Put a document's kept pairs in the bag, and return their number. */
static size_t
bag_pairs(const wete_lexicon *types, wete_words words, wete_bag *bag)
{
	uint32_t held = WETE_NONE;
	size_t count = 0;

	for (size_t i = 0; i < words.n; i++)
	{
		uint32_t type;
		wete_pair pair;

		if (!wete_pair_up(&held, words.ids[i], &pair))
			continue;
		type = wete_lexicon_find(types, wete_pair_key(pair.low, pair.high));
		if (type == WETE_NONE)
			continue;
		wete_bag_add(bag, type);
		count++;
	}
	return count;
}

/* Also leaves the total count of each type in the moments' roots. */
static void
tabulate(pair_table *table)
{
	wete_moments *moments = table->moments;
	const wete_sample *sample = moments->sample;
	wete_heap *heap = moments->job->heap;
	wete_matrix *rows = &table->by_document;
	wete_bag bag = wete_bag_create(heap, moments->n_types);

	rows->n_columns = moments->n_types;
	rows->start = WETE_NEW0(heap, size_t, sample->n_documents + 1);
	table->weights = WETE_NEW(heap, double, sample->n_documents);
	for (size_t d = 0; d < sample->n_documents; d++)
	{
		const wete_document *document = &sample->documents[d];
		double copies = (double) document->copies;
		size_t pairs =
			bag_pairs(&moments->types, wete_paired_words_of(moments, d), &bag);
		size_t n = wete_bag_take(&bag);
		size_t at = wete_entries(rows);

		if (pairs < 2)
			continue;
		WETE_GROW(heap, rows->column, at + n);
		WETE_GROW(heap, rows->value, at + n);
		memcpy(rows->column + at, bag.terms, n * sizeof(uint32_t));
		memcpy(rows->value + at, bag.counts, n * sizeof(float));
		for (size_t i = 0; i < n; i++)
			moments->root[bag.terms[i]] += copies * bag.counts[i];
		table->weights[rows->n_rows] = copies / (double) (pairs - 1);
		table->total += copies * (double) pairs;
		rows->start[++rows->n_rows] = at + n;
		moments->model->facts.rows_used += document->copies;
	}
	wete_bag_free(heap, &bag);
}

/* Rows of the weighted sum of cc' - diag c, where c counts a document. */
static void
sum_rows(void *arg, wete_slice slice)
{
	const pair_table *table = arg;
	const wete_moments *moments = table->moments;
	const double *root = moments->root;

	for (size_t r = slice.begin; r < slice.end; r++)
	{
		wete_sparse holders = wete_row(&table->by_type, r);
		double *row = moments->matrix + r * moments->n_types;

		for (size_t i = 0; i < holders.n; i++)
		{
			wete_sparse c = wete_row(&table->by_document, holders.index[i]);
			double weight = table->weights[holders.index[i]] * holders.value[i];

			for (size_t j = 0; j < c.n; j++)
				row[c.index[j]] += weight * (c.value[j] - (c.index[j] == r));
		}
		for (size_t q = 0; q < moments->n_types; q++)
			if (row[q] != 0)
				row[q] /= table->total * root[r] * root[q];
	}
}

void
wete_find_moments(wete_moments *moments, const wete_options *options)
{
	wete_heap *heap = moments->job->heap;
	pair_table table = {.moments = moments};
	size_t n_types;

	moments->word_of_form = choose_words(
		heap, moments->job->pool, moments->model, moments->sample, options);
	moments->scratch = WETE_NEW(heap, uint32_t, WETE_MAX_DOCUMENT_TOKENS);
	wete_find_late_documents(moments);
	choose_types(moments, options);
	n_types = moments->n_types;
	if (n_types < 2 * moments->k)
		wete_too_many_topics(
			moments->k,
			WETE_FORMAT("Each topic needs two types of word pair. Types kept: "
						"%zu.",
						n_types),
			"Ask for fewer topics, train on more documents, lower "
			"\"min_pair_count\" or raise \"max_pairs\".");
	wete_expect_memory(heap, n_types * n_types * sizeof(double));

	moments->root = WETE_NEW0(heap, double, n_types);
	tabulate(&table);
	if (table.by_document.n_rows == 0)
		wete_too_many_topics(moments->k,
							 "No document has two of the word pairs kept.",
							 "Train on documents of four or more words.");
	for (size_t r = 0; r < n_types; r++)
		moments->root[r] = sqrt(moments->root[r] / table.total);

	table.by_type = wete_transpose(heap, &table.by_document);
	moments->matrix = WETE_TABLE0(heap, double, n_types, n_types);
	wete_parallel(moments->job->pool, n_types, 1, sum_rows, &table);
	wete_free_matrix(heap, &table.by_document);
	wete_free_matrix(heap, &table.by_type);
	wete_free(heap, table.weights);
}
