/*
 * vector.h
 *		Vectors of LANES floats, by the vector extension of GCC and Clang.
 *
 * Each kind of CPU has a file that defines LANES, includes this, adds the
 * operations that C's operators do not express, and includes template.h:
 *
 *		vec_fma(a, b, c)		a * b + c, rounded once
 *		vec_min, vec_max		the second argument where either is NaN
 *		vec_sum					across the lanes, adding half to half in turn
 *		vec_above(x, bar)		a bit for each lane that is above the bar
 *		vec_slide(x, next)		the lanes after the first, then next's first
 *		vec_rough_rsqrt			1 / sqrt(x), to 11 bits or more
 *		vec_add_pairs(s, a, b)	s + the dot product of each lane's two int16_t
 *		vec_load_half, vec_store_half
 */
#ifndef WETE_VECTOR_H
#define WETE_VECTOR_H

#include <string.h>

#include "kernels/kernels.h"

#define INLINE static inline __attribute__((always_inline))

typedef float vec __attribute__((vector_size(4 * LANES)));
typedef int32_t ivec __attribute__((vector_size(4 * LANES)));
typedef uint32_t uvec __attribute__((vector_size(4 * LANES)));

INLINE vec
vec_load(const float *from)
{
	vec x;

	memcpy(&x, from, sizeof(x));
	return x;
}

INLINE void
vec_store(float *to, vec x)
{
	memcpy(to, &x, sizeof(x));
}

INLINE vec
vec_splat(float x)
{
	return x - (vec){0};
}

/* yes in the lanes where a comparison held, no in the others. */
INLINE vec
vec_select(ivec held, vec yes, vec no)
{
	return (vec) ((held & (ivec) yes) | (~held & (ivec) no));
}

INLINE vec
vec_keep(ivec held, vec x)
{
	return (vec) (held & (ivec) x);
}

/* first, first + 1, ... */
INLINE ivec
vec_positions(size_t first)
{
	ivec positions;

	for (int i = 0; i < LANES; i++)
		positions[i] = i;
	return positions + (int32_t) first;
}

#endif
