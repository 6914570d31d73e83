/*
 * cache.h
 *		The arguments that this backend has decoded: models, and options.
 */
#ifndef WETE_CACHE_H
#define WETE_CACHE_H

#include "base/archive.h"

/* A kind of argument, and how to make it ready for use. */
typedef struct wete_cacheable
{
	size_t size;	 /* of the struct that it is decoded into */
	bool is_archive; /* so its header identifies it; otherwise it is hashed */

	/*
	 * The struct starts as zeros.  The bytes and the heap last as long as it.
	 */
	void (*decode)(wete_heap *heap, void *decoded, struct varlena *bytes);

	/* If set, this is called instead, and the value is not fetched. */
	void (*open)(wete_heap *heap, void *decoded, Datum value);

	/* Optional: free whatever is quick to make again. */
	void (*shed)(void *decoded);
} wete_cacheable;

/* The same for equal values.  For an archive, it is the header. */
typedef wete_archive_header wete_identity;

/* The header of an archive, without fetching the rest. */
extern wete_identity wete_header_of(Datum value);

/* These two use the function's fn_extra, for one kind of argument. */
extern wete_identity wete_identify(const wete_cacheable *kind,
								   FmgrInfo *function, Datum value);

/* The decoded struct, which is good until the next call, for any kind. */
extern void *wete_cached(const wete_cacheable *kind, FmgrInfo *function,
						 Datum value);

extern bool wete_is_cached(const wete_cacheable *kind, FmgrInfo *function,
						   Datum value);

/* Drop the entry that was used last. */
extern void wete_forget_last(void);

/*
 * Give the entry that was used last a post, such as being a table's current
 * model, and drop any other model that held it.
 */
extern void wete_supersede(uint64 post);

#endif
