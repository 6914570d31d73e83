/*
 * planted.c
 *		Small corpora and models for tests of the whole core.
 */
#include <string.h>

#include "base/hash.h"
#include "planted.h"

wete_body
planted_body(size_t i)
{
	static const char *const themes[3][4] = {
		{"tulips ", "tulip ", "rose bush ", "lawn "},
		{"tickets ", "fare ", "night train ", "gare "},
		{"pawns ", "rook ", "white queen ", "échec "}};
	static char text[100];
	char *end = text;

	for (uint32_t j = 0; j < 6; j++)
		end = stpcpy(end, themes[i % 3][wete_random((uint32_t) i, j) % 4]);
	return (wete_body){.text = {text, strlen(text)}};
}

wete_sample *
planted_sample(wete_heap *heap, size_t documents, uint32_t edition)
{
	wete_sample *sample = wete_sample_create(heap, 0, 0, false);

	sample->tokeniser.edition = edition;
	wete_strings_append(heap, &sample->options, (wete_string){"{}", 2});
	for (size_t i = 0; i < documents; i++)
		wete_sample_add(sample, (wete_body[]){planted_body(i)});
	wete_sample_settle(sample);
	return sample;
}

wete_sample *
labelled_sample(wete_heap *heap, size_t documents)
{
	wete_sample *sample = planted_sample(heap, 0, WETE_TOKENISER);

	sample->learns_classes = true;
	for (size_t i = 0; i < documents; i++)
	{
		wete_body body = planted_body(i);

		body.category = (wete_string){i % 3 ? "Rail" : "Garden", i % 4 ? 0 : 4};
		body.pinned = i == 1;
		if (i % 3 == 2)
			body.category.length = 0;
		wete_sample_add(sample, &body);
	}
	wete_sample_settle(sample);
	return sample;
}

static wete_model *
model_of(const wete_job *job, const wete_backend *backend, wete_sample *sample,
		 int64_t hidden)
{
	wete_options options = wete_default_options(WETE_CALL_TRAIN);
	wete_training training = {
		.job = job, .backend = backend, .options = &options, .topics = 3};
	wete_model *model;

	options.text.stem = options.text.phrases = true;
	options.steps = 9;
	options.dimensions = 4;
	options.hidden = hidden;
	wete_check_options(&options);
	training.corpus = wete_build_corpus(job->heap, job->pool, sample,
										&options.text, options.cutoffs, 3);
	wete_resolve_options(&options, training.corpus, training.topics);
	model = wete_train(&training);
	model->options = model->asked = sample->options;
	return model;
}

wete_model *
planted_model_with(const wete_job *job, const wete_backend *backend,
				   int64_t hidden)
{
	return model_of(job, backend, planted_sample(job->heap, 60, WETE_TOKENISER),
					hidden);
}

wete_model *
taught_model(const wete_job *job)
{
	return model_of(job, &wete_cpu_backend, labelled_sample(job->heap, 60), 0);
}

wete_model *
planted_model(const wete_job *job, const wete_backend *backend)
{
	return planted_model_with(job, backend, 4);
}

wete_string
stored_form(wete_heap *heap, const wete_format_spec *format, const void *value)
{
	char *bytes = WETE_NEW(heap, char, wete_archive_write(format, value, NULL));

	return (wete_string){bytes, wete_archive_write(format, value, bytes)};
}

void
forge_checksum(char *bytes, size_t length)
{
	size_t skip = sizeof(wete_archive_header);

	if (length >= skip)
		XXH128_canonicalFromHash(
			(void *) ((wete_archive_header *) bytes)->checksum,
			XXH3_128bits(bytes + skip, length - skip));
}
