/*
 * learner.h
 *		What the stages of dictionary learning share.
 *
 * m samples of n elements, k atoms, s of them to a sample.
 */
#ifndef WETE_LEARNER_H
#define WETE_LEARNER_H

#include "overcomplete/dictionary.h"

/* Steps of the power method towards a top singular vector. */
#define WETE_POWER_STEPS 20

/* What a sequence of random numbers is for. */
typedef enum wete_draw
{
	WETE_DRAW_PAIRS,
	WETE_DRAW_EDGES,
	WETE_DRAW_FILLERS,
	WETE_DRAW_BASELINE
} wete_draw;

/* The codes of a sample.  Unused places hold a coefficient of zero. */
typedef struct wete_coding
{
	const wete_vector_set *sample;
	uint32_t *atoms;	  /* m x s */
	double *coefficients; /* m x s */
	double *residuals;	  /* m lengths */
} wete_coding;

typedef struct wete_learner
{
	const wete_job *job;
	const wete_vector_set *sample;
	uint32_t key;
	wete_basis basis; /* rounded has wete_padded(k) rows, the last ones zero */
	wete_coding coding;
	double *usage;	  /* of each atom, in rows */
	double *previous; /* the atoms that the coding refers to */
} wete_learner;

/* graph.c: choose the first atoms */
extern void wete_first_atoms(wete_learner *learner);

/* coding.c */

/* Bring the rounded atoms and their cosines up to date. */
extern void wete_refresh_basis(wete_learner *learner);
extern wete_coding wete_coding_create(const wete_learner *learner,
									  const wete_vector_set *sample);

/* Code a whole sample, and return its root mean square residual. */
extern double wete_code_sample(const wete_learner *learner,
							   wete_coding *coding);

/* refit.c: fit the atoms to the codes, and return the longest move */
extern double wete_refit_atoms(wete_learner *learner);

/* revive.c */

/* An atom with less usage than this is dead. */
extern double wete_least_usage(const wete_learner *learner);

/* Replace dead and duplicate atoms, and say whether any was. */
extern bool wete_revive_atoms(wete_learner *learner, size_t round);

/* out = Z'Z v, for count rows Z of n.  weights is scratch for count. */
static inline void
wete_power_step(const double *rows, size_t count, size_t n, const double *v,
				double *weights, double *out)
{
	wete_apply(count, n, WETE_VIEW(rows, n), v, weights);
	wete_apply(n, count, WETE_FLIPPED(rows, n), weights, out);
}

#endif
