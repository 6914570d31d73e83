/*
 * retrain.c
 *		Choosing between extending a model and relearning it, and handing its
 *		ids, labels and records on.
 */
#include <string.h>

#include "base/limits.h"
#include "retrain/retrain.h"
#include "retrain/stages.h"

/*
 * Unless the options say, a quarter as many topics may be added, or this many.
 */
#define FEWEST_NEW 4

/*
 * A model has outgrown its word vectors once a training would cluster this many
 * times the documents that they came from.  At twice, extending is still as
 * pure as relearning.
 */
#define MOST_GROWTH 4

/*
 * Or once this part of the text is words that have no vector of their own, and
 * that no new topic accounts for.  Rare words that come and go with ordinary
 * turnover make up well under half of that.
 */
#define MOST_STRANGE 0.33

/* Or once its new topics, at a dimension each, have made it this much wider. */
#define MOST_ADDED_DIMENSIONS 64

/*
 * Or once its categories have this many times the examples that it first had.
 * New ones move only the rows near them, and by then all its guesses are stale.
 */
#define MOST_EXAMPLES 2

static size_t
most_new(const wete_options *options, const wete_model *old)
{
	return options->max_new_topics >= 0
			   ? (size_t) options->max_new_topics
			   : WETE_MAX(old->shape.n_topics / 4, FEWEST_NEW);
}

size_t
wete_most_components(const wete_options *options, const wete_model *old,
					 const wete_corpus *corpus)
{
	size_t most = old->shape.n_components + most_new(options, old) +
				  wete_count_classes(old, corpus).new_categories;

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

/* An update leaves the digest as it was, but adds to the rows. */
bool
wete_has_learnt(const wete_model *model, const wete_corpus *corpus)
{
	return model->past.age.digest == corpus->digest &&
		   model->history.rows_used == corpus->rows_used;
}

/* A model of an earlier release is as old as its last training. */
static wete_age
age_of(const wete_model *model)
{
	return model->past.age.rows > 0
			   ? model->past.age
			   : (wete_age){.rows = WETE_MAX(model->history.rows_used, 1),
							.documents = (uint32_t) WETE_MIN(
								model->history.matrix_rows, 1e9),
							.dimensions = model->shape.dimensions};
}

static wete_retraining
begin(wete_training training, wete_model *old, wete_cutoffs old_cutoffs)
{
	wete_heap *heap = training.job->heap;
	const wete_corpus *corpus = training.corpus;
	wete_retraining self = {
		.training = training,
		.old = old,
		.translation =
			wete_translate_terms(heap, &old->vocabulary, &corpus->vocabulary),
		.new_term = memset(WETE_NEW(heap, uint32_t, old->shape.n_words), 0xff,
						   old->shape.n_words * sizeof(uint32_t))};

	/* Of several that are read as one old term, the commonest stands for it. */
	for (size_t v = self.translation.n_rows; v-- > 0;)
		if (wete_row(&self.translation, v).n == 1)
			self.new_term[wete_row(&self.translation, v).index[0]] =
				(uint32_t) v;
	self.rises = wete_measure_rises(
		heap, old, old_cutoffs, old->past.usual != NULL, &corpus->vocabulary,
		(double) corpus->rows_used, &self.translation);
	self.by_embeddings = old->landmarks.space.meaning > 0 &&
						 corpus->embeddings.n > 0 &&
						 wete_knows_embeddings(&self);
	wete_survey_terms(&self, most_new(training.options, old));
	return self;
}

/* Would a training make use of embeddings that the old model has none for? */
static bool
has_first_embeddings(const wete_retraining *self)
{
	const wete_training *training = &self->training;
	const wete_model *old = self->old;
	size_t width = wete_padded(old->shape.dimensions);
	wete_landmarks trial = {.space.given =
								(uint32_t) training->corpus->embeddings.given};
	wete_starter starter = {training->job, training->backend->algebra,
							training->corpus, training->options,
							.words = {old->shape.dimensions, width, NULL}};

	if (training->encoder != NULL)
		return old->landmarks.space.given == 0;
	if (training->corpus->embeddings.n == 0 ||
		old->landmarks.space.n_cells == 0 || old->landmarks.space.meaning > 0)
		return false;
	starter.words.rows = wete_carry_table(self, old->word_vectors,
										  old->shape.dimensions, width, false);
	wete_learn_meaning(&starter, &trial);
	wete_free(training->job->heap, starter.words.rows);
	wete_free(training->job->heap, trial.map);
	return trial.space.meaning > 0;
}

/*
 * The part of the text that is words which the topics know next to nothing of.
 */
static double
strange_part(const wete_retraining *self)
{
	const wete_vocabulary *vocabulary = &self->training.corpus->vocabulary;
	double part = 0;

	for (size_t v = 0; v < vocabulary->glossary.n_terms; v++)
		part += self->rises[v].is_stranger ? vocabulary->frequency[v] : 0;
	return part;
}

static bool
has_other_embeddings(const wete_retraining *self)
{
	return self->old->landmarks.space.meaning > 0 &&
		   self->training.corpus->embeddings.n > 0 && !self->by_embeddings;
}

static bool
has_many_more_rows(const wete_retraining *self)
{
	return wete_count_points(self->training.corpus->counts.n_rows,
							 self->old->shape.n_components) /
			   MOST_GROWTH >=
		   age_of(self->old).documents;
}

/* Has the model fewer documents to go by than it has components? */
static bool
is_blank(const wete_retraining *self)
{
	return age_of(self->old).documents < self->old->shape.n_components;
}

/*
 * A model that has outgrown its rows may have too few topics for them.  Returns
 * how many a training would now have at most, or 0 if the count is to stay.
 */
static size_t
recount(const wete_retraining *self)
{
	const wete_training *training = &self->training;
	const wete_corpus *corpus = training->corpus;
	const wete_model *old = self->old;
	uint32_t asked = age_of(old).topics;
	size_t most = asked == WETE_CHOSEN ? wete_most_chosen(corpus)
									   : WETE_MIN(asked, corpus->n_documents);
	size_t ids = WETE_MAX(wete_count_ids(old), training->options->first_new_id);

	if (training->options->max_new_topics >= 0)
		most = WETE_MIN(most, old->shape.n_components +
								  (size_t) training->options->max_new_topics);

	/* After a spell of very few rows, the old topics know too few words. */
	if (!has_many_more_rows(self) ||
		(most <= old->shape.n_components && !is_blank(self)) ||
		old->teaching.facts.n_categories > 0 ||
		corpus->lessons.list.n_categories > 0 ||
		training->topics + most > WETE_MAX_TOPICS ||
		ids + training->topics + most > WETE_MAX_IDS)
		return 0;
	return most;
}

/* What can be told before any topic is looked at. */
static wete_reason
reason_to_relearn(const wete_retraining *self)
{
	const wete_model *old = self->old;
	wete_age age = age_of(old);
	wete_class_count classes = wete_count_classes(old, self->training.corpus);

	if (old->editions.scoring != WETE_SCORING ||
		old->editions.tokeniser != self->training.options->text.tokeniser)
		return WETE_OLD_EDITION;
	if (has_other_embeddings(self))
		return WETE_OTHER_EMBEDDINGS;
	if (has_many_more_rows(self))
		return WETE_MANY_MORE_ROWS;
	if (classes.first_examples ||
		classes.known_examples >=
			MOST_EXAMPLES *
				WETE_MAX((uint64_t) old->teaching.facts.first_examples, 1))
		return WETE_MANY_MORE_EXAMPLES;

	/* Vectors from far fewer rows would be worse, whatever words they knew. */
	if (strange_part(self) > MOST_STRANGE &&
		self->training.corpus->counts.n_rows >= age.documents / MOST_GROWTH)
		return WETE_MANY_NEW_WORDS;
	if (old->shape.dimensions >= age.dimensions + MOST_ADDED_DIMENSIONS)
		return WETE_MANY_NEW_TOPICS;
	return has_first_embeddings(self) ? WETE_FIRST_EMBEDDINGS : WETE_NO_REASON;
}

static bool
changes_topics(const wete_start *start, const wete_model *old)
{
	bool changes = start->components != old->shape.n_components;

	for (size_t c = 0; c < start->components; c++)
		changes |= start->origin[c] >= old->shape.n_components;
	return changes;
}

/* Why the old model cannot take these changes of its topics, if it cannot. */
static wete_reason
obstacle(const wete_start *start, const wete_model *old)
{
	size_t added = 0;

	for (size_t c = 0; c < start->components; c++)
		added += start->origin[c] >= old->shape.n_components;
	if (old->shape.hidden > 0)
		return WETE_FIXED_ENCODER;
	if (old->landmarks.space.n_cells +
				wete_most_cells(start->clusters.n, start->components) >
			WETE_MAX_CELLS_OF_LANDMARKS ||
		old->shape.dimensions + added > WETE_MAX_DIMENSIONS)
		return WETE_MANY_NEW_TOPICS;
	return WETE_NO_REASON;
}

static void
cannot_extend(const char *why)
{
	wete_raise(WETE_BAD_ARGUMENT, "the model cannot be extended", why,
			   "Leave out \"relearn\".");
}

/* Leaves a reason in the result, or else a model. */
static wete_retrained
try_to_extend(wete_retraining *self, bool may_relearn, wete_start *start)
{
	bool splits = self->training.options->split.n > 0;
	wete_class_count classes =
		wete_count_classes(self->old, self->training.corpus);
	bool other_classes = classes.new_categories + classes.gone_categories > 0;
	wete_starter starter =
		wete_starter_of(&self->training, (wete_word_table){0});
	wete_half *map = wete_carry_map(self);
	wete_retrained result = {0};

	*start = splits || other_classes || wete_topics_may_change(self)
				 ? wete_changed_topics(self, map)
				 : wete_same_topics(self);
	wete_inherit_categories(&starter, self->training.course, start);
	if (changes_topics(start, self->old))
		result.reason = obstacle(start, self->old);
	if (result.reason != WETE_NO_REASON && may_relearn)
		return result;
	if (result.reason != WETE_NO_REASON)
	{
		if (splits || other_classes)
			cannot_extend("It has no room for new categories, or for the "
						  "parts of \"split\".");
		memset(self->inheritance.explained, 0,
			   self->training.corpus->counts.n_rows);
		*start = wete_same_topics(self);
		wete_inherit_categories(&starter, self->training.course, start);
	}
	return (wete_retrained){
		.model =
			wete_extend(self, start, map, changes_topics(start, self->old))};
}

/* Group the components as their old topics were, and give ids to the new. */
static void
number_heirs(wete_heap *heap, wete_model *model, const wete_start *start,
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

wete_retrained
wete_retrain(wete_training training, wete_model *old, wete_cutoffs old_cutoffs,
			 wete_relearning relearning)
{
	wete_course course = {.old = old};
	wete_retraining self;
	wete_retrained result = {0};
	wete_age age = age_of(old);
	wete_start start;

	training.course = &course;
	self = begin(training, old, old_cutoffs);
	if (relearning == WETE_RELEARN_ALWAYS)
		result.reason = WETE_WAS_TOLD;
	else if (relearning == WETE_RELEARN_IF_NEEDED)
		result.reason = reason_to_relearn(&self);
	else if (has_other_embeddings(&self))
		cannot_extend("The embeddings seem to come from another language "
					  "model.");
	if (result.reason == WETE_NO_REASON)
	{
		self.training.corpus = wete_carry_weights(&self);
		result = try_to_extend(&self, relearning != WETE_RELEARN_NEVER, &start);
	}

	if (result.reason == WETE_NO_REASON)
	{
		result.model->past.age = age;

		/* The words of the rows that have gone have left it. */
		result.model->past.age.documents =
			(uint32_t) WETE_MIN(age.documents, training.corpus->counts.n_rows);
		result.model->past.usual = wete_usual_shares(&self, &start);
	}
	else
	{
		self.training = training;
		self.inheritance.recount = recount(&self);
		self.inheritance.is_blank = is_blank(&self);
		training.topics += self.inheritance.recount;
		training.chooses_count =
			self.inheritance.recount > 0 && age.topics == WETE_CHOSEN;
		self.training = training;
		wete_survey_tags(&self);
		training.inheritance = &self.inheritance;
		wete_embed_rows(&training);
		self.training.corpus = training.corpus;
		result.model = wete_train_from(&training, &start);
	}
	result.regrouped = start.regrouped;
	result.topics_changed = changes_topics(&start, old);
	result.model->past.age.digest = training.corpus->digest;
	result.model->past.age.topics = age.topics;
	result.model->past.age.retrainings = age.retrainings + 1;
	number_heirs(training.job->heap, result.model, &start, old,
				 (uint32_t) training.options->first_new_id);
	wete_label_categories(training.job->heap, result.model, &course);
	wete_keep_names(&self, result.model,
					wete_find_drift(&self, result.model, &start));
	return result;
}
