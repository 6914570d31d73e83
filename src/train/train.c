/*
 * train.c
 *		From a corpus to a model: the order of the work, and its checks.
 */
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "model/infer.h"
#include "train/train.h"

#define MAX_GRADIENT_NORM 20.0F

/* The peak of what is still to be allocated: the largest of three phases. */
static size_t
estimate_memory(const wete_problem *problem)
{
	const wete_matrix *counts = &problem->counts;
	size_t row = wete_padded(problem->dimensions) * sizeof(float);
	size_t vectors = (counts->n_columns + wete_padded(problem->topics)) * row;
	size_t input = wete_entries(counts) * sizeof(float);
	size_t encoder = (counts->n_columns * wete_padded(problem->hidden) +
					  wete_dense_size(problem->hidden, problem->topics)) *
					 sizeof(float);
	size_t svd = wete_svd_memory(
		counts, WETE_MIN(problem->dimensions, WETE_MAX_CORPUS_DIMENSIONS));
	size_t kmeans = 2 * input + vectors + counts->n_rows * (row + 32);
	size_t steps = input + vectors + encoder + wete_cpu_memory(problem);

	return WETE_MAX(svd, WETE_MAX(kmeans, steps));
}

static const char *const size_hint =
	"Lower the number of topics, \"max_words\", \"hidden\" or \"dimensions\".";

void
wete_check_model_size(size_t bytes)
{
	if (bytes > WETE_MAX_MODEL_BYTES)
		wete_raise(WETE_PAST_LIMIT, "model would be too large",
				   WETE_FORMAT("It would take %zu MB, and the limit is %zu MB.",
							   bytes >> 20, WETE_MAX_MODEL_BYTES >> 20),
				   size_hint);
}

static void
check_size(const wete_heap *heap, const wete_problem *problem)
{
	size_t words = problem->counts.n_columns;
	size_t bytes = words *
					   (wete_padded(problem->hidden) + problem->dimensions) *
					   sizeof(wete_half) +
				   (wete_dense_size(problem->hidden, problem->topics) +
					problem->topics * problem->dimensions) *
					   sizeof(float);

	wete_expect_memory(heap, estimate_memory(problem));
	if (words * wete_padded(problem->topics) > WETE_MAX_CELLS)
		wete_raise(WETE_PAST_LIMIT, "model would be too large",
				   WETE_FORMAT("It has %zu words and %zu topics, and their "
							   "product may be %zu at most.",
							   words, problem->topics, WETE_MAX_CELLS),
				   size_hint);
	wete_check_model_size(bytes);
}

wete_problem
wete_pose_problem(const wete_training *training, size_t dimensions)
{
	const wete_options *options = training->options;
	wete_recipe recipe = wete_recipe_for(options);
	uint64_t seed = (uint64_t) options->seed;
	wete_problem problem = {
		.counts = training->corpus->counts,
		.topics = training->topics,
		.dimensions = dimensions,
		.hidden = (size_t) options->hidden,
		.batch = (uint32_t) options->batch,
		.vector_every = recipe.vector_every,
		.order_key = wete_random_key(seed, WETE_STREAM_ORDER),
		.theta_key = wete_random_key(seed, WETE_STREAM_THETA),
		.epsilon = (float) options->epsilon,
		.max_norm = MAX_GRADIENT_NORM,
		.encoder_rate = (float) recipe.encoder_rate,
		.topic_rate = (float) recipe.topic_rate,
		.word_rate = (float) recipe.word_rate};

	/* Adam moves every dimension alike, so a longer vector strays further. */
	if (!recipe.as_published && dimensions > WETE_USUAL_DIMENSIONS)
		problem.topic_rate *= WETE_USUAL_DIMENSIONS / (float) dimensions;
	check_size(training->job->heap, &problem);
	return problem;
}

void
wete_prepare_inputs(const wete_training *training,
					const wete_vocabulary *vocabulary, wete_problem *problem)
{
	const wete_matrix *counts = &problem->counts;
	wete_heap *heap = training->job->heap;
	wete_recipe recipe = wete_recipe_for(training->options);

	problem->prior = vocabulary->frequency;
	if (recipe.flat_prior)
	{
		float *ones = WETE_NEW(heap, float, counts->n_columns);

		for (size_t v = 0; v < counts->n_columns; v++)
			ones[v] = 1;
		problem->prior = ones;
	}
	problem->input = counts->value;
	if (recipe.as_published)
		return;
	problem->input = WETE_NEW(heap, float, wete_entries(counts));
	for (size_t d = 0; d < counts->n_rows; d++)
	{
		wete_check_interrupts();
		wete_encoder_input(wete_row(counts, d), vocabulary->idf,
						   problem->input + counts->start[d]);
	}
}

/* Close up padded rows, in place. */
static float *
unpadded(float *matrix, size_t rows, wete_embedding shape)
{
	for (size_t i = 1; i < rows; i++)
		memmove(matrix + i * shape.dimensions, matrix + i * shape.width,
				shape.dimensions * sizeof(float));
	return matrix;
}

/* Each layer starts uniform within one over the root of its inputs. */
static void
start_encoder(const wete_training *training, const wete_problem *problem,
			  wete_weights *weights)
{
	const wete_job *job = training->job;
	uint64_t seed = (uint64_t) training->options->seed;
	size_t words = problem->counts.n_columns;
	size_t hidden = wete_padded(problem->hidden);
	size_t width = wete_padded(problem->topics);

	weights->first = WETE_NEW(job->heap, float, words *hidden);
	wete_fill_uniform(job, weights->first, words, hidden, problem->hidden,
					  1 / sqrtf((float) words),
					  wete_random_key(seed, WETE_STREAM_FIRST_LAYER));
	weights->dense =
		WETE_NEW0(job->heap, float, wete_dense_size(hidden, width));
	wete_fill_uniform(job,
					  wete_split_dense(weights->dense, hidden, width).second,
					  2 * problem->hidden, width, problem->topics,
					  1 / sqrtf((float) problem->hidden),
					  wete_random_key(seed, WETE_STREAM_SECOND_LAYER));
}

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

/* The loss curve has the first step alone, then the others in equal runs. */
wete_history
wete_take_steps(const wete_training *training, const wete_problem *problem,
				const wete_weights *weights)
{
	const wete_stepper *stepper = training->backend->stepper;
	const wete_corpus *corpus = training->corpus;
	uint64_t later = (uint64_t) training->options->steps - 1;
	uint64_t runs = WETE_MIN(later, WETE_LOSS_POINTS - 1);
	wete_history history = {.rows_seen = corpus->rows_seen,
							.rows_used = corpus->rows_used,
							.documents = corpus->n_documents,
							.matrix_rows = (double) corpus->counts.n_rows,
							.matrix_total = corpus->total,
							.n_losses = (uint32_t) runs + 1};
	void *state = stepper->begin(training->job, problem, weights);
	uint64_t done = 0;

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

/* Training changes its word vectors, so those made already are copied. */
static wete_embedding
starting_words(const wete_training *training)
{
	wete_embedding words;
	size_t size;

	if (training->words == NULL)
		return wete_word_vectors(training->job, training->backend->algebra,
								 training->corpus, training->options,
								 training->pretrained);
	words = *training->words;
	size = words.width * training->corpus->counts.n_columns;
	words.rows = memcpy(WETE_NEW(training->job->heap, float, size), words.rows,
						size * sizeof(float));
	return words;
}

wete_model *
wete_train(const wete_training *training)
{
	const wete_job *job = training->job;
	wete_problem problem =
		wete_pose_problem(training, wete_most_dimensions(training->options,
														 training->pretrained));
	wete_embedding words = starting_words(training);
	wete_history history;
	wete_weights weights;
	wete_model *model;

	wete_progress(WETE_PHASE_FIRST_TOPICS, 0, 1);
	problem.dimensions = words.dimensions;
	wete_prepare_inputs(training, &training->corpus->vocabulary, &problem);
	weights.topics =
		unpadded(wete_first_topics(job, training->backend->algebra, &problem,
								   training->options, words, training->seeds),
				 wete_padded(problem.topics), words);
	weights.words = unpadded(words.rows, problem.counts.n_columns, words);

	wete_progress(WETE_PHASE_STEPS, 0, 1);
	start_encoder(training, &problem, &weights);
	history = wete_take_steps(training, &problem, &weights);
	if (training->pretrained != NULL)
		history.pretrained_words = (uint32_t) training->pretrained->n_found;
	model = wete_make_model(training, &problem, &weights, &history);
	wete_describe_topics(job, model, training->corpus,
						 wete_recipe_for(training->options).cohesion);
	return model;
}
