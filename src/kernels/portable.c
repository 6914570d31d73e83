/*
 * portable.c
 *		The kernels for any CPU, as fast as it can run them.
 */
#include "kernels/portable.h"

#define KERNELS wete_portable_kernels
#define KERNELS_NAME "portable"

#ifndef HAVE_FMA
#define SCORING_KERNELS wete_exact_kernels

INLINE vec
vec_fma(vec a, vec b, vec c)
{
	return a * b + c;
}
#endif

#include "kernels/template.h"
