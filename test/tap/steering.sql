-- Seed words, labels, merging and updating.
BEGIN;
SELECT plan(31);
SET LOCAL client_min_messages = error;

SELECT is(ARRAY(SELECT wete_topic(model, w) FROM unnest('{rook,lawn,fare}'::text[]) w), expected::int[], 'seed words ' || lists)
FROM (VALUES ('[["pawn"], ["Tulip", "spade"], ["ticket"]]', '{1,2,3}'), ('[["ticket"], [], ["pawn", "zzyzx"]]', '{3,2,1}')) v (lists, expected),
	 LATERAL (SELECT wete_train(body, 3, jsonb_build_object('seed_words', lists::jsonb)) AS model FROM notes) t;
SELECT is(ARRAY(SELECT wete_topic(model, w) FROM unnest(seeds) w), '{1,1,1}', 'each word of a list holds, also one that is far from the rest')
FROM (SELECT ARRAY[word(0), word(1), word(50)] AS seeds) s,
	 LATERAL (SELECT wete_train(body, 6, jsonb_build_object('seed_words', ARRAY[seeds])) AS model FROM planted(6, 900, 4)) t;
SELECT fails($$SELECT wete_train(body, 1, '{"seed_words": [["pawn"], ["lawn"]]}') FROM notes$$, '22023', '2 lists for 1', 'too many lists');
SELECT fails($$SELECT wete_train(body, 3, '{"seed_words": ["pawn"]}') FROM notes$$, '22023', 'list of lists', 'a flat list');

CREATE TABLE named AS SELECT wete_label(wete_label(m, 2, 'Two'), 3, '</b> Trois é') AS model FROM models;
SELECT is(ARRAY(SELECT label FROM named, wete_topics(model)), '{NULL,Two,</b> Trois é}', 'labels');
SELECT is(digest(wete_label(wete_label(model, 2, NULL), 3, '')), digest(m()), 'can be cleared') FROM named;
SELECT fails(query, state, pattern, query) FROM (VALUES
	($$SELECT wete_label(m(), 4, 'x')$$, '22023', '1 to 3'),
	($$SELECT wete_label(m(), NULL, 'x')$$, '22023', 'topic NULL'),
	($$SELECT wete_label(m(), 1, repeat('x', 1001))$$, '54000', 'limit is 1000'),
	($$SELECT wete_merge_topics(m(), '{1,4}')$$, '22023', '1 to 3'),
	($$SELECT wete_merge_topics(m(), '{1,1}')$$, '22023', 'at least two'),
	($$SELECT wete_merge_topics(m(), NULL)$$, '22023', 'at least two'),
	($$SELECT wete_update(NULL, 'pawn')$$, '22004', 'model must not be NULL'),
	($$SELECT wete_update(m(), 'pawn', '{"hidden": 5}')$$, '22023', 'option "hidden"')) v (query, state, pattern);

CREATE TABLE merged AS SELECT wete_merge_topics(model, '{3,1}')::text::wete AS model FROM named;
SELECT is(wete_info(model) -> 'topic_map', '{"1": 1, "2": 2, "3": 1}', 'merging maps old ids to new') FROM merged;
SELECT results_eq('SELECT topic, label, round(share::numeric, 2), coherence IS NULL FROM merged, wete_topics(model)',
	$$VALUES (1, '</b> Trois é', 0.67, true), (2, 'Two', 0.33, false)$$, 'labels and shares follow the map');
SELECT cmp_ok(max(distance(wete_theta(model, body || ' pawn'), ARRAY[t[1] + t[3], t[2]])), '<', 1e-6::float8, 'so does theta')
FROM merged, notes, wete_theta(m(), body || ' pawn') t;
SELECT set_eq('SELECT word FROM merged, wete_top_words(model, 24, topic => 1)',
	'SELECT word FROM wete_top_words(m(), 12) WHERE topic <> 2', 'and so do the top words');
SELECT is(wete_theta(wete_merge_topics(model, '{1,2}'), 'pawn'), '{1}', 'a second merge') FROM merged;

CREATE TABLE fresh AS SELECT 'trellis ' || body || ' ' || id AS body FROM notes WHERE theme = 'garden' AND id <= 90;
CREATE TABLE updated AS SELECT wete_update(model, body)::text::wete AS model FROM named, fresh;
SELECT ok(bool_and(wete_topic(model, body) = wete_topic(m(), body)), 'an update keeps topic ids') FROM updated, notes;
SELECT is(ARRAY(SELECT label FROM updated, wete_topics(model)), '{NULL,Two,</b> Trois é}', 'and labels');
SELECT is(wete_topic(model, 'trellis'), wete_topic(m(), 'tulip'), 'a new word leans to its theme') FROM updated;
SELECT results_eq($$SELECT documents, (wete_info(model) -> 'rows_used')::int FROM updated, wete_vocabulary(model) WHERE word = 'trellis'$$,
	'VALUES (30::bigint, 330)', 'and the counts grow');
SELECT is(wete_theta(m(), 'trellis'), NULL, 'the old model is unchanged');
SELECT is((SELECT digest(wete_update(model, body)) FROM named, (SELECT * FROM fresh ORDER BY md5(body)) rows), digest(model),
	'row order plays no part') FROM updated;
SELECT is(digest(wete_update(m, 'of the 12')), digest(m()), 'rows with no word change nothing') FROM models;
SELECT is(wete_info(wete_update(model, body)) -> 'topics', '2', 'merged topics stay merged') FROM merged, fresh;
SELECT is(wete_terms(wete_update(model, body), 'credit cards arbours pawns'), '{credit card,arbour,pawn}', 'phrases and stems survive')
FROM with_sample('a credit card,', '{"phrases": true, "stem": true}') model, (SELECT 'arbour ' || body AS body FROM fresh) rows;

CREATE TABLE corpus AS SELECT * FROM planted(10, 9000, 15) WHERE id <= 1100 OR topic = 3;
CREATE TABLE found AS SELECT wete_train(body, 12) AS model FROM corpus WHERE id <= 1000;
SELECT cmp_ok(avg((wete_topic(model, body) = wete_topic(later, body))::int), '>=', 0.9, description)
FROM (VALUES ('a tenth more rows move few documents', 1001, 1100), ('many rows of one theme erase no other', 1101, 9000)) v (description, low, high),
	 LATERAL (SELECT wete_update(model, body) AS later FROM found, corpus WHERE id BETWEEN low AND high) u, found, corpus
WHERE id <= 1000 AND (low = 1001 OR topic <> 3) GROUP BY description;

SELECT finish();
ROLLBACK;
