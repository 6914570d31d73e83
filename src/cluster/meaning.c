/*
 * meaning.c
 *		What a model learns from embeddings: their main directions, how much
 *		they should count beside the words, and how to guess one from its words.
 */
#include <string.h>

#include "base/blas.h"
#include "cluster/meaning.h"

/*
 * The directions come from so many embeddings, which is 16 for each dimension
 * of the longest.  Their weight is judged on so many, which the search
 * compares almost all with all.
 */
#define DIRECTION_ROWS 8192
#define JUDGED_ROWS 1024

/* With fewer, a row's neighbours would be half of the table. */
#define FEWEST_ROWS 6

/*
 * The weight is judged by each row's nearest few, which are surely of its
 * theme.  In a table of FEW_ROWS a theme has not that many, so there it is two.
 */
#define JUDGED_NEIGHBOURS 5
#define FEW_ROWS 50

/*
 * Agreement with the words counts only if it is this many standard errors, and
 * this large.  Under that, the embeddings are ignored.
 */
#define SIGNIFICANT 4
#define LEAST_AGREEMENT 0.08

/*
 * The weight reaches its cap at an agreement of a half, which every good
 * language model passes.  Where the two agree well, the words still add a point
 * or two of purity to the embeddings, and so the cap is the usual one.
 */
#define PART_PER_AGREEMENT 1.6
#define USUAL_PART 0.75

/*
 * In news, posts and questions they agree by 0.7 to 0.8.  In medical abstracts
 * and in mixed languages it is 0.67 or less, and there the words are at fault,
 * so the cap rises.  Past 0.9, rows with no embedding are tagged worse.
 */
#define GOOD_AGREEMENT 0.7
#define POOR_AGREEMENT 0.65
#define LARGEST_PART 0.9

/*
 * Noise in the embeddings also lowers the agreement.  But then a row's
 * neighbours in meaning stand out far less than its neighbours in words: about
 * 0.55 times as much, against 0.76 or more.
 */
#define BLURRED 0.7
#define SHARP 0.85

/*
 * A row with no embedding gets a guess from its words, and a word that no
 * embedded row holds adds nothing to that.  If the embedded rows know under
 * this share of the table's words, by weight, the guesses do harm at any
 * weight.  From there the weight rises evenly.
 */
#define LEAST_COVERED 0.8

/*
 * Rows have length 1, so this shrinks each word's part in the guess as one more
 * row would.  Purity is the same from 4 rounds to 16.
 */
#define RIDGE 1.0F
#define RIDGE_ROUNDS 8

#define MEANING_GRAIN 256

/* The first n embeddings, less their mean, each at length 1. */
static wete_points
centred_embeddings(const wete_starter *self, size_t n, float *mean)
{
	const wete_embeddings *embeddings = &self->corpus->embeddings;
	size_t reduced = wete_reduced_dimensions(embeddings->given);
	wete_points centred = {
		n, wete_padded(reduced),
		WETE_NEW0(self->job->heap, float, n *wete_padded(reduced))};
	int32_t sums[WETE_MAX_REDUCED] = {0};

	for (size_t i = 0; i < n; i++)
		for (size_t j = 0; j < reduced; j++)
			sums[j] += wete_embedding_at(embeddings, i)[j];
	for (size_t j = 0; j < reduced; j++)
		mean[j] = (float) sums[j] / (float) n;
	for (size_t i = 0; i < n; i++)
	{
		wete_poll(i);
		for (size_t j = 0; j < reduced; j++)
			wete_point_at(centred, i)[j] =
				(float) wete_embedding_at(embeddings, i)[j] - mean[j];
		wete_set_length(self->job->kernels, wete_point_at(centred, i), reduced,
						1);
	}
	return centred;
}

static void
find_directions(const wete_starter *self, wete_landmarks *landmarks)
{
	const wete_job *job = self->job;
	size_t reduced = wete_reduced_dimensions(landmarks->space.given);
	size_t m = landmarks->space.meaning;
	size_t width = wete_padded(reduced);
	double *vectors = WETE_NEW(job->heap, double, (width + 1) * width);
	wete_points centred;
	wete_tall tall;

	landmarks->mean = WETE_NEW(job->heap, float, reduced);
	centred = centred_embeddings(
		self, WETE_MIN(self->corpus->embeddings.n, DIRECTION_ROWS),
		landmarks->mean);
	tall = self->algebra->create(job, centred.n, width, centred.values);
	self->algebra->gram(job, tall, vectors);
	self->algebra->destroy(job, tall);
	wete_free(job->heap, centred.values);

	wete_blas_load(job->pool);
	wete_eigen(job->heap, width, vectors, vectors + width * width);
	landmarks->directions = WETE_NEW(job->heap, wete_half, reduced * m);
	for (size_t i = 0; i < reduced; i++)
	{
		float row[WETE_MAX_MEANING];

		for (size_t j = 0; j < m; j++)
			row[j] = (float) vectors[(width - 1 - j) * width + i];
		job->kernels->to_half(landmarks->directions + i * m, row, m);
	}
	wete_free(job->heap, vectors);
}

typedef struct projecting
{
	const wete_starter *starter;
	const wete_landmarks *landmarks;
	wete_points meanings;
} projecting;

static void
meaning_task(void *arg, wete_slice slice)
{
	const projecting *self = arg;
	const wete_kernels *kernels = self->starter->job->kernels;

	for (size_t i = slice.begin; i < slice.end; i++)
	{
		wete_find_meaning(
			kernels, self->landmarks,
			wete_embedding_at(&self->starter->corpus->embeddings, i),
			wete_point_at(self->meanings, i));
		wete_set_length(kernels, wete_point_at(self->meanings, i),
						self->meanings.width, 1);
	}
}

typedef struct closeness
{
	double mean;
	double error; /* its standard error */
} closeness;

/* How much nearer linked documents are than any two. */
static closeness
closeness_of(const wete_kernels *kernels, wete_points meanings,
			 const wete_matrix *links)
{
	double n = (double) wete_entries(links);
	double sum = 0;
	double squares = 0;

	for (size_t i = 0; i < meanings.n; i++)
		for (size_t e = links->start[i]; e < links->start[i + 1]; e++)
		{
			size_t stranger =
				(i + 1 + wete_random(0, (uint32_t) e) % (meanings.n - 1)) %
				meanings.n;
			const float *own = wete_point_at(meanings, i);
			double gain =
				kernels->dot(own, wete_point_at(meanings, links->column[e]),
							 meanings.width) -
				kernels->dot(own, wete_point_at(meanings, stranger),
							 meanings.width);

			sum += gain;
			squares += gain * gain;
		}
	return (closeness){sum / n,
					   sqrt(fmax(squares / n - sum * sum / n / n, 0) / n)};
}

/* From 0 at one end to 1 at the other. */
static double
ramp(double x, double from, double to)
{
	return fmin(fmax((x - from) / (to - from), 0), 1);
}

/*
 * The embeddings' part of a point.  Documents that are neighbours by their
 * words should be near in meaning too.  With good embeddings they are about
 * three quarters as near as a document's true neighbours in meaning.  Noise
 * lowers that agreement, and a wrong join leaves none.
 */
static float
choose_part(const wete_starter *self, wete_matrix weights, wete_points meanings)
{
	wete_heap *heap = self->job->heap;
	size_t k = meanings.n < FEW_ROWS ? 2 : JUDGED_NEIGHBOURS;
	wete_points words;
	wete_matrix by_words;
	wete_matrix by_meaning;
	closeness found;
	closeness most;
	double found_in_words;
	double most_in_words;
	double agreement;
	double fault;

	weights.n_rows = meanings.n = WETE_MIN(meanings.n, JUDGED_ROWS);
	words = wete_sum_rows(self, &weights, self->words.rows, self->words.width);
	by_words = wete_find_neighbours(self, words, k);
	by_meaning = wete_find_neighbours(self, meanings, k);
	found = closeness_of(self->job->kernels, meanings, &by_words);
	most = closeness_of(self->job->kernels, meanings, &by_meaning);
	found_in_words = closeness_of(self->job->kernels, words, &by_meaning).mean;
	most_in_words = closeness_of(self->job->kernels, words, &by_words).mean;
	wete_free(heap, words.values);
	wete_free_matrix(heap, &by_words);
	wete_free_matrix(heap, &by_meaning);

	if (found.mean <=
		WETE_MAX(SIGNIFICANT * found.error, LEAST_AGREEMENT * most.mean))
		return 0;
	agreement = found.mean / most.mean;
	fault = ramp((agreement + found_in_words / most_in_words) / 2,
				 GOOD_AGREEMENT, POOR_AGREEMENT) *
			ramp(most.mean / most_in_words, BLURRED, SHARP);
	return (float) fmin(PART_PER_AGREEMENT * (agreement - LEAST_AGREEMENT / 2),
						USUAL_PART + fault * (LARGEST_PART - USUAL_PART));
}

/* The ridge regression from words to meanings, for all M columns at once. */
typedef struct regression
{
	const wete_starter *starter;
	size_t words;
	size_t m;
	wete_matrix forward;
	wete_matrix backward;
	wete_tall image;
	float *scale;	 /* V: the preconditioner */
	float *solution; /* these four are V x M */
	float *residual;
	float *direction;
	float *bent;
} regression;

/* out = the transposed weights times x. */
static void
pull_back(const regression *self, wete_tall x, float *out)
{
	const wete_job *job = self->starter->job;
	const wete_algebra *algebra = self->starter->algebra;
	wete_tall sums = algebra->create(job, self->words, self->m, out);

	algebra->sparse_product(job, sums, self->backward, x, false);
	algebra->read(job, sums, self->words, out);
	algebra->destroy(job, sums);
}

/*
 * One round of conjugate gradients.  All the columns take one length of step.
 */
static double
descend(const regression *self, double last)
{
	const wete_job *job = self->starter->job;
	const wete_algebra *algebra = self->starter->algebra;
	size_t m = self->m;
	double size = 0;
	double curvature = 0;
	wete_tall direction;
	float step;

	for (size_t v = 0; v < self->words; v++)
		size += self->scale[v] * job->kernels->dot(self->residual + v * m,
												   self->residual + v * m, m);
	step = last > 0 ? (float) (size / last) : 0;
	for (size_t v = 0; v < self->words; v++)
		for (size_t i = v * m; i < (v + 1) * m; i++)
			self->direction[i] =
				self->scale[v] * self->residual[i] + step * self->direction[i];

	direction = algebra->create(job, self->words, m, self->direction);
	algebra->sparse_product(job, self->image, self->forward, direction, false);
	algebra->destroy(job, direction);
	pull_back(self, self->image, self->bent);
	for (size_t at = 0; at < self->words * m; at += m)
		curvature +=
			job->kernels->dot(self->direction + at, self->bent + at, m) +
			RIDGE * job->kernels->dot(self->direction + at,
									  self->direction + at, m);

	step = curvature > 0 ? (float) (size / curvature) : 0;
	for (size_t i = 0; i < self->words * m; i++)
	{
		self->solution[i] += step * self->direction[i];
		self->residual[i] -=
			step * (self->bent[i] + RIDGE * self->direction[i]);
	}
	return size;
}

static wete_half *
learn_map(const wete_starter *starter, const wete_matrix *weights,
		  wete_points meanings)
{
	const wete_job *job = starter->job;
	const wete_algebra *algebra = starter->algebra;
	size_t cells = weights->n_columns * meanings.width;
	wete_matrix transposed = wete_transpose(job->heap, weights);
	regression self = {
		starter,
		weights->n_columns,
		meanings.width,
		algebra->share(job, weights),
		algebra->share(job, &transposed),
		algebra->create(job, meanings.n, meanings.width, meanings.values),
		.scale = WETE_NEW(job->heap, float, weights->n_columns)};
	wete_half *map = WETE_NEW(job->heap, wete_half, cells);
	double size = 0;

	self.solution = WETE_NEW0(job->heap, float, 4 * cells);
	self.residual = self.solution + cells;
	self.direction = self.residual + cells;
	self.bent = self.direction + cells;
	for (size_t v = 0; v < self.words; v++)
	{
		wete_sparse column = wete_row(&transposed, v);

		self.scale[v] = 1 / (RIDGE + job->kernels->dot(column.value,
													   column.value, column.n));
	}
	pull_back(&self, self.image, self.residual);
	for (int round = 0; round < RIDGE_ROUNDS; round++)
		size = descend(&self, size);
	job->kernels->to_half(map, self.solution, cells);

	algebra->destroy(job, self.image);
	algebra->unshare(job, self.forward);
	algebra->unshare(job, self.backward);
	wete_free_matrix(job->heap, &transposed);
	wete_free(job->heap, self.solution);
	wete_free(job->heap, self.scale);
	return map;
}

float
wete_embedded_enough(wete_heap *heap, const wete_corpus *corpus)
{
	const wete_vocabulary *vocabulary = &corpus->vocabulary;
	bool *seen = WETE_NEW0(heap, bool, corpus->counts.n_columns);
	double covered = 0;
	double all = 0;

	for (size_t d = 0; corpus->embeddings.n > 0 && d < corpus->counts.n_rows;
		 d++)
	{
		wete_sparse row = wete_row(&corpus->counts, d);

		wete_poll(d);
		for (size_t i = 0;
			 corpus->embeddings.of_row[d] != WETE_NONE && i < row.n; i++)
			seen[row.index[i]] = true;
	}
	for (size_t v = 0; v < corpus->counts.n_columns; v++)
	{
		all += vocabulary->frequency[v] * vocabulary->idf[v];
		covered += seen[v] ? vocabulary->frequency[v] * vocabulary->idf[v] : 0;
	}
	wete_free(heap, seen);
	return (float) (fmax(covered / all - LEAST_COVERED, 0) /
					(1 - LEAST_COVERED));
}

void
wete_learn_meaning(const wete_starter *self, wete_landmarks *landmarks)
{
	const wete_job *job = self->job;
	const wete_corpus *corpus = self->corpus;
	wete_space *space = &landmarks->space;
	projecting found = {self, landmarks, {0}};
	uint32_t *rows = WETE_NEW(job->heap, uint32_t, corpus->embeddings.n);
	wete_matrix weights;
	float enough = wete_embedded_enough(job->heap, corpus);
	size_t n = 0;

	for (uint32_t d = 0; corpus->embeddings.n > 0 && d < corpus->counts.n_rows;
		 d++)
		if (corpus->embeddings.of_row[d] == n)
			rows[n++] = d;
	if (n < FEWEST_ROWS || enough == 0)
		return;
	space->meaning =
		(uint32_t) wete_padded(WETE_MIN(space->given, WETE_MAX_MEANING));
	find_directions(self, landmarks);
	found.meanings = (wete_points){
		n, space->meaning, WETE_NEW(job->heap, float, n * space->meaning)};
	wete_parallel(job->pool, n, MEANING_GRAIN, meaning_task, &found);
	weights = wete_weigh_rows(self, rows, n);

	space->meaning_part = enough * choose_part(self, weights, found.meanings);
	if (space->meaning_part > 0)
		landmarks->map = learn_map(self, &weights, found.meanings);
	else
		space->meaning = 0;
	wete_free_matrix(job->heap, &weights);
	wete_free(job->heap, found.meanings.values);
	wete_free(job->heap, rows);
}
