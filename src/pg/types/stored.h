/*
 * stored.h
 *		What the input and output of all of wete's types have in common.
 *
 * A value is an archive inside a varlena.  Its binary form is that archive,
 * and its text form a line of summary followed by the archive in base64.
 */
#ifndef WETE_STORED_H
#define WETE_STORED_H

#include "base/archive.h"

/*
 * The value is made in the current context, but must fit in the heap's budget.
 */
extern bytea *wete_store(const wete_heap *heap, const wete_format_spec *format,
						 const void *value);

/* The varlena must be detoasted. */
static inline wete_string
wete_archive_of(bytea *stored)
{
	return (wete_string){VARDATA(stored), VARSIZE(stored) - VARHDRSZ};
}

/* Verify a detoasted varlena, and fill in a value that points into it. */
extern void wete_load(const wete_format_spec *format, void *value,
					  bytea *stored);

/* Loads a value, and says what its text form shows after the format's name. */
typedef char *(*wete_summariser)(bytea *stored);

extern Datum wete_type_in(const wete_format_spec *format,
						  wete_summariser summarise, FunctionCallInfo fcinfo);
extern Datum wete_type_out(const wete_format_spec *format,
						   wete_summariser summarise, FunctionCallInfo fcinfo);
extern Datum wete_type_recv(wete_summariser summarise, FunctionCallInfo fcinfo);

/* Define a type's I/O functions.  All types share wete_sql_send(). */
#define WETE_TYPE_FUNCTIONS(prefix, format, summarise) \
	WETE_FUNCTION(prefix##_in) \
	{ \
		return wete_type_in(format, summarise, fcinfo); \
	} \
	WETE_FUNCTION(prefix##_out) \
	{ \
		return wete_type_out(format, summarise, fcinfo); \
	} \
	WETE_FUNCTION(prefix##_recv) \
	{ \
		return wete_type_recv(summarise, fcinfo); \
	} \
	extern int no_such_variable

#endif
