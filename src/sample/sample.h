/*
 * sample.h
 *		A bounded, mergeable sample of documents: the aggregates' state.
 *
 * A document here has words, an embedding, or both.  A dictionary's vectors are
 * documents with no words, whose embeddings are kept as they were given.
 *
 * Order the distinct documents by a seeded hash of their contents, those with
 * a lesson first and then those with an embedding.  The sample is the longest
 * prefix of that order within its bounds on documents and bytes.  A prefix of
 * part of the rows costs no more than the same prefix of them all, so nothing
 * that belongs in the end is ever dropped on the way.  The sample therefore
 * depends neither on the order of the rows nor on how they were shared out, and
 * a row past the cut-off needs no tokenising.
 */
#ifndef WETE_SAMPLE_H
#define WETE_SAMPLE_H

#include "base/archive.h"
#include "sample/embedding.h"
#include "sample/lessons.h"
#include "sample/vector.h"
#include "text/reading.h"

/* Edition 1 thins a longer document evenly to at most this many tokens. */
#define WETE_MAX_DOCUMENT_TOKENS ((uint32_t) 1 << 17)

typedef struct wete_document
{
	uint64_t hash;
	uint64_t copies;
	uint32_t length;
	uint32_t row; /* once it is cleaned: its own place, or that of its whole */
	uint32_t *tokens;
	void *embedding;  /* see wete_embedding_bytes(); or NULL */
	uint64_t numbers; /* a digest of those that the tokeniser passed over */
	wete_layout layout;
	wete_lesson lesson;
} wete_document;

/* From edition 2 on, the first word of a text is marked as a paragraph's. */
static inline bool
wete_has_breaks(const wete_document *document)
{
	return document->length > 0 && (document->tokens[0] & WETE_BREAK);
}

/* Stored as it stands. */
typedef struct wete_sample_facts
{
	uint64_t seed;
	uint64_t max_documents; /* 0 for no bounds at all */
	uint64_t last_hash;		/* documents with a larger hash are left out */
	uint64_t rows_seen;
	uint32_t ready_made;
	uint32_t any_text; /* was any row more than white space? */
} wete_sample_facts;

WETE_DISK_LAYOUT(wete_sample_facts, 40);

/* So is this. */
typedef struct wete_embedding_facts
{
	uint32_t dimensions; /* as given; 0 until the first */
	uint32_t as_given;	 /* they are floats, and not reduced */
	uint64_t last_hash;	 /* of the documents that have one, or a lesson */
} wete_embedding_facts;

WETE_DISK_LAYOUT(wete_embedding_facts, 16);

/* Rows that wait to be tokenised together, on every thread. */
typedef struct wete_backlog
{
	wete_strings texts;
	wete_document *documents; /* one for each, with no words yet */
	size_t bytes;			  /* that all this takes */
} wete_backlog;

typedef struct wete_sample
{
	wete_heap *heap;
	void *token_region; /* apart, so that it can be freed before the rest */
	int threads;		/* 1 unless it is changed */
	wete_sample_facts facts;
	wete_tokeniser
		tokeniser; /* of the rows to come; the newest unless it is changed */
	wete_lexicon forms;
	wete_document *documents;
	size_t n_documents;
	size_t n_tokens;
	size_t n_changes; /* in the documents' layouts */
	bool laid_out;	  /* edition 3 or later read some of its rows */
	wete_embedding_facts embedded;
	size_t n_embeddings;
	wete_syllabus syllabus;
	bool learns_classes;  /* the categories of the rows to come are lessons */
	wete_strings options; /* one string of JSON, which only the host reads */

	wete_backlog backlog;
	size_t settled_forms; /* how many the last settling left */
	size_t n_slots;		  /* an index of the documents by hash */
	uint32_t *slots;
	uint32_t *scratch; /* the tokens of a document that is read by itself */
} wete_sample;

extern wete_sample *wete_sample_create(wete_heap *heap, uint64_t seed,
									   uint64_t max_documents, bool ready_made);

/*
 * Take in a row.  A blank text counts as none, and so does an embedding of
 * zeros.  Its category comes before its pin.
 */
extern void wete_sample_add(wete_sample *sample, const wete_body *body);

/* Take in a row that is a dictionary's vector.  It may be NULL. */
extern void wete_sample_add_vector(wete_sample *sample,
								   const wete_vector *vector);

/* An embedding is reduced to int16_t, unless it is a dictionary's floats. */
static inline size_t
wete_embedding_bytes(const wete_sample *sample)
{
	size_t n = sample->embedded.dimensions;

	return sample->embedded.as_given
			   ? n * sizeof(float)
			   : wete_reduced_dimensions(n) * sizeof(int16_t);
}

/* Take in the rows of another sample. */
extern void wete_sample_merge(wete_sample *sample, const wete_sample *other);

/*
 * Read the backlog, cut the sample to its bounds, and put it in its one
 * canonical form: the documents by hash, and the forms numbered by first use.
 * Do this before using or storing its documents.
 */
extern void wete_sample_settle(wete_sample *sample);

/* Free the documents' tokens.  The sample is then good only for its facts. */
extern void wete_forget_tokens(wete_sample *sample);

/* Identifies the contents of a settled sample. */
extern uint64_t wete_sample_digest(const wete_sample *sample);

/*
 * The stored form.  A sample read from it needs its heap set first, and is
 * good only for merging into another.
 */
extern const wete_format_spec wete_sample_format;

/* Were any rows left out? */
static inline bool
wete_sample_is_partial(const wete_sample *sample)
{
	return sample->facts.last_hash != UINT64_MAX;
}

/* How often a document is trained on: once more for each doubling. */
static inline uint32_t
wete_damped_copies(const wete_document *document)
{
	return 64 - (uint32_t) __builtin_clzll(document->copies);
}

#endif
