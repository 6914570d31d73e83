/*
 * retrain.c
 *		Training afresh, while keeping an old model's ids, labels and merges.
 *
 * The vocabulary and all the weights are new.  What is kept is which rows
 * belong together: the old model tags the rows, and src/inherit goes on from
 * there.
 */
#include <string.h>

#include "analysis/rising.h"
#include "base/limits.h"
#include "model/infer.h"
#include "train/retrain.h"
#include "train/start.h"

/*
 * Unless the options say, a quarter as many topics may be added, or this many.
 */
#define FEWEST_NEW 4

/* A word is rising if its excess is this many standard deviations. */
#define RISING 3

/*
 * A model guesses a row's meaning from its words.  The mean cosine of that
 * guess with the real one is 0.4 to 0.8 for the language model that it learnt
 * from, and about 0 for any other.  So many rows settle it.
 */
#define FAMILIAR_COSINE 0.2
#define PROBED_ROWS 500

#define ROW_GRAIN 64

static size_t
most_new(const wete_options *options, const wete_model *old)
{
	return options->max_new_topics >= 0
			   ? (size_t) options->max_new_topics
			   : WETE_MAX(old->shape.n_topics / 4, FEWEST_NEW);
}

size_t
wete_most_components(const wete_options *options, const wete_model *old)
{
	size_t most = old->shape.n_components + most_new(options, old);

	for (size_t i = 0; i < options->split.n; i++)
	{
		if (wete_topic_with_id(old, options->split.pairs[i][0]) == WETE_NONE)
			wete_raise(WETE_BAD_ARGUMENT,
					   WETE_FORMAT("topic %u of \"split\" does not exist",
								   options->split.pairs[i][0]),
					   NULL, "Give ids that wete_topics() lists.");
		most += options->split.pairs[i][1];
	}
	if (most > WETE_MAX_TOPICS ||
		WETE_MAX(wete_count_ids(old), options->first_new_id) + most >
			WETE_MAX_IDS)
		wete_raise(
			WETE_PAST_LIMIT, "retraining could give too many topics",
			WETE_FORMAT(
				"The limits are %d topics, and %d ids with those retired.",
				WETE_MAX_TOPICS, WETE_MAX_IDS),
			"Lower \"max_new_topics\", or train a new model.");
	return most;
}

/* Are these embeddings from the language model that the old model knows? */
static bool
knows_embeddings(const wete_model *old, const wete_corpus *corpus,
				 const wete_matrix *translation)
{
	const wete_kernels *kernels = old->kernels;
	size_t m = old->landmarks.space.meaning;
	size_t probed = 0;
	double sum = 0;

	if (corpus->embeddings.given != old->landmarks.space.given)
		return false;
	for (size_t d = 0; d < corpus->counts.n_rows && probed < PROBED_ROWS; d++)
	{
		const int16_t *own = wete_embedding_of_row(&corpus->embeddings, d);
		wete_sparse row = wete_row(&corpus->counts, d);
		float guess[WETE_MAX_MEANING] = {0};
		float meaning[WETE_MAX_MEANING];

		wete_poll(d);
		for (size_t i = 0; own != NULL && i < row.n; i++)
		{
			wete_sparse terms = wete_row(translation, row.index[i]);

			for (const uint32_t *v = terms.index; v < terms.index + terms.n;
				 v++)
			{
				float weight =
					wete_point_weight(row.value[i], old->vocabulary.idf[*v]);

				kernels->gather_half(guess, guess, old->landmarks.map, m, m,
									 &(wete_sparse){1, v, &weight});
			}
		}
		if (kernels->dot(guess, guess, m) == 0)
			continue;
		wete_find_meaning(kernels, &old->landmarks, own, meaning);
		wete_set_length(kernels, guess, m, 1);
		wete_set_length(kernels, meaning, m, 1);
		sum += kernels->dot(guess, meaning, m);
		probed++;
	}
	return sum >= FAMILIAR_COSINE * (double) probed;
}

typedef struct tagger
{
	const wete_corpus *corpus;
	const wete_matrix *translation;
	size_t n_points;
	bool by_embeddings;
	wete_scorer *scorers; /* one for each thread */
	uint32_t *component_of;
} tagger;

static void
tag_task(void *arg, wete_slice slice)
{
	const tagger *self = arg;
	const wete_embeddings *embeddings = &self->corpus->embeddings;
	wete_scorer *scorer = &self->scorers[slice.thread];
	wete_bag *bag = &scorer->bag;

	for (size_t d = slice.begin; d < slice.end; d++)
	{
		wete_sparse row = wete_row(&self->corpus->counts, d);
		const float *theta;

		self->component_of[d] = WETE_NONE;
		if (d >= self->n_points &&
			(embeddings->n == 0 || embeddings->of_row[d] == WETE_NONE))
			continue;
		for (size_t i = 0; i < row.n; i++)
		{
			wete_sparse old = wete_row(self->translation, row.index[i]);

			for (size_t j = 0; j < old.n * (size_t) ceilf(row.value[i]); j++)
				wete_bag_add(bag, old.index[j % old.n]);
		}
		theta = wete_infer_row(
			scorer, (wete_sparse){wete_bag_take(bag), bag->terms, bag->counts},
			self->by_embeddings ? wete_embedding_of_row(embeddings, d) : NULL);
		if (theta != NULL)
			self->component_of[d] = (uint32_t) wete_largest(
				theta, scorer->model->shape.n_components);
	}
}

static uint32_t *
tag_rows(const wete_training *training, wete_model *old,
		 const wete_matrix *translation, bool by_embeddings)
{
	const wete_job *job = training->job;
	size_t rows = training->corpus->counts.n_rows;
	tagger self = {training->corpus, translation,
				   wete_count_points(rows, training->topics), by_embeddings,
				   .component_of = WETE_NEW(job->heap, uint32_t, rows)};
	wete_heap scratch = wete_begin_heap(job->heap);

	self.scorers = WETE_NEW(&scratch, wete_scorer, wete_pool_size(job->pool));
	for (size_t i = 0; i < wete_pool_size(job->pool); i++)
		self.scorers[i] = wete_scorer_create(&scratch, old);
	wete_need_all_rows(old);
	wete_parallel(job->pool, rows, ROW_GRAIN, tag_task, &self);
	wete_drop_rows(old);
	wete_end_heap(&scratch);
	return self.component_of;
}

static float *
measure_excess(wete_heap *heap, const wete_corpus *corpus,
			   const wete_model *old, wete_cutoffs cutoffs,
			   const wete_matrix *translation)
{
	wete_rise *rises =
		wete_measure_rises(heap, old, cutoffs, &corpus->vocabulary,
						   (double) corpus->rows_used, translation);
	float *excess = WETE_NEW(heap, float, translation->n_rows);

	for (size_t v = 0; v < translation->n_rows; v++)
		excess[v] = rises[v].surprise >= RISING ? 1 - 1 / rises[v].ratio : 0;
	wete_free(heap, rises);
	return excess;
}

/* Group the components as their old topics were, and give ids to the new. */
static void
name_heirs(wete_heap *heap, wete_model *model, const wete_start *start,
		   const wete_model *old, uint32_t first_new_id)
{
	uint32_t *ids = WETE_NEW(heap, uint32_t, start->components);
	uint32_t last_id = WETE_MAX(wete_count_ids(old) + 1, first_new_id) - 1;
	float *coherence = WETE_NEW(heap, float, start->components);

	model->labels = (wete_strings){0};
	for (size_t c = 0; c < start->components; c++)
	{
		uint32_t topic = start->heir_of[c];

		if (c == 0 || topic == WETE_NONE || topic != start->heir_of[c - 1])
		{
			ids[model->labels.count] =
				topic == WETE_NONE ? ++last_id : wete_id_of(old, topic);
			coherence[model->labels.count] = model->coherence[c];
			wete_strings_append(heap, &model->labels,
								topic == WETE_NONE
									? (wete_string){"", 0}
									: wete_string_at(&old->labels, topic));
		}
		else
			coherence[model->labels.count - 1] = WETE_UNMEASURED;
		model->topic_of[c] = model->labels.count - 1;
	}
	model->shape.n_topics = model->labels.count;
	wete_set_ids(model, ids, last_id);
	model->coherence = coherence;
	model->stayed = start->stayed;
	model->parent = wete_lineage(old);
	wete_group_components(heap, model);
}

wete_model *
wete_retrain(wete_training training, wete_model *old, wete_cutoffs old_cutoffs,
			 bool *other_embeddings)
{
	wete_heap *heap = training.job->heap;
	const wete_options *options = training.options;
	wete_matrix translation = wete_translate_terms(
		heap, &old->vocabulary, &training.corpus->vocabulary);
	bool embedded =
		old->landmarks.space.meaning > 0 && training.corpus->embeddings.n > 0;
	bool by_embeddings =
		embedded && knows_embeddings(old, training.corpus, &translation);
	uint32_t *parts = WETE_NEW0(heap, uint32_t, old->shape.n_topics);
	wete_inheritance inheritance = {
		old->shape.n_components,
		old->shape.n_topics,
		old->topic_of,
		old->component_share,
		tag_rows(&training, old, &translation, by_embeddings),
		measure_excess(heap, training.corpus, old, old_cutoffs, &translation),
		most_new(options, old),
		parts};
	wete_start start;
	wete_model *model;

	for (size_t i = 0; i < options->split.n; i++)
		parts[wete_topic_with_id(old, options->split.pairs[i][0])] =
			options->split.pairs[i][1];
	wete_free_matrix(heap, &translation);
	*other_embeddings = embedded && !by_embeddings;
	training.inheritance = &inheritance;
	model = wete_train_from(&training, &start);
	name_heirs(heap, model, &start, old, (uint32_t) options->first_new_id);
	return model;
}
