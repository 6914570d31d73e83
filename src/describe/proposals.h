/*
 * proposals.h
 *		The phrases of one topic's rows that could stand as its title.
 */
#ifndef WETE_PROPOSALS_H
#define WETE_PROPOSALS_H

#include "base/utf8.h"
#include "corpus/corpus.h"
#include "kernels/kernels.h"
#include "model/phrases.h"

/* In tokens, stop words and all. */
#define WETE_TITLE_TOKENS 6

/* So many phrases are proposed for a topic. */
#define WETE_PROPOSALS 20

/* What is known of a whole corpus's wording. */
typedef struct wete_usage_notes
{
	const wete_corpus *corpus;
	uint32_t *family; /* by form: one term for all forms of its word, or none */
	float *share;	  /* by family: of the rows that hold it */

	/* By form: a stop word like "the", which nearly always opens a name. */
	bool *is_article;

	/*
	 * By form: how much it speaks for the main language; NULL if there is one.
	 */
	int8_t *native;
} wete_usage_notes;

typedef struct wete_proposal
{
	wete_string text;
	float worth;
	float held; /* the share of the rows that have it */
	size_t n_words;
	uint32_t words[WETE_TITLE_TOKENS]; /* the families of all but stop words */
} wete_proposal;

typedef struct wete_proposals
{
	size_t n;
	wete_proposal *items; /* the best first */
} wete_proposals;

static inline bool
wete_has_word(const wete_proposal *proposal, uint32_t family)
{
	for (size_t i = 0; i < proposal->n_words; i++)
		if (proposal->words[i] == family)
			return true;
	return false;
}

extern wete_usage_notes wete_note_usage(wete_heap *heap,
										const wete_corpus *corpus);

/*
 * For each topic that is listed, the best few phrases of its members, which are
 * rows of the counts.  Each phrase is in two or more.
 */
extern wete_proposals *wete_propose_titles(const wete_job *job,
										   const wete_usage_notes *notes,
										   const wete_matrix *members,
										   const wete_best *topics);

#endif
