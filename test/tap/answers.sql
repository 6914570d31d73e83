-- A count that is chosen, coarser views, and names.
BEGIN;
SET LOCAL client_min_messages = error;
SET LOCAL jit = off;
SELECT no_plan();

CREATE FUNCTION count_topics(model wete) RETURNS int LANGUAGE sql AS 'SELECT count(*)::int FROM wete_topics(model)';

-- The largest theme has four times the rows of the smallest.
SELECT ok(found BETWEEN 0.8 * themes AND 1.2 * themes, format('%s themes give %s topics', themes, found))
FROM unnest('{5, 12, 30}'::int[]) themes,
	 LATERAL (SELECT count_topics(wete_train(body)) AS found FROM planted(themes, 160 * themes, 12) WHERE id / themes % 4 <= topic % 4) t;
SELECT is(wete_train(body, NULL, '{}'), wete_train(body), 'a NULL count is chosen too') FROM notes;
SELECT ok(finds_themes(wete_train(sample)), 'and so is that of samples') FROM (SELECT wete_sample(body) AS sample FROM notes) t;
SELECT is(count_topics(wete_train('a single row'::text)), 1, 'one row has one topic');

CREATE TABLE lopsided AS SELECT * FROM planted(2, 3800, 12) WHERE topic = 0 OR id <= 120;
CREATE TABLE small AS SELECT wete_train(body) AS model FROM lopsided;
SELECT ok(count(*) >= 55 AND avg(topic) > 0.6, 'a theme of 60 rows beside one of 1,900 has its own topic')
FROM lopsided, small WHERE wete_topic(model, body) = wete_topic(model, concat_ws(' ', word(30), word(31), word(32)));

CREATE TABLE fine AS SELECT wete_train(body, 9) AS model FROM notes;
SELECT ok(finds_themes(wete_cut(model, 3)), 'a cut finds the coarse themes') FROM fine;
SELECT is(count(*), 9::bigint, 'cuts are nested')
FROM fine, generate_series(1, 9) n
WHERE n = (SELECT count(DISTINCT (wete_info(wete_cut(model, n)) -> 'topic_map' -> k::text,
								  wete_info(wete_cut(model, greatest(n - 1, 1))) -> 'topic_map' -> k::text))
		   FROM generate_series(1, 9) k);
SELECT cmp_ok(distance(wete_theta(wete_cut(model, 4), 'pawn fare tulip'),
					   ARRAY(SELECT sum(share) FROM unnest(wete_theta(model, 'pawn fare tulip')) WITH ORDINALITY u (share, k)
							 GROUP BY wete_info(wete_cut(model, 4)) -> 'topic_map' -> k::text
							 ORDER BY wete_info(wete_cut(model, 4)) -> 'topic_map' -> k::text)),
			  '<', 1e-6::float8, 'and their proportions add up')
FROM fine;
SELECT fails(format('SELECT wete_cut(model, %s) FROM fine', n), '22023', 'topics', 'a cut to ' || n) FROM unnest('{0, 10}'::int[]) n;

CREATE TABLE asked AS
SELECT wete_train(format(template, words[1 + pick(i || 'a', 12)], words[1 + pick(i || 'b', 12)]), 3) AS model
FROM (VALUES ('garden', '%s, Lost or Stolen card. %s'), ('train', '%s; the exchange rate? %s'), ('chess', '%s: direct debit, %s')) t (theme, template)
	 JOIN themes USING (theme), generate_series(1, 60) i;
SELECT set_eq('SELECT phrase FROM asked, wete_key_phrases(model, 1)', ARRAY['lost or stolen card', 'exchange rate', 'direct debit'],
			  'key phrases are as people wrote them');
SELECT matches(wete_topic_name(model, wete_topic(model, 'fare rate')), '^exchange rate', 'a name is made of them') FROM asked;
SELECT is(ARRAY(SELECT phrase FROM wete_key_phrases(model, 20) WHERE phrase ~ 'acme|customer|service|rate' ORDER BY 1), '{"exchange rate"}',
		  'but hold none of the user''s stop words, in ' || template)
FROM unnest(ARRAY['%s, Acme exchange rate, %s', '%s acme %s, exchange rate', 'harbour customer service quay, %s, exchange rate, %s']) template,
	 LATERAL (SELECT wete_train(CASE theme WHEN 'train' THEN format(template, words[1 + i % 2], words[3 + i % 3]) || ', ' ELSE '' END || body, 3,
								'{"stop_words": ["acme", "customer service"], "boilerplate": "keep"}') AS model
			  FROM notes JOIN themes USING (theme), coalesce(id) i) t;
SELECT is(count(DISTINCT wete_node_name(model, node)), 17::bigint, 'names are unique') FROM fine, wete_hierarchy(model);
SELECT is(wete_node_name(model, 4), wete_topic_name(model, 4), 'a topic is a node') FROM fine;
SELECT isnt(wete_topic_name(wete_label(model, 1, wete_topic_name(model, 2)), 2), wete_topic_name(model, 2), 'a name gives way to a label')
FROM fine;
SELECT fails('SELECT wete_node_name(model, 18) FROM fine', '22023', '18', 'a missing node');

SELECT is(ARRAY(SELECT label FROM wete_topics(wete_label(wete_label(m(), 3, 'Old'), '{"1": "One", "2": "Two", "3": null}'))),
		  '{One,Two,NULL}', 'labels are set and cleared in bulk');
SELECT fails(format('SELECT wete_label(m(), %L)', labels), '22023', '', 'labels ' || labels)
FROM unnest(ARRAY['["a"]', '{"4": "a"}', '{"one": "a"}', '{"1": 2}']) labels;

\set stored `cat test/releases/1.0/wete.txt`
SELECT is_empty(format('SELECT * FROM wete_key_phrases(%L)', :'stored'), 'a model of release 1.0 has no phrases');
SELECT is(wete_topic_name(:'stored', topic), array_to_string(words, ', '), 'so its names are top words')
FROM wete_topics(:'stored', 4) WHERE label IS NULL LIMIT 1;

SELECT finish();
ROLLBACK;
