/*
 * layout.h
 *		What each part of a text is, as far as its shape and place show.
 *
 * From edition 3 on, each word has a role.  The words themselves are those of
 * edition 2, so one sample serves models of both.  Nothing is left out here:
 * text/roles.c does that, by the options and by what the table has shown.
 */
#ifndef WETE_LAYOUT_H
#define WETE_LAYOUT_H

#include "base/heap.h"

/* Where two rules disagree, the later role here holds.  Samples store these. */
typedef enum wete_role
{
	WETE_PROSE,
	WETE_MAYBE_TEMPLATE, /* prose unless several rows have the same line */
	WETE_MAYBE_PERSON,	 /* prose unless the table knows it as a person */
	WETE_PASTED,		 /* code, or a machine's output */
	WETE_PERSON,		 /* mentioned, greeted or signing */
	WETE_FORMALITY,		 /* a greeting, signature, non-answer or placeholder */
	WETE_HEADER, /* the names and dates of a header, trailer or reply line */
	WETE_HEADER_LABEL, /* its "From", "Signed-off-by" or "wrote" */
	WETE_CHAT_CODE,	   /* ":smile:", or the id of a user, channel or image */

	WETE_QUOTED = 0x10 /* is added to any of them */
} wete_role;

#define WETE_ROLE(role) ((role) & ~WETE_QUOTED)

/*
 * Only this many bytes of a text are laid out, which bounds the memory for its
 * lines.  No mail is as long.  The rest of a book is prose, and the rest of a
 * paste is pasted.
 */
#define WETE_MAX_LAID_OUT ((size_t) 1 << 20)

/*
 * Where the role changes, in rising order.  A change is a word's position times
 * 256, plus the role from that word on.  Plain prose has none.
 */
typedef struct wete_layout
{
	uint32_t n;
	uint32_t *changes;
} wete_layout;

/*
 * Write out the roles of n words and return them; or NULL for plain prose.  Any
 * changes are safe.
 */
extern uint8_t *wete_expand_layout(wete_layout layout, uint8_t *roles,
								   size_t n);

/*
 * The role of each byte of a text whose tags and links are erased, or NULL if
 * it is all prose.  One more stands for the bytes past the limit.  A window and
 * a block of zeros must follow the text.
 */
extern uint8_t *wete_find_roles(wete_heap *heap, char *text, size_t length);

#endif
