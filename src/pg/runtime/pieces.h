/*
 * pieces.h
 *		Reading a value in a TOAST table a few pages at a time.
 */
#ifndef WETE_PIECES_H
#define WETE_PIECES_H

#include "base/archive.h"

typedef struct wete_pieces
{
	wete_source source;
	Datum value; /* the caller keeps this current: any equal value serves */
	bool *has_page;
	size_t fetches;
} wete_pieces;

/* The size of a value that lies uncompressed in a TOAST table; or else 0. */
extern size_t wete_size_in_toast(Datum value);

/* Get ready to read such a value a page at a time.  Nothing is read yet. */
extern void wete_begin_pieces(wete_heap *heap, wete_pieces *self, Datum value);

#endif
