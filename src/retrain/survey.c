/*
 * survey.c
 *		What the old model makes of the rows of a retraining.
 */
#include <string.h>

#include "model/infer.h"
#include "retrain/stages.h"

/*
 * A word is rising if its excess is this many standard deviations.  At 2.5, a
 * new topic takes some 4 points more of its theme's rows, but in a commit
 * history the new features run together into one vague group.
 */
#define RISING 3

/*
 * Among thousands of words some rise that far by chance.  The smallest theme
 * with words of its own has some that rise this far, and by this ratio.
 */
#define SURELY_RISING 3.5F
#define SURE_RATIO 2

/*
 * The rows nearest the landmarks of a theme that has gone are strays.  They
 * have under this part of the usual cosine, and stand for no founders.
 */
#define NEAR_ENOUGH 0.75F

/* So many rows show whether a component has lost most of its share. */
#define GLANCED_ROWS 4096

/*
 * A model guesses a row's meaning from its words.  The mean cosine of that
 * guess with the real one is 0.4 to 0.8 for the language model that it learnt
 * from, and about 0 for any other.  So many rows settle it.
 */
#define FAMILIAR_COSINE 0.2
#define PROBED_ROWS 500

#define ROW_GRAIN 64

bool
wete_knows_embeddings(const wete_retraining *self)
{
	const wete_model *old = self->old;
	const wete_corpus *corpus = self->training.corpus;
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
			wete_sparse terms = wete_row(&self->translation, row.index[i]);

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

/*
 * The documents that each old component was learnt from.  Its landmarks keep
 * that number through any extensions.
 */
static float *
count_founders(wete_heap *heap, const wete_model *old)
{
	const wete_landmarks *landmarks = &old->landmarks;
	size_t n = (size_t) landmarks->space.n_cells * WETE_CELL;
	float *founders = WETE_NEW0(heap, float, old->shape.n_components);

	for (size_t i = 0; i < n; i++)
		founders[landmarks->component[i]] += landmarks->sizes[i];
	for (size_t c = 0; n == 0 && c < old->shape.n_components; c++)
		founders[c] =
			old->component_share[c] * (float) old->history.matrix_rows;
	return founders;
}

/* When its topic was named, so that a slow loss adds up. */
static float *
count_words(wete_heap *heap, const wete_model *old)
{
	float *words;

	if (old->fit.uses == NULL)
		return NULL;
	words = WETE_NEW(heap, float, old->shape.n_components);
	for (size_t c = 0; c < old->shape.n_components; c++)
		words[c] = old->past.portraits != NULL ? old->past.portraits[c].size
											   : old->fit.sizes[c];
	return words;
}

static wete_fit_tables
translate_uses(const wete_retraining *self)
{
	wete_fit_tables fit = self->old->fit;

	if (fit.uses == NULL)
		return fit;
	fit.uses = WETE_NEW0(self->training.job->heap, wete_word_uses,
						 self->translation.n_rows);
	for (size_t v = 0; v < self->translation.n_rows; v++)
		if (wete_row(&self->translation, v).n > 0)
			fit.uses[v] =
				self->old->fit.uses[wete_row(&self->translation, v).index[0]];
	return fit;
}

void
wete_survey_terms(wete_retraining *self, size_t most_new)
{
	wete_heap *heap = self->training.job->heap;
	const wete_splits *split = &self->training.options->split;
	const wete_model *old = self->old;
	size_t words = self->translation.n_rows;
	float *excess = WETE_NEW(heap, float, words);
	uint32_t *parts = WETE_NEW0(heap, uint32_t, old->shape.n_topics);
	bool *labelled = WETE_NEW(heap, bool, old->shape.n_topics);

	for (size_t v = 0; v < words; v++)
		excess[v] = self->rises[v].surprise >= RISING
						? 1 - 1 / self->rises[v].ratio
						: 0;
	for (size_t i = 0; i < split->n; i++)
		parts[wete_topic_with_id(old, split->pairs[i][0])] = split->pairs[i][1];
	for (size_t k = 0; k < old->shape.n_topics; k++)
		labelled[k] = wete_string_at(&old->labels, k).length > 0;
	wete_mark_taught_topics(old, self->training.corpus, labelled);
	self->inheritance = (wete_inheritance){
		.components = old->shape.n_components,
		.topics = old->shape.n_topics,
		.topic_of = old->topic_of,
		.labelled = labelled,
		.words = count_words(heap, old),
		.own_uses = wete_count_own_uses(heap, &old->fit, old->shape.n_words,
										old->topic_of, old->shape.n_topics),
		.founders = count_founders(heap, old),
		.excess = excess,
		.fit = translate_uses(self),
		.most_new = most_new,
		.parts = parts,
		.explained =
			WETE_NEW0(heap, bool, self->training.corpus->counts.n_rows)};
	for (size_t c = 0; c < old->shape.n_components; c++)
		self->inheritance.all_founders += self->inheritance.founders[c];
	for (size_t c = 0; old->fit.uses != NULL && c < old->shape.n_components;
		 c++)
		self->inheritance.all_words += self->inheritance.words[c];
}

typedef struct tagger
{
	const wete_retraining *retraining;
	size_t n_points;
	wete_scorer *scorers; /* one for each thread */
	uint32_t *component_of;

	/* No rows, unless the row nearest each landmark is wanted. */
	wete_matrix members; /* components by landmarks */
	wete_points landmarks;
	wete_scored *nearest; /* for each thread, by landmark */
} tagger;

static bool
is_nearer(wete_scored a, wete_scored b)
{
	return a.score > b.score || (a.score == b.score && a.id < b.id);
}

static void
offer_row(const tagger *self, size_t thread, uint32_t row)
{
	const wete_scorer *scorer = &self->scorers[thread];
	wete_sparse own = wete_row(&self->members, self->component_of[row]);
	wete_scored *nearest = self->nearest + thread * self->landmarks.n;

	for (const uint32_t *i = own.index; i < own.index + own.n; i++)
	{
		wete_scored offer = {
			row, scorer->model->kernels->dot(scorer->point,
											 wete_point_at(self->landmarks, *i),
											 self->landmarks.width)};

		if (is_nearer(offer, nearest[*i]))
			nearest[*i] = offer;
	}
}

static void
tag_task(void *arg, wete_slice slice)
{
	const tagger *self = arg;
	const wete_retraining *retraining = self->retraining;
	const wete_corpus *corpus = retraining->training.corpus;
	const wete_embeddings *embeddings = &corpus->embeddings;
	wete_scorer *scorer = &self->scorers[slice.thread];
	wete_bag *bag = &scorer->bag;

	for (size_t d = slice.begin; d < slice.end; d++)
	{
		wete_sparse row = wete_row(&corpus->counts, d);
		wete_sparse counts;
		const float *theta;

		self->component_of[d] = WETE_NONE;
		if (d >= self->n_points &&
			(embeddings->n == 0 || embeddings->of_row[d] == WETE_NONE))
			continue;
		for (size_t i = 0; i < row.n; i++)
		{
			wete_sparse old = wete_row(&retraining->translation, row.index[i]);

			for (size_t j = 0; j < old.n * (size_t) ceilf(row.value[i]); j++)
				wete_bag_add(bag, old.index[j % old.n]);
		}
		counts = (wete_sparse){wete_bag_take(bag), bag->terms, bag->counts};
		theta = wete_infer_row(scorer, counts,
							   retraining->by_embeddings
								   ? wete_embedding_of_row(embeddings, d)
								   : NULL);
		if (theta == NULL)
			continue;
		self->component_of[d] =
			(uint32_t) wete_largest(theta, scorer->model->shape.n_components);
		if (self->members.n_rows > 0)
			offer_row(self, slice.thread, (uint32_t) d);
	}
}

/* Tag so many of the first rows.  The scratch heap holds the scorers. */
static void
tag_rows(tagger *self, wete_heap *scratch, size_t rows)
{
	const wete_training *training = &self->retraining->training;
	const wete_job *job = training->job;
	wete_model *old = self->retraining->old;

	self->n_points =
		wete_count_points(training->corpus->counts.n_rows, training->topics);
	self->scorers = WETE_NEW(scratch, wete_scorer, wete_pool_size(job->pool));
	for (size_t i = 0; i < wete_pool_size(job->pool); i++)
		self->scorers[i] = wete_scorer_create(scratch, old);
	wete_need_all_rows(old);
	wete_parallel(job->pool, rows, ROW_GRAIN, tag_task, self);
	wete_drop_rows(old);
}

static bool
has_shrunk(const wete_retraining *self)
{
	const wete_inheritance *old = &self->inheritance;
	wete_heap scratch = wete_begin_heap(self->training.job->heap);
	size_t n = WETE_MIN(self->training.corpus->counts.n_rows, GLANCED_ROWS);
	tagger tags = {self, .component_of = WETE_NEW(&scratch, uint32_t, n)};
	wete_extent *sizes = WETE_NEW0(&scratch, wete_extent, old->components);
	wete_extent all = {0};
	bool shrunk = false;

	tag_rows(&tags, &scratch, n);
	for (size_t d = 0; d < n; d++)
	{
		double points = (double) tags.n_points / (double) n;
		double words =
			points * (double) wete_row(&self->training.corpus->counts, d).n;

		all = (wete_extent){(double) tags.n_points, all.words + words};
		if (tags.component_of[d] == WETE_NONE)
			continue;
		sizes[tags.component_of[d]].points += points;
		sizes[tags.component_of[d]].words += words;
	}
	for (size_t c = 0; c < old->components; c++)
		shrunk |= wete_has_shrunk(old, c, sizes[c], all);
	wete_end_heap(&scratch);
	return shrunk;
}

/* Has a word risen since the model's last version, too? */
static bool
is_still_rising(const wete_retraining *self, size_t word)
{
	const wete_corpus *corpus = self->training.corpus;
	double expected = (double) self->rises[word].rows_before *
					  (double) corpus->rows_used /
					  (double) WETE_MAX(self->old->history.rows_used, 1);

	return corpus->vocabulary.rows[word] - expected >=
		   RISING * sqrt(expected + 1);
}

/*
 * A word may go on standing out without ever making a theme.  Unless the user
 * asks for new topics, that calls for another search only once the text has
 * changed some more.
 */
bool
wete_topics_may_change(const wete_retraining *self)
{
	const wete_inheritance *old = &self->inheritance;
	const wete_corpus *corpus = self->training.corpus;
	bool is_due =
		self->training.options->max_new_topics > 0 || wete_fit_is_stale(self);
	double excess = 0;

	for (size_t v = 0; old->most_new > 0 && v < self->translation.n_rows; v++)
		if (self->rises[v].surprise >= SURELY_RISING &&
			self->rises[v].ratio >= SURE_RATIO &&
			(is_due || is_still_rising(self, v)))
			excess += (double) old->excess[v] * corpus->vocabulary.rows[v];
	return excess >= wete_smallest_theme(corpus->rows_used) || has_shrunk(self);
}

static wete_points
unpack_landmarks(wete_heap *heap, const wete_model *old)
{
	size_t n = (size_t) old->landmarks.space.n_cells * WETE_CELL;
	size_t width =
		wete_point_width(old->landmarks.space, old->shape.dimensions);
	wete_points points = {n, width, WETE_NEW(heap, float, n *width)};

	for (size_t i = 0; i < n; i += WETE_CELL)
	{
		wete_check_interrupts();
		for (size_t h = 0; h < width; h++)
		{
			float across[WETE_CELL];

			old->kernels->from_half(
				across, old->landmarks.points + i * width + h * WETE_CELL,
				WETE_CELL);
			for (size_t j = 0; j < WETE_CELL; j++)
				wete_point_at(points, i + j)[h] = across[j];
		}
	}
	return points;
}

static float
usual_cosine(const wete_scored *nearest, const float *sizes, size_t n)
{
	double sum = 0;
	double weight = 0;

	for (size_t i = 0; i < n; i++)
		if (nearest[i].id != WETE_NONE)
		{
			sum += sizes[i] * nearest[i].score;
			weight += sizes[i];
		}
	return (float) (sum / fmax(weight, 1));
}

/*
 * Nothing tells which rows the old model was learnt from, and they may be gone.
 * But the row nearest a landmark is one of its documents, or is like them.
 */
void
wete_survey_tags(wete_retraining *self)
{
	const wete_job *job = self->training.job;
	const wete_model *old = self->old;
	size_t rows = self->training.corpus->counts.n_rows;
	size_t threads = wete_pool_size(job->pool);
	float *stands_for;
	wete_heap scratch;
	tagger tags;
	float least;
	size_t n;

	if (self->inheritance.component_of != NULL)
		return;
	stands_for = WETE_NEW0(job->heap, float, rows);
	tags = (tagger){self, .component_of = WETE_NEW(job->heap, uint32_t, rows)};
	scratch = wete_begin_heap(job->heap);
	tags.landmarks = unpack_landmarks(&scratch, old);
	n = tags.landmarks.n;
	if (n > 0)
		tags.members = wete_members(&scratch, old->landmarks.component, n,
									old->shape.n_components);
	tags.nearest = WETE_NEW(&scratch, wete_scored, threads * n);
	for (size_t i = 0; i < threads * n; i++)
		tags.nearest[i] = (wete_scored){WETE_NONE, -INFINITY};
	tag_rows(&tags, &scratch, rows);

	for (size_t i = n; i < threads * n; i++)
		if (is_nearer(tags.nearest[i], tags.nearest[i % n]))
			tags.nearest[i % n] = tags.nearest[i];
	least = NEAR_ENOUGH * usual_cosine(tags.nearest, old->landmarks.sizes, n);
	for (size_t i = 0; i < n; i++)
		if (tags.nearest[i].id != WETE_NONE && tags.nearest[i].score >= least)
			stands_for[tags.nearest[i].id] += old->landmarks.sizes[i];
	for (size_t d = 0; n == 0 && d < rows; d++)
		stands_for[d] = 1;
	wete_end_heap(&scratch);
	self->inheritance.component_of = tags.component_of;
	self->inheritance.stands_for = stands_for;
}

static bool
retires_any(const wete_start *start, size_t old_components)
{
	size_t kept = 0;

	for (size_t c = 0; c < start->components; c++)
		kept += start->origin[c] < old_components;
	return kept < old_components;
}

/*
 * The topics account for a word's rows as they did, and for those in the groups
 * that were just looked at.  Other rows are left to add up, until they make a
 * theme.  A retired topic accounts for none, so that its theme can come back.
 */
float *
wete_usual_shares(const wete_retraining *self, const wete_start *start)
{
	const wete_corpus *corpus = self->training.corpus;
	const wete_tagging *clusters = &start->clusters;
	bool retires = retires_any(start, self->old->shape.n_components);
	size_t words = corpus->counts.n_columns;
	float *usual = WETE_NEW0(self->training.job->heap, float, 3 * words);
	float *explained = usual + words;
	float *holders = explained + words;

	for (size_t i = 0; i < clusters->n; i++)
	{
		wete_sparse row = wete_row(&corpus->counts, clusters->rows[i]);

		wete_poll(i);
		for (size_t j = 0; j < row.n; j++)
		{
			explained[row.index[j]] +=
				self->inheritance.explained[clusters->rows[i]] ? 1 : 0;
			holders[row.index[j]]++;
		}
	}
	for (size_t v = 0; v < words; v++)
	{
		float now = (float) corpus->vocabulary.rows[v] /
					(float) WETE_MAX(corpus->rows_used, 1);
		float before = self->rises[v].usual;

		if (before < now)
			usual[v] =
				fminf(before + now * explained[v] / fmaxf(holders[v], 1), now);
		else
			usual[v] =
				retires && self->rises[v].surprise <= -RISING ? now : before;
		usual[v] = fminf(usual[v], 1);
	}
	return usual;
}
