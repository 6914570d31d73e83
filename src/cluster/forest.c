/*
 * forest.c
 *		Finding most of each point's nearest neighbours, in linear time.
 *
 * A tree of random cuts puts the points in blocks, and all the pairs within a
 * block are compared.  Several trees make up for the neighbours that one parts.
 */
#include "cluster/forest.h"
#include "base/random.h"
#include "cluster/split.h"

/*
 * The time is in proportion to both.  A block's square of products takes
 * 576 kB, so it stays in a core's cache while the neighbours are picked.  Half
 * of either costs up to a point of purity, and twice as much gains nothing.
 */
#define BLOCK 384
#define TREES 4

/* Up to this many points, comparing every pair costs less than the trees. */
#define FEW_POINTS (2 * (size_t) BLOCK)

typedef struct forest
{
	const wete_kernels *kernels;
	wete_points points;
	size_t n_blocks;
	uint32_t key;
	wete_scored *items; /* n for each tree */
	float *directions;
} forest;

static void
tree_task(void *arg, wete_slice slice)
{
	const forest *self = arg;
	wete_points points = self->points;
	wete_splitter splitter = {self->kernels, points.values, points.width,
							  self->directions + slice.number * points.width};
	wete_scored *items = self->items + slice.number * points.n;

	for (uint32_t i = 0; i < points.n; i++)
		items[i].id = i;
	wete_split(&splitter, items, points.n, self->n_blocks,
			   wete_random(self->key, (uint32_t) slice.number));
}

static void
search_trees(const wete_job *job, const wete_algebra *algebra,
			 wete_points points, uint32_t key, wete_best *found)
{
	wete_heap *heap = job->heap;
	size_t n_blocks = points.n <= FEW_POINTS ? 1 : wete_slices(points.n, BLOCK);
	size_t n_trees = n_blocks > 1 ? TREES : 1;
	forest trees = {job->kernels,
					points,
					n_blocks,
					key,
					WETE_NEW(heap, wete_scored, n_trees * points.n),
					WETE_NEW(heap, float, n_trees *points.width)};
	uint32_t *order = WETE_NEW(heap, uint32_t, points.n);
	size_t *starts = WETE_NEW(heap, size_t, n_blocks + 1);
	wete_search search = {order, n_blocks, starts,
						  wete_padded(wete_slices(points.n, n_blocks)), found};
	wete_tall x = algebra->create(job, points.n, points.width, points.values);

	for (size_t i = 0; i <= n_blocks; i++)
		starts[i] = wete_group_start(points.n, n_blocks, i);
	wete_parallel(job->pool, n_trees, 1, tree_task, &trees);
	for (size_t tree = 0; tree < n_trees; tree++)
	{
		for (size_t i = 0; i < points.n; i++)
			order[i] = trees.items[tree * points.n + i].id;
		algebra->neighbours(job, x, &search);
	}
	algebra->destroy(job, x);
	wete_free(heap, trees.items);
	wete_free(heap, trees.directions);
	wete_free(heap, order);
	wete_free(heap, starts);
}

wete_best *
wete_search_forest(const wete_job *job, const wete_algebra *algebra,
				   wete_points points, size_t k, uint32_t key)
{
	wete_best *found = wete_alloc(job->heap, points.n,
								  sizeof(wete_best) + k * sizeof(wete_scored));
	wete_scored *items = (wete_scored *) (found + points.n);

	for (size_t i = 0; i < points.n; i++)
		found[i] = (wete_best){k, 0, items + i * k};
	if (k > 0)
		search_trees(job, algebra, points, key, found);
	return found;
}

size_t
wete_forest_comparisons(size_t n)
{
	return n <= FEW_POINTS ? n : (size_t) TREES * BLOCK;
}
