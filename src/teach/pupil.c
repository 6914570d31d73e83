/*
 * pupil.c
 *		Teaching a new model the examples, and the guesses at the other rows.
 *
 * Its cues, its meanings and its landmarks each learn them alone.  Rows that
 * were withheld from all three then settle their weights, so that theta is an
 * honest chance.  Those rows are learnt last.
 */
#include <string.h>

#include "model/infer.h"
#include "teach/stages.h"

/* Many narrow categories need this many.  More only learn the wrong labels. */
#define EPOCHS 4

/* A guess counts for this much, where an example has 1. */
#define GUESS_WEIGHT 0.3F

/* Some of the pupil's rows, by position. */
typedef struct selection
{
	size_t n;
	uint32_t *items;
} selection;

typedef struct pupil
{
	const wete_starter *starter;
	wete_course *course;
	wete_model *model;

	/* The points, and then the examples that were too many to be points. */
	size_t n;
	uint32_t *rows;
	wete_targets targets;
	wete_learner learners[2]; /* of cues and of meanings */
} pupil;

static void
list_rows(pupil *self)
{
	const wete_corpus *corpus = self->starter->corpus;
	wete_tagging points = self->course->points;

	self->rows =
		WETE_NEW(self->starter->job->heap, uint32_t, corpus->counts.n_rows);
	memcpy(self->rows, points.rows, points.n * sizeof(uint32_t));
	self->n = points.n;
	for (uint32_t d = 0, i = 0; d < corpus->counts.n_rows; d++)
		if (i < points.n && points.rows[i] == d)
			i++;
		else if (wete_lesson_of_row(corpus, d) != WETE_NONE &&
				 self->course->component_of[wete_lesson_of_row(corpus, d)] !=
					 WETE_NONE)
			self->rows[self->n++] = d;
}

static selection
select_rows(const pupil *self, bool embedded, bool withheld)
{
	const wete_corpus *corpus = self->starter->corpus;
	const wete_course *course = self->course;
	selection chosen = {0,
						WETE_NEW(self->starter->job->heap, uint32_t, self->n)};

	for (uint32_t i = 0; i < self->n; i++)
		if (corpus->copies[self->rows[i]] > 0 &&
			(i < course->points.n && course->withheld[i]) == withheld &&
			(!embedded ||
			 wete_embedding_of_row(&corpus->embeddings, self->rows[i])))
			chosen.items[chosen.n++] = i;
	return chosen;
}

static void
learn(pupil *self, bool embedded, bool withheld)
{
	selection chosen = select_rows(self, embedded, withheld);

	wete_learn(&self->learners[embedded], &self->targets, chosen.items,
			   chosen.n, EPOCHS);
}

/* Settle the mix for rows with embeddings, or for text alone. */
static void
try_out(const pupil *self, bool embedded, bool counts, float *mix)
{
	const wete_job *job = self->starter->job;
	size_t components = self->model->shape.n_components;
	size_t width = wete_padded(components);
	selection held = select_rows(self, embedded, true);
	uint32_t *rows = WETE_NEW(job->heap, uint32_t, held.n);
	float *scratch = WETE_NEW(job->heap, float, width);
	wete_trial trial = {held.n, components, WETE_N_PARTS - !embedded,
						.targets = WETE_NEW0(job->heap, float, held.n *width)};
	float *thetas;

	for (size_t i = 0; i < held.n; i++)
		rows[i] = self->rows[held.items[i]];
	thetas = wete_answer_rows(self->starter, self->model, rows, held.n,
							  embedded, NULL);
	for (size_t a = 0; a < trial.judges; a++)
		trial.scores[a] = WETE_NEW(job->heap, float, held.n *width);
	for (size_t i = 0, at = 0; i < held.n; i++, at += width)
	{
		uint32_t item = held.items[i];

		wete_check_interrupts();
		wete_log_chances(job->kernels, thetas + at, components, scratch,
						 trial.scores[WETE_BY_THETA] + at);
		for (size_t a = WETE_BY_CUES; a < trial.judges; a++)
			wete_predict(&self->learners[a - WETE_BY_CUES], item,
						 trial.scores[a] + at);
		if (self->targets.given[item] != WETE_NONE)
			trial.targets[at + self->targets.given[item]] = 1;
		else
			memcpy(trial.targets + at, self->targets.guesses + item * width,
				   width * sizeof(float));
	}
	wete_fit_mix(job, &trial, mix);
	for (size_t i = 0; counts && i < held.n; i++)
	{
		wete_mix_row(job->kernels, &trial, mix, i, scratch);
		wete_count_test(self->course, self->starter->corpus, rows[i],
						wete_largest(scratch, components));
	}
}

/* The starter's heap is for scratch, and the teaching has its room. */
static void
study(pupil *self, wete_teaching *teaching)
{
	const wete_starter *starter = self->starter;
	const wete_landmarks *landmarks = &self->model->landmarks;
	size_t components = self->model->shape.n_components;
	int modes = landmarks->space.meaning > 0 ? 2 : 1;
	wete_cue_matrix cues =
		wete_read_cues(starter, teaching, self->rows, self->n);

	self->targets = (wete_targets){
		wete_given_components(starter, self->course, self->rows, self->n),
		self->course->guesses, GUESS_WEIGHT, NULL};
	self->learners[0] = wete_learner_create(
		starter, (wete_inputs){.sparse = &cues.matrix}, components);
	if (modes > 1)
		self->learners[1] = wete_learner_create(
			starter,
			(wete_inputs){.dense = wete_read_meanings(starter, landmarks,
													  self->rows, self->n)},
			components);
	for (int mode = 0; mode < modes; mode++)
	{
		learn(self, mode, false);
		try_out(self, mode, mode == modes - 1 && !self->course->was_tested,
				teaching->facts.mix[mode]);
	}
	for (int mode = 0; mode < modes; mode++)
		learn(self, mode, true);
	wete_add_weights(&self->learners[0], cues.rarity, 1, teaching->cue_weights,
					 components);
	if (modes > 1)
		wete_add_weights(&self->learners[1], NULL, 1, teaching->meaning_weights,
						 wete_padded(components));
}

void
wete_teach_guesses(const wete_starter *starter, wete_course *course,
				   wete_model *model)
{
	wete_heap *heap = starter->job->heap;
	size_t components = model->shape.n_components;
	/* The usual mix is for a table that is too small to withhold rows from. */
	wete_teaching teaching = {
		.facts.mix = {{0.5F, 0.8F, 1}, {0.4F, 0.5F, 0.5F}},
		.meaning_weights = WETE_NEW0(heap, wete_half,
									 model->landmarks.space.meaning *
										 wete_padded(components))};
	pupil self = {starter, course, model, .n = 0};
	wete_starter inner = *starter;
	wete_heap scratch;

	/* The cues do what fitting theta to the words would, and better. */
	model->shape.em_steps = 0;
	list_rows(&self);
	wete_add_cues(starter, &teaching, components, self.rows, self.n, NULL);
	scratch = wete_begin_heap(heap);
	inner.job =
		&(wete_job){&scratch, starter->job->pool, starter->job->kernels};
	self.starter = &inner;
	study(&self, &teaching);
	wete_end_heap(&scratch);
	wete_free(heap, self.rows);
	wete_free(heap, course->guesses);

	wete_record_course(starter, course, &teaching);
	model->teaching = teaching;
}
