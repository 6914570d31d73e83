-- The functions of a trained model.
BEGIN;
SELECT plan(42);

SELECT ok(bool_and(valid(wete_theta(m, body), 3)), 'every theta is valid') FROM notes, models;
SELECT ok(bool_and((wete_theta(m, body))[wete_topic(m, body)] = (SELECT max(x) FROM unnest(wete_theta(m, body)) x)),
	'wete_topic is the largest entry') FROM notes, models;
SELECT results_eq(
	$$SELECT * FROM wete_doc_topics(m(), 'pawn pawn ticket', top => 2)$$,
	$$SELECT n::int, x FROM unnest(wete_theta(m(), 'pawn pawn ticket')) WITH ORDINALITY u (x, n) ORDER BY x DESC LIMIT 2$$,
	'wete_doc_topics lists the largest entries');
SELECT is(wete_terms(m(), 'The PAWN took a zzyzx ticket, a pawn!'), '{pawn,ticket,pawn}', 'wete_terms');
SELECT is(wete_tokens('The PAWN took a zzyzx spade', '{"stop_words": ["spade"]}'), '{pawn,zzyzx}', 'wete_tokens');

SELECT cmp_ok(abs((wete_theta(m(), repeat('pawn rook ', 140) || repeat('ticket fare ', 60)))[wete_topic(m(), 'pawn')] - 0.7),
	'<', 0.05::float8, 'a long document of two themes keeps their proportions');
SELECT is(wete_theta(m(), 'ticket pawn'), wete_theta(m(), 'pawn ticket'), 'word order plays no part');
CREATE TABLE crowd AS SELECT CASE WHEN i = 5000 THEN 'pawn ticket' ELSE body END AS body, i
FROM generate_series(1, 10000) i JOIN notes ON id = 1 + i % 300;
SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL parallel_leader_participation = off;
CREATE TABLE scored AS SELECT i, wete_theta((SELECT m FROM models), body) AS theta FROM crowd;
SELECT is(theta, wete_theta(m(), 'pawn ticket'), 'nor do other rows, in a parallel plan') FROM scored WHERE i = 5000;
SELECT matches(plan_of('SELECT wete_theta((SELECT m FROM models), body) FROM crowd'), 'Gather', 'which that was');
RESET ALL;

SELECT is(array_agg(n), '{5,5,5}', 'five words for each topic')
FROM (SELECT count(*)::int AS n FROM wete_top_words(m(), 5) GROUP BY topic) t;
SELECT ok(bool_and(weight <= previous), 'the heaviest first')
FROM (SELECT weight, lag(weight) OVER (PARTITION BY topic ORDER BY rank) AS previous FROM wete_top_words(m(), 500)) t;
SELECT is(ARRAY(SELECT word FROM wete_top_words(m(), 500, topic => 2) ORDER BY word COLLATE "C"), words_of(m()),
	'500 words give each word once');
SELECT ok(valid(array_agg(weight), 36), 'whose weights sum to 1') FROM wete_top_words(m(), NULL, topic => 1);
SELECT results_eq('SELECT topic, words FROM wete_topics(m(), 7, 0.2)',
	'SELECT topic, array_agg(word ORDER BY rank) FROM wete_top_words(m(), 7, 0.2) GROUP BY 1 ORDER BY 1',
	'wete_topics has the same words');
SELECT ok(bool_and(EXISTS (SELECT FROM themes WHERE themes.words @> t.words)), 'each topic is one theme')
FROM wete_topics(m()) t;

-- At relevance 1 a weight is the word's count times exp(word . topic), scaled.
SELECT cmp_ok(max(abs(weight / (score / total) - 1)), '<', 1e-4::float8, 'weights follow from the vectors')
FROM (SELECT weight, score, sum(score) OVER () AS total
	  FROM wete_top_words(m(), NULL, 1, 3) JOIN wete_vocabulary(m()) USING (word),
		   LATERAL (SELECT count * exp(sum(a::float8 * b)) AS score
					FROM unnest(wete_word_vector(m(), word), wete_topic_vector(m(), 3)) u (a, b)) s) t;
SELECT cmp_ok(max(abs(share - mean)), '<', 1e-5::float8, 'a share is the mean proportion')
FROM wete_topics(m()), LATERAL (SELECT avg((wete_theta(m, body))[topic]) AS mean FROM notes, models) t;
SELECT ok(bool_and(coherence > 0.3), 'the themes are coherent') FROM wete_topics(m());

SELECT results_eq('SELECT * FROM wete_topic_similarity(m())',
	'SELECT a, b, wete_topic_similarity(m(), b, a) FROM (VALUES (1, 2), (1, 3), (2, 3)) v (a, b)',
	'the two forms of wete_topic_similarity agree');
SELECT cmp_ok(abs(wete_topic_similarity(m(), 1, 2) - sum(a * b) / sqrt(sum(a * a) * sum(b * b))), '<', 1e-5::float8,
	'and are the cosine') FROM unnest(wete_topic_vector(m(), 1), wete_topic_vector(m(), 2)) u (a, b);
SELECT is(wete_word_vector(m(), 'TULIP'), wete_word_vector(m(), 'tulip'), 'a word is found in any case');
SELECT is(wete_word_vector(m(), w), NULL, quote_literal(w) || ' has no vector') FROM unnest('{zzyzx,tulip pawn,""}'::text[]) w;
SELECT set_eq('SELECT * FROM wete_vocabulary(m())',
	$$SELECT word, count(DISTINCT id) AS documents, count(*) FROM notes, unnest(string_to_array(body, ' ')) word GROUP BY 1$$,
	'wete_vocabulary counts rows and uses');
SELECT ok(wete_info(m()) @> '{"format": 2, "topics": 3, "words": 36, "rows_used": 300, "device": "cpu"}', 'wete_info');

SELECT fails(format(query, id), '22023', 'topic ' || id || '.*1 to 3', format(query, id))
FROM unnest(ARRAY['SELECT wete_top_words(m(), topic => %s)', 'SELECT wete_topic_vector(m(), %s)',
				  'SELECT wete_topic_similarity(m(), 1, %s)']) query, unnest('{0,4}'::int[]) id;
SELECT fails('SELECT wete_topics(m(), -1)', '22023', 'negative', 'a negative top');
SELECT fails($$SELECT wete_topics(m(), relevance => 'NaN')$$, '22023', 'relevance NaN', 'a relevance out of range');
SELECT is_empty($$SELECT FROM wete_topics(NULL) UNION ALL SELECT FROM wete_top_words(NULL)
				  UNION ALL SELECT FROM wete_doc_topics(NULL, 'pawn') UNION ALL SELECT FROM wete_top_words(m(), 0)$$,
	'no model, or no words asked for, gives no rows');

CREATE TABLE several AS
SELECT seed, wete_train(body, 3, jsonb_build_object('seed', seed, 'steps', 10)) AS model
FROM notes, generate_series(1, 3) seed GROUP BY 1;
CREATE TABLE apart AS SELECT seed, wete_theta(model, 'pawn ticket') AS theta FROM several;
SET LOCAL wete.cache_size = 0;
SELECT set_eq($$SELECT seed, wete_theta(model, 'pawn ticket' || repeat(' ', i)) FROM several, generate_series(1, 4) i$$,
	'TABLE apart', 'models that take turns in the cache keep their answers');
SELECT with_contexts($$SELECT count(*) = 1 FROM contexts() WHERE name = 'wete model'$$, 'and it shrinks to its size');

CREATE TABLE varied AS SELECT wete_train(body, 37, '{"steps": 20}') AS model FROM planted(37, 600, 20);
CREATE VIEW answers AS
SELECT wete_theta(model, body)::text FROM varied, planted(37, 100, 30)
UNION ALL SELECT wete_report(model) FROM varied
UNION ALL SELECT t::text FROM varied, wete_similar_words(model, word(1), NULL) t;
CREATE TABLE widest AS TABLE answers;
SET LOCAL wete.simd = avx2;
SELECT ok(NOT EXISTS (TABLE answers EXCEPT TABLE widest), 'AVX2 gives the same bits');
SET LOCAL wete.simd = portable;
SELECT ok(NOT EXISTS (TABLE answers EXCEPT TABLE widest), 'so does plain C');
SELECT ok(finds_themes(wete_train(body, 3)), 'which trains too') FROM notes;

-- To estimate an operator, the planner calls its function without saying the types.  So may an extension that runs an aggregate.
CREATE FUNCTION has_topic(wete, text[]) RETURNS boolean STRICT IMMUTABLE LANGUAGE C AS 'wete', 'wete_sql_topic';
CREATE FUNCTION any_has_topic(wete, "any") RETURNS boolean STRICT IMMUTABLE LANGUAGE C AS 'wete', 'wete_sql_topic';
CREATE OPERATOR @@ (LEFTARG = wete, RIGHTARG = text[], FUNCTION = has_topic, RESTRICT = eqsel);
CREATE OPERATOR @@@ (LEFTARG = wete, RIGHTARG = "any", FUNCTION = any_has_topic, RESTRICT = eqsel);
CREATE TABLE phrases AS SELECT ARRAY['pawn rook'] AS tokens FROM notes;
ANALYZE phrases;
SELECT matches(plan_of('SELECT FROM phrases WHERE m() @@ tokens'), 'Plan Rows: 1\s', 'then the declared type counts: this token is unknown, though as text it is not');
SELECT fails('EXPLAIN SELECT FROM phrases WHERE m() @@@ tokens', '42P18', 'type of a document', 'and with none, nothing is taken for text');

SELECT finish();
ROLLBACK;
