/*
 * growth.c
 *		Telling a new theme from an old topic that has grown or changed its
 *		words.
 *
 * Both show as a group of rows with rising words.  But an old topic's founders,
 * which are the documents that it was learnt from, lie all through its growth.
 * A new theme has few of them, or has them only at one end.
 *
 * Such an end may also be one corner of a topic that has grown more than the
 * rest.  The counts cannot tell, so a topic that the user has labelled keeps
 * it.
 */
#include <string.h>

#include "base/sort.h"
#include "inherit/inherit.h"

/*
 * A new theme takes under this share of any topic's founders.  On labelled
 * corpora, a withheld theme took up to 0.28 unless it lay right beside a topic,
 * and a theme that grew tenfold mostly took 0.34 or more.  It is worse to lose
 * a label than to miss a theme, so a labelled topic spares less.
 */
#define MOST_TAKEN 0.3F
#define MOST_TAKEN_OF_LABELLED 0.2F

/*
 * It also has under this many founders for each of its rows.  Withheld themes
 * had up to 0.45, at their edges.
 */
#define MOSTLY_OLD 0.55F

/*
 * A topic that the old model gives under the first share of a group's rows is
 * only on its fringe.  One that it gives over the second may be the group's
 * theme in older words.
 */
#define FRINGE 0.25F
#define HOSTING 0.5F

/*
 * A word is not the founders' if they lack this many standard deviations of the
 * uses that they would have, were they like the rest of their group.
 */
#define UNEXPLAINED 2.5F

/*
 * An end of a group is new if it lacks this many standard deviations of its
 * share of the landmarks.  At 2, some withheld intents of BANKING77 were
 * missed.
 */
#define BARE 1.75F

/*
 * It must also have this many fewer founders for each row, or a third as many.
 * Where a theme has grown tenfold, its middle has up to 0.12 fewer than the
 * whole, because the edges have rows of other themes.
 */
#define THINNER 0.13F

typedef struct census
{
	float rows;
	float founders;
	float witnesses; /* rows that stand for some founders */
} census;

typedef struct judge
{
	const wete_starter *starter;
	const wete_inheritance *old;
	const wete_matrix *graph;
	const uint32_t *rows;
	const bool *gone;
	census *all; /* by topic, as are the others */
	census *inside;
	float *expected; /* rows, had it lost none */
} judge;

/* Count some points by their old topics, if those remain; return the sum. */
static census
count(const judge *self, const uint32_t *members, size_t n, census *by_topic)
{
	const wete_inheritance *old = self->old;
	census sum = {.rows = (float) n};

	memset(by_topic, 0, old->topics * sizeof(census));
	for (size_t i = 0; i < n; i++)
	{
		uint32_t row = self->rows[members ? members[i] : i];
		census *own;

		wete_poll(i);
		if (old->component_of[row] == WETE_NONE ||
			self->gone[old->topic_of[old->component_of[row]]])
			continue;
		own = &by_topic[old->topic_of[old->component_of[row]]];
		own->rows++;
		own->founders += old->stands_for[row];
		sum.founders += old->stands_for[row];
		sum.witnesses += old->stands_for[row] > 0 ? 1 : 0;
	}
	return sum;
}

static bool
takes_topic(const judge *self, size_t topic, size_t n)
{
	census own = self->inside[topic];
	census all = self->all[topic];
	float most =
		self->old->labelled[topic] ? MOST_TAKEN_OF_LABELLED : MOST_TAKEN;

	/* Or else the rows have come in the place of the topic's own. */
	return own.founders > most * fmaxf(all.founders, self->expected[topic]) ||
		   (own.rows >= HOSTING * (float) n &&
			all.rows - own.rows < self->expected[topic] / 2);
}

/*
 * A topic that these points hold too much of, and that is more than their
 * fringe; or WETE_NONE.  One with a label comes first.
 */
static uint32_t
topic_taken(const judge *self, const uint32_t *members, size_t n)
{
	uint32_t taken = WETE_NONE;

	count(self, members, n, self->inside);
	for (uint32_t k = 0; k < self->old->topics; k++)
		if (takes_topic(self, k, n) &&
			self->inside[k].rows >= FRINGE * (float) n &&
			(taken == WETE_NONE || self->old->labelled[k]))
			taken = k;
	return taken;
}

/* Rows that change their words a few at a time are a group, but no theme. */
static bool
is_mostly_old(const judge *self, const uint32_t *members, size_t n)
{
	census own = count(self, members, n, self->inside);
	float left =
		(float) self->graph->n_rows / fmaxf(self->old->all_founders, 1);

	return own.founders * fminf(left, 1) > MOSTLY_OLD * own.rows;
}

/* Leave its rows to each such topic on the fringe, and count the others. */
static size_t
spare_fringe(const judge *self, uint32_t *members, size_t n)
{
	const wete_inheritance *old = self->old;
	size_t kept = 0;

	count(self, members, n, self->inside);
	for (size_t i = 0; i < n; i++)
	{
		uint32_t c = old->component_of[self->rows[members[i]]];

		if (c == WETE_NONE || !takes_topic(self, old->topic_of[c], n))
			members[kept++] = members[i];
	}
	return kept;
}

/*
 * The part of its founders' words that a word is, or at most is, given their
 * number in each component.
 */
static float
use_by_founders(const wete_fit_tables *fit, uint32_t word,
				const float *founders, float all)
{
	const wete_word_uses *uses = &fit->uses[word];
	float least = 1;
	float unlisted = all;
	float sum = 0;

	for (size_t j = 0; j < WETE_USES; j++)
	{
		uint32_t c = uses->component[j];
		float use = (float) uses->documents[j] / fit->sizes[c];

		least = fminf(least, use);
		sum += founders[c] * use;
		unlisted -= use > 0 ? founders[c] : 0;
	}
	return (sum + unlisted * least) / all;
}

/*
 * By term: the share of its rows in a group that the founders do not explain.
 */
static float *
local_excess(const judge *self, const uint32_t *members, size_t n, float all)
{
	wete_heap *heap = self->starter->job->heap;
	const wete_matrix *counts = &self->starter->corpus->counts;
	const wete_inheritance *old = self->old;
	float *excess = WETE_NEW0(heap, float, counts->n_columns + old->components);
	float *founders = excess + counts->n_columns;
	float words = 0;

	for (size_t i = 0; i < n; i++)
	{
		uint32_t d = self->rows[members[i]];
		wete_sparse row = wete_row(counts, d);

		wete_poll(i);
		if (old->component_of[d] != WETE_NONE)
			founders[old->component_of[d]] += old->stands_for[d];
		for (size_t j = 0; j < row.n; j++)
			excess[row.index[j]] += all / (float) n;
		words += (float) row.n * all / (float) n;
	}
	for (uint32_t v = 0; v < counts->n_columns; v++)
	{
		float lack =
			excess[v] - words * use_by_founders(&old->fit, v, founders, all);

		excess[v] =
			lack > UNEXPLAINED * sqrtf(excess[v]) ? lack / excess[v] : 0;
	}
	return excess;
}

/* Put first the members whose words are least like those of its founders. */
static void
sort_by_novelty(const judge *self, uint32_t *members, size_t n, float founders)
{
	wete_heap *heap = self->starter->job->heap;
	float *excess = local_excess(self, members, n, founders);
	float *novelty =
		wete_measure_novelty(self->starter, excess, self->graph, self->rows, 1);
	wete_keyed *order = WETE_NEW(heap, wete_keyed, n);

	for (size_t i = 0; i < n; i++)
		order[i] =
			(wete_keyed){~(uint64_t) (novelty[members[i]] * 1e6F), members[i]};
	wete_sort(heap, order, n);
	for (size_t i = 0; i < n; i++)
		members[i] = (uint32_t) order[i].index;
	wete_free(heap, order);
	wete_free(heap, novelty);
	wete_free(heap, excess);
}

/*
 * Put first the longest end of a group that lacks founders, and return its size
 * or 0.  It must be most of what the group has gained, and mostly gain.
 */
static size_t
find_new_end(const judge *self, uint32_t *members, size_t n)
{
	census whole = count(self, members, n, self->inside);
	float density = whole.founders / whole.rows;
	float most = fmaxf(density - THINNER, density / 3);
	float gain = whole.rows - whole.founders;

	if (self->old->fit.uses == NULL || whole.founders == 0)
		return 0;
	sort_by_novelty(self, members, n, whole.founders);
	for (size_t tenths = 9; tenths > 1; tenths--)
	{
		size_t size = n * tenths / 10;
		census own = count(self, members, size, self->inside);
		float share = own.rows / whole.rows;
		float lack = (share * whole.witnesses - own.witnesses) /
					 sqrtf(whole.witnesses * share * (1 - share) + 0.25F);

		if (lack > BARE && own.founders < most * own.rows &&
			2 * (own.rows - own.founders) > gain && 2 * gain > own.rows &&
			topic_taken(self, members, size) == WETE_NONE)
			return size;
	}
	return 0;
}

size_t
wete_accept_themes(const wete_starter *starter, const wete_inheritance *old,
				   const wete_matrix *graph, const uint32_t *rows,
				   const bool *gone, const wete_matrix *groups,
				   uint32_t *component_of)
{
	wete_heap *heap = starter->job->heap;
	judge self = {starter,
				  old,
				  graph,
				  rows,
				  gone,
				  WETE_NEW(heap, census, old->topics),
				  WETE_NEW(heap, census, old->topics),
				  WETE_NEW0(heap, float, old->topics)};
	size_t n_new = 0;

	count(&self, NULL, graph->n_rows, self.all);
	for (size_t c = 0; c < old->components; c++)
		self.expected[old->topic_of[c]] +=
			(float) wete_usual_size(old, c, graph->n_rows);
	for (size_t g = 0; g < groups->n_rows && n_new < old->most_new; g++)
	{
		uint32_t *members = groups->column + groups->start[g];
		size_t n = wete_row(groups, g).n;
		uint32_t taken = topic_taken(&self, members, n);

		for (size_t i = 0; i < n; i++)
			old->explained[rows[members[i]]] = true;
		if (taken != WETE_NONE && old->labelled[taken])
			continue;
		if (taken != WETE_NONE || is_mostly_old(&self, members, n))
			n = find_new_end(&self, members, n);
		n = spare_fringe(&self, members, n);
		for (size_t i = 0; i < n; i++)
			component_of[members[i]] = (uint32_t) (old->components + n_new);
		n_new += n > 0;
	}
	wete_free(heap, self.all);
	wete_free(heap, self.inside);
	wete_free(heap, self.expected);
	return n_new;
}
