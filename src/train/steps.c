/*
 * steps.c
 *		The training loop, its loss curve, and the signs that it diverged.
 */
#include <stdio.h>

#include "train/stages.h"

void
wete_diverged(void)
{
	wete_raise(WETE_DIVERGED, "training diverged",
			   "Its loss or its weights grew without bound.",
			   "Lower \"learning_rate\" or \"epsilon\".");
}

/*
 * Clamps keep most runaway losses finite.  Single batches spike in any run, so
 * it takes the whole end of the curve, far above its start, to show one.
 */
static bool
ran_away(const wete_history *history)
{
	float ceiling = 100 * (fabsf(history->losses[0]) + 100);
	bool above = history->n_losses >= 10;

	for (size_t i = history->n_losses * 4 / 5; i < history->n_losses; i++)
		above &= history->losses[i] > ceiling;
	return above;
}

void
wete_note_rows(wete_history *history, const wete_corpus *corpus)
{
	history->rows_seen = corpus->rows_seen;
	history->rows_used = corpus->rows_used;
	history->documents = corpus->n_distinct_rows;
	history->matrix_rows = (double) corpus->counts.n_rows;
	history->matrix_total = corpus->total;
}

/* The loss curve has the first step alone, then the others in equal runs. */
wete_history
wete_take_steps(const wete_training *training, const wete_problem *problem,
				const wete_weights *weights)
{
	/* With no encoder the steps are few and light, so they stay on the CPU. */
	const wete_stepper *stepper =
		(problem->hidden > 0 ? training->backend : &wete_cpu_backend)->stepper;
	uint64_t later = (uint64_t) training->options->steps - 1;
	uint64_t runs = WETE_MIN(later, WETE_LOSS_POINTS - 1);
	wete_history history = {.n_losses = (uint32_t) runs + 1};
	void *state = stepper->begin(training->job, problem, weights);
	uint64_t done = 0;

	wete_note_rows(&history, training->corpus);
	for (uint64_t i = 0; i <= runs; i++)
	{
		uint64_t n = i == 0 ? 1 : 1 + later * i / runs - done;

		wete_progress(WETE_PHASE_STEPS, done, later + 1);
		history.losses[i] = (float) stepper->run(state, (uint32_t) n);
		if (!isfinite(history.losses[i]))
			wete_diverged();
		done += n;
	}
	if (ran_away(&history))
		wete_diverged();
	stepper->end(state, &(wete_weights){0});
	(void) snprintf(history.device, sizeof(history.device), "%s",
					training->backend->name);
	wete_progress(WETE_PHASE_FINISHING, 0, 1);
	return history;
}
