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

#define WORD_GRAIN 512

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

/* The parts that the vectors are put together from. */
typedef struct assembly
{
	const wete_kernels *kernels;
	const wete_pretrained *pretrained;
	wete_word_table own; /* no rows, unless they are derived */
	wete_word_table given;
	float *mean; /* to take from those given, or NULL */
	bool rescaled;
	uint32_t key;
	wete_word_table out;
} assembly;

static void
assemble_task(void *arg, wete_slice slice)
{
	const assembly *self = arg;
	wete_word_table own = self->own;
	wete_word_table given = self->given;
	wete_word_table out = self->out;

	for (size_t v = slice.begin; v < slice.end; v++)
	{
		float *row = out.rows + v * out.width;
		float *second = row + own.dimensions;
		bool found =
			self->pretrained != NULL && self->pretrained->closeness[v] != 0;

		memset(row, 0, out.width * sizeof(float));
		if (own.rows != NULL)
		{
			memcpy(row, own.rows + v * own.width,
				   own.dimensions * sizeof(float));
			wete_set_length(self->kernels, row, own.dimensions, CORPUS_PART);
		}
		for (size_t i = 0; found && i < given.dimensions; i++)
			second[i] = given.rows[v * given.width + i] -
						(self->mean ? self->mean[i] : 0);
		if (own.rows == NULL && !found)
			fill_normal(row, out.dimensions,
						wete_random(self->key, (uint32_t) v));
		else if (self->rescaled)
		{
			wete_set_length(self->kernels, second, given.dimensions,
							PRETRAINED_PART);
			wete_set_length(self->kernels, row, out.width, WETE_WORD_LENGTH);
		}
	}
}

wete_word_table
wete_word_vectors(const wete_job *job, const wete_algebra *algebra,
				  const wete_corpus *corpus, const wete_options *options,
				  const wete_pretrained *pretrained)
{
	size_t words = corpus->counts.n_columns;
	int mode = options->word_vectors;
	bool derived = mode == WETE_VECTORS_CORPUS || mode == WETE_VECTORS_BLEND;
	assembly self = {
		job->kernels, pretrained,
		.rescaled = derived || !wete_recipe_for(options).as_published,
		.key = wete_random_key((uint64_t) options->seed, WETE_STREAM_WORDS)};

	if (pretrained != NULL)
		self.given = pretrained->vectors;
	if (pretrained != NULL && self.rescaled)
		self.mean = mean_vector(job->heap, pretrained, words);
	wete_progress(WETE_PHASE_WORD_VECTORS, 0, 1);
	if (derived)
		self.own = wete_corpus_vectors(job, algebra, &corpus->counts,
									   (size_t) options->dimensions,
									   (uint64_t) options->seed);
	self.out.dimensions = derived ? self.own.dimensions + self.given.dimensions
								  : wete_most_dimensions(options, pretrained);
	self.out.width = wete_padded(self.out.dimensions);
	self.out.rows = WETE_NEW(job->heap, float, words *self.out.width);
	wete_parallel(job->pool, words, WORD_GRAIN, assemble_task, &self);
	wete_free(job->heap, self.own.rows);
	wete_free(job->heap, self.mean);
	return self.out;
}
