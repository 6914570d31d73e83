/*
 * progress.h
 *		Telling how far a training is.  The core calls wete_progress().
 */
#ifndef WETE_PROGRESS_H
#define WETE_PROGRESS_H

/* Progress shows until the context goes, or the last of several. */
extern void wete_begin_progress(MemoryContext context);

#endif
