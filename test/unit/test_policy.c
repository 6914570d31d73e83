/*
 * test_policy.c
 *		Choosing a count of topics, and which words an update learns.
 */
#include <stdio.h>
#include <string.h>

#include "model/topics.h"
#include "planted.h"
#include "train/choose.h"
#include "train/update.h"

static const wete_backend *
on_cpu(const wete_training *training)
{
	(void) training;
	return &wete_cpu_backend;
}

static void
test_choosing(const wete_job *job)
{
	wete_options options = wete_default_options(WETE_CALL_TRAIN);
	wete_candidate candidates[] = {
		{.topics = 1}, {.topics = 3}, {.topics = 12}};
	wete_training training = {.job = job, .options = &options, .topics = 12};
	size_t used;

	options.steps = 20;
	wete_check_options(&options);
	training.corpus = wete_build_corpus(
		job->heap, job->pool, planted_sample(job->heap, 300, WETE_TOKENISER),
		&options.text, options.cutoffs, 12);
	used = job->heap->used;
	ok(wete_choose_topics(training, &options, on_cpu, candidates, 3) == 1,
	   "three themes get three topics");
	ok(candidates[1].scores.documents < training.corpus->counts.n_rows / 5,
	   "as judged on documents that were held out");
	ok(job->heap->used - used < 50000, "and no candidate's model is kept");
}

/*
 * Update with rows that hold 30 new words, and return the words there are now.
 */
static size_t
update(const wete_job *job, wete_model **model, int night, int64_t max_words)
{
	wete_sample *sample = wete_sample_create(job->heap, 0, 0, false);
	wete_options options = wete_default_options(WETE_CALL_TRAIN);
	wete_training training = {.job = job,
							  .backend = &wete_cpu_backend,
							  .options = &options,
							  .topics = 3};
	char text[40];

	for (int i = 0; i < 30; i++)
		wete_sample_add(
			sample,
			&(wete_body){.text = {text, snprintf(text, sizeof(text),
												 "rook zq%c%c%c", 'a' + night,
												 'a' + i / 6, 'a' + i % 6)}});
	wete_sample_settle(sample);
	wete_check_options(&options);
	options.cutoffs = (wete_cutoffs){1, 1, 30};
	wete_update_defaults(&options, *model);
	options.cutoffs.max_words = max_words;
	options.steps = 1;
	training.corpus = wete_update_corpus(job, sample, *model, &options);
	*model = wete_update(&training, *model);
	return (*model)->shape.n_words;
}

static void
test_updating(const wete_job *job)
{
	wete_model *model = planted_model(job, &wete_cpu_backend);
	size_t most = 0;

	ok(update(job, &model, 0, 0) == 30,
	   "an update fills the room that max_words left");
	ok(update(job, &model, 1, 0) == 31, "and then adds a twentieth");
	ok(update(job, &model, 2, 59) == 59, "or as many as it is told to");
	for (int night = 3; night < 9; night++)
	{
		size_t words = update(job, &model, night, 0);

		most = WETE_MAX(most, words);
	}
	ok(most == 60, "it stops at twice max_words");
	ok(memcmp(wete_string_at(&model->vocabulary.terms.strings, 59).data, "zqi",
			  3) == 0 &&
		   wete_find_term(job->heap, &model->vocabulary,
						  (wete_string){"lawn", 4}) != WETE_NONE,
	   "and still learns new words, without losing the first");
}

int
main(void)
{
	wete_job job = job_open(2);

	test_choosing(&job);
	test_updating(&job);
	heap_close(job.heap);
	return done();
}
