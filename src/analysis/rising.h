/*
 * rising.h
 *		Which words are in more rows than an old model would expect.
 */
#ifndef WETE_RISING_H
#define WETE_RISING_H

#include "model/model.h"

typedef struct wete_rise
{
	uint32_t rows_before; /* 0 if the old model does not have the word */
	float ratio;		  /* of its rows to those expected */
	float surprise;		  /* the excess, in standard deviations */
	float usual;		  /* the share of the rows expected */
	bool is_stranger;	  /* so few are expected that it could not be a term */
} wete_rise;

/* Row v lists the old terms that new term v is read as. */
extern wete_matrix wete_translate_terms(wete_heap *heap,
										const wete_vocabulary *old,
										const wete_vocabulary *now);

/*
 * One for each new term.  The cutoffs are the old model's, and the rows are
 * those that the new vocabulary was counted in.  A word is expected as often
 * as in the old model's rows, or if since_learnt, as in its wete_past.usual.
 */
extern wete_rise *wete_measure_rises(wete_heap *heap, const wete_model *old,
									 wete_cutoffs cutoffs, bool since_learnt,
									 const wete_vocabulary *now, double rows,
									 const wete_matrix *translation);

#endif
