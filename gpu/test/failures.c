/*
 * failures.c
 *		Whichever CUDA call fails, the back end reports it and frees everything.
 *
 * The argument is the path of the emulated wete_cuda.so.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../emulation/control.h"
#include "reference.h"
#include "backend/cuda/link.h"

static const char *library;
static __typeof__(emulation_set) *set_knob;
static __typeof__(emulation_objects) *objects;
static __typeof__(emulation_bytes) *bytes;

/* Attach, and use each function of the back end once. */
static void
use_everything(void *arg)
{
	const wete_job *job = arg;
	const wete_algebra *algebra = wete_cuda_backend.algebra;
	const wete_stepper *stepper = wete_cuda_backend.stepper;
	wete_problem problem = random_problem(job->heap, 2, 3, 2, 2, 2, 2);
	wete_weights weights = random_weights(job->heap, &problem);
	float *square = random_floats(job->heap, WETE_LANES * WETE_LANES, -1, 1);
	double gram[WETE_LANES * WETE_LANES];
	uint32_t nearest[3];
	wete_cuda_card card;
	wete_cuda_status status = wete_cuda_attach(job, library, NULL, &card);
	wete_scored neighbour[2];
	wete_best found[] = {{1, 0, neighbour}, {1, 0, neighbour + 1}};
	wete_search search = {(uint32_t[]){1, 0}, 1, (size_t[]){0, 2}, WETE_LANES,
						  found};
	size_t n = WETE_CUDA_LONGEST_ROW + 1;
	wete_matrix long_row = {2, 3, (size_t[]){0, n, n},
							WETE_NEW0(job->heap, uint32_t, n),
							WETE_NEW0(job->heap, float, n)};
	wete_matrix shared;
	wete_tall x;
	wete_tall out;
	void *state;

	if (status != WETE_CUDA_OK)
		wete_raise(status == WETE_CUDA_NO_MEMORY ? WETE_NO_MEMORY : WETE_SYSTEM,
				   "not attached", card.trouble, "");
	shared = algebra->share(job, &problem.counts);
	x = algebra->create(job, 3, WETE_LANES, square);
	out = algebra->create(job, 2, WETE_LANES, NULL);
	algebra->sparse_product(job, out, shared, x, true);
	algebra->product(job, x, out, square);
	algebra->gram(job, x, gram);
	algebra->nearest(job, x, square, square, WETE_LANES, nearest);
	algebra->read(job, x, 3, square);
	algebra->unshare(job, shared);
	algebra->neighbours(job, out, &search);

	shared = algebra->share(job, &long_row);
	algebra->sparse_product(job, out, shared, x, false);
	algebra->unshare(job, shared);
	algebra->destroy(job, x);
	algebra->destroy(job, out);

	problem.vector_every = 2;
	state = stepper->begin(job, &problem, &weights);
	stepper->run(state, 1);
	stepper->run(state, 1);
	stepper->end(state, &(wete_weights){0});
}

typedef enum verdict
{
	NOT_REACHED, /* the run had no such event, and succeeded */
	HANDLED,
	MISHANDLED
} verdict;

static verdict
fail_one(const char *knob, int n, int expected, int or_else)
{
	wete_job job = job_open(1);
	bool struck;
	int result;

	set_knob(knob, n);
	result = attempt(use_everything, &job);
	struck = set_knob(knob, 0) == 0;
	heap_close(job.heap);
	if (objects() != 0)
		return MISHANDLED;
	if (!struck)
		return result == NO_ERROR ? NOT_REACHED : MISHANDLED;
	return result == expected || result == or_else ? HANDLED : MISHANDLED;
}

static bool
card_is_refused(void)
{
	wete_job job = job_open(1);
	wete_cuda_card card;

	return wete_cuda_attach(&job, library, NULL, &card) == WETE_CUDA_FAILED &&
		   strstr(card.trouble, "new connection") != NULL;
}

/* A fault costs a process the card, so each has a process of its own. */
static verdict
fault_one(int n, int expected, int or_else)
{
	pid_t child = fork();
	int status;

	if (child == 0)
	{
		verdict found = fail_one("fault", n, expected, or_else);

		/* A sanitizer exits with 1, which must not pass for a verdict. */
		_exit(found == NOT_REACHED					  ? 0
			  : found == HANDLED && card_is_refused() ? 2
													  : 1);
	}
	if (child < 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status))
		return MISHANDLED;
	return WEXITSTATUS(status) == 0	  ? NOT_REACHED
		   : WEXITSTATUS(status) == 2 ? HANDLED
									  : MISHANDLED;
}

/* Fail the first event of a kind, then the second, until one run has none. */
static void
fail_each(const char *knob, int expected, int or_else)
{
	verdict last = HANDLED;
	int n = 0;

	while (last == HANDLED)
		last = strcmp(knob, "fault") == 0
				   ? fault_one(++n, expected, or_else)
				   : fail_one(knob, ++n, expected, or_else);
	ok(last == NOT_REACHED && n > 20, "a failed %s, at each of %d places", knob,
	   n - 1);
}

/* A cancel is the likeliest way out, and a failure of the host's memory next.
 */
static void
interrupt_each(size_t *countdown, int expected, const char *name)
{
	bool clean = true;
	int result = expected;
	size_t n = 0;

	while (result != NO_ERROR && clean)
	{
		wete_job job = job_open(1);

		*countdown = ++n;
		result = attempt(use_everything, &job);
		clean = result == (*countdown == 0 ? expected : NO_ERROR);
		*countdown = 0;
		heap_close(job.heap);
		clean &= objects() == 0;
	}
	ok(clean && n > 5, "%s, at each of %zu places", name, n - 1);
}

static void
check_estimate(void)
{
	wete_job job = job_open(1);
	wete_problem problem = random_problem(job.heap, 41, 270, 19, 5, 21, 40);
	wete_weights weights = random_weights(job.heap, &problem);
	wete_cuda_card card;
	size_t before;
	void *state;

	wete_cuda_attach(&job, library, NULL, &card);
	before = bytes();
	state = wete_cuda_stepper.begin(&job, &problem, &weights);
	ok(bytes() - before ==
		   wete_cuda_step_memory(wete_cuda_link(&job), &problem),
	   "the steps take the memory that was foreseen");
	wete_cuda_stepper.end(state, &(wete_weights){0});
	ok(bytes() == before, "and give it back as they end");
	heap_close(job.heap);
}

/* As the SVD and then the steps do, with values of their own. */
static void
check_resident_corpus(void)
{
	wete_job job = job_open(1);
	wete_problem problem = random_problem(job.heap, 41, 270, 19, 5, 21, 40);
	wete_weights weights = random_weights(job.heap, &problem);
	wete_matrix other = wete_with_values(&problem.counts, problem.input);
	size_t pattern = (other.n_rows + 1) * sizeof(size_t) +
					 wete_entries(&other) * sizeof(uint32_t);
	wete_cuda_card card;
	size_t before;

	wete_cuda_attach(&job, library, &problem, &card);
	before = bytes();
	wete_cuda_unshare(&job, wete_cuda_share(&job, &other));
	ok(bytes() - before == pattern, "the corpus's pattern stays on the device");
	wete_cuda_stepper.begin(&job, &problem, &weights);
	ok(bytes() - before ==
		   wete_cuda_step_memory(wete_cuda_link(&job), &problem),
	   "and the steps send no second copy");
	heap_close(job.heap);
	ok(objects() == 0, "it goes when the job ends");
}

static wete_cuda_status
do_nothing(void)
{
	return WETE_CUDA_OK;
}

/* The check at start-up, with one of the library's functions doing nothing. */
static void
check_without(size_t offset, const char *name)
{
	wete_job job = job_open(1);
	wete_cuda_status (*idle)(void) = do_nothing;
	wete_cuda_table table;
	wete_cuda_card card;
	wete_link *link;

	wete_cuda_attach(&job, library, NULL, &card);
	link = wete_cuda_link(&job);
	table = *link->table;
	memcpy((char *) &table + offset, &idle, sizeof(idle));
	link->table = &table;
	wete_cuda_check(link);
	ok(link->status == WETE_CUDA_FAILED &&
		   strstr(link->card.trouble, "other results") != NULL,
	   "the check at start-up covers %s", name);
	heap_close(job.heap);
}

#define CHECK_WITHOUT(function) \
	check_without(offsetof(wete_cuda_table, function), #function)

int
main(int argc, char **argv)
{
	void *handle = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;

	if (handle == NULL || dlsym(handle, "emulation_set") == NULL)
	{
		printf("Bail out! The emulated library was not found.\n");
		return 1;
	}
	library = argv[1];
	set_knob = dlsym(handle, "emulation_set");
	objects = dlsym(handle, "emulation_objects");
	bytes = dlsym(handle, "emulation_bytes");

	check_estimate();
	check_resident_corpus();
	CHECK_WITHOUT(sparse_product);
	CHECK_WITHOUT(product);
	CHECK_WITHOUT(add_gram);
	CHECK_WITHOUT(pair_products);
	CHECK_WITHOUT(nearest);
	CHECK_WITHOUT(step);
	fail_each("allocation", WETE_NO_MEMORY, WETE_NO_MEMORY);
	fail_each("launch", WETE_SYSTEM, WETE_SYSTEM);
	fail_each("fault", WETE_SYSTEM, WETE_SYSTEM);
	fail_each("call", WETE_SYSTEM, WETE_NO_MEMORY);
	interrupt_each(&checks_until_cancel, CANCELLED, "a cancel");
	interrupt_each(&allocations_until_failure, WETE_NO_MEMORY,
				   "no memory on the host");
	return done();
}
