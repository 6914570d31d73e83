/*
 * points.c
 *		Placing the training documents, as scoring will place new ones.
 */
#include <string.h>

#include "model/infer.h"
#include "cluster/points.h"

#define POINT_GRAIN 256

/*
 * So many documents are clustered, which bounds the start's time and memory.  A
 * theme of one row in a thousand still has 40 of them, enough for a point's
 * neighbours to be its own.  With more topics than that, each gets as many.
 */
#define MOST_POINTS 40000
#define POINTS_PER_TOPIC 40

/* See rank_of(). */
#define RANKS 3

size_t
wete_count_points(size_t rows, size_t topics)
{
	return WETE_MIN(rows, WETE_MAX(MOST_POINTS, POINTS_PER_TOPIC * topics));
}

/* Rows with a lesson come first, and then maybe those with an embedding. */
static int
rank_of(const wete_corpus *corpus, size_t row, bool prefer_embedded)
{
	if (wete_lesson_of_row(corpus, row) != WETE_NONE)
		return 0;
	return prefer_embedded && corpus->embeddings.of_row[row] != WETE_NONE ? 1
																		  : 2;
}

/* The rows are in random order, so the first of each rank serve. */
uint32_t *
wete_choose_points(const wete_starter *self, size_t n, bool prefer_embedded)
{
	const wete_corpus *corpus = self->corpus;
	uint32_t *rows = WETE_NEW(self->job->heap, uint32_t, n);
	size_t room[RANKS] = {0};
	size_t left = n;

	for (size_t d = 0; d < corpus->counts.n_rows; d++)
		room[rank_of(corpus, d, prefer_embedded)]++;
	for (int rank = 0; rank < RANKS; rank++)
	{
		room[rank] = WETE_MIN(room[rank], left);
		left -= room[rank];
	}
	for (uint32_t d = 0, taken = 0; taken < n; d++)
		if (room[rank_of(corpus, d, prefer_embedded)] > 0)
		{
			room[rank_of(corpus, d, prefer_embedded)]--;
			rows[taken++] = d;
		}
	return rows;
}

typedef struct weighing
{
	const wete_starter *starter;
	const uint32_t *rows;
	wete_matrix weights;
} weighing;

static void
weigh_task(void *arg, wete_slice slice)
{
	const weighing *self = arg;
	const wete_corpus *corpus = self->starter->corpus;
	const float *idf = corpus->vocabulary.idf;

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		wete_sparse row = wete_row(&corpus->counts, self->rows[i]);
		float *values = self->weights.value + self->weights.start[i];

		memcpy(self->weights.column + self->weights.start[i], row.index,
			   row.n * sizeof(uint32_t));
		for (size_t j = 0; j < row.n; j++)
			values[j] = wete_point_weight(row.value[j], idf[row.index[j]]);
		wete_set_length(self->starter->job->kernels, values, row.n, 1);
	}
}

wete_matrix
wete_weigh_rows(const wete_starter *self, const uint32_t *rows, size_t n)
{
	wete_heap *heap = self->job->heap;
	const wete_matrix *counts = &self->corpus->counts;
	wete_matrix weights = {n, counts->n_columns, WETE_NEW0(heap, size_t, n + 1),
						   NULL, NULL};

	for (size_t i = 0; i < n; i++)
		weights.start[i + 1] = weights.start[i] + wete_row(counts, rows[i]).n;
	weights.column = WETE_NEW(heap, uint32_t, wete_entries(&weights));
	weights.value = WETE_NEW(heap, float, wete_entries(&weights));
	wete_parallel(self->job->pool, n, POINT_GRAIN, weigh_task,
				  &(weighing){self, rows, weights});
	return weights;
}

wete_points
wete_sum_rows(const wete_starter *self, const wete_matrix *weights,
			  float *table, size_t width)
{
	const wete_job *job = self->job;
	const wete_algebra *algebra = self->algebra;
	wete_points sums = {weights->n_rows, width,
						WETE_NEW(job->heap, float, weights->n_rows *width)};
	wete_matrix shared = algebra->share(job, weights);
	wete_tall from = algebra->create(job, weights->n_columns, width, table);
	wete_tall to = algebra->create(job, sums.n, width, sums.values);

	algebra->sparse_product(job, to, shared, from, true);
	algebra->read(job, to, sums.n, sums.values);
	algebra->destroy(job, to);
	algebra->destroy(job, from);
	algebra->unshare(job, shared);
	return sums;
}

typedef struct joining
{
	const wete_starter *starter;
	const wete_landmarks *landmarks;
	const wete_matrix *weights;
	const uint32_t *rows;
	wete_points words;
	wete_points whole;
} joining;

static void
join_task(void *arg, wete_slice slice)
{
	const joining *self = arg;
	const wete_kernels *kernels = self->starter->job->kernels;
	const wete_embeddings *embeddings = &self->starter->corpus->embeddings;
	wete_space space = self->landmarks->space;

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		const int16_t *own =
			self->rows ? wete_embedding_of_row(embeddings, self->rows[i])
					   : NULL;
		float *point = wete_point_at(self->whole, i);
		float *meaning = point + self->words.width;
		wete_sparse weights = wete_row(self->weights, i);

		memcpy(point, wete_point_at(self->words, i),
			   self->words.width * sizeof(float));
		if (own != NULL)
			wete_find_meaning(kernels, self->landmarks, own, meaning);
		else
			kernels->gather_half(meaning, NULL, self->landmarks->map,
								 space.meaning, space.meaning, &weights);
		wete_join_parts(kernels, space, point, self->whole.width);
	}
}

wete_points
wete_place_rows(const wete_starter *self, const wete_landmarks *landmarks,
				const wete_matrix *weights, const uint32_t *rows)
{
	joining parts = {
		self,
		landmarks,
		weights,
		rows,
		wete_sum_rows(self, weights, self->words.rows, self->words.width),
		{0}};
	size_t width = self->words.width + landmarks->space.meaning;

	if (landmarks->space.meaning == 0)
		return parts.words;
	parts.whole =
		(wete_points){weights->n_rows, width,
					  WETE_NEW(self->job->heap, float, weights->n_rows *width)};
	wete_parallel(self->job->pool, weights->n_rows, POINT_GRAIN, join_task,
				  &parts);
	wete_free(self->job->heap, parts.words.values);
	return parts.whole;
}
