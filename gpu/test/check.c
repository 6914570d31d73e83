/*
 * check.c
 *		The CUDA back end against the CPU's, on a card or in the emulation.
 *
 * The argument is the path of a wete_cuda.so.  This reads no text, so it builds
 * without the libraries for that; training.c has the test that needs them.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "../emulation/control.h"
#include "reference.h"
#include "backend/cuda/link.h"

/* A problem to take steps on.  Few sizes fill a warp, a tile or a block. */
typedef struct trial
{
	const char *name;
	size_t documents, words, topics, dimensions, hidden, longest;
	uint32_t batch, vector_every, steps;
	float word_rate, max_norm, word_length;
} trial;

static const trial trials[] = {
	{"frozen words and clipping", 50, 70, 19, 7, 40, 20, 37, 3, 7, 0, 0.5F, 1},
	{"trained words", 20, 45, 5, 33, 9, 12, 7, 1, 7, 1e-3F, 1e30F, 0.5F},
	{"rows wider than a block", 6, 600, 270, 3, 300, 590, 5, 2, 2, 1e-3F, 20,
	 1},
	{"a batch of many epochs", 7, 30, 3, 4, 5, 9, 261, 2, 2, 0, 20, 1},
	{"clamped logits", 9, 40, 6, 5, 8, 30, 9, 1, 1, 1e-3F, 20, 30},
	{"one of everything", 1, 2, 2, 1, 1, 1, 1, 1, 3, 1e-3F, 20, 1}};

#define MAX_STEPS 7

typedef struct outcome
{
	double losses[MAX_STEPS];
	wete_weights weights;
	wete_weights means;
} outcome;

static const char *library;

/* NULL on a card. */
static __typeof__(emulation_set) *set_knob;

static wete_job job;
static wete_cuda_card card;

static outcome
take_steps(const wete_backend *backend, const wete_problem *problem,
		   const wete_weights *start, uint32_t steps)
{
	outcome result = {.weights = copy_weights(job.heap, problem, start),
					  .means =
						  copy_weights(job.heap, problem, &(wete_weights){0})};
	void *state = backend->stepper->begin(&job, problem, &result.weights);

	for (uint32_t i = 0; i < steps; i++)
		result.losses[i] = backend->stepper->run(state, 1);
	backend->stepper->end(state, &result.means);
	return result;
}

/* The worst of the four arrays' errors, each relative to the whole array. */
static double
difference(const wete_problem *problem, const wete_weights *found,
		   const wete_weights *expected)
{
	double worst = 0;

	for (int i = 0; i < 4; i++)
	{
		size_t n;
		const float *a = weights_array(problem, found, i, &n);
		const float *b = weights_array(problem, expected, i, &n);
		double error = 0;
		double size = 1e-30;

		for (size_t j = 0; j < n; j++)
		{
			error += fabs((double) a[j] - b[j]);
			size += fabsf(b[j]);
		}
		note_error(&worst, error / size, 0, 1);
	}
	return worst;
}

static void
check_trial(const trial *t)
{
	wete_problem problem =
		random_problem(job.heap, t->documents, t->words, t->topics,
					   t->dimensions, t->hidden, t->longest);
	wete_weights start = random_weights(job.heap, &problem);
	outcome cpu;
	outcome gpu;
	outcome again;
	double loss = 0;
	double means;
	double weights;

	problem.batch = t->batch;
	problem.vector_every = t->vector_every;
	problem.word_rate = t->word_rate;
	problem.max_norm = t->max_norm;
	for (size_t i = 0; i < t->words * t->dimensions; i++)
		start.words[i] *= t->word_length;

	cpu = take_steps(&wete_cpu_backend, &problem, &start, t->steps);
	gpu = take_steps(&wete_cuda_backend, &problem, &start, t->steps);
	for (uint32_t i = 0; i < t->steps; i++)
		note_error(&loss, gpu.losses[i], cpu.losses[i], 1);
	means = difference(&problem, &gpu.means, &cpu.means);
	weights = difference(&problem, &gpu.weights, &cpu.weights);
	ok(loss <= 1e-4 && means <= 1e-3 && weights <= 1e-4,
	   "%s: each loss to %.1g, gradients to %.1g, weights to %.1g", t->name,
	   loss, means, weights);

	if (set_knob != NULL)
		set_knob("reverse", 1);
	again = take_steps(&wete_cuda_backend, &problem, &start, t->steps);
	if (set_knob != NULL)
		set_knob("reverse", 0);
	ok(difference(&problem, &again.weights, &gpu.weights) == 0 &&
		   difference(&problem, &again.means, &gpu.means) == 0 &&
		   again.losses[t->steps - 1] == gpu.losses[t->steps - 1],
	   "%s: the same bits a second time", t->name);
}

enum
{
	TALL = (1 << 16) + 5,
	NARROW = WETE_LANES
};

typedef struct tall_results
{
	float product[TALL * NARROW];
	double gram[NARROW * NARROW];
	uint32_t nearest[TALL];
} tall_results;

static tall_results *
run_tall(const wete_algebra *algebra, const wete_matrix *sparse, float *square)
{
	tall_results *results = WETE_NEW(job.heap, tall_results, 1);
	wete_matrix shared = algebra->share(&job, sparse);
	wete_tall small = algebra->create(&job, NARROW, NARROW, square);
	wete_tall x = algebra->create(&job, TALL, NARROW, NULL);
	wete_tall out = algebra->create(&job, TALL, NARROW, NULL);

	algebra->sparse_product(&job, x, shared, small, false);
	algebra->product(&job, out, x, square);
	algebra->read(&job, out, TALL, results->product);
	algebra->gram(&job, x, results->gram);
	algebra->nearest(&job, x, square, square, NARROW, results->nearest);
	return results;
}

/* With small whole numbers nothing rounds, and many centres tie. */
static void
check_pieces(void)
{
	wete_matrix sparse =
		random_problem(job.heap, TALL, NARROW, 1, 1, 1, 3).counts;
	float square[NARROW * NARROW];
	const tall_results *cpu;
	const tall_results *gpu;
	bool same;

	for (size_t i = 0; i < wete_entries(&sparse); i++)
		sparse.value[i] = floorf(sparse.value[i]);
	for (size_t i = 0; i < WETE_LENGTH(square); i++)
		square[i] = (float) random_below(3) - 1;
	cpu = run_tall(wete_cpu_backend.algebra, &sparse, square);
	gpu = run_tall(wete_cuda_backend.algebra, &sparse, square);

	same = memcmp(cpu->nearest, gpu->nearest, sizeof(cpu->nearest)) == 0;
	for (size_t i = 0; i < WETE_LENGTH(cpu->product); i++)
		same &= cpu->product[i] == gpu->product[i];
	for (size_t i = 0; i < WETE_LENGTH(cpu->gram); i++)
		same &= i % NARROW < i / NARROW || cpu->gram[i] == gpu->gram[i];
	ok(same, "algebra on more rows than one piece");
}

/* Of so many kinds, around zero.  Sums of their products do not round. */
static float *
whole_numbers(size_t n, uint32_t kinds)
{
	float *values = WETE_NEW(job.heap, float, n);

	for (size_t i = 0; i < n; i++)
		values[i] = (float) random_below(kinds) - (float) (kinds - 1) / 2;
	return values;
}

/* Rows on both sides of each length at which they are cut, and empty ones. */
static void
check_long_rows(bool unit_rows)
{
	const size_t part = WETE_CUDA_LONGEST_ROW;
	const size_t lengths[] = {0,		part + 1,	  3, part, 0,
							  3 * part, 2 * part - 1, 0};
	const wete_algebra *algebras[] = {wete_cpu_backend.algebra,
									  wete_cuda_backend.algebra};
	enum
	{
		ROWS = WETE_LENGTH(lengths),
		COLUMNS = 50
	};
	size_t start[ROWS + 1] = {0};
	wete_matrix sparse = {ROWS, COLUMNS, start, NULL, NULL};
	float *values = whole_numbers(COLUMNS * NARROW, 9);
	float found[2][ROWS * NARROW];
	double worst = 0;

	for (size_t i = 0; i < ROWS; i++)
		start[i + 1] = start[i] + lengths[i];
	sparse.value = whole_numbers(start[ROWS], 9);
	sparse.column = WETE_NEW(job.heap, uint32_t, start[ROWS]);
	for (size_t e = 0; e < start[ROWS]; e++)
		sparse.column[e] = random_below(COLUMNS);
	for (size_t i = 0; i < 2; i++)
	{
		const wete_algebra *algebra = algebras[i];
		wete_matrix shared = algebra->share(&job, &sparse);
		wete_tall out = algebra->create(&job, ROWS, NARROW, NULL);

		algebra->sparse_product(&job, out, shared,
								algebra->create(&job, COLUMNS, NARROW, values),
								unit_rows);
		algebra->read(&job, out, ROWS, found[i]);
		algebra->unshare(&job, shared);
	}
	for (size_t i = 0; i < WETE_LENGTH(found[0]); i++)
		note_error(&worst, found[1][i], found[0][i], 1);
	ok(worst <= (unit_rows ? 1e-6 : 0), "long sparse rows%s",
	   unit_rows ? ", scaled to length 1" : "");
}

/* Three blocks, of which two threads take two and then one. */
static void
check_neighbours(void)
{
	enum
	{
		POINTS = 70,
		KEPT = 4
	};
	const size_t starts[] = {0, 9, 9 + 37, POINTS};
	const wete_algebra *algebras[] = {wete_cpu_backend.algebra,
									  wete_cuda_backend.algebra};
	float *values = whole_numbers(POINTS * NARROW, 41);
	wete_scored items[2][POINTS * KEPT] = {0};
	uint32_t order[POINTS];
	bool same = true;

	for (uint32_t i = 0; i < POINTS; i++)
		order[i] = wete_shuffle(1, i, POINTS);
	for (size_t i = 0; i < 2; i++)
	{
		wete_best found[POINTS];
		wete_search search = {order, 3, starts, wete_padded(37), found};

		for (size_t j = 0; j < POINTS; j++)
			found[j] = (wete_best){KEPT, 0, items[i] + j * KEPT};
		algebras[i]->neighbours(
			&job, algebras[i]->create(&job, POINTS, NARROW, values), &search);
		for (size_t j = 0; j < POINTS; j++)
			same &= found[j].n == KEPT;
	}
	for (size_t i = 0; i < WETE_LENGTH(items[0]); i++)
		same &= items[0][i].id == items[1][i].id &&
				items[0][i].score == items[1][i].score;
	ok(same, "the CPU's neighbours, in blocks of unequal sizes");
}

static void
train(void *unused)
{
	wete_problem problem = random_problem(job.heap, 4, 9, 3, 2, 5, 4);
	wete_weights start = random_weights(job.heap, &problem);

	(void) unused;
	take_steps(&wete_cuda_backend, &problem, &start, MAX_STEPS);
}

static bool
reopen(void)
{
	if (job.heap != NULL)
		heap_close(job.heap);
	job = job_open(2);
	return wete_cuda_attach(&job, library, NULL, &card) == WETE_CUDA_OK;
}

/* On a card, this needs the card to itself. */
static void
check_cancels(void)
{
	bool clean = reopen();
	size_t free_memory;
	size_t checks;

	checks_until_cancel = SIZE_MAX;
	train(NULL);
	checks = SIZE_MAX - checks_until_cancel;
	checks_until_cancel = 0;

	/*
	 * CUDA loads each kernel on first use, and keeps it.  So only after a whole
	 * training does less free memory mean a leak.
	 */
	clean &= reopen();
	free_memory = card.free_memory;
	for (size_t i = 1; i <= 20; i++)
	{
		int result;

		/* How often a wait checks varies, so the last runs may finish. */
		checks_until_cancel = checks * i / 21;
		result = attempt(train, NULL);
		clean &= result == (checks_until_cancel == 0 ? CANCELLED : NO_ERROR);
		clean &= i > 1 || result == CANCELLED;
		checks_until_cancel = 0;
		clean &= reopen() && card.free_memory >= free_memory;
	}
	ok(clean, "twenty cancelled trainings leave no device memory behind");
}

int
main(int argc, char **argv)
{
	library = argc > 1 ? argv[1] : "wete_cuda.so";
	if (!reopen())
	{
		printf("Bail out! %s\n", card.trouble);
		return 1;
	}
	printf("# on %s\n", card.name);
	set_knob = dlsym(dlopen(library, RTLD_NOW), "emulation_set");

	check_gradients(&job, wete_cuda_backend.stepper, "cuda");
	check_algebra(&job, wete_cuda_backend.algebra, "cuda");
	for (size_t i = 0; i < WETE_LENGTH(trials); i++)
		check_trial(&trials[i]);
	check_pieces();
	check_long_rows(false);
	check_long_rows(true);
	check_neighbours();
	check_cancels();
	heap_close(job.heap);
	return done();
}
