/*
 * encoder.h
 *		Sentence encoders of BERT's shape: from a text to its embedding.
 *
 * An encoder is published as a folder of files, in the layout of Sentence
 * Transformers.  Preparing it checks those files, and writes one *image* that
 * has the vocabulary sorted and the weights as the kernels take them.  An image
 * holds no pointers, so any number of processes can map one copy of it.
 */
#ifndef WETE_ENCODER_H
#define WETE_ENCODER_H

#include "kernels/kernels.h"

/* The start of an image. */
typedef struct wete_encoder wete_encoder;

/* Raise this with any change to an image's contents. */
#define WETE_IMAGE_VERSION 1

/* No other file of a folder is read, whatever these say. */
typedef enum wete_encoder_file
{
	WETE_FILE_MODULES,
	WETE_FILE_CONFIG,
	WETE_FILE_SENTENCES,
	WETE_FILE_POOLING,
	WETE_FILE_PROMPTS,
	WETE_FILE_TOKENISER,
	WETE_FILE_TOKENISER_CONFIG,
	WETE_FILE_WEIGHTS,
	WETE_ENCODER_FILES
} wete_encoder_file;

extern const char *const wete_encoder_files[WETE_ENCODER_FILES];

typedef enum wete_json_kind
{
	WETE_JSON_NULL,
	WETE_JSON_FALSE,
	WETE_JSON_TRUE,
	WETE_JSON_NUMBER,
	WETE_JSON_STRING,
	WETE_JSON_ARRAY,
	WETE_JSON_OBJECT
} wete_json_kind;

/* A parsed value.  Its strings are UTF-8. */
typedef struct wete_parsed
{
	wete_json_kind kind;
	uint32_t n;		  /* its members */
	const char *key;  /* its name in an object; otherwise empty */
	const char *text; /* of a string; otherwise empty */
	double number;
	struct wete_parsed *first; /* member */
	struct wete_parsed *next;  /* in the same array or object */
} wete_parsed;

#define WETE_NO_FILE SIZE_MAX

/* How the host gives access to an encoder's files, and takes its image. */
typedef struct wete_folder
{
	const char *name;
	size_t sizes[WETE_ENCODER_FILES]; /* or WETE_NO_FILE */

	/* These raise an error unless all the bytes pass. */
	void (*read)(struct wete_folder *self, wete_encoder_file file, size_t at,
				 void *bytes, size_t length);
	void (*write)(struct wete_folder *self, size_t at, const void *bytes,
				  size_t length);

	/* NULL if it is not JSON.  The text is UTF-8, and is terminated. */
	const wete_parsed *(*parse)(wete_heap *heap, wete_string text);

	/* The bytes that some base64 stands for; none if it is malformed. */
	wete_string (*decode)(wete_heap *heap, const char *text);
} wete_folder;

/* Write a folder's image, or raise an error that names a file and its fault. */
extern void wete_prepare_encoder(wete_heap *heap, wete_folder *folder);

extern size_t wete_encoder_dimensions(const wete_encoder *encoder);

/* The most tokens that it reads of a text, with those that mark the ends. */
extern size_t wete_encoder_tokens(const wete_encoder *encoder);

/* Texts as an encoder's tokens, end to end.  All zeros is none. */
typedef struct wete_texts
{
	size_t n;
	size_t *start; /* n + 1 */
	uint32_t *tokens;
} wete_texts;

static inline size_t
wete_count_tokens(const wete_texts *texts)
{
	return texts->n > 0 ? texts->start[texts->n] - texts->start[0] : 0;
}

/* Add a text in UTF-8, cut to so many tokens or to the encoder's own limit. */
extern void wete_add_text(wete_heap *heap, const wete_encoder *encoder,
						  wete_texts *texts, wete_string text, size_t most);

/*
 * Write the texts' embeddings, one after another.  Each is the same whatever
 * the others are, and on any number of threads.
 */
extern void wete_embed(const wete_job *job, const wete_encoder *encoder,
					   const wete_texts *texts, float *out);

#endif
