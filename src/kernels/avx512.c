/*
 * avx512.c
 *		The kernels on 16 lanes.  Compiled with -mavx512f.
 */
#include <immintrin.h>

#define LANES 16
#include "kernels/vector.h"

#define KERNELS wete_avx512_kernels
#define KERNELS_NAME "avx512"

#define vec_fma _mm512_fmadd_ps
#define vec_min _mm512_min_ps
#define vec_max _mm512_max_ps
#define vec_rough_rsqrt _mm512_rsqrt14_ps

INLINE float
vec_sum(vec x)
{
	__m256 eight = _mm512_castps512_ps256(x) +
				   (__m256) _mm512_extractf64x4_pd((__m512d) x, 1);
	__m128 four =
		_mm256_castps256_ps128(eight) + _mm256_extractf128_ps(eight, 1);
	__m128 two = four + _mm_movehl_ps(four, four);

	return two[0] + two[1];
}

INLINE uint32_t
vec_above(vec x, float bar)
{
	return _mm512_cmp_ps_mask(x, vec_splat(bar), _CMP_GT_OQ);
}

INLINE vec
vec_slide(vec x, vec next)
{
	return (vec) _mm512_alignr_epi32((__m512i) next, (__m512i) x, 1);
}

/* In assembly, so that the compiler puts VNNI nowhere else. */
INLINE uvec
vec_add_pairs(uvec sum, uvec a, uvec b)
{
	__asm__("vpdpwssd %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
	return sum;
}

INLINE vec
vec_load_half(const wete_half *from)
{
	return _mm512_cvtph_ps(_mm256_loadu_si256((const void *) from));
}

INLINE void
vec_store_half(wete_half *to, vec x)
{
	_mm256_storeu_si256((void *) to,
						_mm512_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

static void any_product(const wete_factors *self, size_t begin, size_t end,
						size_t first);

#define PRODUCT any_product
#include "kernels/template.h"

/* The first CPUs with AVX-512 lack VNNI. */
static void
any_product(const wete_factors *self, size_t begin, size_t end, size_t first)
{
	if (__builtin_cpu_supports("avx512vnni"))
		product(self, begin, end, first);
	else
		wete_avx2_kernels.product(self, begin, end, first);
}
