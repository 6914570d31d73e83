/*
 * vector.h
 *		A vector that a user gives, and the checks that it must pass.
 */
#ifndef WETE_SAMPLE_VECTOR_H
#define WETE_SAMPLE_VECTOR_H

#include "base/host.h"

/* A shorter vector counts as zero, because tasks flush denormal floats. */
#define WETE_LEAST_LENGTH 1e-30

typedef struct wete_vector
{
	const float *values;
	size_t n;
} wete_vector;

/* Raise an error unless two vectors have the same number of elements. */
extern void wete_check_dimensions(size_t n, size_t expected);

/* Raise an error unless a vector is finite, and has so many elements. */
extern void wete_check_vector(wete_vector vector, size_t expected);

/* The distance from a point, or from the origin if that is NULL. */
extern double wete_distance(wete_vector vector, const float *from);

#endif
