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
						  wete_key_for(self, WETE_STREAM_CENTRES), cluster_of);
	self->algebra->destroy(job, points);
	wete_free(job->heap, cluster_of);
	wete_free(job->heap, anchors);
	return centres;
}

size_t
wete_count_points(size_t rows, size_t topics)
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

/*
 * Returns the centres.  With no landmarks to keep their shapes, the clusters
 * are round.
 */
static float *
cluster_afresh(const wete_starter *self, wete_points points,
			   const wete_matrix *seeds, uint32_t *cluster_of,
			   const wete_start *start)
{
	const wete_job *job = self->job;
	wete_points anchors =
		seeds ? wete_place_rows(self, &start->landmarks, seeds, NULL)
			  : (wete_points){0};
	wete_matrix graph = wete_link_points(
		self, points,
		wete_recipe_for(self->options).landmarks ? start->components
												 : points.n);
	wete_tall smooth = wete_smooth(self, points, &graph);
	float *centres = wete_kmeans(
		job, self->algebra, smooth, start->components, anchors.values, true,
		wete_key_for(self, WETE_STREAM_CENTRES), cluster_of);

	self->algebra->destroy(job, smooth);
	wete_free_matrix(job->heap, &graph);
	wete_free(job->heap, anchors.values);
	return centres;
}

static void
cluster_documents(const wete_starter *self, const wete_matrix *seeds,
				  wete_start *start)
{
	wete_heap *heap = self->job->heap;
	bool with_landmarks = wete_recipe_for(self->options).landmarks;
	size_t n =
		wete_count_points(self->corpus->counts.n_rows, start->components);
	uint32_t *cluster_of = WETE_NEW(heap, uint32_t, n);
	float *centres = NULL;
	uint32_t *rows;
	wete_matrix weights;
	wete_points points;

	if (with_landmarks)
		wete_learn_meaning(self, &start->landmarks);
	rows = choose_rows(self, n, start->landmarks.space.meaning > 0);
	weights = wete_weigh_rows(self, rows, n);
	points = wete_place_rows(self, &start->landmarks, &weights, rows);
	wete_free_matrix(heap, &weights);

	if (self->inheritance != NULL)
		wete_inherit(self, points, rows, cluster_of, start);
	else
		centres = cluster_afresh(self, points, seeds, cluster_of, start);
	start->vectors =
		topic_vectors(self, points, cluster_of, centres, start->components);
	if (with_landmarks)
		wete_place_landmarks(self, points, rows, cluster_of, start);

	wete_free(heap, centres);
	wete_free(heap, points.values);
	wete_free(heap, cluster_of);
	wete_free(heap, rows);
}

size_t
wete_start_memory(const wete_matrix *counts, size_t topics, size_t dimensions)
{
	size_t n = wete_count_points(counts->n_rows, topics);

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

wete_start
wete_first_topics(const wete_starter *self, size_t topics)
{
	wete_recipe recipe = wete_recipe_for(self->options);
	wete_start start = {.components = topics,
						.landmarks.space.given =
							(uint32_t) self->corpus->embeddings.given};
	bool seeded =
		self->seeds != NULL && self->seeds->n > 0 && self->inheritance == NULL;
	size_t width = self->words.width;
	wete_matrix weights;

	if (seeded)
		weights = seed_weights(self->job->heap, self->seeds, topics,
							   self->corpus->counts.n_columns);
	if (recipe.as_published && self->inheritance == NULL)
		start.vectors = cluster_words(self, topics, seeded ? &weights : NULL);
	else
		cluster_documents(self, seeded ? &weights : NULL, &start);

	/*
	 * The paper's topics keep their own length, which a sum of documents does
	 * not have.
	 */
	if (recipe.topic_length == 0 && self->inheritance != NULL)
		recipe.topic_length = 1;
	for (size_t k = 0; recipe.topic_length > 0 && k < start.components; k++)
		wete_set_length(self->job->kernels, start.vectors + k * width, width,
						recipe.topic_length);
	return start;
}
