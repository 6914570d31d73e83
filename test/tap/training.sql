-- What training finds, and what it depends on.
BEGIN;
SELECT plan(28);

SELECT ok(finds_themes(wete_train(body, 3, jsonb_build_object('seed', seed))), 'three themes, seed ' || seed)
FROM notes, generate_series(1, 5) seed GROUP BY seed;

CREATE TABLE corpus AS SELECT * FROM planted(20, 2000, 25);
CREATE TABLE found AS SELECT wete_train(body, 20) AS model FROM corpus;
SELECT cmp_ok(sum(majority), '>=', 1960::numeric, 'documents go to their planted topics')
FROM (SELECT max(n) AS majority
	  FROM (SELECT wete_topic(model, body) AS t, topic, count(*) AS n FROM corpus, found GROUP BY 1, 2) cells
	  GROUP BY t) topics;
SELECT is(count(DISTINCT source), 20::bigint, 'each planted topic''s words head one topic')
FROM found, wete_topics(model),
	 LATERAL (SELECT min(n / 30) AS source FROM generate_series(0, 599) n
			  WHERE word(n) = ANY (words) HAVING count(DISTINCT n / 30) = 1) pure;
SELECT cmp_ok((wete_info(model) -> 'loss' -> -1)::float8, '<', (wete_info(model) -> 'loss' -> 0)::float8,
	'the loss falls') FROM found;

CREATE FUNCTION trained(threads int, ordering text, options jsonb) RETURNS text LANGUAGE sql AS $$
	SELECT set_config('wete.threads', threads::text, true);
	SELECT digest(wete_train(body, 20, options || '{"steps": 40}'))
	FROM (SELECT body FROM corpus ORDER BY md5(id || ordering)) rows;
$$;
SELECT is(trained(1, 'a', '{"seed": 7}'), trained(8, 'b', '{"seed": 7}'),
	'the same bytes in another order, with other threads');
SELECT cmp_ok(distance(wete_word_vector(wete_train(body, 3, '{"seed": 7}'), 'pawn'), wete_word_vector(wete_train(body, 3, '{"seed": 8}'), 'pawn')),
	'>', 0.01::float8, 'another seed gives other weights') FROM notes;
SET LOCAL client_min_messages = warning;
SELECT is(trained(3, 'a', '{"max_documents": 300}'), trained(2, 'b', '{"max_documents": 300}'),
	'a sample does not depend on the order either');
SELECT is(wete_info(wete_train(body, 5, '{"max_documents": 300, "steps": 1}')) -> 'rows_used', '300',
	'and has the size asked for') FROM corpus;

SELECT results_eq(
	$$SELECT theme, words_of(wete_train(body, 2, '{"max_df": 1}')) FROM notes GROUP BY 1 ORDER BY 1$$,
	'SELECT theme, ARRAY(SELECT w FROM unnest(words) w ORDER BY w COLLATE "C") FROM themes ORDER BY 1',
	'each group has its own model');
SELECT is((SELECT digest(model) FROM (SELECT theme, wete_train(body, 2) AS model FROM notes GROUP BY 1 OFFSET 0) t
		   WHERE theme = 'garden'),
		  (SELECT digest(wete_train(body, 2)) FROM notes WHERE theme = 'garden'),
	'which is the one its rows give alone');
SELECT fails('SELECT wete_train(body, 2 + id % 2) FROM notes', '22023', 'differ in their number of topics', 'rows disagree on the topics');
SELECT fails($$SELECT wete_train(body, 2, jsonb_build_object('seed', id)) FROM notes$$,
	'22023', 'differ in their options', 'rows disagree on the options');

CREATE TABLE tokens AS
SELECT wete_train(string_to_array(initcap(body), ' ') || ARRAY[NULL, '', CASE id % 9 WHEN 0 THEN 'the' WHEN 1 THEN 'No. 10' END], 3) AS model
FROM notes;
SELECT ok(words_of(model) @> '{Tulip,the,No. 10}' AND cardinality(words_of(model)) = 38,
	'ready-made tokens are used as given') FROM tokens;
SELECT is(count(DISTINCT wete_topic(model, ARRAY[w])), 3::bigint, 'in scoring too')
FROM tokens, unnest('{Tulip,Pawn,Ticket}'::text[]) w;
SELECT is(wete_theta(m(), '{pawn,ticket}'::text[]), wete_theta(m(), 'pawn ticket'), 'and suit a model of text');

-- With 4.5 million counts the SVD goes in blocks, and each rare word is in only one.
CREATE TABLE vast AS
SELECT wete_train(words[i / 4 % 300 + 1 : i / 4 % 300 + 320] || ('r' || i), 4, '{"min_df": 1, "passage": 0}') AS model
FROM (SELECT theme, array_agg(word(1000 * theme + j)) AS words
	  FROM generate_series(0, 3) theme, generate_series(1, 620) j GROUP BY theme) t
JOIN generate_series(1, 14000) i ON i % 4 = theme;
SELECT is(count(*) FILTER (WHERE wete_topic(model, ARRAY['r' || i]) = wete_topic(model, ARRAY[word(1000 * (i % 4) + 300)])),
	1000::bigint, 'in a large corpus, a word of any one row learns its theme')
FROM vast, generate_series(1, 1000) i;

CREATE TABLE wide AS
SELECT id, (SELECT string_agg(word((id * 8 + j + pick(id || ' ' || j, 2) * 977) % 5000), ' ')
			FROM generate_series(1, 8) j) AS body
FROM generate_series(1, 2000) id;
CREATE TABLE many AS SELECT wete_train(body, 1000, '{"min_df": 1, "steps": 60}') AS model FROM wide;
SELECT ok(bool_and(valid(wete_theta(model, body), 1000)), 'with 1,000 topics every theta is valid') FROM many, wide;
SELECT ok(bool_and(weight > 0 AND weight <= 1), 'every weight is finite') FROM many, wete_top_words(model);
SELECT ok(bool_and(similarity BETWEEN -1 AND 1), 'every similarity is finite') FROM many, wete_topic_similarity(model);
SELECT cmp_ok(count(DISTINCT words), '>', 500::bigint, 'and the topics differ') FROM many, wete_topics(model);
SELECT fails($$SELECT wete_train(body, 3, '{"learning_rate": 1000, "steps": 100}') FROM notes$$,
	'22003', 'diverged.*learning_rate', 'a run that diverges gives no model');

SELECT fails($$SELECT wete_train(ARRAY(SELECT word(i * 100 + j) FROM generate_series(1, 100) j), 2,
								 '{"min_df": 1, "max_words": 100000, "hidden": 2048}')
			   FROM generate_series(1, 1000) i WHERE set_config('wete.memory_limit', '100GB', true) <> ''$$,
	'54000', 'too large.*limit is 320 MB', 'a model past the limit is refused before it is trained');

SET LOCAL wete.memory_limit = '96MB';
SELECT fails($$SELECT wete_train(ARRAY(SELECT word(i * 20 + j) FROM generate_series(1, 20) j), 5000,
								 '{"min_df": 1, "max_words": 200000}')
			   FROM generate_series(1, 10000) i$$,
	'53400', 'about \d{4} MB.*limit is 96 MB.*wete.memory_limit', 'memory is checked before it is taken');
SELECT with_contexts($$SELECT count(*) = 0 FROM contexts() WHERE name IN ('wete sample', 'wete training')$$,
	'and a failed training leaves none behind');

SELECT finish();
ROLLBACK;
