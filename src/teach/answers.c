/*
 * answers.c
 *		What a model says of some rows of its corpus.
 */
#include <string.h>

#include "model/infer.h"
#include "teach/stages.h"

#define ROW_GRAIN 64

typedef struct answering
{
	const wete_corpus *corpus;
	const uint32_t *rows;
	bool embedded;
	wete_scorer *scorers; /* one for each thread */
	wete_points chances;
	wete_points *points;
} answering;

static void
answer_task(void *arg, wete_slice slice)
{
	const answering *self = arg;
	wete_scorer *scorer = &self->scorers[slice.thread];

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		memcpy(wete_point_at(self->chances, i),
			   wete_infer_own_row(scorer, self->corpus, self->rows[i],
								  self->embedded),
			   scorer->model->shape.n_components * sizeof(float));
		if (self->points == NULL)
			continue;

		/* With no landmarks there is no point, so theta stands in for it. */
		memcpy(wete_point_at(*self->points, i),
			   scorer->model->landmarks.space.n_cells > 0
				   ? scorer->point
				   : wete_point_at(self->chances, i),
			   self->points->width * sizeof(float));
		wete_set_length(scorer->model->kernels, wete_point_at(*self->points, i),
						self->points->width, 1);
	}
}

float *
wete_answer_rows(const wete_starter *starter, wete_model *model,
				 const uint32_t *rows, size_t n, bool embedded,
				 wete_points *points)
{
	const wete_job *job = starter->job;
	size_t width = wete_padded(model->shape.n_components);
	answering self = {starter->corpus,
					  rows,
					  embedded,
					  NULL,
					  {n, width, WETE_NEW0(job->heap, float, n *width)},
					  points};
	wete_heap scratch;

	if (points != NULL)
	{
		if (model->landmarks.space.n_cells > 0)
			width = wete_point_width(model->landmarks.space,
									 model->shape.dimensions);
		*points = (wete_points){n, width, WETE_NEW(job->heap, float, n *width)};
	}
	scratch = wete_begin_heap(job->heap);
	self.scorers = WETE_NEW(&scratch, wete_scorer, wete_pool_size(job->pool));
	for (size_t i = 0; i < wete_pool_size(job->pool); i++)
		self.scorers[i] = wete_scorer_create(&scratch, model);
	wete_parallel(job->pool, n, ROW_GRAIN, answer_task, &self);
	wete_end_heap(&scratch);
	return self.chances.values;
}
