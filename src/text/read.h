/*
 * read.h
 *		From a document to a model's terms, by the model's own edition.
 */
#ifndef WETE_READ_H
#define WETE_READ_H

#include "text/glossary.h"

/*
 * Words in a long paragraph.  No larger size of passage is chosen, and a model
 * that has no size shows passages of this one.
 */
#define WETE_USUAL_PASSAGE 150

/* The first words of a row, stop words and all, by wete_word_cue(). */
typedef struct wete_opening
{
	size_t n;
	uint32_t words[WETE_CUE_WORDS];
} wete_opening;

/* Give the sink each term of a document, in order. */
extern void wete_read_terms(wete_heap *heap, const wete_glossary *glossary,
							const wete_body *body, wete_term_sink sink,
							void *arg);

typedef struct wete_terms
{
	wete_heap *heap;
	size_t n;
	uint32_t *items;
} wete_terms;

/* The same as a list, which the caller may free. */
extern wete_terms wete_list_terms(wete_heap *heap,
								  const wete_glossary *glossary,
								  const wete_body *body);

/*
 * As wete_read_terms(), and call the second function after each of the model's
 * passages. It is told if that is the only one, and how many of its words are
 * unknown. Unless the opening is NULL, it is filled in before either is called.
 * Returns false for a text that says nothing, such as a non-answer.  Editions
 * before 3 know no such texts.
 */
extern bool wete_read_passages(wete_heap *heap, const wete_glossary *glossary,
							   const wete_body *body, wete_term_sink sink,
							   void (*end_passage)(void *arg, bool whole,
												   size_t unknown),
							   wete_opening *opening, void *arg);

/*
 * Where the passages start: offsets in the text, or positions among ready-made
 * tokens.  The first is 0, and the document's length follows the last.
 */
extern size_t *wete_passage_starts(wete_heap *heap,
								   const wete_glossary *glossary,
								   const wete_body *body, size_t *n);

#endif
