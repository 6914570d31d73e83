/*
 * names.c
 *		Key phrases and short names, for topics and the nodes of the hierarchy.
 *
 * A good phrase is in many of a group's documents and in few others.  A name is
 * the best few, or the top words if the model has no phrases.
 */
#include <stdio.h>
#include <string.h>

#include "analysis/names.h"
#include "base/utf8.h"

/*
 * The numbers here decide the names that the models of release 1.1 show, so
 * they must not change.  A phrase is worth the group's documents that hold it,
 * times this power of their share of all that do.  At 0 the words that every
 * topic uses would win.
 */
#define PRECISION_POWER 0.7F

/*
 * That is multiplied by these for its new words, and divided for those that
 * have been said.
 */
static const float for_new_words[WETE_PHRASE_WORDS + 1] = {0, 1, 1.7F, 1.9F};
#define FOR_SAID_WORD 1.5F

/*
 * A name has at most so many phrases, and takes no more once it has so many
 * words, which are about a line of a legend.
 */
#define NAME_PHRASES 5
#define NAME_WORDS 6

/* If that name is taken, it may grow to this many. */
#define MOST_PIECES 7

wete_namer
wete_namer_create(wete_heap *heap, wete_model *model)
{
	size_t n = model->phrases.texts.count;

	return (wete_namer){
		model,
		wete_members(heap, model->topic_of, model->shape.n_components,
					 model->shape.n_topics),
		WETE_NEW0(heap, float, n), WETE_NEW0(heap, float, n),
		.unspoken = WETE_NEW(heap, float, model->shape.n_components)};
}

static size_t
count_words(const wete_phrase *phrase)
{
	size_t n = 0;

	while (n < WETE_PHRASE_WORDS && phrase->words[n] != WETE_NONE)
		n++;
	return n;
}

/* The words of a phrase that the first n chosen lack. */
static size_t
count_new_words(const wete_namer *self, size_t n, const wete_phrase *phrase)
{
	size_t new_words = 0;

	for (size_t w = 0; w < count_words(phrase); w++)
	{
		bool said = false;

		for (size_t i = 0; i < n * WETE_PHRASE_WORDS; i++)
			said |=
				self->model->phrases.facts[self->chosen[i / WETE_PHRASE_WORDS]]
					.words[i % WETE_PHRASE_WORDS] == phrase->words[w];
		new_words += !said;
	}
	return new_words;
}

static float
worth_of(const wete_namer *self, size_t n_chosen, uint32_t id)
{
	const wete_phrase *phrase = &self->model->phrases.facts[id];
	size_t new_words = count_new_words(self, n_chosen, phrase);

	if (new_words == 0 || self->rows[id] == 0)
		return 0;
	return self->fresh[id] *
		   powf(self->rows[id] / fmaxf(phrase->rows, self->rows[id]),
				PRECISION_POWER) *
		   for_new_words[new_words] /
		   (1 + FOR_SAID_WORD * (float) (count_words(phrase) - new_words));
}

/* The passes over a group's lists that each choice takes, in their order. */
typedef enum pass
{
	CLEARING,
	SUMMING,
	CHOOSING,
	N_PASSES
} pass;

static void
visit(wete_namer *self, uint32_t component, pass which, size_t n_chosen,
	  wete_scored *best)
{
	const wete_scored *list =
		self->model->phrases.listed + (size_t) component * WETE_LISTED_PHRASES;

	if (which == CLEARING && n_chosen == 0)
		self->unspoken[component] = 1;
	for (const wete_scored *each = list; each < list + WETE_LISTED_PHRASES;
		 each++)
		if (which == CLEARING)
		{
			self->rows[each->id] = self->fresh[each->id] = 0;
			if (n_chosen > 0 && each->id == self->chosen[n_chosen - 1])
				self->unspoken[component] *=
					fmaxf(1 - 2 * each->score /
								  fmaxf(self->model->component_share[component],
										1e-9F),
						  0.25F);
		}
		else if (which == SUMMING)
		{
			self->rows[each->id] += each->score;
			self->fresh[each->id] += each->score * self->unspoken[component];
		}
		else if (each->score > 0)
		{
			float worth = worth_of(self, n_chosen, each->id);

			if (worth > best->score)
				*best = (wete_scored){each->id, worth};
		}
}

size_t
wete_rank_phrases(wete_namer *self, const uint32_t *topics, size_t n_topics,
				  size_t top)
{
	size_t n = 0;

	while (self->model->phrases.texts.count > 0 &&
		   n < WETE_MIN(top, WETE_LISTED_PHRASES))
	{
		wete_scored best = {WETE_NONE, 0};

		wete_check_interrupts();
		for (pass which = CLEARING; which < N_PASSES; which++)
			for (size_t k = 0; k < n_topics; k++)
			{
				wete_sparse own = wete_row(&self->components, topics[k]);

				for (size_t i = 0; i < own.n; i++)
					visit(self, own.index[i], which, n, &best);
			}
		if (best.id == WETE_NONE)
			break;
		self->chosen[n++] = best.id;
	}
	return n;
}

/*
 * What a name can be made of, and how many pieces it takes if that name is
 * free.
 */
typedef struct pieces
{
	wete_string all[MOST_PIECES];
	size_t n;
	size_t wanted;
} pieces;

static pieces
pieces_of(wete_namer *namer, const uint32_t *topics, size_t n_topics,
		  const wete_best *words)
{
	const wete_model *model = namer->model;
	pieces found = {
		.n = wete_rank_phrases(namer, topics, n_topics, MOST_PIECES)};

	for (size_t i = 0, said = 0; i < found.n;
		 said += count_words(&model->phrases.facts[namer->chosen[i++]]))
	{
		found.all[i] = wete_string_at(&model->phrases.texts, namer->chosen[i]);
		found.wanted += i < NAME_PHRASES && said < NAME_WORDS;
	}
	if (found.n > 0)
		return found;
	for (; found.n < WETE_MIN(words->n, MOST_PIECES); found.n++)
		found.all[found.n] = wete_string_at(&model->vocabulary.terms.strings,
											words->items[found.n].id);
	found.wanted = WETE_MIN(found.n, NAME_PHRASES - 1);
	return found;
}

/* As a last resort the id is added. */
static wete_string
free_name(wete_heap *heap, const wete_lexicon *taken, const pieces *from,
		  uint32_t id)
{
	wete_strings text = {0};

	for (size_t i = 0;; i++)
	{
		char number[16];
		wete_string name;

		if (i > 0 && i < from->n)
			wete_strings_append(heap, &text, (wete_string){", ", 2});
		wete_strings_append(
			heap, &text,
			i < from->n ? from->all[i]
						: (wete_string){
							  number, (size_t) snprintf(number, sizeof(number),
														" (%u)", id)});
		name = (wete_string){text.bytes, text.offsets[text.count]};
		if (i + 1 >= from->wanted &&
			wete_lexicon_find(taken, name) == WETE_NONE)
			return name;
	}
}

/*
 * The pieces, and then the id unless it is 0; or nothing if that is too long.
 */
static wete_string
title_of(wete_heap *heap, wete_string first, wete_string second, uint32_t id)
{
	char *text = WETE_NEW(heap, char, WETE_MESSAGE_SIZE);
	wete_string title = {wete_format(text, "%.*s%s%.*s%s", (int) first.length,
									 first.data, second.length > 0 ? ", " : "",
									 (int) second.length, second.data,
									 id > 0 ? WETE_FORMAT(" (%u)", id) : ""),
						 0};

	title.length = strlen(text);
	if (wete_count_characters(title) > WETE_TITLE_LENGTH)
		title.length = 0;
	return title;
}

/*
 * For a model that has titles: the first piece with the best other that gives a
 * free one, or else alone, or else with the id.
 */
static wete_string
free_title(wete_heap *heap, const wete_lexicon *taken, const pieces *from,
		   uint32_t id)
{
	const wete_string none = {"", 0};

	for (size_t i = 1; from->n > 0 && i <= from->n + 1; i++)
	{
		wete_string title =
			title_of(heap, from->all[0], i < from->n ? from->all[i] : none,
					 i > from->n ? id : 0);

		if (title.length > 0 && wete_lexicon_find(taken, title) == WETE_NONE)
			return title;
	}
	return free_name(heap, taken, &(pieces){{{"topic", 5}}, 1, 2}, id);
}

/* A topic's stored name; empty if it has none, or has since been merged. */
static wete_string
stored_name(const wete_namer *namer, size_t topic)
{
	const wete_past *past = &namer->model->past;
	wete_sparse own = wete_row(&namer->components, topic);

	return past->names.count > 0 && past->named_parts[own.index[0]] == own.n
			   ? wete_string_at(&past->names, own.index[0])
			   : (wete_string){"", 0};
}

/*
 * Choose a name for each topic and join that has none.  One that is also a
 * label, or an earlier topic's name, counts as none.  A new model also
 * names its labelled topics.
 */
static void
fill_in_names(wete_heap *heap, wete_namer *namer, const wete_node *nodes,
			  bool is_new, wete_string *names)
{
	wete_model *model = namer->model;
	uint32_t topics = model->shape.n_topics;
	wete_ranker ranker = {0};
	wete_lexicon taken = {0};

	for (size_t k = 0; k < topics; k++)
		wete_lexicon_add(heap, &taken, wete_string_at(&model->labels, k));
	for (size_t k = 0; k < topics; k++)
	{
		wete_string label = wete_string_at(&model->labels, k);
		uint32_t known = taken.strings.count;

		if (label.length > 0 && !is_new)
			names[k] = label;
		else if (names[k].length > 0 &&
				 wete_lexicon_add(heap, &taken, names[k]) != known &&
				 wete_lexicon_find(&taken, names[k]) !=
					 wete_lexicon_find(&taken, label))
			names[k].length = 0;
	}
	for (uint32_t k = 0; k < (nodes != NULL ? 2 * topics - 1 : topics); k++)
	{
		pieces from;

		if (names[k].length > 0)
			continue;
		if (k < topics && ranker.model == NULL)
			ranker = wete_ranker_create(heap, model, MOST_PIECES,
										model->shape.relevance);
		from = k < topics ? pieces_of(namer, &k, 1, wete_rank_words(&ranker, k))
						  : pieces_of(namer, nodes[k].topics, nodes[k].n_topics,
									  &nodes[k].words);
		names[k] =
			(is_new || model->past.names.count > 0 ? free_title : free_name)(
				heap, &taken, &from, wete_node_id(model, k));
		wete_lexicon_add(heap, &taken, names[k]);
	}
}

wete_strings
wete_name_topics(wete_heap *heap, wete_heap *scratch, wete_model *model,
				 const wete_node *nodes)
{
	size_t topics = model->shape.n_topics;
	size_t n = nodes != NULL ? 2 * topics - 1 : topics;
	wete_namer namer = wete_namer_create(scratch, model);
	wete_string *each = WETE_NEW0(scratch, wete_string, n);
	wete_strings names = {0};

	for (size_t k = 0; k < topics; k++)
		each[k] = stored_name(&namer, k);
	fill_in_names(scratch, &namer, nodes, false, each);
	for (size_t k = 0; k < n; k++)
		wete_strings_append(heap, &names, each[k]);
	return names;
}

wete_strings
wete_given_names(wete_heap *heap, wete_model *model)
{
	wete_strings shown = wete_name_topics(heap, heap, model, NULL);
	wete_namer namer = wete_namer_create(heap, model);
	wete_strings names = {0};

	for (size_t k = 0; k < model->shape.n_topics; k++)
		wete_strings_append(heap, &names,
							wete_string_at(&model->labels, k).length > 0
								? stored_name(&namer, k)
								: wete_string_at(&shown, k));
	return names;
}

void
wete_store_names(wete_heap *heap, wete_model *model, const wete_string *given)
{
	wete_heap scratch = wete_begin_heap(heap);
	wete_namer namer = wete_namer_create(&scratch, model);
	wete_string *each = WETE_NEW0(&scratch, wete_string, model->shape.n_topics);
	wete_past *past = &model->past;

	for (size_t k = 0; k < model->shape.n_topics; k++)
		each[k] = given[k];
	fill_in_names(&scratch, &namer, NULL, true, each);
	past->names = (wete_strings){0};
	past->named_parts = WETE_NEW(heap, uint32_t, model->shape.n_components);
	for (size_t c = 0; c < model->shape.n_components; c++)
	{
		wete_sparse own = wete_row(&namer.components, model->topic_of[c]);

		past->named_parts[c] = (uint32_t) own.n;
		wete_strings_append(heap, &past->names,
							own.index[0] == c ? each[model->topic_of[c]]
											  : (wete_string){"", 0});
	}
	wete_end_heap(&scratch);
}
