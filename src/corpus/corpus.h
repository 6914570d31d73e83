/*
 * corpus.h
 *		A sample made ready for training: a vocabulary and a matrix of counts.
 */
#ifndef WETE_CORPUS_H
#define WETE_CORPUS_H

#include "base/matrix.h"
#include "corpus/vocabulary.h"

/* Rows with a lesson may add as many again. */
#define WETE_MOST_EMBEDDINGS ((size_t) 65536)

/*
 * The embeddings of the first documents that have one, which are enough to
 * learn from.
 */
typedef struct wete_embeddings
{
	size_t given; /* dimensions, before they were reduced; 0 for none */
	size_t n;
	int16_t *values; /* n, reduced */
	uint32_t
		*of_row;   /* by row of the counts: which is its row's, or WETE_NONE */
	bool *of_more; /* n: it is that of a longer text, which the document is a
					  passage of */
} wete_embeddings;

static inline const int16_t *
wete_embedding_at(const wete_embeddings *embeddings, size_t i)
{
	return embeddings->values + i * wete_reduced_dimensions(embeddings->given);
}

/* The embedding that describes a row of the counts, or NULL. */
static inline const int16_t *
wete_embedding_of_row(const wete_embeddings *embeddings, size_t row)
{
	uint32_t own = embeddings->n > 0 ? embeddings->of_row[row] : WETE_NONE;

	return own == WETE_NONE || embeddings->of_more[own]
			   ? NULL
			   : wete_embedding_at(embeddings, own);
}

/* The documents as they were written, with their stop words. */
typedef struct wete_wording
{
	uint32_t *tokens; /* NULL if they are not known */
	wete_span *spans; /* by row of the counts */
	wete_strings forms;
	uint32_t *unit_of_form;
} wete_wording;

/* There, one of the user's own stop words has every mark, and so is a break. */
#define WETE_UNWANTED WETE_MARKS

/* Could a phrase run on into this token? */
static inline bool
wete_goes_on(uint32_t token)
{
	return (token & (WETE_ADJACENT | WETE_PART)) &&
		   !(token & (WETE_BREAK | WETE_AFTER_NUMBER));
}

/* Words of a script with no spaces stay together. */
static inline bool
wete_touches(uint32_t token, wete_string word)
{
	return (token & WETE_PART) && (unsigned char) word.data[0] >= 0xe0;
}

/* The arrays are NULL if the list is empty. */
typedef struct wete_lessons
{
	wete_lesson_list list;
	uint32_t *examples; /* by lesson: the rows of the table that were used */

	/* By row of the counts. */
	uint32_t *of_row;  /* its place in the list, or WETE_NONE */
	uint32_t *digests; /* of its words, exclusive-or its lesson */
} wete_lessons;

typedef struct wete_corpus
{
	wete_vocabulary vocabulary;
	wete_cutoffs cutoffs; /* those in force */

	/*
	 * Documents by terms, in a random order.  A document is a row of the table
	 * or a passage of one, and has wete_damped_copies() rows here.
	 */
	wete_matrix counts;

	/*
	 * By row here: how many of the table's it stands for; zero after a
	 * document's first.
	 */
	float *copies;

	float *unknown; /* by row: its words that are too rare to be terms */
	wete_embeddings embeddings;
	wete_wording wording;
	wete_lessons lessons;

	/* As cleaning left them, but by wete_word_cue(). */
	wete_openings openings;
	uint32_t *opening_of; /* by row of the counts */

	double total;			/* of the counts */
	size_t n_documents;		/* distinct, and with a term */
	size_t n_distinct_rows; /* the same, unless they are cut into passages */
	uint64_t rows_used;
	uint64_t rows_seen;

	/* Of the rows' words, embeddings and copies, before any is cleaned. */
	uint64_t digest;
} wete_corpus;

static inline uint32_t
wete_lesson_of_row(const wete_corpus *corpus, size_t row)
{
	return corpus->lessons.of_row ? corpus->lessons.of_row[row] : WETE_NONE;
}

/* Sets how many words it has, which is none if the corpus has no openings. */
static inline const uint32_t *
wete_opening_of_row(const wete_corpus *corpus, size_t row, size_t *n)
{
	const size_t *start;

	*n = 0;
	if (corpus->opening_of == NULL)
		return NULL;
	start = &corpus->openings.starts[corpus->opening_of[row]];
	*n = start[1] - start[0];
	return corpus->openings.tokens + start[0];
}

/*
 * Raises an error unless the corpus can support this many topics.  It uses the
 * sample up; see wete_forget_tokens().
 */
extern wete_corpus *wete_build_corpus(wete_heap *heap, wete_pool *pool,
									  wete_sample *sample,
									  const wete_text_options *text,
									  wete_cutoffs cutoffs, size_t topics);

/*
 * A corpus over an old vocabulary and the new words of a sample, whose
 * statistics are those of the sample alone.  It may have no rows.
 */
extern wete_corpus *wete_grow_corpus(wete_heap *heap, wete_pool *pool,
									 const wete_sample *sample,
									 const wete_vocabulary *old,
									 const wete_text_options *text,
									 wete_cutoffs cutoffs);

/* Added to the rows, so that a term in all of them still has a weight. */
#define WETE_IDF_SMOOTHING 1.5

extern float wete_idf(double rows_with_term, double rows);

/* Fill in all that follows from the vocabulary's terms and the sample. */
extern void wete_count_corpus(wete_heap *heap, wete_corpus *corpus,
							  const wete_cleaned *cleaned,
							  const uint32_t *unit_of_form);

/* Free the largest parts of a corpus that is to be counted again. */
extern void wete_free_counts(wete_heap *heap, wete_corpus *corpus);

#endif
