/*
 * themes.c
 *		Finding the themes of a table that an old model does not have.
 *
 * A new theme shows by rising words: those in far more rows than the old
 * model's counts would have it.  Any row may hold one by chance, but a new
 * theme's rows also lie among others that do.  So each row's strongest sign is
 * averaged over its neighbourhood, and a new theme is a linked group of rows
 * where that is high.
 */
#include <string.h>

#include "base/sort.h"
#include "inherit/inherit.h"

/*
 * Novelty is averaged over so many hops.  With more, a small theme is lost in
 * its surroundings; with fewer, a few rows with one rare word make a core.
 */
#define HOPS 3

/*
 * A theme's edge lies this far along from the novelty of ordinary rows to that
 * of its strongest.  Half as far, it takes 9 points more of its own rows and 1
 * point of all the others.
 */
#define EDGE 0.375F

/*
 * A row's novelty is its strongest word's, but a long row needs one such in so
 * many words, since it will hold some by chance.  At 10, themes were missed.
 */
#define WORDS_PER_SIGN 20

float *
wete_measure_novelty(const wete_starter *self, const float *excess,
					 const wete_matrix *graph, const uint32_t *rows, int hops)
{
	size_t n = graph->n_rows;
	float *novelty = WETE_NEW0(self->job->heap, float, 2 * n);
	float *next = novelty + n;

	for (size_t i = 0; i < n; i++)
	{
		wete_sparse row = wete_row(&self->corpus->counts, rows[i]);
		float mass = 0;
		float sum = 0;

		wete_poll(i);
		for (size_t j = 0; j < row.n; j++)
		{
			novelty[i] = WETE_MAX(novelty[i], excess[row.index[j]]);
			sum += excess[row.index[j]];
		}
		mass = (float) row.n / WORDS_PER_SIGN;
		novelty[i] = WETE_MIN(novelty[i], sum / WETE_MAX(mass, 1));
	}
	for (int hop = 0; hop < hops; hop++)
	{
		wete_check_interrupts();
		for (size_t i = 0; i < n; i++)
		{
			wete_sparse links = wete_row(graph, i);
			float sum = 0;
			float weight = 0;

			for (size_t j = 0; j < links.n; j++)
			{
				sum += links.value[j] * novelty[links.index[j]];
				weight += links.value[j];
			}
			next[i] = sum / weight;
		}
		memcpy(novelty, next, n * sizeof(float));
	}
	return novelty;
}

typedef struct flood
{
	const wete_matrix *graph;
	const float *novelty;
	uint32_t *group_of; /* each point's, or WETE_NONE */
	uint32_t *queue;	/* the points reached so far */
	size_t n;
} flood;

/*
 * From the queue's points from this one on, reach all that are linked through
 * this much novelty.
 */
static void
spread(flood *self, size_t first, const float *least_of_group)
{
	for (size_t at = first; at < self->n; at++)
	{
		wete_sparse links = wete_row(self->graph, self->queue[at]);
		uint32_t group = self->group_of[self->queue[at]];

		wete_poll(at);
		for (size_t j = 0; group != WETE_NONE && j < links.n; j++)
			if (self->group_of[links.index[j]] == WETE_NONE &&
				links.value[j] > 0 &&
				self->novelty[links.index[j]] >= least_of_group[group])
			{
				self->group_of[links.index[j]] = group;
				self->queue[self->n++] = links.index[j];
			}
	}
}

/* The mean novelty of the rows in no core. */
static float
background(const flood *self)
{
	double sum = 0;

	for (size_t i = 0; i < self->graph->n_rows; i++)
		sum += self->group_of[i] == WETE_NONE ? self->novelty[i] : 0;
	return (float) (sum / (double) WETE_MAX(self->graph->n_rows - self->n, 1));
}

/*
 * The mean novelty of the stronger half of the queue's points from this one on.
 */
static float
strength(const flood *self, size_t first)
{
	double mean = 0;
	double sum = 0;
	double n = 0;

	for (size_t at = first; at < self->n; at++)
		mean += self->novelty[self->queue[at]] / (double) (self->n - first);
	for (size_t at = first; at < self->n; at++)
		if (self->novelty[self->queue[at]] >= mean)
		{
			sum += self->novelty[self->queue[at]];
			n++;
		}
	return (float) (n > 0 ? sum / n : mean);
}

wete_matrix
wete_find_themes(const wete_starter *starter, const float *excess,
				 const wete_matrix *graph, const uint32_t *rows)
{
	wete_heap heap = wete_begin_heap(starter->job->heap);
	size_t n = graph->n_rows;
	float *novelty = wete_measure_novelty(starter, excess, graph, rows, HOPS);
	flood self = {
		graph, novelty,
		memset(WETE_NEW(&heap, uint32_t, n), 0xff, n * sizeof(uint32_t)),
		WETE_NEW(&heap, uint32_t, 2 * n), 0};
	wete_keyed *cores = WETE_NEW(&heap, wete_keyed, n);
	uint32_t *theme_of =
		memset(WETE_NEW(&heap, uint32_t, n), 0xff, n * sizeof(uint32_t));
	float *least = WETE_NEW(&heap, float, n);
	double fewest = wete_smallest_theme(n);
	size_t n_cores = 0;
	size_t n_themes = 0;
	wete_matrix members;
	float ordinary;

	for (uint32_t i = 0; i < n; i++)
	{
		size_t begin = self.n;

		if (self.group_of[i] != WETE_NONE || novelty[i] < WETE_CORE_NOVELTY)
			continue;
		self.group_of[i] = (uint32_t) n_cores;
		self.queue[self.n++] = i;
		least[n_cores] = WETE_CORE_NOVELTY;
		spread(&self, begin, least);
		least[n_cores] = strength(&self, begin);
		cores[n_cores] = (wete_keyed){~(uint64_t) (self.n - begin), n_cores};
		n_cores++;
	}
	ordinary = background(&self);
	for (size_t core = 0; core < n_cores; core++)
		least[core] = ordinary + EDGE * (least[core] - ordinary);

	/*
	 * The largest cores become themes.  They shrink or grow to their edges, all
	 * at once.
	 */
	wete_sort(&heap, cores, n_cores);
	for (; n_themes < n_cores && (double) ~cores[n_themes].key >= fewest;
		 n_themes++)
		theme_of[cores[n_themes].index] = (uint32_t) n_themes;
	self.n = 0;
	for (uint32_t i = 0; i < n; i++)
	{
		uint32_t core = self.group_of[i];

		if (core != WETE_NONE && theme_of[core] != WETE_NONE &&
			novelty[i] >= least[core])
			self.queue[self.n++] = i;
		else
			self.group_of[i] = WETE_NONE;
	}
	spread(&self, 0, least);
	for (size_t i = 0; i < n; i++)
		self.group_of[i] = self.group_of[i] == WETE_NONE
							   ? (uint32_t) n_themes
							   : theme_of[self.group_of[i]];
	members = wete_members(starter->job->heap, self.group_of, n, n_themes + 1);
	members.n_rows = n_themes;

	wete_free(starter->job->heap, novelty);
	wete_end_heap(&heap);
	return members;
}
