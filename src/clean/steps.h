/*
 * steps.h
 *		What cleaning learns, for each step of reading a row.
 */
#ifndef WETE_CLEAN_STEPS_H
#define WETE_CLEAN_STEPS_H

#include "clean/clean.h"
#include "text/sequence.h"

/*
 * For a step that changes the row in place.  Its new length must be put back.
 */
static inline wete_sequence
wete_row_at(const wete_cleaned *self, size_t d)
{
	const wete_document *row = &self->rows[d];

	wete_check_interrupts();
	return (wete_sequence){
		.n = row->length,
		.tokens = row->tokens,
		.marks = self->marks[d],
		.roles = row->layout.n > 0 ? self->roles + (row->tokens - self->tokens)
								   : NULL};
}

/* A set of roles has a bit for each. */
#define WETE_ROLE_BIT(role) ((uint32_t) 1 << (role))
#define WETE_ANY_ROLE UINT32_MAX
#define WETE_UNQUOTED (WETE_ROLE_BIT(WETE_QUOTED) - 1)

/* What a row's writer wrote, as opposed to quoted or pasted. */
#define WETE_OWN_ROLES (WETE_ROLE_BIT(WETE_PASTED) - 1)

static inline bool
wete_has_role(const wete_sequence *row, size_t i, uint32_t roles)
{
	return roles >> (row->roles ? row->roles[i] : WETE_PROSE) & 1;
}

static inline wete_traits *
wete_traits_at(const wete_cleaned *self, uint32_t token)
{
	assert(WETE_FORM(token) < self->forms->count);
	return &self->glossary.traits[WETE_FORM(token)];
}

/* rows.c */

/*
 * Copy the sample's rows as spellings, in an order that only their words
 * decide.
 */
extern void wete_copy_rows(wete_heap *heap, wete_cleaned *self);

/* Give traits to the spellings from this one on. */
extern void wete_describe_spellings(wete_heap *heap, wete_cleaned *self,
									size_t first);

/*
 * How many of the first n rows hold each spelling in one of these roles. Copies
 * are not counted.
 */
extern uint32_t *wete_count_holders(wete_heap *heap, const wete_cleaned *self,
									size_t n, uint32_t roles);

typedef struct wete_tally
{
	uint64_t rows;
	size_t last_row; /* plus one */
} wete_tally;

/* Count row d as so many rows.  Returns the new count, or 0 if it had been. */
static inline uint64_t
wete_tally_row(wete_tally *seen, size_t d, uint64_t copies)
{
	if (seen->last_row == d + 1)
		return 0;
	seen->last_row = d + 1;
	return seen->rows += copies;
}

extern size_t wete_longest_row(const wete_cleaned *self);

/* languages.c: add to the rules' stop lists those that whole rows are in */
extern void wete_find_further_languages(wete_heap *heap, wete_cleaned *self);

/* compounds.c */
extern void wete_learn_compounds(wete_heap *heap, wete_cleaned *self,
								 uint64_t min_df);

/* Learn which pairs of Chinese words are one. */
extern void wete_learn_joins(wete_heap *heap, wete_cleaned *self);

/* Boilerplate is learnt from the first rows, which are a fair sample. */
typedef struct wete_survey
{
	size_t n_rows;
	size_t n_tokens;

	/*
	 * The rows that a long repeat needs, and a short one, which could be a
	 * phrase.
	 */
	uint32_t for_long;
	uint32_t for_short;
} wete_survey;

/* repeats.c */
extern wete_survey wete_survey_rows(const wete_cleaned *self);
extern void wete_learn_repeats(wete_heap *heap, wete_cleaned *self,
							   const wete_survey *survey);
extern void wete_add_repeat(wete_heap *heap, wete_cleaned *self,
							wete_repeat kind, const uint32_t *tokens, size_t n);

/* roles.c */
extern void wete_learn_formalities(wete_heap *heap, wete_cleaned *self);
extern void wete_learn_borrowed(wete_heap *heap, wete_cleaned *self);
extern void wete_count_quotes_once(wete_heap *heap, wete_cleaned *self);

/* labels.c: for edition 2 alone */
extern void wete_learn_labels(wete_heap *heap, wete_cleaned *self,
							  const wete_survey *survey);

/* listing.c: what the steps take out of the rows, for wete_boilerplate() */
typedef struct wete_listing
{
	wete_heap heap;
	wete_lexicon entries;
	wete_tally *tallies;
} wete_listing;

/* The entries for a row's covered words. */
extern wete_strings *wete_list_row(wete_heap *heap, const wete_strings *forms,
								   const wete_sequence *row);
extern void wete_tally_entries(wete_listing *listing,
							   const wete_strings *entries, size_t row,
							   uint64_t copies);
extern void wete_keep_listing(wete_heap *heap, wete_listing *listing,
							  wete_reading *reading);

/* languages.c: learn each language's share, and which words belong to it */
extern void wete_learn_languages(wete_heap *heap, wete_cleaned *self);

/* passages.c */

/* The size of passage that suits the rows; 0 if they are short. */
extern uint32_t wete_choose_passage(wete_heap *heap, const wete_cleaned *self);

/* Make the documents, and close up the places of the stop words. */
extern void wete_cut_passages(wete_heap *heap, wete_cleaned *self);

#endif
