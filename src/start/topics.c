/*
 * topics.c
 *		The topics that a training starts from, and their landmarks.
 */
#include <string.h>

#include "start/kmeans.h"
#include "start/points.h"

/* So many documents are clustered, or more if there are many topics. */
#define MOST_POINTS 40000
#define POINTS_PER_TOPIC 40

/* A document has at most one neighbour for so many of an average topic's. */
#define DOCUMENTS_PER_NEIGHBOUR 3

/* Row k has an equal weight for each seed word of topic k. */
static wete_matrix
seed_weights(wete_heap *heap, const wete_seeds *seeds, size_t topics,
			 size_t words)
{
	wete_matrix weights = wete_members(heap, seeds->topics, seeds->n, topics);

	weights.n_columns = words;
	for (size_t k = 0; k < topics; k++)
		for (size_t e = weights.start[k]; e < weights.start[k + 1]; e++)
		{
			weights.column[e] = seeds->terms[weights.column[e]];
			weights.value[e] = 1 / (float) wete_row(&weights, k).n;
		}
	return weights;
}

/* The paper clusters the words themselves. */
static float *
cluster_words(const wete_starter *self, size_t topics, const wete_matrix *seeds)
{
	const wete_job *job = self->job;
	size_t width = self->words.width;
	wete_tall points = self->algebra->create(
		job, self->corpus->counts.n_columns, width, self->words.rows);
	uint32_t *cluster_of = WETE_NEW(job->heap, uint32_t, points.rows);
	float *anchors = seeds ? WETE_NEW(job->heap, float, topics *width) : NULL;
	float *centres;

	for (size_t k = 0; seeds != NULL && k < topics; k++)
		job->kernels->gather(anchors + k * width, NULL, self->words.rows, width,
							 (wete_sparse[]){wete_row(seeds, k)});
	centres = wete_kmeans(job, self->algebra, points, topics, anchors, false,
						  wete_random_key(self->seed, WETE_STREAM_CENTRES),
						  cluster_of);
	self->algebra->destroy(job, points);
	wete_free(job->heap, cluster_of);
	wete_free(job->heap, anchors);
	return centres;
}

static size_t
count_points(size_t rows, size_t topics)
{
	return WETE_MIN(rows, WETE_MAX(MOST_POINTS, POINTS_PER_TOPIC * topics));
}

/*
 * The rows are in random order, so the first serve; but those with embeddings
 * come before others.
 */
static uint32_t *
choose_rows(const wete_starter *self, size_t n, bool prefer_embedded)
{
	const wete_corpus *corpus = self->corpus;
	uint32_t *rows = WETE_NEW(self->job->heap, uint32_t, n);
	size_t others = n;
	size_t taken = 0;

	for (size_t d = 0;
		 prefer_embedded && d < corpus->counts.n_rows && others > 0; d++)
		others -= corpus->embeddings.of_row[d] != WETE_NONE;
	for (uint32_t d = 0; taken < n; d++)
	{
		bool preferred =
			prefer_embedded && corpus->embeddings.of_row[d] != WETE_NONE;

		if (!preferred && others == 0)
			continue;
		others -= !preferred;
		rows[taken++] = d;
	}
	return rows;
}

/*
 * A topic starts at the mean of its documents' words; or with none, at its
 * centre's.
 */
static float *
topic_vectors(const wete_starter *self, wete_points points,
			  const uint32_t *cluster_of, const float *centres, size_t topics)
{
	const wete_job *job = self->job;
	size_t width = self->words.width;
	wete_matrix members = wete_members(job->heap, cluster_of, points.n, topics);
	float *vectors = WETE_NEW0(job->heap, float, wete_padded(topics) * width);
	float *sum = WETE_NEW(job->heap, float, points.width);

	for (size_t k = 0; k < topics; k++)
	{
		wete_sparse own = wete_row(&members, k);

		wete_check_interrupts();
		job->kernels->gather(sum, own.n ? NULL : centres + k * points.width,
							 points.values, points.width, &own);
		memcpy(vectors + k * width, sum, width * sizeof(float));
	}
	wete_free(job->heap, sum);
	wete_free_matrix(job->heap, &members);
	return vectors;
}

/* With no landmarks to keep them by, the clusters are plain round ones. */
static float *
cluster_documents(const wete_starter *self, size_t topics,
				  const wete_matrix *seeds, bool with_landmarks,
				  wete_landmarks *landmarks)
{
	const wete_job *job = self->job;
	size_t n = count_points(self->corpus->counts.n_rows, topics);
	uint32_t *cluster_of = WETE_NEW(job->heap, uint32_t, n);
	wete_points anchors = {0};
	uint32_t *rows;
	wete_matrix weights;
	wete_points points;
	wete_tall smooth;
	float *centres;
	float *vectors;

	if (with_landmarks)
		wete_learn_meaning(self, landmarks);
	rows = choose_rows(self, n, landmarks->space.meaning > 0);
	weights = wete_weigh_rows(self, rows, n);
	points = wete_place_rows(self, landmarks, &weights, rows);
	wete_free_matrix(job->heap, &weights);
	if (seeds != NULL)
		anchors = wete_place_rows(self, landmarks, seeds, NULL);

	smooth = wete_smooth(
		self, points,
		with_landmarks
			? WETE_MIN(WETE_NEIGHBOURS, n / topics / DOCUMENTS_PER_NEIGHBOUR)
			: 0);
	centres = wete_kmeans(
		job, self->algebra, smooth, topics, anchors.values, true,
		wete_random_key(self->seed, WETE_STREAM_CENTRES), cluster_of);
	self->algebra->destroy(job, smooth);
	vectors = topic_vectors(self, points, cluster_of, centres, topics);
	if (with_landmarks)
		wete_place_landmarks(self, points, cluster_of, topics, landmarks);

	wete_free(job->heap, centres);
	wete_free(job->heap, anchors.values);
	wete_free(job->heap, points.values);
	wete_free(job->heap, cluster_of);
	wete_free(job->heap, rows);
	return vectors;
}

size_t
wete_start_memory(const wete_matrix *counts, size_t topics, size_t dimensions)
{
	size_t n = count_points(counts->n_rows, topics);

	return n * (3 * wete_padded(dimensions) + 12 * (size_t) WETE_NEIGHBOURS) *
		   sizeof(float);
}

wete_space
wete_largest_space(const wete_corpus *corpus, const wete_options *options,
				   size_t topics)
{
	wete_space space = {.given = (uint32_t) corpus->embeddings.given};

	if (wete_recipe_for(options).landmarks)
	{
		space.n_cells =
			(uint32_t) wete_most_cells(corpus->counts.n_rows, topics);
		space.meaning =
			(uint32_t) wete_padded(WETE_MIN(space.given, WETE_MAX_MEANING));
	}
	return space;
}

float *
wete_first_topics(const wete_job *job, const wete_algebra *algebra,
				  const wete_corpus *corpus, const wete_options *options,
				  wete_word_table words, const wete_seeds *seeds, size_t topics,
				  wete_landmarks *landmarks)
{
	wete_starter self = {job, algebra, corpus, words, (uint64_t) options->seed};
	wete_recipe recipe = wete_recipe_for(options);
	wete_matrix weights;
	const wete_matrix *seeded = NULL;
	float *vectors;

	*landmarks =
		(wete_landmarks){.space.given = (uint32_t) corpus->embeddings.given};
	if (seeds != NULL && seeds->n > 0)
	{
		weights =
			seed_weights(job->heap, seeds, topics, corpus->counts.n_columns);
		seeded = &weights;
	}
	vectors = recipe.as_published
				  ? cluster_words(&self, topics, seeded)
				  : cluster_documents(&self, topics, seeded, recipe.landmarks,
									  landmarks);
	for (size_t k = 0; recipe.topic_length > 0 && k < topics; k++)
		wete_set_length(job->kernels, vectors + k * words.width, words.width,
						recipe.topic_length);
	return vectors;
}
