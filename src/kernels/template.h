/*
 * template.h
 *		The table of kernels, compiled once for each kind of CPU.
 *
 * See vector.h for what the including file defines, and kernels.h for what
 * each kernel does.
 */
#include "kernels/elementary.h"
#include "kernels/linear.h"
#include "kernels/layers.h"
#include "kernels/select.h"
#include "kernels/transport.h"
#include "kernels/weibull.h"

#ifndef SCORING_KERNELS
#define SCORING_KERNELS KERNELS
#endif

#ifndef PRODUCT
#define PRODUCT product
#endif

const wete_kernels KERNELS = {
	.name = KERNELS_NAME,
	.scoring = &SCORING_KERNELS,
	.gather = gather,
	.gather_half = gather_half,
	.combine = combine,
	.combine_half = combine_half,
	.combine_blocks = combine_blocks,
	.dot = dot,
	.to_half = to_half,
	.from_half = from_half,
	.adam = adam,
	.argmax = argmax,
	.rank = rank,
	.normalise = normalise,
	.blend = blend,
	.keep_best = keep_best,
	.affinity = affinity,
	.logit_gradient = logit_gradient,
	.weibull_draw = weibull_draw,
	.weibull_mean = weibull_mean,
	.transport = transport,
	.refine = refine,
	.evidence = evidence,
	.quantise = quantise,
	.product = PRODUCT,
	.gelu = gelu,
	.add_and_normalise = add_and_normalise,
	.attend = attend,
};
