/*
 * characters.h
 *		What each character is to the tokeniser.
 *
 * Characters of one or two bytes, which cover the Latin, Greek, Cyrillic,
 * Hebrew and Arabic alphabets, are looked up in a table that ICU fills once.
 */
#ifndef WETE_CHARACTERS_H
#define WETE_CHARACTERS_H

#include "base/host.h"

typedef enum wete_class
{
	/* These four make up words. */
	WETE_CHAR_LETTER, /* one that normalising leaves alone */
	WETE_CHAR_DIGIT,
	WETE_CHAR_COMPLEX, /* a letter that it may change */
	WETE_CHAR_MARK,	   /* an accent, or a character that is ignored */

	WETE_CHAR_HANGUL,
	WETE_CHAR_UNSPACED, /* of a script that is written without spaces */
	WETE_CHAR_SPACE,
	WETE_CHAR_NEWLINE,
	WETE_CHAR_APOSTROPHE,
	WETE_CHAR_HYPHEN,
	WETE_CHAR_STOP, /* ends a sentence */
	WETE_CHAR_OTHER
} wete_class;

typedef struct wete_character
{
	int32_t code;
	uint16_t lower; /* for a letter of the table */
	uint8_t class;
	uint8_t bytes;
} wete_character;

#define WETE_TABLED_CHARACTERS 0x800

extern wete_character wete_characters[WETE_TABLED_CHARACTERS];

/* This must come before any other call. */
extern void wete_load_characters(void);

extern wete_character wete_wide_character(const char *at);

/* A byte that starts no character counts as punctuation. */
static inline wete_character
wete_character_at(const char *at)
{
	unsigned int first = (unsigned char) at[0];

	if (first < 0x80)
		return wete_characters[first];
	if (first >= 0xc2 && first < 0xe0 && (at[1] & 0xc0) == 0x80)
		return wete_characters[(first & 0x1f) << 6 | (at[1] & 0x3f)];
	return wete_wide_character(at);
}

static inline bool
wete_starts_word(wete_character c)
{
	return c.class <= WETE_CHAR_HANGUL;
}

static inline bool
wete_is_capital(wete_character c)
{
	return c.class == WETE_CHAR_LETTER && c.lower != 0 && c.lower != c.code;
}

#define WETE_HAN_BYTES 3

/* Is this a Chinese character? */
static inline bool
wete_is_han(const char *at)
{
	return (unsigned char) at[0] >= 0xe4 && (unsigned char) at[0] <= 0xe9;
}

#endif
