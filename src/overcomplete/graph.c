/*
 * graph.c
 *		The first atoms of a dictionary, from a graph of correlated samples.
 *
 * Samples that share an atom tend to be correlated.  If the ends of an edge
 * share just one, their common neighbours form a near clique, whose top
 * singular vector is close to that atom.  The nodes are the first samples,
 * which are a random choice because the sample is in order of hash.
 */
#include "overcomplete/learner.h"

/* Even at a density of 1 in 1,000, some 200 of them pass the threshold. */
#define THRESHOLD_PAIRS 200000

/* In a denser graph, two nodes have many common neighbours by chance. */
#define MAX_DENSITY 0.07

/*
 * The better half are used, and five draws miss an atom under 1% of the time.
 */
#define EDGES_PER_ATOM 10

/* A smaller clique arises by chance.  Scoring one takes time as its square. */
#define MIN_CLIQUE 5
#define MAX_CLIQUE 200

/* Two candidates with half their variance in common are one atom. */
#define DISTINCT_COSINE 0.7F

/* Rows of the graph in a slice, and candidates worked out at a time. */
#define ROWS 128
#define BATCH 128

typedef struct edge
{
	uint32_t from;
	uint32_t to;
} edge;

typedef struct graph
{
	wete_learner *learner;
	size_t nodes;
	float *vectors; /* nodes x n */
	float threshold;
	size_t words;	/* in a row of bits */
	uint64_t *bits; /* nodes x words */
	wete_scratch scratch;

	edge *edges;	/* those drawn */
	double *scores; /* of each; 0 for too few common neighbours, else 1 more
					 * than the share of their pairs that are joined */
	const wete_keyed *batch;
	double *candidates; /* BATCH x n */
} graph;

static bool
joined(const graph *self, size_t i, size_t j)
{
	return self->bits[i * self->words + j / 64] >> j % 64 & 1;
}

/* The quantile of the correlations that leaves the expected share of edges. */
static float
find_threshold(const graph *self)
{
	const wete_basis *basis = &self->learner->basis;
	wete_heap *heap = self->learner->job->heap;
	uint32_t key = wete_random(self->learner->key, WETE_DRAW_PAIRS);
	double density = (double) (basis->sparsity * basis->sparsity) / basis->k;
	size_t above = (size_t) (fmin(density, MAX_DENSITY) * THRESHOLD_PAIRS);
	double *sizes = WETE_NEW(heap, double, THRESHOLD_PAIRS);
	wete_keyed *order;
	float threshold;

	for (uint32_t pair = 0; pair < THRESHOLD_PAIRS; pair++)
	{
		size_t i = wete_random(key, 2 * pair) % self->nodes;
		size_t step = 1 + wete_random(key, 2 * pair + 1) % (self->nodes - 1);
		size_t j = (i + step) % self->nodes;

		wete_poll(pair);
		sizes[pair] =
			fabsf(basis->kernels->dot(self->vectors + i * basis->n,
									  self->vectors + j * basis->n, basis->n));
	}
	order = wete_falling_order(heap, sizes, THRESHOLD_PAIRS);
	threshold = (float) sizes[order[above].index];
	wete_free(heap, order);
	wete_free(heap, sizes);
	return threshold;
}

/* Join each node of a slice to the earlier ones that it correlates with. */
static void
join_earlier(void *arg, wete_slice slice)
{
	const graph *self = arg;
	size_t n = self->learner->basis.n;
	float *block = (float *) wete_scratch_of(self->scratch, slice);

	wete_multiply(slice.end - slice.begin, slice.end, n,
				  WETE_PLAIN(self->vectors + slice.begin * n, n),
				  WETE_TRANSPOSED(self->vectors, n), 0, block);
	for (size_t i = slice.begin; i < slice.end; i++, block += slice.end)
		for (size_t j = 0; j < i; j++)
			if (fabsf(block[j]) > self->threshold)
				self->bits[i * self->words + j / 64] |= (uint64_t) 1 << j % 64;
}

/* List the first common neighbours of two nodes, which may be the same. */
static size_t
neighbours(const graph *self, edge ends, size_t most, uint32_t *found)
{
	const uint64_t *from = self->bits + ends.from * self->words;
	const uint64_t *to = self->bits + ends.to * self->words;
	size_t count = 0;

	for (size_t w = 0; w < self->words; w++)
		for (uint64_t left = from[w] & to[w]; left != 0 && count < most;
			 left &= left - 1)
			found[count++] = (uint32_t) (64 * w + __builtin_ctzll(left));
	return count;
}

static void
join_later(graph *self, uint32_t *list)
{
	for (uint32_t i = 0; i < self->nodes; i++)
	{
		size_t count = neighbours(self, (edge){i, i}, self->nodes, list);

		wete_check_interrupts();
		for (size_t j = 0; j < count; j++)
			self->bits[list[j] * self->words + i / 64] |= (uint64_t) 1
														  << i % 64;
	}
}

/* Returns the number drawn, which is 0 if the graph has no edge. */
static size_t
draw_edges(graph *self, uint32_t *list)
{
	wete_heap *heap = self->learner->job->heap;
	uint32_t key = wete_random(self->learner->key, WETE_DRAW_EDGES);
	uint32_t *linked = WETE_NEW(heap, uint32_t, self->nodes);
	size_t n_linked = 0;
	size_t wanted = EDGES_PER_ATOM * self->learner->basis.k;
	uint32_t drawn = 0;

	for (uint32_t i = 0; i < self->nodes; i++)
		if (neighbours(self, (edge){i, i}, 1, list) > 0)
			linked[n_linked++] = i;
	for (; n_linked > 0 && drawn < wanted; drawn++)
	{
		uint32_t i = linked[wete_random(key, 2 * drawn) % n_linked];
		uint64_t degree = neighbours(self, (edge){i, i}, self->nodes, list);

		wete_poll(drawn);
		self->edges[drawn] =
			(edge){i, list[degree * wete_random(key, 2 * drawn + 1) >> 32]};
	}
	wete_free(heap, linked);
	return drawn;
}

static void
score_edges(void *arg, wete_slice slice)
{
	const graph *self = arg;

	for (size_t e = slice.begin; e < slice.end; e++)
	{
		uint32_t clique[MAX_CLIQUE];
		size_t size = neighbours(self, self->edges[e], MAX_CLIQUE, clique);
		size_t links = 0;

		for (size_t i = 0; i < size; i++)
			for (size_t j = 0; j < i; j++)
				links += joined(self, clique[i], clique[j]);
		self->scores[e] =
			size < MIN_CLIQUE ? 0 : 1 + 2.0 * links / (size * (size - 1));
	}
}

static void
find_candidates(void *arg, wete_slice slice)
{
	const graph *self = arg;
	const wete_vector_set *sample = self->learner->sample;
	size_t n = sample->dimensions;
	double *rows = wete_scratch_of(self->scratch, slice);
	double *weights = rows + MAX_CLIQUE * n;

	for (size_t c = slice.begin; c < slice.end; c++)
	{
		edge ends = self->edges[self->batch[c].index];
		double *v = self->candidates + c * n;
		uint32_t clique[MAX_CLIQUE];
		size_t size = neighbours(self, ends, MAX_CLIQUE, clique);

		for (size_t i = 0; i < size; i++)
			wete_unit_vector(sample, clique[i], 0, n, rows + i * n);
		wete_unit_vector(sample, ends.from, 0, n, v);
		for (int step = 0; step < WETE_POWER_STEPS; step++)
		{
			wete_power_step(rows, size, n, v, weights, v);
			wete_normalise(v, n);
		}
	}
}

/* Make a candidate the next atom, unless it is zero or like an earlier one. */
static bool
accept_candidate(wete_basis *basis, size_t count, const double *candidate)
{
	size_t n = basis->n;
	float *rounded = basis->rounded + count * n;

	wete_check_interrupts();
	wete_narrow(rounded, candidate, n);
	for (size_t a = 0; a < count; a++)
		if (fabsf(basis->kernels->dot(basis->rounded + a * n, rounded, n)) >=
			DISTINCT_COSINE)
			return false;
	memcpy(basis->atoms + count * n, candidate, n * sizeof(double));
	return wete_dot(candidate, candidate, n) > 0;
}

/* Walk the better half of the edges, and return the number of atoms found. */
static size_t
walk_edges(graph *self, size_t drawn)
{
	const wete_job *job = self->learner->job;
	wete_basis *basis = &self->learner->basis;
	size_t scored = 0;
	size_t count = 0;
	wete_keyed *order;

	wete_parallel(job->pool, drawn, BATCH, score_edges, self);
	for (size_t e = 0; e < drawn; e++)
		scored += self->scores[e] > 0;
	scored = (scored + 1) / 2;
	order = wete_falling_order(job->heap, self->scores, drawn);
	for (size_t at = 0; at < scored && count < basis->k; at += BATCH)
	{
		size_t size = WETE_MIN(BATCH, scored - at);

		self->batch = order + at;
		wete_parallel(job->pool, size, 4, find_candidates, self);
		for (size_t c = 0; c < size && count < basis->k; c++)
			count +=
				accept_candidate(basis, count, self->candidates + c * basis->n);
	}
	wete_free(job->heap, order);
	return count;
}

static size_t
atoms_from_graph(wete_learner *learner, size_t nodes)
{
	const wete_job *job = learner->job;
	wete_heap *heap = job->heap;
	size_t n = learner->basis.n;
	size_t n_edges = EDGES_PER_ATOM * learner->basis.k;
	size_t words = wete_slices(nodes, 64);
	uint32_t *list = WETE_NEW(heap, uint32_t, nodes);
	graph self = {.learner = learner,
				  .nodes = nodes,
				  .vectors = WETE_TABLE(heap, float, nodes, n),
				  .words = words,
				  .bits = WETE_NEW0(heap, uint64_t, nodes * words),
				  .scratch = wete_scratch_create(
					  job, WETE_MAX(ROWS / 2 * nodes, MAX_CLIQUE * (n + 1))),
				  .edges = WETE_NEW(heap, edge, n_edges),
				  .scores = WETE_NEW(heap, double, n_edges),
				  .candidates = WETE_TABLE(heap, double, BATCH, n)};
	void *held[] = {
		list,		self.vectors, self.bits,	  self.scratch.space,
		self.edges, self.scores,  self.candidates};
	size_t count;

	for (size_t i = 0; i < nodes; i++)
	{
		wete_poll(i);
		wete_unit_vector(learner->sample, i, 0, n, self.candidates);
		wete_narrow(self.vectors + i * n, self.candidates, n);
	}
	self.threshold = find_threshold(&self);
	wete_parallel(job->pool, nodes, ROWS, join_earlier, &self);
	join_later(&self, list);
	count = walk_edges(&self, draw_edges(&self, list));
	for (size_t i = 0; i < WETE_LENGTH(held); i++)
		wete_free(heap, held[i]);
	return count;
}

void
wete_first_atoms(wete_learner *learner)
{
	const wete_basis *basis = &learner->basis;
	uint32_t key = wete_random(learner->key, WETE_DRAW_FILLERS);
	size_t m = learner->sample->count;
	size_t nodes = WETE_MIN(m, WETE_MAX(2000, WETE_MIN(30 * basis->k, 8000)));

	for (size_t a = nodes > 1 ? atoms_from_graph(learner, nodes) : 0;
		 a < basis->k; a++)
		wete_unit_vector(learner->sample,
						 wete_shuffle(key, (uint32_t) a, (uint32_t) m), 0,
						 basis->n, basis->atoms + a * basis->n);
}
