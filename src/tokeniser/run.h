/*
 * run.h
 *		One word of a text, as it is put together, and whether it counts.
 */
#ifndef WETE_TOKENISER_RUN_H
#define WETE_TOKENISER_RUN_H

#include "tokeniser/characters.h"
#include "tokeniser/markup.h"

/* All zeros, but for the text, is an empty run. */
typedef struct wete_run
{
	size_t
		length; /* past WETE_MAX_WORD if it is too long; the text is then cut */
	size_t letters;
	size_t digits;
	size_t capitals;
	bool starts_with_capital;
	bool starts_with_digit;
	bool is_name;				  /* so it counts, however few its letters */
	char text[WETE_MAX_WORD + 8]; /* in its neutral form */
} wete_run;

/* run.c: these return where they stopped reading */

/* Append the letters and digits that stand here. */
extern const char *wete_read_run(const char *at, wete_run *run);

/*
 * Read a whole word: runs joined by what belongs inside one, such as an
 * apostrophe, or a hyphen at the end of a line.
 */
extern const char *wete_read_word(const char *at, wete_run *word);

/* Read "U.S." or "R&D", or return NULL.  For "e.g." the word is empty. */
extern const char *wete_read_abbreviation(const char *at, wete_run *word);

/* names.c */

/*
 * Does a run count as a word?  Among the pieces of an id, short names do not.
 */
extern bool wete_is_word(const wete_run *run, bool in_id);

/*
 * Is it a hash or a long number, which marks its neighbours as parts of an id?
 */
extern bool wete_is_id(const wete_run *run);

/* Could these runs, which stand joined, be one name and not an id or a date? */
extern bool wete_is_compound(const wete_run *parts, size_t n);

/*
 * Is this word, which lies from start to end in the text, written as an
 * acronym?
 */
extern bool wete_is_acronym(const wete_run *word, wete_string text,
							const char *start, const char *end);

static inline wete_string
wete_run_text(const wete_run *run)
{
	return (wete_string){run->text, WETE_MIN(run->length, WETE_MAX_WORD)};
}

#endif
