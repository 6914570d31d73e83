/*
 * kernels.h
 *		The inner loops of training and scoring, for each kind of CPU.
 *
 * Rows are padded with zeros to a multiple of WETE_LANES floats, and every
 * "width" here is such a multiple.  No pointer needs aligning.  The letters
 * are those of docs/method.md.
 */
#ifndef WETE_KERNELS_H
#define WETE_KERNELS_H

#include "base/best.h"
#include "base/matrix.h"
#include "base/pool.h"
#include "kernels/constants.h"

#define WETE_LANES 16
#define WETE_BLOCKS 8
#define WETE_MAX_RANKED 1024

static inline size_t
wete_padded(size_t n)
{
	return (n + WETE_LANES - 1) / WETE_LANES * WETE_LANES;
}

/* IEEE binary16. */
typedef uint16_t wete_half;

/* One document's pass through both transport terms and the Poisson term. */
typedef struct wete_transport
{
	/* The same for every document. */
	size_t width;
	const float *affinity;	/* A: V x width */
	const float *frequency; /* f: V */
	const float *inverse_z; /* 1 / sum_v f[v] A[v,k] */
	float epsilon;

	wete_sparse counts; /* x */
	const float *theta; /* zero in the padding */

	/*
	 * Results.  With the sums z held fixed, the gradient of the loss in row
	 * counts.index[i] of A is the sum over j < 3 of coefficients[3 i + j]
	 * times row j of factors.
	 */
	float *d_theta;
	float *d_z;
	float *coefficients; /* counts.n x 3 */
	float *factors;		 /* 3 x width */
} wete_transport;

/*
 * A sentence encoder's products are taken in 16 bits, which is twice as quick
 * as in floats.  Each token's input and each column's weights are scaled to
 * this length and rounded.  So no dot product can overflow 32 bits, and the
 * rounding is under a thousandth of a usual entry.
 */
#define WETE_QUANTA 32000.0F

/* The columns of one call; a product's width is a multiple. */
#define WETE_STRIP 64

/* out = in times the weights, plus the bias, for each token. */
typedef struct wete_factors
{
	size_t depth; /* of an input; padded */
	size_t width;
	const int16_t *in;		   /* tokens x depth */
	const float *steps;		   /* by token: what 1 stands for */
	const int16_t *weights;	   /* see wete_weight_place() */
	const float *weight_steps; /* by column */
	const float *bias;
	float *out; /* tokens x width */
} wete_factors;

/* A cache line has two weights of each of WETE_LANES columns. */
static inline size_t
wete_weight_place(size_t column, size_t k, size_t depth)
{
	size_t lane = column % WETE_LANES;

	return (column - lane) * depth + (k - k % 2) * WETE_LANES + 2 * lane +
		   k % 2;
}

typedef struct wete_kernels
{
	const char *name;

	/*
	 * The kernels to score with, which are most often these.  Scoring is
	 * immutable, so they give the same bits on every CPU; only adam(),
	 * logit_gradient(), weibull_draw() and transport() need not.
	 */
	const struct wete_kernels *scoring;

	/*
	 * out = base + the rows of a matrix, weighted by a sparse vector.  base may
	 * be out, or NULL for zero.  Most calls add a row or two, and would stall
	 * longer than that takes on copying the weights' struct to the stack.
	 */
	void (*gather)(float *out, const float *base, const float *matrix,
				   size_t width, const wete_sparse *weights);

	/* The same, for rows that lie stride apart.  It may be under the width. */
	void (*gather_half)(float *out, const float *base, const wete_half *matrix,
						size_t width, size_t stride,
						const wete_sparse *weights);

	/* out += the first n rows of a matrix, weighted by a dense vector. */
	void (*combine)(float *out, size_t width, const float *matrix,
					size_t stride, const float *weights, size_t n);
	void (*combine_half)(float *out, size_t width, const wete_half *matrix,
						 size_t stride, const float *weights, size_t n);

	/*
	 * Of blocks of height x WETE_LANES, the WETE_BLOCKS that are named each
	 * give the weighted sum of their first n rows.  Taken together, no sum
	 * waits for itself.
	 */
	void (*combine_blocks)(float *out, const wete_half *blocks, size_t height,
						   const uint32_t *named, const float *weights,
						   size_t n);

	/* These four take any n.  Halves are finite: larger values saturate. */
	float (*dot)(const float *a, const float *b, size_t n);
	void (*to_half)(wete_half *out, const float *in, size_t n);
	void (*from_half)(float *out, const wete_half *in, size_t n);
	void (*adam)(float *weight, float *mean, float *square,
				 const float *gradient, size_t n, const wete_adam *step);

	/* Position of the largest a[k] + bias[k]; the first, on a tie. */
	size_t (*argmax)(const float *a, const float *bias, size_t width);

	/*
	 * The positions of the WETE_BLOCKS largest, in the order that argmax()
	 * would find them.  The width is at most WETE_MAX_RANKED.
	 */
	void (*rank)(uint32_t *best, const float *a, size_t width);

	/* Scale any n values to sum to 1, and return the sum that they had. */
	float (*normalise)(float *x, size_t n);

	/* out = (a times its part + b times the rest + a constant) times scale */
	void (*blend)(float *out, const float *a, float part, const float *b,
				  float constant, const float *scale, size_t width);

	/*
	 * Offer scores, whose array is padded, to a list with room for fewer than
	 * WETE_LANES.  The one at a position is skipped, and so are ids that the
	 * list has.  Its items must be in rising order, and are left so.
	 */
	void (*keep_best)(wete_best *best, const wete_sparse *offers,
					  size_t skipped);

	/* Turn rows of logits into affinities, and add f[v] A[v,k] to any z. */
	void (*affinity)(float *table, size_t rows, size_t width,
					 const float *frequency, float *z);

	/*
	 * Turn rows of the gradient in A into the gradient in the logits, given
	 * the gradient in z.
	 */
	void (*logit_gradient)(float *gradient, const float *affinity, size_t rows,
						   size_t width, const float *frequency,
						   const float *d_z);

	/*
	 * Draw theta from the encoder's output: width shapes, then width scales,
	 * before their softplus.  Each output is replaced with the derivative of
	 * its theta in it.  Topic k uses wete_uniform(key, k).
	 */
	void (*weibull_draw)(float *theta, float *output, size_t topics,
						 size_t width, uint32_t key);
	void (*weibull_mean)(float *theta, const float *output, size_t topics,
						 size_t width);

	/* Returns the document's loss. */
	float (*transport)(const wete_transport *pass);

	/*
	 * One EM step: share each count among the topics in proportion to prior
	 * times the word's row of the table, and write the totals to out.
	 */
	void (*refine)(float *out, const float *prior, size_t width,
				   const float *table, wete_sparse counts);

	/* out[k] = the sum over the counts of count * log(1 + row[k] scale[k]) */
	void (*evidence)(float *out, const float *scale, size_t width,
					 const float *table, wete_sparse counts);

	/* Round to the length WETE_QUANTA, and return what 1 then stands for. */
	float (*quantise)(int16_t *out, const float *in, size_t width);

	/* For the tokens begin .. end - 1, the strip that starts at a column. */
	void (*product)(const wete_factors *product, size_t begin, size_t end,
					size_t column);

	void (*gelu)(float *values, size_t width);

	/* x = the layer norm of x + more, which are n long before their padding. */
	void (*add_and_normalise)(float *x, const float *more, size_t n,
							  const float *gain, const float *bias,
							  float epsilon);

	/*
	 * One head's attention among n tokens, which lie stride apart.  Each has
	 * its query, key and value in turn, and its result replaces its query.  The
	 * scratch takes (width + 4) x n, padded.
	 */
	void (*attend)(float *head, size_t width, size_t stride, size_t n,
				   float *scratch);
} wete_kernels;

/* Scale a vector to a length, unless it is zero. */
static inline void
wete_set_length(const wete_kernels *kernels, float *x, size_t n, float length)
{
	float squares = kernels->dot(x, x, n);
	float scale = squares > 1e-30F ? length / __builtin_sqrtf(squares) : 0;

	for (size_t i = 0; i < n; i++)
		x[i] *= scale;
}

/* What long work runs with. */
typedef struct wete_job
{
	wete_heap *heap;
	wete_pool *pool;
	const wete_kernels *kernels;
} wete_job;

/* From the least a CPU can do to the most. */
typedef enum wete_simd
{
	WETE_SIMD_PORTABLE,
	WETE_SIMD_AVX2,
	WETE_SIMD_AVX512
} wete_simd;

/* The best kernels that this CPU runs, up to the given level. */
extern const wete_kernels *wete_choose_kernels(wete_simd most);

extern const wete_kernels wete_portable_kernels;
extern const wete_kernels wete_exact_kernels;
extern const wete_kernels wete_avx2_kernels;
extern const wete_kernels wete_avx512_kernels;

#endif
