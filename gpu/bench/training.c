/*
 * training.c
 *		Whole default trainings on the GPU and the CPU, with their coherence.
 *
 *		training LIBRARY SHAPE
 */
#include <stdio.h>

#include "backend/cuda/cuda.h"
#include "shapes.h"
#include "train/train.h"
#include "unit.h"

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
		uint32_t words[MAX_LENGTH];
		uint32_t length = draw_document(s, d, words);

		for (uint32_t i = 0; i < length; i++)
			tokens[i] = names[words[i]];
		wete_sample_add(sample, &(wete_body){.ready_made = true,
											 .n_tokens = length,
											 .tokens = tokens});
	}
	wete_sample_settle(sample);
	return sample;
}

/* The first run on the GPU includes making the context and checking it. */
static bool
train(const shape *s, int seed, const wete_backend *backend,
	  const char *library)
{
	wete_job job = job_open(wete_default_threads());
	wete_options options = wete_default_options(WETE_CALL_TRAIN);
	wete_training training = {.job = &job,
							  .backend = backend,
							  .options = &options,
							  .topics = s->topics};
	double coherence = 0;
	double began;
	wete_cuda_card card;
	wete_problem problem;
	const wete_model *model;

	wete_check_options(&options);
	training.corpus =
		wete_build_corpus(job.heap, job.pool, make_sample(job.heap, s),
						  &options.text, options.cutoffs, s->topics);
	wete_resolve_options(&options, training.corpus, training.topics);
	options.seed = seed;
	problem = wete_pose_problem(&training);

	began = seconds();
	if (backend == &wete_cuda_backend &&
		wete_cuda_attach(&job, library, &problem, &card) != WETE_CUDA_OK)
	{
		printf("%s\n", card.trouble);
		heap_close(job.heap);
		return false;
	}
	model = wete_train(&training);
	for (size_t k = 0; k < s->topics; k++)
		coherence += model->coherence[k] / (double) s->topics;
	printf("%-6s %4d %9.3f %10.3f %9.4f\n", backend->name, seed,
		   seconds() - began,
		   model->history.losses[model->history.n_losses - 1], coherence);
	(void) fflush(stdout);
	heap_close(job.heap);
	return true;
}

int
main(int argc, char **argv)
{
	const shape *s = argc == 3 ? find_shape(argv[2]) : NULL;
	bool on_card = true;

	if (s == NULL)
	{
		(void) fputs("usage: training LIBRARY SHAPE\n", stderr);
		return 2;
	}
	printf("device seed   seconds       loss coherence\n");
	for (int seed = 0; seed < SEEDS; seed++)
	{
		on_card = on_card && train(s, seed, &wete_cuda_backend, argv[1]);
		train(s, seed, &wete_cpu_backend, argv[1]);
	}
	return !on_card;
}
