-- Understanding, judging and choosing.
BEGIN;
SELECT plan(40);

SELECT results_eq($$SELECT word, count, topic FROM wete_explain(m(), 'pawn pawn and a ticket') ORDER BY 1$$,
	$$VALUES ('pawn', 2, wete_topic(m(), 'pawn')), ('ticket', 1, wete_topic(m(), 'ticket'))$$,
	'each word is transported to its topic');
SELECT cmp_ok(max(abs(weight - cost / total)), '<', 1e-5::float8, 'in proportion to theta times affinity')
FROM (SELECT weight, cost, sum(cost) OVER (PARTITION BY word) AS total
	  FROM wete_explain(m(), 'pawn ticket lawn', top => NULL),
		   LATERAL (SELECT (wete_theta(m(), 'pawn ticket lawn'))[topic] * exp(sum(a::float8 * b)) AS cost
					FROM unnest(wete_word_vector(m(), word), wete_topic_vector(m(), topic)) u (a, b)) c) t;
SELECT is_empty($$SELECT FROM wete_explain(m(), 'zzyzx') UNION ALL SELECT FROM wete_nearest_topics(m(), 'zzyzx')
				  UNION ALL SELECT FROM wete_similar_words(m(), 'zzyzx')$$, 'unknown words give no rows');
SELECT ok(wete_similarity(m(), 'pawn', 'rook') > 0.95 AND wete_similarity(m(), 'pawn', 'rook lawn') BETWEEN 0.6 AND 0.8
		  AND wete_similarity(m(), 'pawn', 'lawn') < 0.1 AND wete_similarity(m(), 'pawn', 'zzyzx') IS NULL, 'wete_similarity');
SELECT is(topic, wete_topic(m(), 'fare'), 'wete_nearest_topics') FROM wete_nearest_topics(m(), 'Sleeper fare', 1);
SELECT is(topic, wete_topic(m(), 'fare'), 'of ready-made tokens too') FROM wete_nearest_topics(m(), '{fare}'::text[], 1);
SELECT set_eq($$SELECT word FROM wete_similar_words(m(), 'pawn', 11)$$,
	$$SELECT unnest(array_remove(words, 'pawn')) FROM themes WHERE theme = 'chess'$$, 'wete_similar_words');
SELECT is(wete_mean(theta), '{0.25,0.75}', 'wete_mean skips NULL') FROM (VALUES ('{0.5,0.5}'::real[]), (NULL), ('{0,1}')) v (theta);
SELECT is(wete_mean('{1}'), NULL, 'and is NULL for no rows') FROM notes WHERE false;
SELECT fails($$SELECT wete_mean(theta) FROM (VALUES ('{1}'::real[]), ('{0,1}')) v (theta)$$, '22000', 'differ in length',
	'thetas of two models');

CREATE TABLE corpus AS SELECT * FROM planted(12, 1200, 20);
CREATE TABLE found AS SELECT wete_train(body, 9) AS model FROM corpus;
CREATE TABLE scores AS SELECT (e).* FROM (SELECT wete_evaluate(model, body, topic::text) AS e FROM found, corpus) t;
CREATE TABLE cells AS SELECT wete_topic(model, body) AS t, topic AS l, count(*) / 1200.0 AS p FROM found, corpus GROUP BY 1, 2;
CREATE TABLE uses AS SELECT DISTINCT id, word FROM corpus, unnest(string_to_array(body, ' ')) word;
CREATE TABLE tops AS SELECT topic, word FROM found, wete_top_words(model);
ANALYZE uses, tops;
SELECT cmp_ok(abs(found - expected), '<', 1e-4::float8, name || ' is as defined')
FROM scores, LATERAL (VALUES
	('documents', documents, 1200::float8),
	('purity', purity, (SELECT sum(p) FROM (SELECT max(p) AS p FROM cells GROUP BY t) m)),
	('nmi', nmi, (SELECT 2 * sum(p * ln(p / pt / pl)) / -sum(p * ln(pt * pl))
				  FROM (SELECT p, sum(p) OVER (PARTITION BY t) AS pt, sum(p) OVER (PARTITION BY l) AS pl FROM cells) c)),
	('diversity', diversity, (SELECT count(DISTINCT word) / 225.0 FROM found, wete_top_words(model, 25))),
	('coherence', coherence,
	 (WITH held AS (SELECT topic, word, id, count(*) OVER (PARTITION BY topic, word) / 1200.0 AS p FROM tops JOIN uses USING (word)),
		   pairs AS (SELECT count(*) / 1200.0 AS ab, a.p * b.p AS chance FROM held a JOIN held b USING (topic, id)
					 WHERE a.word < b.word GROUP BY topic, a.word, b.word, a.p, b.p)
	  SELECT sum(ln(ab / chance) / -ln(ab) + 1) / (9 * 45) - 1 FROM pairs)),
	('quality', quality, coherence * diversity),
	('specificity', specificity,
	 (SELECT sum(weight * ln(weight * (SELECT sum(count) FROM found, wete_vocabulary(model)) / count)) / 9
	  FROM found, wete_top_words(model, NULL, 1) JOIN wete_vocabulary(model) USING (word)))) v (name, found, expected);
SELECT cmp_ok(abs(avg(t.coherence) - min(s.coherence)), '<', 1e-5::float8, 'stored coherence is the same measure')
FROM found, wete_topics(model) t, scores s;
SELECT ok((e).perplexity BETWEEN 11 AND 18 AND (e).purity IS NULL, 'perplexity is near the 12 words of a theme')
FROM (SELECT wete_evaluate(m, body) AS e FROM notes, models) t;
SELECT is(wete_evaluate(m, '')::text, NULL, 'blank documents give no scores') FROM models;
SELECT fails('SELECT wete_evaluate(model, body) FROM (TABLE found UNION ALL TABLE models) two, notes', '22023',
	'differ in their model', 'two models in one group');

SELECT ok(abs(topics - truth) <= 0.2 * truth, format('%s topics are chosen of %s planted', topics, truth))
FROM unnest('{5,12,30}'::int[]) truth,
	 LATERAL (SELECT wete_sample(body) AS sample FROM planted(truth, 60 * truth, 20)) s,
	 wete_choose_topics(sample, ARRAY[truth / 2, truth * 3 / 4, truth, truth * 4 / 3 + 1, truth * 2], '{"steps": 100, "hidden": 64}')
WHERE best;
SELECT is(topics, 3, 'and 3 for notes')
FROM wete_choose_topics((SELECT wete_sample(body) FROM notes), '{6,2,3,4}') WHERE best;
SELECT is(count(*), 1::bigint, 'NULL options are the defaults there too')
FROM wete_choose_topics((SELECT wete_sample(body) FROM notes), '{3}', NULL);
SELECT is_empty($$SELECT FROM wete_choose_topics(NULL, '{3}')$$, 'and no sample gives no rows');
SELECT fails(format('SELECT wete_choose_topics((SELECT wete_sample(body) FROM notes), %L)', candidates), '22023', pattern,
	'candidates ' || candidates)
FROM (VALUES ('{}', '1 to 100'), ('{3,NULL}', 'NULL'), ('{3,50}', 'at most 36')) v (candidates, pattern);

CREATE TABLE tree AS SELECT h.* FROM found, wete_hierarchy(model) h;
SELECT results_eq('SELECT count(*), count(parent), count(*) FILTER (WHERE topics = ARRAY[node]) FROM tree',
	'VALUES (17::bigint, 16::bigint, 9::bigint)', 'the hierarchy has a leaf for each topic, and one root');
\set stored `cat test/releases/1.0/wete.txt`
WITH tree AS (SELECT * FROM wete_hierarchy(:'stored'))
SELECT cmp_ok(max(abs(p.height - (SELECT avg(1 - wete_topic_similarity(:'stored', i, j))
								  FROM unnest(a.topics) i, unnest(b.topics) j))), '<', 1e-5::float8,
	'in a model of release 1.0, a height is the mean distance between the two sides')
FROM tree p JOIN tree a ON a.parent = p.node JOIN tree b ON b.parent = p.node AND a.node < b.node;
SELECT ok(bool_and(p.topics @> c.topics AND p.height >= c.height AND cardinality(p.words) = 10), 'parents hold their children')
FROM tree p JOIN tree c ON c.parent = p.node;

CREATE TABLE halved AS SELECT wete_train(body, 6) AS model FROM notes;
CREATE TABLE points AS SELECT p.*, point(x, y) AS at FROM halved, wete_map(model, 4) p;
SELECT ok(count(*) = 30 AND count(word) = 24 AND bool_and(abs(x) <= 1 AND abs(y) <= 1), 'the map has topics and words') FROM points;
SELECT cmp_ok(corr(a.at <-> b.at, wete_topic_similarity(model, a.topic, b.topic)), '<', -0.7::float8, 'like topics lie near')
FROM halved, points a JOIN points b ON a.topic < b.topic WHERE a.word IS NULL AND b.word IS NULL;
SELECT cmp_ok(max(a.at <-> b.at), '<', 0.21::float8, 'and words near their topic')
FROM points a JOIN points b USING (topic) WHERE b.word IS NULL;
SELECT is((SELECT count(*) FROM wete_map(model)) + (SELECT count(*) FROM wete_hierarchy(model)), 8::bigint, 'one topic will do')
FROM (SELECT wete_train(body, 1) AS model FROM notes) t;

CREATE TABLE other AS SELECT wete_train(body, 3, '{"seed": 5, "dimensions": 9}') AS model FROM notes WHERE id > 40;
SELECT set_eq('SELECT topic_a, topic_b FROM other, wete_align(m(), model) WHERE similarity > 0.7',
	'SELECT wete_topic(m(), words[1]), wete_topic(model, words[1]) AS b FROM themes, other', 'wete_align pairs the themes');
SELECT set_eq('SELECT topic_a, topic_b FROM halved, wete_align(m(), model)',
	'SELECT topic_b, topic_a FROM halved, wete_align(model, m())', 'either way round');
SELECT is(count(DISTINCT topic_b), 6::bigint, 'one to one') FROM halved, found, wete_align(halved.model, found.model);

SELECT finish();
ROLLBACK;
