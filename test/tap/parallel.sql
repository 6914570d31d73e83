-- Samples, parallel plans, and what an administrator can cap.
BEGIN;
SELECT plan(24);
SET LOCAL client_min_messages = warning;

CREATE TABLE corpus AS SELECT * FROM planted(6, 3000, 12);
INSERT INTO corpus SELECT * FROM corpus WHERE id % 10 = 0 UNION ALL SELECT 0, 0, NULL;
ANALYZE corpus;

CREATE TABLE queries AS SELECT format(query, options) AS query
FROM unnest(ARRAY['SELECT digest(wete_train(body, 6, %L)) FROM corpus',
				  'SELECT digest(wete_train(string_to_array(body, '' ''), 6, %L)) FROM corpus',
				  'SELECT md5(wete_sample(body, %L)::text) FROM corpus']) query,
	 unnest(ARRAY['{"steps": 9}', '{"steps": 9, "max_documents": 500, "seed": 3, "stop_words": ["é"]}']) options;
CREATE FUNCTION answer(statement text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE 'CREATE TABLE answer (a) AS ' || statement;
	SELECT a INTO statement FROM answer;
	DROP TABLE answer;
	RETURN statement;
END $$;

SET LOCAL max_parallel_workers_per_gather = 0;
CREATE TABLE serial AS SELECT query, answer(query) FROM queries;
SET LOCAL max_parallel_workers_per_gather = 3;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL parallel_setup_cost = 10;
SELECT is_empty($$SELECT query FROM serial WHERE plan_of(query) ~ 'Partial Mode: "Partial"'$$, 'a small table is sampled by one process');
SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SELECT ok(plan_of(query) ~ 'Partial Mode: "Partial"' AND answer(query) = answer, 'the same bytes in parallel: ' || query) FROM serial;
SELECT is(answer('SELECT wete_train(body, 6)::text FROM corpus WHERE body = ''none'''), NULL, 'workers with no rows');
SELECT ok(plan_of(query) ~ 'Partial Mode: "Partial"' AND answer(query) = '{1500,1}', 'wete_mean in parallel')
FROM (VALUES ('SELECT wete_mean(ARRAY[id, 1]::real[]) FROM corpus WHERE id % 10 > 0')) v (query);
SET LOCAL max_parallel_workers_per_gather = 0;

-- Replies, scripts with no spaces, and rows too large for a thread's own memory: several megabytes in all.
CREATE TABLE mixed AS
SELECT concat(body, (ARRAY[E'\n\nOn Monday, Ann Lee wrote:\n> ' || reverse(body), ' 我们今天在北京学习数据库', ' ภาษาไทยอ่านง่าย'])[1 + id % 3],
			  repeat(E'\n> ' || body, CASE WHEN id % 200 = 0 THEN 1500 ELSE 0 END)) AS body
FROM corpus WHERE body IS NOT NULL;
CREATE FUNCTION on_threads(threads int, statement text) RETURNS text LANGUAGE sql AS $$
	SELECT set_config('wete.threads', threads::text, true);
	SELECT answer(statement);
$$;
SELECT is(on_threads(5, query), on_threads(1, query), 'the same bytes on any threads: ' || query)
FROM unnest(ARRAY['SELECT md5(wete_sample(body)::text) FROM mixed', 'SELECT digest(wete_train(body, 6)) FROM mixed']) query;

CREATE TABLE samples AS SELECT wete_sample(body, '{"max_documents": 500, "seed": 3}') AS sample FROM corpus GROUP BY id % 4;
SELECT matches(sample::text, '^wete corpus: 500 documents from \d+ rows\n', 'a sample has a summary line') FROM samples LIMIT 1;
SELECT is((SELECT digest(wete_train(sample::text::wete_corpus, 6, '{"steps": 9}')) FROM (TABLE samples UNION ALL SELECT NULL) s),
		  (SELECT digest(wete_train(body, 6, '{"max_documents": 500, "seed": 3, "steps": 9}')) FROM corpus),
	'samples of parts give the model of the whole');
SELECT fails(format('SELECT wete_train(sample, 3) FROM (TABLE samples UNION ALL SELECT wete_sample(%s) FROM notes) s', arguments),
	'22023', pattern, 'merging with a sample of ' || arguments)
FROM (VALUES ('body', 'different seeds'), ($$ARRAY[body], '{"seed": 3}'$$, 'sample of tokens'),
			 ($$body, '{"seed": 3}'$$, 'samples'' options')) v (arguments, pattern);
SELECT fails(format('SELECT %L::wete_corpus', value), '22P0[23]', 'wete corpus', 'a damaged sample')
FROM (TABLE samples LIMIT 1) s, unnest(ARRAY[left(sample::text, 999), m()::text]) value;

CREATE TABLE groups AS SELECT g, body FROM notes, generate_series(1, 1000) g WHERE id <= 6;
ANALYZE groups;
SELECT doesnt_match(plan_of('SELECT wete_train(body, 2) FROM groups GROUP BY g'), 'Hashed', 'groups are trained one at a time');
SELECT with_contexts($$SELECT max((SELECT count(*) FROM contexts() WHERE name = 'wete sample' AND model IS NOT NULL)) <= 1
					   FROM (SELECT wete_train(body, 2, '{"steps": 1}') AS model FROM groups WHERE g <= 50 GROUP BY g) t$$,
	'and their samples do not pile up');

CREATE ROLE wete_analyst;
GRANT SELECT ON corpus TO wete_analyst;
SET LOCAL wete.max_memory = '2MB';
SET LOCAL ROLE wete_analyst;
SET LOCAL wete.memory_limit = '1GB';
SELECT fails('SELECT wete_train(body, 100) FROM corpus', '53400', 'limit is 2 MB', 'the cap on memory holds');
SELECT fails('SELECT wete_sample(md5(i::text) || '' x'' || md5(i || '''')) FROM generate_series(1, 1000000) i', '53400',
	'limit is 2 MB', 'over the sample too');
SELECT throws_ok('SET wete.max_memory = 0', '42501', NULL, 'and only an administrator can lift it');
SELECT throws_ok('SET wete.max_threads = 0', '42501', NULL, 'or the cap on threads');
RESET ROLE;

SELECT finish();
ROLLBACK;
