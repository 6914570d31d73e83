-- A large model is at first read in part, and scoring with one can run in parallel.
BEGIN;
SET LOCAL client_min_messages = error;
SELECT plan(11);

CREATE TABLE posts AS
SELECT id, body, ARRAY(SELECT (pick(id || ' ' || i, 100) / 100.0 + pick(topic || ' ' || i, 5))::real FROM generate_series(1, 16) i) AS embedding
FROM planted(200, 2000, 25);
CREATE TABLE large AS
SELECT kind, (SELECT wete_train(wete_doc(body, embedding), 60, options || '{"min_df": 1, "steps": 4}') FROM posts) AS model
FROM (VALUES ('landmarks', '{}'::jsonb), ('an encoder', '{"word_vectors": "random", "hidden": 16}')) v (kind, options);

-- The rows are enough for it to be read whole along the way.
CREATE FUNCTION answers(model wete) RETURNS text LANGUAGE sql AS $$
	SELECT string_agg(concat(wete_theta(model, body), wete_fit(model, body), wete_topic(model, wete_doc(body, embedding))), '' ORDER BY id)
	FROM posts WHERE id <= 200
$$;
SELECT ok(bool_and(pg_column_size(model) > 1 << 20), 'the models are large') FROM large;
SELECT ok(valid(wete_theta(model, word(7)), 60), 'one scores before it is whole: ' || kind) FROM large;
SELECT is(md5(answers(model)), md5(answers(wete_label(model, 1, 'a copy in memory'))), 'with the same answers: ' || kind) FROM large;
SELECT is(count(*), 120::bigint, 'and then lists its topics') FROM large, wete_topics(model);

ANALYZE posts, models;
SET LOCAL max_parallel_workers_per_gather = 2;
SELECT set_config('min_parallel_table_scan_size', relpages::text, true) AS size FROM pg_class WHERE relname = 'posts' \gset
CREATE TABLE named AS SELECT name, m FROM models, unnest('{old,new}'::text[]) name;
CREATE TABLE lone AS SELECT 1 AS n;
ANALYZE named, lone;
SELECT matches(plan_of(query), 'Gather', 'in parallel: ' || query)
FROM unnest(ARRAY['SELECT wete_theta(m, body) FROM posts, models', $$SELECT wete_topic(m, body) FROM posts, named WHERE name = 'new'$$]) query;
SELECT matches(plan_of('SELECT n, wete_theta(m, body) FROM posts, models, lone'), 'Alias: "lone"\s+Startup Cost: 0.00\s+Total Cost: 1.01',
			   'another table of one row costs what it did');
SELECT set_config('min_parallel_table_scan_size', (relpages + 10)::text, true) AS size FROM pg_class WHERE relname = 'posts' \gset
SELECT doesnt_match(plan_of('SELECT wete_theta(m, body) FROM posts, models'), 'Gather', 'a table under min_parallel_table_scan_size gets no worker');
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL max_parallel_workers_per_gather = 0;
SELECT doesnt_match(plan_of('SELECT wete_theta(m, body) FROM posts, models'), 'Gather', 'nor does any if workers are off');

SELECT finish();
ROLLBACK;
