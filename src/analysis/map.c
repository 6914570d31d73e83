/*
 * map.c
 *		The shared space drawn on a plane.
 *
 * layout.c places the topics.  Their words go round them, nearer for a closer
 * vector and on the side of the other topics that the word is also close to.
 * Laying out words and topics together would not keep a word beside its topic.
 */
#include <string.h>

#include "analysis/analysis.h"
#include "base/random.h"

/*
 * Comparing each word with each topic takes time as the square of the topics.
 * Past this many, a word leans toward none.
 */
#define FEW_TOPICS 300

/* Enough for a rough start, which the layout then refines. */
#define POWER_STEPS 20

/*
 * Each vector's coordinate along the direction in which they vary most, by the
 * power method.  That direction is then taken out of them.
 */
static void
take_widest(const wete_kernels *kernels, float *vectors, size_t n, size_t width,
			float *direction, float *along)
{
	for (uint32_t k = 0; k < n; k++)
		along[k] = wete_uniform(k, 0) - 0.5F;
	for (int step = 0; step < POWER_STEPS; step++)
	{
		float mean = 0;

		wete_check_interrupts();
		for (size_t k = 0; k < n; k++)
			mean += along[k] / (float) n;
		for (size_t k = 0; k < n; k++)
			along[k] -= mean;
		memset(direction, 0, width * sizeof(float));
		kernels->combine(direction, width, vectors, width, along, n);
		wete_set_length(kernels, direction, width, 1);
		for (size_t k = 0; k < n; k++)
			along[k] = kernels->dot(vectors + k * width, direction, width);
	}
	for (size_t k = 0; k < n; k++)
		for (size_t h = 0; h < width; h++)
			vectors[k * width + h] -= along[k] * direction[h];
}

/* They start at their first two principal components. */
wete_point *
wete_place_topics(wete_heap *heap, const wete_model *model)
{
	size_t n = model->shape.n_topics;
	size_t width = wete_padded(model->shape.dimensions);
	wete_point *points = WETE_NEW(heap, wete_point, n);
	float *vectors = WETE_NEW0(heap, float, 2 * n * width + width + 2 * n);
	float *rest = vectors + n * width;
	float *direction = rest + n * width;
	float *along = direction + width;

	for (size_t k = 0; k < n; k++)
		wete_set_length(model->kernels,
						memcpy(vectors + k * width, wete_topic_vector(model, k),
							   model->shape.dimensions * sizeof(float)),
						width, 1);
	memcpy(rest, vectors, n * width * sizeof(float));
	take_widest(model->kernels, rest, n, width, direction, along);
	take_widest(model->kernels, rest, n, width, direction, along + n);
	for (size_t k = 0; k < n; k++)
		points[k] = (wete_point){along[k], along[n + k]};
	wete_frame_points(points, n);
	wete_lay_out(heap, model->kernels, vectors, width, points, n);
	wete_free(heap, vectors);
	return points;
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
