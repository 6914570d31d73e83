/*
 * persistent.h
 *		The persistent topic model: each pair of words shares one topic.
 *
 * After Anandkumar, Hsu, Janzamin and Kakade, "When are Overcomplete Topic
 * Models Identifiable?" (2013).  See docs/overcomplete.md.
 */
#ifndef WETE_PERSISTENT_H
#define WETE_PERSISTENT_H

#include "base/editions.h"
#include "base/limits.h"
#include "kernels/kernels.h"
#include "options/options.h"

/* A ratio of eigenvalues that marks the end of the topics, and its cap. */
#define WETE_CLEAR_GAP 1.2
#define WETE_MAX_GAP 1e6F

/*
 * The editions of scoring.  A model whose documents did not all start with a
 * pair takes the second, which tries both ways of cutting a document.
 */
#define WETE_SCORING_FIRST_CUT 1
#define WETE_SCORING_EITHER_CUT 2

/* Stored as it stands. */
typedef struct wete_persistent_facts
{
	uint32_t n_words;
	uint32_t n_topics;
	uint32_t topics_asked;
	uint32_t topics_suggested; /* fewer, with a clear gap after them; or 0 */
	uint64_t rows_seen;
	uint64_t rows_used;
	uint32_t pair_types;
	float pairs_kept; /* the share of all pairs that are of those types */
	float gap;		  /* the last topic's eigenvalue over the next */
	char language[20];
} wete_persistent_facts;

WETE_DISK_LAYOUT(wete_persistent_facts, 64);

typedef struct wete_persistent
{
	wete_editions editions;
	wete_persistent_facts facts;
	wete_strings options; /* one string of JSON, which only the host reads */
	wete_strings words;
	wete_glossary glossary;
	float *topics; /* n_topics x n_words; each row sums to 1 */
	float *fit;	   /* of each topic: its share that lies in the moments' span */

	/* Not stored: did training find pairs that do not share a topic? */
	bool unpaired;

	/* Set by wete_persistent_prepare(): smoothed, and a row of ones follows. */
	double *by_word; /* n_words x n_topics */
} wete_persistent;

extern const wete_format_spec wete_persistent_format;

/* The sample must be settled.  The model does not point into it. */
extern wete_persistent *wete_learn_persistent(const wete_job *job,
											  const wete_sample *sample,
											  size_t topics,
											  const wete_options *options);

extern void wete_persistent_prepare(wete_heap *heap, wete_persistent *model);

/* A document's topic proportions, or NULL if no word is in any topic. */
extern float *wete_persistent_theta(wete_heap *heap,
									const wete_persistent *model,
									const wete_body *body);

#endif
