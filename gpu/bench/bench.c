/*
 * bench.c
 *		Training on the GPU and on all of the CPU's cores, on a made-up corpus.
 *
 *		bench LIBRARY SHAPE COUNTS_FILE
 *
 * The corpus's counts are written to the file, for step.py to time PyTorch on.
 */
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/limits.h"
#include "backend/cuda/cuda.h"
#include "unit.h"

#define SEEDS 3
#define MAX_LENGTH 2000

typedef struct shape
{
	const char *name;
	uint32_t documents;
	uint32_t words;
	uint32_t topics;
	uint32_t length; /* of a document, on average */
	int64_t epochs;
} shape;

static const shape shapes[] = {
	{"large", 800000, 7000, 100, 75, 3}, /* as the paper's RCV2 */
	{"news", 11300, 20000, 100, 130, 50},
	{"tiny", 200, 60, 4, 12, 2}}; /* to try this program in the emulation */

/* The back end being timed, and the time that its steps have taken. */
static const wete_backend *timed;
static double step_seconds;

static double
seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double) now.tv_sec + (double) now.tv_nsec * 1e-9;
}

static double
timed_run(void *state, uint32_t n)
{
	double began = seconds();
	double loss = timed->stepper->run(state, n);

	step_seconds += seconds() - began;
	return loss;
}

/*
 * A word of a document's main topic, of its second or of the background.  Each
 * ranks the vocabulary in its own order, and draws ranks by Zipf's law.
 */
static uint32_t
draw_word(const shape *s, uint32_t document_key, uint32_t position)
{
	uint32_t key = wete_random(document_key, 3 + position);
	float source = wete_uniform(key, 0);
	uint32_t topic = source < 0.3F
						 ? s->topics
						 : wete_random(document_key, source < 0.5F) % s->topics;
	uint32_t rank =
		(uint32_t) (5 * powf(1 + (float) s->words / 5, wete_uniform(key, 1)) -
					5);

	return wete_shuffle(topic, WETE_MIN(rank, s->words - 1), s->words);
}

static wete_sample *
make_sample(wete_heap *heap, const shape *s)
{
	wete_sample *sample = wete_sample_create(heap, 0, 0, true);
	wete_string *names = WETE_NEW(heap, wete_string, s->words);
	wete_string *tokens = WETE_NEW(heap, wete_string, MAX_LENGTH);

	for (uint32_t v = 0; v < s->words; v++)
	{
		char *name = WETE_NEW(heap, char, 16);

		names[v] = (wete_string){name, (size_t) snprintf(name, 16, "w%u", v)};
	}
	for (uint32_t d = 0; d < s->documents; d++)
	{
		uint32_t key = wete_random(1, d);
		float spread = 0.25F - 0.75F * logf(wete_uniform(key, 2));
		uint32_t length =
			(uint32_t) fminf(spread * (float) s->length, MAX_LENGTH);

		for (uint32_t i = 0; i < length; i++)
			tokens[i] = names[draw_word(s, key, i)];
		wete_sample_add(sample, &(wete_body){.ready_made = true,
											 .n_tokens = length,
											 .tokens = tokens});
	}
	wete_sample_settle(sample);
	return sample;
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

/* A training uses up its corpus, so each has to make it again. */
static wete_training
prepare(const wete_job *job, const shape *s, wete_options *options)
{
	wete_training training = {
		.job = job, .options = options, .topics = s->topics};

	options->epochs = s->epochs;
	wete_check_options(options);
	training.corpus =
		wete_build_corpus(job->heap, make_sample(job->heap, s), &options->text,
						  options->cutoffs, s->topics);
	wete_resolve_options(options, training.corpus, training.topics);
	return training;
}

static bool
describe(const shape *s, const char *counts_path)
{
	wete_job job = job_open(1);
	wete_options options = wete_default_options(WETE_CALL_TRAIN);
	const wete_matrix *counts = &prepare(&job, s, &options).corpus->counts;
	bool written = write_counts(counts_path, counts, s->topics);

	if (!written)
		perror(counts_path);
	printf("%s: %zu documents, %zu words, %zu counts, %u topics, %d steps\n",
		   s->name, counts->n_rows, counts->n_columns, wete_entries(counts),
		   s->topics, (int) options.steps);
	heap_close(job.heap);
	return written;
}

/* The first run on the GPU includes making the context and checking it. */
static bool
train(const shape *s, int seed, const wete_backend *backend,
	  const char *library)
{
	int threads =
		(int) WETE_MIN(sysconf(_SC_NPROCESSORS_ONLN), WETE_MAX_THREADS);
	wete_job job = job_open(threads);
	wete_options options = wete_default_options(WETE_CALL_TRAIN);
	wete_training training = prepare(&job, s, &options);
	wete_stepper stepper = *backend->stepper;
	wete_backend wrapper = *backend;
	double began = seconds();
	double coherence = 0;
	wete_cuda_card card;
	const wete_model *model;

	options.seed = seed;
	timed = backend;
	step_seconds = 0;
	stepper.run = timed_run;
	wrapper.stepper = &stepper;
	training.backend = &wrapper;
	if (backend != &wete_cuda_backend)
		(void) snprintf(card.name, sizeof(card.name), "%d threads", threads);
	else if (wete_cuda_attach(&job, library, &training, &card) != WETE_CUDA_OK)
	{
		(void) fprintf(stderr, "%s\n", card.trouble);
		heap_close(job.heap);
		return false;
	}
	model = wete_train(&training);
	for (size_t k = 0; k < s->topics; k++)
		coherence += model->coherence[k] / (double) s->topics;
	printf("%-6s %4d %9.2f %9.1f %10.3f %9.4f  %s\n", backend->name, seed,
		   seconds() - began, step_seconds * 1e6 / (double) options.steps,
		   model->history.losses[model->history.n_losses - 1], coherence,
		   card.name);
	heap_close(job.heap);
	return true;
}

static bool
measure(const shape *s, const char *library, const char *counts_path)
{
	bool passed = describe(s, counts_path);

	printf("device seed   seconds   us/step       loss coherence\n");
	for (int seed = 0; passed && seed < SEEDS; seed++)
		passed = train(s, seed, &wete_cuda_backend, library) &&
				 train(s, seed, &wete_cpu_backend, library);
	return passed;
}

int
main(int argc, char **argv)
{
	for (size_t i = 0; argc == 4 && i < WETE_LENGTH(shapes); i++)
		if (strcmp(argv[2], shapes[i].name) == 0)
			return !measure(&shapes[i], argv[1], argv[3]);
	(void) fprintf(stderr,
				   "usage: bench LIBRARY large|news|tiny COUNTS_FILE\n");
	return 2;
}
