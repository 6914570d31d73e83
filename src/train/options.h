/*
 * options.h
 *		What users may set for a training, and the recipe that follows.
 */
#ifndef WETE_OPTIONS_H
#define WETE_OPTIONS_H

#include "corpus/corpus.h"

#define WETE_USUAL_DIMENSIONS 100

typedef enum wete_recipe_name
{
	WETE_RECIPE_DEFAULT,
	WETE_RECIPE_PAPER
} wete_recipe_name;

/* Where word vectors come from.  The last two go on being trained. */
typedef enum wete_vector_mode
{
	WETE_VECTORS_UNSET = -1,
	WETE_VECTORS_CORPUS,
	WETE_VECTORS_BLEND,
	WETE_VECTORS_FROZEN,
	WETE_VECTORS_FINETUNE,
	WETE_VECTORS_RANDOM
} wete_vector_mode;

/* Lists of words, end to end. */
typedef struct wete_word_lists
{
	size_t n_lists;
	wete_strings words;
	uint32_t *list_of; /* each word */
} wete_word_lists;

/* Zero for a length, a rate or a size of training leaves it to the recipe. */
typedef struct wete_options
{
	int64_t seed;
	int64_t max_documents; /* 0 for all */
	wete_text_options text;
	wete_cutoffs cutoffs;
	const char *vectors; /* the host's name for the pretrained vectors */
	wete_word_lists seed_words;
	int word_vectors;
	int recipe;
	int64_t steps;
	int64_t epochs;
	int64_t batch;
	double learning_rate;
	double epsilon;
	int64_t dimensions;
	int64_t hidden;
} wete_options;

extern const wete_options wete_default_options;

/* The choices that tell the recipes of docs/method.md apart. */
typedef struct wete_recipe
{
	double encoder_rate;
	double topic_rate;
	double word_rate; /* 0 unless word vectors are trained */
	uint32_t vector_every;
	uint32_t hidden;
	uint32_t min_steps;
	uint32_t min_epochs;
	bool as_published;	/* raw counts, vectors as they come, k-means of words */
	bool flat_prior;	/* f is 1 */
	float topic_length; /* at the start; 0 leaves centres as they are */
	uint32_t em_steps;
	float relevance;
	float cohesion; /* how much words are favoured for occurring together */
} wete_recipe;

/* For checked options, with the rates scaled to any learning_rate. */
extern wete_recipe wete_recipe_for(const wete_options *options);

static inline bool
wete_needs_pretrained(int mode)
{
	return mode >= WETE_VECTORS_BLEND && mode <= WETE_VECTORS_FINETUNE;
}

/* Settle word_vectors, and raise an error for options that conflict. */
extern void wete_check_options(wete_options *options);

extern void wete_check_seed_lists(const wete_options *options, size_t topics);

/* Settle what depends on the corpus, leaving the options in force. */
extern void wete_resolve_options(wete_options *options,
								 const wete_corpus *corpus, size_t topics);

#endif
