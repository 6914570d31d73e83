/*
 * start.h
 *		The topics that a training starts from, and their landmarks.
 */
#ifndef WETE_START_H
#define WETE_START_H

#include "train/train.h"

/* The most topics that a start may choose for itself. */
extern size_t wete_most_chosen(const wete_corpus *corpus);

/*
 * In a retraining, or if the start chooses the count, there may be fewer than
 * training->topics.
 */
extern wete_start wete_first_topics(const wete_training *training,
									wete_word_table words);

/*
 * About what that allocates, in bytes; and the most that it could give the
 * model.
 */
extern size_t wete_start_memory(const wete_matrix *counts, size_t topics,
								size_t dimensions);
extern wete_space wete_largest_space(const wete_corpus *corpus,
									 const wete_options *options,
									 size_t topics);

#endif
