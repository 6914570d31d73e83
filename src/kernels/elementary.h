/*
 * elementary.h
 *		exp, log and their kin on vectors, to about one part in a million.
 *
 * Part of template.h.
 */

#define LN2 0.6931471806F

/* NaN stays NaN, so that a run which diverges is noticed. */
INLINE vec
vec_clamp(vec x, float low, float high)
{
	return vec_min(vec_splat(high), vec_max(vec_splat(low), x));
}

INLINE vec
vec_horner(vec x, const float *coefficients, int n)
{
	vec sum = vec_splat(coefficients[n - 1]);

#pragma GCC unroll 8
	for (int i = n - 2; i >= 0; i--)
		sum = vec_fma(sum, x, vec_splat(coefficients[i]));
	return sum;
}

/* For |x| <= 87.  With x = n ln 2 + r, this is 2^n times a series in r. */
INLINE vec
vec_exp(vec x)
{
	static const float series[] = {1,		  1,		  1.0F / 2,	 1.0F / 6,
								   1.0F / 24, 1.0F / 120, 1.0F / 720};
	const float rounder = 0x1.8p23F; /* leaves n in the low bits of a sum */
	vec shifted = vec_fma(x, vec_splat(1 / LN2), vec_splat(rounder));
	vec n = shifted - rounder;

	/* ln 2 in two parts, the first short enough to multiply exactly */
	vec r = vec_fma(n, vec_splat(-0.693359375F), x);

	r = vec_fma(n, vec_splat(2.12194440e-4F), r);
	return vec_horner(r, series, 7) * (vec) (((uvec) shifted + 127) << 23);
}

/* log((1 + s) / (1 - s)), for |s| <= 1/3. */
INLINE vec
vec_log_ratio(vec s)
{
	static const float series[] = {2,		 2.0F / 3,	2.0F / 5, 2.0F / 7,
								   2.0F / 9, 2.0F / 11, 2.0F / 13};

	return s * vec_horner(s * s, series, 7);
}

/* For positive, normal x.  Splits it as 2^n m, with m within sqrt(2) of 1. */
INLINE vec
vec_log(vec x)
{
	ivec n = (ivec) ((uvec) x - (uvec) vec_splat(0.70710678F)) >> 23;
	vec m = (vec) ((uvec) x - ((uvec) n << 23));

	return vec_fma(__builtin_convertvector(n, vec), vec_splat(LN2),
				   vec_log_ratio((m - 1) / (m + 1)));
}

/* log(1 + e^x), and its derivative. */
INLINE vec
vec_softplus(vec x, vec *slope)
{
	vec small = vec_exp(vec_clamp(vec_min(x, -x), -60, 0));

	*slope = vec_select(x > 0, vec_splat(1), small) / (1 + small);
	return vec_max(vec_splat(0), x) + vec_log_ratio(small / (2 + small));
}

/* For 1 <= x <= 11: Stirling's series at x + 3, brought back down. */
INLINE vec
vec_gamma(vec x)
{
	static const float series[] = {1.0F / 12, -1.0F / 360, 1.0F / 1260};
	vec y = x + 3;
	vec inverse = 1 / y;
	vec log_gamma = (y - 0.5F) * vec_log(y) - y + 0.9189385332F +
					inverse * vec_horner(inverse * inverse, series, 3);

	return vec_exp(log_gamma) / (x * (x + 1) * (x + 2));
}

/* 1 / sqrt(x), by one step of Newton's method. */
INLINE vec
vec_rsqrt(vec x)
{
	vec y = vec_rough_rsqrt(x);

	return y * vec_fma(x * y * -0.5F, y, vec_splat(1.5F));
}
