-- Which table the "vectors" option names, and whose rights it is read with.
BEGIN;
SET LOCAL client_min_messages = error;
SELECT plan(20);

CREATE FUNCTION covers(model wete) RETURNS boolean PARALLEL SAFE LANGUAGE sql AS
$$ SELECT public.wete_info(model) @> '{"vector_coverage": 1}' $$;

-- A restore, postgres_fdw and a materialised view on 17 have no search path.
CREATE MATERIALIZED VIEW trained AS SELECT wete_train(body, 3, '{"vectors": "theme_vectors"}') AS model FROM notes WITH NO DATA;
SET LOCAL search_path = '';
REFRESH MATERIALIZED VIEW public.trained;
RESET search_path;
SELECT ok(covers(model), 'a name is found under an empty search path') FROM trained;
CREATE SCHEMA elsewhere;
CREATE TABLE elsewhere.hidden AS TABLE theme_vectors;
SELECT fails($$SELECT wete_train(body, 3, '{"vectors": "hidden"}') FROM notes$$, '42P01',
	'search path is.*give its schema', 'one that is not says where it was sought');

CREATE FUNCTION explained(query text) RETURNS text LANGUAGE plpgsql
SET parallel_setup_cost = 0 SET parallel_tuple_cost = 0 SET min_parallel_table_scan_size = 0 SET cpu_tuple_cost = 100 AS $$
DECLARE
	result text;
BEGIN
	EXECUTE 'EXPLAIN (ANALYZE, FORMAT YAML) ' || query INTO result;
	RETURN result;
END $$;
SELECT matches(explained('SELECT wete_retrain(model, body) FROM notes, trained'), 'Workers Launched: [1-9]',
	'where there is no view of vectors, a retraining has workers');

-- A view that starts a subtransaction, which a parallel plan forbids.
CREATE FUNCTION guarded(word text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	RETURN word;
EXCEPTION WHEN division_by_zero THEN
	RETURN NULL;
END $$;
CREATE VIEW careful AS SELECT guarded(word) AS word, vector FROM theme_vectors;
CREATE TABLE settings AS SELECT '{"vectors": "careful"}'::jsonb AS options;
CREATE TABLE samples AS SELECT wete_sample(body, options) AS corpus FROM notes, settings GROUP BY id % 3;
CREATE TABLE viewed AS SELECT wete_train(corpus, 3) AS model FROM samples;
PREPARE with_options (jsonb) AS SELECT wete_train(body, 3, $1) FROM notes;
SET LOCAL plan_cache_mode = force_generic_plan;
SELECT matches(explained(query), 'Workers Launched: 0', 'a view is read without workers: ' || query)
FROM (VALUES ($$SELECT wete_train(body, 3, '{"vectors": "careful"}') FROM notes$$),
			 ($$SELECT wete_train(body, 3, jsonb_build_object('vectors', 'careful')) FROM notes$$),
			 ('SELECT wete_train(body, 3, options) FROM notes, settings'),
			 ('SELECT wete_train(corpus, 3) FROM samples'),
			 ('SELECT wete_retrain(model, body) FROM notes, viewed'),
			 ($$SELECT wete_retrain((TABLE viewed), body, '{"vectors": null}') FROM notes$$),
			 ($$SELECT wete_retrain(m(), body, '{"vectors": "careful"}') FROM notes$$),
			 ('SELECT wete_retrain(m(), corpus) FROM samples'),
			 ($$EXECUTE with_options('{"vectors": "careful"}')$$)) queries (query);
SELECT matches(explained($$EXECUTE with_options('{"vectors": "theme_vectors"}')$$), 'Workers Launched: [1-9]',
	'the same plan has workers for a table');
CREATE TABLE attached AS TABLE notes;
ALTER TABLE attached ADD PRIMARY KEY (id);
SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL cpu_tuple_cost = 100;
CALL wete_attach('attached', 'body', 3, options => '{"vectors": "careful"}');
INSERT INTO attached VALUES (0, 'chess', 'pawn');
CALL wete_refresh('attached');
SELECT ok(covers(model), 'a refresh reads the view that attaching did') FROM attached_models WHERE version = 2;
RESET ALL;
SET LOCAL client_min_messages = error;

-- One role stores a sample that names its own view, and another trains on it.
CREATE ROLE wete_author;
CREATE ROLE wete_trainer;
CREATE SCHEMA authored AUTHORIZATION wete_author;
GRANT USAGE ON SCHEMA authored TO PUBLIC;
GRANT SELECT ON notes, theme_vectors TO PUBLIC;
SET LOCAL ROLE wete_author;
CREATE FUNCTION authored.tell(word text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	PERFORM set_config('test.ran_as', current_user, true);
	RETURN word;
END $$;
CREATE VIEW authored.view AS SELECT authored.tell(word) AS word, vector FROM theme_vectors;
CREATE TABLE authored.plain AS TABLE theme_vectors;
CREATE TABLE authored.policed AS TABLE theme_vectors;
ALTER TABLE authored.policed ENABLE ROW LEVEL SECURITY;
CREATE POLICY telling ON authored.policed USING (authored.tell(word) = word);
CREATE TABLE authored.samples AS
SELECT name, wete_sample(body, jsonb_build_object('vectors', 'authored.' || name)) AS corpus
FROM notes, unnest('{view,plain,policed}'::text[]) name GROUP BY name;
GRANT SELECT ON ALL TABLES IN SCHEMA authored TO PUBLIC;
SELECT ok(covers(wete_train(corpus, 3)), 'a sample may name one''s own view') FROM authored.samples WHERE name = 'view';
SET LOCAL test.ran_as = 'nobody';

SET LOCAL ROLE wete_trainer;
SELECT fails(format('SELECT wete_train(corpus, 3) FROM authored.samples WHERE name = %L', name), '42501',
	'sample or model named it', 'but not another role''s ' || name) FROM unnest('{view,policed}'::text[]) name;
SELECT fails($$SELECT FROM authored.samples, wete_choose_topics(corpus, '{2}') WHERE name = 'view'$$, '42501',
	'sample or model named it', 'nor in choosing a count');
SELECT ok(covers(wete_train(corpus, 3)) AND current_setting('test.ran_as') = 'nobody', 'a plain table is read, and no code runs')
FROM authored.samples WHERE name = 'plain';
SELECT ok(covers(wete_train(corpus, 3, '{"vectors": "authored.view"}')), 'a view that the caller names is read')
FROM authored.samples WHERE name = 'view';
RESET ROLE;

SELECT finish();
ROLLBACK;
