/*
 * stored.h
 *		What all of wete's types have in common: input, output and the cache.
 */
#ifndef WETE_STORED_H
#define WETE_STORED_H

typedef struct wete_type
{
	const wete_format_spec *format;
	size_t size; /* of a struct that starts with what the format reads */

	/* What its text form says of a value, after the format's name. */
	char *(*summarise)(const void *value);

	/* Optional: fill in what the format needs before it can read. */
	void (*start)(void *value);

	/* For a type that is cached: make a value that was read ready for use. */
	void (*prepare)(wete_heap *heap, void *value, const wete_kernels *kernels);
} wete_type;

extern Datum wete_type_in(const wete_type *type, FunctionCallInfo fcinfo);
extern Datum wete_type_out(const wete_type *type, FunctionCallInfo fcinfo);
extern Datum wete_type_recv(const wete_type *type, FunctionCallInfo fcinfo);

/* Define a type's I/O functions.  All types share wete_sql_send(). */
#define WETE_TYPE_FUNCTIONS(prefix, type) \
	WETE_FUNCTION(prefix##_in) \
	{ \
		return wete_type_in(type, fcinfo); \
	} \
	WETE_FUNCTION(prefix##_out) \
	{ \
		return wete_type_out(type, fcinfo); \
	} \
	WETE_FUNCTION(prefix##_recv) \
	{ \
		return wete_type_recv(type, fcinfo); \
	} \
	extern int no_such_variable

/* cache.c: good until the next call, for any type.  It uses fn_extra. */
extern void *wete_cached_arg(const wete_type *type, FunctionCallInfo fcinfo,
							 int n);

/* info.c: a description in JSON.  Open it, append members, and close it. */
extern StringInfo wete_open_info(const wete_format_spec *format,
								 const void *value, uint64 rows_seen,
								 uint64 rows_used);
extern void wete_append_floats(StringInfo json, const char *key,
							   const float *values, size_t n);
extern Datum wete_close_info(StringInfo json, const wete_strings *options);

#endif
