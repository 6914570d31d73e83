/*
 * input.h
 *		A window onto a stream of bytes, which may be gzipped.
 */
#ifndef WETE_INPUT_H
#define WETE_INPUT_H

#include "base/heap.h"

/* Fill a buffer, short only at the end of the stream; return the length. */
typedef size_t (*wete_byte_reader)(void *arg, char *buffer, size_t size);

/* The most that can be looked at at once. */
#define WETE_WINDOW ((size_t) 1 << 20)

typedef struct wete_input wete_input;

extern wete_input *wete_input_open(wete_heap *heap, wete_byte_reader source,
								   void *arg);

/*
 * The bytes ahead: at least n of them, unless the stream ends sooner.  They
 * are good until the next call, and a zero byte follows them.
 */
extern wete_string wete_input_peek(wete_input *input, size_t n);

extern void wete_input_skip(wete_input *input, size_t n);

/* How many bytes have been skipped, after any decompression. */
extern uint64_t wete_input_offset(const wete_input *input);

#endif
