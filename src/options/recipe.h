/*
 * recipe.h
 *		The choices of a training that follow from its options and its corpus.
 */
#ifndef WETE_RECIPE_H
#define WETE_RECIPE_H

#include "options/options.h"

#define WETE_USUAL_DIMENSIONS 100

/* The choices that tell the recipes of docs/method.md apart. */
typedef struct wete_recipe
{
	double encoder_rate;
	double topic_rate;
	double word_rate;	   /* 0 unless word vectors are trained */
	uint32_t vector_every; /* steps between updates of the vectors */
	uint32_t hidden;
	uint32_t min_steps;
	uint32_t min_epochs;
	bool as_published;	/* raw counts, vectors as they come, k-means of words */
	bool flat_prior;	/* every word counts as equally frequent: f is 1 in
						   docs/method.md */
	float topic_length; /* of each first topic vector; 0 keeps its own */
	bool landmarks;		/* they need word vectors that stay as they are */
	uint32_t em_steps;
	float relevance;
	float cohesion; /* how much words are favoured for occurring together */
} wete_recipe;

/* For checked options, with the rates scaled to any learning_rate. */
extern wete_recipe wete_recipe_for(const wete_options *options);

/* Settle what depends on the corpus, leaving the options in force. */
extern void wete_resolve_options(wete_options *options,
								 const wete_corpus *corpus, size_t topics);

/*
 * Unset again those that are as that would have left them, for a corpus of
 * these sizes.
 */
extern void wete_unresolve_options(wete_options *options, size_t rows,
								   size_t documents, size_t topics);

#endif
