/*
 * rules.c
 *		From a word to the key it is counted under, with no corpus involved.
 */
#include "text/rules.h"

/* A document's words as numbers, with a count of each. */
typedef struct word_list
{
	wete_heap *heap;
	wete_lexicon forms;
	uint64_t *counts;
	uint32_t *words;
	size_t n_words;
} word_list;

static void
list_word(void *arg, wete_string word, bool adjacent)
{
	word_list *list = arg;
	uint32_t known = list->forms.strings.count;
	uint32_t form = wete_lexicon_add(list->heap, &list->forms, word);

	(void) adjacent;
	WETE_GROW(list->heap, list->counts, (size_t) form + 1);
	list->counts[form] = form == known ? 1 : list->counts[form] + 1;
	WETE_GROW(list->heap, list->words, list->n_words + 1);
	list->words[list->n_words++] = form;
}

wete_string
wete_spelling(const wete_rules *rules, wete_string form,
			  wete_word_buffer buffer)
{
	return rules->ready_made ? form
							 : wete_localise(form, rules->dotless, buffer);
}

static wete_string
stemmed(const wete_rules *rules, wete_string spelling)
{
	return rules->stem ? wete_stem(rules->language, spelling) : spelling;
}

wete_string
wete_key(const wete_rules *rules, wete_string spelling)
{
	const wete_string stop_word = {NULL, 0};
	wete_string key;

	if (rules->stop_lists != 0 &&
		(wete_stop_word_in(spelling) & rules->stop_lists))
		return stop_word;
	key = stemmed(rules, spelling);
	return wete_lexicon_find(&rules->stop_keys, key) == WETE_NONE ? key
																  : stop_word;
}

/* The user's stop words are read as a document's words would be. */
static wete_lexicon
stop_keys_of(wete_heap *heap, const wete_rules *rules,
			 const wete_strings *words)
{
	word_list list = {.heap = heap};
	wete_lexicon keys = {0};

	for (size_t i = 0; i < words->count; i++)
	{
		wete_string word = wete_string_at(words, i);

		wete_poll(i);
		wete_tokenise(heap, &(wete_body){rules->ready_made, word, 1, &word},
					  list_word, &list);
	}
	for (size_t i = 0; i < list.forms.strings.count; i++)
	{
		wete_word_buffer buffer;
		wete_string form = wete_string_at(&list.forms.strings, i);

		wete_poll(i);
		wete_lexicon_add(heap, &keys,
						 stemmed(rules, wete_spelling(rules, form, buffer)));
	}
	wete_lexicon_free(heap, &list.forms);
	wete_free(heap, list.counts);
	wete_free(heap, list.words);
	return keys;
}

/* The rules, but for the user's stop words. */
static wete_rules
language_rules(const wete_text_options *options, bool ready_made,
			   const wete_strings *forms, const uint64_t *counts)
{
	wete_rules rules = {.language = options->language,
						.ready_made = ready_made,
						.stem = options->stem};

	if (rules.language != WETE_LANGUAGE_AUTO)
		rules.stop_lists = WETE_LANGUAGE_BIT(rules.language);
	else if (!ready_made || rules.stem)
		rules.language = wete_detect_language(forms, counts, &rules.stop_lists);
	else
		rules.language = WETE_LANGUAGE_NONE;
	if (options->language == WETE_LANGUAGE_AUTO && ready_made)
		rules.stop_lists = 0;
	rules.dotless = wete_has_dotless_i(rules.language);
	return rules;
}

wete_rules
wete_make_rules(wete_heap *heap, const wete_text_options *options,
				bool ready_made, const wete_strings *forms,
				const uint64_t *counts)
{
	wete_rules rules = language_rules(options, ready_made, forms, counts);

	rules.stop_keys = stop_keys_of(heap, &rules, &options->stop_words);
	return rules;
}

wete_strings
wete_keys_of(wete_heap *heap, wete_lone_reader *reader, const wete_body *body)
{
	word_list list = {.heap = heap};
	wete_strings keys = {0};
	wete_lexicon *stop_keys;
	wete_rules rules;

	wete_tokenise(heap, body, list_word, &list);
	rules = language_rules(&reader->options, body->ready_made,
						   &list.forms.strings, list.counts);
	stop_keys = &reader->stop_keys[rules.ready_made][rules.stem || rules.dotless
														 ? rules.language
														 : WETE_LANGUAGE_NONE];
	if (stop_keys->strings.count == 0)
		*stop_keys =
			stop_keys_of(reader->heap, &rules, &reader->options.stop_words);
	rules.stop_keys = *stop_keys;
	for (size_t i = 0; i < list.n_words; i++)
	{
		wete_word_buffer buffer;
		wete_string form = wete_string_at(&list.forms.strings, list.words[i]);
		wete_string key = wete_key(&rules, wete_spelling(&rules, form, buffer));

		wete_poll(i);
		if (key.data != NULL)
			wete_strings_append(heap, &keys, key);
	}
	return keys;
}
