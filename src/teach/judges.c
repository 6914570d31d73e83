/*
 * judges.c
 *		Several ways to guess a point's component from some examples.
 *
 * Spreading suits many narrow categories, transport a few broad ones, and a
 * plain classifier wins once there are enough examples.
 */
#include <math.h>
#include <string.h>

#include "teach/judges.h"

/*
 * A label travels so many links, and keeps this part at each.  Broad categories
 * lose half a point at ten links, and gain nothing past twenty.  Dozens of
 * categories are narrow ones, and gain nothing past the shorter way.
 */
#define LONG_WAY 16
#define SHORT_WAY 5
#define MANY_CATEGORIES 32
#define ONWARD 0.95F

/*
 * Transport sees the points after so many hops; an even number.  Short texts
 * lose a point or two with fewer, and small categories blur with more.
 */
#define SMOOTHING_HOPS 4

/* A judge has few examples, and has learnt them by then. */
#define EPOCHS 5

static void
by_spreading(const wete_panel *self, const uint32_t *asked, size_t n,
			 float *scores)
{
	const wete_job *job = self->starter->job;
	size_t width = wete_padded(self->components);
	wete_points source = {self->points.n, width,
						  WETE_NEW0(job->heap, float, self->points.n *width)};
	float *mass;

	for (const uint32_t *i = self->examples;
		 i < self->examples + self->n_examples; i++)
		wete_point_at(source, *i)[self->given[*i]] =
			1 / self->sizes[self->given[*i]];
	mass =
		wete_spread(job, &self->links, source, ONWARD,
					self->components > MANY_CATEGORIES ? SHORT_WAY : LONG_WAY);
	for (size_t i = 0; i < n; i++)
	{
		float *own = mass + asked[i] * width;
		float total = 1e-30F;

		wete_poll(i);
		for (size_t k = 0; k < width; k++)
			total += own[k];
		for (size_t k = 0; k < width; k++)
			own[k] /= total;
		wete_log_chances(job->kernels, own, self->components, source.values,
						 scores + i * width);
	}
	wete_free(job->heap, mass);
	wete_free(job->heap, source.values);
}

static void
by_transport(const wete_panel *self, const uint32_t *asked, size_t n,
			 float *scores)
{
	const wete_job *job = self->starter->job;
	size_t width = wete_padded(self->components);
	wete_points centres = wete_transport_centres(
		job, self->points, self->smooth, self->given, self->components);
	float *columns = WETE_NEW(job->heap, float, centres.width *width);

	for (size_t i = 0; i < centres.width * width; i++)
		columns[i] = wete_point_at(centres, i % width)[i / width];
	memset(scores, 0, n * width * sizeof(float));
	for (size_t i = 0; i < n; i++)
	{
		wete_check_interrupts();
		job->kernels->combine(scores + i * width, width, columns, width,
							  wete_point_at(self->smooth, asked[i]),
							  centres.width);
	}
	wete_free(job->heap, columns);
	wete_free(job->heap, centres.values);
}

static void
by_regression(const wete_panel *self, wete_inputs inputs, const uint32_t *asked,
			  size_t n, float *scores)
{
	wete_learner learner =
		wete_learner_create(self->starter, inputs, self->components);

	wete_learn(&learner, &(wete_targets){.given = self->given}, self->examples,
			   self->n_examples, EPOCHS);
	for (size_t i = 0; i < n; i++)
	{
		wete_check_interrupts();
		wete_predict(&learner, asked[i],
					 scores + i * wete_padded(self->components));
	}
	wete_learner_free(&learner);
}

static void
by_cues(const wete_panel *self, const uint32_t *asked, size_t n, float *scores)
{
	by_regression(self, (wete_inputs){.sparse = &self->cues.matrix}, asked, n,
				  scores);
}

static void
by_points(const wete_panel *self, const uint32_t *asked, size_t n,
		  float *scores)
{
	by_regression(self, (wete_inputs){.dense = self->points}, asked, n, scores);
}

/* The first two take all categories to be of one size. */
static void
by_size(const wete_panel *self, const uint32_t *asked, size_t n, float *scores)
{
	size_t width = wete_padded(self->components);

	(void) asked;
	for (size_t i = 0; i < n * width; i++)
		scores[i] = i < width ? logf(self->sizes[i] + 1) : scores[i - width];
}

const wete_judging wete_judges[] = {by_spreading, by_transport, by_cues,
									by_points, by_size};

/*
 * About what the tests find for a few broad categories, whose examples are too
 * few to say.  Transport's scores are cosines, and the others logarithms.
 */
const float wete_usual_weights[] = {0.5F, 10, 0.25F, 0.15F, 0.4F};

wete_panel
wete_convene(const wete_starter *starter, wete_points points,
			 const wete_matrix *graph, const uint32_t *rows,
			 const uint32_t *given, size_t components)
{
	wete_heap *heap = starter->job->heap;
	size_t size = points.n * points.width;
	wete_points once = {points.n, points.width, WETE_NEW(heap, float, size)};
	bool *is_example = WETE_NEW(heap, bool, points.n);
	wete_teaching own_cues = {0};
	wete_panel self = {starter,
					   components,
					   points,
					   {points.n, points.width, WETE_NEW(heap, float, size)},
					   wete_even_links(heap, graph, NULL),
					   .given = WETE_NEW(heap, uint32_t, points.n),
					   .examples = WETE_NEW(heap, uint32_t, points.n),
					   .sizes = WETE_NEW(heap, float, wete_padded(components))};

	for (int hop = 0; hop < SMOOTHING_HOPS; hop += 2)
	{
		wete_hop(starter->job, graph, hop ? self.smooth : points, once, true);
		wete_hop(starter->job, graph, once, self.smooth, true);
	}
	wete_free(heap, once.values);
	for (size_t i = 0; i < points.n; i++)
		is_example[i] = given[i] != WETE_NONE;
	wete_add_cues(starter, &own_cues, components, rows, points.n, is_example);
	self.cues = wete_read_cues(starter, &own_cues, rows, points.n);
	return self;
}
