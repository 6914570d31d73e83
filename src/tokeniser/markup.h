/*
 * markup.h
 *		Taking out of a text what is not prose.
 */
#ifndef WETE_MARKUP_H
#define WETE_MARKUP_H

#include <string.h>

#include "tokeniser/tokenise.h"

/* What is left where something was taken out.  It also ends a phrase. */
#define WETE_GAP '|'

/*
 * For a text that is to be laid out, a gap may hold one of these to say what
 * was there.  They are control characters, and never a gap's first byte.
 */
#define WETE_TRACE_ADDRESS '\1'
#define WETE_TRACE_QUOTE '\2'
#define WETE_TRACE_PASTE '\3'
#define WETE_TRACE_PERSON '\4'
#define WETE_TRACE_HEADING '\5'
#define WETE_TRACE_CLOSING '\6' /* before the trace of a closing tag */

static inline bool
wete_is_letter(char c)
{
	return (unsigned char) ((c | 0x20) - 'a') < 26;
}

static inline bool
wete_is_digit(char c)
{
	return (unsigned char) (c - '0') < 10;
}

static inline bool
wete_is_alnum(char c)
{
	return wete_is_letter(c) || wete_is_digit(c);
}

static inline bool
wete_is_space(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Lower the ASCII capitals of n bytes, I among them.  out may be the text. */
static inline wete_string
wete_fold(const char *text, size_t n, char *out)
{
	for (size_t i = 0; i < n; i++)
		out[i] = (char) (wete_is_letter(text[i]) ? text[i] | 0x20 : text[i]);
	return (wete_string){out, n};
}

/* Is a word, in any case, in a list that has a space on both sides of each? */
static inline bool
wete_is_listed(const char *list, wete_string word)
{
	char spaced[28] = " ";

	if (word.length == 0 || word.length + 3 > sizeof(spaced) ||
		memchr(word.data, 0, word.length) != NULL)
		return false;
	wete_fold(word.data, word.length, spaced + 1);
	spaced[word.length + 1] = ' ';
	return strstr(list, spaced) != NULL;
}

/* Each of these edits a zero-terminated text in place, in linear time. */

/*
 * Replace HTML's character references and an export's escapes with UTF-8, and
 * return the new length.  Any rising offsets in the result that are given
 * become offsets in the text as it was.
 */
extern size_t wete_decode(char *text, size_t length, uint32_t edition,
						  size_t *offsets, size_t n_offsets);

/* The same for a text that is to be shown, where unknown references stay. */
extern size_t wete_decode_for_reader(char *text);

/* Overwrite tags, comments, scripts and style sheets. */
extern void wete_erase_tags(char *text, size_t length, uint32_t edition,
							bool trace);

/* Overwrite links and e-mail addresses. */
extern void wete_erase_links(char *text, size_t length,
							 const wete_tokeniser *tokeniser, bool trace);

#endif
