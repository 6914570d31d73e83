-- Dictionary learning.  test/shell/overcomplete.sh has its warnings.
BEGIN;
SET LOCAL client_min_messages = error;
SET LOCAL jit = off;
SELECT plan(44);

CREATE FUNCTION uniform(seed int, i int, j int) RETURNS float8 IMMUTABLE LANGUAGE sql AS
$$ SELECT ((hashint8extended(i * 1000::bigint + j, seed) & 4294967295)::float8 + 0.5) / 4294967296 $$;
CREATE FUNCTION normal(seed int, i int, j int) RETURNS float8 IMMUTABLE LANGUAGE sql AS
$$ SELECT sqrt(-2 * ln(uniform(seed, i, j))) * cos(2 * pi() * uniform(-seed, i, j)) $$;
CREATE FUNCTION norm(v float8[]) RETURNS float8 IMMUTABLE LANGUAGE sql AS
'SELECT sqrt(sum(x * x)) FROM unnest(v) x';
CREATE FUNCTION digest(d wete_dictionary) RETURNS text LANGUAGE sql AS
'SELECT md5(wete_dictionary_send(d))';

-- For each seed, 128 unit atoms of 64 elements.  A sample takes 3 distinct
-- ones, with weights from 1 to 2 and either sign.
CREATE TABLE atoms AS
SELECT seed, atom, ARRAY(SELECT x / length FROM unnest(v) x) AS v
FROM generate_series(1, 5) seed, generate_series(0, 127) atom,
	 LATERAL (SELECT array_agg(normal(seed, atom, j)) AS v FROM generate_series(1, 64) j) raw, norm(v) length;

CREATE FUNCTION samples(of_seed int, first int, last int) RETURNS TABLE (id int, v real[])
LANGUAGE plpgsql AS $$
DECLARE
	a float8[] := array_agg(atoms.v ORDER BY atom) FROM atoms WHERE seed = of_seed;
	k int[];
	w float8[];
BEGIN
	FOR i IN first .. last LOOP
		SELECT array_agg(atom), array_agg(sign(u) + u) INTO k, w
		FROM (SELECT 1 + floor(128 * uniform(of_seed + 10, i, j))::int AS atom,
					 2 * uniform(of_seed + 20, i, min(j)) - 1 AS u
			  FROM generate_series(1, 8) j GROUP BY 1 ORDER BY min(j) LIMIT 3) drawn;
		id := i;
		v := ARRAY(SELECT w[1] * a[k[1]][j] + w[2] * a[k[2]][j] + w[3] * a[k[3]][j] FROM generate_series(1, 64) j);
		RETURN NEXT;
	END LOOP;
END $$;

-- The distance from each true atom to the nearest learnt one, of either sign.
-- Small errors imply a match one to one, since the true atoms are far apart.
CREATE FUNCTION errors(d wete_dictionary, of_seed int) RETURNS SETOF float8 LANGUAGE sql AS $$
	WITH learnt AS MATERIALIZED (SELECT * FROM wete_atoms(d))
	SELECT coalesce((SELECT sqrt(sum((x - sign(c.coefficient) * y) ^ 2)) FROM unnest(v, vector) u (x, y)), 2)
	FROM atoms LEFT JOIN LATERAL (SELECT * FROM wete_sparse_code(d, v::real[]) LIMIT 1) c ON true
		 LEFT JOIN learnt ON learnt.atom = c.atom
	WHERE seed = of_seed
$$;

CREATE TABLE clean AS SELECT seed, s.* FROM generate_series(1, 5) seed, samples(seed, 1, 3000) s;
CREATE TABLE learnt AS SELECT seed, wete_dictionary_train(v, 128, 3) AS d FROM clean GROUP BY seed;
CREATE VIEW rows AS SELECT id, v FROM clean WHERE seed = 1;
CREATE FUNCTION d() RETURNS wete_dictionary STABLE LANGUAGE sql AS 'SELECT d FROM learnt WHERE seed = 1';

SELECT cmp_ok(count(*)::int, '>=', 4, 'every atom is recovered to 1e-6 in 4 of 5 seeds')
FROM learnt WHERE (SELECT max(e) FROM errors(d, seed) e) <= 1e-6;

SELECT ok(count(*) FILTER (WHERE e < 0.1) >= 126 AND percentile_cont(0.5) WITHIN GROUP (ORDER BY e) <= 0.03,
	'126 are found under 10% noise')
FROM errors((SELECT wete_dictionary_train(ARRAY(SELECT v[j] + 0.1 * length / 8 * normal(30, id, j)
												FROM generate_series(1, 64) j)::real[], 128, 3)
			 FROM rows, norm(v) length), 1) e;

WITH a AS MATERIALIZED (SELECT * FROM wete_atoms(d())),
	 terms AS (SELECT id, v, array_agg(coefficient::float8) AS c, array_agg(vector) AS w
			   FROM samples(1, 3001, 4000), wete_sparse_code((SELECT d()), v) JOIN a USING (atom) GROUP BY id, v)
SELECT cmp_ok(count(*)::int, '>=', 990, 'new samples are rebuilt from their codes, on their own scale')
FROM terms WHERE norm(ARRAY(SELECT v[j] - c[1] * w[1][j] - c[2] * w[2][j] - c[3] * w[3][j]
							FROM generate_series(1, 64) j)) < 1e-5 * norm(v);

CREATE TABLE codes AS SELECT id, c.*, length FROM rows, norm(v) length, wete_sparse_code((SELECT d()), v) WITH ORDINALITY c;
SELECT bag_eq('SELECT atom, usage FROM wete_atoms(d())',
	'SELECT atom, count(*) FROM codes WHERE abs(coefficient) > 1e-6 * length GROUP BY 1', 'usage counts the rows that use an atom');
SELECT is_empty('SELECT FROM codes GROUP BY atom HAVING sum((coefficient / length) ^ 3) < 0', 'the heavy side of an atom is positive');
SELECT is_empty('SELECT FROM codes a JOIN codes b USING (id) WHERE a.ordinality < b.ordinality AND abs(a.coefficient) < abs(b.coefficient)',
	'the strongest atom comes first');
SELECT results_eq('SELECT c.atom, round(coefficient::numeric, 4) FROM wete_atoms(d()) a, wete_sparse_code(d(), vector) c WHERE a.atom = 7',
	'VALUES (7, 1.0)', 'an atom needs only itself');
SELECT is_empty('SELECT FROM wete_sparse_code(d(), array_fill(0, ARRAY[64]))', 'a zero vector has no atoms');
SELECT ok(i @> '{"dimensions": 64, "atoms": 128, "sparsity": 3, "samples": 3000, "dead_atoms": 0, "options": {"iterations": 50}}'
	AND (i -> 'residual')::real < 1e-6 AND (i -> 'baseline')::real BETWEEN 0.7 AND 0.9 AND (i -> 'change')::real < 1e-7
	AND (i -> 'coherence')::real BETWEEN 0.3 AND 0.7 AND (i -> 'rounds')::int < 50 AND NOT i ? 'mean', 'the description')
FROM wete_dictionary_info(d()) i;

-- What the result depends on.
SET LOCAL wete.threads = 3;
SELECT is(digest(wete_dictionary_train(v, 128, 3 ORDER BY id DESC)), digest(d()), 'neither row order nor threads matter') FROM rows;
RESET wete.threads;
SELECT isnt(ARRAY(SELECT vector FROM wete_atoms((SELECT wete_dictionary_train(v, 128, 3, '{"seed": 1}') FROM rows))),
	ARRAY(SELECT vector FROM wete_atoms(d())), 'the seed does');
SELECT ok(digest(a) = digest(b) AND wete_dictionary_info(a) @> '{"samples": 200, "rows_used": 400, "rows_seen": 6000}',
	'a bounded sample, with copies, is the same in any order')
FROM (SELECT wete_dictionary_train(v, 8, 2, '{"max_samples": 200}' ORDER BY id) AS a,
			 wete_dictionary_train(v, 8, 2, '{"max_samples": 200}' ORDER BY copy, id DESC) AS b
	  FROM rows, generate_series(1, 2) copy) t;

-- Small and odd input.
CREATE TABLE points AS SELECT v::real[] FROM unnest('{"{12,20}", "{8,20}", "{10,23}", "{10,17}", "{10,20}"}'::text[]) v;
SELECT results_eq($$SELECT wete_dictionary_info(d) -> 'mean', abs(coefficient)
					FROM (SELECT wete_dictionary_train(v, 2, 1, '{"center": true}') AS d FROM points) t, wete_sparse_code(d, '{10,25}')$$,
	$$VALUES ('[10, 20]'::jsonb, 5::real)$$, 'the mean is stored, and taken off');
SELECT ok(wete_dictionary_info(wete_dictionary_train(v, 1, 1)) @> '{"samples": 1, "rows_seen": 3}',
	'NULL rows and zero vectors are skipped') FROM (VALUES ('{2}'::real[]), (NULL), ('{0}')) t (v);
SELECT is(wete_dictionary_train(NULL, 2, 1)::text, NULL, 'no vectors give NULL');
SELECT cmp_ok((wete_dictionary_info(wete_dictionary_train(
		ARRAY(SELECT x * (1 + uniform(1, atom, copy)) FROM unnest(v) x)::real[], 128, 1)) -> 'residual')::real,
	'<', 1e-6::real, 'a sparsity of 1 is clustering')
FROM atoms, generate_series(1, 10) copy WHERE seed = 1;
SELECT lives_ok($$SELECT wete_dictionary_train(ARRAY[1, 1e-6 * i, 1e-5 * (i % 3)]::real[], 9, 3)::text::wete_dictionary
				  FROM generate_series(1, 30) i, generate_series(1, 1000)$$, 'vectors that are all but equal');

SELECT fails(format('SELECT wete_dictionary_train(v, %s) FROM (SELECT v FROM points UNION ALL SELECT %L) t (v)', arguments, extra),
	state, pattern, pattern)
FROM (VALUES
	('2, 1', '{1,2,3}', '22023', 'differ in length'),
	('2, 1', '{1,NULL}', '22004', 'NULL element'),
	('2, 1', '{1,NaN}', '22023', 'element 2 is NaN'),
	('2, 1', '{-Infinity,1}', '22023', 'element 1 is infinite'),
	('2, 1', '{}', '22023', 'has 0 elements'),
	('2, 1', '{{1},{2}}', '22023', 'one-dimensional'),
	('2, 1', array_fill(1, ARRAY[4609])::text, '54000', '4609 elements.*4608'),
	('0, 1', NULL, '22023', 'number of atoms: 0'),
	('NULL, 1', NULL, '22023', 'number of atoms: NULL'),
	('4097, 1', NULL, '22023', 'atoms: 4097.*4096'),
	('40, 33', NULL, '22023', 'sparsity: 33.*32'),
	('1, 2', NULL, '22023', 'exceeds the number of atoms'),
	('4, 3', NULL, '22023', 'exceeds the number of dimensions'),
	('6, 1', '{10,20}', '22023', 'cannot support 6 atoms.*vectors: 5'),
	('v[1]::int, 1', NULL, '22023', 'rows differ in their'),
	($$2, 1, jsonb_build_object('seed', v[1])$$, NULL, '22023', 'differ in their options'),
	($$2, 1, '{"centre": true}'$$, NULL, '22023', 'nearest valid option is "center"'),
	($$2, 1, '{"iterations": 0}'$$, NULL, '22023', 'option "iterations"'),
	($$2, 1, '{"max_samples": 1}'$$, NULL, '22023', 'below the number of atoms')) cases (arguments, extra, state, pattern);
SELECT fails($$SELECT wete_sparse_code(d(), '{1,2}')$$, '22023', '64 elements, and another has 2', 'coding checks the length');
SELECT fails($$SELECT wete_sparse_code(wete_dictionary_train('{1,1}', 1, 1), '{3e38,3e38}')$$, '22003', 'out of range', 'and the result');
SET LOCAL wete.memory_limit = '16MB';
SELECT fails('SELECT wete_dictionary_train(v, 2000, 3) FROM rows', '53400', 'more memory', 'the memory limit holds');
RESET wete.memory_limit;

-- The value.
SELECT matches(d()::text, '^wete dictionary: 128 atoms, 64 dimensions, sparsity 3', 'the text form opens with a summary');
SELECT is(digest(d()::text::wete_dictionary), digest(d()), 'and reads back');
SELECT fails(format('SELECT %L::wete_dictionary', E'wete dictionary\n' || encode(value, 'base64')), state, pattern, pattern)
FROM wete_dictionary_send(d()) bytes, LATERAL (VALUES
	(wete_send(m()), '22P03', 'does not start'),
	(set_bit(bytes, 9000, 1 - get_bit(bytes, 9000)), '22P03', 'checksum'),
	(set_byte(bytes, 4, 9), '0A000', 'version is 9')) cases (value, state, pattern);

SELECT finish();
ROLLBACK;
