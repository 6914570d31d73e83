/*
 * extend.c
 *		A new model that keeps what decides the topics of an old one's rows.
 *
 * That is the word vectors, their weights, the landmarks and the topic vectors.
 * A new theme's words have no good place among the old vectors, so each theme
 * gets a dimension of its own, in which the old landmarks lie at zero.
 */
#include <string.h>

#include "describe/describe.h"
#include "retrain/stages.h"

wete_start
wete_same_topics(const wete_retraining *self)
{
	wete_heap *heap = self->training.job->heap;
	const wete_model *old = self->old;
	size_t n = old->shape.n_components;
	wete_start start = {
		.components = n,
		.origin =
			wete_members(heap, old->topic_of, n, old->shape.n_topics).column,
		.heir_of = WETE_NEW(heap, uint32_t, n),
		.stayed = WETE_NEW(heap, float, n)};

	for (size_t c = 0; c < n; c++)
	{
		start.heir_of[c] = old->topic_of[start.origin[c]];
		start.stayed[c] = 1;
	}
	return start;
}

/* The old model's way from a row to its point, but for the word vectors. */
static wete_landmarks
space_of(const wete_retraining *self, wete_half *map)
{
	wete_landmarks landmarks = self->old->landmarks;

	landmarks.map = map;
	return landmarks;
}

/*
 * The rows of a new theme lie together only by vectors that know its words.  So
 * the search derives new ones, and then throws them away.
 */
wete_start
wete_changed_topics(wete_retraining *self, wete_half *map)
{
	const wete_training *training = &self->training;
	wete_heap *heap = training->job->heap;
	wete_landmarks space = space_of(self, map);
	size_t n =
		wete_count_points(training->corpus->counts.n_rows, training->topics);
	wete_start start = {.components = training->topics, .clusters.n = n};
	wete_starter starter;
	wete_matrix weights;
	wete_matrix graph;
	wete_points points;

	(void) wete_pose_problem(training);
	wete_survey_tags(self);
	starter = wete_starter_of(
		training, wete_word_vectors(training->job, training->backend->algebra,
									training->corpus, training->options,
									training->pretrained));
	wete_progress(WETE_PHASE_FIRST_TOPICS, 0, 1);
	start.clusters.rows = wete_choose_points(&starter, n, self->by_embeddings);
	start.clusters.components = WETE_NEW(heap, uint32_t, n);
	weights = wete_weigh_rows(&starter, start.clusters.rows, n);
	points = wete_place_rows(&starter, &space, &weights, start.clusters.rows);
	wete_free_matrix(heap, &weights);
	wete_free(heap, starter.words.rows);
	graph = wete_link_points(&starter, points, self->inheritance.components);
	wete_inherit(&starter, &self->inheritance, points, &graph,
				 start.clusters.rows, (wete_tagging){0}, 0,
				 start.clusters.components, &start);
	wete_free_matrix(heap, &graph);
	wete_free(heap, points.values);
	return start;
}

wete_half *
wete_carry_map(const wete_retraining *self)
{
	const wete_job *job = self->training.job;
	size_t m = self->old->landmarks.space.meaning;
	size_t n = self->translation.n_rows * m;
	wete_half *halves;
	float *map;

	if (m == 0)
		return NULL;
	map = wete_carry_table(self, self->old->landmarks.map, m, m, true);
	halves = WETE_NEW(job->heap, wete_half, n);
	job->kernels->to_half(halves, map, n);
	wete_free(job->heap, map);
	return halves;
}

/*
 * A word lies along a theme's dimension by how much more of its documents are
 * the theme's than any word's would be.  One that only the theme uses lies as
 * far as a word vector is long.
 */
static void
place_words(const wete_retraining *self, const wete_start *start,
			const uint32_t *dimension_of, wete_word_table words)
{
	wete_heap *heap = self->training.job->heap;
	const wete_matrix *counts = &self->training.corpus->counts;
	const wete_tagging *clusters = &start->clusters;
	float *holders = WETE_NEW0(heap, float, counts->n_columns + words.width);
	float *shares = holders + counts->n_columns;

	for (size_t i = 0; i < clusters->n; i++)
	{
		wete_sparse row = wete_row(counts, clusters->rows[i]);
		uint32_t h = dimension_of[clusters->components[i]];

		wete_poll(i);
		for (size_t j = 0; j < row.n; j++)
			holders[row.index[j]]++;
		for (size_t j = 0; h != WETE_NONE && j < row.n; j++)
			words.rows[row.index[j] * words.width + h]++;
		if (h != WETE_NONE)
			shares[h] += 1 / (float) (clusters->n + 1);
	}
	for (size_t v = 0; v < counts->n_columns; v++)
	{
		float *row = words.rows + v * words.width;

		wete_poll(v);
		for (size_t h = self->old->shape.dimensions; h < words.dimensions; h++)
			row[h] = WETE_WORD_LENGTH *
					 fmaxf(row[h] / (holders[v] + 1) - shares[h], 0) /
					 fmaxf(1 - shares[h], 0.5F);
	}
	wete_free(heap, holders);
}

/*
 * A theme's words are now far commoner, and would head the old topic that they
 * lie near.  So that topic turns away along the theme's dimension, by the slope
 * of its affinity to the words on their places there.
 */
static void
turn_away(const wete_retraining *self, wete_word_table words, size_t dimension,
		  const wete_start *start, float *topics)
{
	const wete_job *job = self->training.job;
	const float *frequency = self->training.corpus->vocabulary.frequency;
	size_t n = self->old->shape.dimensions;
	float *slope = WETE_NEW0(job->heap, float, n);
	float squares = 1e-20F;

	for (size_t v = 0; v < self->translation.n_rows; v++)
	{
		const float *row = words.rows + v * words.width;
		float weight = frequency[v] * row[dimension] * row[dimension];

		wete_poll(v);
		for (size_t h = 0; weight > 0 && h < n; h++)
			slope[h] += weight * row[h];
		squares += weight * row[dimension];
	}
	for (size_t c = 0; c < start->components; c++)
	{
		float *topic = topics + c * words.width;

		if (start->origin[c] != WETE_NEW_THEME)
			topic[dimension] =
				-fminf(fmaxf(job->kernels->dot(slope, topic, n) / squares, 0),
					   wete_recipe_for(self->training.options).topic_length);
	}
	wete_free(job->heap, slope);
}

/*
 * The points of the rows that were clustered into new components, and guards.
 */
static wete_points
place_newcomers(const wete_retraining *self, const wete_starter *starter,
				const wete_start *start, const wete_landmarks *space,
				wete_tagging *own)
{
	wete_heap *heap = self->training.job->heap;
	const wete_tagging *all = &start->clusters;
	const bool *guards = wete_choose_guards(self, starter, start);
	wete_matrix weights;
	wete_points points;

	*own = (wete_tagging){0, WETE_NEW(heap, uint32_t, all->n),
						  WETE_NEW(heap, uint32_t, all->n)};
	for (size_t i = 0; i < all->n; i++)
		if (guards[i] ||
			start->origin[all->components[i]] >= self->old->shape.n_components)
		{
			own->rows[own->n] = all->rows[i];
			own->components[own->n++] = all->components[i];
		}
	if (own->n == 0)
		return (wete_points){0};
	weights = wete_weigh_rows(starter, own->rows, own->n);
	points = wete_place_rows(starter, space, &weights, own->rows);
	wete_free_matrix(heap, &weights);
	return points;
}

/*
 * Landmarks for the new components, and their homes.  Each one's vector starts
 * at the mean of its documents, as in any training.
 */
static wete_landmarks
found_components(const wete_retraining *self, wete_word_table words,
				 const wete_start *start, wete_half *map, float *topics)
{
	const wete_job *job = self->training.job;
	wete_starter starter = wete_starter_of(&self->training, words);
	wete_start added = {.components = start->components,
						.landmarks = space_of(self, map)};
	wete_tagging own;
	wete_points points =
		place_newcomers(self, &starter, start, &added.landmarks, &own);
	wete_matrix members;
	float *mean;

	if (own.n == 0)
		return (wete_landmarks){0};
	wete_place_landmarks(&starter, points, own.rows, own.components,
						 start->clusters.n, &added);
	members = wete_members(job->heap, own.components, own.n, start->components);
	mean = WETE_NEW(job->heap, float, points.width);
	added.landmarks.homes =
		WETE_NEW0(job->heap, wete_half, start->components * points.width);
	for (size_t c = 0; c < start->components; c++)
	{
		wete_sparse rows = wete_row(&members, c);

		if (rows.n == 0 || start->origin[c] < self->old->shape.n_components)
			continue;
		wete_check_interrupts();
		job->kernels->gather(mean, NULL, points.values, points.width, &rows);
		wete_set_length(job->kernels, mean, points.width, 1);
		job->kernels->to_half(added.landmarks.homes + c * points.width, mean,
							  points.width);
		wete_set_length(job->kernels, mean, words.width,
						wete_recipe_for(self->training.options).topic_length);
		memcpy(topics + c * words.width, mean, words.width * sizeof(float));
	}
	wete_free_matrix(job->heap, &members);
	wete_free(job->heap, points.values);
	return added.landmarks;
}

/* Every topic takes part in the steps, but only the new ones keep the move. */
static void
train_newcomers(const wete_retraining *self, const wete_model *model,
				const wete_start *start, const wete_weights *weights)
{
	wete_heap *heap = self->training.job->heap;
	size_t n = model->shape.dimensions;
	size_t size = start->components * n * sizeof(float);
	float *before = memcpy(wete_alloc(heap, size, 1), weights->topics, size);
	wete_problem problem = wete_pose_problem(&self->training);

	problem.dimensions = n;
	problem.topics = start->components;
	problem.guide = start->clusters;
	wete_prepare_inputs(&self->training, &model->vocabulary, &problem, false);
	(void) wete_take_steps(&self->training, &problem, weights);
	for (size_t c = 0; c < start->components; c++)
		if (start->origin[c] < self->old->shape.n_components)
			memcpy(weights->topics + c * n, before + c * n, n * sizeof(float));
	wete_free(heap, before);
}

/* The old model over the new vocabulary, with a topic for each component. */
static wete_model *
reshaped(const wete_retraining *self, size_t components, size_t dimensions)
{
	const wete_corpus *corpus = self->training.corpus;
	const wete_model *old = self->old;
	wete_model *model = wete_untrained_model(
		&self->training, &(wete_problem){.counts = corpus->counts,
										 .topics = components,
										 .dimensions = dimensions,
										 .hidden = old->shape.hidden});

	model->editions.scoring = old->editions.scoring;
	model->shape.em_steps = old->shape.em_steps;
	model->history = old->history;
	wete_note_rows(&model->history, corpus);
	model->landmarks = old->landmarks;
	if (old->landmarks.space.meaning == 0 && corpus->embeddings.given > 0)
		model->landmarks.space.given = (uint32_t) corpus->embeddings.given;
	return model;
}

wete_model *
wete_extend(const wete_retraining *self, const wete_start *start,
			wete_half *map, bool topics_changed)
{
	const wete_job *job = self->training.job;
	const wete_model *old = self->old;
	size_t known = old->shape.dimensions;
	size_t hidden = wete_padded(old->shape.hidden);
	uint32_t *dimension_of = WETE_NEW(job->heap, uint32_t, start->components);
	wete_word_table words = {.dimensions = known};
	wete_landmarks added = {0};
	wete_weights weights;
	wete_model *model;
	float *topics;

	for (size_t c = 0; c < start->components; c++)
		dimension_of[c] = start->origin[c] == WETE_NEW_THEME
							  ? (uint32_t) words.dimensions++
							  : WETE_NONE;
	words.width = wete_padded(words.dimensions);
	model = reshaped(self, start->components, words.dimensions);
	wete_check_model_size(model);

	words.rows =
		wete_carry_table(self, old->word_vectors, known, words.width, false);
	topics = WETE_NEW0(job->heap, float,
					   wete_padded(start->components) * words.width);
	for (size_t c = 0; c < start->components; c++)
		if (start->origin[c] < old->shape.n_components)
			memcpy(topics + c * words.width,
				   old->component_vectors + start->origin[c] * known,
				   known * sizeof(float));
	if (topics_changed)
	{
		place_words(self, start, dimension_of, words);
		added = found_components(self, words, start, map, topics);
	}
	for (size_t h = known; h < words.dimensions; h++)
		turn_away(self, words, h, start, topics);
	model->landmarks.map = map;
	if (old->landmarks.space.n_cells > 0)
		wete_graft_landmarks(self, model, start, &added);

	weights = wete_first_weights(
		&self->training,
		&(wete_problem){.counts = self->training.corpus->counts,
						.topics = start->components},
		words, topics);
	weights.first =
		wete_carry_table(self, old->first_layer, hidden, hidden, false);
	weights.dense = old->dense;
	if (added.space.n_cells > 0)
		train_newcomers(self, model, start, &weights);
	wete_progress(WETE_PHASE_FINISHING, 0, 1);
	wete_adopt_weights(job, model, &weights);
	for (size_t c = 0; c < start->components; c++)
		if (start->origin[c] < old->shape.n_components)
			model->popularity[c] = old->popularity[start->origin[c]];
	wete_teach_news((wete_starter[]){wete_starter_of(&self->training,
													 (wete_word_table){0})},
					self->training.course, model, start);
	wete_describe_topics(job, model, self->training.corpus,
						 wete_recipe_for(self->training.options).cohesion,
						 NULL);
	wete_carry_fit(self, model, start->origin, topics_changed);
	return model;
}
