/*
 * guess.c
 *		Guessing the category of every row from a few examples.
 *
 * No one of the judges is best.  So the examples are hidden in turn, and the
 * judges are weighed by how well they find those again.
 */
#include <string.h>

#include "model/infer.h"
#include "teach/judges.h"

/*
 * The model that learns the guesses is right more often than they are, as it
 * evens out their errors.  So they are made this much bolder than the tests
 * allow, which brings its confidence to its accuracy.
 */
#define BOLDNESS 1.3F

/*
 * Examples are hidden a fifth at a time, until so many have been that the
 * accuracy is known within about two points.
 */
#define FOLDS 5
#define ENOUGH_HIDDEN 800

/* With under this part of the rows left to guess, guesses are not tested. */
#define FEW_UNKNOWN 0.2

/* A component with no category is known by at least so many of its points. */
#define FEWEST_STAND_INS 8

/*
 * One row in so many is withheld, up to a number that settles the accuracy
 * within a point.  A component keeps its first few, or it might have none.
 */
#define WITHHELD_PERIOD 8
#define MOST_WITHHELD 1500
#define NEVER_WITHHELD 8

/*
 * Taken off the score of a component with no example, which leaves no chance.
 */
#define RULED_OUT 1e4F

/* Show the judges the examples, but for those of one fold. */
static void
show_examples(wete_panel *self, const uint32_t *given, const uint32_t *rows,
			  const uint8_t *fold_of, int hidden)
{
	memset(self->sizes, 0, wete_padded(self->components) * sizeof(float));
	self->n_examples = 0;
	for (uint32_t i = 0; i < self->points.n; i++)
	{
		self->given[i] = fold_of[i] == hidden ? WETE_NONE : given[i];
		if (self->given[i] == WETE_NONE ||
			self->starter->corpus->copies[rows[i]] == 0)
			continue;
		self->examples[self->n_examples++] = i;
		self->sizes[given[i]]++;
	}
}

/*
 * Each component's examples take turns, and a copy goes with its original.  An
 * only example could not be found again, so it has fold FOLDS, like other rows.
 */
static uint8_t *
deal_folds(const wete_starter *starter, const uint32_t *given,
		   wete_tagging points, size_t components)
{
	wete_heap *heap = starter->job->heap;
	const float *copies = starter->corpus->copies;
	uint8_t *fold_of = WETE_NEW(heap, uint8_t, points.n);
	uint32_t *sizes = WETE_NEW0(heap, uint32_t, 2 * components);
	uint32_t *turns = sizes + components;

	for (size_t i = 0; i < points.n; i++)
		if (given[i] != WETE_NONE)
			sizes[given[i]] += copies[points.rows[i]] > 0;
	for (size_t i = 0; i < points.n; i++)
		if (given[i] == WETE_NONE || sizes[given[i]] < 2)
			fold_of[i] = FOLDS;
		else if (i > 0 && copies[points.rows[i]] == 0)
			fold_of[i] = fold_of[i - 1];
		else
			fold_of[i] = (given[i] + turns[given[i]]++) % FOLDS;
	wete_free(heap, sizes);
	return fold_of;
}

/* Give some of its points as examples to each component that no class names. */
static void
add_stand_ins(const wete_starter *starter, const wete_course *course,
			  uint32_t *given, wete_tagging clusters, size_t components)
{
	wete_heap *heap = starter->job->heap;
	size_t *wanted = WETE_NEW0(heap, size_t, components);
	size_t usual = 0;

	for (size_t i = 0; i < clusters.n; i++)
	{
		usual += given[i] != WETE_NONE;
		if (given[i] == WETE_NONE && clusters.components[i] != WETE_NONE)
			wanted[clusters.components[i]]++;
	}
	usual =
		WETE_MAX(usual / WETE_MAX(course->n_categories, 1), FEWEST_STAND_INS);
	for (size_t c = 0; c < components; c++)
		wanted[c] = WETE_MIN((wanted[c] + 1) / 2, usual);
	for (size_t i = 0; i < starter->corpus->lessons.list.n_categories; i++)
		wanted[course->component_of[i]] = 0;
	for (size_t i = 0; i < clusters.n; i++)
		if (given[i] == WETE_NONE && clusters.components[i] != WETE_NONE &&
			wanted[clusters.components[i]] > 0)
			wanted[given[i] = clusters.components[i]]--;
	wete_free(heap, wanted);
}

static void
weigh_judges(wete_panel *self, wete_course *course, const uint32_t *given,
			 const uint8_t *fold_of, float *weights)
{
	const wete_job *job = self->starter->job;
	const wete_corpus *corpus = self->starter->corpus;
	const uint32_t *rows = course->points.rows;
	size_t width = wete_padded(self->components);
	uint32_t *hidden = WETE_NEW(job->heap, uint32_t, self->points.n);
	wete_trial trial = {0, self->components, WETE_JUDGES, .targets = 0};

	for (int fold = 0; fold < FOLDS && trial.n < ENOUGH_HIDDEN; fold++)
	{
		size_t first = trial.n;

		for (uint32_t i = 0; i < self->points.n; i++)
			if (fold_of[i] == fold && corpus->copies[rows[i]] > 0)
				hidden[trial.n++] = i;
		show_examples(self, given, rows, fold_of, fold);
		for (size_t a = 0; trial.n > first && a < trial.judges; a++)
			wete_judges[a](
				self, hidden + first, trial.n - first,
				WETE_GROW(job->heap, trial.scores[a], trial.n * width) +
					first * width);
	}
	trial.targets = WETE_NEW0(job->heap, float, (trial.n + 1) * width);
	for (size_t i = 0; i < trial.n; i++)
		trial.targets[i * width + given[hidden[i]]] = 1;
	wete_fit_mix(job, &trial, weights);
	for (size_t i = 0; i < trial.n; i++)
	{
		float *chances = trial.targets + trial.n * width;

		wete_poll(i);
		wete_mix_row(job->kernels, &trial, weights, i, chances);
		wete_count_test(course, corpus, rows[hidden[i]],
						wete_largest(chances, self->components));
	}
	course->was_tested = true;
	for (size_t a = 0; a < trial.judges; a++)
		wete_free(job->heap, trial.scores[a]);
	wete_free(job->heap, trial.targets);
	wete_free(job->heap, hidden);
}

/* Fill in the course's guesses for these points. */
static void
ask_judges(const wete_panel *self, wete_course *course, const float *weights,
		   const uint32_t *asked, size_t n)
{
	const wete_job *job = self->starter->job;
	size_t width = wete_padded(self->components);
	float *scores = WETE_NEW(job->heap, float, n *width);

	for (size_t a = 0; a < WETE_JUDGES; a++)
	{
		wete_judges[a](self, asked, n, scores);
		for (size_t i = 0; i < n; i++)
			job->kernels->combine(course->guesses + asked[i] * width, width,
								  scores + i * width, width, &weights[a], 1);
	}
	for (size_t i = 0; i < n; i++)
	{
		float *guess = course->guesses + asked[i] * width;

		wete_poll(i);
		for (size_t k = 0; k < self->components; k++)
			guess[k] -= self->sizes[k] > 0 ? 0 : RULED_OUT;
		wete_softmax(job->kernels, guess, self->components);
		course->points.components[asked[i]] =
			(uint32_t) wete_largest(guess, self->components);
	}
	wete_free(job->heap, scores);
}

static void
guess(const wete_starter *starter, wete_course *course, wete_points points,
	  const wete_matrix *graph, const uint32_t *unknown, size_t n,
	  size_t components)
{
	const uint32_t *rows = course->points.rows;
	uint32_t *given = wete_given_components(starter, course, rows, points.n);
	uint8_t *fold_of = deal_folds(starter, given, course->points, components);
	float weights[WETE_JUDGES];
	wete_panel self;

	memcpy(weights, wete_usual_weights, sizeof(weights));
	add_stand_ins(starter, course, given, course->points, components);
	self = wete_convene(starter, points, graph, rows, given, components);
	if ((double) n >= FEW_UNKNOWN * (double) points.n)
		weigh_judges(&self, course, given, fold_of, weights);
	show_examples(&self, given, rows, fold_of, -1);
	for (size_t a = 0; a < WETE_JUDGES; a++)
		weights[a] *= BOLDNESS;
	ask_judges(&self, course, weights, unknown, n);
}

/* The model is tried on examples if nothing else has tested them. */
static void
withhold(const wete_starter *starter, wete_course *course,
		 const uint32_t *given, size_t components)
{
	wete_heap *heap = starter->job->heap;
	wete_tagging points = course->points;
	const float *copies = starter->corpus->copies;
	size_t period = WETE_MAX(WITHHELD_PERIOD, points.n / MOST_WITHHELD);
	size_t *seen = WETE_NEW0(heap, size_t, components);

	for (size_t i = 0; i < points.n; i++)
		if (copies[points.rows[i]] == 0)
			course->withheld[i] = i > 0 && course->withheld[i - 1];
		else if ((given[i] == WETE_NONE) == course->was_tested)
			course->withheld[i] =
				++seen[points.components[i]] > NEVER_WITHHELD &&
				seen[points.components[i]] % period == 0;
	wete_free(heap, seen);
}

void
wete_guess_categories(const wete_starter *starter, wete_course *course,
					  wete_points points, const wete_matrix *graph,
					  wete_tagging clusters, size_t components)
{
	wete_heap *heap = starter->job->heap;
	uint32_t *given =
		wete_given_components(starter, course, clusters.rows, points.n);
	uint32_t *unknown = WETE_NEW(heap, uint32_t, points.n);
	size_t n = 0;

	for (size_t g = 0; g < course->n_categories; g++)
		course->categories[g].tested = course->categories[g].right = 0;
	course->points = clusters;
	course->guesses = WETE_NEW0(heap, float, points.n *wete_padded(components));
	course->withheld = WETE_NEW0(heap, bool, points.n);
	for (uint32_t i = 0; i < points.n; i++)
		if (given[i] == WETE_NONE)
			unknown[n++] = i;
		else
			clusters.components[i] = given[i];
	if (n > 0)
	{
		wete_heap scratch = wete_begin_heap(heap);
		wete_job job = {&scratch, starter->job->pool, starter->job->kernels};
		wete_starter inner = *starter;

		inner.job = &job;
		guess(&inner, course, points, graph, unknown, n, components);
		wete_end_heap(&scratch);
	}
	withhold(starter, course, given, components);
	wete_free(heap, unknown);
	wete_free(heap, given);
}

void
wete_place_taught_landmarks(const wete_starter *starter,
							const wete_course *course, wete_points points,
							wete_start *start)
{
	wete_heap *heap = starter->job->heap;
	uint32_t *rows = WETE_NEW(heap, uint32_t, 2 * points.n);
	uint32_t *components = rows + points.n;

	points.n = 0;
	for (size_t i = 0; i < course->points.n; i++)
	{
		if (course->withheld[i])
			continue;
		wete_poll(i);
		memmove(wete_point_at(points, points.n), wete_point_at(points, i),
				points.width * sizeof(float));
		rows[points.n] = course->points.rows[i];
		components[points.n++] = course->points.components[i];
	}
	wete_place_landmarks(starter, points, rows, components, points.n, start);
	wete_free(heap, rows);
}
