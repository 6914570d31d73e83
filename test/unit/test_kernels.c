/*
 * test_kernels.c
 *		Each kernel of each kind of CPU, against its definition in double.
 *
 * Every function here returns the worst error at one size n.
 */
#include <string.h>

#include "reference.h"

#define WORDS 50

static const wete_kernels *kernels;
static wete_heap *heap;

static wete_sparse
random_counts(void)
{
	return wete_row(
		(wete_matrix[]){random_problem(heap, 1, WORDS, 1, 1, 1, WORDS).counts},
		0);
}

static float *
copy(const float *x, size_t n)
{
	return memcpy(WETE_NEW(heap, float, n), x, n * sizeof(float));
}

static double
half_value(wete_half half)
{
	int exponent = half >> 10 & 31;
	double size = ldexp((half & 1023) + (exponent ? 1024 : 0),
						WETE_MAX(exponent, 1) - 25);

	return half & 0x8000 ? -size : size;
}

static double
weighted_sums(size_t n)
{
	size_t width = wete_padded(n);
	size_t stride = width + 3;
	float *matrix = random_floats(heap, WORDS * stride, -1, 1);
	wete_half *halves = WETE_NEW(heap, wete_half, WORDS * width);
	float *start = random_floats(heap, width, -1, 1);
	float *out[4] = {copy(start, width), copy(matrix, width),
					 copy(start, width), copy(start, width)};
	wete_sparse weights = random_counts();
	double worst = 0;

	kernels->to_half(halves, matrix, WORDS * width);
	kernels->gather(out[0], out[0], matrix, width, &weights);
	kernels->gather_half(out[1], start, halves, width, width, &weights);
	kernels->gather(out[3], NULL, matrix, width, &weights);
	kernels->combine(out[2], width, matrix, stride, weights.value, weights.n);
	for (size_t j = 0; j < width; j++)
	{
		double sums[3] = {start[j], start[j], start[j]};

		for (size_t i = 0; i < weights.n; i++)
		{
			sums[0] += weights.value[i] * matrix[weights.index[i] * width + j];
			sums[1] += weights.value[i] *
					   half_value(halves[weights.index[i] * width + j]);
			sums[2] += weights.value[i] * matrix[i * stride + j];
		}
		for (int i = 0; i < 3; i++)
			note_error(&worst, out[i][j], sums[i], 1);
		note_error(&worst, out[3][j], sums[0] - start[j], 1);
	}
	return worst;
}

static double
blocks(size_t n)
{
	size_t size = n * WETE_LANES;
	size_t used = n - n / 8;
	wete_half *halves = WETE_NEW(heap, wete_half, 3 * size);
	float *weights = random_floats(heap, n, -1, 1);
	float out[WETE_BLOCKS * WETE_LANES];
	uint32_t named[WETE_BLOCKS];
	double worst = 0;

	kernels->to_half(halves, random_floats(heap, 3 * size, -1, 1), 3 * size);
	for (size_t j = 0; j < WETE_BLOCKS; j++)
		named[j] = (uint32_t) random_below(3);
	kernels->combine_blocks(out, halves, n, named, weights, used);
	for (size_t j = 0; j < WETE_LENGTH(out); j++)
	{
		double sum = 0;

		for (size_t i = 0; i < used; i++)
			sum += weights[i] *
				   half_value(halves[named[j / WETE_LANES] * size +
									 i * WETE_LANES + j % WETE_LANES]);
		note_error(&worst, out[j], sum, 1);
	}
	return worst;
}

static double
dot_and_argmax(size_t n)
{
	float *a = random_floats(heap, wete_padded(n), -1, 1);
	float *b = random_floats(heap, wete_padded(n), -1, 1);
	size_t tied[2] = {random_below(n), random_below(n)};
	double sum = 0;
	double worst = 0;

	for (size_t i = 0; i < n; i++)
		sum += (double) a[i] * b[i];
	note_error(&worst, kernels->dot(a, b, n), sum, 1);
	a[tied[0]] = a[tied[1]] = b[tied[0]] = b[tied[1]] = 2;
	return kernels->argmax(a, b, wete_padded(n)) == WETE_MIN(tied[0], tied[1])
			   ? worst
			   : 1;
}

/* From values that are all tied to values that seldom are. */
static double
rank(size_t n)
{
	size_t width = wete_padded(n);
	float *a = WETE_NEW(heap, float, width);
	uint32_t best[WETE_BLOCKS];
	double wrong = 0;

	for (size_t levels = 1; levels < 10000; levels *= 2)
	{
		for (size_t k = 0; k < width; k++)
			a[k] = k < n ? (float) random_below(levels) - 3 : -INFINITY;
		kernels->rank(best, a, width);
		for (size_t i = 0; i < WETE_MIN(n, WETE_BLOCKS); i++)
		{
			size_t top = 0;

			for (size_t k = 1; k < n; k++)
				top = a[k] > a[top] ? k : top;
			wrong += best[i] != top;
			a[top] = -INFINITY;
		}
	}
	return wrong;
}

static double
blend_and_normalise(size_t n)
{
	size_t width = wete_padded(n);
	float *a = random_floats(heap, width, 0, 1);
	float *b = random_floats(heap, width, 0, 1);
	float *scale = random_floats(heap, width, 1, 2);
	float *out = WETE_NEW(heap, float, width);
	double *plain = WETE_NEW(heap, double, n);
	double sum = 0;
	double worst = 0;

	for (size_t k = 0; k < n; k++)
	{
		plain[k] = (0.25 * a[k] + 0.75 * b[k] + 0.5) * scale[k];
		sum += plain[k];
	}
	kernels->blend(out, a, 0.25F, b, 0.5F, scale, width);
	note_error(&worst, kernels->normalise(out, n), sum, 1e-9);
	for (size_t k = 0; k < n; k++)
		note_error(&worst, out[k], plain[k] / sum, 1e-9);
	return worst;
}

/* The second offer has the first's ids and as many more.  Scores often tie. */
static double
best_kept(size_t n)
{
	float *scores = random_floats(heap, wete_padded(2 * n), -1, 1);
	uint32_t *ids = WETE_NEW(heap, uint32_t, 2 * n);
	wete_best best = wete_best_create(heap, 1 + random_below(WETE_LANES - 1));
	wete_best expected = wete_best_create(heap, best.room);
	size_t skipped = random_below(n);
	double wrong = 0;

	for (uint32_t i = 0; i < 2 * n; i++)
	{
		ids[i] = i;
		scores[i] = i == skipped ? 2 : roundf(50 * scores[i]) / 50;
		if (i != skipped)
			wete_best_offer(&expected, i, scores[i]);
	}
	wete_best_sort(&expected);
	kernels->keep_best(&best, &(wete_sparse){n, ids, scores}, skipped);
	kernels->keep_best(&best, &(wete_sparse){2 * n, ids, scores}, skipped);
	for (size_t i = 0; i < WETE_MIN(best.n, expected.n); i++)
		wrong += best.items[best.n - 1 - i].id != expected.items[i].id ||
				 best.items[best.n - 1 - i].score != expected.items[i].score;
	return wrong + (best.n != expected.n);
}

/* Every finite half converts exactly, and a float goes to the nearest. */
static double
halves(size_t n)
{
	float *floats = WETE_NEW(heap, float, n);
	wete_half *given = WETE_NEW(heap, wete_half, n);
	wete_half *back = WETE_NEW(heap, wete_half, n);
	double wrong = 0;

	for (size_t first = 0; first < 0x7bff; first += n)
	{
		for (size_t i = 0; i < n; i++)
			given[i] =
				(wete_half) ((first + i) % 0x7bff | random_below(2) << 15);
		kernels->from_half(floats, given, n);
		for (size_t i = 0; i < n; i++)
		{
			size_t quarters = random_below(4);

			wrong += floats[i] != half_value(given[i]);
			floats[i] += (float) ((half_value(given[i] + 1) - floats[i]) *
								  (double) quarters / 4);
			given[i] += quarters == 3 || (quarters == 2 && given[i] % 2);
		}
		kernels->to_half(back, floats, n);
		wrong += memcmp(given, back, n * sizeof(wete_half)) != 0;
	}
	kernels->to_half(back, (float[]){1e9F}, 1);
	return wrong + (back[0] != 0x7bff);
}

static double
adam(size_t n)
{
	float *weight = random_floats(heap, n, -1, 1);
	float *mean = random_floats(heap, n, -1, 1);
	float *square = random_floats(heap, n, 0.01F, 1);
	float *gradient = random_floats(heap, n, -4, 4);
	float *out[3] = {copy(weight, n), copy(mean, n), copy(square, n)};
	wete_adam update = wete_adam_update(0.1F, 0.5F, 7);
	double worst = 0;

	kernels->adam(out[0], out[1], out[2], gradient, n, &update);
	for (size_t i = 0; i < n; i++)
	{
		double g = 0.5 * gradient[i];
		double m = 0.9 * mean[i] + 0.1 * g;
		double v = 0.999 * square[i] + 0.001 * g * g;
		double move = 0.1 * m / (1 - pow(0.9, 7)) /
					  (sqrt(v / (1 - pow(0.999, 7))) + 1e-8);

		note_error(&worst, out[0][i], weight[i] - move, 1);
		note_error(&worst, out[1][i], m, 1);
		note_error(&worst, out[2][i], v, 1);
	}
	return worst;
}

static double
affinity(size_t n)
{
	size_t width = wete_padded(n);
	float *logits = random_floats(heap, WORDS * width, -35, 35);
	float *d_affinity = random_floats(heap, WORDS * width, 1, 2);
	float *prior = random_floats(heap, WORDS, 0, 1);
	float *d_z = random_floats(heap, width, 1, 2);
	float *table = copy(logits, WORDS * width);
	float *gradient = copy(d_affinity, WORDS * width);
	float *z = WETE_NEW0(heap, float, width);
	double worst = 0;

	kernels->affinity(table, WORDS, width, prior, z);
	kernels->logit_gradient(gradient, table, WORDS, width, prior, d_z);
	for (size_t k = 0; k < width; k++)
	{
		double sum = 0;

		for (size_t v = 0, at = k; v < WORDS; v++, at += width)
		{
			double a = exp(fmin(fmax(logits[at], -30), 30));
			bool clamped = fabsf(logits[at]) >= 30;

			sum += prior[v] * a;
			note_error(&worst, table[at], a, 1e-30);

			/* The kernel judges the bound by the rounded affinity. */
			if (fabsf(fabsf(logits[at]) - 30) < 0.01F)
				continue;
			note_error(&worst, gradient[at],
					   clamped ? 0 : a * (d_affinity[at] + prior[v] * d_z[k]),
					   1e-30);
		}
		note_error(&worst, z[k], sum, 1e-30);
	}
	return worst;
}

static double
weibull(size_t n)
{
	const double h = 1e-6;
	size_t width = wete_padded(n);
	float *output = random_floats(heap, 2 * width, -4, 6);
	float *slopes;
	float *drawn = WETE_NEW(heap, float, width);
	float *mean = WETE_NEW(heap, float, width);
	double worst = 0;

	output[0] = 150;
	output[width] = -20;
	slopes = copy(output, 2 * width);
	kernels->weibull_mean(mean, output, n, width);
	kernels->weibull_draw(drawn, slopes, n, width, 99);
	for (size_t k = 0; k < width; k++)
	{
		double a = output[k];
		double b = output[width + k];
		double real = k < n;

		note_error(&worst, mean[k],
				   real * reference_scale(b) *
					   tgamma(1 + 1 / reference_shape(a)),
				   1e-9);
		note_error(&worst, drawn[k], real * reference_draw(a, b, 99, k), 1e-9);
		note_error(&worst, slopes[k],
				   real *
					   (reference_draw(a + h, b, 99, k) -
						reference_draw(a - h, b, 99, k)) /
					   (2 * h),
				   0.01);
		note_error(&worst, slopes[width + k],
				   real *
					   (reference_draw(a, b + h, 99, k) -
						reference_draw(a, b - h, 99, k)) /
					   (2 * h),
				   0.01);
	}
	return worst;
}

typedef struct document
{
	size_t topics;
	const wete_transport *pass;
	double *affinity;
	double *z;
	double *theta;
} document;

static double
loss_of(const document *self)
{
	return reference_transport(self->affinity, self->z, self->pass->frequency,
							   self->theta, self->topics, self->pass->counts,
							   self->pass->epsilon);
}

static double
slope_in(const document *self, double *x)
{
	double rise;

	*x += 1e-5;
	rise = loss_of(self);
	*x -= 2e-5;
	rise -= loss_of(self);
	*x += 1e-5;
	return rise / 2e-5;
}

static double
transport(size_t n)
{
	size_t width = wete_padded(n);
	float *theta = random_floats(heap, width, 0.1F, 2);
	wete_transport pass = {width,
						   random_floats(heap, WORDS * width, 0.1F, 5),
						   random_floats(heap, WORDS, 0.01F, 1),
						   random_floats(heap, width, 0.1F, 1),
						   0.7F,
						   random_counts(),
						   theta,
						   WETE_NEW(heap, float, width),
						   WETE_NEW(heap, float, width),
						   WETE_NEW(heap, float, 3 * WORDS),
						   WETE_NEW(heap, float, 3 * width)};
	document plain = {n, &pass, WETE_NEW(heap, double, WORDS *n),
					  WETE_NEW(heap, double, n), WETE_NEW(heap, double, n)};
	double worst = 0;

	memset(theta + n, 0, (width - n) * sizeof(float));
	for (size_t k = 0; k < n; k++)
	{
		plain.z[k] = 1.0 / pass.inverse_z[k];
		plain.theta[k] = theta[k];
		for (size_t v = 0; v < WORDS; v++)
			plain.affinity[v * n + k] = pass.affinity[v * width + k];
	}
	note_error(&worst, kernels->transport(&pass), loss_of(&plain), 10);
	for (int trial = 0; trial < 10; trial++)
	{
		size_t k = trial ? random_below(n) : n - 1;
		size_t i = trial ? random_below(pass.counts.n) : pass.counts.n - 1;
		double d_a = 0;

		for (size_t j = 0; j < 3; j++)
			d_a += pass.coefficients[3 * i + j] * pass.factors[j * width + k];
		note_error(
			&worst, d_a,
			slope_in(&plain, &plain.affinity[pass.counts.index[i] * n + k]),
			0.01);
		note_error(&worst, pass.d_theta[k], slope_in(&plain, &plain.theta[k]),
				   0.1);
		note_error(&worst, pass.d_z[k], slope_in(&plain, &plain.z[k]), 0.01);
	}
	return worst;
}

static double
refine(size_t n)
{
	size_t width = wete_padded(n);
	float *table = random_floats(heap, WORDS * width, 0.1F, 5);
	float *prior = random_floats(heap, width, 0, 1);
	float *out = WETE_NEW(heap, float, width);
	double *sums = WETE_NEW0(heap, double, width);
	wete_sparse counts = random_counts();
	double worst = 0;

	kernels->refine(out, prior, width, table, counts);
	for (size_t i = 0; i < counts.n; i++)
	{
		const float *row = table + counts.index[i] * width;
		double total = 0;

		for (size_t k = 0; k < width; k++)
			total += prior[k] * row[k];
		for (size_t k = 0; k < width; k++)
			sums[k] += counts.value[i] * prior[k] * row[k] / total;
	}
	for (size_t k = 0; k < width; k++)
		note_error(&worst, out[k], sums[k], 1e-9);
	return worst;
}

static double
evidence(size_t n)
{
	size_t width = wete_padded(n);
	float *table = random_floats(heap, WORDS * width, 0.1F, 500);
	float *scale = random_floats(heap, width, 0, 1);
	float *out = WETE_NEW(heap, float, width);
	wete_sparse counts = random_counts();
	double worst = 0;

	kernels->evidence(out, scale, width, table, counts);
	for (size_t k = 0; k < width; k++)
	{
		double sum = 0;

		for (size_t i = 0; i < counts.n; i++)
			sum +=
				counts.value[i] *
				log1p((double) table[counts.index[i] * width + k] * scale[k]);
		note_error(&worst, out[k], sum, 1);
	}
	return worst;
}

int
main(void)
{
	static const struct
	{
		const char *name;
		double (*error)(size_t n);
		double tolerance;
	} checks[] = {{"weighted sums", weighted_sums, 2e-5},
				  {"blocks", blocks, 1e-5},
				  {"dot and argmax", dot_and_argmax, 1e-5},
				  {"rank", rank, 0},
				  {"blend and normalise", blend_and_normalise, 1e-6},
				  {"the best few", best_kept, 0},
				  {"halves", halves, 0},
				  {"Adam", adam, 1e-5},
				  {"affinity", affinity, 2e-6},
				  {"Weibull", weibull, 1e-4},
				  {"transport", transport, 1e-4},
				  {"refine", refine, 1e-5},
				  {"evidence", evidence, 1e-5}};
	static const size_t sizes[] = {1,  3,  16,	17,	 47,  50,
								   70, 90, 100, 128, 131, 300};

	heap = heap_open();
	for (int level = WETE_SIMD_PORTABLE; level <= WETE_SIMD_AVX512; level++)
		for (size_t i = 0; i < WETE_LENGTH(checks); i++)
		{
			double worst = 0;

			kernels = wete_choose_kernels(level);
			for (size_t j = 0; j < WETE_LENGTH(sizes); j++)
				note_error(&worst, checks[i].error(sizes[j]), 0, 1);
			ok(worst <= checks[i].tolerance, "%s: %s, to %.1g", kernels->name,
			   checks[i].name, worst);
		}
	heap_close(heap);
	return done();
}
