/*
 * stages.c
 *		The stages of a training that a back end runs, timed on each.
 *
 *		stages LIBRARY SHAPE [COUNTS_FILE]
 *
 * The options are the defaults but for an encoder, without which the steps
 * would stay on the CPU.
 *
 * The counts are made directly and no model is built, so this needs none of the
 * libraries for text.  They go to the file, for step.py to time PyTorch on.
 * Without a usable card this times the CPU alone, and then fails.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/cuda/cuda.h"
#include "shapes.h"
#include "train/stages.h"
#include "train/work.h"
#include "unit.h"

#define HIDDEN 128

/* The table of options lists the languages, whose file needs the stemmers. */
const wete_language wete_languages[1] = {0};
const int wete_n_languages = 0;

/* The back end being timed, and the time that its steps have taken. */
static const wete_backend *timed;
static double step_seconds;

static double
timed_run(void *state, uint32_t n)
{
	double began = seconds();
	double loss = timed->stepper->run(state, n);

	step_seconds += seconds() - began;
	return loss;
}

static int
compare_words(const void *a, const void *b)
{
	return (int) *(const uint32_t *) a - (int) *(const uint32_t *) b;
}

static wete_matrix
make_counts(wete_heap *heap, const shape *s)
{
	wete_matrix counts = {s->documents, s->words,
						  WETE_NEW0(heap, size_t, s->documents + 1), NULL,
						  NULL};
	uint32_t words[MAX_LENGTH];
	size_t tokens = 0;
	size_t at = 0;

	for (uint32_t d = 0; d < s->documents; d++)
		tokens += draw_document(s, d, words);
	counts.column = WETE_NEW(heap, uint32_t, tokens);
	counts.value = WETE_NEW0(heap, float, tokens);
	for (uint32_t d = 0; d < s->documents; counts.start[++d] = at)
	{
		uint32_t length = draw_document(s, d, words);

		qsort(words, length, sizeof(uint32_t), compare_words);
		for (uint32_t i = 0; i < length; i++)
		{
			if (i == 0 || words[i] != words[i - 1])
				counts.column[at++] = words[i];
			counts.value[at - 1]++;
		}
	}
	return counts;
}

/* As much of a corpus as the stages read. */
static wete_corpus
make_corpus(wete_heap *heap, const shape *s)
{
	wete_corpus corpus = {.counts = make_counts(heap, s),
						  .n_documents = s->documents};
	const wete_matrix *counts = &corpus.counts;
	float *frequency = WETE_NEW0(heap, float, s->words);
	float *idf = WETE_NEW0(heap, float, s->words);

	for (size_t e = 0; e < wete_entries(counts); e++)
	{
		frequency[counts->column[e]] += counts->value[e];
		idf[counts->column[e]]++;
		corpus.total += counts->value[e];
	}
	for (uint32_t v = 0; v < s->words; v++)
	{
		frequency[v] = (float) (fmaxf(frequency[v], 1) / corpus.total);
		idf[v] =
			(float) log((s->documents + WETE_IDF_SMOOTHING) / fmaxf(idf[v], 1));
	}
	corpus.vocabulary.frequency = frequency;
	corpus.vocabulary.idf = idf;
	corpus.copies = random_floats(heap, s->documents, 1, 1);
	return corpus;
}

/* Rows, columns, topics and the rows' starts in 64 bits; then two arrays. */
static bool
write_counts(const char *path, const wete_matrix *counts, size_t topics)
{
	size_t header[] = {counts->n_rows, counts->n_columns, topics};
	size_t entries = wete_entries(counts);
	FILE *file = fopen(path, "wb");
	bool written;

	if (file == NULL)
		return false;
	written =
		fwrite(header, sizeof(header), 1, file) &&
		fwrite(counts->start, (counts->n_rows + 1) * sizeof(size_t), 1, file) &&
		fwrite(counts->column, entries * sizeof(uint32_t), 1, file) &&
		fwrite(counts->value, entries * sizeof(float), 1, file);
	return fclose(file) == 0 && written;
}

/* The seconds since *mark, which moves on to now. */
static double
lap(double *mark)
{
	double began = *mark;

	*mark = seconds();
	return *mark - began;
}

/* The first run on the GPU includes making the context and checking it. */
static bool
time_stages(wete_training training, const wete_backend *backend,
			const char *library)
{
	wete_job job = job_open(wete_default_threads());
	wete_stepper stepper = {backend->stepper->begin, timed_run,
							backend->stepper->end};
	wete_backend wrapper = {backend->name, &stepper, backend->algebra};
	wete_word_table words;
	double began = seconds();
	double mark = began;
	wete_cuda_card card;
	wete_problem problem;
	wete_weights weights;
	wete_history history;
	wete_start start;

	timed = backend;
	step_seconds = 0;
	training.job = &job;
	training.backend = &wrapper;
	problem = wete_pose_problem(&training);
	if (backend == &wete_cuda_backend &&
		wete_cuda_attach(&job, library, &problem, &card) != WETE_CUDA_OK)
	{
		printf("%s\n", card.trouble);
		heap_close(job.heap);
		return false;
	}
	printf("%-6s %4d %8.3f", backend->name, (int) training.options->seed,
		   lap(&mark));

	words = wete_word_vectors(&job, backend->algebra, training.corpus,
							  training.options, NULL);
	printf(" %8.3f", lap(&mark));
	start = wete_first_topics(&training, words);
	printf(" %8.3f", lap(&mark));

	problem.dimensions = words.dimensions;
	weights = wete_first_weights(&training, &problem, words, start.vectors);
	wete_prepare_inputs(&training, &training.corpus->vocabulary, &problem,
						true);
	history = wete_take_steps(&training, &problem, &weights);
	printf(" %8.3f", lap(&mark));
	printf(" %8.3f %8.1f %9.3f\n", mark - began,
		   step_seconds * 1e6 / (double) training.options->steps,
		   history.losses[history.n_losses - 1]);
	(void) fflush(stdout);
	heap_close(job.heap);
	return true;
}

static bool
measure(wete_heap *heap, const shape *s, const char *library,
		const char *counts_path)
{
	wete_corpus corpus = make_corpus(heap, s);
	wete_options options = wete_default_options(WETE_CALL_TRAIN);
	wete_training training = {.corpus = &corpus,
							  .options = &options,
							  .topics = s->topics,
							  .course = &(wete_course){0}};
	bool on_card = true;

	if (counts_path != NULL &&
		!write_counts(counts_path, &corpus.counts, s->topics))
	{
		perror(counts_path);
		return false;
	}
	options.word_vectors = WETE_VECTORS_CORPUS;
	options.hidden = HIDDEN;
	wete_resolve_options(&options, &corpus, s->topics);
	printf("%u documents, %u words, %u topics, %d steps; work %.1f billion; %d "
		   "threads\n",
		   s->documents, s->words, s->topics, (int) options.steps,
		   wete_training_work(&training), wete_default_threads());
	printf("device seed  startup      SVD   topics    steps    total  us/step  "
		   "    loss\n");
	for (options.seed = 0; options.seed < SEEDS; options.seed++)
	{
		on_card = on_card && time_stages(training, &wete_cuda_backend, library);
		time_stages(training, &wete_cpu_backend, library);
	}
	return on_card;
}

int
main(int argc, char **argv)
{
	const shape *s = argc == 3 || argc == 4 ? find_shape(argv[2]) : NULL;
	wete_heap *heap;
	bool passed;

	if (s == NULL)
	{
		(void) fputs("usage: stages LIBRARY SHAPE [COUNTS_FILE]\n", stderr);
		return 2;
	}
	heap = heap_open();
	passed = measure(heap, s, argv[1], argv[3]);
	heap_close(heap);
	return !passed;
}
