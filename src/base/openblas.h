/*
 * openblas.h
 *		Loading OpenBLAS, and sharing it with the rest of the process.
 */
#ifndef WETE_OPENBLAS_H
#define WETE_OPENBLAS_H

#include <stddef.h>

/* Load the library if need be, and map its buffers for so many threads. */
extern void wete_openblas_prepare(size_t threads);

/* The address of one of its functions; an error if it has none of that name. */
extern void *wete_openblas_symbol(const char *name);

/* These two bracket each call, which then runs on the calling thread alone. */
extern void wete_openblas_enter(void);
extern void wete_openblas_leave(void);

#endif
