/*
 * hierarchy.c
 *		Topics joined two at a time.
 *
 * A model with landmarks knows where each topic's documents lie, and joins the
 * pair that is cheapest by Ward's criterion on the sphere, much as a training
 * with fewer topics would.
 *
 * Any other joins by average linkage.  The mean cosine between two groups is
 * the dot product of the means of their unit vectors, so no table of all pairs
 * is needed.
 */
#include <string.h>

#include "analysis/analysis.h"
#include "text/families.h"

typedef struct linkage
{
	const wete_model *model;
	wete_node *nodes;
	size_t n_nodes;
	bool by_ward;
	size_t width;
	float *means;
	float *lengths;
	wete_scored *nearest; /* of each node that has no parent yet */
} linkage;

/*
 * How readily two nodes are joined: minus Ward's cost, or by average linkage
 * their mean cosine.
 */
static float
nearness(const linkage *self, size_t a, size_t b)
{
	float product =
		self->model->kernels->dot(self->means + a * self->width,
								  self->means + b * self->width, self->width);
	float sizes[] = {self->nodes[a].share, self->nodes[b].share};

	if (!self->by_ward)
		return product;
	return -fmaxf(1 - product /
						  fmaxf(self->lengths[a] * self->lengths[b], 1e-12F),
				  0) *
		   sizes[0] * sizes[1] / fmaxf(sizes[0] + sizes[1], 1e-12F);
}

static void
find_nearest(linkage *self, size_t node)
{
	wete_check_interrupts();
	self->nearest[node] = (wete_scored){WETE_NONE, -INFINITY};
	for (uint32_t other = 0; other < self->n_nodes; other++)
		if (other != node && self->nodes[other].parent == WETE_NONE)
		{
			float score = nearness(self, node, other);

			if (score > self->nearest[node].score)
				self->nearest[node] = (wete_scored){other, score};
		}
}

static void
note_length(linkage *self, size_t node)
{
	const float *mean = self->means + node * self->width;

	self->lengths[node] =
		sqrtf(self->model->kernels->dot(mean, mean, self->width));
}

/*
 * A join is hardly ever nearer to a node than both its parts were, so a stale
 * entry is an upper bound, and needs finding again only when it comes out on
 * top.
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

static float
weight_of(const linkage *self, const wete_node *node)
{
	return self->by_ward ? fmaxf(node->share, 1e-9F) : (float) node->n_topics;
}

static void
join(wete_heap *heap, linkage *self, uint32_t a)
{
	size_t n = self->width;
	uint32_t b = self->nearest[a].id;
	uint32_t number = (uint32_t) self->n_nodes++;
	wete_node *left = &self->nodes[a];
	wete_node *right = &self->nodes[b];
	wete_node *node = &self->nodes[number];
	float weights[] = {weight_of(self, left), weight_of(self, right)};
	float height = self->by_ward ? sqrtf(-self->nearest[a].score)
								 : 1 - self->nearest[a].score;

	*node = (wete_node){.parent = WETE_NONE,
						.children = {a, b},
						.n_topics = left->n_topics + right->n_topics,
						.height = fmaxf(height, node[-1].height),
						.share = left->share + right->share};
	left->parent = right->parent = number;
	for (size_t h = 0; h < n; h++)
		self->means[number * n + h] = (self->means[a * n + h] * weights[0] +
									   self->means[b * n + h] * weights[1]) /
									  (weights[0] + weights[1]);
	note_length(self, number);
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

static void
place_topics(linkage *self)
{
	const wete_model *model = self->model;
	size_t n = self->width;

	for (size_t c = 0; self->by_ward && c < model->shape.n_components; c++)
		model->kernels->combine_half(self->means + model->topic_of[c] * n, n,
									 model->landmarks.homes + c * n, n,
									 &model->derived.mix[c], 1);
	for (size_t k = 0; k < model->shape.n_topics; k++)
	{
		if (!self->by_ward)
			wete_set_length(model->kernels,
							memcpy(self->means + k * n,
								   wete_topic_vector(model, k),
								   n * sizeof(float)),
							n, 1);
		note_length(self, k);
	}
}

wete_node *
wete_hierarchy(wete_heap *heap, wete_model *model)
{
	size_t topics = model->shape.n_topics;
	bool by_ward = model->landmarks.space.n_cells > 0;
	size_t n = by_ward ? wete_point_width(model->landmarks.space,
										  model->shape.dimensions)
					   : model->shape.dimensions;
	wete_ranker ranker = wete_ranker_create(heap, model, WETE_NODE_WORDS,
											model->shape.relevance);
	linkage self = {model,
					WETE_NEW(heap, wete_node, 2 * topics),
					topics,
					by_ward,
					n,
					WETE_NEW0(heap, float, 2 * topics * n),
					WETE_NEW(heap, float, 2 * topics),
					WETE_NEW(heap, wete_scored, 2 * topics)};

	for (size_t k = 0; k < topics; k++)
		self.nodes[k] = (wete_node){
			.parent = WETE_NONE,
			.children = {WETE_NONE, WETE_NONE},
			.n_topics = 1,
			.share = model->derived.share[k],
			.words = wete_best_copy(heap, wete_rank_words(&ranker, k))};
	place_topics(&self);
	for (size_t k = 0; k < topics; k++)
		find_nearest(&self, k);
	while (self.n_nodes < 2 * topics - 1)
		join(heap, &self, closest_node(&self));
	list_topics(heap, self.nodes, topics);
	return self.nodes;
}

uint32_t *
wete_cut_hierarchy(wete_heap *heap, const wete_node *nodes, size_t topics,
				   size_t groups)
{
	size_t end = 2 * topics - groups;
	uint32_t *group_of = WETE_NEW(heap, uint32_t, topics);

	assert(groups >= 1 && groups <= topics);
	for (uint32_t node = 0; node < end; node++)
		for (size_t i = 0;
			 nodes[node].parent >= end && i < nodes[node].n_topics; i++)
			group_of[nodes[node].topics[i]] = node;
	return group_of;
}
