/*
 * reader.h
 *		What the readers of an encoder's files share.
 *
 * The files are untrusted.  Looking into JSON never fails: what is not there is
 * null, and so are its members.
 */
#ifndef WETE_ENCODER_READER_H
#define WETE_ENCODER_READER_H

#include <string.h>

#include "encoder/image.h"

typedef struct wete_preparer
{
	wete_heap *heap;
	wete_folder *folder;
	wete_encoder_file file; /* the one in hand, which errors name */
	wete_encoder *encoder;	/* the start of the image, which is written last */
	size_t written;
} wete_preparer;

/* reader.c */

/* Raise the error for the file in hand. */
extern void wete_bad_file(const wete_preparer *self, const char *detail)
	__attribute__((noreturn));

/* Raise it unless wete can run what the file has under a key. */
extern void wete_require_support(const wete_preparer *self, bool supported,
								 const char *key, const wete_parsed *value);

/* Take a file in hand, and return its size. */
extern size_t wete_open_file(wete_preparer *self, wete_encoder_file file);

/* Parse part of the file in hand. */
extern const wete_parsed *wete_read_json(wete_preparer *self, size_t at,
										 size_t length);

/* Take a file in hand and parse it.  One that is optional may be null. */
extern const wete_parsed *wete_open_json(wete_preparer *self,
										 wete_encoder_file file, bool optional);

extern const wete_parsed *wete_field(const wete_parsed *object,
									 const char *key);
extern const wete_parsed *wete_item(const wete_parsed *array, size_t i);

/* A whole number within bounds, or an error that calls it by the name. */
extern size_t wete_whole(const wete_preparer *self, const wete_parsed *value,
						 const char *name, size_t least, size_t most);

static inline bool
wete_says(const wete_parsed *object, const char *key, const char *text)
{
	return strcmp(wete_field(object, key)->text, text) == 0;
}

static inline bool
wete_is_set(const wete_parsed *object, const char *key)
{
	return wete_field(object, key)->kind == WETE_JSON_TRUE;
}

/* Set aside a part of the image; and the same, with its contents. */
extern wete_offset wete_reserve(wete_preparer *self, size_t length);
extern wete_offset wete_emit(wete_preparer *self, const void *bytes,
							 size_t length);

/* vocabulary.c and tensors.c: these need the encoder's sizes */
extern void wete_read_tokeniser(wete_preparer *self);
extern void wete_read_tensors(wete_preparer *self);

#endif
