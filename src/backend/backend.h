/*
 * backend.h
 *		The interface behind which training runs, on any device.
 *
 * Each function may raise an error, and serves interrupts.
 */
#ifndef WETE_BACKEND_H
#define WETE_BACKEND_H

#include "backend/problem.h"
#include "backend/search.h"

/* The training step. */
typedef struct wete_stepper
{
	/* The problem and the weights must last until end(). */
	void *(*begin)(const wete_job *job, const wete_problem *problem,
				   const wete_weights *weights);

	/* Take the next n steps, and return the mean of their losses. */
	double (*run)(void *state, uint32_t n);

	/*
	 * Leave the trained values in the weights, and free the state.  Tests
	 * give arrays to receive Adam's running means; others leave them NULL.
	 */
	void (*end)(void *state, const wete_weights *means);
} wete_stepper;

/* A matrix in the device's memory, of a padded width. */
typedef struct wete_tall
{
	size_t rows;
	size_t width;
	float *data;
	bool borrowed; /* the data is the caller's own array */
} wete_tall;

/*
 * The large operations of the SVD, the neighbour graph and k-means, which start
 * a training.  Arguments of plain pointer type are in the host's memory.
 */
typedef struct wete_algebra
{
	/* Starts as a copy of values, or as that array itself; NULL for neither. */
	wete_tall (*create)(const wete_job *job, size_t rows, size_t width,
						float *values);
	void (*read)(const wete_job *job, wete_tall x, size_t rows, float *values);
	void (*destroy)(const wete_job *job, wete_tall x);

	/* A sparse matrix on the device, good while the original lasts. */
	wete_matrix (*share)(const wete_job *job, const wete_matrix *matrix);
	void (*unshare)(const wete_job *job, wete_matrix shared);

	/* out = shared x, with each row then scaled to length 1 if asked. */
	void (*sparse_product)(const wete_job *job, wete_tall out,
						   wete_matrix shared, wete_tall x, bool unit_rows);

	/* out = x square */
	void (*product)(const wete_job *job, wete_tall out, wete_tall x,
					const float *square);

	/* The upper triangle of x'x. */
	void (*gram)(const wete_job *job, wete_tall x, double *gram);

	/* For each row of x, the centre with the largest x . centre + bias. */
	void (*nearest)(const wete_job *job, wete_tall x, const float *centres,
					const float *bias, size_t padded_centres,
					uint32_t *nearest);

	/* Improve the neighbours of each row of x with the others of its block. */
	void (*neighbours)(const wete_job *job, wete_tall x,
					   const wete_search *search);
} wete_algebra;

typedef struct wete_backend
{
	const char *name;
	const wete_stepper *stepper;
	const wete_algebra *algebra;
} wete_backend;

extern const wete_backend wete_cpu_backend;

/* About what the CPU's stepper allocates, in bytes. */
extern size_t wete_cpu_memory(const wete_problem *problem);

#endif
