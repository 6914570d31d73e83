/*
 * linear.h
 *		Kernels that add up rows, convert them and update them.
 *
 * Part of template.h.
 */

#include <math.h>

/* Vectors of a sum that stay in registers while its rows go by. */
#define STRIP 8

/* How many rows ahead of their use scattered rows are fetched. */
#define LOOK_AHEAD 6

#define CACHE_LINE 64

/* The four kinds of weighted sum, which share one loop. */
typedef enum row_kind
{
	SCATTERED_FLOATS,
	SCATTERED_HALVES,
	CONSECUTIVE_FLOATS,
	CONSECUTIVE_HALVES
} row_kind;

#define IS_HALVES(kind) \
	((kind) == SCATTERED_HALVES || (kind) == CONSECUTIVE_HALVES)
#define IS_SCATTERED(kind) ((kind) <= SCATTERED_HALVES)

INLINE void
prefetch(const void *start, size_t bytes)
{
#pragma GCC unroll 8
	for (size_t at = 0; at < bytes; at += CACHE_LINE)
		__builtin_prefetch((const char *) start + at);
}

/* Once inlined, kind and vectors are constants and the inner loops unroll. */
INLINE void
sum_strip(row_kind kind, size_t vectors, float *out, const float *base,
		  const char *matrix, size_t stride, wete_sparse weights)
{
	size_t item = IS_HALVES(kind) ? sizeof(wete_half) : sizeof(float);
	vec sums[STRIP];

#pragma GCC unroll 8
	for (size_t j = 0; j < vectors; j++)
		sums[j] = base ? vec_load(base + j * LANES) : (vec){0};
	for (size_t i = 0; i < weights.n; i++)
	{
		size_t number = IS_SCATTERED(kind) ? weights.index[i] : i;
		const void *row = matrix + number * stride * item;
		vec weight = vec_splat(weights.value[i]);

		if (IS_SCATTERED(kind) && i + LOOK_AHEAD < weights.n)
			prefetch(matrix + weights.index[i + LOOK_AHEAD] * stride * item,
					 vectors * LANES * item);
#pragma GCC unroll 8
		for (size_t j = 0; j < vectors; j++)
			sums[j] =
				vec_fma(IS_HALVES(kind)
							? vec_load_half((const wete_half *) row + j * LANES)
							: vec_load((const float *) row + j * LANES),
						weight, sums[j]);
	}
#pragma GCC unroll 8
	for (size_t j = 0; j < vectors; j++)
		vec_store(out + j * LANES, sums[j]);
}

INLINE void
sum_rows(row_kind kind, float *out, const float *base, size_t width,
		 const void *matrix, size_t stride, wete_sparse weights)
{
	size_t item = IS_HALVES(kind) ? sizeof(wete_half) : sizeof(float);

	for (size_t at = 0; at < width; at += (size_t) STRIP * LANES)
	{
		const char *strip = (const char *) matrix + at * item;
		const float *start = base ? base + at : NULL;

#define STRIP_OF(vectors) \
	case vectors: \
		sum_strip(kind, vectors, out + at, start, strip, stride, weights); \
		break

		switch (WETE_MIN((width - at) / LANES, STRIP))
		{
			STRIP_OF(1);
			STRIP_OF(2);
			STRIP_OF(3);
			STRIP_OF(4);
			STRIP_OF(5);
			STRIP_OF(6);
			STRIP_OF(7);
			STRIP_OF(8);
		}
	}
}

static void
gather(float *out, const float *base, const float *matrix, size_t width,
	   const wete_sparse *weights)
{
	sum_rows(SCATTERED_FLOATS, out, base, width, matrix, width, *weights);
}

static void
gather_half(float *out, const float *base, const wete_half *matrix,
			size_t width, size_t stride, const wete_sparse *weights)
{
	sum_rows(SCATTERED_HALVES, out, base, width, matrix, stride, *weights);
}

static void
combine_half(float *out, size_t width, const wete_half *matrix, size_t stride,
			 const float *weights, size_t n)
{
	sum_rows(CONSECUTIVE_HALVES, out, out, width, matrix, stride,
			 (wete_sparse){n, NULL, weights});
}

static void
combine(float *out, size_t width, const float *matrix, size_t stride,
		const float *weights, size_t n)
{
	sum_rows(CONSECUTIVE_FLOATS, out, out, width, matrix, stride,
			 (wete_sparse){n, NULL, weights});
}

static void
combine_blocks(float *out, const wete_half *blocks, size_t height,
			   const uint32_t *named, const float *weights, size_t n)
{
	for (size_t lane = 0; lane < WETE_LANES; lane += LANES)
	{
		const wete_half *rows[WETE_BLOCKS];
		vec sums[WETE_BLOCKS] = {{0}};

		for (size_t j = 0; j < WETE_BLOCKS; j++)
			rows[j] = blocks + named[j] * height * WETE_LANES + lane;
		for (size_t i = 0; i < n; i++)
#pragma GCC unroll 8
			for (size_t j = 0; j < WETE_BLOCKS; j++)
				sums[j] = vec_fma(vec_load_half(rows[j] + i * WETE_LANES),
								  vec_splat(weights[i]), sums[j]);
#pragma GCC unroll 8
		for (size_t j = 0; j < WETE_BLOCKS; j++)
			vec_store(out + j * WETE_LANES + lane, sums[j]);
	}
}

/*
 * A sum's bits depend on its order.  So every CPU keeps WETE_LANES running
 * sums, in however many vectors that takes, and folds them in the same way.
 */
#define PARTS (WETE_LANES / LANES)

INLINE void
add_products(vec *sums, const float *a, const float *b)
{
#pragma GCC unroll 4
	for (size_t j = 0; j < PARTS; j++)
		sums[j] =
			vec_fma(vec_load(a + j * LANES), vec_load(b + j * LANES), sums[j]);
}

INLINE float
fold(vec *sums)
{
#pragma GCC unroll 2
	for (size_t half = PARTS / 2; half > 0; half /= 2)
#pragma GCC unroll 2
		for (size_t j = 0; j < half; j++)
			sums[j] += sums[j + half];
	return vec_sum(sums[0]);
}

static float
dot(const float *a, const float *b, size_t n)
{
	vec even[PARTS] = {{0}};
	vec odd[PARTS] = {{0}};
	float rest = 0;
	size_t i = 0;

	for (; i + WETE_LANES + WETE_LANES <= n; i += WETE_LANES + WETE_LANES)
	{
		add_products(even, a + i, b + i);
		add_products(odd, a + i + WETE_LANES, b + i + WETE_LANES);
	}
	for (; i + WETE_LANES <= n; i += WETE_LANES)
		add_products(even, a + i, b + i);
	for (; i < n; i++)
		rest += a[i] * b[i];
#pragma GCC unroll 4
	for (size_t j = 0; j < PARTS; j++)
		even[j] += odd[j];
	return fold(even) + rest;
}

/* The last few items go through a whole vector on the stack. */
static void
to_half(wete_half *out, const float *in, size_t n)
{
	float floats[LANES] = {0};
	wete_half halves[LANES];
	size_t i = 0;

	for (; i + LANES <= n; i += LANES)
		vec_store_half(out + i, vec_clamp(vec_load(in + i), -65504, 65504));
	memcpy(floats, in + i, (n - i) * sizeof(float));
	vec_store_half(halves, vec_clamp(vec_load(floats), -65504, 65504));
	memcpy(out + i, halves, (n - i) * sizeof(wete_half));
}

static void
from_half(float *out, const wete_half *in, size_t n)
{
	float floats[LANES];
	wete_half halves[LANES] = {0};
	size_t i = 0;

	for (; i + LANES <= n; i += LANES)
		vec_store(out + i, vec_load_half(in + i));
	memcpy(halves, in + i, (n - i) * sizeof(wete_half));
	vec_store(floats, vec_load_half(halves));
	memcpy(out + i, floats, (n - i) * sizeof(float));
}

INLINE void
adam_vector(float *weight, float *mean, float *square, const float *gradient,
			wete_adam step)
{
	vec g = vec_load(gradient) * step.scale;
	vec m = vec_load(mean);
	vec v = vec_load(square);

	m = vec_fma(g - m, vec_splat(1 - WETE_ADAM_BETA1), m);
	v = vec_fma(vec_fma(g, g, -v), vec_splat(1 - WETE_ADAM_BETA2), v);
	vec_store(mean, m);
	vec_store(square, v);
	vec_store(weight, vec_fma(m * -step.rate, vec_rsqrt(v + step.floor),
							  vec_load(weight)));
}

static void
adam(float *weight, float *mean, float *square, const float *gradient, size_t n,
	 const wete_adam *step)
{
	wete_adam held = *step;
	size_t i = 0;

	for (; i + LANES <= n; i += LANES)
		adam_vector(weight + i, mean + i, square + i, gradient + i, held);
	if (i < n)
	{
		size_t bytes = (n - i) * sizeof(float);
		float rest[4][LANES] = {{0}};

		memcpy(rest[0], weight + i, bytes);
		memcpy(rest[1], mean + i, bytes);
		memcpy(rest[2], square + i, bytes);
		memcpy(rest[3], gradient + i, bytes);
		adam_vector(rest[0], rest[1], rest[2], rest[3], held);
		memcpy(weight + i, rest[0], bytes);
		memcpy(mean + i, rest[1], bytes);
		memcpy(square + i, rest[2], bytes);
	}
}

INLINE float
vec_highest(vec x)
{
#pragma GCC unroll 4
	for (int half = LANES / 2; half > 0; half /= 2)
	{
		float other[LANES];

#pragma GCC unroll 16
		for (int i = 0; i < LANES; i++)
			other[i] = x[i ^ half];
		x = vec_max(x, vec_load(other));
	}
	return x[0];
}

static size_t
argmax(const float *a, const float *bias, size_t width)
{
	vec best = vec_load(a) + vec_load(bias);
	ivec where = vec_positions(0);
	float top;
	int32_t first = (int32_t) width - 1;

	for (size_t k = LANES; k < width; k += LANES)
	{
		vec x = vec_load(a + k) + vec_load(bias + k);

		where =
			(ivec) vec_select(x > best, (vec) vec_positions(k), (vec) where);
		best = vec_max(x, best);
	}
	top = vec_highest(best);
	for (uint32_t tied =
			 vec_above(vec_select(best == top, vec_splat(1), (vec){0}), 0);
		 tied != 0; tied &= tied - 1)
		first = WETE_MIN(first, where[__builtin_ctz(tied)]);
	return (size_t) first;
}

/*
 * The WETE_BLOCKS largest reach this, as that many of the WETE_LANES columns
 * each have a value that does.  Seldom do many more.
 */
INLINE float
bar_of_best(const float *a, size_t width)
{
	float tops[WETE_LANES];
	vec bar = vec_splat(INFINITY);

	for (size_t lane = 0; lane < WETE_LANES; lane += LANES)
	{
		vec top = vec_load(a + lane);

		for (size_t k = WETE_LANES + lane; k < width; k += WETE_LANES)
			top = vec_max(vec_load(a + k), top);
		vec_store(tops + lane, top);
	}
	for (size_t lane = 0; lane < WETE_LANES; lane += LANES)
	{
		vec top = vec_load(tops + lane);
		ivec higher = {0};

#pragma GCC unroll 16
		for (size_t j = 0; j < WETE_LANES; j++)
			higher -= vec_splat(tops[j]) > top;
		bar = vec_select(higher < WETE_BLOCKS, vec_min(top, bar), bar);
	}
	return -vec_highest(-bar);
}

/* A value's place is the number that beat it, and counting takes no branch. */
static void
rank(uint32_t *best, const float *a, size_t width)
{
	float bar = bar_of_best(a, width);
	float values[WETE_MAX_RANKED + LANES];
	uint32_t where[WETE_MAX_RANKED];
	uint32_t placed[WETE_BLOCKS + 1] = {0};
	size_t n = 0;

	for (size_t first = 0; first < width; first += 64)
	{
		uint64_t reach = 0;

		for (size_t k = first; k < WETE_MIN(first + 64, width); k += LANES)
			reach |= (uint64_t) (vec_above(-vec_load(a + k), -bar) ^
								 ((1U << LANES) - 1))
					 << (k - first);
		for (; reach != 0; reach &= reach - 1, n++)
		{
			where[n] = (uint32_t) first + (uint32_t) __builtin_ctzll(reach);
			values[n] = a[where[n]];
		}
	}
	vec_store(values + n, (vec){0});
	for (size_t first = 0; first < n; first += LANES)
	{
		vec own = vec_load(values + first);
		ivec places = {0};

		for (size_t j = 0; j < n; j++)
			places -= (vec_splat(values[j]) > own) |
					  ((vec_splat(values[j]) == own) &
					   (vec_positions(first) > (int32_t) j));
		for (size_t i = first; i < WETE_MIN(first + LANES, n); i++)
			placed[WETE_MIN(places[i - first], WETE_BLOCKS)] = where[i];
	}
	memcpy(best, placed, WETE_BLOCKS * sizeof(*best));
}

static float
normalise(float *x, size_t n)
{
	double parts[4] = {0}; /* so that no addition waits for the last */
	size_t whole = n - n % 4;
	double sum;
	double scale;

	for (size_t i = 0; i < whole; i += 4)
		for (size_t j = 0; j < 4; j++)
			parts[j] += x[i + j];
	for (size_t i = whole; i < n; i++)
		parts[0] += x[i];
	sum = (parts[0] + parts[1]) + (parts[2] + parts[3]);
	scale = 1 / sum;
	for (size_t i = 0; i < n; i++)
		x[i] = (float) (x[i] * scale);
	return (float) sum;
}

static void
blend(float *out, const float *a, float part, const float *b, float constant,
	  const float *scale, size_t width)
{
	for (size_t k = 0; k < width; k += LANES)
		vec_store(out + k, ((1 - part) * vec_load(b + k) +
							part * vec_load(a + k) + constant) *
							   vec_load(scale + k));
}
