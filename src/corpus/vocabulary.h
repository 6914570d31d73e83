/*
 * vocabulary.h
 *		Choosing the terms of a model among the candidates.
 */
#ifndef WETE_VOCABULARY_H
#define WETE_VOCABULARY_H

#include "corpus/candidates.h"

/* Zero for min_df or max_df leaves it to be chosen. */
typedef struct wete_cutoffs
{
	int64_t min_df;
	double max_df;
	int64_t max_words;

	/*
	 * Not an option: the terms of a model that is being extended, or NULL.  Its
	 * topics rest on them, so max_df does not rule them out.
	 */
	const wete_lexicon *settled;
} wete_cutoffs;

typedef struct wete_vocabulary
{
	wete_glossary glossary;
	wete_lexicon terms; /* as shown, commonest first */

	/* One of each for every term. */
	uint32_t *rows;	  /* that hold it; saturates */
	uint32_t *counts; /* of its occurrences; saturates */
	float *frequency; /* its share of the words trained on */
	float *idf;
	uint32_t *next_form; /* see text/families.h; NULL in edition 1 */
} wete_vocabulary;

/* Fill in the cut-offs left to be chosen: the usual, unless data is scant. */
extern wete_cutoffs wete_usual_cutoffs(const wete_candidates *candidates,
									   wete_cutoffs asked);

/* Leave to be chosen again those that are the usual ones for so many rows. */
extern void wete_unset_usual_cutoffs(wete_cutoffs *cutoffs, uint64_t rows);

/* Loosen a cut-off that the user did not set.  False if none can be. */
extern bool wete_relax_cutoffs(wete_cutoffs *cutoffs, wete_cutoffs asked);

/*
 * Append to the terms the candidates that pass, commonest first, and return
 * the term of each candidate, or WETE_NONE.
 */
extern uint32_t *wete_number_terms(wete_heap *heap,
								   const wete_candidates *candidates,
								   wete_cutoffs cutoffs, wete_strings *terms);

/*
 * Make the glossary and the terms, but not their statistics.  *unit_of_form
 * then gives the unit of each of the cleaned forms.
 */
extern wete_vocabulary wete_choose_terms(wete_heap *heap,
										 const wete_candidates *candidates,
										 wete_cutoffs cutoffs,
										 uint32_t **unit_of_form);

/* Raise the error that says why no term was chosen. */
extern void wete_no_terms(const wete_candidates *candidates,
						  wete_cutoffs cutoffs) __attribute__((noreturn));

#endif
