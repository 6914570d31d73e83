/*
 * rules.h
 *		From a word to the key it is counted under, with no corpus involved.
 */
#ifndef WETE_RULES_H
#define WETE_RULES_H

#include "text/reading.h"

typedef enum wete_boilerplate_choice
{
	WETE_BOILERPLATE_UNSET = -1,
	WETE_BOILERPLATE_DROP,
	WETE_BOILERPLATE_KEEP
} wete_boilerplate_choice;

/* The options that concern text. */
typedef struct wete_text_options
{
	int64_t tokeniser; /* its edition; 0 stands for the first */
	int language;
	wete_language_set further_languages; /* of a list, after its first */
	bool seek_further;	 /* not an option: look for more, as "auto" does */
	bool keeps_openings; /* nor this: keep the cues, even with no lesson */
	bool stem;
	bool phrases;
	wete_strings stop_words;
	wete_strings keep_words;
	int boilerplate;
	int mentions;	 /* the same choice */
	int64_t passage; /* negative if it is left to be chosen */
} wete_text_options;

static inline wete_tokeniser
wete_tokeniser_for(wete_heap *heap, const wete_text_options *options)
{
	return wete_tokeniser_create(
		heap, (uint32_t) WETE_MAX(options->tokeniser, 1), &options->keep_words);
}

/* As much of a reading as the options alone decide. */
static inline wete_reading
wete_reading_for(wete_heap *heap, const wete_text_options *options)
{
	return (wete_reading){
		.tokeniser = wete_tokeniser_for(heap, options),
		.keep_words = options->keep_words,
		.keeps_boilerplate = options->boilerplate == WETE_BOILERPLATE_KEEP,
		.keeps_mentions = options->mentions == WETE_BOILERPLATE_KEEP};
}

typedef struct wete_rules
{
	uint32_t edition;
	int language;
	bool ready_made;
	bool dotless;
	bool stem;
	wete_language_set stop_lists;
	wete_lexicon stop_keys; /* of the user's own stop words */

	/* The user's stop phrases, as in wete_reading, and the words in them. */
	wete_map stop_phrases;
	wete_lexicon phrase_words;
} wete_rules;

/*
 * Settle the languages for a text with these counts of these neutral forms.
 * Ready-made tokens get a language's stop list only if it is asked for.
 */
extern wete_rules wete_language_rules(const wete_text_options *options,
									  bool ready_made,
									  const wete_strings *forms,
									  const uint64_t *counts);

/*
 * Add the user's stop words and phrases, read as a document's words would be.
 */
extern void wete_add_stop_words(wete_heap *heap, wete_rules *rules,
								const wete_tokeniser *tokeniser,
								const wete_strings *words);

/* A neutral form as it is shown to users. */
extern wete_string wete_spelling(const wete_rules *rules, wete_string form,
								 wete_word_buffer buffer);

/*
 * The key of a spelling in a language, good until the next call.  It has no
 * data for one of the user's stop words, nor in edition 1 for a function word.
 */
extern wete_string wete_key(const wete_rules *rules, int language,
							wete_string spelling);

/* The traits that follow from a spelling alone.  They have no languages yet. */
extern wete_traits wete_first_traits(const wete_rules *rules,
									 const wete_tokeniser *tokeniser,
									 wete_string spelling);

#endif
