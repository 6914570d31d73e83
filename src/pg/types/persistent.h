/*
 * persistent.h
 *		The type "wete_persistent".
 */
#ifndef WETE_TYPES_PERSISTENT_H
#define WETE_TYPES_PERSISTENT_H

#include "overcomplete/persistent.h"

/* From the cache, so good until its next use. */
extern const wete_persistent *wete_persistent_arg(FunctionCallInfo fcinfo,
												  int n);

#endif
