/*
 * words.h
 *		A document's words, as numbers in a sample's lexicon of forms.
 */
#ifndef WETE_SAMPLE_WORDS_H
#define WETE_SAMPLE_WORDS_H

#include "sample/sample.h"

/* A document whose words are read, but whose new forms have no numbers yet. */
typedef struct wete_draft
{
	wete_document document;
	wete_strings new_words;
	uint32_t *places;  /* of each, among the tokens */
	uint32_t *numbers; /* room for theirs */
} wete_draft;

/* A draft is for text that is too short to be thinned. */
extern bool wete_can_draft(const wete_sample *sample, const wete_body *body);

/* This only reads the sample, so many threads can do it at once. */
extern wete_draft *wete_draft_words(wete_heap *heap, const wete_sample *sample,
									wete_string text,
									const wete_document *document);
extern void wete_add_new_forms(wete_sample *sample, wete_draft *draft);

/* Fill in any document's words, which then lie in the sample's scratch space.
 */
extern void wete_read_words(wete_sample *sample, const wete_body *body,
							wete_document *document);

/* Renumber a document's forms from one lexicon to another. */
extern void wete_renumber_words(wete_heap *heap, wete_document *document,
								const wete_strings *from, wete_lexicon *to,
								uint32_t *numbers);

#endif
