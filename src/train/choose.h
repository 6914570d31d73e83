/*
 * choose.h
 *		Trying several numbers of topics on one corpus.
 */
#ifndef WETE_CHOOSE_H
#define WETE_CHOOSE_H

#include "analysis/evaluate.h"
#include "train/train.h"

typedef struct wete_candidate
{
	size_t topics;
	wete_scores scores;
} wete_candidate;

/* Gives the back end for a training that lacks only that. */
typedef const wete_backend *(*wete_backend_chooser)(
	const wete_training *training);

/*
 * Train with each number of topics on most of the corpus, and fill in its
 * scores on the rest.  Returns the position of the best.  The training's own
 * number of topics is the largest of them.  This settles its options, which it
 * points to.
 */
extern size_t wete_choose_topics(wete_training training, wete_options *options,
								 wete_backend_chooser choose_backend,
								 wete_candidate *candidates, size_t n);

#endif
