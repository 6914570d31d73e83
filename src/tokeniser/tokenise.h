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

#include "base/lexicon.h"
#include "tokeniser/layout.h"

/* The newest edition of these rules; see base/editions.h. */
#define WETE_TOKENISER 3

/* In bytes: 33 Devanagari or Korean letters.  Longer runs are data. */
#define WETE_MAX_WORD 100

/* A document: UTF-8 text, or ready-made tokens, which are used as given. */
typedef struct wete_body
{
	bool ready_made;
	wete_string text;
	size_t n_tokens;
	const wete_string *tokens;

	/* The user's embedding of it, not yet checked; or NULL. */
	const float *embedding;
	size_t dimensions;

	/* What a person said of it, for a training; see sample/lessons.h. */
	wete_string category; /* none if it is blank */
	uint32_t pinned;	  /* the id of an old model's topic, or 0 */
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
 * The marks on a word say how it stood in the text.  They take the high bits of
 * 32, and leave the rest for the word's number.  Edition 1 has only the first.
 */

/* Only white space or a hyphen lies before it, so it could go on a phrase. */
#define WETE_ADJACENT ((uint32_t) 1 << 31)

/* It starts a line, a sentence, or with both bits a paragraph. */
#define WETE_NEW_SENTENCE ((uint32_t) 1 << 30)
#define WETE_NEW_LINE ((uint32_t) 1 << 29)
#define WETE_BREAK (WETE_NEW_SENTENCE | WETE_NEW_LINE)

/* It is written as a name, like "US", and so is no function word. */
#define WETE_NAME ((uint32_t) 1 << 28)

/* It is a compound, like "wi-fi".  Its parts come next, to use in its place. */
#define WETE_COMPOUND ((uint32_t) 1 << 27)

/*
 * It is part of the compound before it; or, in a script with no spaces, it
 * touches the word before it.
 */
#define WETE_PART ((uint32_t) 1 << 26)

/* A colon follows it. */
#define WETE_LABEL ((uint32_t) 1 << 25)

/* A number was passed over just before it. */
#define WETE_AFTER_NUMBER ((uint32_t) 1 << 24)

#define WETE_MARKS (~(WETE_AFTER_NUMBER - 1))

/*
 * From edition 2 on, a word from text has this many readable bytes at its
 * start, however short it is, so that it can be copied as one block.
 */
#define WETE_READABLE 16

/* The place is the word's, or that of the break before it. */
typedef void (*wete_word_sink)(void *arg, wete_string word, uint32_t marks,
							   size_t place);

/* An edition's rules, with the words that the user has asked to keep. */
typedef struct wete_tokeniser
{
	uint32_t edition;
	wete_lexicon kept; /* in lower case */

	/* Of those kept that are not one run of letters and digits. */
	bool any_literal;
	bool literal_starts[256];
	bool literal_lengths[WETE_MAX_WORD + 1];
} wete_tokeniser;

extern const wete_tokeniser wete_first_tokeniser;

/* The kept words may be NULL. */
extern wete_tokeniser wete_tokeniser_create(wete_heap *heap, uint32_t edition,
											const wete_strings *kept);

/*
 * The tokeniser loads its tables as it needs them.  Once this has loaded them
 * all, it can run in an attempt on any thread.
 */
extern void wete_load_tokeniser(void);

/*
 * The heap is for scratch space, all of it freed before the return.  Returns a
 * digest of the numbers and ids that were passed over.
 */
extern uint64_t wete_tokenise(wete_heap *heap, const wete_tokeniser *tokeniser,
							  const wete_body *body, wete_word_sink sink,
							  void *arg);

/*
 * The same, with the words' roles.  A layout's changes are on the heap.  It has
 * none before edition 3, or for ready-made tokens.
 */
extern uint64_t wete_tokenise_with_roles(wete_heap *heap,
										 const wete_tokeniser *tokeniser,
										 const wete_body *body,
										 wete_word_sink sink, void *arg,
										 wete_layout *layout);

/*
 * A place is an offset in a text whose references and escapes are decoded, or
 * the position of a ready-made token.  Turn rising places in a text into
 * offsets in that text as it was given.  Edition 1 gives no places.
 */
extern void wete_find_places(wete_heap *heap, wete_string text, size_t *places,
							 size_t n);

/* Holds any word after wete_localise(). */
typedef char wete_word_buffer[2 * WETE_MAX_WORD];

/* Lower the capital I's of a neutral form. */
extern wete_string wete_localise(wete_string word, bool dotless,
								 wete_word_buffer buffer);

#endif
