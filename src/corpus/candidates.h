/*
 * candidates.h
 *		Every term that a sample could put in a vocabulary, before cut-offs.
 */
#ifndef WETE_CANDIDATES_H
#define WETE_CANDIDATES_H

#include "clean/clean.h"

typedef struct wete_usage
{
	uint64_t rows;		/* that hold the term, with every copy */
	uint64_t documents; /* or passages that hold it, with copies damped */
	uint64_t count;		/* of occurrences, with copies damped */
	size_t last;		/* the document in which it was last counted */
} wete_usage;

/* The candidates are the keys, in their order, and then the phrases. */
typedef struct wete_candidates
{
	const wete_cleaned *cleaned;
	wete_lexicon keys;
	uint32_t *key_of_form; /* WETE_NONE for a stop word */
	uint64_t *form_counts;
	wete_glossary glossary; /* of phrases alone */

	wete_strings names; /* how each candidate is shown */
	wete_usage *usage;
	bool *kept;		  /* by keep_words */
	wete_usage total; /* over the documents that hold any candidate */
} wete_candidates;

extern wete_candidates *wete_find_candidates(wete_heap *heap,
											 const wete_cleaned *cleaned,
											 bool phrases);
extern void wete_free_candidates(wete_heap *heap, wete_candidates *candidates);

/* Add the phrases to candidates that have only their keys so far. */
extern void wete_find_phrases(wete_heap *heap, wete_candidates *candidates);

/* One of the cleaned sample's forms, as it is shown. */
static inline wete_string
wete_spelling_at(const wete_cleaned *cleaned, size_t form,
				 wete_word_buffer buffer)
{
	return wete_spelling(&cleaned->rules, wete_string_at(cleaned->forms, form),
						 buffer);
}

/* Pass each of a document's terms to a sink. */
static inline void
wete_pass_terms(const wete_document *document, const uint32_t *unit_of_form,
				const wete_glossary *glossary, wete_term_sink sink, void *arg)
{
	wete_term_stream stream = {glossary, sink, arg, WETE_NONE};
	bool has_phrases = glossary->phrases.keys.strings.count > 0;

	wete_check_interrupts();
	for (uint32_t i = 0; i < document->length; i++)
	{
		uint32_t unit = unit_of_form[WETE_FORM(document->tokens[i])];

		if (has_phrases)
			wete_push_unit(&stream, unit, document->tokens[i] & WETE_ADJACENT);
		else if (unit < glossary->n_terms)
			sink(arg, unit);
	}
	wete_push_unit(&stream, WETE_NONE, false);
}

#endif
