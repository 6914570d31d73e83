-- What Sentence Transformers gives, and how far wete_embed is from it.

CREATE TEMP TABLE reference (encoder text, body text, times int, length real, direction real[]);
\copy reference FROM test/encoders/reference.csv (FORMAT csv)

-- Each test holds for all of an encoder's texts, and shows any that fail.
CREATE FUNCTION pg_temp.agrees(name text, description text) RETURNS text LANGUAGE sql AS $$
	SELECT is(ARRAY[count(*)::text] || array_agg(body) FILTER (WHERE NOT (cosine > 0.99999 AND abs(found / length - 1) < 1e-3)),
			  '{11}', name || ' gives what Sentence Transformers does' || description)
	FROM reference, LATERAL (
		SELECT sqrt(sum(x::float8 * x)) AS found, sum(x::float8 * y) / sqrt(sum(x::float8 * x) * sum(y::float8 * y)) AS cosine
		FROM unnest(wete_embed(repeat(body, times), encoder), direction) u (x, y)) sums
	WHERE encoder = name
$$;
