-- A retraining leaves history alone: the rows' topics, and the topics' ids and names.
BEGIN;
SET LOCAL client_min_messages = error;
SET LOCAL jit = off;
SELECT plan(47);

-- Themes 0 to 5 are the old ones.  Theme 6 comes later.
CREATE TABLE posts AS SELECT id, topic AS theme, body FROM planted(7, 2100, 10);
CREATE VIEW early AS SELECT * FROM posts WHERE theme < 6 AND id <= 1050;
CREATE VIEW later AS SELECT * FROM posts WHERE theme < 6 AND id <= 1400;
CREATE TABLE versions (name text PRIMARY KEY, model wete);
CREATE FUNCTION v(text) RETURNS wete STABLE LANGUAGE sql AS 'SELECT model FROM versions WHERE name = $1';
CREATE FUNCTION id_of(model wete, theme int) RETURNS int LANGUAGE sql AS
'SELECT mode() WITHIN GROUP (ORDER BY wete_topic($1, body)) FROM posts WHERE theme = $2 AND id < 200';
CREATE FUNCTION changes(wete, wete) RETURNS text LANGUAGE sql AS $$
	SELECT coalesce(string_agg(topic || ' ' || change, ', ' ORDER BY topic), 'none') FROM wete_changes($1, $2) WHERE change <> 'kept'
$$;
CREATE FUNCTION names(model wete) RETURNS text[] LANGUAGE sql AS
'SELECT array_agg(wete_topic_name(model, topic) ORDER BY topic) FROM wete_topics(model, 1)';
-- A relearning makes new word vectors, and so new topic vectors.
CREATE FUNCTION extends(old wete, new wete) RETURNS boolean LANGUAGE sql AS
'SELECT wete_topic_vector(old, 1) = wete_topic_vector(new, 1)';

INSERT INTO versions SELECT 'first', wete_train(body, 6) FROM early;
INSERT INTO versions SELECT 'more', wete_retrain(v('first'), body) FROM later;

-- The same rows
SELECT is(digest(wete_retrain(v('first'), body)), digest(v('first')), 'the same rows give the same model') FROM early;
SELECT is(digest(wete_retrain(v('more'), body, '{"first_new_id": 50, "max_new_topics": 2, "seed": 0}')), digest(v('more')),
		  'also after a retraining, and with options that change nothing') FROM later;
SELECT is(digest(wete_retrain(edited, body)), digest(edited), 'and after a label and a merge')
FROM early, wete_merge_topics(wete_label(v('first'), 1, 'One'), '{2, 3}', true) edited GROUP BY edited;
SELECT isnt(digest(wete_retrain(v('first'), body)), digest(v('first')), 'but one row fewer is a change') FROM early WHERE id > 1;

-- Extending and relearning
SELECT ok(extends(v('first'), v('more')), 'more rows extend the model');
SELECT is(count(*), 0::bigint, 'and no row moves') FROM later WHERE wete_topic(v('first'), body) <> wete_topic(v('more'), body);
SELECT is(names(v('more')), names(v('first')), 'nor does a name');
INSERT INTO versions SELECT 'a few more', wete_retrain(v('first'), body) FROM posts WHERE theme < 6 AND id <= 1060;
SELECT is(count(*), 0::bigint, 'a few new rows leave each fit as it was')
FROM early WHERE abs(wete_fit(v('first'), body) - wete_fit(v('a few more'), body)) > 0.02;

CREATE VIEW coded AS SELECT id, CASE WHEN theme = 0 THEN body || ' ' || word(0) || '_' || word(1) || '_' || word(2) ELSE body END AS body FROM later;
INSERT INTO versions SELECT 'coded', wete_retrain(v('first'), body, '{"max_new_topics": 0}') FROM coded;
SELECT ok(bool_and(similarity > 0.8) AND EXISTS (SELECT FROM wete_vocabulary(v('coded')) WHERE word ~ '_'),
		  'a new compound of old words does not swamp its topic')
FROM wete_changes(v('first'), v('coded'));

INSERT INTO versions SELECT 'relearnt', wete_retrain(v('first'), body, '{"relearn": true}') FROM later;
SELECT ok(NOT extends(v('first'), v('relearnt')), 'relearn derives the weights anew');
SELECT is(names(v('relearnt')), names(v('first')), 'and keeps the names');
SELECT ok(extends(v('relearnt'), wete_retrain(v('relearnt'), body)), 'it is not remembered') FROM early;
SELECT ok(NOT extends(v('first'), wete_retrain(v('first'), body, '{"seed": 3}')), 'another seed relearns') FROM early;
SELECT ok(extends(v('first'), wete_retrain(v('first'), body, '{"min_df": 5}')), 'another cut-off does not') FROM early;
INSERT INTO versions SELECT 'small', wete_train(body, 6) FROM early WHERE id <= 280;
SELECT ok(NOT extends(v('small'), wete_retrain(v('small'), body)), 'five times the rows relearn') FROM later;
SELECT ok(extends(v('small'), wete_retrain(v('small'), body, '{"relearn": false}')), 'unless that is forbidden') FROM later;
SELECT ok(extends(v('first'), wete_retrain(v('first'), body)), 'other rows of the same kinds are no reason') FROM posts WHERE theme < 6 AND id > 1050;
SELECT fails($$SELECT wete_retrain(v('first'), body, '{"relearn": false, "dimensions": 20}') FROM early$$,
			 '22023', 'cannot be extended.*"dimensions"', 'an extension cannot change the shape of the weights');

INSERT INTO versions SELECT 'tiny', wete_train(body) FROM early WHERE id <= 50 AND theme < 2;
INSERT INTO versions SELECT 'outgrown', wete_retrain(v('tiny'), body) FROM early;
SELECT is(count(DISTINCT id_of(v('outgrown'), t)), 6::bigint, 'a count that was chosen from few rows is chosen again from many')
FROM generate_series(0, 5) t;
SELECT is(wete_last_id(wete_retrain(v('tiny'), body, '{"max_new_topics": 0}')), wete_last_id(v('tiny')), 'unless max_new_topics forbids it') FROM early;
SELECT is(wete_last_id(wete_retrain(v('small'), body)), 6, 'a count that was given stays') FROM later;
INSERT INTO versions SELECT 'one row', wete_retrain(v('first'), body) FROM early WHERE id = 1;
SELECT is(count(*), 6::bigint, 'one row is too few to retire any topic') FROM wete_topics(v('one row'));
INSERT INTO versions SELECT 'refilled', wete_retrain(v('one row'), body) FROM early;
SELECT is(count(DISTINCT id_of(v('refilled'), t)), 6::bigint, 'and the themes have topics again when the rows are back') FROM generate_series(0, 5) t;

INSERT INTO versions SELECT 'encoder', wete_train(body, 6, '{"word_vectors": "random", "steps": 60}') FROM early;
SELECT ok(extends(v('encoder'), wete_retrain(v('encoder'), body, '{"relearn": false}')), 'a model with no landmarks extends too') FROM later;

\set stored `cat test/releases/1.1/wete.txt`
\set documents `cat test/releases/1.1/documents.txt`
CREATE VIEW of_release AS SELECT regexp_split_to_table(:'documents', '\n') AS body;
INSERT INTO versions SELECT '1.1', wete_retrain(:'stored', body) FROM of_release;
SELECT ok(NOT extends(:'stored', v('1.1')) AND digest(wete_retrain(v('1.1'), body)) = digest(v('1.1')), 'a model of release 1.1 relearns once') FROM of_release;
SELECT ok(extends(:'stored', wete_retrain(:'stored', body, '{"relearn": false, "max_new_topics": 0}')), 'or never, if told so') FROM of_release;

-- Names
SELECT is(names(wete_label(wete_label(v('more'), 1, 'One'), 1, NULL)), names(v('more')), 'a name comes back when its label goes');
SELECT is((names(wete_merge_topics(v('more'), '{5, 6}')))[:4], (names(v('more')))[:4], 'a merge leaves the names of the others');
SELECT isnt(wete_topic_name(wete_merge_topics(m(), '{1, 2}'), 1), wete_topic_name(m(), 1), 'but renames what it merged');
CREATE TABLE named AS SELECT name, split_part(name, ', ', 1) AS word, substr(name, strpos(name, ', ') + 2) AS rest FROM wete_topic_name(v('first'), 1) name;
SELECT is(names(wete_retrain(v('first'), body, jsonb_build_object('stop_words', ARRAY[word]))), rest || (names(v('first')))[2:],
		  'a new stop word leaves a name, and the rest stays')
FROM early, named GROUP BY rest;
INSERT INTO versions SELECT 'purged', wete_retrain(v('first'), body) FROM early, named WHERE body !~ ('\m' || word || '\M');
SELECT is(wete_topic_name(v('purged'), 1), rest, 'so does a word whose rows were deleted') FROM named;
SELECT is(position(convert_to('secretword', 'UTF8') IN wete_send(wete_retrain(with_sample('secretword'), body))), 0,
		  'no byte of such a word stays in the model') FROM notes;

-- Growth
CREATE TABLE crowd AS SELECT body FROM planted(7, 10500, 10) WHERE topic = 0 AND id > 1050;
INSERT INTO versions SELECT 'tenfold', wete_retrain(v('first'), body) FROM (SELECT body FROM early UNION ALL TABLE crowd) t;
SELECT is(changes(v('first'), v('tenfold')), 'none', 'a theme that grows tenfold is no new topic');
SELECT cmp_ok(avg((wete_topic(v('tenfold'), body) = id_of(v('first'), 0))::int), '>', 0.98, 'and its rows keep its id') FROM crowd;
INSERT INTO versions SELECT 'storm', wete_retrain(wete_label(v('first'), id_of(v('first'), 0), 'Zero'), body)
FROM (SELECT body FROM early UNION ALL SELECT body || ' ' || word(900 + pick(body, 3)) FROM crowd WHERE pick(body, 7) < 3) t;
SELECT is(wete_topic_name(v('storm'), wete_topic(v('storm'), word(0) || ' ' || word(1) || ' ' || word(900))), 'Zero',
		  'a spike with words of its own keeps the label');
INSERT INTO versions SELECT 'flood', wete_retrain(m(), body)
FROM (SELECT body FROM notes UNION ALL SELECT 'tulip ' || body || ' ' || word(i) FROM notes, generate_series(1, 4) i WHERE theme = 'garden') t;
SELECT ok('tulip' = ANY (words_of(v('flood'))), 'a word that a spike puts in most rows stays a term');

SELECT is(changes(v('first'), wete_retrain(wete_label(v('first'), id_of(v('first'), 0), 'Zero'), body, options)) ~ 'retired', false,
		  format('a labelled topic with no rows is not retired, with %s', options))
FROM early, unnest('{"{}", "{\"relearn\": true}"}'::jsonb[]) options WHERE theme > 0 GROUP BY options;
SELECT is(changes(v('first'), wete_retrain(v('first'), body)), 'none', 'nor is a topic whose fewer rows hold together') FROM early WHERE theme > 0 OR id <= 280;

SELECT is(changes(v('first'), wete_retrain(v('first'), body)), id_of(v('first'), 0) || ' retired, 7 new',
		  'a theme that comes as another goes does not take its id')
FROM posts WHERE theme > 0 AND id <= 1050;

-- Slow change, a version at a time
CREATE FUNCTION replay(name text, steps int, query text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
	INSERT INTO versions VALUES (name || 0, v('first'));
	FOR step IN 1 .. steps LOOP
		EXECUTE format('INSERT INTO versions SELECT $2 || $1, wete_retrain(v($2 || $1 - 1), body) FROM (%s) t', query) USING step, name;
	END LOOP;
END $$;
DO $$ BEGIN PERFORM replay('trickle', 16, 'SELECT body FROM early UNION ALL SELECT body FROM posts WHERE theme = 6 AND id <= 35 * $1'); END $$;
SELECT is(changes(v('first'), v('trickle16')), '7 new', 'a theme that comes five rows at a time gets a topic');
SELECT is((names(v('trickle16')))[:6], names(v('first')), 'and the other names stay');

-- At each step, three more of theme 0's words are spelt in a new way in its rows.
CREATE FUNCTION reworded(body text, step int) RETURNS text LANGUAGE sql AS $$
	SELECT regexp_replace(body, '\m(' || string_agg(word(i), '|') || ')\M', '\1x', 'g') FROM generate_series(0, 29) i WHERE i % 10 < step
$$;
DO $$ BEGIN PERFORM replay('slow', 10, 'SELECT CASE theme WHEN 0 THEN reworded(body, $1) ELSE body END AS body FROM early'); END $$;
SELECT is(changes(v('first'), v('slow10')), id_of(v('first'), 0) || ' drifted', 'slow drift shows between distant versions');
SELECT is(array_agg(DISTINCT change), ARRAY[id_of(v('first'), 0) || ' drifted', 'none'], 'and once it has added up, between two that are next')
FROM generate_series(1, 10) i, changes(v('slow' || i - 1), v('slow' || i)) change;
SELECT cmp_ok(avg((wete_topic(v('slow10'), reworded(body, 10)) = id_of(v('first'), 0))::int), '>', 0.95, 'the theme keeps its id in its new words')
FROM early WHERE theme = 0;
SELECT matches(wete_topic_name(v('slow10'), id_of(v('first'), 0)), 'x', 'and is named by them');
SELECT matches(words[1], 'x$', 'which also head it') FROM wete_topics(v('slow10')) WHERE topic = id_of(v('first'), 0);

SELECT finish();
ROLLBACK;
