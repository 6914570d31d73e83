/*
 * cache.h
 *		The stored values that this backend has decoded.
 */
#ifndef WETE_CACHE_H
#define WETE_CACHE_H

/* How one type is decoded. */
typedef struct wete_cached_type
{
	const wete_format_spec *format;
	size_t size; /* of a struct that starts with what the format reads */

	/* Make a value that has been read ready for use. */
	void (*prepare)(wete_heap *heap, void *value, const wete_kernels *kernels);
} wete_cached_type;

/* Good until the next call, for any type.  Uses the function's fn_extra. */
extern void *wete_cached_arg(const wete_cached_type *type,
							 FunctionCallInfo fcinfo, int n);

#endif
