/*
 * titles.c
 *		Choosing each topic's title among the phrases of its rows.
 *
 * A title is one phrase, or two if one says too little.  With a sentence
 * encoder, a title is also judged by how near it lies to the topic's rows, and
 * how far from those of the nearest other topic.
 */
#include <math.h>
#include <string.h>

#include "corpus/embed.h"
#include "describe/describe.h"
#include "describe/proposals.h"

/* Besides the proposals, so many pairs that start with the best are weighed. */
#define PAIRS 6

/*
 * Without an encoder, one phrase is enough if this share of the rows have it,
 * divided by its words that are no stop words, cubed.
 */
#define ENOUGH 0.8F

/* A second phrase that is worth under this part of the first is only noise. */
#define WORTH_ADDING 0.2F

/* A word of so many bytes is repeated by a longer one: "iraq" by "iraqis". */
#define SHORTEST_ROOT 4

/* Where the rows have no embeddings, so many of a topic's stand for it. */
#define EMBEDDED_ROWS 16
#define EMBEDDED_TOKENS 48

/* Likeness to the nearest other topic counts against a title by this much. */
#define RIVAL 0.3F

/*
 * Likeness is counted in standard deviations among a topic's phrases, since
 * each encoder has its own scale.  A phrase worth e times another gains so
 * many, which keeps out fragments; and a pair must gain so many to be taken.
 */
#define FOR_WORTH 0.4F
#define FOR_BREVITY 0.6F

typedef struct titler
{
	const wete_job *job;
	const wete_encoder *encoder; /* or NULL */
	const wete_corpus *corpus;
	wete_usage_notes notes;
	wete_matrix members; /* topics by rows of the counts */
	wete_lexicon taken;

	size_t width;	/* of a reduced embedding */
	float *centres; /* by topic; zero if it is not known */
} titler;

/* Returns them reduced, as a corpus holds them, and at length 1. */
static float *
embed(const titler *self, const wete_texts *texts)
{
	size_t given = wete_encoder_dimensions(self->encoder);
	float *values = WETE_NEW(self->job->heap, float, texts->n *given);
	int16_t reduced[WETE_MAX_REDUCED];

	wete_embed(self->job, self->encoder, texts, values);
	for (size_t i = 0; i < texts->n; i++)
	{
		wete_reduce_embedding(
			&(wete_body){.embedding = values + i * given, .dimensions = given},
			reduced);
		for (size_t j = 0; j < self->width; j++)
			values[i * self->width + j] =
				(float) reduced[j] / WETE_REDUCED_LENGTH;
	}
	return values;
}

static void
find_centre(const titler *self, size_t topic, bool is_needed)
{
	wete_sparse rows = wete_row(&self->members, topic);
	float *centre = self->centres + topic * self->width;
	wete_texts texts = {0};
	size_t found = 0;
	float *values;

	wete_check_interrupts();
	for (size_t i = 0; i < rows.n; i++)
	{
		const int16_t *own =
			wete_embedding_of_row(&self->corpus->embeddings, rows.index[i]);

		for (size_t j = 0; own != NULL && j < self->width; j++)
			centre[j] += own[j];
		found += own != NULL;
	}
	for (size_t i = 0;
		 is_needed && found == 0 && i < rows.n && texts.n < EMBEDDED_ROWS; i++)
		if (self->corpus->wording.spans[rows.index[i]].length > 0)
			wete_add_row_text(self->job->heap, self->encoder, &texts,
							  self->corpus, rows.index[i], EMBEDDED_TOKENS);
	values = embed(self, &texts);
	for (size_t i = 0; i < texts.n * self->width; i++)
		centre[i % self->width] += values[i];
	wete_free(self->job->heap, values);
	wete_set_length(self->job->kernels, centre, self->width, 1);
}

static void
find_likeness(const titler *self, size_t topic, const wete_proposal *titles,
			  size_t n, float *likeness)
{
	wete_texts texts = {0};
	float *values;

	for (size_t i = 0; i < n; i++)
		wete_add_text(self->job->heap, self->encoder, &texts, titles[i].text,
					  SIZE_MAX);
	values = embed(self, &texts);
	for (size_t i = 0; i < n; i++)
	{
		float rival = 0;

		wete_check_interrupts();
		for (size_t k = 0; k < self->members.n_rows; k++)
		{
			float cosine = self->job->kernels->dot(
				values + i * self->width, self->centres + k * self->width,
				self->width);

			if (k == topic)
				likeness[i] = cosine;
			else
				rival = fmaxf(rival, cosine);
		}
		likeness[i] -= RIVAL * rival;
	}
	wete_free(self->job->heap, values);
	wete_free(self->job->heap, texts.tokens);
	wete_free(self->job->heap, texts.start);
}

/* To a reader, "top-up" is the same title as "top ups". */
static wete_string
key_of(wete_heap *heap, wete_string title)
{
	char *key = WETE_NEW(heap, char, title.length);
	size_t length = 0;

	for (size_t i = 0; i < title.length; i++)
	{
		bool is_last = i + 1 == title.length || strchr(" ,", title.data[i + 1]);

		if (!strchr(is_last ? " -s" : " -", title.data[i]))
			key[length++] = title.data[i];
	}
	return (wete_string){key, length};
}

static bool
is_taken(const titler *self, wete_string title)
{
	return wete_lexicon_find(&self->taken, key_of(self->job->heap, title)) !=
		   WETE_NONE;
}

static void
take(titler *self, wete_string title)
{
	wete_lexicon_add(self->job->heap, &self->taken,
					 key_of(self->job->heap, title));
}

static bool
repeats(const titler *self, const wete_proposal *a, const wete_proposal *b)
{
	const wete_strings *terms = &self->corpus->vocabulary.terms.strings;

	for (size_t i = 0; i < a->n_words * b->n_words; i++)
	{
		wete_string x = wete_string_at(terms, a->words[i / b->n_words]);
		wete_string y = wete_string_at(terms, b->words[i % b->n_words]);
		size_t shorter = WETE_MIN(x.length, y.length);

		if (x.data == y.data ||
			(shorter >= SHORTEST_ROOT && memcmp(x.data, y.data, shorter) == 0))
			return true;
	}
	return false;
}

/* The first phrase with each other that shares no word with it, and fits. */
static wete_proposals
pair_up(const titler *self, const wete_proposal *first, wete_proposals all)
{
	wete_heap *heap = self->job->heap;
	wete_proposals pairs = {0, WETE_NEW(heap, wete_proposal, PAIRS)};

	for (size_t i = 0; i < all.n && pairs.n < PAIRS; i++)
	{
		wete_proposal pair = all.items[i];
		size_t length = first->text.length + 2 + pair.text.length;
		char *text = WETE_NEW(heap, char, length);

		memcpy(text, first->text.data, first->text.length);
		text[first->text.length] = ',';
		text[first->text.length + 1] = ' ';
		memcpy(text + first->text.length + 2, pair.text.data, pair.text.length);
		pair.text = (wete_string){text, length};
		if (!repeats(self, first, &pair) && !is_taken(self, pair.text) &&
			wete_count_characters(pair.text) <= WETE_TITLE_LENGTH)
			pairs.items[pairs.n++] = pair;
	}
	return pairs;
}

static wete_string
choose_by_words(const titler *self, wete_proposals all)
{
	for (const wete_proposal *first = all.items; first < all.items + all.n;
		 first++)
	{
		bool is_free = !is_taken(self, first->text);
		wete_proposals pairs;

		if (is_free && first->held * (float) (first->n_words * first->n_words *
											  first->n_words) >=
						   ENOUGH)
			return first->text;
		pairs = pair_up(self, first, all);
		if (pairs.n > 0 &&
			(!is_free || pairs.items[0].worth >= WORTH_ADDING * first->worth))
			return pairs.items[0].text;
		if (is_free)
			return first->text;
	}
	return (wete_string){0};
}

static float
spread_of(const float *values, size_t n)
{
	float mean = 0;
	float squares = 1e-9F;

	for (size_t i = 0; i < n; i++)
		mean += values[i] / (float) n;
	for (size_t i = 0; i < n; i++)
		squares += (values[i] - mean) * (values[i] - mean);
	return sqrtf(squares / (float) n);
}

/* The best of some titles, and its likeness. */
static wete_scored
pick(wete_proposals titles, const float *likeness, float spread)
{
	wete_scored best = {0, -INFINITY};

	for (uint32_t i = 0; i < titles.n; i++)
	{
		float score =
			likeness[i] + FOR_WORTH * spread * logf(titles.items[i].worth);

		if (score > best.score)
			best = (wete_scored){i, score};
	}
	return (wete_scored){best.id, likeness[best.id]};
}

static wete_string
choose_by_meaning(const titler *self, size_t topic, wete_proposals all)
{
	float likeness[WETE_PROPOSALS] = {0};
	wete_proposals pairs;
	wete_scored first;
	wete_scored pair;
	float spread;
	bool is_free;

	find_likeness(self, topic, all.items, all.n, likeness);
	spread = spread_of(likeness, all.n);
	first = pick(all, likeness, spread);
	is_free = !is_taken(self, all.items[first.id].text);
	pairs = pair_up(self, &all.items[first.id], all);
	if (pairs.n == 0)
		return is_free ? all.items[first.id].text : choose_by_words(self, all);
	find_likeness(self, topic, pairs.items, pairs.n, likeness);
	pair = pick(pairs, likeness, spread);
	return is_free && pair.score < first.score + FOR_BREVITY * spread
			   ? all.items[first.id].text
			   : pairs.items[pair.id].text;
}

static wete_matrix
members_of(wete_heap *heap, const wete_model *model)
{
	const wete_tagging *tags = model->tags;
	uint32_t *topics = WETE_NEW(heap, uint32_t, tags->n);
	wete_matrix members;

	for (size_t i = 0; i < tags->n; i++)
		topics[i] = model->topic_of[tags->components[i]];
	members = wete_members(heap, topics, tags->n, model->shape.n_topics);
	for (size_t i = 0; i < wete_entries(&members); i++)
		members.column[i] = tags->rows[members.column[i]];
	return members;
}

static void
give_title(titler *self, size_t topic, wete_proposals all, wete_heap *lasting,
		   wete_string *name)
{
	wete_string title = self->encoder != NULL && all.n > 0
							? choose_by_meaning(self, topic, all)
							: choose_by_words(self, all);

	if (title.length == 0)
		return;
	take(self, title);
	*name = (wete_string){WETE_COPY(lasting, title.data, title.length),
						  title.length};
}

void
wete_title_topics(const wete_job *job, const wete_encoder *encoder,
				  const wete_model *model, const wete_corpus *corpus,
				  wete_string *names)
{
	size_t topics = model->shape.n_topics;
	wete_heap heap;
	titler self;
	wete_best order;
	wete_proposals *proposals;

	if (corpus->wording.tokens == NULL)
		return;
	heap = wete_begin_heap(job->heap);
	self = (titler){.job = (wete_job[]){{&heap, job->pool, job->kernels}},
					.encoder = encoder,
					.corpus = corpus,
					.members = members_of(&heap, model)};
	order = wete_best_create(&heap, topics);
	for (size_t k = 0; k < topics; k++)
	{
		take(&self, wete_string_at(&model->labels, k));
		if (names[k].length > 0)
			take(&self, names[k]);
		else
			wete_best_offer(&order, k, (float) wete_row(&self.members, k).n);
	}
	if (order.n == 0)
	{
		wete_end_heap(&heap);
		return;
	}
	self.notes = wete_note_usage(&heap, corpus);
	if (encoder != NULL)
	{
		self.width = wete_reduced_dimensions(wete_encoder_dimensions(encoder));
		self.centres = WETE_NEW0(&heap, float, topics *self.width);
		for (size_t k = 0; k < topics; k++)
			find_centre(&self, k, names[k].length == 0);
	}

	/* The larger topics choose first. */
	wete_best_sort(&order);
	proposals =
		wete_propose_titles(self.job, &self.notes, &self.members, &order);
	for (size_t i = 0; i < order.n; i++)
	{
		wete_progress(WETE_PHASE_FINISHING, i, order.n);
		give_title(&self, order.items[i].id, proposals[i], job->heap,
				   &names[order.items[i].id]);
	}
	wete_end_heap(&heap);
}
