/*
 * model.h
 *		A trained model.
 *
 * V words, K components, H dimensions and D hidden units; matrices are
 * row-major.  K' and D' are K and D padded for the kernels.  A model read from
 * its stored form points into those bytes.
 *
 * Training makes a component for each topic.  Merging topics only groups their
 * components, so the new theta is exactly the sum of the old.  Users see the T
 * topics alone.
 *
 * The core numbers the topics from 0, with no gaps.  Users know each by an id,
 * which is its number plus one until some topic is retired.
 */
#ifndef WETE_MODEL_H
#define WETE_MODEL_H

#include "base/best.h"
#include "base/editions.h"
#include "corpus/vocabulary.h"
#include "model/fit.h"
#include "model/landmarks.h"
#include "model/past.h"
#include "model/phrases.h"
#include "model/teaching.h"

/* The newest edition of scoring; see base/editions.h. */
#define WETE_SCORING 2

/* Stored as it stands. */
typedef struct wete_shape
{
	uint32_t n_words;
	uint32_t n_topics;
	uint32_t n_components;
	uint32_t dimensions;
	uint32_t hidden;	 /* 0 if it has landmarks and no encoder */
	uint32_t raw_input;	 /* the encoder reads counts as they are */
	uint32_t flat_prior; /* see wete_prior() */
	uint32_t em_steps;
	uint32_t n_lifted; /* words of each component that have a lift */
	float relevance;
	char language[16];
} wete_shape;

WETE_DISK_LAYOUT(wete_shape, 56);
WETE_DISK_LAYOUT(wete_scored, 8);

/* As many as wete_topics() shows, and as coherence is measured on. */
#define WETE_LIFTED_WORDS 10

/*
 * These two are logarithms.  They are far past any real value, and keep exp()
 * of one, times a probability, within the range of a float.
 */
#define WETE_MAX_LIFT 60.0F
#define WETE_MIN_POPULARITY (-20.0F)

/* Enough to draw the curve.  It brings a wete_history to 256 bytes. */
#define WETE_LOSS_POINTS 50

/* For a coherence, which is otherwise from -1 to 1. */
#define WETE_UNMEASURED (-2.0F)

/* What training saw; stored as it stands. */
typedef struct wete_history
{
	uint64_t rows_seen;
	uint64_t rows_used;
	uint64_t documents;
	double matrix_rows;	 /* of the count matrices trained on */
	double matrix_total; /* and the sum of their counts */
	uint32_t pretrained_words;
	uint32_t n_losses;
	float losses[WETE_LOSS_POINTS]; /* each the mean over a run of steps */
	char device[8];
} wete_history;

WETE_DISK_LAYOUT(wete_history, 256);

/* What wete_model_prepare() works out from the stored data. */
typedef struct wete_derived
{
	float *share;			  /* T */
	float *mix;				  /* K: each one's part of its topic */
	float *topic_vectors;	  /* T x H */
	float *component_columns; /* H x K' */
	float *inverse_z;		  /* K' */
} wete_derived;

/*
 * The rows of the affinity table that have been computed; see affinity.h.  This
 * is the only part of a model that scoring changes.
 */
typedef struct wete_row_cache
{
	float *affinity;  /* n_rows x K' */
	uint32_t *row_of; /* V: the word's row plus one, or 0 if it has none */
	size_t n_rows;
	size_t room;	/* for rows */
	bool all_ready; /* every word has its row, and row v is word v's */
} wete_row_cache;

/* Everything up to "unknown" is stored, by format.c, and nothing after it. */
typedef struct wete_model
{
	wete_editions editions;
	wete_shape shape;
	wete_history history;
	wete_vocabulary vocabulary;

	/* Each is one string of JSON, which only the host reads. */
	wete_strings options; /* those in force */
	wete_strings asked;	  /* before any was resolved; none before release 1.2 */

	wete_half *word_vectors;  /* V x H */
	float *component_vectors; /* K x H */
	float *z;				/* K: the sum over words of prior times affinity */
	wete_half *first_layer; /* V x D' */
	float *dense;			/* see wete_dense_layers */
	float *popularity; /* K: the log of the chance of being a document's main
						  topic */

	wete_landmarks landmarks;
	wete_fit_tables fit;
	wete_phrases phrases;
	wete_teaching teaching;

	float *component_share; /* K */
	wete_scored *lifts;		/* K x n_lifted; see topics.h */
	uint32_t *topic_of;		/* K */
	float *coherence;		/* T; or WETE_UNMEASURED */
	wete_strings labels;	/* T; empty for none */
	uint32_t n_ids;			/* with those that are retired; 0 if none is */
	uint32_t *ids;			/* T, rising, from 1; or NULL likewise */
	uint32_t n_former;		/* ids before the last merge; 0 if none was made */
	uint32_t *became;		/* each of those ids now, less one; or WETE_NONE */

	/*
	 * If it was retrained: from what, and the share of each topic's rows that
	 * stayed in it.
	 */
	uint64_t parent; /* see wete_lineage() */
	float *stayed;	 /* K, by component; or NULL */
	wete_past past;

	wete_unknown_sections unknown; /* what a later release stored besides */

	/* NULL unless it was read in part, and is then good only for scoring. */
	wete_source *source;

	/* NULL unless it has just been trained: the topics of its corpus's rows. */
	const struct wete_tagging *tags;

	/* Set by wete_model_prepare(). */
	wete_heap *heap;
	const wete_kernels *kernels;
	wete_derived derived;
	wete_row_cache cache;
} wete_model;

/*
 * The encoder's small parameters, which lie end to end.  Its output is K'
 * shapes and then K' scales.
 */
typedef struct wete_dense_layers
{
	float *first_bias;	/* D' */
	float *second;		/* D' x 2K' */
	float *second_bias; /* 2K' */
} wete_dense_layers;

static inline size_t
wete_dense_size(size_t hidden, size_t topics)
{
	return wete_padded(hidden) +
		   (wete_padded(hidden) + (hidden > 0)) * 2 * wete_padded(topics);
}

static inline wete_dense_layers
wete_split_dense(float *dense, size_t hidden, size_t topics)
{
	float *second = dense + wete_padded(hidden);

	return (wete_dense_layers){
		dense, second, second + wete_padded(hidden) * 2 * wete_padded(topics)};
}

/* No stored weight is larger, which keeps every theta finite. */
#define WETE_MAX_WEIGHT 1e5F

/*
 * How likely a word is before any topic is known: its share of all the words
 * trained on, or 1 for every word under a flat prior.  It is f in
 * docs/method.md.
 */
static inline float
wete_prior(const wete_model *model, size_t word)
{
	return model->shape.flat_prior ? 1 : model->vocabulary.frequency[word];
}

static inline uint32_t
wete_id_of(const wete_model *model, size_t topic)
{
	return model->ids ? model->ids[topic] : (uint32_t) topic + 1;
}

/* The highest id ever given, which is the length of a theta. */
static inline uint32_t
wete_count_ids(const wete_model *model)
{
	return model->ids ? model->n_ids : model->shape.n_topics;
}

/* The topic that has an id, or WETE_NONE. */
extern uint32_t wete_topic_with_id(const wete_model *model, uint32_t id);

/* The topic of a category, in any case and spacing; or WETE_NONE. */
extern uint32_t wete_topic_of_category(const wete_model *model,
									   wete_string name);

/* Give the topics these ids, of so many in all.  The array may be kept. */
extern void wete_set_ids(wete_model *model, uint32_t *ids, uint32_t n_ids);

/* The same for a model and its labelled or merged copies, and for no other. */
extern uint64_t wete_lineage(const wete_model *model);

extern const wete_format_spec wete_model_format;

/* If the model was read in part, fetch and check the rows of these words. */
extern void wete_fetch_words(const wete_model *model, wete_sparse counts,
							 bool for_fit);

/*
 * Build what scoring needs and the stored form leaves out.  The heap must last
 * as long as the model, which goes on allocating from it.
 */
extern void wete_model_prepare(wete_heap *heap, wete_model *model,
							   const wete_kernels *kernels);

/* Derive share, mix and topic_vectors again, after their sources changed. */
extern void wete_group_components(wete_heap *heap, wete_model *model);

#endif
