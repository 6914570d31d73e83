/*
 * layout.c
 *		Many vectors drawn on a plane, in a time in proportion to their number.
 *
 * As in UMAP, each point is drawn toward its nearest neighbours, and pushed
 * away from a few others taken at random.
 */
#include "analysis/analysis.h"
#include "base/random.h"
#include "cluster/forest.h"

/* A little under UMAP's defaults of 15 and 5, as the time grows with both. */
#define NEIGHBOURS 10
#define PUSHES 4

/*
 * Few points take 500 rounds to settle.  Many get fewer, as in UMAP, because
 * the exact place of one in a crowd matters little.
 */
#define MOST_ROUNDS 500
#define FEWEST_ROUNDS 120
#define MOVES 1000000

/*
 * As in UMAP.  With twice this force, the gaps between groups close.  With a
 * quarter, a topic's neighbours on the map are often not its nearest.
 */
#define REPULSION 2.0F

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
#define ELBOW_ROOM 0.1F

static float
bounded(float move)
{
	return WETE_MAX(WETE_MIN(move, LONGEST_MOVE), -LONGEST_MOVE);
}

/*
 * Turn cosines into weights.  The nearest neighbour counts in full, and one of
 * average distance for a fifth.
 */
static void
weigh(wete_best *near)
{
	float nearest = -1;
	float mean = 0;

	for (size_t j = 0; j < near->n; j++)
	{
		nearest = fmaxf(nearest, near->items[j].score);
		mean += near->items[j].score / (float) near->n;
	}
	for (size_t j = 0; j < near->n; j++)
		near->items[j].score = powf(0.2F, (nearest - near->items[j].score) /
											  fmaxf(nearest - mean, 1e-4F));
}

static void
move_point(wete_point *points, size_t n, size_t i, const wete_best *near,
		   float full_rate, uint32_t key)
{
	wete_point at = points[i];

	for (uint32_t j = 0; j < near->n; j++)
	{
		float rate = full_rate * near->items[j].score;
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
			force = stranger == i
						? 0
						: REPULSION / ((0.001F + square) * (1 + square));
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
wete_lay_out(wete_heap *heap, const wete_kernels *kernels, float *vectors,
			 size_t width, wete_point *points, size_t n)
{
	wete_heap scratch;
	wete_best *near;
	uint32_t rounds;

	if (n == 0)
		return;
	scratch = wete_begin_heap(heap);
	near = wete_search_forest(
		&(wete_job){&scratch, wete_pool_start(&scratch, 1), kernels}, NULL,
		(wete_points){n, width, vectors}, WETE_MIN(NEIGHBOURS, n / 2 + 1), 0);
	rounds =
		(uint32_t) WETE_MAX(WETE_MIN(MOVES / n, MOST_ROUNDS), FEWEST_ROUNDS);
	for (uint32_t i = 0; i < n; i++)
	{
		weigh(&near[i]);
		points[i] = (wete_point){SPREAD * points[i].x + wete_uniform(i, 0),
								 SPREAD * points[i].y + wete_uniform(i, 1)};
	}
	for (uint32_t round = 0; round < rounds; round++)
	{
		wete_check_interrupts();
		for (uint32_t i = 0; i < n; i++)
			move_point(points, n, i, &near[i],
					   0.5F * (1 - (float) round / (float) rounds),
					   wete_random(round, i));
	}
	wete_frame_points(points, n);
	wete_end_heap(&scratch);
}
