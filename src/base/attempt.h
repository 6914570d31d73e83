/*
 * attempt.h
 *		Running code that allocates and raises errors, on any thread.
 *
 * Only one thread may call the host.  So an attempt allocates from a heap that
 * is a fixed space, and it is given up where it would raise an error, as it
 * does when that space runs out.  The caller then does the same work in the
 * ordinary way, and any real error is raised there.
 */
#ifndef WETE_ATTEMPT_H
#define WETE_ATTEMPT_H

#include "base/host.h"

/* Returns false if the work was given up.  It is not interrupted. */
extern bool wete_attempt_work(void (*work)(void *), void *arg);

/* Is this thread in an attempt? */
extern bool wete_is_attempting(void);

#endif
