/*
 * portable.h
 *		The operations on 4 lanes, with no intrinsics.
 *
 * Compilers turn this into NEON on Arm and SSE2 on x86-64.  Where the CPU has
 * no fused multiply-add, the including file supplies vec_fma().
 */
#include <math.h>

#define LANES 4
#include "kernels/vector.h"

#if defined(__FP_FAST_FMAF) || defined(__ARM_FEATURE_FMA)
#define HAVE_FMA

INLINE vec
vec_fma(vec a, vec b, vec c)
{
	for (int i = 0; i < LANES; i++)
		c[i] = fmaf(a[i], b[i], c[i]);
	return c;
}
#endif

typedef wete_half half_vec __attribute__((vector_size(2 * LANES)));

INLINE vec
vec_min(vec a, vec b)
{
	return vec_select(a < b, a, b);
}

INLINE vec
vec_max(vec a, vec b)
{
	return vec_select(a > b, a, b);
}

INLINE float
vec_sum(vec x)
{
	return (x[0] + x[2]) + (x[1] + x[3]);
}

INLINE uint32_t
vec_above(vec x, float bar)
{
	ivec bits = (x > bar) & (ivec){1, 2, 4, 8};

	return (uint32_t) (bits[0] | bits[1] | bits[2] | bits[3]);
}

INLINE vec
vec_slide(vec x, vec next)
{
	return (vec){x[1], x[2], x[3], next[0]};
}

INLINE vec
vec_rough_rsqrt(vec x)
{
	for (int i = 0; i < LANES; i++)
		x[i] = sqrtf(x[i]);
	return 1 / x;
}

INLINE uvec
vec_add_pairs(uvec sum, uvec a, uvec b)
{
	return sum + (uvec) (((ivec) a >> 16) * ((ivec) b >> 16)) +
		   (uvec) (((ivec) (a << 16) >> 16) * ((ivec) (b << 16) >> 16));
}

/* Halves below 2^-14 are denormal: whole multiples of 2^-24. */
INLINE vec
vec_load_half(const wete_half *from)
{
	half_vec halves;
	uvec bits;
	uvec size;
	vec x;

	memcpy(&halves, from, sizeof(halves));
	bits = __builtin_convertvector(halves, uvec);
	size = bits & 0x7fff;
	x = vec_select((ivec) size < 0x400,
				   __builtin_convertvector((ivec) size, vec) * 0x1p-24F,
				   (vec) ((size << 13) + (112 << 23)));
	return (vec) ((uvec) x | (bits & 0x8000) << 16);
}

/* Rounds to nearest, ties to even.  A float near 0.5 counts in 2^-24. */
INLINE void
vec_store_half(wete_half *to, vec x)
{
	uvec size = (uvec) x & 0x7fffffff;
	uvec denormal = (uvec) ((vec) size + 0.5F) - (uvec) vec_splat(0.5F);
	uvec normal = (size - (112 << 23) + 0xfff + (size >> 13 & 1)) >> 13;
	uvec bits =
		(uvec) vec_select((vec) size < 0x1p-14F, (vec) denormal, (vec) normal);
	half_vec halves =
		__builtin_convertvector(bits | ((uvec) x >> 16 & 0x8000), half_vec);

	memcpy(to, &halves, sizeof(halves));
}
