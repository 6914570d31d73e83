/*
 * graft.c
 *		Joining the landmarks of new components to those of an old model.
 *
 * The old cells keep their centres and their landmarks, so an old row meets the
 * same voters unless a new cell is near it.
 */
#include <string.h>

#include "retrain/stages.h"

/* Some landmarks, and how they go into the new model. */
typedef struct stock
{
	const wete_landmarks *landmarks;
	size_t words;			/* the padded width of a point's first part */
	const uint32_t *number; /* of each component now, or WETE_NONE */
	float scale;			/* of the sizes */
} stock;

/*
 * Copy a point between tables, in each of which its numbers lie so far apart.
 */
static void
copy_point(const wete_model *model, wete_half *to, size_t to_stride,
		   const stock *source, const wete_half *from, size_t from_stride)
{
	size_t words = wete_padded(model->shape.dimensions);

	for (size_t h = 0; h < source->words; h++)
		to[h * to_stride] = from[h * from_stride];
	for (size_t h = 0; h < model->landmarks.space.meaning; h++)
		to[(words + h) * to_stride] = from[(source->words + h) * from_stride];
}

static bool
survives(const stock *source, size_t landmark)
{
	return source->landmarks->sizes[landmark] > 0 &&
		   source->number[source->landmarks->component[landmark]] != WETE_NONE;
}

static size_t
count_cells(const stock *source)
{
	size_t n = 0;

	for (size_t cell = 0; cell < source->landmarks->space.n_cells; cell++)
	{
		bool any = false;

		for (size_t i = 0; i < WETE_CELL; i++)
			any |= survives(source, cell * WETE_CELL + i);
		n += any;
	}
	return n;
}

/* Put the cells that are not left empty from this one on; return the next. */
static size_t
copy_cells(wete_model *model, size_t next, const stock *source)
{
	const wete_landmarks *from = source->landmarks;
	wete_landmarks *to = &model->landmarks;
	size_t width = wete_point_width(to->space, model->shape.dimensions);
	size_t from_width = source->words + to->space.meaning;

	for (size_t cell = 0; cell < from->space.n_cells; cell++)
	{
		size_t n = 0;

		wete_check_interrupts();
		for (size_t i = 0; i < WETE_CELL; i++)
		{
			size_t landmark = cell * WETE_CELL + i;

			if (!survives(source, landmark))
				continue;
			copy_point(model, to->points + next * WETE_CELL * width + n,
					   WETE_CELL, source,
					   from->points + cell * WETE_CELL * from_width + i,
					   WETE_CELL);
			to->component[next * WETE_CELL + n] =
				source->number[from->component[landmark]];
			to->sizes[next * WETE_CELL + n++] =
				fminf(fmaxf(source->scale * from->sizes[landmark], 1), 1e9F);
		}
		if (n > 0)
			copy_point(model, to->centres + next++,
					   wete_padded(to->space.n_cells), source,
					   from->centres + cell, wete_padded(from->space.n_cells));
	}
	return next;
}

void
wete_graft_landmarks(const wete_retraining *self, wete_model *model,
					 const wete_start *start, const wete_landmarks *added)
{
	wete_heap *heap = self->training.job->heap;
	const wete_model *old = self->old;
	wete_landmarks *to = &model->landmarks;
	size_t known = old->shape.n_components;
	size_t width = wete_point_width(to->space, model->shape.dimensions);
	uint32_t *number = WETE_NEW(heap, uint32_t, known + start->components);
	stock sources[] = {
		{&old->landmarks, wete_padded(old->shape.dimensions), number, 1},
		{added, wete_padded(model->shape.dimensions), number + known, 0}};
	size_t n;

	/* A vote counts documents, so the new ones are counted as the old were. */
	memset(number, 0xff, known * sizeof(uint32_t));
	sources[1].scale =
		self->inheritance.all_founders / (float) WETE_MAX(start->clusters.n, 1);

	to->homes = WETE_NEW0(heap, wete_half, start->components * width);
	for (uint32_t c = 0; c < start->components; c++)
	{
		bool is_old = start->origin[c] < known;
		const stock *source = &sources[!is_old];

		number[known + c] = c;
		if (is_old)
			number[start->origin[c]] = c;
		if (source->landmarks->homes != NULL)
			copy_point(model, to->homes + c * width, 1, source,
					   source->landmarks->homes +
						   (is_old ? start->origin[c] : c) *
							   (source->words + to->space.meaning),
					   1);
	}

	n = count_cells(&sources[0]) + count_cells(&sources[1]);
	if (n == 0)
		wete_no_topic_fits();
	to->space.n_cells = (uint32_t) n;
	to->centres = WETE_NEW0(heap, wete_half, width * wete_padded(n));
	to->points = WETE_NEW0(heap, wete_half, width * n * WETE_CELL);
	to->component = WETE_NEW0(heap, uint32_t, n * WETE_CELL);
	to->sizes = WETE_NEW0(heap, float, n *WETE_CELL);
	copy_cells(model, copy_cells(model, 0, &sources[0]), &sources[1]);
	wete_free(heap, number);
}
