/*
 * update.c
 *		Going on from a model, with new rows.
 *
 * The old rows are gone, so training on the new ones alone would forget them.
 * Instead each weight moves toward its retrained value by the new rows' part
 * of all the evidence for it: a topic or a word that they lack stays as it is.
 */
#include <string.h>

#include "describe/describe.h"
#include "model/infer.h"
#include "train/stages.h"
#include "train/update.h"

/* The statistics of the old rows and the new together. */
static wete_vocabulary
pooled_vocabulary(wete_heap *heap, const wete_model *old,
				  const wete_corpus *corpus)
{
	const wete_vocabulary *before = &old->vocabulary;
	const wete_vocabulary *added = &corpus->vocabulary;
	wete_vocabulary pooled = *added;
	size_t n = pooled.glossary.n_terms;
	double old_rows = old->history.matrix_rows;
	double new_rows = (double) corpus->counts.n_rows;
	double new_part =
		corpus->total / (corpus->total + old->history.matrix_total);

	pooled.rows = WETE_NEW(heap, uint32_t, n);
	pooled.counts = WETE_NEW(heap, uint32_t, n);
	pooled.frequency = WETE_NEW(heap, float, n);
	pooled.idf = WETE_NEW(heap, float, n);
	for (size_t v = 0; v < n; v++)
	{
		bool known = v < old->shape.n_words;
		double with_term = 0;

		pooled.rows[v] = (uint32_t) WETE_MIN((double) added->rows[v] +
												 (known ? before->rows[v] : 0),
											 UINT32_MAX);
		pooled.counts[v] = (uint32_t) WETE_MIN(
			(double) added->counts[v] + (known ? before->counts[v] : 0),
			UINT32_MAX);
		pooled.frequency[v] = (float) WETE_MAX(
			new_part * added->frequency[v] +
				(known ? (1 - new_part) * before->frequency[v] : 0),
			1e-19);
		if (known)
			with_term +=
				(old_rows + WETE_IDF_SMOOTHING) * expf(-before->idf[v]);
		if (added->rows[v] > 0)
			with_term += (new_rows + WETE_IDF_SMOOTHING) * expf(-added->idf[v]);
		pooled.idf[v] =
			WETE_MAX(wete_idf(with_term, old_rows + new_rows), 1e-9F);
	}
	return pooled;
}

static float *
widened(const wete_job *job, const wete_half *halves, size_t n, size_t room)
{
	float *floats = WETE_NEW0(job->heap, float, room);

	job->kernels->from_half(floats, halves, n);
	return floats;
}

static float *
copied(const wete_job *job, const float *values, size_t n, size_t room)
{
	return memcpy(WETE_NEW0(job->heap, float, room), values, n * sizeof(float));
}

/*
 * Give each new word a row of a matrix: the sum over its documents of their
 * known words' rows, at the mean length of an old row.  If embeddings are
 * given, a document that has one adds its meaning instead.
 */
static void
fold_in(const wete_job *job, const wete_problem *problem, size_t n_old,
		float *matrix, size_t width, const wete_landmarks *landmarks,
		const wete_embeddings *embeddings)
{
	const wete_matrix *counts = &problem->counts;
	float *context = WETE_NEW(job->heap, float, width);
	double length = 0;

	for (size_t d = 0; d < counts->n_rows; d++)
	{
		size_t e = counts->start[d];

		/* A row's words are sorted by number, so the new ones come last. */
		wete_check_interrupts();
		if (counts->column[counts->start[d + 1] - 1] < n_old)
			continue;
		memset(context, 0, width * sizeof(float));
		for (; counts->column[e] < n_old; e++)
			for (size_t j = 0; j < width; j++)
				context[j] +=
					problem->input[e] * matrix[counts->column[e] * width + j];
		if (embeddings != NULL && embeddings->of_row[d] != WETE_NONE)
			wete_find_meaning(
				job->kernels, landmarks,
				wete_embedding_at(embeddings, embeddings->of_row[d]), context);
		wete_set_length(job->kernels, context, width, 1);
		for (; e < counts->start[d + 1]; e++)
			for (size_t j = 0; j < width; j++)
				matrix[counts->column[e] * width + j] += context[j];
	}
	for (size_t v = 0; v < n_old; v++)
		length += sqrtf(
			job->kernels->dot(matrix + v * width, matrix + v * width, width));
	for (size_t v = n_old; v < counts->n_columns; v++)
		wete_set_length(job->kernels, matrix + v * width, width,
						(float) (length / (double) n_old));
	wete_free(job->heap, context);
}

static wete_weights
starting_weights(const wete_job *job, const wete_problem *problem,
				 const wete_model *old)
{
	size_t n_old = old->shape.n_words;
	size_t words = problem->counts.n_columns;
	size_t dimensions = problem->dimensions;
	size_t hidden = wete_padded(problem->hidden);
	size_t dense = wete_dense_size(hidden, problem->topics);
	wete_weights weights = {
		widened(job, old->word_vectors, n_old * dimensions, words * dimensions),
		copied(job, old->component_vectors, problem->topics * dimensions,
			   wete_padded(problem->topics) * dimensions),
		widened(job, old->first_layer, n_old * hidden, words * hidden),
		copied(job, old->dense, dense, dense)};

	fold_in(job, problem, n_old, weights.words, dimensions, NULL, NULL);
	if (hidden > 0)
		fold_in(job, problem, n_old, weights.first, hidden, NULL, NULL);
	return weights;
}

/*
 * A new word's part in the guess at a meaning comes from its documents'
 * embeddings, or else from their other words.
 */
static wete_half *
grown_map(const wete_job *job, const wete_problem *problem,
		  const wete_model *old, const wete_embeddings *embeddings)
{
	const wete_matrix *counts = &problem->counts;
	size_t m = old->landmarks.space.meaning;
	size_t n_old = old->shape.n_words;
	float *map =
		widened(job, old->landmarks.map, n_old * m, counts->n_columns * m);
	wete_half *halves = WETE_NEW(job->heap, wete_half, counts->n_columns * m);

	fold_in(job, problem, n_old, map, m, &old->landmarks,
			embeddings->n > 0 ? embeddings : NULL);
	job->kernels->to_half(halves, map, counts->n_columns * m);
	wete_free(job->heap, map);
	return halves;
}

/* Keep of the move from before to trained only the new evidence's part. */
static void
temper(float *trained, const float *before, size_t n, double old_evidence,
	   double new_evidence)
{
	float part = new_evidence > 0
					 ? (float) (new_evidence / (old_evidence + new_evidence))
					 : 0;

	for (size_t i = 0; i < n; i++)
		trained[i] = before[i] + part * (trained[i] - before[i]);
}

static void
temper_words(const wete_job *job, const wete_model *old,
			 const wete_corpus *corpus, float *first)
{
	size_t hidden = wete_padded(old->shape.hidden);
	float *before = WETE_NEW(job->heap, float, hidden);

	for (size_t v = 0; v < old->shape.n_words; v++)
	{
		wete_poll(v);
		job->kernels->from_half(before, old->first_layer + v * hidden, hidden);
		temper(first + v * hidden, before, hidden, old->vocabulary.rows[v],
			   corpus->vocabulary.rows[v]);
	}
}

/* How the old model, with the new words folded in, shares out the new rows. */
static float *
new_shares(const wete_job *job, const wete_problem *problem,
		   const wete_model *grown, const wete_model *old,
		   const wete_corpus *corpus, wete_tagging *tags)
{
	wete_weights weights = starting_weights(job, problem, old);
	wete_model model = *grown;
	float *shares;

	wete_adopt_weights(job, &model, &weights);
	shares = wete_measure_shares(job, &model, corpus, tags);
	wete_drop_rows(&model);
	wete_free(job->heap, model.first_layer);
	wete_free(job->heap, model.word_vectors);
	return shares;
}

wete_model *
wete_update(const wete_training *training, wete_model *old)
{
	const wete_job *job = training->job;
	const wete_corpus *corpus = training->corpus;
	size_t dimensions = old->shape.dimensions;
	wete_problem problem = wete_pose_problem(training);
	wete_model *model = WETE_NEW(job->heap, wete_model, 1);
	wete_history *history = &model->history;
	double old_rows = (double) old->history.rows_used;
	double new_rows = (double) corpus->rows_used;
	wete_weights weights;
	wete_tagging tags;
	float *shares;

	*model = *old;
	model->vocabulary = pooled_vocabulary(job->heap, old, corpus);
	model->shape.n_words = model->vocabulary.glossary.n_terms;

	/* What a later release measured of the old weights would no longer hold. */
	model->unknown = (wete_unknown_sections){0};
	model->past.usual = NULL;
	model->past.portraits = NULL;
	wete_check_model_size(model);

	model->stayed = NULL;
	if (old->fit.uses != NULL)
		model->fit.uses =
			memcpy(WETE_NEW0(job->heap, wete_word_uses, model->shape.n_words),
				   old->fit.uses, old->shape.n_words * sizeof(wete_word_uses));

	assert(problem.dimensions == dimensions);
	problem.word_rate = 0;
	wete_prepare_inputs(training, &model->vocabulary, &problem, true);
	if (old->landmarks.space.meaning > 0)
		model->landmarks.map =
			grown_map(job, &problem, old, &corpus->embeddings);
	shares = new_shares(job, &problem, model, old, corpus, &tags);
	if (problem.hidden == 0)
		problem.guide = tags;

	weights = starting_weights(job, &problem, old);
	*history = wete_take_steps(training, &problem, &weights);
	temper_words(job, old, corpus, weights.first);
	for (size_t c = 0; c < problem.topics; c++)
	{
		double before = old_rows * old->component_share[c];
		double added = new_rows * shares[c];

		temper(weights.topics + c * dimensions,
			   old->component_vectors + c * dimensions, dimensions, before,
			   added);
		shares[c] =
			(float) WETE_MIN((before + added) / (old_rows + new_rows), 1);
	}

	/*
	 * The encoder's small layers serve every word and topic, so there is no
	 * count of evidence to temper them by.  They stay as they were.
	 */
	weights.dense = old->dense;
	model->component_share = shares;
	wete_adopt_weights(job, model, &weights);

	history->rows_seen += old->history.rows_seen;
	history->rows_used += old->history.rows_used;
	history->documents += old->history.documents;
	history->matrix_rows += old->history.matrix_rows;
	history->matrix_total += old->history.matrix_total;
	history->pretrained_words = old->history.pretrained_words;
	return model;
}
