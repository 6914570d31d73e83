/*
 * spectral.c
 *		Training a persistent model: from the moments to the span of its topics.
 */
#include "overcomplete/moments.h"

/*
 * At the least gap that counts as clear, 1.2, so many cut the error 200-fold.
 * Spare vectors cut it further, and show the gap itself.
 */
#define ITERATIONS 30
#define SPARE_VECTORS 20

/* Of the largest eigenvalue: below this, one is rounding and not a topic. */
#define ROUNDING 1e-12

/* The j-th largest of some rising values, over the next. */
static double
gap_after(const double *values, size_t count, size_t j)
{
	double upper = values[count - j];

	return upper / fmax(values[count - j - 1], upper / WETE_MAX_GAP);
}

static void
judge_spectrum(wete_moments *self, const double *values, size_t count)
{
	wete_persistent_facts *facts = &self->model->facts;
	size_t positive = 0;
	double widest = WETE_CLEAR_GAP;

	for (size_t i = 0; i < count; i++)
		positive += values[i] > ROUNDING * fabs(values[count - 1]);
	if (positive < self->k)
		wete_too_many_topics(
			self->k,
			WETE_FORMAT("Each topic needs a positive eigenvalue of the "
						"moments. Found: %zu.",
						positive),
			"Ask for fewer topics, or train on more documents.");

	facts->gap = (float) fmin(gap_after(values, count, self->k), WETE_MAX_GAP);
	for (size_t j = 2; j < self->k; j++)
		if (gap_after(values, count, j) >= widest)
		{
			widest = gap_after(values, count, j);
			facts->topics_suggested = (uint32_t) j;
		}
}

/* Subspace iteration.  The vectors are rows, as LAPACK's QR wants them. */
static void
find_span(wete_moments *self, uint32_t key)
{
	const wete_job *job = self->job;
	size_t d = self->n_types;
	size_t k = self->k;
	size_t rows = WETE_MIN(d, k + WETE_MAX(SPARE_VECTORS, k / 2));
	double *basis = WETE_TABLE(job->heap, double, rows, d);
	double *image = WETE_TABLE(job->heap, double, rows, d);
	double *small = WETE_TABLE(job->heap, double, rows, rows + 1);
	double *values = small + rows * rows;

	for (size_t i = 0; i < rows * d; i++)
	{
		wete_poll(i);
		image[i] = wete_gaussian(key, i);
	}
	for (int step = 0; step <= ITERATIONS; step++)
	{
		wete_progress(WETE_PHASE_STEPS, (uint64_t) step, ITERATIONS + 1);
		memcpy(basis, image, rows * d * sizeof(double));
		wete_orthonormalise_rows(job->heap, rows, d, basis);
		wete_check_interrupts();
		wete_product(job, rows, d, d, WETE_VIEW(basis, d),
					 WETE_VIEW(self->matrix, d), image);
	}
	wete_free(job->heap, self->matrix);
	wete_product(job, rows, rows, d, WETE_VIEW(image, d),
				 WETE_FLIPPED(basis, d), small);
	wete_eigen(job->heap, rows, small, values);
	judge_spectrum(self, values, rows);

	self->span = WETE_TABLE(job->heap, double, d, k);
	wete_product(job, d, k, rows, WETE_FLIPPED(basis, d),
				 WETE_FLIPPED(small + (rows - k) * rows, rows), self->span);
	wete_free(job->heap, basis);
	wete_free(job->heap, image);
	wete_free(job->heap, small);
}

wete_persistent *
wete_learn_persistent(const wete_job *job, const wete_sample *sample,
					  size_t topics, const wete_options *options)
{
	wete_persistent *model = WETE_NEW0(job->heap, wete_persistent, 1);
	wete_moments moments = {
		.job = job, .model = model, .k = topics, .sample = sample};

	model->editions =
		(wete_editions){.tokeniser = 1, .scoring = WETE_SCORING_FIRST_CUT};
	model->facts.topics_asked = (uint32_t) topics;
	model->facts.rows_seen = sample->facts.rows_seen;
	wete_blas_load(job->pool);
	wete_progress(WETE_PHASE_MOMENTS, 0, 1);
	wete_find_moments(&moments, options);
	find_span(&moments,
			  wete_random_key((uint64_t) options->seed, WETE_STREAM_BASIS));
	wete_progress(WETE_PHASE_FINISHING, 0, 1);
	wete_recover_topics(&moments);
	model->unpaired |= wete_pairs_are_split(&moments);
	return model;
}
