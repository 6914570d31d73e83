/*
 * recover.c
 *		Persistent topics, as the sparse vectors in a span U.
 *
 * Each of the longest rows of U anchors one search: minimise |Uz|_1 subject to
 * h.z = 1, where h is that row at unit length.  The result is close to a topic
 * times itself, and the best k distinct such topics are kept.
 */
#include "overcomplete/moments.h"

/*
 * Several anchors lead to one topic, so there must be many to reach them all.
 */
#define ANCHORS_PER_TOPIC 8

/*
 * The search need only come near a topic, as square_root() then cleans it.  The
 * threshold is about the size of an entry of a unit vector over a topic's
 * pairs.
 */
#define ADMM_STEPS 50
#define ADMM_THRESHOLD 0.05
#define POWER_STEPS 20

/* Of a topic's largest weight: a smaller one is noise. */
#define LEAST_WEIGHT 0.02

/* The share of a candidate outside the span of the topics chosen so far. */
#define NOVEL 0.3
#define SPENT 1e-6

/* Anchors in a slice. */
#define BATCH 48

typedef struct search
{
	const wete_moments *moments;
	size_t count;
	wete_keyed *anchors; /* the row of each */
	wete_scratch scratch;

	/* A row for each anchor. */
	double *h;		   /* k */
	double *z;		   /* k; later, its topic's direction in the span */
	double *dual;	   /* D */
	float *candidates; /* n */
	double *fit;
} search;

static void
place_anchors(search *self)
{
	const wete_moments *moments = self->moments;
	wete_heap *heap = moments->job->heap;
	size_t k = moments->k;
	double *squares = WETE_NEW(heap, double, moments->n_types);

	for (size_t r = 0; r < moments->n_types; r++)
		squares[r] = wete_dot(moments->span + r * k, moments->span + r * k, k);
	self->anchors = wete_falling_order(heap, squares, moments->n_types);
	for (size_t a = 0; a < self->count; a++)
	{
		memcpy(self->h + a * k, moments->span + self->anchors[a].index * k,
			   k * sizeof(double));
		wete_normalise(self->h + a * k, k);
	}
	memcpy(self->z, self->h, self->count * k * sizeof(double));
	wete_free(heap, squares);
}

/* Uz for each anchor of a slice, in the slice's scratch space. */
static double *
expand(const search *self, wete_slice slice)
{
	size_t d = self->moments->n_types;
	size_t k = self->moments->k;
	double *vectors = wete_scratch_of(self->scratch, slice);

	wete_multiply_double(slice.end - slice.begin, d, k, 1,
						 WETE_VIEW(self->z + slice.begin * k, k),
						 WETE_FLIPPED(self->moments->span, k), 0, vectors, d);
	return vectors;
}

/* z = U'v for each anchor of a slice. */
static void
contract(const search *self, wete_slice slice, const double *vectors)
{
	size_t d = self->moments->n_types;
	size_t k = self->moments->k;

	wete_multiply_double(
		slice.end - slice.begin, k, d, 1, WETE_VIEW(vectors, d),
		WETE_VIEW(self->moments->span, k), 0, self->z + slice.begin * k, k);
}

static void
admm_step(void *arg, wete_slice slice)
{
	const search *self = arg;
	size_t d = self->moments->n_types;
	size_t k = self->moments->k;
	double *vectors = expand(self, slice);
	double *dual = self->dual + slice.begin * d;

	for (size_t i = 0; i < (slice.end - slice.begin) * d; i++)
	{
		double t = vectors[i] + dual[i];
		double capped = WETE_MIN(t, ADMM_THRESHOLD);

		dual[i] = WETE_MAX(capped, -ADMM_THRESHOLD);
		vectors[i] = t - 2 * dual[i];
	}
	contract(self, slice, vectors);
	for (size_t a = slice.begin; a < slice.end; a++)
		wete_add_scaled(self->z + a * k,
						1 - wete_dot(self->h + a * k, self->z + a * k, k),
						self->h + a * k, k);
}

/* Zero the weights at or below a floor, and scale the rest to sum to 1. */
static void
keep_above(double floor, const double *weights, size_t n, double *topic)
{
	double sum = 0;

	for (size_t i = 0; i < n; i++)
		sum += weights[i] > floor ? weights[i] : 0;
	for (size_t i = 0; i < n; i++)
		topic[i] = weights[i] > floor ? weights[i] / sum : 0;
}

/*
 * The non-negative a whose square aa' is most like a vector over the pairs,
 * by the power method.  next is scratch space.
 */
static void
square_root(const wete_moments *moments, const double *vector, wete_pair start,
			double *a, double *next)
{
	size_t n = moments->model->facts.n_words;
	double largest = 0;

	memset(a, 0, n * sizeof(double));
	a[start.low] = a[start.high] = 1;
	for (int step = 0; step < POWER_STEPS; step++)
	{
		memset(next, 0, n * sizeof(double));
		for (size_t r = 0; r < moments->n_types; r++)
		{
			wete_pair pair = wete_pair_at(&moments->types, r);
			double half = vector[r] * moments->root[r] / 2;

			next[pair.low] += half * a[pair.high];
			next[pair.high] += half * a[pair.low];
		}
		keep_above(0, next, n, a);
	}
	for (size_t i = 0; i < n; i++)
		largest = WETE_MAX(largest, a[i]);
	keep_above(LEAST_WEIGHT * largest, a, n, a);
}

/* A topic's square as a unit vector over the pairs, or zero. */
static void
square(const wete_moments *moments, const double *a, double *vector)
{
	for (size_t r = 0; r < moments->n_types; r++)
	{
		wete_pair pair = wete_pair_at(&moments->types, r);
		double chance =
			(pair.low == pair.high ? 1 : 2) * a[pair.low] * a[pair.high];

		vector[r] = moments->root[r] > 0 ? chance / moments->root[r] : 0;
	}
	wete_normalise(vector, moments->n_types);
}

static void
make_candidates(void *arg, wete_slice slice)
{
	const search *self = arg;
	const wete_moments *moments = self->moments;
	size_t n = moments->model->facts.n_words;
	size_t d = moments->n_types;
	double *vectors = expand(self, slice);
	double *topic = vectors + BATCH * d;

	for (size_t a = slice.begin; a < slice.end; a++)
	{
		double *vector = vectors + (a - slice.begin) * d;

		square_root(moments, vector,
					wete_pair_at(&moments->types, self->anchors[a].index),
					topic, topic + n);
		wete_narrow(self->candidates + a * n, topic, n);
		square(moments, topic, vector);
	}
	contract(self, slice, vectors);
	for (size_t a = slice.begin; a < slice.end; a++)
		self->fit[a] =
			pow(wete_normalise(self->z + a * moments->k, moments->k), 2);
}

/* The best fit among novel candidates, else the most novel, else WETE_NONE. */
static size_t
next_topic(const search *self)
{
	size_t k = self->moments->k;
	size_t best = WETE_NONE;
	double highest = SPENT;

	for (size_t a = 0; a < self->count; a++)
	{
		double novelty = wete_dot(self->z + a * k, self->z + a * k, k);
		double merit = novelty > NOVEL ? 1 + self->fit[a] : novelty;

		if (merit > highest)
		{
			highest = merit;
			best = a;
		}
	}
	return best;
}

static void
select_topics(const search *self, wete_persistent *model)
{
	wete_heap *heap = self->moments->job->heap;
	size_t n = model->facts.n_words;
	size_t k = self->moments->k;
	double *direction = WETE_NEW(heap, double, k);
	uint32_t found = 0;

	model->topics = WETE_TABLE(heap, float, k, n);
	model->fit = WETE_NEW(heap, float, k);
	for (size_t best; found < k && (best = next_topic(self)) != WETE_NONE;
		 found++)
	{
		wete_check_interrupts();
		memcpy(model->topics + found * n, self->candidates + best * n,
			   n * sizeof(float));
		model->fit[found] = (float) fmin(self->fit[best], 1);
		wete_normalise(
			memcpy(direction, self->z + best * k, k * sizeof(double)), k);
		for (double *e = self->z; e < self->z + self->count * k; e += k)
			wete_add_scaled(e, -wete_dot(e, direction, k), direction, k);
	}
	if (found == 0)
		wete_too_many_topics(k, "The moments hold nothing like a topic.",
							 "Train on more documents, or use wete_train().");
	model->facts.n_topics = found;
}

void
wete_recover_topics(wete_moments *moments)
{
	const wete_job *job = moments->job;
	size_t n = moments->model->facts.n_words;
	size_t d = moments->n_types;
	size_t k = moments->k;
	size_t count = WETE_MIN(d, ANCHORS_PER_TOPIC * k);
	search self = {.moments = moments,
				   .count = count,
				   .scratch = wete_scratch_create(job, BATCH * d + 2 * n),
				   .h = WETE_TABLE(job->heap, double, count, k),
				   .z = WETE_TABLE(job->heap, double, count, k),
				   .dual = WETE_TABLE0(job->heap, double, count, d),
				   .candidates = WETE_TABLE(job->heap, float, count, n),
				   .fit = WETE_NEW(job->heap, double, count)};

	place_anchors(&self);
	for (int step = 0; step < ADMM_STEPS; step++)
		wete_parallel(job->pool, count, BATCH, admm_step, &self);
	wete_parallel(job->pool, count, BATCH, make_candidates, &self);
	select_topics(&self, moments->model);
}
