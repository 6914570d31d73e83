/*
 * recipe.h
 *		The choices of a training that follow from its options and its corpus.
 */
#ifndef WETE_RECIPE_H
#define WETE_RECIPE_H

#include "options/options.h"

/* As in the paper, which uses GloVe vectors of this size. */
#define WETE_USUAL_DIMENSIONS 100

/* The settings of one trainer.  recipe.c names them, and has a row for each. */
typedef struct wete_recipe
{
	double encoder_rate;
	double topic_rate;
	double word_rate;	   /* 0 unless word vectors are trained */
	uint32_t vector_every; /* steps between updates of the vectors */

	/*
	 * Topics that go on moving lose coherence.  If this is set, steps beyond
	 * min_steps give each update of them more evidence, and not more updates.
	 */
	bool fixed_moves;
	uint32_t hidden; /* units of the encoder; 0 for none */
	uint32_t min_steps;
	uint32_t min_epochs;
	bool as_published;	/* raw counts, vectors as they come, k-means of words */
	bool flat_prior;	/* every word counts as equally frequent */
	bool landmarks;		/* they need word vectors that stay as they are */
	float topic_length; /* of each first topic vector; 0 keeps its own */
	uint32_t em_steps;
	float relevance;
	float cohesion; /* how much words are favoured for occurring together */
} wete_recipe;

/* For checked options, with the rates scaled to any learning_rate. */
extern wete_recipe wete_recipe_for(const wete_options *options);

/* Settle what depends on the corpus, leaving the options in force. */
extern void wete_resolve_options(wete_options *options,
								 const wete_corpus *corpus, size_t topics);

#endif
