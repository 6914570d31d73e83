/*
 * exercise.c
 *		Read untrusted bytes and use whatever is accepted.
 */
#include <assert.h>
#include <string.h>

#include "base/utf8.h"
#include "exercise.h"
#include "analysis/names.h"
#include "model/infer.h"
#include "model/topics.h"
#include "text/read.h"
#include "vectorfile/reader.h"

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

	code = attempt(use, &self);
	heap_close(self.heap);
	return code == NO_ERROR;
}

static void
score_with(wete_heap *heap, wete_model *model)
{
	wete_scorer scorer;

	wete_model_prepare(heap, model, wete_choose_kernels(WETE_SIMD_AVX512));
	scorer = wete_scorer_create(heap, model);
	for (size_t i = 0; i < 3; i++)
	{
		wete_body body = planted_body(i);
		const float *theta = wete_score(heap, &scorer, &body);
		double sum = theta == NULL;
		float fit;

		for (size_t k = 0; theta != NULL && k < model->shape.n_topics; k++)
		{
			assert(theta[k] >= 0);
			sum += theta[k];
		}
		assert(fabs(sum - 1) <= 1e-5);
		fit = model->fit.uses != NULL ? wete_fit(heap, &scorer, &body) : 0;
		assert(fit >= 0 && fit <= 1);
	}
}

/* Whatever has not been fetched reads as NaN, or as a huge number. */
typedef struct hidden_bytes
{
	wete_source source;
	const char *real;
} hidden_bytes;

static void
reveal(wete_source *source, size_t at, size_t length)
{
	memcpy(source->bytes + at, ((hidden_bytes *) source)->real + at,
		   WETE_MIN(length, source->length - at));
}

/* A value enters the database whole, and only then can be read in part. */
static void
use_model(void *arg)
{
	input *self = arg;
	hidden_bytes pieces = {
		{memset(WETE_NEW(self->heap, char, self->length), 0xff, self->length),
		 self->length, reveal},
		self->bytes};
	wete_model model = {0};
	wete_model part = {0};
	wete_ranker ranker;

	forge_checksum(self->bytes, self->length);
	wete_archive_read(&wete_model_format, &model, self->bytes, self->length);
	score_with(self->heap, &model);
	wete_archive_read_part(&wete_model_format, &part, &pieces.source);
	score_with(self->heap, &part);
	wete_name_topics(self->heap, self->heap, &model,
					 wete_hierarchy(self->heap, &model));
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
	wete_text_options text = {.tokeniser = WETE_TOKENISER,
							  .language = WETE_LANGUAGE_AUTO,
							  .stem = true,
							  .phrases = true,
							  .passage = 4};
	wete_sample *sample;

	forge_checksum(self->bytes, self->length);
	wete_archive_read(&wete_sample_format, &read, self->bytes, self->length);
	sample =
		wete_sample_create(self->heap, read.facts.seed,
						   read.facts.max_documents, read.facts.ready_made);
	wete_sample_merge(sample, &read);
	wete_sample_settle(sample);
	wete_build_corpus(self->heap, wete_pool_start(self->heap, 1), sample, &text,
					  wete_default_options(WETE_CALL_TRAIN).cutoffs, 1);
}

bool
exercise_sample(wete_string bytes)
{
	return exercise(use_sample, bytes);
}

size_t
read_string(void *arg, char *buffer, size_t size)
{
	wete_string *rest = arg;
	size_t n = WETE_MIN(size, rest->length);

	memcpy(buffer, rest->data, n);
	rest->data += n;
	rest->length -= n;
	return n;
}

static void
use_vectors(void *arg)
{
	input *self = arg;
	wete_string rest = {self->bytes, self->length};
	wete_vector_file *file =
		wete_vector_file_open(self->heap, read_string, &rest);

	while (wete_vector_file_next(file))
	{
		assert(file->word.length > 0 && wete_is_text(file->word));
		assert(isfinite(file->vector[file->dimensions - 1]));
	}
}

bool
exercise_vectors(wete_string bytes)
{
	return exercise(use_vectors, bytes);
}

static void
check_word(void *arg, wete_string word, uint32_t marks, size_t place)
{
	assert(word.length >= 1 && word.length <= WETE_MAX_WORD &&
		   wete_is_text(word));
	assert((marks & ~WETE_MARKS) == 0 && place <= ((input *) arg)->length);
}

/* Each edition, with and without kept words; and then the cuts of passages. */
static void
use_tokeniser(void *arg)
{
	static const char *const keep[] = {"404", "not", ":-)", "😡", "node.js"};
	input *self = arg;
	wete_body body = {
		.text = {self->bytes, strnlen(self->bytes, self->length)}};
	wete_glossary glossary = {
		.reading = {.tokeniser.edition = WETE_TOKENISER, .passage = 3}};
	wete_strings kept = {0};
	size_t *starts;
	size_t n;

	wete_tokenise(self->heap, &wete_first_tokeniser, &body, check_word, self);
	wete_tokenise(self->heap, &glossary.reading.tokeniser, &body, check_word,
				  self);
	for (size_t i = 0; i < WETE_LENGTH(keep); i++)
		wete_strings_append(self->heap, &kept,
							(wete_string){keep[i], strlen(keep[i])});
	wete_tokenise(
		self->heap,
		(wete_tokeniser[]){wete_tokeniser_create(self->heap, 2, &kept)}, &body,
		check_word, self);

	starts = wete_passage_starts(self->heap, &glossary, &body, &n);
	for (size_t i = 0; i < n; i++)
		assert(starts[i] <= starts[i + 1]);
}

bool
exercise_tokeniser(wete_string bytes)
{
	return exercise(use_tokeniser, bytes);
}
