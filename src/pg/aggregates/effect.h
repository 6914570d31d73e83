/*
 * effect.h
 *		What the forms of wete_effect() share.
 */
#ifndef WETE_PG_EFFECT_H
#define WETE_PG_EFFECT_H

#include "analysis/effect.h"

/* A value of one of the types that x can have.  Times count in days. */
extern double wete_x_of(Datum value, Oid type);

/* Raise an error unless a row's variables and shares are in range. */
extern void wete_check_effect_row(wete_moments_shape shape, const double *z,
								  const float *shares);

/* The result, from so many sets of moments.  This moves their origins. */
extern ArrayType *wete_effects_array(const wete_heap *heap, Oid array_type,
									 wete_moments_shape shape, double *moments,
									 size_t sets);

#endif
