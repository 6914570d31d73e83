/*
 * reader.h
 *		Reading GloVe, word2vec and fastText .vec files, a row at a time.
 *
 * The text formats have a line for each word: the word, then its numbers.
 * word2vec and fastText put first a line with the count of words and of
 * dimensions.  After such a line, binary word2vec has each word followed by a
 * space, its floats, and maybe a newline.
 */
#ifndef WETE_VECTORFILE_READER_H
#define WETE_VECTORFILE_READER_H

#include "base/limits.h"
#include "vectorfile/input.h"

typedef struct wete_vector_file
{
	/* The row just read. */
	wete_string word;
	size_t dimensions;
	float vector[WETE_MAX_DIMENSIONS];

	uint64_t n_skipped; /* rows whose word is not UTF-8 */

	wete_input *input;
	bool binary;
	bool has_header;
	uint64_t n_promised;
	uint64_t n_read;
	uint64_t line;
	char word_bytes[WETE_MAX_TOKEN_BYTES];
} wete_vector_file;

extern wete_vector_file *
wete_vector_file_open(wete_heap *heap, wete_byte_reader source, void *arg);

/* False after the last row. */
extern bool wete_vector_file_next(wete_vector_file *file);

#endif
