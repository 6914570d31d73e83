-- Fit, retraining that keeps ids, and what tells two versions apart.
BEGIN;
SET LOCAL client_min_messages = error;
SET LOCAL jit = off;
SELECT plan(37);

-- Themes 0 to 7 are the old ones.  Theme 8 comes later.
CREATE TABLE posts AS
SELECT id, topic AS theme, body, ARRAY(SELECT (pick(id || ' ' || i, 100) / 100.0 + 2 * (i = topic)::int)::real
									   FROM generate_series(0, 15) i) AS embedding
FROM planted(9, 2700, 12);
CREATE VIEW early AS SELECT * FROM posts WHERE theme < 8 AND id <= 1800;
CREATE TABLE versions (name text PRIMARY KEY, model wete);
CREATE FUNCTION v(text) RETURNS wete STABLE LANGUAGE sql AS 'SELECT model FROM versions WHERE name = $1';
CREATE FUNCTION id_of(model wete, theme int) RETURNS int LANGUAGE sql AS
'SELECT mode() WITHIN GROUP (ORDER BY wete_topic($1, body)) FROM posts WHERE theme = $2';
CREATE FUNCTION changes(text, text) RETURNS text LANGUAGE sql AS $$
	SELECT coalesce(string_agg(topic || ' ' || change, ', ' ORDER BY topic), 'none')
	FROM wete_changes(v($1), v($2)) WHERE change <> 'kept'
$$;
CREATE FUNCTION ids_kept(a wete, b wete, themes int[] DEFAULT '{0,1,2,3,4,5,6,7}') RETURNS numeric LANGUAGE sql AS
'SELECT avg((wete_topic(a, body) = wete_topic(b, body))::int) FROM posts WHERE theme = ANY (themes)';

INSERT INTO versions SELECT 'first', wete_label(wete_train(body, 8, '{"stop_words": ["acme"]}'), 2, 'Two') FROM early;

CREATE TABLE fits AS SELECT theme, wete_fit(v('first'), body) AS fit FROM posts WHERE id > 1800;
SELECT ok(avg((fit < 0.05)::int) BETWEEN 0.02 AND 0.1 AND avg(fit) BETWEEN 0.4 AND 0.6, 'fit is calibrated on new ordinary rows')
FROM fits WHERE theme < 8;
SELECT cmp_ok(avg((fit < 0.05)::int), '>', 0.9, 'and low for a foreign theme') FROM fits WHERE theme = 8;
SELECT is(wete_fit(v('first'), 'flour sugar butter'), 0::real, 'with nothing known it is 0');
SELECT cmp_ok(wete_fit(v('first'), body || ' flour sugar butter eggs oven whisk'), '<', wete_fit(v('first'), body),
			  'unknown words count against a document')
FROM posts WHERE theme < 8 ORDER BY wete_fit(v('first'), body) DESC LIMIT 1;

INSERT INTO versions SELECT 'same', wete_retrain(v('first'), body) FROM posts WHERE theme < 8;
SELECT is(changes('first', 'same'), 'none', 'more rows of the same kinds change no topic');
SELECT cmp_ok(ids_kept(v('first'), v('same')), '>', 0.97, 'and rows keep their ids');
SELECT is(wete_topic_name(v('same'), 2), 'Two', 'labels stay');
SELECT is(wete_info(v('same')) -> 'options' -> 'stop_words', '["acme"]', 'and so do options');
SELECT is(digest(wete_retrain(v('first'), sample)), digest(v('same')), 'samples give the same model')
FROM (SELECT wete_sample(body) AS sample FROM posts WHERE theme < 8 GROUP BY id % 3) samples;

INSERT INTO versions SELECT 'grown', wete_retrain(v('first'), body) FROM posts WHERE theme < 8 OR id <= 1200;
SELECT is(changes('first', 'grown'), '9 new', 'a new theme gets the next id');
SELECT is(id_of(v('grown'), 8), 9, 'which takes its rows');
SELECT cmp_ok(ids_kept(v('first'), v('grown')), '>', 0.95, 'while the others keep theirs');
SELECT ok(bool_and(word IN (SELECT word(i) FROM generate_series(240, 269) i) AND ratio > 1), 'its words are the rising ones')
FROM wete_rising_words(v('first'), v('grown'), 5);
SELECT is(wete_last_id(wete_retrain(v('first'), body, '{"max_new_topics": 0}')), 8, 'max_new_topics can forbid that') FROM posts;

INSERT INTO versions SELECT 'shrunk', wete_retrain(v('first'), body) FROM posts WHERE theme BETWEEN 1 AND 7;
SELECT is(changes('first', 'shrunk'), id_of(v('first'), 0) || ' retired', 'a topic with no rows left is retired');
SELECT ok(valid(theta, 8) AND theta[id_of(v('first'), 0)] = 0, 'it keeps its place in theta, at 0')
FROM wete_theta(v('shrunk'), word(0) || ' ' || word(30)) theta;
SELECT is(count(*), 7::bigint, 'and is not listed') FROM wete_topics(v('shrunk'));
SELECT is(id_of(wete_retrain(v('shrunk'), body), 0), 9, 'its id is not used again') FROM posts WHERE theme < 8;
SELECT is(v('shrunk')::text::wete, v('shrunk'), 'retired ids pass through the text form');
SELECT fails(format($$SELECT wete_label(v('shrunk'), %s, 'x')$$, id_of(v('first'), 0)), '22023', 'retired', 'a retired topic takes no label');

INSERT INTO versions SELECT 'coarse', wete_train(body, 4) FROM early;
CREATE TABLE widest AS SELECT id_of(v('coarse'), t) AS topic FROM generate_series(0, 7) t GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1;
INSERT INTO versions SELECT 'split', wete_retrain(v('coarse'), body, jsonb_build_object('split', jsonb_build_object(topic, 2))) FROM early, widest;
SELECT set_eq($$SELECT id_of(v('split'), t) FROM generate_series(0, 7) t WHERE id_of(v('coarse'), t) = (TABLE widest)$$,
			  'TABLE widest UNION SELECT 5', 'a topic splits on request, and one part keeps the id');
SELECT is(wete_last_id(wete_retrain(v('split'), body)), 5, 'the request is not remembered') FROM early;
SELECT fails($$SELECT wete_retrain(v('coarse'), body, '{"split": {"7": 2}}') FROM early$$, '22023', '7', 'only a topic can be split');
SELECT fails($$SELECT wete_train(body, 4, '{"split": {"1": 2}}') FROM early$$, '22023', 'split', 'and only in a retraining');

INSERT INTO versions VALUES ('merged', wete_merge_topics(v('first'), '{2, 4}', true));
SELECT is(array_agg(topic), '{1,2,3,5,6,7,8}', 'a merge can keep ids') FROM wete_topics(v('merged'));
SELECT is(count(*), 0::bigint, 'so that stored tags stay true')
FROM early, wete_topic(v('first'), body) old WHERE wete_topic(v('merged'), body) <> old AND old <> 4 AND id < 200;
SELECT is(ARRAY(SELECT topic FROM wete_topics((SELECT wete_retrain(v('merged'), body) FROM early))), '{1,2,3,5,6,7,8}',
		  'a retraining keeps the merge');
SELECT is(wete_merge_topics(v('first'), '{2, 4}', false), wete_merge_topics(v('first'), '{2, 4}'), 'false renumbers');

SELECT is(count(*), 3::bigint, 'wete_align pairs even unrelated topics') FROM wete_align(v('first'), m());
SELECT is(count(*), 0::bigint, 'unless it is given a least similarity') FROM wete_align(v('first'), m(), 0.2);
SELECT is(count(*), 8::bigint, 'which true pairs pass') FROM wete_align(v('first'), v('same'), 0.5) WHERE topic_a = topic_b;

INSERT INTO versions SELECT 'embedded', wete_train(wete_doc(body, embedding), 8) FROM early;
INSERT INTO versions SELECT 'embedded, grown', wete_retrain(v('embedded'), wete_doc(body, embedding)) FROM posts WHERE theme < 8 OR id <= 1200;
SELECT is(changes('embedded', 'embedded, grown'), '9 new', 'with embeddings, a new theme gets a topic too');
SELECT ok(avg((fit < 0.05)::int) FILTER (WHERE theme < 8) BETWEEN 0.02 AND 0.1 AND min((fit < 0.05)::int) FILTER (WHERE theme = 8) = 1,
		  'and fit is calibrated')
FROM posts, wete_fit(v('embedded'), wete_doc(body, embedding)) fit WHERE id > 1800;
SELECT cmp_ok(avg((wete_topic(v('embedded'), wete_doc(body, embedding)) = wete_topic(model, wete_doc(body, other)))::int), '>', 0.99,
			  'embeddings from another language model leave the topics as they were')
FROM (SELECT *, embedding[8] || embedding[:7] || embedding[9:] AS other FROM early) rows,
	 (SELECT wete_retrain(v('embedded'), wete_doc(array_to_string((string_to_array(body, ' '))[:5], ' '),
												  embedding[8] || embedding[:7] || embedding[9:])) AS model FROM early) t;

\set stored `cat test/releases/1.0/wete.txt`
\set documents `cat test/releases/1.0/documents.txt`
INSERT INTO versions VALUES ('1.0', :'stored');
INSERT INTO versions SELECT '1.0, retrained', wete_retrain(v('1.0'), body) FROM regexp_split_to_table(:'documents', '\n') body;
SELECT fails($$SELECT wete_fit(v('1.0'), 'pawn')$$, '55000', 'retrain', 'a model of release 1.0 has no fit');
SELECT is(changes('1.0', '1.0, retrained'), 'none', 'it retrains with its ids');
SELECT cmp_ok(max(wete_fit(v('1.0, retrained'), body)), '>', 0.5::real, 'and then has one') FROM regexp_split_to_table(:'documents', '\n') body;

SELECT finish();
ROLLBACK;
