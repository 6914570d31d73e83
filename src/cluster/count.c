/*
 * count.c
 *		Choosing the number of topics.
 *
 * The documents start in too many clusters.  Those that use the same words are
 * joined, whatever their sizes, so that no topic repeats another.  The rest are
 * joined by wete_join_cost(), for as long as a join loses little.
 */
#include <math.h>

#include "cluster/kmeans.h"
#include "cluster/points.h"

/*
 * Clusters are compared by so many of the commonest words, which bounds the
 * memory.  Rarer ones move the count by under 1%.
 */
#define COMPARED_WORDS 4096

/*
 * Two clusters repeat each other if the cosine of their words is this high.
 * Related themes reach 0.4 and more, and halves of one theme come close to 1.
 */
#define REPEATING 0.8F

/*
 * The most that a join may cost, with sizes as shares of all the documents.
 * This is a matter of taste: half of it gives about 60% more topics, and twice
 * it 30% fewer.  It gives some 30 for 20 newsgroups, and 85 for 77 kinds of
 * question.
 *
 * That holds where two documents of a cluster have a cosine of CLOSE_KNIT by
 * their words, as one-line questions do.  Where they share fewer words, fine
 * topics would be vague ones, so the limit rises.  LOOSEST_LIMIT stops that
 * before text with hardly a word in common becomes a single topic.
 */
#define STRICTEST_LIMIT 0.0028F
#define CLOSE_KNIT 0.33F
#define LOOSEST_LIMIT 0.007F

/*
 * The variance among the clusters of a large table.  Smoothing leaves those of
 * a small one closer together, so the limit shrinks with their variance.
 * Without that, 600 rows get 15% fewer topics and lose 2 points of purity.
 */
#define USUAL_SPREAD 0.95F

typedef struct joiner
{
	size_t k;
	float points;
	float *sizes;	  /* 0 once a cluster has gone into another */
	float *places;	  /* k x k: the dot products of the sums of their points */
	float *words;	  /* the same of their words, less those of a document with
						 itself */
	uint32_t *joined; /* the cluster that each is now part of */
} joiner;

static float *
dot_products(const wete_job *job, const float *rows, size_t n, size_t width)
{
	float *products = WETE_NEW(job->heap, float, n *n);

	for (size_t a = 0; a < n; a++)
	{
		wete_check_interrupts();
		for (size_t b = 0; b <= a; b++)
			products[a * n + b] = products[b * n + a] =
				job->kernels->dot(rows + a * width, rows + b * width, width);
	}
	return products;
}

static void
compare_places(joiner *self, const wete_starter *starter, wete_tall points,
			   const uint32_t *cluster_of)
{
	float *sums = WETE_NEW(starter->job->heap, float, self->k *points.width);

	wete_average_clusters(starter->job, starter->algebra, points, cluster_of,
						  self->k, sums, self->sizes);
	for (size_t i = 0; i < self->k * points.width; i++)
		sums[i] *= self->sizes[i / points.width];
	self->places = dot_products(starter->job, sums, self->k, points.width);
	wete_free(starter->job->heap, sums);
}

static void
compare_words(joiner *self, const wete_job *job, const wete_matrix *weights,
			  const uint32_t *cluster_of)
{
	size_t width = WETE_MIN(weights->n_columns, COMPARED_WORDS);
	float *sums = WETE_NEW0(job->heap, float, self->k *(width + 1));
	float *squares = sums + self->k * width;

	for (size_t d = 0; d < weights->n_rows; d++)
	{
		wete_sparse row = wete_row(weights, d);

		wete_poll(d);
		for (size_t i = 0; i < row.n; i++)
			if (row.index[i] < width)
			{
				sums[cluster_of[d] * width + row.index[i]] += row.value[i];
				squares[cluster_of[d]] += row.value[i] * row.value[i];
			}
	}
	self->words = dot_products(job, sums, self->k, width);
	for (size_t c = 0; c < self->k; c++)
		self->words[c * self->k + c] -= squares[c];
	wete_free(job->heap, sums);
}

/*
 * The mean of a table's products over the pairs of documents from two clusters.
 */
static float
mean_of(const joiner *self, const float *products, size_t a, size_t b)
{
	bool skips_itself = a == b && products == self->words;

	return products[a * self->k + b] /
		   fmaxf(self->sizes[a] * (self->sizes[b] - (skips_itself ? 1.0F : 0)),
				 1);
}

/* The most that a join may cost in this table. */
static float
limit_for(const joiner *self)
{
	float likeness = 0;
	float spread = 0;

	for (size_t a = 0; a < self->k; a++)
	{
		likeness +=
			self->sizes[a] / self->points * mean_of(self, self->words, a, a);
		spread +=
			self->sizes[a] / self->points * mean_of(self, self->places, a, a);
		for (size_t b = 0; b < self->k; b++)
			spread -=
				self->places[a * self->k + b] / self->points / self->points;
	}
	return fminf(STRICTEST_LIMIT *
					 fmaxf(sqrtf(CLOSE_KNIT / fmaxf(likeness, 1e-6F)), 1),
				 LOOSEST_LIMIT) *
		   fminf(fmaxf(spread / USUAL_SPREAD, 0.2F), 1);
}

/*
 * The cost of joining two clusters.  If they repeat each other it is minus
 * their cosine, so that such pairs are joined first, whatever the limit.
 */
static float
cost_of(const joiner *self, size_t a, size_t b)
{
	float own =
		mean_of(self, self->words, a, a) * mean_of(self, self->words, b, b);
	float cosine = own > 0 ? mean_of(self, self->words, a, b) / sqrtf(own) : 0;
	float gap = mean_of(self, self->places, a, a) +
				mean_of(self, self->places, b, b) -
				2 * mean_of(self, self->places, a, b);

	return cosine >= REPEATING
			   ? -cosine
			   : wete_join_cost(gap, self->sizes[a] / self->points,
								self->sizes[b] / self->points);
}

static void
join(joiner *self, size_t a, size_t b)
{
	size_t k = self->k;

	for (int table = 0; table < 2; table++)
	{
		float *products = table ? self->places : self->words;

		for (size_t c = 0; c < k; c++)
			products[a * k + c] += products[b * k + c];
		for (size_t c = 0; c < k; c++)
			products[c * k + a] += products[c * k + b];
	}
	self->sizes[a] += self->sizes[b];
	self->sizes[b] = 0;
	for (size_t c = 0; c < k; c++)
		self->joined[c] = self->joined[c] == b ? (uint32_t) a : self->joined[c];
}

/* False if no join is within the limit. */
static bool
join_cheapest(joiner *self, float limit)
{
	size_t best = 0;

	wete_check_interrupts();
	for (size_t b = 1; b < self->k; b++)
		for (size_t a = 0; a < b && self->sizes[b] > 0; a++)
		{
			float cost = self->sizes[a] > 0 ? cost_of(self, a, b) : limit;

			if (cost < limit)
			{
				limit = cost;
				best = b * self->k + a;
			}
		}
	if (best > 0)
		join(self, best % self->k, best / self->k);
	return best > 0;
}

size_t
wete_find_groups(const wete_starter *starter, wete_tall points,
				 const wete_matrix *weights, size_t most, uint32_t *cluster_of)
{
	wete_heap *heap = starter->job->heap;
	joiner self = {most, (float) points.rows, WETE_NEW(heap, float, most),
				   .joined = WETE_NEW(heap, uint32_t, 2 * most)};
	uint32_t *number = self.joined + most;
	uint32_t n = 0;
	float limit;

	wete_free(heap,
			  wete_kmeans(starter->job, starter->algebra, points, most, NULL,
						  true, wete_key_for(starter, WETE_STREAM_CENTRES),
						  cluster_of));
	compare_places(&self, starter, points, cluster_of);
	compare_words(&self, starter->job, weights, cluster_of);
	for (uint32_t c = 0; c < most; c++)
		self.joined[c] = c;
	limit = limit_for(&self);
	while (join_cheapest(&self, limit))
		continue;

	for (size_t c = 0; c < most; c++)
		number[c] = self.sizes[c] > 0 ? n++ : WETE_NONE;
	for (size_t i = 0; i < points.rows; i++)
		cluster_of[i] = number[self.joined[cluster_of[i]]];
	wete_free(heap, self.sizes);
	wete_free(heap, self.places);
	wete_free(heap, self.words);
	wete_free(heap, self.joined);
	return n;
}
