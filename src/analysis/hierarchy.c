/*
 * hierarchy.c
 *		Topics joined two at a time, by average linkage.
 *
 * The mean cosine between two groups is the dot product of the means of their
 * unit vectors, so no table of all pairs is needed.
 */
#include "analysis/analysis.h"
#include "text/families.h"

typedef struct linkage
{
	const wete_model *model;
	wete_node *nodes;
	size_t n_nodes;
	float *means;
	wete_scored *nearest; /* of each node that has no parent yet */
} linkage;

static void
find_nearest(linkage *self, size_t node)
{
	size_t n = self->model->shape.dimensions;

	wete_check_interrupts();
	self->nearest[node] = (wete_scored){WETE_NONE, -2};
	for (uint32_t other = 0; other < self->n_nodes; other++)
		if (other != node && self->nodes[other].parent == WETE_NONE)
		{
			float cosine = self->model->kernels->dot(
				self->means + node * n, self->means + other * n, n);

			if (cosine > self->nearest[node].score)
				self->nearest[node] = (wete_scored){other, cosine};
		}
}

/*
 * A join is never nearer to a node than both its parts were, so a stale entry
 * is an upper bound, and needs finding again only when it comes out on top.
 */
static uint32_t
closest_node(linkage *self)
{
	for (;;)
	{
		uint32_t best = WETE_NONE;

		for (uint32_t i = 0; i < self->n_nodes; i++)
			if (self->nodes[i].parent == WETE_NONE &&
				(best == WETE_NONE ||
				 self->nearest[i].score > self->nearest[best].score))
				best = i;
		if (self->nodes[self->nearest[best].id].parent == WETE_NONE)
			return best;
		find_nearest(self, best);
	}
}

/* The children's best words, each weighted by its child's share. */
static void
join_words(wete_heap *heap, const uint32_t *next_form, wete_node *node,
		   const wete_node *nodes)
{
	wete_scored pooled[2 * WETE_NODE_WORDS];
	size_t n = 0;

	for (int side = 0; side < 2; side++)
	{
		const wete_node *child = &nodes[node->children[side]];

		for (size_t i = 0; i < child->words.n; i++)
		{
			size_t at = 0;

			while (at < n && !wete_same_family(next_form, pooled[at].id,
											   child->words.items[i].id))
				at++;
			if (at == n)
				pooled[n++] = (wete_scored){child->words.items[i].id, 0};
			pooled[at].score +=
				child->words.items[i].score * child->share / node->share;
		}
	}
	node->words = wete_best_create(heap, WETE_NODE_WORDS);
	for (size_t i = 0; i < n; i++)
		wete_best_offer(&node->words, pooled[i].id, pooled[i].score);
	wete_best_sort(&node->words);
}

static void
join(wete_heap *heap, linkage *self, uint32_t a)
{
	size_t n = self->model->shape.dimensions;
	uint32_t b = self->nearest[a].id;
	uint32_t number = (uint32_t) self->n_nodes++;
	wete_node *left = &self->nodes[a];
	wete_node *right = &self->nodes[b];
	wete_node *node = &self->nodes[number];

	*node = (wete_node){.parent = WETE_NONE,
						.children = {a, b},
						.n_topics = left->n_topics + right->n_topics,
						.height =
							fmaxf(1 - self->nearest[a].score, node[-1].height),
						.share = left->share + right->share};
	left->parent = right->parent = number;
	for (size_t h = 0; h < n; h++)
		self->means[number * n + h] =
			(self->means[a * n + h] * (float) left->n_topics +
			 self->means[b * n + h] * (float) right->n_topics) /
			(float) node->n_topics;
	join_words(heap, self->model->vocabulary.next_form, node, self->nodes);
	find_nearest(self, number);
}

/* The root lists all the topics, and each other node a stretch of that list. */
static void
list_topics(wete_heap *heap, wete_node *nodes, size_t topics)
{
	nodes[2 * topics - 2].topics = WETE_NEW(heap, uint32_t, topics);
	for (size_t i = 2 * topics - 2; i >= topics; i--)
	{
		wete_node *left = &nodes[nodes[i].children[0]];

		left->topics = nodes[i].topics;
		nodes[nodes[i].children[1]].topics = nodes[i].topics + left->n_topics;
	}
	for (uint32_t k = 0; k < topics; k++)
		nodes[k].topics[0] = k;
}

wete_node *
wete_hierarchy(wete_heap *heap, wete_model *model)
{
	size_t topics = model->shape.n_topics;
	size_t n = model->shape.dimensions;
	wete_ranker ranker = wete_ranker_create(heap, model, WETE_NODE_WORDS,
											model->shape.relevance);
	linkage self = {model, WETE_NEW(heap, wete_node, 2 * topics), topics,
					WETE_NEW(heap, float, 2 * topics * n),
					WETE_NEW(heap, wete_scored, 2 * topics)};

	for (size_t k = 0; k < topics; k++)
	{
		self.nodes[k] = (wete_node){
			.parent = WETE_NONE,
			.children = {WETE_NONE, WETE_NONE},
			.n_topics = 1,
			.share = model->share[k],
			.words = wete_best_copy(heap, wete_rank_words(&ranker, k))};
		for (size_t h = 0; h < n; h++)
			self.means[k * n + h] = wete_topic_vector(model, k)[h];
		wete_set_length(model->kernels, self.means + k * n, n, 1);
	}
	for (size_t k = 0; k < topics; k++)
		find_nearest(&self, k);
	while (self.n_nodes < 2 * topics - 1)
		join(heap, &self, closest_node(&self));
	list_topics(heap, self.nodes, topics);
	return self.nodes;
}
