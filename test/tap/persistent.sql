-- Persistent topics.  test/shell/overcomplete.sh has their warnings.
BEGIN;
SET LOCAL client_min_messages = error;
SET LOCAL jit = off;
SELECT plan(37);

CREATE FUNCTION uniform(seed int, i int) RETURNS float8 IMMUTABLE LANGUAGE sql AS
$$ SELECT (hashint4extended(i, seed) & 4294967295)::float8 / 4294967296 $$;
CREATE FUNCTION digest(p wete_persistent) RETURNS text LANGUAGE sql AS
'SELECT md5(wete_persistent_send(p))';

-- 100 topics, each with 6 of 50 words at weights from 0.5 to 1.5.
CREATE TABLE truth AS
SELECT topic, word, weight / sum(weight) OVER (PARTITION BY topic) AS weight
FROM generate_series(0, 99) topic,
	 LATERAL (SELECT word(w), 0.5 + uniform(1, 50 * topic + w) AS weight
			  FROM generate_series(0, 49) w ORDER BY uniform(2, 50 * topic + w) LIMIT 6) chosen;

-- Documents of 20 pairs.  Polya's urn draws their topics as proportions from a
-- Dirichlet with alpha = 0.03 would.
CREATE FUNCTION documents(n int) RETURNS TABLE (id int, tokens text[]) LANGUAGE plpgsql AS $$
DECLARE
	words text[] := array_agg(word ORDER BY topic, word) FROM truth;
	edges float8[] := ARRAY(SELECT topic + sum(weight) OVER (PARTITION BY topic ORDER BY word) - weight
							FROM truth ORDER BY topic, word);
	topics int[];
	u float8;
BEGIN
	FOR i IN 1 .. n LOOP
		FOR j IN 0 .. 19 LOOP
			u := (j + 3) * uniform(3, 20 * i + j);
			topics[j] := CASE WHEN u < j THEN topics[floor(u)] ELSE floor((u - j) * 100 / 3) END;
			tokens[2 * j + 1] := words[width_bucket(topics[j] + uniform(4, 20 * i + j), edges)];
			tokens[2 * j + 2] := words[width_bucket(topics[j] + uniform(5, 20 * i + j), edges)];
		END LOOP;
		id := i;
		RETURN NEXT;
	END LOOP;
END $$;

CREATE TABLE docs AS SELECT *, array_to_string(tokens, ' ') AS body FROM documents(20000);
CREATE TABLE trained AS SELECT wete_persistent_train(body, 100) AS p FROM docs;
CREATE FUNCTION p() RETURNS wete_persistent STABLE LANGUAGE sql AS 'SELECT p FROM trained';
CREATE TABLE learnt AS SELECT * FROM wete_persistent_words(p(), NULL);

-- The l1 distance of two distributions is 2 less twice their overlap.
CREATE TABLE matches AS
SELECT DISTINCT ON (truth.topic) learnt.topic, 2 - 2 * sum(least(truth.weight, learnt.weight)) AS error
FROM truth JOIN learnt USING (word) GROUP BY truth.topic, learnt.topic ORDER BY truth.topic, 2;
SELECT cmp_ok(sum(error) / 100, '<=', 0.05::float8, 'the mean l1 error') FROM matches;
SELECT cmp_ok(count(DISTINCT topic)::int, '>=', 98, '98 of 100 topics over 50 words are found') FROM matches WHERE error < 0.2;
SELECT ok(i @> '{"topics": 100, "words": 50, "rows_used": 20000, "options": {"max_pairs": 4000, "min_pair_count": 5}}'
	AND (i -> 'gap')::real >= 1.2 AND (i -> 'pairs_kept')::real > 0.99 AND jsonb_array_length(i -> 'fit') = 100
	AND NOT i @? '$.fit[*] ? (@ < 0.8)', 'the description') FROM wete_persistent_info(p()) i;
SELECT is((wete_persistent_info(wete_persistent_train(tokens, 120)) -> 'topics_suggested')::int, 100,
	'asked for 120, it suggests 100') FROM docs;
SELECT cmp_ok((wete_persistent_info(wete_persistent_train(
		ARRAY(SELECT tokens[j] FROM generate_series(1, 40) j ORDER BY uniform(6, 40 * id + j)), 100)) -> 'gap')::real,
	'<', 1.05::real, 'shuffled words leave no gap') FROM docs;

SELECT is_empty('SELECT FROM learnt GROUP BY topic HAVING NOT valid(array_agg(weight), count(*)::int) OR min(weight) <= 0
				 OR array_agg(weight ORDER BY rank) <> array_agg(weight ORDER BY weight DESC)', 'a topic is a distribution, heaviest first');
SELECT bag_eq('SELECT * FROM wete_persistent_words(p(), 2)', 'SELECT * FROM learnt WHERE rank <= 2', 'top');
SELECT is_empty('SELECT FROM wete_persistent_words(NULL) UNION ALL SELECT FROM wete_persistent_words(p(), 0)', 'no model, or no words');

-- Proportions, as they are defined.
CREATE FUNCTION reference(tokens text[]) RETURNS real[] LANGUAGE plpgsql AS $$
DECLARE
	x float8[] := array_fill(0.01, ARRAY[100]);
BEGIN
	CREATE TEMP TABLE likelihood AS
	SELECT (j + 1) / 2 AS pair, t, exp(sum(ln(0.999 * coalesce(weight, 0) + 0.001 / 50))) AS chance
	FROM unnest(tokens) WITH ORDINALITY u (token, j) CROSS JOIN generate_series(1, 100) t
		 LEFT JOIN learnt ON topic = t AND word = token GROUP BY 1, 2;
	FOR step IN 1 .. 30 LOOP
		x := ARRAY(SELECT (sum(share) + 0.01) / (1 + count(*))
				   FROM (SELECT t, x[t] * chance / sum(x[t] * chance) OVER (PARTITION BY pair) AS share FROM likelihood) s
				   GROUP BY t ORDER BY t);
	END LOOP;
	DROP TABLE likelihood;
	RETURN x;
END $$;
SELECT cmp_ok(distance(wete_persistent_theta(p(), tokens[:n]), reference(tokens[:n])), '<=', 1e-6::float8,
	format('the proportions of %s words', n)) FROM docs, unnest('{1,7,40}'::int[]) n WHERE id = 1;
SELECT is(wete_persistent_theta(p(), 'The unknown ' || upper(body)), wete_persistent_theta(p(), tokens),
	'other words are dropped before pairing') FROM docs WHERE id = 2;
SELECT is(wete_persistent_theta(p(), 'nothing known'), NULL, 'no known word gives NULL');
SELECT is(wete_persistent_theta(p, 'stray'), NULL, 'and so do words that are in no topic')
FROM (SELECT wete_persistent_train(CASE WHEN id = 1 THEN 'stray ' ELSE '' END || body, 3) AS p FROM notes) t;

-- What the result depends on, and the options.
CREATE VIEW few AS SELECT * FROM docs WHERE id <= 1000;
CREATE FUNCTION small(options jsonb) RETURNS wete_persistent LANGUAGE sql AS
$$ SELECT wete_persistent_train(tokens, 10, '{"max_pairs": 300}' || options) FROM few $$;
SET LOCAL wete.threads = 1;
CREATE TABLE alone AS SELECT small('{"max_documents": 600}') AS p;
SET LOCAL wete.threads = 3;
SELECT is(digest(wete_persistent_train(tokens, 10, '{"max_pairs": 300, "max_documents": 600}' ORDER BY id DESC)),
	(SELECT digest(p) FROM alone), 'neither row order nor threads matter') FROM few;
RESET wete.threads;
SELECT ok(wete_persistent_info(small(options)) @> expected, options::text)
FROM (VALUES ('{}'::jsonb, '{"pair_types": 300}'::jsonb), ('{"max_words": 20}', '{"words": 20}'),
			 ('{"stop_words": ["zqb", "zqc"]}', '{"words": 48}'), ('{"max_documents": 600}', '{"rows_used": 600}')) t (options, expected);
SELECT is((wete_persistent_info(small('{"min_pair_count": 50}')) -> 'pair_types')::bigint, count(*), 'min_pair_count')
FROM (SELECT FROM few, generate_series(1, 39, 2) j
	  GROUP BY least(tokens[j], tokens[j + 1]), greatest(tokens[j], tokens[j + 1]) HAVING count(*) >= 50) frequent;
SELECT results_eq($$SELECT word, round(weight::numeric, 2)
					FROM wete_persistent_words((SELECT wete_persistent_train(ARRAY[a, b, c, d], 1)
												FROM (SELECT ARRAY['1', '1', '1', 'A b'] AS w) t,
													 unnest(w) a, unnest(w) b, unnest(w) c, unnest(w) d))$$,
	$$VALUES ('1', 0.75), ('A b', 0.25)$$, 'tokens are taken as given, and copies count');
SELECT is(wete_persistent_train(NULL::text, 2)::text, NULL, 'no documents give NULL');

SELECT fails(format('SELECT wete_persistent_train(%s) FROM few', arguments), '22023', pattern, pattern)
FROM (VALUES
	('body, 0', 'number of topics: 0'),
	('body, 501', 'topics: 501.*500'),
	('body, 1 + id % 2', 'rows differ in their'),
	($$body, 2, '{"max_pairs": 4001}'$$, 'option "max_pairs"'),
	($$body, 2, '{"stem": true}'$$, 'unknown option'),
	($$text 'the and of', 2$$, 'stop words'),
	($$body, 20, '{"max_pairs": 39}'$$, 'cannot support 20.*Types kept: 39'),
	($$tokens[:3], 2, '{"min_pair_count": 1}'$$, 'No document has two'),
	($$ARRAY['a', 'a', word(id % 9), word(id % 9)], 3$$, 'positive eigenvalue.*Found: 1')) cases (arguments, pattern);
SET LOCAL wete.memory_limit = '16MB';
SELECT fails($$SELECT wete_persistent_train(ARRAY(SELECT word(pick(id || ' ' || j, 200)) FROM generate_series(1, 8) j), 5,
											'{"min_pair_count": 1}') FROM few$$, '53400', 'more memory', 'the memory limit holds');
RESET wete.memory_limit;

-- The value.
SELECT matches(p()::text, '^wete persistent model: 100 topics, 50 words', 'the text form opens with a summary');
SELECT is(digest(p()::text::wete_persistent), digest(p()), 'and reads back');
SELECT fails(format('SELECT %L::wete_persistent', E'wete persistent model\n' || encode(value, 'base64')), state, pattern, pattern)
FROM wete_persistent_send(p()) bytes, LATERAL (VALUES
	(wete_send(m()), '22P03', 'does not start'),
	(substr(bytes, 1, length(bytes) - 4), '22P03', 'checksum'),
	(set_byte(bytes, 4, 9), '0A000', 'version is 9')) cases (value, state, pattern);

SELECT finish();
ROLLBACK;
