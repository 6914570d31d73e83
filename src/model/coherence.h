/*
 * coherence.h
 *		How often each topic's top words are found in one document.
 */
#ifndef WETE_COHERENCE_H
#define WETE_COHERENCE_H

#include "model/model.h"

#define WETE_COHERENCE_WORDS 10

typedef struct wete_coherence wete_coherence;

/* For this many top words of each topic, at most 64. */
extern wete_coherence *wete_coherence_create(wete_heap *heap, wete_model *model,
											 size_t top);

extern const wete_best *wete_coherence_words(const wete_coherence *self,
											 size_t topic);

extern void wete_coherence_add(wete_coherence *self, wete_sparse document);

/* The NPMI of the words of two ranks, a > b. */
extern double wete_pair_coherence(wete_coherence *self, size_t topic, size_t a,
								  size_t b);

/*
 * The mean normalised pointwise mutual information of the pairs of a topic's
 * top words, from -1 for words never seen together to 1 for never apart.
 */
extern float wete_topic_coherence(wete_coherence *self, size_t topic);

#endif
