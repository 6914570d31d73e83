/*
 * calibrate.c
 *		The counts that a document's fit is judged by, and how ordinary ones
 *		score.
 */
#include <math.h>
#include <string.h>

#include "base/sort.h"
#include "describe/describe.h"

/*
 * So many documents are scored, and each bin of lengths has at least so many.
 */
#define MOST_SCORED 6000
#define FEWEST_IN_BIN 300

#define DOCUMENT_GRAIN 64

/*
 * Note a component's use of a word, in place of the least if the list is full.
 */
static void
offer_use(wete_word_uses *uses, const float *sizes, uint32_t component,
		  uint32_t documents)
{
	size_t least = 0;
	float lowest = INFINITY;

	for (size_t j = 0; j < WETE_USES; j++)
	{
		float rate = (float) uses->documents[j] / sizes[uses->component[j]];

		if (rate < lowest)
		{
			lowest = rate;
			least = j;
		}
	}
	if ((float) documents / sizes[component] > lowest)
	{
		uses->component[least] = (uint16_t) component;
		uses->documents[least] = (uint16_t) WETE_MIN(documents, UINT16_MAX);
	}
}

static void
count_uses(wete_heap *heap, wete_model *model, const wete_corpus *corpus,
		   const wete_tagging *tags)
{
	size_t components = model->shape.n_components;
	wete_matrix members =
		wete_members(heap, tags->components, tags->n, components);
	wete_bag bag = wete_bag_create(heap, model->shape.n_words);
	wete_fit_tables *fit = &model->fit;

	fit->uses = WETE_NEW0(heap, wete_word_uses, model->shape.n_words);
	fit->sizes = WETE_NEW(heap, float, components);
	for (uint32_t c = 0; c < components; c++)
	{
		wete_sparse own = wete_row(&members, c);

		fit->sizes[c] = 1;
		for (size_t i = 0; i < own.n; i++)
		{
			wete_sparse row =
				wete_row(&corpus->counts, tags->rows[own.index[i]]);

			wete_check_interrupts();
			fit->sizes[c] += (float) row.n;
			for (size_t j = 0; j < row.n; j++)
				wete_bag_add(&bag, row.index[j]);
		}
		for (size_t i = 0, n = wete_bag_take(&bag); i < n; i++)
			offer_use(&fit->uses[bag.terms[i]], fit->sizes, c,
					  (uint32_t) bag.counts[i]);
	}
	wete_bag_free(heap, &bag);
	wete_free_matrix(heap, &members);
}

/* The items are in the order of their lengths, and are then sorted by score. */
static void
fill_bin(wete_heap *heap, wete_keyed *items, size_t n, const float *scores,
		 float *quantiles)
{
	for (size_t i = 0; i < n; i++)
		items[i].key = wete_real_key(scores[items[i].index]);
	wete_sort(heap, items, n);
	for (size_t q = 0; q < WETE_QUANTILES; q++)
		quantiles[q] =
			scores[items[WETE_MIN(q * n / (WETE_QUANTILES - 1), n - 1)].index];
}

/* Documents of one length stay in one bin. */
static void
fill_bins(wete_heap *heap, wete_calibration *out, const float *lengths,
		  const float *scores, size_t n)
{
	wete_keyed *order = WETE_NEW(heap, wete_keyed, n);
	size_t size = WETE_MAX(FEWEST_IN_BIN, wete_slices(n, WETE_FIT_BINS));

	for (size_t i = 0; i < n; i++)
		order[i] = (wete_keyed){wete_real_key(lengths[i]), i};
	wete_sort(heap, order, n);
	for (size_t begin = 0, end; begin < n; begin = end)
	{
		for (end = WETE_MIN(begin + size, n);
			 end < n && order[end].key == order[end - 1].key;)
			end++;
		end = n - end < FEWEST_IN_BIN ? n : end;
		out->longest[out->n_bins] = lengths[order[end - 1].index];
		fill_bin(heap, order + begin, end - begin, scores,
				 out->quantiles[out->n_bins++]);
	}
	wete_free(heap, order);
}

typedef struct scoring
{
	const wete_model *model;
	wete_fit_evidence *evidence;
	float *scores;
	float *lengths;
	float *scratch; /* for each thread, a cache line or more apart */
	size_t stride;
} scoring;

static void
score_task(void *arg, wete_slice slice)
{
	const scoring *self = arg;

	for (size_t i = slice.begin; i < slice.end; i++)
		self->scores[i] = wete_raw_fit(
			self->model, &self->evidence[i],
			self->scratch + slice.thread * self->stride, &self->lengths[i]);
}

/* A row that many copy stands in the calibration once for each doubling. */
static void
calibrate(const wete_job *job, const wete_model *model,
		  const wete_corpus *corpus, const wete_tagging *tags,
		  const float *closeness, wete_calibration *out)
{
	wete_heap heap = wete_begin_heap(job->heap);
	size_t most = WETE_MIN(corpus->counts.n_rows, MOST_SCORED);
	size_t stride = model->shape.n_components + WETE_LANES;
	scoring self = {model,
					WETE_NEW(&heap, wete_fit_evidence, most),
					WETE_NEW(&heap, float, most),
					WETE_NEW(&heap, float, most),
					WETE_NEW(&heap, float, wete_pool_size(job->pool) * stride),
					stride};
	size_t n = 0;

	for (size_t d = 0, next = 0; d < corpus->counts.n_rows && n < most; d++)
	{
		bool counted = next < tags->n && tags->rows[next] == d;

		wete_poll(d);
		self.evidence[n] = (wete_fit_evidence){
			wete_row(&corpus->counts, d), corpus->unknown[d],
			closeness ? closeness[d] : NAN,
			counted ? tags->components[next++] : WETE_NONE,
			(uint32_t) corpus->cutoffs.min_df};
		n += closeness == NULL || !isnan(closeness[d]);
	}
	wete_parallel(job->pool, n, DOCUMENT_GRAIN, score_task, &self);
	fill_bins(&heap, out, self.lengths, self.scores, n);
	wete_end_heap(&heap);
}

void
wete_calibrate_fit(const wete_job *job, wete_model *model,
				   const wete_corpus *corpus, const wete_tagging *tags,
				   const float *closeness)
{
	count_uses(job->heap, model, corpus, tags);
	model->fit.calibrations = WETE_NEW0(job->heap, wete_calibration, 2);
	calibrate(job, model, corpus, tags, NULL, &model->fit.calibrations[0]);
	if (closeness != NULL)
		calibrate(job, model, corpus, tags, closeness,
				  &model->fit.calibrations[1]);
}
