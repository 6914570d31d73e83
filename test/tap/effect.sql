-- The edges of wete_effect with adjust and cluster.  test/shell/effect.py checks its figures.
BEGIN;
SELECT plan(14);

CREATE TABLE scored AS SELECT id, ARRAY[pick(id::text, 100) / 100.0, 0, 0.5]::real[] AS theta FROM generate_series(1, 60) id;
CREATE FUNCTION effects(arguments text, rows text DEFAULT 'true') RETURNS SETOF wete_topic_effect LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY EXECUTE format('SELECT * FROM unnest((SELECT wete_effect(%s) FROM scored WHERE %s))', arguments, rows);
END $$;

SELECT results_eq($$SELECT topic, slope = 0 FROM effects('theta, id, ARRAY[id % 3]')$$, 'VALUES (1, false), (3, true)',
				  'a topic that never occurs has no row, and one that never changes no slope');
SELECT is(count(slope), 0::bigint, 'x says nothing if adjust holds it') FROM effects('theta, id, ARRAY[2 * id + 1]');
SELECT ok(slope IS NOT NULL AND std_error IS NULL AND p IS NULL, 'one cluster gives no error')
FROM effects($$theta, id, NULL, 'all'$$) WHERE topic = 1;
SELECT ok(slope IS NOT NULL AND std_error IS NULL AND p IS NULL, 'nor do clusters that coincide with x')
FROM effects('theta, id % 2 = 0, NULL, (id % 2)::text') WHERE topic = 1;
SELECT ok(slope IS NOT NULL AND p IS NULL, 'nor do as many rows as variables')
FROM effects('theta, id, ARRAY[id % 2]', 'id <= 3') WHERE topic = 1;

SELECT results_eq(format('SELECT * FROM effects(%L)', arguments),
				  $$SELECT * FROM effects('theta, id, ARRAY[id % 3], (id / 4)::text', 'id > 9')$$, 'a NULL skips its row: ' || arguments)
FROM unnest(ARRAY['theta, id, ARRAY[CASE WHEN id > 9 THEN id % 3 END], (id / 4)::text',
				  'theta, CASE WHEN id > 9 THEN id END, ARRAY[id % 3], (id / 4)::text']) arguments;
SELECT results_eq($$SELECT * FROM effects('theta, id, NULL, NULL')$$, $$SELECT * FROM effects('theta, id, NULL')$$, 'a NULL cluster is none');
SELECT is_empty($$SELECT effects('theta, id, NULL', 'false')$$, 'no rows give nothing');

SELECT fails(format('SELECT effects(%L)', arguments), state, pattern, arguments)
FROM (VALUES ('theta, id, CASE WHEN id > 9 THEN ARRAY[id] END', '22000', 'One adjust has 0 elements'),
			 ('theta, id, NULL, nullif(id / 4, 3)::text', '22004', 'NULL in only some rows'),
			 ('theta[1:1 + id % 2], id, NULL', '22000', 'One theta has 2 elements'),
			 ($$theta, id, '{NaN}'$$, '22003', 'adjust or theta is out of range'),
			 ('theta, id, array_fill(1, ARRAY[51])', '54000', 'at most 50')) cases (arguments, state, pattern);

SELECT finish();
ROLLBACK;
