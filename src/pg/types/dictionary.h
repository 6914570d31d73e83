/*
 * dictionary.h
 *		The type "wete_dictionary".
 */
#ifndef WETE_TYPES_DICTIONARY_H
#define WETE_TYPES_DICTIONARY_H

#include "overcomplete/dictionary.h"

/* From the cache, so good until its next use. */
extern const wete_dictionary *wete_dictionary_arg(FunctionCallInfo fcinfo,
												  int n);

#endif
