/*
 * image.h
 *		The layout of a prepared encoder.
 *
 * An image is only ever read by the build that wrote it, so it is trusted, and
 * is no stored format.
 */
#ifndef WETE_IMAGE_H
#define WETE_IMAGE_H

#include "encoder/encoder.h"

/* BERT's largest has half as many. */
#define WETE_MAX_LAYERS 48

/* Where something lies, in bytes from the start of the image. */
typedef size_t wete_offset;

/* See wete_factors. */
typedef struct wete_linear
{
	size_t depth;
	size_t width;
	wete_offset weights;
	wete_offset steps;
	wete_offset bias;
} wete_linear;

typedef struct wete_norm
{
	wete_offset gain;
	wete_offset bias;
} wete_norm;

typedef struct wete_layer
{
	wete_linear heads; /* gives each head's query, key and value */
	wete_linear mix;
	wete_norm mix_norm;
	wete_linear up;
	wete_linear down;
	wete_norm down_norm;
} wete_layer;

/* An entry of the vocabulary. */
typedef struct wete_piece
{
	uint32_t text; /* where it starts among the texts; it is terminated */
	uint32_t id;
	double score; /* Unigram's log probability */
} wete_piece;

/* Pieces in the order of their bytes. */
typedef struct wete_piece_table
{
	size_t n;
	wete_offset pieces;
	wete_offset texts;
} wete_piece_table;

/* What tokenizer.json says. */
typedef struct wete_splitting
{
	bool unigram; /* or else WordPiece */
	wete_piece_table vocabulary;
	wete_piece_table added; /* found in the text as it stands, such as [MASK] */
	uint32_t opening;
	uint32_t closing;
	uint32_t unknown;

	/* WordPiece's */
	bool lowers;
	bool strips_accents;
	bool parts_ideographs;
	size_t longest_word; /* in characters */

	/* Unigram's */
	double unknown_score;
	bool drops_spaces; /* at the ends too; otherwise a run of them is one */
	size_t n_nodes;	   /* of SentencePiece's trie of characters to replace */
	wete_offset nodes;
	size_t replacement_bytes;
	wete_offset replacements;
} wete_splitting;

typedef enum wete_pooling
{
	WETE_POOL_FIRST,
	WETE_POOL_MAX,
	WETE_POOL_MEAN,
	WETE_POOL_ROOT, /* the sum over the root of the count */
	WETE_POOLINGS
} wete_pooling;

struct wete_encoder
{
	size_t dimensions;
	size_t n_heads;
	size_t n_inner;
	size_t n_layers;
	size_t n_pieces;
	size_t n_positions;
	size_t n_types;
	size_t most_tokens;
	float epsilon;
	wete_pooling pooling;
	bool normalises;
	wete_splitting splitting;

	wete_offset pieces;	   /* halves, a row of wete_stripped() for each id */
	wete_offset positions; /* floats, likewise */
	wete_norm norm;
	wete_layer layers[WETE_MAX_LAYERS];
};

static inline const void *
wete_in_image(const wete_encoder *encoder, wete_offset offset)
{
	return (const char *) encoder + offset;
}

/* Padded to whole strips. */
static inline size_t
wete_stripped(size_t n)
{
	return wete_slices(n, WETE_STRIP) * WETE_STRIP;
}

static inline size_t
wete_head_width(const wete_encoder *encoder)
{
	return wete_padded(encoder->dimensions / encoder->n_heads);
}

#endif
