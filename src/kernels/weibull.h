/*
 * weibull.h
 *		Kernels that turn the encoder's output into topic weights.
 *
 * Part of template.h.
 */

#include "base/random.h"

/* Softplus, clamped.  The derivative is zero where the clamp holds. */
INLINE vec
parameter(const float *output, float low, float high, vec *slope)
{
	vec x = vec_softplus(vec_load(output), slope);

	*slope = vec_keep((x >= low) & (x <= high), *slope);
	return vec_clamp(x, low, high);
}

/* wete_uniform(key, k) for the LANES topics from k on. */
INLINE vec
vec_uniform(uint32_t key, size_t k)
{
	uvec x = key + (uvec) vec_positions(k + 1) * WETE_RANDOM_STRIDE;

	WETE_SCRAMBLE(x);
	return (__builtin_convertvector((ivec) (x >> 9), vec) + 0.5F) / 8388608.0F;
}

/* theta = scale * (-log u) ^ (1 / shape) */
static void
weibull_draw(float *theta, float *output, size_t topics, size_t width,
			 uint32_t key)
{
	for (size_t k = 0; k < width; k += LANES)
	{
		ivec real = vec_positions(k) < (int32_t) topics;
		vec shape_slope;
		vec scale_slope;
		vec inverse_shape = 1 / parameter(output + k, WETE_MIN_SHAPE,
										  WETE_MAX_SHAPE, &shape_slope);
		vec scale = parameter(output + width + k, WETE_MIN_SCALE, INFINITY,
							  &scale_slope);
		vec u = vec_clamp(vec_uniform(key, k), WETE_MIN_UNIFORM,
						  1 - WETE_MIN_UNIFORM);
		vec exponent = vec_log(-vec_log(u)) * inverse_shape;
		vec power = vec_keep(real, vec_exp(vec_clamp(exponent, -60, 60)));
		vec drawn = scale * power;

		vec_store(theta + k, vec_keep(real, drawn + WETE_MIN_THETA));
		vec_store(output + k, -drawn * exponent * inverse_shape * shape_slope);
		vec_store(output + width + k, power * scale_slope);
	}
}

/* theta = scale * Gamma(1 + 1 / shape) */
static void
weibull_mean(float *theta, const float *output, size_t topics, size_t width)
{
	for (size_t k = 0; k < width; k += LANES)
	{
		vec unused;
		vec shape =
			parameter(output + k, WETE_MIN_SHAPE, WETE_MAX_SHAPE, &unused);
		vec scale =
			parameter(output + width + k, WETE_MIN_SCALE, 1e20F, &unused);

		vec_store(theta + k, vec_keep(vec_positions(k) < (int32_t) topics,
									  scale * vec_gamma(1 + 1 / shape)));
	}
}
