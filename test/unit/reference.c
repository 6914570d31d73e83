/*
 * reference.c
 *		The loss as defined, in double, and the check of a training step by it.
 */
#include <string.h>

#include "model/model.h"
#include "reference.h"

static double
clamp(double x, double low, double high)
{
	return fmin(fmax(x, low), high);
}

double
reference_shape(double output)
{
	return clamp(log1p(exp(output)), 0.1, 100);
}

double
reference_scale(double output)
{
	return fmax(log1p(exp(output)), 1e-4);
}

double
reference_draw(double shape_output, double scale_output, uint32_t key,
			   size_t topic)
{
	double u = clamp(wete_uniform(key, (uint32_t) topic), 1e-6F, 1 - 1e-6F);

	return reference_scale(scale_output) *
		   pow(-log(u), 1 / reference_shape(shape_output));
}

double
reference_transport(const double *affinity, const double *z, const float *prior,
					const double *theta, size_t topics, wete_sparse counts,
					double epsilon)
{
	double mass = 0;
	double length = 0;
	double loss = 0;

	for (size_t k = 0; k < topics; k++)
		mass += theta[k];
	for (size_t i = 0; i < counts.n; i++)
		length += counts.value[i];
	for (size_t k = 0; k < topics; k++)
	{
		double near = 0;

		for (size_t i = 0; i < counts.n; i++)
			near += counts.value[i] / length *
					affinity[counts.index[i] * topics + k];
		loss += theta[k] / mass / near;
	}
	for (size_t i = 0; i < counts.n; i++)
	{
		const double *row = affinity + counts.index[i] * topics;
		double near = 0;
		double rate = 1e-10;

		for (size_t k = 0; k < topics; k++)
		{
			near += theta[k] / mass * row[k];
			rate += prior[counts.index[i]] * row[k] / z[k] * theta[k];
		}
		loss += counts.value[i] / length / near -
				epsilon * counts.value[i] * log(rate);
	}
	return loss + epsilon * mass;
}

static void
reference_theta(const wete_problem *problem, const wete_weights *weights,
				uint32_t document, uint32_t key, double *theta)
{
	size_t hidden = wete_padded(problem->hidden);
	size_t width = wete_padded(problem->topics);
	wete_dense_layers layers = wete_split_dense(weights->dense, hidden, width);
	const wete_matrix *counts = &problem->counts;
	double units[hidden];

	for (size_t j = 0; j < problem->hidden; j++)
	{
		units[j] = layers.first_bias[j];
		for (size_t e = counts->start[document];
			 e < counts->start[document + 1]; e++)
			units[j] += (double) problem->input[e] *
						weights->first[counts->column[e] * hidden + j];
	}
	for (size_t k = 0; k < problem->topics; k++)
	{
		double shape = layers.second_bias[k];
		double scale = layers.second_bias[width + k];

		for (size_t j = 0; j < problem->hidden; j++)
		{
			shape += fmax(units[j], 0) * layers.second[j * 2 * width + k];
			scale += fmax(units[j], 0) * layers.second[(j * 2 + 1) * width + k];
		}
		theta[k] = reference_draw(shape, scale, key, k);
	}
}

/* With no encoder: a step of EM from the main topic, which has 70% of the
 * prior. */
static void
guided_theta(const wete_problem *problem, const double *affinity,
			 const double *z, uint32_t pick, double *theta)
{
	size_t topics = problem->topics;
	wete_sparse counts = wete_row(&problem->counts, problem->guide.rows[pick]);
	double parts[topics];

	memset(theta, 0, sizeof(parts));
	for (size_t i = 0; i < counts.n; i++)
	{
		double sum = 0;

		for (size_t k = 0; k < topics; k++)
			sum += parts[k] = (0.3 / (double) topics +
							   0.7 * (k == problem->guide.components[pick])) *
							  affinity[counts.index[i] * topics + k] / z[k];
		for (size_t k = 0; k < topics; k++)
			theta[k] += counts.value[i] * parts[k] / sum;
	}
}

static void
reference_affinity(const wete_problem *problem, const wete_weights *weights,
				   double *affinity, double *z)
{
	size_t topics = problem->topics;
	size_t dimensions = problem->dimensions;

	memset(z, 0, topics * sizeof(double));
	for (size_t v = 0; v < problem->counts.n_columns; v++)
		for (size_t k = 0; k < topics; k++)
		{
			double logit = 0;

			for (size_t h = 0; h < dimensions; h++)
				logit += (double) weights->words[v * dimensions + h] *
						 weights->topics[k * dimensions + h];
			affinity[v * topics + k] = exp(clamp(logit, -30, 30));
			z[k] += problem->prior[v] * affinity[v * topics + k];
		}
}

/*
 * The mean loss of the first step's batch.  With no encoder, theta counts as a
 * constant, so it comes from the weights that the step starts from.
 */
static double
reference_loss(const wete_problem *problem, const wete_weights *weights,
			   const wete_weights *start)
{
	size_t topics = problem->topics;
	double affinity[problem->counts.n_columns * topics];
	double first_affinity[problem->counts.n_columns * topics];
	double z[topics];
	double first_z[topics];
	double theta[topics];
	double loss = 0;

	reference_affinity(problem, weights, affinity, z);
	if (problem->hidden == 0)
		reference_affinity(problem, start, first_affinity, first_z);
	for (uint32_t slot = 0; slot < problem->batch; slot++)
	{
		uint32_t document =
			wete_batch_document(problem->order_key, 0, problem->batch, slot,
								(uint32_t) problem->counts.n_rows);

		if (problem->hidden == 0)
			guided_theta(problem, first_affinity, first_z, document, theta);
		else
			reference_theta(problem, weights, document,
							wete_draw_key(problem->theta_key, 0, slot), theta);
		loss += reference_transport(affinity, z, problem->prior, theta, topics,
									wete_row(&problem->counts, document),
									problem->epsilon);
	}
	return loss / problem->batch;
}

wete_problem
random_problem(wete_heap *heap, size_t documents, size_t words, size_t topics,
			   size_t dimensions, size_t hidden, size_t longest)
{
	wete_matrix counts = {documents, words,
						  WETE_NEW0(heap, size_t, documents + 1),
						  WETE_NEW(heap, uint32_t, documents * longest),
						  random_floats(heap, documents * longest, 1, 3)};

	for (size_t d = 0; d < documents; d++)
	{
		size_t n = 1 + random_below(longest);

		counts.start[d + 1] = counts.start[d] + n;
		for (size_t i = 0; i < n; i++)
			counts.column[counts.start[d] + i] =
				(uint32_t) (i * (words / n)) + random_below(words / n);
	}
	return (wete_problem){.counts = counts,
						  .input =
							  random_floats(heap, documents * longest, 0.2F, 1),
						  .prior = random_floats(heap, words, 0.001F, 0.02F),
						  .topics = topics,
						  .dimensions = dimensions,
						  .hidden = hidden,
						  .batch = (uint32_t) WETE_MIN(documents, 37),
						  .vector_every = 1,
						  .order_key = 11,
						  .theta_key = 12,
						  .epsilon = 0.7F,
						  .max_norm = 1e30F,
						  .encoder_rate = 1e-3F,
						  .topic_rate = 1e-3F,
						  .word_rate = 1e-3F};
}

float *
weights_array(const wete_problem *problem, const wete_weights *weights,
			  int number, size_t *size)
{
	size_t words = problem->counts.n_columns;
	float *arrays[] = {weights->words, weights->topics, weights->first,
					   weights->dense};
	size_t sizes[] = {words * problem->dimensions,
					  wete_padded(problem->topics) * problem->dimensions,
					  words * wete_padded(problem->hidden),
					  wete_dense_size(problem->hidden, problem->topics)};

	*size = sizes[number];
	return arrays[number];
}

/* With no weights to copy, zeros. */
wete_weights
copy_weights(wete_heap *heap, const wete_problem *problem,
			 const wete_weights *weights)
{
	float *arrays[4];

	for (int i = 0; i < 4; i++)
	{
		size_t size;
		const float *from = weights_array(problem, weights, i, &size);

		arrays[i] = WETE_NEW0(heap, float, size);
		if (from != NULL)
			memcpy(arrays[i], from, size * sizeof(float));
	}
	return (wete_weights){arrays[0], arrays[1], arrays[2], arrays[3]};
}

static void
fill(float *matrix, size_t rows, size_t width, size_t n, float low, float high)
{
	for (size_t i = 0; i < rows; i++)
		for (size_t j = 0; j < n; j++)
			matrix[i * width + j] = random_between(low, high);
}

wete_weights
random_weights(wete_heap *heap, const wete_problem *problem)
{
	wete_weights weights = copy_weights(heap, problem, &(wete_weights){0});
	size_t words = problem->counts.n_columns;
	size_t dimensions = problem->dimensions;
	size_t hidden = wete_padded(problem->hidden);
	size_t width = wete_padded(problem->topics);
	wete_dense_layers layers = wete_split_dense(weights.dense, hidden, width);
	float small = 0.5F / sqrtf((float) WETE_MAX(hidden, 1));

	fill(weights.words, words, dimensions, dimensions, -1, 1);
	fill(weights.topics, problem->topics, dimensions, dimensions, -0.7F, 0.7F);
	fill(weights.first, words, hidden, problem->hidden, -0.3F, 0.3F);
	fill(layers.first_bias, 1, hidden, problem->hidden, -0.1F, 0.1F);
	fill(layers.second, 2 * problem->hidden, width, problem->topics, -small,
		 small);
	fill(layers.second_bias, hidden > 0 ? 2 : 0, width, problem->topics, 0.5F,
		 1.5F);
	return weights;
}

static double
finite_difference(const wete_problem *problem, const wete_weights *weights,
				  const wete_weights *start, float *weight)
{
	float was = *weight;
	float above = was + 1e-5F;
	float below = was - 1e-5F;
	double rise;

	*weight = above;
	rise = reference_loss(problem, weights, start);
	*weight = below;
	rise -= reference_loss(problem, weights, start);
	*weight = was;
	return rise / ((double) above - below);
}

/* After one step, Adam's running mean is the gradient times 1 - beta1. */
static void
check_step(const wete_job *job, const wete_stepper *stepper,
		   wete_problem problem, const char *name)
{
	static const char *const arrays[] = {"word vectors", "topic vectors",
										 "first layer", "dense layers"};
	wete_weights before = random_weights(job->heap, &problem);
	wete_weights after = copy_weights(job->heap, &problem, &before);
	wete_weights fixed = copy_weights(job->heap, &problem, &before);
	wete_weights means = copy_weights(job->heap, &problem, &(wete_weights){0});
	void *state = stepper->begin(job, &problem, &after);
	double worst = 0;

	note_error(&worst, stepper->run(state, 1),
			   reference_loss(&problem, &before, &fixed), 1);
	stepper->end(state, &means);
	ok(worst <= 1e-5, "%s: the loss, to %.1g", name, worst);

	for (int i = 0; i < 4; i++)
	{
		size_t size;
		float *start = weights_array(&problem, &before, i, &size);
		const float *end = weights_array(&problem, &after, i, &size);
		const float *mean = weights_array(&problem, &means, i, &size);
		int downhill = 0;

		if (problem.hidden == 0 && start != before.topics)
			continue;
		worst = 0;
		for (int trial = 0; trial < 40; trial++)
		{
			size_t at = random_below(size);
			double slope =
				finite_difference(&problem, &before, &fixed, start + at);

			note_error(&worst, mean[at] / (1 - WETE_ADAM_BETA1), slope, 0.01);
			downhill +=
				fabs(end[at] - start[at] + copysign(1e-3, slope)) < 1e-5;
		}
		ok(worst <= 2e-3 && downhill >= 5,
		   "%s: the gradient in the %s, to %.1g", name, arrays[i], worst);
	}
}

void
check_gradients(const wete_job *job, const wete_stepper *stepper,
				const char *name)
{
	check_step(job, stepper, random_problem(job->heap, 41, 270, 19, 5, 21, 40),
			   name);
}

void
check_guided_gradients(const wete_job *job, const char *name)
{
	uint32_t rows[41];
	uint32_t components[WETE_LENGTH(rows)];
	wete_problem problem =
		random_problem(job->heap, WETE_LENGTH(rows), 270, 19, 5, 0, 40);

	for (uint32_t d = 0; d < WETE_LENGTH(rows); d++)
	{
		rows[d] = d;
		components[d] = random_below(problem.topics);
	}
	problem.guide = (wete_tagging){
		.n = WETE_LENGTH(rows), .rows = rows, .components = components};
	problem.word_rate = 0;
	check_step(job, wete_cpu_backend.stepper, problem, name);
}
