/*
 * model.c
 *		A model's tables in memory.
 */
#include "base/hash.h"
#include "model/model.h"

uint32_t
wete_topic_with_id(const wete_model *model, uint32_t id)
{
	size_t low = 0;

	for (size_t high = model->shape.n_topics; low + 1 < high;)
	{
		size_t middle = (low + high) / 2;

		if (wete_id_of(model, middle) <= id)
			low = middle;
		else
			high = middle;
	}
	return wete_id_of(model, low) == id ? (uint32_t) low : WETE_NONE;
}

uint32_t
wete_topic_of_category(const wete_model *model, wete_string name)
{
	const wete_category *category =
		wete_find_category(&model->teaching, wete_category_lesson(name));

	return category ? model->topic_of[category->component] : WETE_NONE;
}

void
wete_set_ids(wete_model *model, uint32_t *ids, uint32_t n_ids)
{
	bool has_gaps = n_ids > model->shape.n_topics;

	model->ids = has_gaps ? ids : NULL;
	model->n_ids = has_gaps ? n_ids : 0;
	model->editions.implied &= !has_gaps;
}

uint64_t
wete_lineage(const wete_model *model)
{
	/* An extension may keep the vectors, so it is told by its past. */
	uint64_t past[] = {model->parent, model->past.age.digest,
					   model->shape.n_words};

	return XXH3_64bits_withSeed(
		model->component_vectors,
		(size_t) model->shape.n_components * model->shape.dimensions *
			sizeof(float),
		model->past.age.rows > 0 ? XXH3_64bits(past, sizeof(past)) : 0);
}

void
wete_group_components(wete_heap *heap, wete_model *model)
{
	const float least = 1e-20F; /* so that a topic of no share has a mix too */
	const wete_shape *shape = &model->shape;
	size_t dimensions = shape->dimensions;

	model->derived.share = WETE_NEW0(heap, float, shape->n_topics);
	model->derived.mix = WETE_NEW(heap, float, shape->n_components);
	model->derived.topic_vectors =
		WETE_NEW0(heap, float, shape->n_topics *dimensions);
	for (size_t c = 0; c < shape->n_components; c++)
		model->derived.share[model->topic_of[c]] +=
			model->component_share[c] + least;
	for (size_t c = 0; c < shape->n_components; c++)
	{
		size_t topic = model->topic_of[c];

		model->derived.mix[c] =
			(model->component_share[c] + least) / model->derived.share[topic];
		for (size_t h = 0; h < dimensions; h++)
			model->derived.topic_vectors[topic * dimensions + h] +=
				model->derived.mix[c] *
				model->component_vectors[c * dimensions + h];
	}
}

void
wete_model_prepare(wete_heap *heap, wete_model *model,
				   const wete_kernels *kernels)
{
	const wete_shape *shape = &model->shape;
	size_t width = wete_padded(shape->n_components);

	if (model->vocabulary.terms.slots == NULL)
		wete_lexicon_index(heap, &model->vocabulary.terms);
	wete_index_glossary(heap, &model->vocabulary.glossary);
	wete_group_components(heap, model);
	model->kernels = kernels->scoring;
	model->derived.component_columns =
		WETE_NEW0(heap, float, width * shape->dimensions);
	for (size_t k = 0; k < shape->n_components; k++)
		for (size_t h = 0; h < shape->dimensions; h++)
			model->derived.component_columns[h * width + k] =
				model->component_vectors[k * shape->dimensions + h];
	model->derived.inverse_z = WETE_NEW0(heap, float, width);
	for (size_t k = 0; model->z != NULL && k < shape->n_components; k++)
		model->derived.inverse_z[k] = 1 / model->z[k];

	model->heap = heap;
	model->cache =
		(wete_row_cache){.row_of = WETE_NEW0(heap, uint32_t, shape->n_words)};
}
