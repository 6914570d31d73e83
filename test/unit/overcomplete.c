/*
 * overcomplete.c
 *		Small dictionaries and persistent models, and their use when forged.
 */
#include <assert.h>

#include "overcomplete.h"

static const wete_string no_options = {"{}", 2};

wete_dictionary *
planted_dictionary(const wete_job *job)
{
	wete_sample *sample = wete_sample_create(job->heap, 0, 250, false);
	wete_options options = {.iterations = 13, .center = true};
	wete_dictionary *dictionary;

	for (uint32_t i = 0; i < 400; i++)
	{
		float values[5] = {0};

		values[i % 5] = 1 + wete_uniform(1, i);
		values[i % 7 % 5] -= wete_uniform(2, i);
		wete_sample_add_vector(sample,
							   &(wete_vector){values, WETE_LENGTH(values)});
	}
	wete_sample_settle(sample);
	dictionary = wete_learn_dictionary(job, sample, 12, 2, &options);
	wete_strings_append(job->heap, &dictionary->options, no_options);
	return dictionary;
}

wete_persistent *
planted_persistent(const wete_job *job)
{
	wete_options options = {.cutoffs.max_words = 100,
							.max_pairs = 100,
							.min_pair_count = 1,
							.text.language = WETE_LANGUAGE_NONE};
	wete_persistent *model = wete_learn_persistent(
		job, planted_sample(job->heap, 60, 1), 3, &options);

	wete_strings_append(job->heap, &model->options, no_options);
	return model;
}

typedef struct forgery
{
	const wete_format_spec *format;
	wete_string bytes;
	void *value;
} forgery;

static void
read_forgery(void *arg)
{
	forgery *self = arg;

	forge_checksum((char *) self->bytes.data, self->bytes.length);
	wete_archive_read(self->format, self->value, (char *) self->bytes.data,
					  self->bytes.length);
}

static bool
accepts(wete_heap *heap, const wete_format_spec *format, void *value,
		wete_string bytes)
{
	bytes.data =
		memcpy(WETE_NEW(heap, char, bytes.length), bytes.data, bytes.length);
	return attempt(read_forgery, &(forgery){format, bytes, value}) == NO_ERROR;
}

static void
use_dictionary(void *arg)
{
	wete_heap *heap = ((void **) arg)[0];
	wete_dictionary *dictionary = ((void **) arg)[1];
	size_t n = dictionary->facts.dimensions;
	const float *vectors[] = {dictionary->mean, dictionary->atoms,
							  random_floats(heap, n, -1, 1)};

	wete_dictionary_prepare(heap, dictionary,
							wete_choose_kernels(WETE_SIMD_AVX512));
	for (size_t i = 0; i < WETE_LENGTH(vectors); i++)
	{
		wete_sparse_code code;

		wete_dictionary_code(heap, dictionary, (wete_vector){vectors[i], n},
							 &code);
		assert(code.count <= dictionary->facts.sparsity);
		for (size_t j = 0; j < code.count; j++)
			assert(code.atoms[j] < dictionary->facts.n_atoms &&
				   isfinite((float) code.coefficients[j]));
	}
}

bool
exercise_dictionary(wete_string bytes)
{
	wete_heap *heap = heap_open();
	wete_dictionary dictionary = {0};

	/* A huge mean is valid, but may make a coefficient overflow. */
	bool usable =
		accepts(heap, &wete_dictionary_format, &dictionary, bytes) &&
		attempt(use_dictionary, (void *[]){heap, &dictionary}) == NO_ERROR;

	heap_close(heap);
	return usable;
}

static void
use_persistent(wete_heap *heap, wete_persistent *model)
{
	wete_persistent_prepare(heap, model);
	for (size_t i = 0; i < 3; i++)
	{
		wete_body body = planted_body(i);
		const float *theta = wete_persistent_theta(heap, model, &body);
		double sum = 0;

		if (theta == NULL)
			continue;
		for (size_t t = 0; t < model->facts.n_topics; t++)
		{
			assert(theta[t] > 0);
			sum += theta[t];
		}
		assert(fabs(sum - 1) <= 1e-5);
	}
}

bool
exercise_persistent(wete_string bytes)
{
	wete_heap *heap = heap_open();
	wete_persistent model = {0};
	bool usable = accepts(heap, &wete_persistent_format, &model, bytes);

	if (usable)
		use_persistent(heap, &model);
	heap_close(heap);
	return usable;
}
