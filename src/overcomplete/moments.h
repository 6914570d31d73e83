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

	size_t n_types;
	wete_lexicon types; /* commonest first */
	double *root;		/* of the share of each type among the pairs */
	double *matrix;		/* D x D, over the roots of its row and its column */
	double *span;		/* D x k, with orthonormal columns */
} wete_moments;

/* moments.c: the words, the types and the matrix */
extern void wete_find_moments(wete_moments *moments, const wete_sample *sample,
							  const wete_options *options);

/* recover.c: the topics, from the span that spectral.c finds */
extern void wete_recover_topics(wete_moments *moments);

extern void wete_too_many_topics(size_t topics, const char *detail,
								 const char *hint) __attribute__((noreturn));

#endif
