/*
 * clean.h
 *		A sample with only the words that count, cut into passages.
 *
 * Cleaning learns from all the rows how to read each one: which compounds are
 * words, what is boilerplate, and which languages there are.  It then reads
 * them by the steps of text/sequence.h, as scoring will.
 */
#ifndef WETE_CLEAN_H
#define WETE_CLEAN_H

#include "base/relay.h"
#include "sample/sample.h"
#include "text/glossary.h"
#include "text/rules.h"

/* In the "written" tokens below, this bit marks a stop word instead. */
#define WETE_IS_STOP_WORD WETE_LABEL

typedef struct wete_span
{
	uint32_t start;
	uint32_t length;
} wete_span;

/* Each row's first tokens; see WETE_STEP_OF_CUES.  NULL unless it is taught. */
typedef struct wete_openings
{
	uint32_t *tokens;
	size_t *starts; /* of each row's, and then their end */
} wete_openings;

typedef struct wete_cleaned
{
	const wete_sample *sample;
	wete_pool *pool;
	wete_rules rules;

	/* What was learnt, with the traits of every form.  It has no units. */
	wete_glossary glossary;
	const wete_strings *forms; /* that the tokens number */

	size_t n_rows;
	wete_document *rows;

	/* The rows' passages in order; or the same array, if none is cut. */
	size_t n_documents;
	wete_document *documents;
	uint32_t *siblings; /* of each passage, how many its row has; or NULL */

	double words_per_token; /* in the text, stop words and all */
	uint32_t *tokens;		/* of all the rows, end to end */
	uint32_t *marks;		/* by row: any that its tokens have */
	uint8_t *roles;			/* of those, in the rows that have a layout */

	/* A copy of their start with the stop words in, for key phrases. */
	uint32_t *written;
	size_t n_written;
	wete_span *spans; /* of each document there */

	wete_openings openings;
} wete_cleaned;

/*
 * Given a model's glossary, read as that model does and learn nothing.  Edition
 * 1 has no cleaning, so there the result only points into the sample.
 */
extern wete_cleaned *wete_clean(wete_heap *heap, wete_pool *pool,
								const wete_sample *sample,
								const wete_text_options *options,
								uint64_t min_df, const wete_glossary *known);

/* Run a relay over the first n rows, or documents. */
static inline void
wete_relay_rows(wete_heap *heap, const wete_cleaned *self, size_t n,
				wete_relay relay)
{
	wete_run_relay(heap, self->pool, n,
				   self->sample->n_tokens * WETE_MIN(n, self->n_rows) /
					   WETE_MAX(self->n_rows, 1),
				   relay);
}

/* The glossary's reading stays, for a model to use. */
extern void wete_free_cleaned(wete_heap *heap, wete_cleaned *cleaned);

/* How often each form occurs in some documents, with their copies damped. */
extern uint64_t *wete_count_forms(wete_heap *heap,
								  const wete_document *documents, size_t n,
								  size_t n_forms);

#endif
