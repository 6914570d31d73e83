/*
 * train.h
 *		From a corpus to a model.
 */
#ifndef WETE_TRAIN_H
#define WETE_TRAIN_H

#include "corpus/embed.h"
#include "inherit/inherit.h"
#include "model/model.h"
#include "teach/teach.h"
#include "train/seeds.h"

typedef struct wete_training
{
	const wete_job *job;
	const wete_backend *backend;
	const wete_corpus *corpus;
	const wete_options *options;	   /* after wete_resolve_options() */
	const wete_pretrained *pretrained; /* NULL unless the options need it */
	const wete_encoder *encoder;	   /* NULL for none */
	size_t topics;
	bool chooses_count;			  /* so that is only the most */
	const wete_word_table *words; /* NULL, or word vectors made already */
	const wete_seeds *seeds;	  /* NULL for none */
	const wete_inheritance *inheritance; /* NULL, unless this is a retraining */
	wete_course *course; /* set by wete_train(), or by a retraining */
} wete_training;

static inline wete_starter
wete_starter_of(const wete_training *training, wete_word_table words)
{
	return (wete_starter){training->job, training->backend->algebra,
						  training->corpus, training->options, words};
}

/* Have the encoder, if there is one, give the corpus its embeddings. */
static inline void
wete_embed_rows(wete_training *training)
{
	if (training->encoder != NULL)
		training->corpus = wete_embed_corpus(
			training->job, training->encoder, training->corpus,
			(size_t) training->options->encoder_tokens);
}

/* The model points into the corpus.  The host gives it its options. */
extern wete_model *wete_train(const wete_training *training);

/* The same, and tell how it started. */
extern wete_model *wete_train_from(const wete_training *training,
								   wete_start *start);

/*
 * The sizes and rates of a training, less the inputs that take time to make.
 * This raises an error if the training would pass a limit.
 */
extern wete_problem wete_pose_problem(const wete_training *training);

#endif
