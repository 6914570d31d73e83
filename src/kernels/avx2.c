/*
 * avx2.c
 *		The kernels on 8 lanes.  Compiled with -mavx2 -mfma -mf16c.
 */
#include <immintrin.h>

#define LANES 8
#include "kernels/vector.h"

#define KERNELS wete_avx2_kernels
#define KERNELS_NAME "avx2"

#define vec_fma _mm256_fmadd_ps
#define vec_min _mm256_min_ps
#define vec_max _mm256_max_ps
#define vec_rough_rsqrt _mm256_rsqrt_ps

INLINE float
vec_sum(vec x)
{
	__m128 four = _mm256_castps256_ps128(x) + _mm256_extractf128_ps(x, 1);
	__m128 two = four + _mm_movehl_ps(four, four);

	return two[0] + two[1];
}

INLINE uint32_t
vec_above(vec x, float bar)
{
	return (uint32_t) _mm256_movemask_ps((vec) (x > bar));
}

INLINE uvec
vec_add_pairs(uvec sum, uvec a, uvec b)
{
	return sum + (uvec) _mm256_madd_epi16((__m256i) a, (__m256i) b);
}

INLINE vec
vec_slide(vec x, vec next)
{
	__m256i middle = (__m256i) _mm256_permute2f128_ps(x, next, 0x21);

	return (vec) _mm256_alignr_epi8(middle, (__m256i) x, sizeof(float));
}

INLINE vec
vec_load_half(const wete_half *from)
{
	return _mm256_cvtph_ps(_mm_loadu_si128((const void *) from));
}

INLINE void
vec_store_half(wete_half *to, vec x)
{
	_mm_storeu_si128((void *) to,
					 _mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

#include "kernels/template.h"
