/*
 * exercise.c
 *		Read untrusted bytes and use whatever is accepted.
 */
#include <assert.h>
#include <string.h>

#include "exercise.h"
#include "model/infer.h"
#include "model/topics.h"

typedef struct input
{
	wete_heap *heap;
	char *bytes;
	size_t length;
} input;

static bool
exercise(void (*use)(void *), wete_string bytes)
{
	input self = {heap_open(), NULL, bytes.length};
	int code;

	self.bytes = memcpy(WETE_NEW(self.heap, char, bytes.length), bytes.data,
						bytes.length);
	forge_checksum(self.bytes, self.length);
	code = attempt(use, &self);
	heap_close(self.heap);
	return code == NO_ERROR;
}

static void
use_model(void *arg)
{
	input *self = arg;
	wete_model model = {0};
	wete_scorer scorer;
	wete_ranker ranker;

	wete_archive_read(&wete_model_format, &model, self->bytes, self->length);
	wete_model_prepare(self->heap, &model,
					   wete_choose_kernels(WETE_SIMD_AVX512));
	scorer = wete_scorer_create(self->heap, &model);
	for (size_t i = 0; i < 3; i++)
	{
		const float *theta = wete_infer(
			&scorer, wete_count_body(self->heap, &scorer,
									 (wete_body[]){planted_body(i)}));
		double sum = theta == NULL;

		for (size_t k = 0; theta != NULL && k < model.shape.n_topics; k++)
		{
			assert(theta[k] >= 0);
			sum += theta[k];
		}
		assert(fabs(sum - 1) <= 1e-5);
	}
	ranker = wete_ranker_create(self->heap, &model, 5, model.shape.relevance);
	for (size_t k = 0; k < model.shape.n_topics; k++)
	{
		assert(wete_rank_words(&ranker, k)->items[0].score <= 1);
		assert(fabsf(wete_topic_similarity(&model, 0, k)) <= 1);
	}
}

bool
exercise_model(wete_string bytes)
{
	return exercise(use_model, bytes);
}

static void
use_sample(void *arg)
{
	input *self = arg;
	wete_sample read = {.heap = self->heap};
	wete_text_options text = {
		.language = WETE_LANGUAGE_AUTO, .stem = true, .phrases = true};
	wete_sample *sample;

	wete_archive_read(&wete_sample_format, &read, self->bytes, self->length);
	sample =
		wete_sample_create(self->heap, read.facts.seed,
						   read.facts.max_documents, read.facts.ready_made);
	wete_sample_merge(sample, &read);
	wete_sample_settle(sample);
	wete_build_corpus(self->heap, sample, &text, wete_default_options.cutoffs,
					  1);
}

bool
exercise_sample(wete_string bytes)
{
	return exercise(use_sample, bytes);
}
