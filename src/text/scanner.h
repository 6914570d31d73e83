/*
 * scanner.h
 *		What the tokeniser's ASCII and Unicode halves share.
 */
#ifndef WETE_SCANNER_H
#define WETE_SCANNER_H

#include "text/tokenise.h"

typedef struct wete_scanner
{
	wete_word_sink sink;
	void *arg;
	bool adjacent; /* would a word here be adjacent to the last one? */
} wete_scanner;

/*
 * Pass on a run of letters and digits if it is a word.  A word has two
 * letters, or three if it starts with a digit: "mp3" is one, but not "2031",
 * "a4" or "10th".
 */
static inline void
wete_offer_word(wete_scanner *scanner, wete_string word, size_t letters,
				bool starts_with_digit)
{
	bool is_word =
		letters >= (starts_with_digit ? 3 : 2) && word.length <= WETE_MAX_WORD;

	if (is_word)
		scanner->sink(scanner->arg, word, scanner->adjacent);
	scanner->adjacent = is_word;
}

/* The most bytes that wete_scan_unicode() takes at once. */
#define WETE_MAX_SPAN 4096

/* Find the words of any UTF-8.  On ASCII it agrees with the fast path. */
extern void wete_scan_unicode(wete_scanner *scanner, wete_string span);

#endif
