/*
 * landmarks.c
 *		Covering each component's documents with landmarks, and those with
 *		cells.
 */
#include <string.h>

#include "cluster/points.h"
#include "cluster/split.h"

/*
 * Half or twice as many give the same purity on tables of up to 100 topics.
 * This many leave a few for each of several hundred, and take under 1 MB.
 */
#define USUAL_LANDMARKS 2048

/*
 * A landmark is the mean of this many documents, if its component has them, so
 * that it gives no single one away.  Purity is the same from 2 to 8.
 */
#define FEWEST_DOCUMENTS 4

/* As many as the calibration of fit reads, which is what closeness is for. */
#define MOST_MEASURED 6000

typedef struct covering
{
	const wete_starter *starter;
	wete_points points;
	wete_matrix members; /* components by points */
	wete_scored *items;	 /* the same, in their groups */
	size_t *first;		 /* landmark of each component, and then their number */
	float *directions;	 /* one for each thread */

	wete_points means;
	uint32_t *component;
	float *sizes;
	uint32_t *place; /* of each in the cells */

	/*
	 * For each point: its landmark, and its cosine with that of the others
	 * there.
	 */
	wete_scored *own;
} covering;

size_t
wete_most_cells(size_t documents, size_t components)
{
	return wete_slices(WETE_MIN(documents / FEWEST_DOCUMENTS, USUAL_LANDMARKS) +
						   components,
					   WETE_CELL);
}

/* Returns the length of their sum. */
static float
average(const wete_kernels *kernels, wete_points points,
		const wete_scored *items, size_t n, float *mean)
{
	float length;

	memset(mean, 0, points.width * sizeof(float));
	for (size_t i = 0; i < n; i++)
		kernels->gather(mean, mean, points.values, points.width,
						&(wete_sparse){1, &items[i].id, &(float){1}});
	length = sqrtf(kernels->dot(mean, mean, points.width));
	wete_set_length(kernels, mean, points.width, 1);
	return length;
}

static void
cover_task(void *arg, wete_slice slice)
{
	const covering *self = arg;
	const wete_kernels *kernels = self->starter->job->kernels;
	wete_splitter splitter = {kernels, self->points.values, self->points.width,
							  self->directions +
								  slice.thread * self->points.width};
	uint32_t c = (uint32_t) slice.begin;
	wete_sparse members = wete_row(&self->members, c);
	wete_scored *items = self->items + self->members.start[c];
	size_t groups = self->first[c + 1] - self->first[c];

	for (size_t i = 0; i < members.n; i++)
		items[i].id = members.index[i];
	wete_split(
		&splitter, items, members.n, groups,
		wete_random(wete_key_for(self->starter, WETE_STREAM_LANDMARKS), c + 1));
	for (size_t group = 0; group < groups; group++)
	{
		size_t begin = wete_group_start(members.n, groups, group);
		size_t size = wete_group_start(members.n, groups, group + 1) - begin;
		size_t landmark = self->first[c] + group;

		float *mean = wete_point_at(self->means, landmark);
		float length =
			average(kernels, self->points, items + begin, size, mean);

		for (size_t i = begin; i < begin + size; i++)
		{
			float along =
				length * kernels->dot(mean,
									  wete_point_at(self->points, items[i].id),
									  self->points.width);

			self->own[items[i].id] = (wete_scored){
				(uint32_t) landmark,
				size > 1
					? (along - 1) /
						  sqrtf(fmaxf(length * length - 2 * along + 1, 1e-6F))
					: -1};
		}
		self->component[landmark] = c;
		self->sizes[landmark] = (float) size;
	}
}

/* Store a point as a column of a table of halves. */
static void
put_column(const wete_kernels *kernels, wete_half *column, size_t stride,
		   const float *point, size_t width)
{
	wete_half halves[WETE_LANES];

	for (size_t at = 0; at < width; at += WETE_LANES)
	{
		kernels->to_half(halves, point + at, WETE_LANES);
		for (size_t i = 0; i < WETE_LANES; i++)
			column[(at + i) * stride] = halves[i];
	}
}

static void
fill_cells(const covering *self, wete_landmarks *landmarks)
{
	wete_heap *heap = self->starter->job->heap;
	const wete_kernels *kernels = self->starter->job->kernels;
	wete_points means = self->means;
	size_t n_cells = wete_slices(means.n, WETE_CELL);
	wete_splitter splitter = {kernels, means.values, means.width,
							  self->directions};

	for (uint32_t i = 0; i < means.n; i++)
		self->items[i].id = i;
	wete_split(&splitter, self->items, means.n, n_cells,
			   wete_key_for(self->starter, WETE_STREAM_LANDMARKS));

	landmarks->space.n_cells = (uint32_t) n_cells;
	landmarks->centres =
		WETE_NEW0(heap, wete_half, means.width * wete_padded(n_cells));
	landmarks->points =
		WETE_NEW0(heap, wete_half, means.width * n_cells * WETE_CELL);
	landmarks->component = WETE_NEW0(heap, uint32_t, n_cells * WETE_CELL);
	landmarks->sizes = WETE_NEW0(heap, float, n_cells *WETE_CELL);
	for (size_t cell = 0; cell < n_cells; cell++)
	{
		const wete_scored *items =
			self->items + wete_group_start(means.n, n_cells, cell);
		size_t n =
			(size_t) (self->items +
					  wete_group_start(means.n, n_cells, cell + 1) - items);

		wete_check_interrupts();
		average(kernels, means, items, n, self->directions);
		put_column(kernels, landmarks->centres + cell, wete_padded(n_cells),
				   self->directions, means.width);
		for (size_t i = 0; i < n; i++)
		{
			put_column(
				kernels, landmarks->points + cell * WETE_CELL * means.width + i,
				WETE_CELL, wete_point_at(means, items[i].id), means.width);
			self->place[items[i].id] = (uint32_t) (cell * WETE_CELL + i);
			landmarks->component[cell * WETE_CELL + i] =
				self->component[items[i].id];
			landmarks->sizes[cell * WETE_CELL + i] = self->sizes[items[i].id];
		}
	}
}

static float *
measure_closeness(const covering *self, const uint32_t *rows,
				  const wete_start *start)
{
	const wete_job *job = self->starter->job;
	const wete_corpus *corpus = self->starter->corpus;
	float *closeness = WETE_NEW(job->heap, float, corpus->counts.n_rows);
	float *votes = WETE_NEW(job->heap, float, wete_padded(start->components));

	for (size_t d = 0; d < corpus->counts.n_rows; d++)
		closeness[d] = NAN;
	for (size_t i = 0, done = 0; i < self->points.n && done < MOST_MEASURED;
		 i++)
	{
		if (wete_embedding_of_row(&corpus->embeddings, rows[i]) == NULL)
			continue;
		wete_poll(done++);
		closeness[rows[i]] = fmaxf(
			self->own[i].score,
			wete_vote(job->kernels, &start->landmarks,
					  wete_point_at(self->points, i), self->points.width,
					  self->place[self->own[i].id], votes, start->components));
	}
	wete_free(job->heap, votes);
	return closeness;
}

void
wete_place_landmarks(const wete_starter *starter, wete_points points,
					 const uint32_t *rows, const uint32_t *component_of,
					 size_t of_all, wete_start *start)
{
	size_t components = start->components;
	wete_heap *heap = starter->job->heap;
	size_t wanted = WETE_MIN(of_all / FEWEST_DOCUMENTS, USUAL_LANDMARKS);
	covering self = {
		.starter = starter,
		.points = points,
		.members = wete_members(heap, component_of, points.n, components),
		.items = WETE_NEW(heap, wete_scored, points.n),
		.first = WETE_NEW0(heap, size_t, components + 1),
		.directions = WETE_NEW(
			heap, float, wete_pool_size(starter->job->pool) * points.width)};

	for (size_t c = 0; c < components; c++)
	{
		size_t size = wete_row(&self.members, c).n;

		self.first[c + 1] = self.first[c] + WETE_MAX(size * wanted / of_all,
													 (size_t) (size > 0));
	}
	self.means = (wete_points){
		self.first[components], points.width,
		WETE_NEW(heap, float, self.first[components] * points.width)};
	self.component = WETE_NEW(heap, uint32_t, self.means.n);
	self.sizes = WETE_NEW(heap, float, self.means.n);
	self.place = WETE_NEW(heap, uint32_t, self.means.n);
	self.own = WETE_NEW(heap, wete_scored, points.n);
	wete_parallel(starter->job->pool, components, 1, cover_task, &self);
	fill_cells(&self, &start->landmarks);
	if (start->landmarks.space.meaning > 0)
		start->closeness = measure_closeness(&self, rows, start);

	wete_free_matrix(heap, &self.members);
	wete_free(heap, self.items);
	wete_free(heap, self.first);
	wete_free(heap, self.directions);
	wete_free(heap, self.means.values);
	wete_free(heap, self.component);
	wete_free(heap, self.sizes);
	wete_free(heap, self.place);
	wete_free(heap, self.own);
}
