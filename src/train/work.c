/*
 * work.c
 *		The size of a training, by which a device is chosen for it.
 */
#include "train/work.h"

#include "cluster/kmeans.h"
#include "train/start.h"

static double
mean_length(const wete_matrix *counts)
{
	return (double) wete_entries(counts) / (double) counts->n_rows;
}

static double
word_vectors_work(const wete_training *training)
{
	int mode = training->options->word_vectors;

	if (training->words != NULL ||
		(mode != WETE_VECTORS_CORPUS && mode != WETE_VECTORS_BLEND))
		return 0;
	return wete_svd_work(&training->corpus->counts,
						 (size_t) training->options->dimensions);
}

/* The paper clusters words.  Otherwise documents are placed and linked. */
static double
first_topics_work(const wete_training *training, size_t dimensions)
{
	const wete_matrix *counts = &training->corpus->counts;
	size_t points = wete_count_points(counts->n_rows, training->topics);
	size_t width = wete_padded(dimensions);

	if (wete_recipe_for(training->options).as_published)
		return wete_kmeans_work(counts->n_columns, width, training->topics);
	return (double) (points * width) * mean_length(counts) +
		   wete_graph_work(points, width) +
		   wete_kmeans_work(points, width, training->topics);
}

static double
steps_work(const wete_training *training, size_t dimensions)
{
	const wete_options *options = training->options;
	const wete_matrix *counts = &training->corpus->counts;
	wete_recipe recipe = wete_recipe_for(options);
	double topics = (double) wete_padded(training->topics);
	double hidden = (double) options->hidden;
	double document =
		mean_length(counts) * (3 * hidden + 8 * topics) + 6 * hidden * topics;
	double vectors = (recipe.word_rate > 0 ? 3 : 2) * topics *
					 (double) counts->n_columns * (double) dimensions;

	/* With no encoder, the steps stay on the CPU. */
	if (options->hidden == 0)
		return 0;
	return (double) options->steps *
		   ((double) options->batch * document + vectors / recipe.vector_every);
}

double
wete_training_work(const wete_training *training)
{
	size_t dimensions =
		wete_most_dimensions(training->options, training->pretrained);

	return (word_vectors_work(training) +
			first_topics_work(training, dimensions) +
			steps_work(training, dimensions)) /
		   1e9;
}
