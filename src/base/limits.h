/*
 * limits.h
 *		The sizes past which input is refused.  docs/reference.md lists them.
 */
#ifndef WETE_LIMITS_H
#define WETE_LIMITS_H

/*
 * A component is stored in 16 bits, and the hierarchy takes time as the square
 * of the topics.  Ids leave room for each topic to be retired nine times.
 */
#define WETE_MAX_TOPICS 10000
#define WETE_MAX_IDS 100000

/*
 * These are far above any useful value, and are there to catch a slip before it
 * costs hours.  They also keep a row of hidden units small enough for the
 * stack, and a count of documents or steps within 32 bits.
 */
#define WETE_MAX_WORDS 1000000
#define WETE_MAX_HIDDEN 2048
#define WETE_MAX_BATCH 10000
#define WETE_MAX_STEPS 100000000
#define WETE_MAX_DOCUMENTS 100000000
#define WETE_MAX_THREADS 64
#define WETE_MAX_CANDIDATES 100
#define WETE_MAX_PASSAGE 1000000

/* The longest that common language models give. */
#define WETE_MAX_EMBEDDING 4096

/* A column with more values is likelier to hold ids or free text. */
#define WETE_MAX_CATEGORIES 1000

/*
 * Of the overcomplete models; docs/overcomplete.md lists these.  Each keeps a
 * square table of doubles, of atoms or of pairs, which these hold to 128 MB.
 */
#define WETE_MAX_ATOMS 4096
#define WETE_MAX_SPARSITY 32
#define WETE_MAX_SAMPLES 1000000
#define WETE_MAX_ROUNDS 100000
#define WETE_MAX_PERSISTENT_TOPICS 500
#define WETE_MAX_PERSISTENT_WORDS 10000
#define WETE_MAX_PAIRS 4000

/* A blended word vector has both kinds of dimension. */
#define WETE_MAX_CORPUS_DIMENSIONS 512
#define WETE_MAX_PRETRAINED_DIMENSIONS 4096
#define WETE_MAX_DIMENSIONS \
	(WETE_MAX_CORPUS_DIMENSIONS + WETE_MAX_PRETRAINED_DIMENSIONS)

/* Bytes of a ready-made token.  The tokeniser's own words are shorter. */
#define WETE_MAX_TOKEN_BYTES 1000

/* A label is a heading.  An encoder's name is that of one folder. */
#define WETE_MAX_LABEL_BYTES 1000
#define WETE_MAX_ENCODER_NAME 127

/*
 * Words times topics, with the topics rounded up to a multiple of 16.  This
 * keeps the table of affinities within 1 GB.
 */
#define WETE_MAX_CELLS ((size_t) 1 << 28)

/* pg_dump fails on a value whose text form passes about 500 MB. */
#define WETE_MAX_MODEL_BYTES ((size_t) 320 << 20)

#endif
