-- Equality, order and hashing of the stored types.
BEGIN;
SET LOCAL client_min_messages = error;
SELECT plan(21);

-- Three values of each type, twice each.  One copy went through its text form.
CREATE TABLE kept AS
SELECT seed, wete_train(body, 3, o) AS wete, wete_sample(body, o) AS wete_corpus,
	   wete_dictionary_train(wete_theta(m(), body), 3, 1, o) AS wete_dictionary, wete_persistent_train(body, 2, o) AS wete_persistent
FROM notes, generate_series(1, 3) seed, jsonb_build_object('seed', seed) o GROUP BY seed;
INSERT INTO kept SELECT (kept::text::kept).* FROM kept;
CREATE TABLE types (type) AS VALUES ('wete'), ('wete_corpus'), ('wete_dictionary'), ('wete_persistent');

SELECT is_empty(format($$SELECT FROM (SELECT a.%1$I, b.%1$I, %1$s_send(a.%1$I), %1$s_send(b.%1$I) FROM kept a, kept b) t (a, b, x, y)
						 WHERE (a = b, a <> b, a < b, a <= b, a > b, a >= b) <> (x = y, x <> y, x < y, x <= y, x > y, x >= y)$$, type),
	type || ' compares as its bytes do') FROM types;
SET LOCAL enable_hashagg = off;
SELECT results_eq(format('SELECT count(*), count(DISTINCT seed) FROM kept GROUP BY %I', type),
	'SELECT 2::bigint, 1::bigint FROM generate_series(1, 3)', type || ' groups by sorting') FROM types;
RESET enable_hashagg;
SET LOCAL enable_sort = off;
SELECT results_eq(format('SELECT count(*), sum(seed) = 2 * min(seed) FROM kept GROUP BY %I', type),
	'SELECT 2::bigint, true FROM generate_series(1, 3)', type || ' groups by hashing') FROM types;
SELECT is(amvalidate(oid), true, opcname || ' is a whole operator class') FROM pg_opclass WHERE opcname LIKE 'wete%';
SELECT isnt(wete_label(m(), 1, 'a'), m(), 'a label makes a difference');

SELECT finish();
ROLLBACK;
