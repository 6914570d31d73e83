-- Every aggregate gives the same answers under every kind of plan.
BEGIN;
SET LOCAL client_min_messages = error;
SET LOCAL jit = off;
SELECT plan(145);

-- Group 3 has nothing but NULLs.
CREATE TABLE input (g int, id int, theme text, body text, tokens text[], v real[], theta real[], corpus wete_corpus)
	PARTITION BY HASH (id);
CREATE TABLE input0 PARTITION OF input FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE input1 PARTITION OF input FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO input
SELECT 1 + id % 2, id, theme, body, string_to_array(body, ' '), wete_theta(m(), body) || id::real, ARRAY[id, 1],
	   (SELECT wete_sample(body, '{"steps": 4}') FROM notes n WHERE n.id % 10 = notes.id % 10 AND notes.id <= 10 HAVING count(*) > 0)
FROM notes;
INSERT INTO input (g, id) SELECT 3, i FROM generate_series(1, 20) i;
ANALYZE input;

-- Sums in another order round differently.
CREATE FUNCTION rounded(effects wete_topic_effect[]) RETURNS numeric[] IMMUTABLE PARALLEL SAFE LANGUAGE sql AS
'SELECT array_agg(round(x::numeric, 8)) FROM unnest(effects), unnest(ARRAY[mean, slope, std_error, p]) x';

CREATE TABLE calls (call) AS VALUES
	('wete_sample(body)'),
	($$wete_sample(tokens, '{"max_documents": 50}')$$),
	($$wete_train(body, 3, '{"steps": 4}')$$),
	($$wete_train(tokens, 3, '{"steps": 4, "max_documents": 50}')$$),
	($$wete_train(corpus, 3, '{"vectors": null}')$$),
	($$wete_update(m(), body, '{"steps": 4}')$$),
	($$wete_retrain(m(), body, '{"steps": 4}')$$),
	($$wete_retrain(m(), corpus, '{"vectors": null}')$$),
	($$wete_report_agg(m(), wete_doc(body, id => id::text, at => to_timestamp(id * 9000), class => theme)) FILTER (WHERE g < 3)$$),
	($$wete_report_agg(m(), wete_doc(body, at => to_timestamp(id * 9000), class => id::text), '{"period": "2 days"}') FILTER (WHERE g < 3)$$),
	('wete_examples(m(), wete_doc(body, id => id::text), 4)'),
	('rounded(wete_effect(v, id / 7))'),
	('rounded(wete_effect(v, id / 7, ARRAY[id % 5, id % 11]))'),
	('rounded(wete_effect(v, id / 7, ARRAY[id % 5], (id % 13)::text))'),
	($$wete_trends(length(body) / 4, to_timestamp(id * 9000), '2 days', theme)$$),
	('wete_evaluate(m(), body, theme)'),
	('wete_evaluate(m(), tokens)'),
	($$wete_dictionary_train(v, 4, 2, '{"iterations": 2, "max_samples": 99}')$$),
	($$wete_persistent_train(body, 3, '{"min_pair_count": 1}')$$),
	('wete_mean(theta)');

-- In a query, %s is the call.  Each query gives the answers for the three groups.
CREATE TABLE plans (name text, settings text[], query text, shape text);
INSERT INTO plans VALUES
	('sorted', '{enable_hashagg=off}', 'SELECT g, %s FROM input GROUP BY g', 'Strategy: "Sorted"'),
	('hashed', '{enable_sort=off}', 'SELECT g, %s FROM input GROUP BY g', 'Strategy: "Hashed"'),
	('rescanned', '{enable_sort=off}',
	 'SELECT n, (SELECT a FROM (SELECT g, %s AS a FROM input GROUP BY g OFFSET 0) s WHERE g = n) FROM generate_series(1, 3) n',
	 'SubPlan.*Strategy: "Hashed"'),
	('sorted sets', '{enable_hashagg=off}',
	 'SELECT * FROM (SELECT g, %s FROM input GROUP BY ROLLUP (g) OFFSET 0) s WHERE g > 0', 'Strategy: "Sorted".*Grouping Sets'),
	('hashed sets', '{enable_sort=off}',
	 'SELECT * FROM (SELECT g, %s FROM input GROUP BY GROUPING SETS (g, id %% 1) OFFSET 0) s WHERE g > 0', 'Hash Keys'),
	('partitionwise', '{enable_partitionwise_aggregate=on,enable_hashagg=off,cpu_tuple_cost=100}',
	 'SELECT n, (SELECT %s FROM input WHERE g = n) FROM generate_series(1, 3) n', 'Partial Mode: "Partial"'),
	('parallel', '{max_parallel_workers_per_gather=2,parallel_leader_participation=off,parallel_tuple_cost=10,cpu_tuple_cost=100}',
	 'SELECT g, %s FROM input GROUP BY g', 'Gather.*Partial Mode: "Partial"');
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL work_mem = '1TB';
SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;

-- The SET clause undoes the settings when the function returns.
CREATE FUNCTION answers(query text, settings text[] DEFAULT '{}', shape text DEFAULT '') RETURNS text LANGUAGE plpgsql
SET enable_sort = on SET enable_hashagg = on SET enable_partitionwise_aggregate = off SET cpu_tuple_cost = 0.01
SET max_parallel_workers_per_gather = 0 SET parallel_leader_participation = on SET parallel_tuple_cost = 0 AS $$
DECLARE
	result text;
BEGIN
	PERFORM set_config(split_part(s, '=', 1), split_part(s, '=', 2), true) FROM unnest(settings) s;
	IF plan_of(query) !~ shape THEN
		RETURN 'another plan';
	END IF;
	EXECUTE 'CREATE TABLE answer (g, a) AS ' || query;
	SELECT string_agg(g || ' ' || coalesce(md5(a::text), 'NULL'), ', ' ORDER BY g) INTO result FROM answer;
	DROP TABLE answer;
	RETURN result;
END $$;

CREATE TABLE expected AS
SELECT call, answers(format('SELECT 1, %1$s FROM input WHERE g = 1 UNION ALL SELECT 2, %1$s FROM input WHERE g = 2
							 UNION ALL SELECT 3, %1$s FROM input WHERE g = 3', call))
FROM calls;
SELECT is_empty($$SELECT * FROM expected WHERE answers !~ '^1 \w{32}, 2 \w{32}, 3 '$$, 'groups with rows have results');
SELECT is(answers(format(query, call), settings, shape), answers, name || ': ' || call) FROM expected, plans;

SET LOCAL max_parallel_workers_per_gather = 2;
SET LOCAL enable_partitionwise_aggregate = on;
SET LOCAL cpu_tuple_cost = 100;
SELECT fails(format('SELECT %s FROM input', call), '22023', 'rows differ in their ' || what, 'parts must agree on their ' || what)
FROM (VALUES ($$wete_train(body, 2 + (tableoid = 'input0'::regclass)::int)$$, 'number of topics'),
			 ($$wete_sample(body, jsonb_build_object('batch', tableoid::int % 99 + 1))$$, 'options'),
			 ($$wete_trends(g, now(), tableoid::int * interval '1 s')$$, 'period'),
			 ($$wete_evaluate(wete_label(m(), 1, tableoid::text), body)$$, 'model')) cases (call, what);

SELECT finish();
ROLLBACK;
