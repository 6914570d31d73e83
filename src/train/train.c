/*
 * train.c
 *		From a corpus to a model: the order of the work.
 */
#include <stdio.h>
#include <string.h>

#include "analysis/names.h"
#include "describe/describe.h"
#include "train/stages.h"

/* Remove the padding from the end of each row, in place. */
static float *
unpadded(float *matrix, size_t rows, wete_word_table shape)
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

wete_weights
wete_first_weights(const wete_training *training, const wete_problem *problem,
				   wete_word_table words, float *topics)
{
	wete_weights weights = {
		.words = unpadded(words.rows, problem->counts.n_columns, words),
		.topics = unpadded(topics, wete_padded(problem->topics), words)};

	if (problem->hidden > 0)
		start_encoder(training, problem, &weights);
	return weights;
}

/* Training changes its word vectors, so those made already are copied. */
static wete_word_table
starting_words(const wete_training *training)
{
	wete_word_table words;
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
wete_untrained_model(const wete_training *training, const wete_problem *problem)
{
	wete_heap *heap = training->job->heap;
	wete_recipe recipe = wete_recipe_for(training->options);
	wete_model *model = WETE_NEW0(heap, wete_model, 1);

	model->editions.tokeniser = (uint32_t) training->options->text.tokeniser;
	model->landmarks.space = wete_largest_space(
		training->corpus, training->options, problem->topics);
	model->editions.scoring = WETE_SCORING;
	model->vocabulary = training->corpus->vocabulary;
	model->shape = (wete_shape){.n_words = (uint32_t) problem->counts.n_columns,
								.n_topics = (uint32_t) problem->topics,
								.n_components = (uint32_t) problem->topics,
								.dimensions = (uint32_t) problem->dimensions,
								.hidden = (uint32_t) problem->hidden,
								.raw_input = recipe.as_published,
								.flat_prior = recipe.flat_prior,
								.em_steps = recipe.em_steps,
								.relevance = recipe.relevance};
	(void) snprintf(model->shape.language, sizeof(model->shape.language), "%s",
					wete_languages[model->vocabulary.glossary.language].name);

	model->topic_of = WETE_NEW(heap, uint32_t, problem->topics);
	model->component_share = WETE_NEW0(heap, float, problem->topics);
	model->popularity = WETE_NEW0(heap, float, problem->topics);
	for (uint32_t k = 0; k < problem->topics; k++)
	{
		model->topic_of[k] = k;
		wete_strings_append(heap, &model->labels, (wete_string){"", 0});
	}
	return model;
}

/* Check the size that a model will have once its topics are described. */
static void
check_final_size(wete_model model)
{
	model.shape.n_lifted = WETE_LIFTED_WORDS;
	wete_check_model_size(&model);
}

wete_model *
wete_train_from(const wete_training *training, wete_start *start)
{
	const wete_job *job = training->job;
	wete_problem problem = wete_pose_problem(training);
	wete_starter starter = wete_starter_of(training, (wete_word_table){0});
	wete_word_table words;
	wete_weights weights = {0};
	wete_model *model;

	check_final_size(*wete_untrained_model(training, &problem));
	words = starting_words(training);
	wete_progress(WETE_PHASE_FIRST_TOPICS, 0, 1);
	*start = wete_first_topics(training, words);

	assert(words.dimensions <= problem.dimensions &&
		   start->components <= problem.topics);
	problem.dimensions = words.dimensions;
	problem.topics = start->components;
	model = wete_untrained_model(training, &problem);
	model->landmarks = start->landmarks;

	wete_progress(WETE_PHASE_STEPS, 0, 1);
	wete_prepare_inputs(training, &model->vocabulary, &problem,
						problem.hidden > 0);
	if (problem.hidden == 0)
		problem.guide = start->clusters;
	weights = wete_first_weights(training, &problem, words, start->vectors);
	model->history = wete_take_steps(training, &problem, &weights);
	if (training->pretrained != NULL)
		model->history.pretrained_words =
			(uint32_t) training->pretrained->n_found;
	wete_adopt_weights(job, model, &weights);
	model->past.age = (wete_age){.digest = training->corpus->digest,
								 .rows = training->corpus->rows_used,
								 .documents = (uint32_t) problem.counts.n_rows,
								 .topics = training->chooses_count
											   ? WETE_CHOSEN
											   : (uint32_t) training->topics,
								 .dimensions = model->shape.dimensions};
	if (model->landmarks.space.n_cells == 0)
		wete_measure_popularity(job, model, training->corpus);
	if (training->course->n_categories > 0)
		wete_teach_guesses(&starter, training->course, model);
	else if (training->inheritance != NULL)
		wete_teach_news(&starter, training->course, model, NULL);
	wete_describe_topics(job, model, training->corpus,
						 wete_recipe_for(training->options).cohesion,
						 start->closeness);
	return model;
}

wete_model *
wete_train(const wete_training *training)
{
	wete_training first = *training;
	wete_course course = {0};
	wete_model *model;
	wete_string *names;

	first.course = &course;
	model = wete_train_from(&first, &(wete_start){0});
	wete_label_categories(training->job->heap, model, &course);
	names = WETE_NEW0(training->job->heap, wete_string, model->shape.n_topics);
	wete_title_topics(training->job, training->encoder, model, training->corpus,
					  names);
	wete_store_names(training->job->heap, model, names);
	return model;
}
