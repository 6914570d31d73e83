/*
 * map.c
 *		The shared space drawn on a plane.
 *
 * t-SNE places the topics.  Their words go round them, nearer for a closer
 * vector and on the side of the other topics that the word is also close to.
 * Laying out words and topics together would not keep a word beside its topic.
 *
 * A stored model's map must stay as people have seen it, so the constants of
 * t-SNE are fixed.
 */
#include <string.h>

#include "analysis/analysis.h"
#include "base/random.h"

/*
 * Comparing every pair takes time as the square of the topics.  Past this many,
 * layout.c places them, and a word leans toward none.
 */
#define FEW_TOPICS 300

/* As in Barnes-Hut t-SNE, a point heeds three times its perplexity of others.
 */
#define NEIGHBOURS 30
#define PERPLEXITY 10.0F

/* The first iterations pull harder, so that groups form before they spread. */
#define ITERATIONS 500
#define EARLY_ITERATIONS 120
#define EARLY_EXAGGERATION 4.0F

typedef struct layout
{
	size_t n;
	wete_best *neighbours; /* their scores are probabilities */
	wete_point *points;
	wete_point *velocity;
	wete_point *pull;
	wete_point *push;
} layout;

/* Turn cosines, the largest first, into probabilities of a given perplexity. */
static void
calibrate(wete_best *near, float perplexity)
{
	float weights[NEIGHBOURS];
	float low = 0;
	float high = 1000;
	float sum = 0;

	for (int i = 0; i < 30; i++)
	{
		float sharpness = (low + high) / 2;
		float moment = 0;

		sum = 0;
		for (size_t j = 0; j < near->n; j++)
		{
			float cost =
				sharpness * (near->items[0].score - near->items[j].score);

			weights[j] = expf(-cost);
			sum += weights[j];
			moment += weights[j] * cost;
		}
		*(logf(sum) + moment / sum > logf(perplexity) ? &low : &high) =
			sharpness;
	}
	for (size_t j = 0; j < near->n; j++)
		near->items[j].score = weights[j] / sum;
}

static wete_best
neighbours_of(wete_heap *heap, const wete_model *model, size_t topic)
{
	size_t topics = model->shape.n_topics;
	wete_best near = wete_best_create(heap, NEIGHBOURS);

	wete_check_interrupts();
	for (size_t other = 0; other < topics; other++)
		if (other != topic)
			wete_best_offer(&near, other,
							wete_topic_similarity(model, topic, other));
	wete_best_sort(&near);
	calibrate(&near, fminf(PERPLEXITY, 1 + (float) topics / 4));
	return near;
}

/* Add weight times (a - b) to a's force, and take it from b's. */
static inline void
exert(wete_point *forces, size_t a, size_t b, wete_point gap, float weight)
{
	forces[a].x += weight * gap.x;
	forces[a].y += weight * gap.y;
	forces[b].x -= weight * gap.x;
	forces[b].y -= weight * gap.y;
}

/* Student's t kernel, and the gap from b to a. */
static inline float
closeness(const wete_point *points, size_t a, size_t b, wete_point *gap)
{
	*gap = (wete_point){points[a].x - points[b].x, points[a].y - points[b].y};
	return 1 / (1 + gap->x * gap->x + gap->y * gap->y);
}

static void
descend(layout *self, float exaggeration)
{
	const float rate = 0.5F / exaggeration;
	const float momentum = 0.8F;
	double total = 0;
	float spread;
	wete_point gap;

	memset(self->pull, 0, self->n * sizeof(wete_point));
	memset(self->push, 0, self->n * sizeof(wete_point));
	for (size_t a = 0; a < self->n; a++)
	{
		wete_check_interrupts();
		for (size_t j = 0; j < self->neighbours[a].n; j++)
		{
			wete_scored near = self->neighbours[a].items[j];
			float q = closeness(self->points, a, near.id, &gap);

			exert(self->pull, a, near.id, gap,
				  exaggeration * near.score * q / 2);
		}
		for (size_t b = 0; b < a; b++)
		{
			float q = closeness(self->points, a, b, &gap);

			exert(self->push, a, b, gap, q * q);
			total += 2 * q;
		}
	}
	spread = (float) ((double) self->n / total);
	for (size_t a = 0; a < self->n; a++)
	{
		wete_point *v = &self->velocity[a];

		v->x = momentum * v->x +
			   rate * (spread * self->push[a].x - self->pull[a].x);
		v->y = momentum * v->y +
			   rate * (spread * self->push[a].y - self->pull[a].y);
		self->points[a].x += v->x;
		self->points[a].y += v->y;
	}
}

/* They start at two of their vectors' dimensions. */
static void
place_many(wete_heap *heap, const wete_model *model, wete_point *points)
{
	size_t n = model->shape.n_topics;
	size_t width = wete_padded(model->shape.dimensions);
	float *vectors = WETE_NEW0(heap, float, n *width);

	for (size_t k = 0; k < n; k++)
	{
		float *own = memcpy(vectors + k * width, wete_topic_vector(model, k),
							model->shape.dimensions * sizeof(float));

		wete_set_length(model->kernels, own, width, 1);
		points[k] = (wete_point){own[1], own[2]};
	}
	wete_frame_points(points, n);
	wete_lay_out(heap, model->kernels, vectors, width, points, n);
	wete_free(heap, vectors);
}

wete_point *
wete_place_topics(wete_heap *heap, const wete_model *model)
{
	size_t n = model->shape.n_topics;
	wete_point *space = WETE_NEW0(heap, wete_point, 4 * n);
	layout self = {n,
				   WETE_NEW(heap, wete_best, n),
				   space,
				   space + n,
				   space + 2 * n,
				   space + 3 * n};

	if (n > FEW_TOPICS)
		place_many(heap, model, self.points);
	if (n == 1 || n > FEW_TOPICS)
		return self.points;
	for (uint32_t k = 0; k < n; k++)
	{
		self.neighbours[k] = neighbours_of(heap, model, k);
		self.points[k] = (wete_point){wete_uniform(k, 0), wete_uniform(k, 1)};
	}

	/* With few topics, exaggerating would draw them all to one point. */
	for (int i = 0; i < ITERATIONS; i++)
		descend(&self, i < EARLY_ITERATIONS && n > NEIGHBOURS
						   ? EARLY_EXAGGERATION
						   : 1);
	wete_frame_points(self.points, n);
	return self.points;
}

wete_point *
wete_place_words(wete_heap *heap, const wete_model *model,
				 const wete_point *topics, size_t topic, const wete_best *words)
{
	const float golden_angle = 2.39996F;
	size_t n = model->shape.dimensions;
	float reach = fminf(0.2F, 0.5F / sqrtf((float) model->shape.n_topics));
	wete_point *points = WETE_NEW(heap, wete_point, words->n);
	float *vector = WETE_NEW(heap, float, n);
	bool are_few = model->shape.n_topics <= FEW_TOPICS;

	for (size_t i = 0; i < words->n; i++)
	{
		/*
		 * Each rank turns a step round the circle, so that similar words do not
		 * overlap.
		 */
		wete_point side = {cosf(golden_angle * (float) i),
						   sinf(golden_angle * (float) i)};
		float radius = reach;
		float angle;

		wete_check_interrupts();
		wete_word_vector(model, words->items[i].id, vector);
		for (size_t k = are_few ? 0 : topic;
			 k < (are_few ? model->shape.n_topics : topic + 1); k++)
		{
			float cosine =
				fmaxf(0, wete_cosine(model->kernels, vector,
									 wete_topic_vector(model, k), n));
			float toward = cosine * cosine /
						   (hypotf(topics[k].x - topics[topic].x,
								   topics[k].y - topics[topic].y) +
							1e-6F);

			side.x += toward * (topics[k].x - topics[topic].x);
			side.y += toward * (topics[k].y - topics[topic].y);
			if (k == topic)
				radius *= 1 - 0.6F * cosine;
		}
		angle = atan2f(side.y, side.x);
		points[i] = (wete_point){topics[topic].x + radius * cosf(angle),
								 topics[topic].y + radius * sinf(angle)};
	}
	wete_free(heap, vector);
	return points;
}
