/*
 * vectors.c
 *		The word vectors that a training starts from.
 */
#include <string.h>

#include "wordvectors/vectors.h"

/* As in the paper. */
#define RANDOM_DEVIATION 0.02F

/*
 * The lengths of the two parts of a blended vector.  Their squares sum to 1,
 * and the table's own use of a word counts for about two thirds.
 */
#define CORPUS_PART 0.8F
#define PRETRAINED_PART 0.6F

/* By the Box-Muller transform. */
static void
fill_normal(float *row, size_t n, uint32_t key)
{
	for (uint32_t j = 0; j < n; j++)
		row[j] = RANDOM_DEVIATION * sqrtf(-2 * logf(wete_uniform(key, 2 * j))) *
				 cosf(2 * (float) M_PI * wete_uniform(key, 2 * j + 1));
}

/* Pretrained vectors share a large offset, which says nothing of a word. */
static float *
mean_vector(wete_heap *heap, const wete_pretrained *pretrained, size_t words)
{
	wete_word_table from = pretrained->vectors;
	float *mean = WETE_NEW0(heap, float, from.dimensions);

	for (size_t v = 0; v < words; v++)
	{
		wete_poll(v);
		for (size_t i = 0; i < from.dimensions; i++)
			mean[i] +=
				from.rows[v * from.width + i] / (float) pretrained->n_found;
	}
	return mean;
}

size_t
wete_most_dimensions(const wete_options *options,
					 const wete_pretrained *pretrained)
{
	size_t given = pretrained ? pretrained->vectors.dimensions : 0;
	bool own =
		pretrained == NULL || options->word_vectors == WETE_VECTORS_BLEND;

	return given + (own ? (size_t) options->dimensions : 0);
}

wete_word_table
wete_word_vectors(const wete_job *job, const wete_algebra *algebra,
				  const wete_corpus *corpus, const wete_options *options,
				  const wete_pretrained *pretrained)
{
	size_t words = corpus->counts.n_columns;
	int mode = options->word_vectors;
	bool derived = mode == WETE_VECTORS_CORPUS || mode == WETE_VECTORS_BLEND;
	bool rescaled = derived || !wete_recipe_for(options).as_published;
	uint32_t key = wete_random_key((uint64_t) options->seed, WETE_STREAM_WORDS);
	wete_word_table own = {0};
	wete_word_table given = pretrained ? pretrained->vectors : own;
	wete_word_table out;
	float *mean = pretrained && rescaled
					  ? mean_vector(job->heap, pretrained, words)
					  : NULL;

	wete_progress(WETE_PHASE_WORD_VECTORS, 0, 1);
	if (derived)
		own = wete_corpus_vectors(job, algebra, &corpus->counts,
								  (size_t) options->dimensions,
								  (uint64_t) options->seed);
	out.dimensions = derived ? own.dimensions + given.dimensions
							 : wete_most_dimensions(options, pretrained);
	out.width = wete_padded(out.dimensions);
	out.rows = WETE_NEW0(job->heap, float, words *out.width);

	for (size_t v = 0; v < words; v++)
	{
		float *row = out.rows + v * out.width;
		float *second = row + own.dimensions;
		bool found = pretrained != NULL && pretrained->closeness[v] != 0;

		wete_check_interrupts();
		if (derived)
		{
			memcpy(row, own.rows + v * own.width,
				   own.dimensions * sizeof(float));
			wete_set_length(job->kernels, row, own.dimensions, CORPUS_PART);
		}
		for (size_t i = 0; found && i < given.dimensions; i++)
			second[i] = given.rows[v * given.width + i] - (mean ? mean[i] : 0);
		if (!derived && !found)
			fill_normal(row, out.dimensions, wete_random(key, (uint32_t) v));
		else if (rescaled)
		{
			wete_set_length(job->kernels, second, given.dimensions,
							PRETRAINED_PART);
			wete_set_length(job->kernels, row, out.width, WETE_WORD_LENGTH);
		}
	}
	wete_free(job->heap, own.rows);
	wete_free(job->heap, mean);
	return out;
}
