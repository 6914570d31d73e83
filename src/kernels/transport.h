/*
 * transport.h
 *		Kernels over the affinity table: the loss, its gradients, and EM.
 *
 * Part of template.h.
 */

/*
 * Words go by in groups: first the dot products of each, then the sums over
 * all of them, while their rows are still in the first-level cache.  The
 * divisions and logarithms of a group fill one vector.
 */
#define GROUP LANES

static void
affinity(float *table, size_t rows, size_t width, const float *frequency,
		 float *z)
{
	for (size_t v = 0; v < rows; v++, table += width)
		for (size_t k = 0; k < width; k += LANES)
		{
			vec a = vec_exp(vec_clamp(vec_load(table + k), -WETE_MAX_LOGIT,
									  WETE_MAX_LOGIT));

			vec_store(table + k, a);
			if (z != NULL)
				vec_store(z + k,
						  vec_fma(a, vec_splat(frequency[v]), vec_load(z + k)));
		}
}

static void
logit_gradient(float *gradient, const float *table, size_t rows, size_t width,
			   const float *frequency, const float *d_z)
{
	for (size_t v = 0; v < rows; v++, gradient += width, table += width)
		for (size_t k = 0; k < width; k += LANES)
		{
			vec a = vec_load(table + k);
			vec d_a = vec_fma(vec_load(d_z + k), vec_splat(frequency[v]),
							  vec_load(gradient + k));

			vec_store(gradient + k, vec_keep((a > WETE_MIN_AFFINITY) &
												 (a < WETE_MAX_AFFINITY),
											 a * d_a));
		}
}

INLINE float
total(const float *x, size_t n)
{
	vec sum = {0};
	float rest = 0;
	size_t i = 0;

	for (; i + LANES <= n; i += LANES)
		sum += vec_load(x + i);
	for (; i < n; i++)
		rest += x[i];
	return vec_sum(sum) + rest;
}

/*
 * With t = theta / sum(theta), u = theta / z and p = x / sum(x), a document's
 * loss is
 *
 *		sum_k t[k] / S[k]  +  sum_v p[v] / R[v]
 *			- epsilon (sum_v x[v] log(f[v] Q[v]) - sum_k theta[k])
 *
 * where S = p'A, R = A t and Q = A u.  Each word gives the coefficients of
 * its row of A in S, in the gradient in t, and in the gradient in u.  This
 * adds one group's rows to those three sums and returns its part of the loss.
 */
INLINE float
transport_group(const wete_transport *pass, size_t first, size_t n,
				float inverse_length, float *d_u)
{
	size_t width = pass->width;
	float *s = pass->factors;
	const float *t = s + width;
	const float *u = t + width;
	float *coefficients = pass->coefficients + 3 * first;
	const uint32_t *words = pass->counts.index + first;
	const float *rows[GROUP];
	float lanes[4][GROUP]; /* R, Q, f and x; spare lanes add nothing */
	vec p;
	vec inverse_r;
	vec rate;
	vec for_t;
	vec for_u;

	for (size_t j = 0; j < 4; j++)
		vec_store(lanes[j], vec_splat(j < 3 ? 1 : 0));
	for (size_t i = 0; i < n; i++)
	{
		vec r = {0};
		vec q = {0};

		rows[i] = pass->affinity + words[i] * width;
		if (first + i + LOOK_AHEAD < pass->counts.n)
			prefetch(pass->affinity + words[i + LOOK_AHEAD] * width,
					 width * sizeof(float));
		for (size_t k = 0; k < width; k += LANES)
		{
			vec a = vec_load(rows[i] + k);

			r = vec_fma(a, vec_load(t + k), r);
			q = vec_fma(a, vec_load(u + k), q);
		}
		lanes[0][i] = vec_sum(r);
		lanes[1][i] = vec_sum(q);
		lanes[2][i] = pass->frequency[words[i]];
		lanes[3][i] = pass->counts.value[first + i];
	}

	p = vec_load(lanes[3]) * inverse_length;
	inverse_r = 1 / vec_load(lanes[0]);
	rate = vec_load(lanes[2]) * vec_load(lanes[1]) + WETE_MIN_RATE;
	for_t = -p * inverse_r * inverse_r;
	for_u = -pass->epsilon * vec_load(lanes[3]) * vec_load(lanes[2]) / rate;
	for (size_t i = 0; i < n; i++)
	{
		coefficients[3 * i] = p[i];
		coefficients[3 * i + 1] = for_t[i];
		coefficients[3 * i + 2] = for_u[i];
	}

	for (size_t k = 0; k < width; k += LANES)
	{
		vec sum_s = vec_load(s + k);
		vec sum_t = vec_load(pass->d_theta + k);
		vec sum_u = vec_load(d_u + k);

		for (size_t i = 0; i < n; i++)
		{
			vec a = vec_load(rows[i] + k);

			sum_s = vec_fma(a, vec_splat(coefficients[3 * i]), sum_s);
			sum_t = vec_fma(a, vec_splat(coefficients[3 * i + 1]), sum_t);
			sum_u = vec_fma(a, vec_splat(coefficients[3 * i + 2]), sum_u);
		}
		vec_store(s + k, sum_s);
		vec_store(pass->d_theta + k, sum_t);
		vec_store(d_u + k, sum_u);
	}
	return vec_sum(p * inverse_r -
				   pass->epsilon * vec_load(lanes[3]) * vec_log(rate));
}

static float
transport(const wete_transport *pass)
{
	size_t width = pass->width;
	float *s = pass->factors; /* S, and in the end the gradient in it */
	float *t = s + width;
	float *u = t + width;
	float *d_t = pass->d_theta;
	float *d_u = pass->d_z; /* until the last loop */
	float mass = total(pass->theta, width);
	float inverse_length = 1 / total(pass->counts.value, pass->counts.n);
	float loss = pass->epsilon * mass;
	vec cost = {0};
	vec along_t = {0};
	float mean_d_t;

	for (size_t k = 0; k < width; k += LANES)
	{
		vec theta = vec_load(pass->theta + k);

		vec_store(t + k, theta * (1 / mass));
		vec_store(u + k, theta * vec_load(pass->inverse_z + k));
		vec_store(s + k, (vec){0});
		vec_store(d_t + k, (vec){0});
		vec_store(d_u + k, (vec){0});
	}
	for (size_t i = 0; i < pass->counts.n; i += GROUP)
		loss += transport_group(pass, i, WETE_MIN(GROUP, pass->counts.n - i),
								inverse_length, d_u);

	for (size_t k = 0; k < width; k += LANES)
	{
		vec inverse_s = 1 / vec_load(s + k);
		vec term = vec_load(t + k) * inverse_s;
		vec gradient = vec_load(d_t + k) + inverse_s;

		cost += term;
		along_t = vec_fma(gradient, vec_load(t + k), along_t);
		vec_store(d_t + k, gradient);
		vec_store(s + k, -term * inverse_s);
	}

	/* Back through t and u, to theta and z. */
	mean_d_t = vec_sum(along_t);
	for (size_t k = 0; k < width; k += LANES)
	{
		vec through_u = vec_load(d_u + k) * vec_load(pass->inverse_z + k);

		vec_store(pass->d_theta + k,
				  (vec_load(d_t + k) - mean_d_t) * (1 / mass) + through_u +
					  pass->epsilon);
		vec_store(d_u + k, -through_u * vec_load(u + k));
	}
	return loss + vec_sum(cost);
}

static void
refine(float *out, const float *prior, size_t width, const float *table,
	   wete_sparse counts)
{
	memset(out, 0, width * sizeof(float));
	for (size_t first = 0; first < counts.n; first += GROUP)
	{
		float shares[GROUP];
		wete_sparse group = {WETE_MIN(GROUP, counts.n - first),
							 counts.index + first, shares};

		for (size_t i = 0; i < group.n; i++)
		{
			const float *row = table + group.index[i] * width;
			vec sums[PARTS] = {{0}};

			if (first + i + LOOK_AHEAD < counts.n)
				prefetch(table + group.index[i + LOOK_AHEAD] * width,
						 width * sizeof(float));
			for (size_t k = 0; k < width; k += WETE_LANES)
				add_products(sums, row + k, prior + k);
			shares[i] = counts.value[first + i] / fold(sums);
		}
		gather(out, out, table, width, &group);
	}
	for (size_t k = 0; k < width; k += LANES)
		vec_store(out + k, vec_load(out + k) * vec_load(prior + k));
}

static void
evidence(float *out, const float *scale, size_t width, const float *table,
		 wete_sparse counts)
{
	memset(out, 0, width * sizeof(float));
	for (size_t i = 0; i < counts.n; i++)
	{
		const float *row = table + counts.index[i] * width;
		vec count = vec_splat(counts.value[i]);

		if (i + LOOK_AHEAD < counts.n)
			prefetch(table + counts.index[i + LOOK_AHEAD] * width,
					 width * sizeof(float));
		for (size_t k = 0; k < width; k += LANES)
		{
			vec lift = vec_load(row + k) * vec_load(scale + k);

			vec_store(out + k,
					  vec_fma(vec_log(1 + lift), count, vec_load(out + k)));
		}
	}
}
