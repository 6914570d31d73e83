/*
 * linear.h
 *		Softmax regression, and weighing several scores against each other.
 *
 * K components, padded to K'.  A row is a position in the inputs.
 */
#ifndef WETE_LINEAR_H
#define WETE_LINEAR_H

#include "cluster/points.h"

/* The rows of a sparse matrix, or else points. */
typedef struct wete_inputs
{
	const wete_matrix *sparse;
	wete_points dense;
} wete_inputs;

static inline size_t
wete_count_inputs(wete_inputs inputs)
{
	return inputs.sparse ? inputs.sparse->n_columns : inputs.dense.width;
}

/* What each row should come out as. */
typedef struct wete_targets
{
	const uint32_t *given; /* its component, or WETE_NONE */
	const float *guesses;  /* K' chances for each row with none */
	float guess_weight;	   /* of such a row, where a given one has 1 */
	const float *offsets;  /* NULL, or K' scores that each row has already */
} wete_targets;

typedef struct wete_learner
{
	const wete_job *job;
	wete_inputs inputs;
	size_t components;
	float rate;
	uint32_t key;
	float *table;		/* K' weights for each input */
	float *squares;		/* for each input, of its gradients so far */
	float *gradient;	/* K' */
	wete_scored *large; /* the parts of that which matter */
	uint32_t *columns;	/* 0, 1, 2 and so on */
} wete_learner;

/* linear.c */

/* All its weights start at zero. */
extern wete_learner wete_learner_create(const wete_starter *starter,
										wete_inputs inputs, size_t components);
extern void wete_learner_free(wete_learner *self);

/* Go through some rows so many times. */
extern void wete_learn(wete_learner *self, const wete_targets *targets,
					   const uint32_t *rows, size_t n, size_t epochs);

/* Writes K' scores. */
extern void wete_predict(const wete_learner *self, size_t row, float *scores);

/* mix.c */

#define WETE_MOST_MIXED 5

/* Rows that several judges have scored, none of whom has seen their targets. */
typedef struct wete_trial
{
	size_t n;
	size_t components;
	size_t judges;
	float *scores[WETE_MOST_MIXED]; /* n x K' each */
	float *targets;					/* n x K' chances */
} wete_trial;

/*
 * Replace the judges' usual weights with those that make the targets likeliest.
 * Few rows leave them near the usual ones.
 */
extern void wete_fit_mix(const wete_job *job, const wete_trial *trial,
						 float *weights);

/* The K' chances that the judges together give a row. */
extern void wete_mix_row(const wete_kernels *kernels, const wete_trial *trial,
						 const float *weights, size_t row, float *chances);

#endif
