/*
 * coherence.h
 *		How often each topic's top words are found in one document.
 */
#ifndef WETE_COHERENCE_H
#define WETE_COHERENCE_H

#include "model/topics.h"

/* The usual number in the literature, and what wete_topics() shows. */
#define WETE_COHERENCE_WORDS 10

/* The top words of a model's topics, indexed by word. */
typedef struct wete_top_index
{
	size_t n_topics;
	size_t top;
	wete_best *words;	 /* of each topic */
	wete_matrix by_term; /* terms by topics; a value is the term's rank */

	/* For the document in hand: a bit for each rank met, and the topics met. */
	uint64_t *met;
	uint32_t *touched;
} wete_top_index;

/* In how many documents each pair of a topic's top words was found. */
typedef struct wete_coherence
{
	size_t n_topics;
	size_t top;
	uint64_t n_documents;
	uint64_t *shared; /* topics x top x top, below and on the diagonal */
} wete_coherence;

/* For this many words of each topic: at most 64, and those that are ranked. */
extern wete_top_index wete_index_top_words(wete_heap *heap, wete_ranker *ranker,
										   size_t top);

/* The same, from each topic's words in order.  The index points to them. */
extern wete_top_index wete_index_words(wete_heap *heap, const wete_model *model,
									   wete_best *words, size_t top);

extern wete_coherence wete_coherence_create(wete_heap *heap, size_t n_topics,
											size_t top);
extern void wete_coherence_add(wete_coherence *self,
							   const wete_top_index *index,
							   wete_sparse document);

/* The counts for the first n of some documents, by all the job's threads. */
extern wete_coherence wete_count_pairs(const wete_job *job,
									   const wete_top_index *index,
									   const wete_matrix *documents, size_t n);

/* The NPMI of the words of two ranks, a > b. */
extern double wete_pair_coherence(const wete_coherence *self, size_t topic,
								  size_t a, size_t b);

/*
 * The mean normalised pointwise mutual information of the pairs of a topic's
 * top words, from -1 for words never seen together to 1 for never apart.
 */
extern float wete_topic_coherence(const wete_coherence *self, size_t topic);

#endif
