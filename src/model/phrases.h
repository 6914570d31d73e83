/*
 * phrases.h
 *		The phrases that a model's topics are named by.
 *
 * A phrase is a word or a few, as they stood in the training text.  Each
 * component lists those that most of its documents hold.  Such lists add up, so
 * any group of components can be named later.  Rows are counted as shares of
 * all the rows.
 */
#ifndef WETE_MODEL_PHRASES_H
#define WETE_MODEL_PHRASES_H

#include "base/archive.h"
#include "base/best.h"

/* A longer phrase is too rare to count, and too long for a name. */
#define WETE_PHRASE_WORDS 3

/*
 * For each component.  Naming passes over those that repeat each other or
 * another topic's, so it needs many more than it shows.
 */
#define WETE_LISTED_PHRASES 48

/* The characters of a name from release 1.2 on.  It fits a chart's legend. */
#define WETE_TITLE_LENGTH 40

/* Stored as it stands. */
typedef struct wete_phrase
{
	float rows; /* that hold it */

	/*
	 * Its words that are no stop words, and then WETE_NONE.  Forms of one word
	 * have one number.
	 */
	uint32_t words[WETE_PHRASE_WORDS];
} wete_phrase;

WETE_DISK_LAYOUT(wete_phrase, 16);

typedef struct wete_phrases
{
	wete_strings texts; /* none in a model of release 1.0 */
	wete_phrase *facts;
	wete_scored *listed; /* K x WETE_LISTED_PHRASES: with the component's rows
							that hold each, which may be 0 */
} wete_phrases;

#endif
