/*
 * forest.h
 *		Finding most of each point's nearest neighbours, in linear time.
 */
#ifndef WETE_FOREST_H
#define WETE_FOREST_H

#include "backend/backend.h"

/* Points in the host's memory, each of length 1. */
typedef struct wete_points
{
	size_t n;
	size_t width;
	float *values;
} wete_points;

static inline float *
wete_point_at(wete_points points, size_t i)
{
	return points.values + i * points.width;
}

/* For each point, up to k others with their cosines, in one allocation. */
extern wete_best *wete_search_forest(const wete_job *job,
									 const wete_algebra *algebra,
									 wete_points points, size_t k,
									 uint32_t key);

/* About how many others each of n points is compared with. */
extern size_t wete_forest_comparisons(size_t n);

#endif
