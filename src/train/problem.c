/*
 * problem.c
 *		What a back end is asked to train, and the limits that it must keep.
 */
#include "base/limits.h"
#include "model/infer.h"
#include "train/stages.h"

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
	size_t kmeans =
		input + vectors +
		wete_start_memory(counts, problem->topics, problem->dimensions);
	size_t steps = input + vectors + encoder + wete_cpu_memory(problem);

	return WETE_MAX(svd, WETE_MAX(kmeans, steps));
}

static const char *const size_hint =
	"Lower the number of topics, \"max_words\", \"hidden\" or \"dimensions\".";

void
wete_check_model_size(const wete_model *model)
{
	size_t bytes = wete_archive_write(&wete_model_format, model, NULL);

	if (bytes > WETE_MAX_MODEL_BYTES)
		wete_raise(WETE_PAST_LIMIT, "model would be too large",
				   WETE_FORMAT("It would take %zu MB, and the limit is %zu MB.",
							   wete_slices(bytes, 1 << 20),
							   WETE_MAX_MODEL_BYTES >> 20),
				   size_hint);
}

static void
check_limits(const wete_heap *heap, const wete_problem *problem)
{
	size_t words = problem->counts.n_columns;
	size_t width = wete_padded(problem->topics);

	wete_expect_memory(heap, estimate_memory(problem));
	if (words * width > WETE_MAX_CELLS)
		wete_raise(
			WETE_PAST_LIMIT, "model would be too large",
			WETE_FORMAT(
				"Its words times its topics, rounded up to a multiple of %d, "
				"are %zu * %zu = %zu, and the limit is %zu.",
				WETE_LANES, words, width, words * width, WETE_MAX_CELLS),
			"Lower the number of topics or \"max_words\".");
}

wete_problem
wete_pose_problem(const wete_training *training)
{
	size_t dimensions =
		wete_most_dimensions(training->options, training->pretrained);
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

	/*
	 * Adam moves each dimension by about the rate, so a vector of more
	 * dimensions would move further in a step.  Slow it to match.
	 */
	if (!recipe.as_published && dimensions > WETE_USUAL_DIMENSIONS)
		problem.topic_rate *= WETE_USUAL_DIMENSIONS / (float) dimensions;
	check_limits(training->job->heap, &problem);
	return problem;
}

void
wete_prepare_inputs(const wete_training *training,
					const wete_vocabulary *vocabulary, wete_problem *problem,
					bool weighted)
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
	if (recipe.as_published || !weighted)
		return;
	problem->input = WETE_NEW(heap, float, wete_entries(counts));
	for (size_t d = 0; d < counts->n_rows; d++)
	{
		wete_check_interrupts();
		wete_encoder_input(wete_row(counts, d), vocabulary->idf,
						   problem->input + counts->start[d]);
	}
}
