/*
 * fit.h
 *		How well a document fits a model, against ordinary ones of its length.
 *
 * The raw score is how likely a document's words are under their best
 * component, by plain counts of the training documents.  With an embedding, its
 * nearness to a landmark is added.  Counts are used because a training document
 * can be taken out of them exactly.  Scored so, the training documents show how
 * new ones of the same kind will score, and the quantiles of those scores turn
 * a raw one into a share.
 */
#ifndef WETE_FIT_H
#define WETE_FIT_H

#include "base/archive.h"
#include "base/matrix.h"

/*
 * A word that many more components use tells little of any.  With this many,
 * its entry is half a cache line.  These three sizes are part of the format.
 */
#define WETE_USES 8

/* The 6,000 documents of a calibration then give each percentile seven. */
#define WETE_FIT_BINS 8

/* Every percentile, and both ends. */
#define WETE_QUANTILES 101

/*
 * The components that use a word most, and how many of their documents hold it.
 */
typedef struct wete_word_uses
{
	uint16_t component[WETE_USES];
	uint16_t documents[WETE_USES];
} wete_word_uses;

static inline bool
wete_uses_are_valid(const wete_word_uses *uses, size_t components)
{
	bool valid = true;

	for (size_t j = 0; j < WETE_USES; j++)
		valid &= uses->component[j] < components;
	return valid;
}

/* The raw scores of ordinary documents, in bins by length. */
typedef struct wete_calibration
{
	uint32_t n_bins;
	float longest[WETE_FIT_BINS];
	float quantiles[WETE_FIT_BINS][WETE_QUANTILES];
} wete_calibration;

WETE_DISK_LAYOUT(wete_word_uses, 32);
WETE_DISK_LAYOUT(wete_calibration, 3268);

typedef struct wete_fit_tables
{
	wete_word_uses *uses; /* V; NULL in a model of release 1.0 */
	float *
		sizes; /* K: the distinct words of each component's documents, summed */
	wete_calibration *calibrations; /* for text alone, and with an embedding */
} wete_fit_tables;

/* The part of a component's words that are this one, as far as that is kept. */
static inline float
wete_use_of(const wete_fit_tables *self, uint32_t word, size_t component)
{
	const wete_word_uses *uses = &self->uses[word];

	for (size_t j = 0; j < WETE_USES && uses->documents[j] > 0; j++)
		if (uses->component[j] == component)
			return WETE_MIN((float) uses->documents[j] / self->sizes[component],
							1);
	return 0;
}

/* What is known of one document. */
typedef struct wete_fit_evidence
{
	wete_sparse counts;
	float unknown;	 /* words */
	float closeness; /* the cosine of its nearest landmark; NAN with no
						embedding */

	/*
	 * For a training document: the component that it was counted in, and
	 * min_df.  That is 0 for any other.
	 */
	uint32_t own;
	uint32_t min_df;
} wete_fit_evidence;

struct wete_model;

/* The scratch space is a float for each component. */
extern float wete_raw_fit(const struct wete_model *model,
						  const wete_fit_evidence *evidence, float *scratch,
						  float *length);

/* The share of ordinary documents that score lower. */
extern float wete_calibrated_fit(const struct wete_model *model,
								 const wete_fit_evidence *evidence,
								 float *scratch);

extern void wete_transfer_fit(wete_archive *archive, wete_fit_tables *self,
							  size_t words, size_t components);

#endif
