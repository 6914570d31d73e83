/*
 * inherited.h
 *		The options that a retraining takes from its model.
 */
#ifndef WETE_INHERITED_H
#define WETE_INHERITED_H

#include "model/model.h"
#include "options/options.h"

/*
 * Releases 1.0 and 1.1 stored only the options in force.  Unset those that are
 * as they would have resolved them, so that they follow from the new rows.
 */
extern void wete_guess_asked(wete_options *options, const wete_model *old);

/* Where the options leave it open, read the rows as the old model does. */
extern void wete_keep_reading(wete_text_options *text, const wete_model *old,
							  bool language_given);

/* What a new value of an option changes.  Each takes in those before it. */
typedef enum wete_reach
{
	WETE_CHANGES_NOTHING,
	WETE_CHANGES_TERMS,	   /* which an extension changes anyway */
	WETE_CHANGES_LEARNING, /* so it relearns, unless that is forbidden */
	WETE_CHANGES_SHAPE	   /* so it cannot be extended */
} wete_reach;

extern wete_reach wete_reach_of(const wete_option *option);

#endif
