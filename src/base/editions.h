/*
 * editions.h
 *		Which rules a model reads and scores text by.
 *
 * A stored model must give the same answers for ever, yet the tokeniser and
 * the scoring should improve.  So each change to either is a new edition, the
 * code of the older ones stays, and a model records the two that it was
 * trained with.  Release 1.0 had the first of each, and recorded neither.
 */
#ifndef WETE_EDITIONS_H
#define WETE_EDITIONS_H

#include "base/archive.h"

typedef struct wete_editions
{
	uint32_t tokeniser;
	uint32_t scoring;
	bool implied; /* the stored value does not record them, and nor will a copy
				   */
} wete_editions;

/* Transfer a model's editions, and refuse any past the newest known. */
extern void wete_archive_editions(wete_archive *archive,
								  wete_editions *editions,
								  wete_editions newest);

/*
 * The format version of a model of these editions.  Release 1.0 would pass
 * over them and score by its own rules, so later ones take a version that it
 * refuses.
 */
static inline uint32_t
wete_version_for(wete_editions editions)
{
	return editions.tokeniser > 1 || editions.scoring > 1 ? 2 : 1;
}

#endif
