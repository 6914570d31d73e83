/*
 * scanner.h
 *		The scanners, which find the words of a text that is free of markup.
 */
#ifndef WETE_SCANNER_H
#define WETE_SCANNER_H

#include "tokeniser/tokenise.h"

typedef struct wete_scanner
{
	wete_word_sink sink;
	void *arg;
	bool adjacent; /* would a word here be adjacent to the last one? */
} wete_scanner;

/*
 * Pass on a run of letters and digits if it is a word.  A word has two letters,
 * or three if it starts with a digit: "mp3" is one, but not "2031", "a4" or
 * "10th".  This is edition 1's rule, which the scripts without spaces still
 * follow.
 */
static inline void
wete_offer_word(wete_scanner *scanner, wete_string word, size_t letters,
				bool starts_with_digit)
{
	bool is_word =
		letters >= (starts_with_digit ? 3 : 2) && word.length <= WETE_MAX_WORD;

	if (is_word)
		scanner->sink(scanner->arg, word, scanner->adjacent ? WETE_ADJACENT : 0,
					  0);
	scanner->adjacent = is_word;
}

extern void wete_load_unicode(void);

/* The most bytes that wete_scan_unicode() takes at once. */
#define WETE_MAX_SPAN 4096

/* Find the words of any UTF-8.  On ASCII it agrees with the fast path. */
extern void wete_scan_unicode(wete_scanner *scanner, wete_string span);

/* The roles of a text's bytes, if any, and where those of its words go. */
typedef struct wete_roles
{
	wete_heap *heap;
	uint8_t *of_byte;
	wete_layout *of_word;
} wete_roles;

/* For both of these, a window and a block of zeros must follow the text. */
extern void wete_scan_first_edition(wete_scanner *scanner, char *text,
									size_t size);
extern uint64_t wete_scan(const wete_tokeniser *tokeniser, wete_string text,
						  wete_roles roles, wete_word_sink sink, void *arg);

/*
 * NFKC of up to WETE_MAX_RUN bytes, less the characters that are ignored, in
 * UTF-8 with a zero after it.  It is cut short if it would not fit.
 */
#define WETE_MAX_RUN 400
extern void wete_normalise_run(wete_string run, char out[WETE_MAX_RUN]);

#endif
