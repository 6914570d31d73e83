/*
 * arguments.h
 *		Reading and checking the arguments that many functions take.
 */
#ifndef WETE_ARGUMENTS_H
#define WETE_ARGUMENTS_H

#include "sample/vector.h"
#include "tokeniser/tokenise.h"

/* A number that is given as an argument, and runs from 1 up. */
typedef struct wete_size_spec
{
	const char *name;
	int32 most;
	bool is_optional; /* NULL is taken, as 0 */
} wete_size_spec;

extern const wete_size_spec wete_number_of_topics;

extern int32 wete_check_size(const wete_size_spec *spec, Datum value,
							 bool is_null);

/*
 * A value, fetched and decompressed into the current context if need be.  Any
 * such copy is charged to the heap, before it is made.
 */
extern void *wete_detoast(wete_heap *heap, Datum value);

/* The same, but always a copy. */
extern void *wete_detoast_copy(wete_heap *heap, Datum value);

/* The fields of the composite type wete_doc. */
enum
{
	WETE_DOC_BODY,
	WETE_DOC_EMBEDDING,
	WETE_DOC_ID,
	WETE_DOC_AT,
	WETE_DOC_CLASS,
	WETE_DOC_FIELDS
};

typedef struct wete_doc
{
	Datum values[WETE_DOC_FIELDS];
	bool nulls[WETE_DOC_FIELDS];
} wete_doc;

extern wete_doc wete_doc_arg(wete_heap *heap, FunctionCallInfo fcinfo, int n);
extern wete_body wete_body_of(wete_heap *heap, const wete_doc *doc);

/* One C function serves the text, text[] and wete_doc forms of an SQL one. */
typedef enum wete_body_form
{
	WETE_BODY_TEXT,
	WETE_BODY_TOKENS,
	WETE_BODY_DOC
} wete_body_form;

/* Raises an error if the type is another, or cannot be known. */
extern wete_body_form wete_form_of_arg(FunctionCallInfo fcinfo, int n);

/* A document, in any form.  NULL and empty tokens are skipped. */
extern wete_body wete_body_arg(wete_heap *heap, FunctionCallInfo fcinfo, int n);

extern wete_vector wete_vector_arg(wete_heap *heap, FunctionCallInfo fcinfo,
								   int n);

/* How many results are wanted.  As with LIMIT, NULL asks for all. */
extern size_t wete_top_arg(FunctionCallInfo fcinfo, int n);

#endif
