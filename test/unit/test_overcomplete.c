/*
 * test_overcomplete.c
 *		The overcomplete methods: their algebra, failures and stored forms.
 */
#include "overcomplete.h"

typedef struct method
{
	const wete_format_spec *format;
	bool (*exercise)(wete_string bytes);
	wete_job job;
	wete_string stored;
} method;

static double *
gaussians(wete_heap *heap, size_t n)
{
	double *values = WETE_NEW(heap, double, n);
	uint32_t key = random_below(1000000);

	for (size_t i = 0; i < n; i++)
		values[i] = wete_gaussian(key, i);
	return values;
}

/* Of a size that needs several panels, the last one partial. */
static void
check_factor(const wete_job *job)
{
	const size_t n = 300;
	double *a = gaussians(job->heap, 2 * n * n);
	double *gram = WETE_TABLE(job->heap, double, n, n);
	double *x = gaussians(job->heap, n);
	double *y = WETE_NEW(job->heap, double, n);
	double worst = 0;
	bool factored;

	wete_product(job, n, n, 2 * n, WETE_FLIPPED(a, n), WETE_VIEW(a, n), gram);
	wete_apply(n, n, WETE_VIEW(gram, n), x, y);
	factored = wete_factor(job, n, gram);
	wete_solve_triangle(n, 1, WETE_FLIPPED(gram, n), y, 1);
	wete_solve_triangle(n, 1, WETE_VIEW(gram, n), y, 1);
	for (size_t i = 0; i < n; i++)
		note_error(&worst, y[i], x[i], 1);
	ok(factored && worst <= 1e-10, "Cholesky by panels solves: %.1g", worst);

	wete_product(job, n, n, 2 * n, WETE_FLIPPED(a, n), WETE_VIEW(a, n), gram);
	gram[200 * (n + 1)] = -1;
	ok(!wete_factor(job, n, gram), "and refuses an indefinite matrix");
}

/*
 * By definition, each atom is the one most correlated with the residual of
 * those before it, and the residual is orthogonal to all that were chosen.
 */
static void
check_pursuit(wete_heap *heap, wete_simd level)
{
	const size_t n = 21;
	const size_t k = 37;
	wete_basis basis = {
		wete_choose_kernels(level),	   n,	k, 0, gaussians(heap, k * n),
		WETE_TABLE(heap, float, k, n), NULL};
	double *vector = gaussians(heap, n);
	double *residual = WETE_NEW(heap, double, n);
	wete_sparse_code code = {0};
	bool greedy = true;
	double worst = 0;

	for (size_t a = 0; a < k; a++)
		wete_normalise(basis.atoms + a * n, n);
	wete_narrow(basis.rounded, basis.atoms, k * n);
	wete_normalise(vector, n);
	memcpy(residual, vector, n * sizeof(double));
	for (basis.sparsity = 1; basis.sparsity <= 10; basis.sparsity++)
	{
		size_t best = 0;

		for (size_t a = 1; a < k; a++)
			if (fabs(wete_dot(basis.atoms + a * n, residual, n)) >
				fabs(wete_dot(basis.atoms + best * n, residual, n)))
				best = a;
		wete_pursue(&basis, memcpy(residual, vector, n * sizeof(double)), NULL,
					&code);
		greedy &=
			code.count == basis.sparsity && code.atoms[code.count - 1] == best;
		for (size_t j = 0; j < code.count; j++)
			note_error(&worst,
					   wete_dot(basis.atoms + code.atoms[j] * n, residual, n),
					   0, 1);
	}
	ok(greedy && worst <= 1e-10, "pursuit with %s kernels: %.1g",
	   basis.kernels->name, worst);
}

static void
train(void *arg)
{
	method *self = arg;
	const wete_job *job = &self->job;

	self->stored = stored_form(job->heap, self->format,
							   self->format == &wete_dictionary_format
								   ? (void *) planted_dictionary(job)
								   : (void *) planted_persistent(job));
}

/* Fail ever later in training, until it ends first.  ASan watches for leaks. */
static void
check_failures(method self, size_t *countdown, int expected, const char *what)
{
	size_t failures = 0;
	int code = expected;

	for (size_t n = 1; code == expected; n += 1 + n / 2)
	{
		self.job = job_open(2);
		*countdown = n;
		code = attempt(train, &self);
		*countdown = 0;
		failures += code == expected;
		heap_close(self.job.heap);
	}
	ok(code == NO_ERROR && failures >= 10, "%s: %zu %s end cleanly",
	   self.format->name, failures, what);
}

/* Put each of some telling numbers in every place, and cut at every length. */
static void
check_forgeries(const method *self)
{
	uint32_t numbers[] = {0,		  1,		  33,		  UINT32_MAX,
						  0x80000000, 0x7f7fffff, 0x7f800000, 0x7fc00000};
	wete_string copy = self->stored;
	uint32_t *words = (uint32_t *) copy.data;
	size_t trials = 0;
	size_t usable = 0;

	ok(self->exercise(copy), "%s: the original is accepted",
	   self->format->name);
	for (size_t at = 0; at < copy.length / 4; at++)
	{
		uint32_t original = words[at];

		for (size_t i = 0; i < WETE_LENGTH(numbers) + 16; i++, trials++)
		{
			words[at] = i < WETE_LENGTH(numbers)
							? numbers[i]
							: original ^ 1U << random_below(32);
			usable += self->exercise(copy);
		}
		words[at] = original;
	}
	ok(usable > trials / 50 && usable < trials * 9 / 10,
	   "%s: %zu of %zu changed copies are usable, and the rest refused",
	   self->format->name, usable, trials);

	for (usable = 0; copy.length-- > 0;)
		usable += self->exercise(copy);
	ok(usable == 0, "%s: none cut short is", self->format->name);
}

static void
check_method(method self)
{
	method threaded = self;

	self.job = job_open(1);
	threaded.job = job_open(3);
	train(&self);
	train(&threaded);
	ok(self.stored.length > 0 && self.stored.length == threaded.stored.length &&
		   memcmp(self.stored.data, threaded.stored.data, self.stored.length) ==
			   0,
	   "%s: threads change nothing", self.format->name);
	check_forgeries(&self);
	heap_close(self.job.heap);
	heap_close(threaded.job.heap);

	check_failures(self, &allocations_until_failure, WETE_NO_MEMORY,
				   "failed allocations");
	check_failures(self, &checks_until_cancel, CANCELLED, "cancels");
}

int
main(void)
{
	wete_job job = job_open(2);

	wete_blas_load(job.pool);
	check_factor(&job);
	check_pursuit(job.heap, WETE_SIMD_PORTABLE);
	check_pursuit(job.heap, WETE_SIMD_AVX512);
	heap_close(job.heap);
	check_method((method){.format = &wete_dictionary_format,
						  .exercise = exercise_dictionary});
	check_method((method){.format = &wete_persistent_format,
						  .exercise = exercise_persistent});
	return done();
}
