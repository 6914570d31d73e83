/*
 * align.c
 *		Pairing the topics of two models, one to one.
 *
 * Two models' vectors lie in unrelated spaces, so topics are compared by their
 * words: the Bhattacharyya coefficient of the weights of their best ones.
 */
#include <float.h>

#include "analysis/analysis.h"

/*
 * Far more than a reader sees, so that a word which slips a few ranks still
 * counts.  Later ones weigh too little to matter.
 */
#define COMPARED_WORDS 100

/* Each topic's best words, with the roots of their weights at length 1. */
static wete_best *
profiles(wete_heap *heap, wete_model *model)
{
	wete_ranker ranker =
		wete_ranker_create(heap, model, COMPARED_WORDS, model->shape.relevance);
	wete_best *all = WETE_NEW(heap, wete_best, model->shape.n_topics);

	for (size_t k = 0; k < model->shape.n_topics; k++)
	{
		float sum = FLT_MIN;

		all[k] = wete_best_copy(heap, wete_rank_words(&ranker, k));
		for (size_t i = 0; i < all[k].n; i++)
			sum += all[k].items[i].score;
		for (size_t i = 0; i < all[k].n; i++)
			all[k].items[i].score = sqrtf(all[k].items[i].score / sum);
	}
	return all;
}

float *
wete_similarities(wete_heap *heap, wete_model *a, wete_model *b)
{
	size_t columns = b->shape.n_topics;
	float *table = WETE_NEW0(heap, float, a->shape.n_topics *columns);
	const wete_best *of_a = profiles(heap, a);
	const wete_best *of_b = profiles(heap, b);

	for (size_t i = 0; i < a->shape.n_topics; i++)
	{
		float *weights = WETE_NEW0(heap, float, b->shape.n_words);

		wete_check_interrupts();
		for (size_t w = 0; w < of_a[i].n; w++)
		{
			uint32_t term =
				wete_lexicon_find(&b->vocabulary.terms,
								  wete_string_at(&a->vocabulary.terms.strings,
												 of_a[i].items[w].id));

			if (term != WETE_NONE)
				weights[term] = of_a[i].items[w].score;
		}
		for (size_t j = 0; j < columns; j++)
		{
			float sum = 0;

			for (size_t w = 0; w < of_b[j].n; w++)
				sum += weights[of_b[j].items[w].id] * of_b[j].items[w].score;
			table[i * columns + j] = fminf(sum, 1);
		}
		wete_free(heap, weights);
	}
	return table;
}

/* The Hungarian method's state for one column. */
typedef struct column
{
	uint32_t row; /* that holds it, or WETE_NONE */
	double price;
	double distance;   /* of the cheapest path to it, in this search */
	uint32_t previous; /* column on that path, or WETE_NONE */
	bool settled;
} column;

/* Give one more row a column, moving others along the cheapest path. */
static void
augment(const float *table, column *columns, size_t n, uint32_t new_row)
{
	uint32_t at = WETE_NONE;
	double base = 0;

	for (size_t j = 0; j < n; j++)
		columns[j] = (column){columns[j].row, columns[j].price, DBL_MAX,
							  WETE_NONE, false};
	for (uint32_t row = new_row; row != WETE_NONE; row = columns[at].row)
	{
		uint32_t nearest = WETE_NONE;

		wete_check_interrupts();
		if (at != WETE_NONE)
			base = columns[at].distance -
				   (columns[at].price - table[row * n + at]);
		for (uint32_t j = 0; j < n; j++)
		{
			double distance = base + columns[j].price - table[row * n + j];

			if (columns[j].settled)
				continue;
			if (distance < columns[j].distance)
			{
				columns[j].distance = distance;
				columns[j].previous = at;
			}
			if (nearest == WETE_NONE ||
				columns[j].distance < columns[nearest].distance)
				nearest = j;
		}
		at = nearest;
		columns[at].settled = true;
	}
	for (size_t j = 0; j < n; j++)
		if (columns[j].settled)
			columns[j].price += columns[at].distance - columns[j].distance;
	for (; columns[at].previous != WETE_NONE; at = columns[at].previous)
		columns[at].row = columns[columns[at].previous].row;
	columns[at].row = new_row;
}

wete_scored *
wete_align(wete_heap *heap, wete_model *a, wete_model *b)
{
	/* The Hungarian method needs no more rows than columns. */
	bool swapped = a->shape.n_topics > b->shape.n_topics;
	size_t n_rows = WETE_MIN(a->shape.n_topics, b->shape.n_topics);
	size_t n = WETE_MAX(a->shape.n_topics, b->shape.n_topics);
	const float *table =
		swapped ? wete_similarities(heap, b, a) : wete_similarities(heap, a, b);
	column *columns = WETE_NEW0(heap, column, n);
	wete_scored *partners = WETE_NEW(heap, wete_scored, n);

	for (size_t j = 0; j < n; j++)
		partners[j].id = columns[j].row = WETE_NONE;
	for (uint32_t row = 0; row < n_rows; row++)
		augment(table, columns, n, row);
	for (uint32_t j = 0; j < n; j++)
	{
		uint32_t row = columns[j].row;

		if (row != WETE_NONE)
			partners[swapped ? j : row] =
				(wete_scored){swapped ? row : j, table[row * n + j]};
	}
	return partners;
}
