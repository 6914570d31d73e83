/*
 * kmeans.h
 *		Clustering, for the topics that a training starts from.
 *
 * Pins are NULL, or give each point a cluster that it must be in, or WETE_NONE.
 * The mean of a cluster's pinned points is its anchor: the centre starts there
 * and stays near.  In a table of anchors, the other clusters have zeros.
 */
#ifndef WETE_KMEANS_H
#define WETE_KMEANS_H

#include <math.h>

#include "backend/backend.h"

/*
 * The cost of joining two clusters of these sizes, whose means are this squared
 * distance apart.
 */
extern float wete_join_cost(float gap, float a, float b);

/*
 * The centres of k clusters of the points, as wete_padded(k) rows.  Spherical
 * clustering takes points of length 1, and gives centres of length 1.  This
 * also fills in each point's cluster.
 */
extern float *wete_kmeans(const wete_job *job, const wete_algebra *algebra,
						  wete_tall points, size_t k, const uint32_t *pins,
						  bool spherical, uint32_t key, uint32_t *cluster_of);

/* About the multiplications in that. */
extern double wete_kmeans_work(size_t points, size_t width, size_t k);

/* The mean of each of k clusters, or zeros, and its number of points. */
extern void wete_average_clusters(const wete_job *job,
								  const wete_algebra *algebra, wete_tall points,
								  const uint32_t *cluster_of, size_t k,
								  float *means, float *sizes);

extern void wete_seed_centres(const wete_job *job, const wete_algebra *algebra,
							  wete_tall points, size_t k, const float *anchors,
							  uint32_t key, float *centres);

static inline bool
wete_is_anchor(const wete_job *job, const float *anchors, size_t cluster,
			   size_t width)
{
	return anchors != NULL &&
		   job->kernels->dot(anchors + cluster * width,
							 anchors + cluster * width, width) > 0;
}

#endif
