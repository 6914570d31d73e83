/*
 * constants.h
 *		Numbers that every implementation of the training step agrees on.
 */
#ifndef WETE_CONSTANTS_H
#define WETE_CONSTANTS_H

/* The product of two affinities, and a sum of many, still fit a float. */
#define WETE_MAX_LOGIT 30.0F
#define WETE_MAX_AFFINITY 1.0686e13F /* just inside exp(30) */
#define WETE_MIN_AFFINITY 9.358e-14F /* just inside exp(-30) */

/*
 * A Weibull draw is scale * (-log u) ^ (1 / shape).  These keep it and its
 * gradient finite in a float.
 */
#define WETE_MIN_SHAPE 0.1F
#define WETE_MAX_SHAPE 100.0F
#define WETE_MIN_SCALE 1e-4F
#define WETE_MIN_UNIFORM 1e-6F

/* A small shape can draw a theta that underflows; their sum must not. */
#define WETE_MIN_THETA 1e-20F

/* Added to a Poisson rate, so that its logarithm is finite. */
#define WETE_MIN_RATE 1e-10F

/* Kingma and Ba's defaults. */
#define WETE_ADAM_BETA1 0.9F
#define WETE_ADAM_BETA2 0.999F

/*
 * One step of Adam, with the corrections for bias folded in.  After the
 * moments take in gradient * scale, a weight falls by
 * rate * mean / sqrt(square + floor).
 */
typedef struct wete_adam
{
	float scale;
	float rate;
	float floor;
} wete_adam;

#endif
