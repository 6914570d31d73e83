/*
 * folder.h
 *		An encoder's folder in memory, and the tiny ones that tests read.
 */
#ifndef FOLDER_H
#define FOLDER_H

#include "encoder/encoder.h"
#include "unit.h"

typedef struct memory_folder
{
	wete_folder folder;
	wete_heap *heap;
	wete_string files[WETE_ENCODER_FILES]; /* with no data if it is missing */
	char *image;
} memory_folder;

extern memory_folder load_folder(wete_heap *heap, const char *path);

/* "wordpiece" or "unigram", as test/encoders/tiny.py wrote it. */
extern memory_folder tiny_folder(wete_heap *heap, const char *name);

extern const wete_encoder *prepare_folder(memory_folder *self);

/*
 * As in exercise.h.  The first byte picks a tiny encoder, and one of its files
 * or else the text to embed.  The other bytes take the place of that.
 */
extern bool exercise_encoder(wete_string bytes);

/* The valid input with each first byte. */
#define ENCODER_INPUTS ((size_t) 2 * (WETE_ENCODER_FILES + 1))
extern wete_string encoder_input(wete_heap *heap, size_t first);

#endif
