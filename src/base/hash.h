/*
 * hash.h
 *		xxHash, inlined so that hashing a short word costs no call.
 */
#ifndef WETE_HASH_H
#define WETE_HASH_H

#define XXH_INLINE_ALL
#include <xxhash.h>

#endif
