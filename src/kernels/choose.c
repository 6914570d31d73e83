/*
 * choose.c
 *		Pick kernels by what the CPU reports at run time.
 */
#include "kernels/kernels.h"

const wete_kernels *
wete_choose_kernels(wete_simd most)
{
#ifdef __x86_64__
	/* Every CPU with AVX2 and FMA also has the F16C that those kernels use. */
	bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");

	if (most >= WETE_SIMD_AVX512 && avx2 && __builtin_cpu_supports("avx512f"))
		return &wete_avx512_kernels;
	if (most >= WETE_SIMD_AVX2 && avx2)
		return &wete_avx2_kernels;
#else
	(void) most;
#endif
	return &wete_portable_kernels;
}
