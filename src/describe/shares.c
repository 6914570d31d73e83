/*
 * shares.c
 *		How much of a corpus each component of a model takes.
 */
#include "describe/describe.h"
#include "model/infer.h"

/* Shares are measured on about this many documents; see choose_rows(). */
#define SHARE_DOCUMENTS 16384
#define SHARE_GRAIN 64

/*
 * Popularity is measured on fewer.  It only tips the choice of a document's
 * main topic, so a rough figure serves, and saves a second long pass.
 */
#define POPULARITY_DOCUMENTS 2048

typedef struct sharing
{
	const wete_corpus *corpus;
	size_t topics;
	wete_scorer *scorers; /* one for each thread */
	size_t n;
	uint32_t *rows;
	float *weights;
	uint32_t *largest;
	double *sums; /* K for each slice */
} sharing;

static void
share_task(void *arg, wete_slice slice)
{
	const sharing *self = arg;
	double *sums = self->sums + slice.number * self->topics;

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		const float *theta = wete_infer_own_row(
			&self->scorers[slice.thread], self->corpus, self->rows[i], true);

		self->largest[i] = (uint32_t) wete_largest(theta, self->topics);
		for (size_t k = 0; k < self->topics; k++)
			sums[k] += (double) self->weights[i] * theta[k];
	}
}

/*
 * Take every n-th document, weighted to stand for those passed over.  One with
 * many copies could sway a share by itself, so it is always taken.
 */
static void
choose_rows(wete_heap *heap, sharing *self, size_t wanted)
{
	const wete_corpus *corpus = self->corpus;
	size_t stride = wete_slices(corpus->n_documents, wanted);
	float many = (float) corpus->rows_used / (float) wanted * 8;
	size_t turn = 0;

	for (uint32_t d = 0; d < corpus->counts.n_rows; d++)
	{
		float copies = corpus->copies[d];

		if (copies == 0 || (copies < many && turn++ % stride != 0))
			continue;
		WETE_GROW(heap, self->rows, self->n + 1);
		WETE_GROW(heap, self->weights, self->n + 1);
		self->rows[self->n] = d;
		self->weights[self->n++] =
			copies < many ? copies * (float) stride : copies;
	}
}

static float *
shares_of(const wete_job *job, wete_model *model, const wete_corpus *corpus,
		  size_t documents, wete_tagging *tags)
{
	size_t threads = wete_pool_size(job->pool);
	size_t topics = model->shape.n_components;
	float *share = WETE_NEW(job->heap, float, topics);
	sharing self = {corpus, topics, WETE_NEW(job->heap, wete_scorer, threads),
					.n = 0};
	size_t n_slices;
	double total = 0;

	choose_rows(job->heap, &self, documents);
	self.largest = WETE_NEW(job->heap, uint32_t, self.n);
	*tags = (wete_tagging){self.n, self.rows, self.largest};
	n_slices = wete_slices(self.n, SHARE_GRAIN);
	self.sums = WETE_NEW0(job->heap, double, n_slices *topics);
	for (size_t i = 0; i < threads; i++)
		self.scorers[i] = wete_scorer_create(job->heap, model);
	wete_parallel(job->pool, self.n, SHARE_GRAIN, share_task, &self);

	for (size_t i = topics; i < n_slices * topics; i++)
		self.sums[i % topics] += self.sums[i];
	for (size_t k = 0; k < topics; k++)
		total += self.sums[k];

	for (size_t k = 0; k < topics; k++)
		share[k] = (float) (self.sums[k] / total);
	return share;
}

float *
wete_measure_shares(const wete_job *job, wete_model *model,
					const wete_corpus *corpus, wete_tagging *tags)
{
	return shares_of(job, model, corpus, SHARE_DOCUMENTS, tags);
}

void
wete_measure_popularity(const wete_job *job, wete_model *model,
						const wete_corpus *corpus)
{
	float *share =
		shares_of(job, model, corpus, POPULARITY_DOCUMENTS, &(wete_tagging){0});

	for (size_t c = 0; c < model->shape.n_components; c++)
		model->popularity[c] = fmaxf(logf(share[c]), WETE_MIN_POPULARITY);
}
