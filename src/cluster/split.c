/*
 * split.c
 *		Dividing points into groups of equal size that lie close together.
 *
 * The points are cut in two across a direction in which they spread widely, and
 * so on down.  That direction is found from a few of them, so each key gives
 * other groups.
 */
#include "base/random.h"
#include "cluster/split.h"

/*
 * A direction comes from so many points, by so many rounds of power iteration.
 * It should be rough: the better it is, the more alike are different keys'
 * cuts.
 */
#define SAMPLED 32
#define ROUNDS 2

/* Scattered points are fetched so many ahead of their use. */
#define LOOK_AHEAD 4

static const float *
point_of(const wete_splitter *self, uint32_t id)
{
	return self->points + id * self->width;
}

/* Power iteration, from random weights. */
static void
find_direction(const wete_splitter *self, const wete_scored *items, size_t n,
			   uint32_t key)
{
	size_t m = WETE_MIN(n, SAMPLED);
	uint32_t ids[SAMPLED];
	float weights[SAMPLED];

	for (uint32_t i = 0; i < m; i++)
	{
		ids[i] = items[n > m ? wete_random(key, i) % n : i].id;
		weights[i] = wete_uniform(key, SAMPLED + i);
	}
	for (int round = 0; round <= ROUNDS; round++)
	{
		float mean = 0;

		for (size_t i = 0; i < m; i++)
		{
			if (round > 0)
				weights[i] = self->kernels->dot(
					self->direction, point_of(self, ids[i]), self->width);
			mean += weights[i] / (float) m;
		}
		for (size_t i = 0; i < m; i++)
			weights[i] -= mean;
		self->kernels->gather(self->direction, NULL, self->points, self->width,
							  &(wete_sparse){m, ids, weights});
	}
}

static bool
is_lower(wete_scored a, wete_scored b)
{
	return (a.score < b.score) | ((a.score == b.score) & (a.id < b.id));
}

static void
swap(wete_scored *a, wete_scored *b)
{
	wete_scored held = *a;

	*a = *b;
	*b = held;
}

/* Move the lowest so many items to the front, by quickselect. */
static void
select_lowest(wete_scored *items, size_t n, size_t wanted, uint32_t key)
{
	for (uint32_t turn = 0; n > 1 && wanted > 0 && wanted < n; turn++)
	{
		size_t below = 0;

		swap(&items[wete_random(key, turn) % n], &items[n - 1]);
		for (size_t i = 0; i + 1 < n; i++)
		{
			bool lower = is_lower(items[i], items[n - 1]);

			swap(&items[below], &items[i]);
			below += lower;
		}
		swap(&items[below], &items[n - 1]);
		if (wanted <= below)
			n = below;
		else
		{
			items += below + 1;
			n -= below + 1;
			wanted -= below + 1;
		}
	}
}

static void
project(const wete_splitter *self, wete_scored *items, size_t n)
{
	for (size_t i = 0; i < n; i++)
	{
		const float *ahead =
			point_of(self, items[WETE_MIN(i + LOOK_AHEAD, n - 1)].id);

		for (size_t j = 0; j < self->width; j += WETE_LANES)
			__builtin_prefetch(ahead + j);
		items[i].score = self->kernels->dot(
			self->direction, point_of(self, items[i].id), self->width);
	}
}

/*
 * Each level halves the runs of groups that the one before left.  A run is
 * divided to the end before the next is begun, while its points are in cache.
 */
void
wete_split(const wete_splitter *self, wete_scored *items, size_t n,
		   size_t groups, uint32_t key)
{
	size_t leaves = 1;

	while (leaves < groups)
		leaves *= 2;
	for (size_t leaf = 0; leaf < leaves; leaf++)
		for (size_t runs = 1; runs < groups; runs *= 2)
		{
			size_t run = leaf * runs / leaves;
			size_t first = groups * run / runs;
			size_t middle = groups * (2 * run + 1) / (2 * runs);
			size_t last = groups * (run + 1) / runs;
			size_t begin = wete_group_start(n, groups, first);
			size_t size = wete_group_start(n, groups, last) - begin;
			uint32_t own = wete_random(key, (uint32_t) (runs + run));

			if (leaf * runs % leaves != 0 || middle == first || middle == last)
				continue;
			find_direction(self, items + begin, size, own);
			project(self, items + begin, size);
			select_lowest(items + begin, size,
						  wete_group_start(n, groups, middle) - begin, own);
		}
}
