-- What bounds the memory of a call, and the size of a model.
BEGIN;
SET LOCAL client_min_messages = error;
SET LOCAL jit = off;
SELECT plan(16);

CREATE TABLE wide AS
SELECT wete_train(body, 1000, '{"steps": 1, "dimensions": 8, "hidden": 16, "min_df": 1}') AS model, string_agg(body, ' ') AS body
FROM planted(200, 2000, 8);
CREATE TABLE long AS SELECT repeat('tulip pawn ', 1000000) AS body;
CREATE TABLE uncapped AS SELECT id, body, wete_theta(model, p.body) AS theta FROM (SELECT model FROM wide) w, planted(200, 400, 8) p;

SET LOCAL wete.max_memory = '8MB';
SELECT fails('SELECT ' || call, '53400', 'limit is 8 MB.*wete.max_memory', 'the cap reaches ' || call)
FROM (VALUES ($$wete_topics(wete_merge_topics(model, '{1, 2}')) FROM wide$$), ('wete_hierarchy(model) FROM wide'),
			 ('wete_map(model) FROM wide'), ('wete_report(model) FROM wide'), ('wete_align(model, model) FROM wide'),
			 ('wete_evaluate(model, body) FROM wide'), ('wete_theta(model, body) FROM wide'),
			 ('wete_tokens(body) FROM long'), ('wete_theta(m(), body) FROM long'),
			 ($$wete_terms(m(), repeat('pawn ', 1000000))$$)) calls (call);
SELECT is_empty('SELECT FROM uncapped u, wide WHERE wete_theta(model, u.body) IS DISTINCT FROM theta',
	'short documents are scored alike in a part of the table');
SELECT with_contexts($$SELECT sum(bytes) < 9e6 FROM contexts() WHERE name = 'wete model'$$, 'and the cache stays within the cap');
RESET wete.max_memory;

-- Each night brings the same themes, and new ids.
CREATE TABLE nightly AS SELECT wete_train(body, 3, '{"max_words": 100}') AS model FROM notes;
DO $$
BEGIN
	FOR night IN 1 .. 365 LOOP
		UPDATE nightly SET model = (SELECT wete_update(model, body || ' ' || word(20 * night + id % 20), '{"steps": 1}')
									FROM notes WHERE id <= 100);
	END LOOP;
END $$;
SELECT is((wete_info(model) -> 'words')::int, 200, 'a year of updates stops at twice max_words') FROM nightly;
SELECT ok(words_of(model) @> words_of(m()) AND EXISTS (SELECT FROM generate_series(7300, 7319) i WHERE word(i) = ANY (words_of(model)))
	AND finds_themes(model), 'with the first words, the latest ones, and the themes') FROM nightly;

-- These would take hours to train.
SET LOCAL wete.memory_limit = '100GB';
CREATE TABLE many AS SELECT ARRAY(SELECT 'w' || 8 * i + j FROM generate_series(0, 7) j) AS tokens FROM generate_series(1, 11000) i;
SELECT fails($$SELECT wete_train(tokens, 2, '{"min_df": 1, "max_words": 88000, "hidden": 2048, "steps": 100000000}') FROM many$$,
	'54000', 'would be too large.*320 MB', 'a model that is too large is refused before its steps');
SELECT fails($$SELECT wete_train(tokens, 9985, '{"min_df": 1, "max_words": 26850, "steps": 100000000}') FROM many$$,
	'54000', '26850.*10000.*268500000.*268435456', 'the product that a message quotes is past the limit');

SELECT finish();
ROLLBACK;
