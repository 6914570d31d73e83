/*
 * revise.c
 *		Teaching a model what is new to it, and leaving the rest as it was.
 *
 * Every row's target is the model's own answer.  An example that it has not
 * learnt moves that answer, and so do the rows of a new or merged topic.  The
 * move passes on to the neighbours that had the same topic, since people
 * correct only a few of the rows that are wrong in one way.  With nothing new,
 * no weight changes.
 */
#include <math.h>
#include <string.h>

#include "model/infer.h"
#include "teach/stages.h"

/*
 * A move travels so many links, and keeps this part at each.  It must stay
 * local.
 */
#define ONWARD 0.9F
#define HOPS 6

/*
 * A row moves half way if this much reaches it from examples, as it does when
 * they are about a tenth of the rows around it.  With less, corrections spoil
 * more of the right tags in their own topic; with more, they mend fewer.
 */
#define HALF_WAY 0.36F

/* As in a first training. */
#define EPOCHS 4

/*
 * A row that is no new example counts for this much.  At 1, a tenth fewer of
 * the mistakes are mended.
 */
#define ANCHOR_WEIGHT 0.15F

/* Only the rows that move at least so far bring new cues. */
#define LEAST_MOVE 0.2F

typedef struct revision
{
	const wete_starter *starter;
	wete_model *model;
	size_t n;
	uint32_t *rows;
	uint32_t *given;  /* by those rows, if it is new */
	bool *is_example; /* whether new or not */
	wete_matrix graph;
} revision;

/* The old weights of each component, and zeros for a new one. */
static wete_half *
carry_columns(wete_heap *heap, const wete_half *old, size_t rows,
			  size_t old_stride, size_t stride, const wete_start *start,
			  size_t known)
{
	wete_half *weights = WETE_NEW0(heap, wete_half, rows * stride + WETE_LANES);

	for (size_t j = 0; j < rows; j++)
	{
		wete_poll(j);
		for (size_t c = 0; c < start->components; c++)
			if (start->origin[c] < known)
				weights[j * stride + c] =
					old[j * old_stride + start->origin[c]];
	}
	return weights;
}

static wete_teaching
carry_teaching(wete_heap *heap, const wete_model *old, const wete_start *start)
{
	wete_teaching teaching = old->teaching;
	size_t known = old->shape.n_components;

	teaching.cue_weights =
		carry_columns(heap, teaching.cue_weights, teaching.facts.n_cues, known,
					  start->components, start, known);
	teaching.meaning_weights = carry_columns(
		heap, teaching.meaning_weights, old->landmarks.space.meaning,
		wete_padded(known), wete_padded(start->components), start, known);
	return teaching;
}

/* Choose the rows, and return how many of them are news. */
static size_t
find_news(revision *self, const wete_course *course, const wete_start *extended)
{
	wete_heap *heap = self->starter->job->heap;
	const wete_corpus *corpus = self->starter->corpus;
	wete_tagging clusters = extended ? extended->clusters : (wete_tagging){0};
	size_t news = 0;

	self->rows = clusters.n > 0
					 ? clusters.rows
					 : wete_choose_points(self->starter, self->n, false);
	self->n = clusters.n > 0 ? clusters.n : self->n;
	self->given =
		wete_given_components(self->starter, course, self->rows, self->n);
	self->is_example = WETE_NEW(heap, bool, self->n);
	for (size_t i = 0; i < self->n; i++)
	{
		uint32_t *given = &self->given[i];

		wete_poll(i);
		if (*given == WETE_NONE && clusters.n > 0 &&
			(extended->origin[clusters.components[i]] >=
				 course->old->shape.n_components ||
			 course->was_merged[i]))
			*given = clusters.components[i];
		self->is_example[i] = *given != WETE_NONE;
		if (wete_lesson_of_row(corpus, self->rows[i]) != WETE_NONE &&
			wete_knows_example(&self->model->teaching,
							   corpus->lessons.digests[self->rows[i]]))
			*given = WETE_NONE;
		news += *given != WETE_NONE;
	}
	return news;
}

/*
 * Turn the answers into targets, and say which rows have moved.  The last
 * column of what is spread counts the examples nearby.
 */
static bool *
move_answers(const revision *self, float *answers)
{
	const wete_job *job = self->starter->job;
	size_t components = self->model->shape.n_components;
	size_t width = wete_padded(components);
	wete_points moves = {self->n, wete_padded(components + 1), NULL};
	uint32_t *topic_of = WETE_NEW(job->heap, uint32_t, self->n);
	bool *has_moved = WETE_NEW(job->heap, bool, self->n);
	wete_matrix links;
	float *near;

	moves.values = WETE_NEW0(job->heap, float, moves.n *moves.width);
	for (size_t i = 0; i < self->n; i++)
	{
		float *move = wete_point_at(moves, i);

		wete_poll(i);
		topic_of[i] = (uint32_t) wete_largest(answers + i * width, components);
		move[components] = self->is_example[i];
		for (size_t k = 0; self->given[i] != WETE_NONE && k < components; k++)
			move[k] = (float) (k == self->given[i]) - answers[i * width + k];
	}
	links = wete_even_links(job->heap, &self->graph, topic_of);
	near = wete_spread(job, &links, moves, ONWARD, HOPS);
	for (size_t i = 0; i < self->n; i++)
	{
		const float *move = near + i * moves.width;
		float reach = self->is_example[i] ? 0 : move[components];
		float part = reach / (reach * reach + HALF_WAY * HALF_WAY);
		float *answer = answers + i * width;
		float sum = 0;

		wete_poll(i);
		has_moved[i] = self->given[i] != WETE_NONE;
		for (size_t k = 0; k < components; k++)
		{
			has_moved[i] |= part * move[k] >= LEAST_MOVE;
			sum += answer[k] = fmaxf(answer[k] + part * move[k], 0);
		}
		for (size_t k = 0; k < components; k++)
			answer[k] /= sum;
	}
	wete_free(job->heap, near);
	wete_free(job->heap, links.value);
	wete_free(job->heap, moves.values);
	wete_free(job->heap, topic_of);
	return has_moved;
}

/* Bring the answers with embeddings, or those without, to their targets. */
static void
learn_targets(const revision *self, bool embedded, const float *targets)
{
	const wete_starter *starter = self->starter;
	const wete_corpus *corpus = starter->corpus;
	wete_heap *heap = starter->job->heap;
	wete_teaching *teaching = &self->model->teaching;
	size_t components = self->model->shape.n_components;
	size_t width = wete_padded(components);
	float *offsets = wete_answer_rows(starter, self->model, self->rows, self->n,
									  embedded, NULL);
	uint32_t *items = WETE_NEW(heap, uint32_t, self->n);
	wete_cue_matrix cues = {0};
	wete_inputs inputs = {0};
	wete_learner learner;
	size_t n = 0;

	for (uint32_t i = 0; i < self->n; i++)
	{
		wete_poll(i);
		for (size_t k = i * width; k < i * width + components; k++)
			offsets[k] = logf(offsets[k]);
		if (corpus->copies[self->rows[i]] > 0 &&
			(!embedded ||
			 wete_embedding_of_row(&corpus->embeddings, self->rows[i])))
			items[n++] = i;
	}
	if (embedded)
		inputs.dense = wete_read_meanings(starter, &self->model->landmarks,
										  self->rows, self->n);
	else
	{
		cues = wete_read_cues(starter, teaching, self->rows, self->n);
		inputs.sparse = &cues.matrix;
	}
	learner = wete_learner_create(starter, inputs, components);
	wete_learn(&learner,
			   &(wete_targets){self->given, targets, ANCHOR_WEIGHT, offsets},
			   items, n, EPOCHS);
	if (embedded)
		wete_add_weights(&learner, NULL,
						 1 / teaching->facts.mix[1][WETE_BY_MEANING],
						 teaching->meaning_weights, width);
	else
		wete_add_weights(&learner, cues.rarity,
						 1 / teaching->facts.mix[0][WETE_BY_CUES],
						 teaching->cue_weights, components);
	wete_learner_free(&learner);
	wete_free_matrix(heap, &cues.matrix);
	wete_free(heap, inputs.dense.values);
	wete_free(heap, offsets);
	wete_free(heap, items);
}

static void
revise(revision *self)
{
	const wete_starter *starter = self->starter;
	wete_heap *heap = starter->job->heap;
	wete_model *model = self->model;
	int modes =
		model->landmarks.space.meaning > 0 && starter->corpus->embeddings.n > 0
			? 2
			: 1;
	float *answers[2];
	wete_points points;

	for (int mode = 0; mode < modes; mode++)
		answers[mode] =
			wete_answer_rows(starter, model, self->rows, self->n, mode,
							 mode == modes - 1 ? &points : NULL);
	self->graph = wete_link_points(starter, points, model->shape.n_components);
	wete_free(heap, points.values);
	for (int mode = 0; mode < modes; mode++)
	{
		bool *has_moved = move_answers(self, answers[mode]);

		if (mode == 0)
			wete_add_cues(starter, &model->teaching, model->shape.n_components,
						  self->rows, self->n, has_moved);
		learn_targets(self, mode, answers[mode]);
		wete_free(heap, answers[mode]);
		wete_free(heap, has_moved);
	}
	wete_free_matrix(heap, &self->graph);
}

void
wete_teach_news(const wete_starter *starter, wete_course *course,
				wete_model *model, const wete_start *extended)
{
	wete_heap *heap = starter->job->heap;
	size_t components = model->shape.n_components;
	revision self = {
		starter, model,
		wete_count_points(starter->corpus->counts.n_rows, components),
		.rows = NULL};
	bool any_lesson = false;

	for (size_t i = 0; i < starter->corpus->lessons.list.names.count; i++)
		any_lesson |= course->component_of[i] != WETE_NONE;
	if (extended != NULL && wete_is_taught(&course->old->teaching))
		model->teaching = carry_teaching(heap, course->old, extended);
	else if (any_lesson)
	{
		model->teaching = (wete_teaching){
			.facts.mix = {{1, 1, 1}, {1, 1, 1}},
			.meaning_weights = WETE_NEW0(heap, wete_half,
										 model->landmarks.space.meaning *
											 wete_padded(components))};
		wete_add_cues(starter, &model->teaching, components, NULL, 0, NULL);
	}
	else
		return;
	if (find_news(&self, course, extended) > 0)
		revise(&self);
	wete_record_course(starter, course, &model->teaching);
}
