/*
 * layout.c
 *		Many vectors drawn on a plane, in a time in proportion to their number.
 *
 * As in UMAP, each point is drawn toward its nearest neighbours, and pushed
 * away from a few others taken at random.  Neighbours are looked for within
 * small blocks, cut in several ways.
 *
 * A stored model's map must stay as people have seen it.  So the constants here
 * are fixed, and the search is not that of training, which is free to improve.
 */
#include "analysis/analysis.h"
#include "base/random.h"
#include "cluster/split.h"

/* A little under UMAP's defaults of 15 and 5, as the time grows with both. */
#define NEIGHBOURS 10
#define PUSHES 4

/* Several trees make up for the neighbours that one parts. */
#define BLOCK 256
#define TREES 4

/* Few, because the exact place of one point in a crowd matters little. */
#define ROUNDS 120

/*
 * Neighbours end about 1 apart.  The start is spread much wider, so that groups
 * keep their rough places and need not pass through each other.
 */
#define SPREAD 12.0F

/*
 * As in UMAP.  It keeps two points that nearly meet from flinging each other.
 */
#define LONGEST_MOVE 4.0F

/*
 * Within this squared distance, neighbours pull less, so that a group is a
 * patch and not a speck.
 */
#define ELBOW_ROOM 0.5F

static void
link_to(wete_best *near, uint32_t other, float cosine)
{
	if (near->n == near->room && cosine <= near->items[0].score)
		return;
	for (size_t i = 0; i < near->n; i++)
		if (near->items[i].id == other)
			return;
	wete_best_insert(near, (wete_scored){other, cosine});
}

static wete_best *
find_neighbours(wete_heap *heap, const wete_splitter *space, size_t n)
{
	wete_scored *links = WETE_NEW(heap, wete_scored, n * NEIGHBOURS);
	wete_scored *items = WETE_NEW(heap, wete_scored, n);
	wete_best *near = WETE_NEW(heap, wete_best, n);
	size_t blocks = wete_slices(n, BLOCK);

	for (uint32_t i = 0; i < n; i++)
	{
		near[i] = (wete_best){WETE_MIN(NEIGHBOURS, n / 8 + 1), 0,
							  links + (size_t) i * NEIGHBOURS};
		items[i].id = i;
	}
	for (uint32_t tree = 0; tree < TREES; tree++)
	{
		wete_split(space, items, n, blocks, tree);
		for (size_t block = 0; block < blocks; block++)
			for (size_t a = wete_group_start(n, blocks, block),
						end = wete_group_start(n, blocks, block + 1);
				 a < end; a++)
			{
				wete_check_interrupts();
				for (size_t b = a + 1; b < end; b++)
				{
					float cosine = space->kernels->dot(
						space->points + items[a].id * space->width,
						space->points + items[b].id * space->width,
						space->width);

					link_to(&near[items[a].id], items[b].id, cosine);
					link_to(&near[items[b].id], items[a].id, cosine);
				}
			}
	}
	return near;
}

static float
bounded(float move)
{
	return WETE_MAX(WETE_MIN(move, LONGEST_MOVE), -LONGEST_MOVE);
}

static void
move_point(wete_point *points, size_t n, size_t i, const wete_best *near,
		   float rate, uint32_t key)
{
	wete_point at = points[i];

	for (uint32_t j = 0; j < near->n; j++)
	{
		wete_point *other = &points[near->items[j].id];
		wete_point gap = {at.x - other->x, at.y - other->y};
		float square = gap.x * gap.x + gap.y * gap.y;
		float pull = rate * square / ((1 + square) * (ELBOW_ROOM + square));
		wete_point push = {0};

		*other = (wete_point){other->x + pull * gap.x, other->y + pull * gap.y};
		at = (wete_point){at.x - pull * gap.x, at.y - pull * gap.y};
		for (uint32_t k = 0; k < PUSHES; k++)
		{
			size_t stranger =
				(uint64_t) wete_random(key, j * PUSHES + k) * n >> 32;
			float force;

			gap = (wete_point){at.x - points[stranger].x,
							   at.y - points[stranger].y};
			square = gap.x * gap.x + gap.y * gap.y;
			force = stranger == i ? 0 : 2 / ((0.001F + square) * (1 + square));
			push = (wete_point){push.x + bounded(force * gap.x),
								push.y + bounded(force * gap.y)};
		}
		at = (wete_point){at.x + rate * push.x, at.y + rate * push.y};
	}
	points[i] = at;
}

void
wete_frame_points(wete_point *points, size_t n)
{
	wete_point low = points[0];
	wete_point high = points[0];
	float scale;

	for (size_t i = 1; i < n; i++)
	{
		low =
			(wete_point){fminf(low.x, points[i].x), fminf(low.y, points[i].y)};
		high = (wete_point){fmaxf(high.x, points[i].x),
							fmaxf(high.y, points[i].y)};
	}
	scale = 1.6F / fmaxf(fmaxf(high.x - low.x, high.y - low.y), 1e-6F);
	for (size_t i = 0; i < n; i++)
		points[i] = (wete_point){(points[i].x - (low.x + high.x) / 2) * scale,
								 (points[i].y - (low.y + high.y) / 2) * scale};
}

void
wete_lay_out(wete_heap *heap, const wete_kernels *kernels, const float *vectors,
			 size_t width, wete_point *points, size_t n)
{
	wete_heap scratch;
	const wete_best *near;

	if (n == 0)
		return;
	scratch = wete_begin_heap(heap);
	near = find_neighbours(&scratch,
						   &(wete_splitter){kernels, vectors, width,
											WETE_NEW(&scratch, float, width)},
						   n);
	for (uint32_t i = 0; i < n; i++)
		points[i] = (wete_point){SPREAD * points[i].x + wete_uniform(i, 0),
								 SPREAD * points[i].y + wete_uniform(i, 1)};
	for (uint32_t round = 0; round < ROUNDS; round++)
	{
		wete_check_interrupts();
		for (uint32_t i = 0; i < n; i++)
			move_point(points, n, i, &near[i],
					   0.5F * (1 - (float) round / ROUNDS),
					   wete_random(round, i));
	}
	wete_frame_points(points, n);
	wete_end_heap(&scratch);
}
