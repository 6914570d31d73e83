/*
 * lone.h
 *		The words of one document, with no model and no corpus.
 */
#ifndef WETE_LONE_H
#define WETE_LONE_H

#include "text/rules.h"

/*
 * Options for reading one document after another.  The keys of the user's stop
 * words depend on each document's language, so they are made as needed, once.
 */
typedef struct wete_lone_reader
{
	wete_heap *heap;
	wete_text_options options;
	wete_reading reading;
	wete_rules *stop_words[2][WETE_MAX_LANGUAGES]; /* by ready_made, language */
} wete_lone_reader;

extern wete_lone_reader
wete_lone_reader_create(wete_heap *heap, const wete_text_options *options);

/*
 * The keys of a document's words, in order, less its stop words.  With no
 * corpus no compound is common, so each gives its parts unless it is to be
 * kept.
 */
extern wete_strings wete_keys_of(wete_heap *heap, wete_lone_reader *reader,
								 const wete_body *body);

#endif
