/*
 * past.h
 *		What a model remembers, so that a retraining can leave it as it is.
 *
 * A retraining compares the rows with these records, and not with the model's
 * last version.  So it sees a change that came a little at a time.
 */
#ifndef WETE_PAST_H
#define WETE_PAST_H

#include "base/archive.h"
#include "base/best.h"

/* Enough that a topic has not drifted when a word or two go out of use. */
#define WETE_MARKERS 16

/* A topic has drifted if less than this share of its rows stay in it. */
#define WETE_STAYING 0.7F

#define WETE_CHOSEN UINT32_MAX

/* Stored as it stands.  All zeros in a model from before release 1.2. */
typedef struct wete_age
{
	uint64_t digest; /* of the rows; see wete_corpus */

	/* When the word vectors were made. */
	uint64_t rows;
	uint32_t documents; /* or fewer, if it has since been extended on fewer */
	uint32_t dimensions;

	uint32_t retrainings; /* since the first training */
	uint32_t topics; /* that it was asked for, WETE_CHOSEN, or 0 if not known */
} wete_age;

WETE_DISK_LAYOUT(wete_age, 32);

/* A component as it was when its topic was named.  Stored as it stands. */
typedef struct wete_portrait
{
	uint32_t drifted_at; /* the last retraining that found drift, or 0 */
	float size;			 /* as in wete_fit_tables */

	/*
	 * Its most telling words, each with its part of the component's words.  One
	 * that has left the model is WETE_NONE.
	 */
	wete_scored markers[WETE_MARKERS];
} wete_portrait;

WETE_DISK_LAYOUT(wete_portrait, 136);

typedef struct wete_past
{
	wete_age age;

	/*
	 * K each, or none: a topic's name is at its first component, with the
	 * number of components that it then had.  So a merge ends that name.
	 */
	wete_strings names;
	uint32_t *named_parts;

	/* Both are NULL if the model is as its records would be. */
	float *usual; /* V: the share of the rows that its topics account for */
	wete_portrait *portraits; /* K */
} wete_past;

extern void wete_transfer_past(wete_archive *archive, wete_past *self,
							   size_t words, size_t components);

#endif
