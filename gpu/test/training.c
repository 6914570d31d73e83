/*
 * training.c
 *		A whole training from text, on the CUDA back end and on the CPU's.
 *
 * The argument is the path of a wete_cuda.so.
 */
#include <stdio.h>
#include <string.h>

#include "planted.h"
#include "unit.h"
#include "backend/cuda/cuda.h"

int
main(int argc, char **argv)
{
	wete_job job = job_open(1);
	wete_cuda_card card;
	const wete_history *cpu;
	const wete_history *gpu;
	double worst = 0;

	if (wete_cuda_attach(&job, argc > 1 ? argv[1] : "wete_cuda.so", NULL,
						 &card) != WETE_CUDA_OK)
	{
		printf("Bail out! %s\n", card.trouble);
		return 1;
	}
	cpu = &planted_model(&job, &wete_cpu_backend)->history;
	gpu = &planted_model(&job, &wete_cuda_backend)->history;

	/* The singular vectors' signs may differ, but no dot product does. */
	for (size_t i = 0; i < cpu->n_losses; i++)
		note_error(&worst, gpu->losses[i], cpu->losses[i], 1);
	ok(worst <= 0.01 && strcmp(gpu->device, "cuda") == 0,
	   "a whole training has the CPU's losses, to %.1g", worst);
	heap_close(job.heap);
	return done();
}
