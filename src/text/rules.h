/*
 * rules.h
 *		From a word to the key it is counted under, with no corpus involved.
 */
#ifndef WETE_RULES_H
#define WETE_RULES_H

#include "text/language.h"
#include "text/tokenise.h"

/* The options that concern text. */
typedef struct wete_text_options
{
	int language;
	bool stem;
	bool phrases;
	wete_strings stop_words;
} wete_text_options;

typedef struct wete_rules
{
	int language;
	bool ready_made;
	bool dotless;
	bool stem;
	wete_language_set stop_lists;
	wete_lexicon stop_keys; /* of the user's own stop words */
} wete_rules;

/*
 * Settle the rules for a text with these counts of these neutral forms.
 * Ready-made tokens get a language's stop list only if it is asked for.
 */
extern wete_rules wete_make_rules(wete_heap *heap,
								  const wete_text_options *options,
								  bool ready_made, const wete_strings *forms,
								  const uint64_t *counts);

/* A neutral form as it is shown to users. */
extern wete_string wete_spelling(const wete_rules *rules, wete_string form,
								 wete_word_buffer buffer);

/* The key of a spelling, good until the next call; no data for a stop word. */
extern wete_string wete_key(const wete_rules *rules, wete_string spelling);

/*
 * Options for reading one document after another.  The keys of the user's stop
 * words depend on each document's language, so they are made as needed, once.
 * Start with the first two fields, and the rest zero.
 */
typedef struct wete_lone_reader
{
	wete_heap *heap;
	wete_text_options options;
	wete_lexicon stop_keys[2][WETE_MAX_LANGUAGES]; /* by ready_made, language */
} wete_lone_reader;

/* The keys of a document's words, in order, less its stop words. */
extern wete_strings wete_keys_of(wete_heap *heap, wete_lone_reader *reader,
								 const wete_body *body);

#endif
