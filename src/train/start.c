/*
 * start.c
 *		The topics that a training starts from, and their landmarks.
 */
#include <math.h>
#include <string.h>

#include "cluster/kmeans.h"
#include "train/start.h"

/*
 * A count that is chosen starts from one cluster for so many documents, which
 * are enough to compare clusters by their words.  A small table gets FEW_CHOSEN
 * all the same.  MOST_CHOSEN is above any count that the joining was seen to
 * leave, and already more than a person reads through.
 */
#define DOCUMENTS_PER_CHOSEN 12
#define FEW_CHOSEN 8
#define MOST_CHOSEN 150

/*
 * Beside categories, there are first so many clusters for each topic, so that
 * few hold both a category and a theme with none.  Many topics need no more.
 */
#define PARTS 3
#define MOST_PARTS 200

/* The paper clusters the words themselves. */
static float *
cluster_words(const wete_starter *self, size_t topics, const wete_matrix *seeds)
{
	const wete_job *job = self->job;
	size_t width = self->words.width;
	wete_tall points = self->algebra->create(
		job, self->corpus->counts.n_columns, width, self->words.rows);
	uint32_t *cluster_of = WETE_NEW(job->heap, uint32_t, points.rows);
	uint32_t *pins = seeds ? wete_pin_words(job->heap, seeds) : NULL;
	float *centres =
		wete_kmeans(job, self->algebra, points, topics, pins, false,
					wete_key_for(self, WETE_STREAM_CENTRES), cluster_of);

	self->algebra->destroy(job, points);
	wete_free(job->heap, cluster_of);
	wete_free(job->heap, pins);
	return centres;
}

/*
 * A topic starts at the mean of its documents' words; or with none, at its
 * centre's, if it has one.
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
		job->kernels->gather(
			sum, own.n || !centres ? NULL : centres + k * points.width,
			points.values, points.width, &own);
		memcpy(vectors + k * width, sum, width * sizeof(float));
	}
	wete_free(job->heap, sum);
	wete_free_matrix(job->heap, &members);
	return vectors;
}

/* The documents that are clustered. */
typedef struct documents
{
	uint32_t *rows;
	wete_matrix weights;
	wete_points points;
	wete_matrix graph;
	wete_tall smooth;
	uint32_t *cluster_of;
} documents;

/*
 * The number of topics that sets how many neighbours a document has.  With no
 * landmarks to keep their shapes, clusters are round, and it has none.
 */
static size_t
topics_for_graph(const wete_training *self, size_t points, size_t topics)
{
	if (self->inheritance != NULL && !self->chooses_count)
		return WETE_MAX(self->inheritance->components,
						self->inheritance->recount);
	if (self->chooses_count)
		return (size_t) ceil(sqrt((double) points) / 2);
	return wete_recipe_for(self->options).landmarks ? topics : points;
}

/* Returns the centres, or NULL if no cluster can be empty. */
static float *
cluster_afresh(const wete_starter *self, bool chooses_count,
			   const documents *all, const wete_matrix *seeds,
			   wete_start *start)
{
	uint32_t *pins = NULL;
	float *centres;

	if (chooses_count)
	{
		start->components =
			wete_find_groups(self, all->smooth, &all->weights,
							 start->components, all->cluster_of);
		if (seeds == NULL)
			return NULL;
		start->components =
			WETE_MAX(start->components, self->options->seed_words.n_lists);
	}
	if (seeds != NULL)
		pins = wete_pin_documents(self, seeds, start, all->points);
	centres = wete_kmeans(
		self->job, self->algebra, all->smooth, start->components, pins, true,
		wete_key_for(self, WETE_STREAM_CENTRES), all->cluster_of);
	wete_free(self->job->heap, pins);
	return centres;
}

/* The clusters only show where there is room for topics besides. */
static void
begin_with_categories(const wete_training *training, const wete_starter *self,
					  const documents *all, wete_start *start)
{
	const wete_corpus *corpus = self->corpus;
	size_t categories = corpus->lessons.list.n_categories;
	uint64_t examples = 0;
	size_t most_free;

	if (training->topics < categories)
		wete_raise(WETE_BAD_ARGUMENT,
				   WETE_FORMAT("there are %zu categories for %zu topics",
							   categories, training->topics),
				   "Each category is a topic.",
				   "Ask for at least as many topics, or give NULL.");
	if (self->options->seed_words.n_lists > 0)
		wete_raise(WETE_BAD_ARGUMENT,
				   "\"seed_words\" cannot be used with categories", NULL,
				   "Give each list as a description in \"categories\".");
	for (size_t i = 0; i < categories; i++)
		examples += corpus->lessons.examples[i];
	most_free =
		examples < corpus->rows_used ? training->topics - categories : 0;
	if (self->options->max_new_topics >= 0)
		most_free = WETE_MIN(most_free, (size_t) self->options->max_new_topics);
	wete_found_categories(self, training->course);
	if (most_free == 0)
	{
		memset(all->cluster_of, 0xff, all->points.n * sizeof(uint32_t));
		start->components = categories;
		return;
	}
	start->components =
		training->chooses_count
			? training->topics - categories
			: WETE_MAX(training->topics,
					   WETE_MIN(WETE_MIN(PARTS * training->topics, MOST_PARTS),
								all->points.n / DOCUMENTS_PER_CHOSEN));
	wete_free(self->job->heap,
			  cluster_afresh(self, training->chooses_count, all, NULL, start));
	start->components = wete_leave_room(
		self, all->smooth, start->clusters, start->components,
		(wete_room){categories, training->chooses_count ? 0 : training->topics,
					most_free});
}

static void
inherit(const wete_training *training, const wete_starter *self,
		const documents *all, wete_start *start)
{
	wete_heap *heap = self->job->heap;
	wete_start fresh = {.components = training->inheritance->recount};
	documents anew = *all;

	anew.cluster_of = WETE_NEW(heap, uint32_t, all->points.n);
	if (fresh.components > 0)
		wete_free(heap, cluster_afresh(self, training->chooses_count, &anew,
									   NULL, &fresh));
	wete_inherit(self, training->inheritance, all->points, &all->graph,
				 all->rows,
				 (wete_tagging){all->points.n, all->rows, anew.cluster_of},
				 fresh.components, all->cluster_of, start);
	wete_inherit_categories(self, training->course, start);
	wete_free(heap, anew.cluster_of);
}

static void
find_homes(const wete_starter *self, const documents *all, wete_start *start)
{
	wete_heap *heap = self->job->heap;
	size_t n = start->components * all->points.width;
	float *means = WETE_NEW(heap, float, n + start->components);

	wete_average_clusters(self->job, self->algebra, all->smooth,
						  all->cluster_of, start->components, means, means + n);
	start->landmarks.homes = WETE_NEW(heap, wete_half, n);
	self->job->kernels->to_half(start->landmarks.homes, means, n);
	wete_free(heap, means);
}

static void
cluster_documents(const wete_training *training, const wete_starter *self,
				  const wete_matrix *seeds, wete_start *start)
{
	wete_heap *heap = self->job->heap;
	bool with_landmarks = wete_recipe_for(self->options).landmarks;
	size_t n =
		wete_count_points(self->corpus->counts.n_rows, start->components);
	documents all = {.cluster_of = WETE_NEW(heap, uint32_t, n)};
	wete_course *course = training->course;
	float *centres = NULL;

	if (with_landmarks)
		wete_learn_meaning(self, &start->landmarks);
	all.rows = wete_choose_points(self, n, start->landmarks.space.meaning > 0);
	all.weights = wete_weigh_rows(self, all.rows, n);
	all.points =
		wete_place_rows(self, &start->landmarks, &all.weights, all.rows);
	all.graph = wete_link_points(
		self, all.points, topics_for_graph(training, n, start->components));
	all.smooth = wete_smooth(self, all.points, &all.graph);

	start->clusters = (wete_tagging){n, all.rows, all.cluster_of};
	if (training->inheritance != NULL)
		inherit(training, self, &all, start);
	else if (self->corpus->lessons.list.n_categories > 0)
		begin_with_categories(training, self, &all, start);
	else
		centres =
			cluster_afresh(self, training->chooses_count, &all, seeds, start);
	if (course->n_categories > 0)
		wete_guess_categories(self, course, all.points, &all.graph,
							  start->clusters, start->components);
	start->vectors = topic_vectors(self, all.points, all.cluster_of, centres,
								   start->components);
	if (with_landmarks)
	{
		find_homes(self, &all, start);
		if (course->n_categories > 0)
			wete_place_taught_landmarks(self, course, all.points, start);
		else
			wete_place_landmarks(self, all.points, all.rows, all.cluster_of, n,
								 start);
	}

	self->algebra->destroy(self->job, all.smooth);
	wete_free_matrix(heap, &all.graph);
	wete_free_matrix(heap, &all.weights);
	wete_free(heap, centres);
	wete_free(heap, all.points.values);
}

size_t
wete_most_chosen(const wete_corpus *corpus)
{
	size_t documents = corpus->n_documents;
	size_t most = WETE_MAX(documents / DOCUMENTS_PER_CHOSEN,
						   WETE_MIN(wete_slices(documents, 3), FEW_CHOSEN));

	return WETE_MIN(WETE_MIN(most, MOST_CHOSEN), corpus->counts.n_columns);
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
wete_first_topics(const wete_training *self, wete_word_table words)
{
	wete_starter starter = wete_starter_of(self, words);
	size_t topics = self->topics;
	wete_recipe recipe = wete_recipe_for(self->options);
	wete_start start = {.components = topics,
						.landmarks.space.given =
							(uint32_t) self->corpus->embeddings.given};
	bool seeded =
		self->seeds != NULL && self->seeds->n > 0 && self->inheritance == NULL;
	bool by_words = recipe.as_published && self->inheritance == NULL;
	size_t width = words.width;
	wete_matrix weights;

	if (seeded)
		weights = wete_seed_weights(self->job->heap, self->seeds, topics,
									self->corpus->counts.n_columns);
	if (!by_words || self->chooses_count)
		cluster_documents(self, &starter, seeded ? &weights : NULL, &start);
	if (by_words)
		start.vectors =
			cluster_words(&starter, start.components, seeded ? &weights : NULL);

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
