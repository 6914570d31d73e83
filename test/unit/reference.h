/*
 * reference.h
 *		The mathematics as defined, in double, and checks of a back end by it.
 */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "backend/backend.h"
#include "unit.h"

extern double reference_shape(double output);
extern double reference_scale(double output);
extern double reference_draw(double shape_output, double scale_output,
							 uint32_t key, size_t topic);

/* The loss of one document, given the V x K table A and the sums z. */
extern double reference_transport(const double *affinity, const double *z,
								  const float *prior, const double *theta,
								  size_t topics, wete_sparse counts,
								  double epsilon);

/* A random problem whose rows have 1 to longest entries, and its weights. */
extern wete_problem random_problem(wete_heap *heap, size_t documents,
								   size_t words, size_t topics,
								   size_t dimensions, size_t hidden,
								   size_t longest);
extern wete_weights random_weights(wete_heap *heap,
								   const wete_problem *problem);
extern wete_weights copy_weights(wete_heap *heap, const wete_problem *problem,
								 const wete_weights *weights);

/* The four arrays of a set of weights, by number. */
extern float *weights_array(const wete_problem *problem,
							const wete_weights *weights, int number,
							size_t *size);

/* Test a step's loss, and its gradients against finite differences. */
extern void check_gradients(const wete_job *job, const wete_stepper *stepper,
							const char *name);

/* The same for the default recipe's step, which has no encoder. */
extern void check_guided_gradients(const wete_job *job, const char *name);

/* Test each operation against plain loops. */
extern void check_algebra(const wete_job *job, const wete_algebra *algebra,
						  const char *name);

#endif
