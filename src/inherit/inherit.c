/*
 * inherit.c
 *		The clusters of a retraining, which are the old model's wherever they
 *		can be.
 *
 * Each document starts in the component that the old model gives it.  Those
 * with few documents left are dropped, new themes take their own, and topics
 * are split as asked.  Until the end, new components are numbered after the
 * old.
 */
#include <string.h>

#include "base/sort.h"
#include "inherit/inherit.h"

/*
 * A theme that has gone still draws some strays.  So a component is dropped if
 * it has under this part of its old share, and its documents do not keep
 * together: under the second share of their links stay inside it.  Strays have
 * few such links, and the rows of a theme that is only smaller have most.
 */
#define SHRUNK 0.4
#define TOGETHER 0.45

/*
 * A large new theme becomes several topics of the usual size, but none for less
 * than this share of the rows.  So a theme at 5% stays whole, however small the
 * other topics are.
 */
#define LEAST_PART 0.07

/*
 * The topics are grouped afresh if a training would have this many times more.
 * For fewer, the gain is not worth moving so many rows.
 */
#define FAR_MORE 1.5

/* Shares of fewer rows than this cannot show that a theme has gone. */
#define FEWEST_MISSED 2

typedef struct heirs
{
	const wete_starter *starter;
	const wete_inheritance *old;
	wete_points points;
	wete_matrix graph;
	uint32_t *component_of; /* each point's, or WETE_NONE */
	size_t n_components;
	uint32_t *heir_of; /* by component, as in wete_start */
	bool *lasts; /* by old component: it stays, even if it ends with no point */
	size_t first_part; /* the components of split topics start here */
} heirs;

/*
 * Scoring gives some components far fewer rows than they were learnt from, from
 * the first day.  So it must also have lost the words of the rows that it had.
 */
bool
wete_has_shrunk(const wete_inheritance *old, size_t component, wete_extent own,
				wete_extent all)
{
	double usual = wete_usual_size(old, component, (size_t) all.points);

	if (old->labelled[old->topic_of[component]] ||
		(old->words != NULL &&
		 own.words > SHRUNK * old->words[component] *
						 fmin(all.words / fmax(old->all_words, 1), 1)))
		return false;
	return own.points <= SHRUNK * usual &&
		   (usual >= FEWEST_MISSED || old->founders[component] < FEWEST_MISSED);
}

void
wete_no_topic_fits(void)
{
	wete_raise(WETE_BAD_ARGUMENT,
			   "the model has no topic for any of these rows",
			   "They share no word with it, and no new topic may be added or "
			   "none was found.",
			   "Train a new model with wete_train().");
}

/* Look at the components of all the topics, or only of these. */
static void
drop_deserted(heirs *self, const uint32_t *rows, const bool *topics)
{
	const wete_inheritance *old = self->old;
	size_t n = self->points.n;
	struct
	{
		wete_extent size;
		double links;
		double inside;
		bool deserted;
	} *sums = wete_alloc0(self->starter->job->heap, self->n_components,
						  sizeof(*sums));
	wete_extent all = {(double) n, 0};
	size_t largest = 0;

	for (size_t i = 0; i < n; i++)
	{
		wete_sparse links = wete_row(&self->graph, i);
		uint32_t c = self->component_of[i];
		double words =
			(double) wete_row(&self->starter->corpus->counts, rows[i]).n;

		wete_poll(i);
		all.words += words;
		if (c == WETE_NONE)
			continue;
		sums[c].size.words += words;
		if (++sums[c].size.points > sums[largest].size.points)
			largest = c;
		for (size_t j = 1; j < links.n; j++)
		{
			sums[c].links += links.value[j];
			sums[c].inside +=
				self->component_of[links.index[j]] == c ? links.value[j] : 0;
		}
	}
	for (size_t c = 0; c < old->components; c++)
		sums[c].deserted = c != largest &&
						   (topics == NULL || topics[old->topic_of[c]]) &&
						   sums[c].inside < TOGETHER * sums[c].links &&
						   wete_has_shrunk(old, c, sums[c].size, all);
	for (size_t i = 0; i < n; i++)
		if (self->component_of[i] != WETE_NONE &&
			sums[self->component_of[i]].deserted)
			self->component_of[i] = WETE_NONE;
	for (size_t c = 0; c < old->components; c++)
		if (topics == NULL || topics[old->topic_of[c]])
			self->lasts[c] = old->parts[old->topic_of[c]] == 0 &&
							 !sums[c].deserted &&
							 (sums[c].size.points > 0 ||
							  !wete_has_shrunk(old, c, sums[c].size, all));
	wete_free(self->starter->job->heap, sums);
}

/* The component that most of a point's links lead to, or WETE_NONE. */
static uint32_t
commonest_neighbour(const heirs *self, size_t i, const uint32_t *component_of,
					float *votes)
{
	wete_sparse links = wete_row(&self->graph, i);
	wete_scored best = {WETE_NONE, 0};

	for (size_t j = 0; j < links.n; j++)
	{
		uint32_t c = component_of[links.index[j]];

		if (c == WETE_NONE)
			continue;
		votes[c] += links.value[j];
		if (votes[c] > best.score)
			best = (wete_scored){c, votes[c]};
	}
	for (size_t j = 0; j < links.n; j++)
		if (component_of[links.index[j]] != WETE_NONE)
			votes[component_of[links.index[j]]] = 0;
	return best.id;
}

/* The points that have no component follow their neighbours. */
static void
follow_neighbours(heirs *self)
{
	wete_heap *heap = self->starter->job->heap;
	size_t n = self->points.n;
	uint32_t *before = memcpy(WETE_NEW(heap, uint32_t, n), self->component_of,
							  n * sizeof(uint32_t));
	float *votes = WETE_NEW0(heap, float, self->n_components);

	for (size_t i = 0; i < n; i++)
	{
		wete_poll(i);
		if (before[i] == WETE_NONE)
			self->component_of[i] = commonest_neighbour(self, i, before, votes);
	}
	wete_free(heap, before);
	wete_free(heap, votes);
}

/*
 * Whatever is still left over goes to the component of the nearest of a few
 * other points.
 */
static void
place_strays(heirs *self)
{
	const size_t looked_at = 256;
	wete_points points = self->points;

	for (size_t i = 0; i < points.n; i++)
	{
		wete_scored best = {WETE_NONE, -2};

		if (self->component_of[i] != WETE_NONE)
			continue;
		wete_check_interrupts();
		for (size_t j = 0, seen = 0; j < points.n && seen < looked_at; j++)
		{
			float cosine;

			if (self->component_of[j] == WETE_NONE)
				continue;
			seen++;
			cosine = self->starter->job->kernels->dot(wete_point_at(points, i),
													  wete_point_at(points, j),
													  points.width);
			if (cosine > best.score)
				best = (wete_scored){self->component_of[j], cosine};
		}
		if (best.id == WETE_NONE)
			wete_no_topic_fits();
		self->component_of[i] = best.id;
	}
}

/*
 * The components of a topic give way to new ones.  Returns the largest of
 * those.
 */
static size_t
split_topic(heirs *self, uint32_t topic, size_t parts)
{
	const wete_starter *starter = self->starter;
	wete_heap *heap = starter->job->heap;
	uint32_t *members = WETE_NEW(heap, uint32_t, 2 * self->points.n + parts);
	uint32_t *part_of = members + self->points.n;
	uint32_t *sizes =
		memset(part_of + self->points.n, 0, parts * sizeof(uint32_t));
	size_t n = 0;
	size_t largest = 0;

	for (uint32_t i = 0; i < self->points.n; i++)
		if (self->heir_of[self->component_of[i]] == topic)
			members[n++] = i;
	if (n < parts)
		wete_raise(
			WETE_BAD_ARGUMENT, "a topic has too few rows to split",
			WETE_FORMAT("It has %zu, and %zu parts were asked for.", n, parts),
			"Ask for fewer parts.");
	wete_divide_points(starter, self->points, members, n, parts, part_of);

	for (size_t i = 0; i < n; i++)
	{
		self->component_of[members[i]] =
			(uint32_t) self->n_components + part_of[i];
		largest = ++sizes[part_of[i]] > sizes[largest] ? part_of[i] : largest;
	}
	largest += self->n_components;
	self->n_components += parts;
	wete_free(heap, members);
	return largest;
}

static void
split_large_themes(heirs *self)
{
	const wete_inheritance *old = self->old;
	double part = WETE_MAX(1 / (double) old->topics, LEAST_PART) *
				  (double) self->points.n;
	size_t end = self->n_components;
	size_t spare = old->most_new - (end - old->components);

	for (size_t c = old->components; c < end; c++)
	{
		size_t size = 0;
		size_t parts;

		wete_check_interrupts();
		for (size_t i = 0; i < self->points.n; i++)
			size += self->component_of[i] == c;
		parts = WETE_MIN((size_t) ((double) size / WETE_MAX(part, 1) + 0.25),
						 spare + 1);
		if (parts < 2)
			continue;

		/* For the moment, it is the heir of a topic that no other has. */
		self->heir_of[c] = (uint32_t) old->topics;
		split_topic(self, self->heir_of[c], parts);
		self->heir_of[c] = WETE_NONE;
		spare -= parts - 1;
	}
}

/*
 * The share of each old topic's rows that stay in it.  Most rows of a new theme
 * were never the topic's, so those count only by the founders they stand for.
 */
static float *
measure_staying(const heirs *self, const uint32_t *rows)
{
	wete_heap *heap = self->starter->job->heap;
	const wete_inheritance *old = self->old;
	float *stayed = WETE_NEW(heap, float, old->topics);
	struct
	{
		float rows;
		float rows_kept;
		float founders;
		float founders_taken;
	} *sums = wete_alloc0(heap, old->topics, sizeof(*sums));

	for (size_t i = 0; i < self->points.n; i++)
	{
		uint32_t c = self->component_of[i];
		uint32_t topic;

		if (old->component_of[rows[i]] == WETE_NONE)
			continue;
		topic = old->topic_of[old->component_of[rows[i]]];
		sums[topic].founders += old->stands_for[rows[i]];
		if (c >= old->components && c < self->first_part)
			sums[topic].founders_taken += old->stands_for[rows[i]];
		else
			sums[topic].rows++;
		sums[topic].rows_kept += self->heir_of[c] == topic ? 1 : 0;
	}
	for (size_t k = 0; k < old->topics; k++)
		stayed[k] = (sums[k].rows > 0 ? sums[k].rows_kept / sums[k].rows : 1) *
					(1 - sums[k].founders_taken / fmaxf(sums[k].founders, 1));
	wete_free(heap, sums);
	return stayed;
}

/*
 * Number the components that have documents or that last, in the order of their
 * topics.
 */
static void
renumber(heirs *self, const uint32_t *rows, wete_start *start)
{
	wete_heap *heap = self->starter->job->heap;
	const wete_inheritance *old = self->old;
	wete_keyed *order = WETE_NEW(heap, wete_keyed, self->n_components);
	uint32_t *number = WETE_NEW0(heap, uint32_t, self->n_components);
	float *stayed = measure_staying(self, rows);
	size_t n = 0;

	for (size_t i = 0; i < self->points.n; i++)
		number[self->component_of[i]]++;
	for (size_t c = 0; c < self->n_components; c++)
		if (number[c] > 0 || (c < old->components && self->lasts[c]))
			order[n++] = (wete_keyed){(uint64_t) self->heir_of[c] << 32 | c, c};
	wete_sort(heap, order, n);
	start->components = n;
	start->heir_of = WETE_NEW(heap, uint32_t, n);
	start->origin = WETE_NEW(heap, uint32_t, n);
	start->stayed = WETE_NEW(heap, float, n);
	for (uint32_t c = 0; c < n; c++)
	{
		uint32_t was = (uint32_t) order[c].index;
		uint32_t topic = start->heir_of[c] = self->heir_of[was];

		number[was] = c;
		start->origin[c] = was < old->components	? was
						   : was < self->first_part ? WETE_NEW_THEME
													: WETE_NEW_PART;
		start->stayed[c] = topic == WETE_NONE ? 0 : stayed[topic];
	}
	for (size_t i = 0; i < self->points.n; i++)
		self->component_of[i] = number[self->component_of[i]];
	wete_free(heap, order);
	wete_free(heap, number);
	wete_free(heap, stayed);
}

void
wete_inherit(const wete_starter *starter, const wete_inheritance *old,
			 wete_points points, const wete_matrix *graph, const uint32_t *rows,
			 wete_tagging fresh, size_t n_fresh, uint32_t *component_of,
			 wete_start *start)
{
	heirs self = {starter,
				  old,
				  points,
				  *graph,
				  component_of,
				  old->components,
				  WETE_NEW(starter->job->heap, uint32_t, 2 * start->components),
				  WETE_NEW(starter->job->heap, bool, old->components),
				  0};
	const bool *gone = wete_find_gone(starter, old, rows, points.n);
	wete_matrix themes;

	for (size_t c = 0; c < 2 * start->components; c++)
		self.heir_of[c] = c < old->components ? old->topic_of[c] : WETE_NONE;
	for (size_t i = 0; i < points.n; i++)
		component_of[i] = old->component_of[rows[i]];
	drop_deserted(&self, rows, NULL);
	themes = wete_find_themes(starter, old->excess, graph, rows);
	self.n_components += wete_accept_themes(starter, old, graph, rows, gone,
											&themes, component_of);
	wete_free_matrix(starter->job->heap, &themes);
	drop_deserted(&self, rows, gone);
	follow_neighbours(&self);
	place_strays(&self);
	split_large_themes(&self);
	self.first_part = self.n_components;
	start->regrouped = n_fresh > 0 && (old->is_blank ||
									   (double) n_fresh >=
										   FAR_MORE * (double) old->components);
	if (start->regrouped)
	{
		wete_regroup(starter, old, fresh, n_fresh, self.first_part,
					 component_of, self.heir_of, self.lasts);
		self.n_components += n_fresh;
	}
	for (uint32_t topic = 0; topic < old->topics; topic++)
		if (old->parts[topic] > 1)
			self.heir_of[split_topic(&self, topic, old->parts[topic])] = topic;
	renumber(&self, rows, start);
	wete_free(starter->job->heap, self.heir_of);
}
