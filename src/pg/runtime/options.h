/*
 * options.h
 *		Options as jsonb, read and written by the table in src/options.
 */
#ifndef WETE_PG_OPTIONS_H
#define WETE_PG_OPTIONS_H

#include "options/options.h"

/* Overwrite the options that the JSON gives values for. */
extern void wete_read_options(wete_heap *heap, wete_call call, Jsonb *json,
							  wete_options *options);

/* A call's options as one string of JSON, less those that are not set. */
extern wete_strings wete_write_options(wete_heap *heap, wete_call call,
									   const wete_options *options);

/* Between jsonb and the one string of JSON that a stored value holds. */
extern Jsonb *wete_parse_json(const wete_strings *json);
extern wete_strings wete_print_json(wete_heap *heap, Jsonb *json);

/* Raise an error unless options are an object. */
extern void wete_require_object(Jsonb *json);

/* The value of a key, or NULL if the JSON lacks it or is no object. */
extern JsonbValue *wete_member(Jsonb *json, const char *key);

/* The number that the key of an object spells, or -1. */
extern int32 wete_id_in_key(const JsonbValue *key);

/* An options argument, not detoasted.  If it is NULL or absent, this is {}. */
extern Datum wete_options_datum(FunctionCallInfo fcinfo, int n);

#endif
