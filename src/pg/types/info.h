/*
 * info.h
 *		The JSON that describes a model of any type.  Open it, append members,
 *		and close it.
 */
#ifndef WETE_INFO_H
#define WETE_INFO_H

#include "base/editions.h"

extern StringInfo wete_open_info(const wete_format_spec *format,
								 const void *value, uint64 rows_seen,
								 uint64 rows_used);
extern void wete_append_floats(StringInfo json, const char *key,
							   const float *values, size_t n);

/* Nothing is appended for a model of release 1.0, which records none. */
extern void wete_append_editions(StringInfo json, wete_editions editions);

extern Datum wete_close_info(StringInfo json, const wete_strings *options);

#endif
