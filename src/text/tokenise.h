/*
 * tokenise.h
 *		The words of a document, for training and scoring alike.
 *
 * The rules are Unicode's and owe nothing to a locale; docs/text.md states
 * them.  A word comes out in a neutral form: normalised and in lower case,
 * except that a capital I stays, since only the language decides whether it
 * is an i or a dotless one.  wete_localise() settles that.
 */
#ifndef WETE_TOKENISE_H
#define WETE_TOKENISE_H

#include "base/heap.h"

/* The newest edition of these rules; see base/editions.h. */
#define WETE_TOKENISER 1

/* Longer runs of letters are not words.  In bytes. */
#define WETE_MAX_WORD 100

/* A document: UTF-8 text, or ready-made tokens, which are used as given. */
typedef struct wete_body
{
	bool ready_made;
	wete_string text;
	size_t n_tokens;
	const wete_string *tokens;
} wete_body;

/* Without the white space at its ends. */
extern wete_string wete_trimmed(wete_string text);

static inline bool
wete_is_blank(const wete_body *body)
{
	return (body->ready_made ? body->n_tokens
							 : wete_trimmed(body->text).length) == 0;
}

/*
 * Receives each word.  It is adjacent if only white space or a hyphen lies
 * between it and the previous word, so that the two could be a phrase.
 */
typedef void (*wete_word_sink)(void *arg, wete_string word, bool adjacent);

/* The heap is for scratch space, all of it freed before the return. */
extern void wete_tokenise(wete_heap *heap, const wete_body *body,
						  wete_word_sink sink, void *arg);

/* Holds any word after wete_localise(). */
typedef char wete_word_buffer[2 * WETE_MAX_WORD];

/* Lower the capital I's of a neutral form. */
extern wete_string wete_localise(wete_string word, bool dotless,
								 wete_word_buffer buffer);

#endif
