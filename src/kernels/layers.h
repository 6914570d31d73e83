/*
 * layers.h
 *		The kernels of a sentence encoder's layers.
 *
 * Part of template.h.
 */

/*
 * A product keeps a tile of sums in registers: so many tokens by so many
 * vectors.  AVX-512 has 32 registers, and AVX2 has 16.
 */
#define TILE_TOKENS 6
#define TILE_VECTORS ((size_t) (LANES == 16 ? 4 : 2))

/* Attention takes so many queries at once, so that no sum waits for itself. */
#define QUERIES 4

typedef int16_t short_vec __attribute__((vector_size(2 * LANES)));

static float
quantise(int16_t *out, const float *in, size_t width)
{
	const float rounder = 0x1.8p23F; /* leaves an integer in the low bits */
	float step = __builtin_sqrtf(dot(in, in, width) + 1e-20F) / WETE_QUANTA;
	float scale = 1 / step;

	for (size_t i = 0; i < width; i += LANES)
	{
		short_vec whole = __builtin_convertvector(
			(ivec) (vec_load(in + i) * scale + rounder), short_vec);

		memcpy(out + i, &whole, sizeof(whole));
	}
	return step;
}

INLINE void
product_tile(const wete_factors *self, size_t token, size_t tokens,
			 size_t column)
{
	const size_t depth = self->depth;
	const int16_t *in = self->in + token * depth;
	uvec sums[TILE_TOKENS][TILE_VECTORS] = {0};
	const int16_t *weights[TILE_VECTORS];

	for (size_t j = 0; j < TILE_VECTORS; j++)
		weights[j] =
			self->weights + wete_weight_place(column + j * LANES, 0, depth);
	for (size_t k = 0; k < depth; k += 2)
	{
		uvec pairs[TILE_VECTORS];

#pragma GCC unroll 4
		for (size_t j = 0; j < TILE_VECTORS; j++)
		{
			const int16_t *at = weights[j] + k * WETE_LANES;

			memcpy(&pairs[j], at, sizeof(uvec));

			/* One short text would wait for memory, but for this. */
			if (j * LANES % WETE_LANES == 0)
				__builtin_prefetch(at + TILE_VECTORS * LANES * depth, 0, 2);
		}
#pragma GCC unroll 6
		for (size_t t = 0; t < tokens; t++)
		{
			uint32_t pair;

			memcpy(&pair, in + t * depth + k, sizeof(pair));
#pragma GCC unroll 4
			for (size_t j = 0; j < TILE_VECTORS; j++)
				sums[t][j] =
					vec_add_pairs(sums[t][j], pairs[j], pair + (uvec){0});
		}
	}
#pragma GCC unroll 6
	for (size_t t = 0; t < tokens; t++)
#pragma GCC unroll 4
		for (size_t j = 0; j < TILE_VECTORS; j++)
		{
			size_t at = column + j * LANES;

			vec_store(self->out + (token + t) * self->width + at,
					  vec_fma(__builtin_convertvector((ivec) sums[t][j], vec),
							  vec_load(self->weight_steps + at) *
								  self->steps[token + t],
							  vec_load(self->bias + at)));
		}
}

static void
product(const wete_factors *self, size_t begin, size_t end, size_t first)
{
	for (size_t column = first; column < first + WETE_STRIP;
		 column += TILE_VECTORS * LANES)
	{
		size_t token = begin;

		for (; token + TILE_TOKENS <= end; token += TILE_TOKENS)
			product_tile(self, token, TILE_TOKENS, column);
		for (; token + 3 <= end; token += 3)
			product_tile(self, token, 3, column);
		if (token + 2 == end)
			product_tile(self, token, 2, column);
		else if (token < end)
			product_tile(self, token, 1, column);
	}
}

/* The error function is formula 7.1.26 of Abramowitz and Stegun. */
static void
gelu(float *values, size_t width)
{
	static const float series[] = {0.254829592F, -0.284496736F, 1.421413741F,
								   -1.453152027F, 1.061405429F};

	for (size_t i = 0; i < width; i += LANES)
	{
		vec x = vec_load(values + i);
		vec size = vec_clamp(vec_max(x, -x), 0, 10);
		vec t = 1 / vec_fma(size, vec_splat(0.2316419F), vec_splat(1));
		vec tail =
			0.5F * t * vec_horner(t, series, 5) * vec_exp(size * size * -0.5F);

		vec_store(values + i, vec_max(vec_splat(0), x) - size * tail);
	}
}

static void
add_and_normalise(float *x, const float *more, size_t n, const float *gain,
				  const float *bias, float epsilon)
{
	vec sum = {0};
	vec squares = {0};
	float mean;
	float scale;

	for (size_t i = 0; i < n; i += LANES)
	{
		vec_store(x + i, vec_load(x + i) + vec_load(more + i));
		sum += vec_load(x + i);
	}
	mean = vec_sum(sum) / (float) n;
	for (size_t i = 0; i < n; i += LANES)
	{
		vec off =
			vec_keep(vec_positions(i) < (int32_t) n, vec_load(x + i) - mean);

		squares = vec_fma(off, off, squares);
	}
	scale = 1 / __builtin_sqrtf(vec_sum(squares) / (float) n + epsilon);
	for (size_t i = 0; i < n; i += LANES)
		vec_store(x + i, vec_fma((vec_load(x + i) - mean) * scale,
								 vec_load(gain + i), vec_load(bias + i)));
}

/* Each out[q] = the first n rows of a matrix, weighted by weights[q]. */
INLINE void
combine_queries(float *const *out, size_t width, const float *matrix,
				size_t stride, float *const *weights, size_t n)
{
	for (size_t at = 0; at < width; at += WETE_LANES)
	{
		vec sums[QUERIES][WETE_LANES / LANES] = {0};

		for (size_t i = 0; i < n; i++)
#pragma GCC unroll 4
			for (size_t q = 0; q < QUERIES; q++)
#pragma GCC unroll 4
				for (size_t j = 0; j < WETE_LANES / LANES; j++)
					sums[q][j] =
						vec_fma(vec_splat(weights[q][i]),
								vec_load(matrix + i * stride + at + j * LANES),
								sums[q][j]);
#pragma GCC unroll 4
		for (size_t q = 0; q < QUERIES; q++)
#pragma GCC unroll 4
			for (size_t j = 0; j < WETE_LANES / LANES; j++)
				vec_store(out[q] + at + j * LANES, sums[q][j]);
	}
}

INLINE void
softmax(float *scores, size_t n)
{
	vec tops = vec_splat(scores[0]);
	vec sum = {0};
	float top = scores[0];

	for (size_t i = 0; i < n; i += LANES)
		tops = vec_select(vec_positions(i) < (int32_t) n,
						  vec_max(tops, vec_load(scores + i)), tops);
	for (int i = 0; i < LANES; i++)
		top = WETE_MAX(top, tops[i]);
	for (size_t i = 0; i < n; i += LANES)
	{
		vec_store(
			scores + i,
			vec_keep(vec_positions(i) < (int32_t) n,
					 vec_exp(vec_clamp(vec_load(scores + i) - top, -60, 0))));
		sum += vec_load(scores + i);
	}
	sum = vec_splat(1 / vec_sum(sum));
	for (size_t i = 0; i < n; i += LANES)
		vec_store(scores + i, vec_load(scores + i) * sum);
}

static void
attend(float *head, size_t width, size_t stride, size_t n, float *scratch)
{
	size_t padded = wete_padded(n);
	float *keys = scratch + QUERIES * padded;

	for (size_t t = 0; t < padded; t++)
		for (size_t i = 0; i < width; i++)
			keys[i * padded + t] = t < n ? head[t * stride + width + i] : 0;
	for (size_t t = 0; t < n; t += QUERIES)
	{
		float *queries[QUERIES];
		float *scores[QUERIES];

		for (size_t q = 0; q < QUERIES; q++)
		{
			queries[q] = head + WETE_MIN(t + q, n - 1) * stride;
			scores[q] = scratch + q * padded;
		}
		combine_queries(scores, padded, keys, padded, queries, width);
		for (size_t q = 0; q < QUERIES; q++)
			softmax(scores[q], n);
		combine_queries(queries, width, head + 2 * width, stride, scores, n);
	}
}
