/*
 * test_failures.c
 *		Fail each allocation in turn, and cancel at each check in turn.
 *
 * The work is a training, an update and a report.  The sanitizers see to
 * memory; this sees to the error and the threads.
 */
#include <dirent.h>
#include <sched.h>

#include "analysis/evaluate.h"
#include "report/report.h"
#include "planted.h"
#include "train/update.h"

static void
work(void *arg)
{
	wete_job job = {arg, wete_pool_start(arg, 3),
					wete_choose_kernels(WETE_SIMD_AVX512)};
	wete_model *model = planted_model(&job, &wete_cpu_backend);
	wete_sample *sample = wete_sample_create(job.heap, 0, 2, false);
	wete_options options = wete_default_options(WETE_CALL_TRAIN);
	wete_training training = {.job = &job,
							  .backend = &wete_cpu_backend,
							  .options = &options,
							  .topics = 3};
	wete_body body = {.text = {"tulip arbour", 12}};
	wete_scorer scorer;
	wete_judge *judge;
	wete_tally *tally;
	wete_census *census;

	wete_sample_add(sample, &body);
	wete_sample_settle(sample);
	wete_check_options(&options);
	options.cutoffs.max_df = 1;
	wete_update_defaults(&options, model);
	options.steps = 2;
	training.corpus = wete_update_corpus(&job, sample, model, &options);
	model = wete_update(&training, model);

	scorer = wete_scorer_create(job.heap, model);
	judge = wete_judge_create(job.heap, job.heap, &scorer);
	tally = wete_tally_create(job.heap, judge->scores, 3, judge->index.top);
	wete_evaluate(judge, tally, wete_count_body(job.heap, &scorer, &body));
	wete_evaluate_label(tally, wete_score(job.heap, &scorer, &body), body.text);
	wete_tally_scores(tally);
	wete_align(job.heap, model, model);
	census =
		wete_census_create(job.heap, model->shape.n_topics, (wete_period){0});
	wete_census_add(job.heap, census, &scorer,
					&(wete_report_row){body, body.text, body.text, 0});
	wete_report_data(job.heap, &scorer, census, body.text, body.text);
}

static int
count_threads(void)
{
	DIR *tasks = opendir("/proc/self/task");
	int n = 0;

	if (tasks == NULL)
		return 0;
	while (readdir(tasks) != NULL)
		n++;
	closedir(tasks);
	return n;
}

static int
try_work(void)
{
	wete_heap *heap = heap_open();
	int code = attempt(work, heap);

	heap_close(heap);
	return code;
}

/* Checks are many, so the later ones are taken at growing strides. */
static void
fail_in_turn(const char *what, size_t *countdown, int expected, size_t thinning)
{
	size_t tried = 0;
	int code = expected;

	for (size_t n = 1; code == expected; n += 1 + n / thinning, tried++)
	{
		*countdown = n;
		code = try_work();
	}
	ok(code == NO_ERROR && *countdown > 0 && tried > 100,
	   "%zu %s each end in the right error", tried - 1, what);
	*countdown = 0;
}

static void
look_up_stop_word(void *found)
{
	*(bool *) found = wete_stop_word_in(1, (wete_string){"could", 5}) != 0;
}

/* The lists are loaded once, and outlast any error on the way. */
static bool
stop_lists_survive_cancels(void)
{
	bool found = false;

	for (size_t n = 1; checks_until_cancel = n,
				attempt(look_up_stop_word, &found) != NO_ERROR;)
		n += 1 + n / 20;
	checks_until_cancel = 0;
	return found;
}

int
main(void)
{
	int threads;

	ok(stop_lists_survive_cancels(), "a cancel does not spoil the stop lists");
	ok(try_work() == NO_ERROR, "the work succeeds when nothing fails");
	threads = count_threads();
	fail_in_turn("failed allocations", &allocations_until_failure,
				 WETE_NO_MEMORY, SIZE_MAX);
	fail_in_turn("cancels", &checks_until_cancel, CANCELLED, 100);

	/* A thread that has been joined can stay listed for a moment. */
	for (int i = 0; i < 100000 && count_threads() > threads; i++)
		sched_yield();
	ok(count_threads() <= threads, "no thread is left");
	return done();
}
