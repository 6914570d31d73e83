/*
 * names.c
 *		Handing the topics' names on to a retrained model.
 *
 * A name is phrases with commas between them.  A phrase stays for as long as
 * the model knows its words, or some row has it with none of the user's stop
 * words.
 */
#include <string.h>

#include "analysis/names.h"
#include "base/limits.h"
#include "describe/describe.h"
#include "retrain/stages.h"

/* A longer phrase is known by its start. */
#define MOST_BYTES ((size_t) WETE_MAX_TOKEN_BYTES)

/*
 * Spaces and the joints of compounds are left out here.  Some scripts have
 * none, and a compound may be read whole in one version and in parts in the
 * next.
 */
typedef struct search
{
	wete_lexicon starts; /* every start of a phrase, and all of it */
	bool *seen;			 /* by start: some row has it, as whole words */
} search;

/* Take the first phrase off a name.  That leaves out any id at its end. */
static wete_string
next_phrase(wete_string *rest)
{
	wete_string phrase = {rest->data, 0};
	size_t taken;

	while (phrase.length < rest->length &&
		   !(phrase.length + 1 < rest->length &&
			 (memcmp(phrase.data + phrase.length, ", ", 2) == 0 ||
			  memcmp(phrase.data + phrase.length, " (", 2) == 0)))
		phrase.length++;
	taken = phrase.length < rest->length && phrase.data[phrase.length] == ','
				? phrase.length + 2
				: rest->length;
	*rest = (wete_string){rest->data + taken, rest->length - taken};
	return phrase;
}

static wete_string
unspaced(wete_string text, char *buffer, size_t length)
{
	for (size_t i = 0; i < text.length && length < MOST_BYTES; i++)
		if (strchr(" _-./", text.data[i]) == NULL)
			buffer[length++] = text.data[i];
	return (wete_string){buffer, length};
}

static void
look_for(wete_heap *heap, search *self, wete_string name)
{
	char buffer[MOST_BYTES];

	while (name.length > 0)
	{
		wete_check_interrupts();
		for (wete_string start = unspaced(next_phrase(&name), buffer, 0);
			 start.length > 0; start.length--)
			wete_lexicon_add(heap, &self->starts, start);
	}
}

/* Note each phrase that starts at the first of these tokens. */
static void
read_from(const search *self, const wete_wording *wording,
		  const uint32_t *tokens, size_t n)
{
	char buffer[MOST_BYTES];
	wete_string text = {buffer, 0};

	for (size_t i = 0; i < n && text.length < MOST_BYTES; i++)
	{
		uint32_t found;

		if ((tokens[i] & WETE_BREAK) &&
			(i > 0 || (tokens[i] & WETE_IS_STOP_WORD)))
			return;
		text = unspaced(wete_string_at(&wording->forms, WETE_FORM(tokens[i])),
						buffer, text.length);
		if ((found = wete_lexicon_find(&self->starts, text)) == WETE_NONE)
			return;
		self->seen[found] = true;
	}
}

static void
read_rows(wete_heap *heap, const search *self, const wete_corpus *corpus)
{
	const wete_wording *wording = &corpus->wording;
	bool *opens = WETE_NEW(heap, bool, wording->forms.count);
	char buffer[MOST_BYTES];

	for (size_t form = 0; form < wording->forms.count; form++)
	{
		wete_poll(form);
		opens[form] =
			wete_lexicon_find(&self->starts,
							  unspaced(wete_string_at(&wording->forms, form),
									   buffer, 0)) != WETE_NONE;
	}
	for (size_t d = 0; d < corpus->counts.n_rows; d++)
	{
		wete_span span = wording->spans[d];
		const uint32_t *tokens = wording->tokens + span.start;

		wete_poll(d);
		for (size_t i = 0; i < span.length; i++)
			if (opens[WETE_FORM(tokens[i])])
				read_from(self, wording, tokens + i, span.length - i);
	}
}

/*
 * A word of a stop phrase may be unwanted here, which only the rows can tell.
 */
static bool
knows_words(const wete_vocabulary *vocabulary, wete_string phrase)
{
	const wete_glossary *glossary = &vocabulary->glossary;
	size_t in_stop_phrases = 0;

	if (wete_lexicon_find(&vocabulary->terms, phrase) != WETE_NONE)
		return true;
	for (size_t at = 0, end; at < phrase.length; at = end + 1)
	{
		uint32_t number;
		wete_traits traits = {0};

		for (end = at; end < phrase.length && phrase.data[end] != ' ';)
			end++;
		number = wete_lexicon_find(&glossary->spellings.keys,
								   (wete_string){phrase.data + at, end - at});
		if (number == WETE_NONE)
			return false;
		if (glossary->traits != NULL)
			traits = glossary->traits[number];
		in_stop_phrases += (traits.flags & WETE_IS_IN_PHRASE) != 0;
		if ((traits.flags & WETE_IS_RULED_OUT) || in_stop_phrases > 1 ||
			(glossary->spellings.values[number] == WETE_NONE &&
			 traits.stop == 0 && !(traits.flags & WETE_IS_REPEATED)))
			return false;
	}
	return true;
}

/* The name, less the phrases that have gone. */
static wete_string
what_is_left(wete_heap *heap, const search *self, const wete_model *model,
			 wete_string name)
{
	char *left = WETE_NEW(heap, char, name.length + 2);
	char buffer[MOST_BYTES];
	size_t length = 0;
	bool whole = true;

	for (wete_string rest = name; rest.length > 0;)
	{
		wete_string phrase = next_phrase(&rest);
		uint32_t found =
			wete_lexicon_find(&self->starts, unspaced(phrase, buffer, 0));

		if ((found == WETE_NONE || !self->seen[found]) &&
			!knows_words(&model->vocabulary, phrase))
		{
			whole = false;
			continue;
		}
		memcpy(left + length, phrase.data, phrase.length);
		length += phrase.length;
		left[length++] = ',';
		left[length++] = ' ';
	}
	return whole ? name : (wete_string){left, length > 0 ? length - 2 : 0};
}

void
wete_keep_names(const wete_retraining *self, wete_model *model,
				const bool *changed)
{
	const wete_corpus *corpus = self->training.corpus;
	wete_heap scratch = wete_begin_heap(self->training.job->heap);
	wete_model *old = self->old;
	wete_strings given = wete_given_names(&scratch, old);
	wete_string *kept = WETE_NEW0(&scratch, wete_string, model->shape.n_topics);
	search phrases = {0};

	/* Release 1.0 gave no names, and its topics only show their top words. */
	if (old->editions.scoring < model->editions.scoring &&
		old->editions.scoring == 1)
		given.count = 0;
	for (size_t k = 0; given.count > 0 && k < model->shape.n_topics; k++)
		if (!changed[k])
		{
			kept[k] = wete_string_at(
				&given, wete_topic_with_id(old, wete_id_of(model, k)));
			look_for(&scratch, &phrases, kept[k]);
		}
	phrases.seen = WETE_NEW0(&scratch, bool, phrases.starts.strings.count);
	if (corpus->wording.tokens != NULL)
		read_rows(&scratch, &phrases, corpus);
	for (size_t k = 0; k < model->shape.n_topics; k++)
		kept[k] = what_is_left(&scratch, &phrases, model, kept[k]);
	wete_title_topics(self->training.job, self->training.encoder, model, corpus,
					  kept);
	wete_store_names(self->training.job->heap, model, kept);
	wete_end_heap(&scratch);
}
