/*
 * plain.h
 *		What the writer of a text said, as plain text for a person to read.
 */
#ifndef WETE_PLAIN_H
#define WETE_PLAIN_H

#include "tokeniser/tokenise.h"

/* Each has more of a text than the one before.  None has markup or links. */
typedef enum wete_extent
{
	WETE_SURE_WORDS,   /* less last lines that may be a signature */
	WETE_OWN_WORDS,	   /* with no headers, formalities or quotes */
	WETE_QUOTED_WORDS, /* with the quotes too */
	WETE_ALL_WORDS
} wete_extent;

/* The result is on the heap. */
extern wete_string wete_plain_text(wete_heap *heap,
								   const wete_tokeniser *tokeniser,
								   wete_string text, wete_extent extent);

#endif
