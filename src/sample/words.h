/*
 * words.h
 *		A document's words, as numbers in a sample's lexicon of forms.
 */
#ifndef WETE_SAMPLE_WORDS_H
#define WETE_SAMPLE_WORDS_H

#include "sample/sample.h"

/* Fill in a document's words, which then lie in the sample's scratch space. */
extern void wete_read_words(wete_sample *sample, const wete_body *body,
							wete_document *document);

/* Renumber a document's forms from one lexicon to another. */
extern void wete_renumber_words(wete_heap *heap, wete_document *document,
								const wete_strings *from, wete_lexicon *to,
								uint32_t *numbers);

#endif
