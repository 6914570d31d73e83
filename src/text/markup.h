/*
 * markup.h
 *		Taking out of a text what is not prose.
 */
#ifndef WETE_MARKUP_H
#define WETE_MARKUP_H

#include "base/host.h"

/* What is left where something was taken out.  It also ends a phrase. */
#define WETE_GAP '|'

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

/*
 * Each of these edits a zero-terminated text in place, in linear time.
 *
 * The first replaces HTML's character references with UTF-8 and returns the
 * new length.  The second overwrites tags, comments, scripts and style
 * sheets, and the third links and e-mail addresses.
 */
extern size_t wete_decode_references(char *text, size_t length);
extern void wete_erase_tags(char *text, size_t length);
extern void wete_erase_links(char *text, size_t length);

#endif
