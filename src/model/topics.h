/*
 * topics.h
 *		What a model says of its topics and words.  Both count from 0 here.
 */
#ifndef WETE_TOPICS_H
#define WETE_TOPICS_H

#include "base/best.h"
#include "model/affinity.h"
#include "text/read.h"

/* Ranks the words of one topic after another. */
typedef struct wete_ranker
{
	wete_model *model;
	const float *table; /* V x padded T: affinity, mixed for merged topics */
	uint16_t *lifted; /* V: a bit for each topic in hand that lifts the word */
	float *factor;	  /* V: what turns an affinity into a score */
	const uint32_t *next_form; /* NULL if every form of a word is listed */
	size_t n_listed;		   /* words of each topic */
	float power;			   /* 1 - relevance */
	size_t first;			   /* of the topics ranked so far, or SIZE_MAX */
	wete_best ranked[WETE_LANES];
} wete_ranker;

/*
 * A word's score is its probability in the topic, times (exp(lift) / frequency)
 * ^ (1 - relevance), scaled to sum to 1 over the vocabulary.  A lift is zero
 * but for the ten words chosen to head the topic.  Only the best form of each
 * word is listed, unless so many are asked for that the whole vocabulary is
 * meant.
 */
extern wete_ranker wete_ranker_create(wete_heap *heap, wete_model *model,
									  size_t top, float relevance);

extern void wete_set_relevance(wete_ranker *ranker, float relevance);

/* The word's lift in a topic: the mean of those in its components. */
extern float wete_lift(const wete_model *model, size_t topic, uint32_t word);

/* The top words, best first; good until the next call. */
extern const wete_best *wete_rank_words(wete_ranker *ranker, size_t topic);

/* The terms of a word or phrase: itself, if it is one as it stands. */
extern wete_terms wete_terms_of(wete_heap *heap,
								const wete_vocabulary *vocabulary,
								wete_string word);

/* The one term that it stands for, or WETE_NONE. */
extern uint32_t wete_find_term(wete_heap *heap,
							   const wete_vocabulary *vocabulary,
							   wete_string word);

/* Writes H floats. */
extern void wete_word_vector(const wete_model *model, size_t word, float *out);

extern const float *wete_topic_vector(const wete_model *model, size_t topic);
extern float wete_topic_similarity(const wete_model *model, size_t a, size_t b);

/* 0 if either vector is zero. */
extern float wete_cosine(const wete_kernels *kernels, const float *a,
						 const float *b, size_t n);

#endif
