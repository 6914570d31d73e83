/*
 * split.h
 *		From a text to an encoder's tokens: first its words, then their pieces.
 */
#ifndef WETE_SPLIT_H
#define WETE_SPLIT_H

#include "encoder/image.h"

/*
 * WordPiece marks a piece that goes on a word, and Unigram one that opens it.
 */
#define WETE_GOES_ON "##"
#define WETE_OPENS "\xe2\x96\x81"

/*
 * A longer word is split a part at a time.  Its first part has more pieces than
 * an encoder reads, unless its characters are unknown.
 */
#define WETE_WORD_BYTES 16384

/* Where tokens go.  Those past its room are dropped. */
typedef struct wete_token_list
{
	uint32_t *tokens;
	size_t n;
	size_t room;
} wete_token_list;

static inline void
wete_add_token(wete_token_list *list, uint32_t token)
{
	if (list->n < list->room)
		list->tokens[list->n++] = token;
}

/* pieces.c */

/*
 * The longest piece that is the prefix and then a start of the text.  Returns
 * the length of that start, or 0.
 */
extern size_t wete_longest_piece(const wete_encoder *encoder,
								 const wete_piece_table *pieces,
								 const char *prefix, wete_string text,
								 uint32_t *id);

extern void wete_split_wordpiece(const wete_encoder *encoder, wete_string word,
								 wete_token_list *list);
extern void wete_split_unigram(wete_heap *heap, const wete_encoder *encoder,
							   wete_string word, wete_token_list *list);

#endif
