/*
 * split.h
 *		Dividing points into groups of equal size that lie close together.
 */
#ifndef WETE_SPLIT_H
#define WETE_SPLIT_H

#include "base/best.h"
#include "kernels/kernels.h"

typedef struct wete_splitter
{
	const wete_kernels *kernels;
	const float *points;
	size_t width;
	float *direction; /* scratch space for one point */
} wete_splitter;

/* Where one of so many groups starts, among n points. */
static inline size_t
wete_group_start(size_t n, size_t groups, size_t group)
{
	return n * group / groups;
}

/*
 * Put the items, whose ids number points, in their groups.  A task may call
 * this.
 */
extern void wete_split(const wete_splitter *self, wete_scored *items, size_t n,
					   size_t groups, uint32_t key);

#endif
