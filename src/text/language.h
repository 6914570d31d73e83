/*
 * language.h
 *		What depends on the language: stop words, stems and the case of I.
 */
#ifndef WETE_LANGUAGE_H
#define WETE_LANGUAGE_H

#include "base/lexicon.h"

typedef struct wete_language
{
	const char *name; /* as PostgreSQL and Snowball spell it */
	bool has_stemmer;
	const char *function_words; /* added to the host's stop list, or NULL */
	const char
		*later_words; /* added from edition 2 on, as they are spelt; or NULL */
} wete_language;

/* Positions in wete_languages, and the request to detect one. */
#define WETE_LANGUAGE_AUTO (-1)
#define WETE_LANGUAGE_NONE 0
#define WETE_LANGUAGE_ENGLISH 1
#define WETE_LANGUAGE_KOREAN 20

extern const wete_language wete_languages[];
extern const int wete_n_languages;
extern const char wete_interjections[];

/* A set of languages: bit i stands for wete_languages[i]. */
typedef uint64_t wete_language_set;

#define WETE_MAX_LANGUAGES 64

#define WETE_LANGUAGE_BIT(language) ((wete_language_set) 1 << (language))

/* The position of the language of this name, or -1. */
extern int wete_find_language(const char *name);

extern bool wete_has_dotless_i(int language);

/* The languages in which a word, in lower case, is a stop word. */
extern wete_language_set wete_stop_word_in(uint32_t edition, wete_string word);

/*
 * Those, and from edition 2 on any language that its script alone gives away.
 */
extern wete_language_set wete_sign_of(uint32_t edition, wete_string word);

/*
 * The main language of a text with these counts of these neutral forms, and
 * in *present every language that a fair part of it is in.  English, if no
 * language shows.
 */
extern int wete_detect_language(uint32_t edition, const wete_strings *forms,
								const uint64_t *counts,
								wete_language_set *present);

/* A word's stem, good until the next call; the word if there is no stemmer. */
extern wete_string wete_stem(uint32_t edition, int language, wete_string word);

#endif
