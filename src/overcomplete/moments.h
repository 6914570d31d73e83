/*
 * moments.h
 *		What the stages of training a persistent model share.
 *
 * n words, k topics, and D types of pair.  Two pairs of a document occur
 * together as B E[xx'] B', where column t of B is topic t times itself.  The
 * top eigenvectors of that moment span B, and topics are its sparse vectors.
 */
#ifndef WETE_MOMENTS_H
#define WETE_MOMENTS_H

#include "overcomplete/algebra.h"
#include "overcomplete/pairs.h"
#include "overcomplete/persistent.h"

typedef struct wete_moments
{
	const wete_job *job;
	wete_persistent *model; /* each stage fills in its part */
	size_t k;

	const wete_sample *sample;
	uint32_t *word_of_form; /* WETE_NONE for one that is dropped */
	uint32_t *scratch;		/* the words of the document in hand */
	bool *late; /* of each document: its first word has no partner */

	size_t n_types;
	wete_lexicon types; /* commonest first */
	double *root;		/* of the share of each type among the pairs */
	double *matrix;		/* D x D, over the roots of its row and its column */
	double *span;		/* D x k, with orthonormal columns */
} wete_moments;

typedef struct wete_words
{
	size_t n;
	const uint32_t *ids;
} wete_words;

/* A document's words, good until the next call.  It checks for interrupts. */
static inline wete_words
wete_words_of(const wete_moments *moments, size_t d)
{
	const wete_document *document = &moments->sample->documents[d];
	size_t n = 0;

	wete_check_interrupts();
	for (uint32_t i = 0; i < document->length; i++)
	{
		moments->scratch[n] =
			moments->word_of_form[WETE_FORM(document->tokens[i])];
		n += moments->scratch[n] != WETE_NONE;
	}
	return (wete_words){n, moments->scratch};
}

/* The same, from the first word of its first pair. */
static inline wete_words
wete_paired_words_of(const wete_moments *moments, size_t d)
{
	wete_words words = wete_words_of(moments, d);
	size_t skipped = moments->late[d] && words.n > 0;

	return (wete_words){words.n - skipped, words.ids + skipped};
}

/* moments.c: the words, the types and the matrix */
extern void wete_find_moments(wete_moments *moments,
							  const wete_options *options);

/* order.c: fill in "late", once the words are chosen */
extern void wete_find_late_documents(wete_moments *moments);

/*
 * persistence.c: once there are topics, do many pairs have one for each word?
 */
extern bool wete_pairs_are_split(const wete_moments *moments);

/* recover.c: the topics, from the span that spectral.c finds */
extern void wete_recover_topics(wete_moments *moments);

extern void wete_too_many_topics(size_t topics, const char *detail,
								 const char *hint) __attribute__((noreturn));

#endif
