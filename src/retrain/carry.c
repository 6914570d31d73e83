/*
 * carry.c
 *		Moving what an old model knows of its terms to the new vocabulary.
 *
 * The rows are read anew, so terms come and go, and all their numbers change.
 * A new term that the old model reads as several, such as a new phrase, takes
 * their mean, and the sum of their weights.  So a row's point stays where it
 * was.  A longer vector would do that too, but would swamp its topic.
 */
#include <string.h>

#include "model/infer.h"
#include "retrain/stages.h"

/*
 * The length of a new word's row, against an old one's.  It moves the old rows
 * that hold it.  At half, it moves a third more of them, and the topics are no
 * purer.
 */
#define NEW_LENGTH 0.25F

/*
 * Counting the tables of fit again changes nearly every row's fit a little.  So
 * they are kept until this part of the text would have to be other words, for
 * the frequencies to be as they were.  That takes some 3 to 10% of new rows.
 */
#define MOST_STALE 0.02

/* No larger one can be stored. */
#define MOST_IDF 100

/* What some old terms weigh together in a point. */
static float
weight_of(const wete_model *old, wete_sparse terms)
{
	float sum = 0;

	for (size_t i = 0; i < terms.n; i++)
		sum += sqrtf(old->vocabulary.idf[terms.index[i]]);
	return sum;
}

wete_corpus *
wete_carry_weights(const wete_retraining *self)
{
	wete_heap *heap = self->training.job->heap;
	wete_corpus *corpus = WETE_NEW(heap, wete_corpus, 1);
	float *idf = WETE_NEW(heap, float, self->translation.n_rows);

	*corpus = *self->training.corpus;
	for (size_t v = 0; v < self->translation.n_rows; v++)
	{
		wete_sparse old = wete_row(&self->translation, v);
		float weight = weight_of(self->old, old);

		if (old.n == 1)
			idf[v] = self->old->vocabulary.idf[old.index[0]];
		else if (old.n > 1 && self->old->landmarks.space.n_cells > 0)
			idf[v] = fminf(weight * weight, MOST_IDF);
		else
			idf[v] = corpus->vocabulary.idf[v];
	}
	corpus->vocabulary.idf = idf;
	return corpus;
}

/*
 * Give each word with a row of zeros the mean of its documents' points.  A new
 * word that is rising is in few old rows, and may have to head a topic.  So its
 * row is longer, and is made again for as long as it rises.
 */
static void
fold_in(const wete_retraining *self, float *table, size_t width,
		bool of_meanings)
{
	const wete_job *job = self->training.job;
	const wete_corpus *corpus = self->training.corpus;
	const float *excess = self->inheritance.excess;
	size_t words = corpus->counts.n_columns;
	float *point = WETE_NEW(job->heap, float, width + words);
	float *weights = point + width;
	bool *is_new = WETE_NEW(job->heap, bool, words);
	double length = 0;
	double n_old = 0;

	for (size_t v = 0; v < words; v++)
	{
		float squares =
			job->kernels->dot(table + v * width, table + v * width, width);

		is_new[v] = squares == 0 ||
					(self->rises[v].is_stranger && excess[v] > NEW_LENGTH);
		if (is_new[v])
			memset(table + v * width, 0, width * sizeof(float));
		length += is_new[v] ? 0 : sqrtf(squares);
		n_old += !is_new[v];
	}
	for (size_t d = 0; d < corpus->counts.n_rows; d++)
	{
		wete_sparse row = wete_row(&corpus->counts, d);
		const int16_t *own = of_meanings && self->by_embeddings
								 ? wete_embedding_of_row(&corpus->embeddings, d)
								 : NULL;
		bool has_new = false;

		wete_poll(d);
		for (size_t i = 0; i < row.n; i++)
			has_new |= is_new[row.index[i]];
		if (!has_new)
			continue;
		for (size_t i = 0; i < row.n; i++)
			weights[i] =
				is_new[row.index[i]]
					? 0
					: wete_point_weight(row.value[i],
										corpus->vocabulary.idf[row.index[i]]);
		if (own != NULL)
			wete_find_meaning(job->kernels, &self->old->landmarks, own, point);
		else
			job->kernels->gather(point, NULL, table, width,
								 &(wete_sparse){row.n, row.index, weights});
		wete_set_length(job->kernels, point, width, 1);
		for (size_t i = 0; i < row.n; i++)
			for (size_t h = 0; is_new[row.index[i]] && h < width; h++)
				table[row.index[i] * width + h] += point[h];
	}
	for (size_t v = 0; v < words; v++)
		if (is_new[v])
			wete_set_length(job->kernels, table + v * width, width,
							fmaxf(excess[v], NEW_LENGTH) *
								(float) (length / fmax(n_old, 1)));
	wete_free(job->heap, is_new);
	wete_free(job->heap, point);
}

float *
wete_carry_table(const wete_retraining *self, const wete_half *old,
				 size_t columns, size_t width, bool of_meanings)
{
	const wete_job *job = self->training.job;
	size_t words = self->translation.n_rows;
	float *table = WETE_NEW0(job->heap, float, (words + 1) * width);
	float *part = table + words * width;

	for (size_t v = 0; v < words; v++)
	{
		wete_sparse terms = wete_row(&self->translation, v);
		float weight = weight_of(self->old, terms);

		wete_poll(v);
		for (const uint32_t *u = terms.index; u < terms.index + terms.n; u++)
		{
			float scale = sqrtf(self->old->vocabulary.idf[*u]) / weight;

			job->kernels->from_half(part, old + *u * columns, columns);
			for (size_t h = 0; h < columns; h++)
				table[v * width + h] += scale * part[h];
		}
	}
	if (width > 0)
		fold_in(self, table, width, of_meanings);
	return table;
}

bool
wete_fit_is_stale(const wete_retraining *self)
{
	const float *before = self->old->vocabulary.frequency;
	const float *now = self->training.corpus->vocabulary.frequency;
	double all = 0;
	double shared = 0;

	for (size_t u = 0; u < self->old->shape.n_words; u++)
	{
		all += before[u];
		if (self->new_term[u] != WETE_NONE)
			shared += fminf(before[u], now[self->new_term[u]]);
	}

	/* Words that have come since the counting take the old sum past 1. */
	return fmax(all, 1) - shared > MOST_STALE;
}

static void
keep_tables(const wete_retraining *self, wete_model *model,
			const uint32_t *origin)
{
	wete_heap *heap = self->training.job->heap;
	const wete_model *old = self->old;
	size_t words = model->shape.n_words;
	uint16_t *number = WETE_NEW(heap, uint16_t, model->shape.n_components);
	float *frequency = WETE_COPY(heap, model->vocabulary.frequency, words);

	for (size_t c = 0; c < model->shape.n_components; c++)
	{
		number[origin[c]] = (uint16_t) c;
		model->fit.sizes[c] = old->fit.sizes[origin[c]];
	}
	for (size_t u = 0; u < old->shape.n_words; u++)
	{
		uint32_t v = self->new_term[u];

		if (v == WETE_NONE)
			continue;
		frequency[v] = old->vocabulary.frequency[u];
		model->fit.uses[v] = old->fit.uses[u];
		for (size_t j = 0; j < WETE_USES; j++)
			model->fit.uses[v].component[j] =
				number[old->fit.uses[u].component[j]];
	}
	model->vocabulary.frequency = frequency;
	model->fit.calibrations = old->fit.calibrations;
	wete_free(heap, number);
}

static float
median_at(const wete_calibration *calibration, float length)
{
	size_t bin = 0;

	while (bin + 1 < calibration->n_bins && length > calibration->longest[bin])
		bin++;
	return calibration->quantiles[bin][WETE_QUANTILES / 2];
}

/*
 * The rows that the landmarks were made from lie nearer to them than new ones
 * will, and cannot be told from the others.  So the calibration with embeddings
 * is not measured again.  It moves as far as the one for text did.
 */
static void
shift_calibration(const wete_calibration *old, wete_calibration *now)
{
	now[1] = old[1];
	for (size_t bin = 0; bin < now[1].n_bins; bin++)
	{
		float shift = median_at(&now[0], now[1].longest[bin]) -
					  median_at(&old[0], now[1].longest[bin]);

		for (size_t q = 0; q < WETE_QUANTILES; q++)
			now[1].quantiles[bin][q] += shift;
	}
}

void
wete_carry_fit(const wete_retraining *self, wete_model *model,
			   const uint32_t *origin, bool topics_changed)
{
	if (self->old->fit.uses == NULL)
		return;
	if (!topics_changed && !wete_fit_is_stale(self))
		keep_tables(self, model, origin);
	else
		shift_calibration(self->old->fit.calibrations, model->fit.calibrations);
}
