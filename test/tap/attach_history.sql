-- What a person saw or said of an attached table's rows still stands after a refresh.
\i test/attached.sql

CALL attached('tickets');
CREATE VIEW stored AS SELECT id, ctid::text AS place, topic, fit FROM tickets_tags;
CREATE TABLE before AS TABLE stored;
CREATE FUNCTION topic_of(int) RETURNS int LANGUAGE sql AS 'SELECT topic FROM tickets_tags WHERE id = $1';

CALL wete_refresh('tickets');
SELECT is(max(version), 1, 'with the same rows, a refresh adds no version') FROM tickets_models;
CALL wete_refresh('tickets', model => wete_label(wete_current_model('tickets'), 1, 'One'));
CALL wete_refresh('tickets');
SELECT is(max(version), 2, 'nor after a label') FROM tickets_models;
SELECT bag_eq('TABLE stored', 'TABLE before', 'and no tag is rewritten');

-- Rows 1, 2 and 3 are of the three themes, and so on in turn.
UPDATE tickets_tags SET topic = topic_of(2) WHERE id = 1;
UPDATE tickets_tags SET topic = topic WHERE id IN (4, 7, 10);
SELECT is(array_agg(id ORDER BY id), '{1,4,7,10}', 'an UPDATE of a topic pins it, even to the same') FROM tickets_tags WHERE pinned;
SELECT fails('UPDATE tickets_tags SET topic = NULL WHERE id = 5', '22004', 'no topic', 'NULL is refused');
SELECT fails('UPDATE tickets_tags SET topic = 9 WHERE id = 5', '22023', 'no topic 9', 'and so is an unknown id');
UPDATE tickets_tags SET topic = topic_of(2) WHERE id IN (4, 7);
UPDATE tickets_tags SET pinned = false WHERE id = 4;
UPDATE tickets SET body = body || ' pawn' WHERE id = 7;
SELECT results_eq('SELECT topic, pinned FROM tickets_tags WHERE id IN (4, 7)', 'VALUES (topic_of(13), false), (topic_of(13), false)',
				  'pinned = false frees a tag, and so does a new text');
UPDATE tickets SET id = -1, desk = 2 WHERE id = 1;
CALL wete_refresh('tickets', options => '{"relearn": true, "keep_tags": false}');
SELECT is(topic_of(-1), topic_of(2), 'a pin outlasts a new key and a relearning');
SELECT fails($$CALL wete_refresh('tickets', topics => 2)$$, '55000', 'pinned', 'a model without a pinned topic is refused');
CALL wete_refresh('tickets', model => wete_merge_topics(wete_current_model('tickets'), '{1,2}'));
SELECT results_eq('VALUES (topic_of(-1), topic_of(10))', 'VALUES (topic_of(2), topic_of(13))', 'pins follow a merge that renumbers');
UPDATE tickets_tags SET pinned = false WHERE pinned;
SELECT tags_are_true('as the other tags do');

CALL wete_refresh('tickets', topics => 3);
SELECT is(array_agg(topic ORDER BY topic), '{4,5,6}', '"topics" trains afresh, under new ids') FROM tickets_topics;
SELECT tags_are_true('and tags with those');

TRUNCATE before;
INSERT INTO before TABLE stored;
CREATE TABLE names AS SELECT topic, name FROM tickets_topics;
CALL wete_refresh('tickets', topics => 2, options => '{"keep_tags": true}');
INSERT INTO tickets SELECT 1000 + id, body FROM notes WHERE id <= 30;
CALL wete_refresh('tickets');
CALL wete_detach('tickets');
CALL wete_attach('tickets', 'body');
SELECT bag_has('TABLE stored', 'TABLE before', 'keep_tags leaves every tag as it is, in later refreshes too');
SELECT bag_has('SELECT topic, name FROM tickets_topics', 'TABLE names', 'a retired topic that has tags is still listed');
SELECT is(sum(rows), 330.0, 'and counted') FROM tickets_topics;
UPDATE tickets SET body = body || ' ' || body WHERE id = 2;
SELECT cmp_ok(topic_of(2), '>', 6, 'a new text ends the keeping');
CALL wete_refresh('tickets', options => '{"keep_tags": false}');
SELECT tags_are_true('and so does keep_tags: false');
SELECT fails($$CALL wete_refresh('tickets', options => '{"keep_tags": 1}')$$, '22023', 'keep_tags', 'it is true or false');

-- The old model misreads the embeddings of another language model, until a refresh.
CREATE TABLE turned AS
SELECT id, body, ARRAY(SELECT ((j % 3 = id % 3)::int + pick(id || ':' || j, 100) / 400.0)::real FROM generate_series(0, 23) j) AS embedding
FROM notes;
ALTER TABLE turned ADD PRIMARY KEY (id);
CALL wete_attach('turned', 'body', 3, 'embedding');
CREATE TABLE unturned AS SELECT id, topic FROM turned_tags;
UPDATE turned SET embedding = embedding[2:] || embedding[1];
SELECT isnt_empty('SELECT id, topic FROM turned_tags EXCEPT TABLE unturned', 'other embeddings move tags');
CALL wete_refresh('turned');
SELECT bag_eq('SELECT id, topic FROM turned_tags', 'TABLE unturned', 'and a refresh does not keep those');

-- A column of known categories.  Most rows have none, and one is spelt in its own way.
CREATE TABLE sorted AS SELECT id, body, CASE WHEN id <= 30 AND theme <> 'chess' THEN initcap(theme) END AS queue FROM notes;
ALTER TABLE sorted ADD PRIMARY KEY (id);
CALL wete_attach('sorted', 'body', class => 'queue');
CREATE VIEW named AS SELECT id, theme, name, confidence, pinned FROM sorted_tags JOIN sorted_topics USING (topic) LEFT JOIN notes USING (id);
SELECT is(count(*), 200::bigint, 'rows like those of a class get its topic') FROM named WHERE name = initcap(theme) AND confidence > 0;
INSERT INTO sorted VALUES (1001, 'pawn rook', ' garden'), (1002, NULL, 'Train'), (1003, 'pawn rook', 'Chess');
SELECT results_eq('SELECT name, confidence FROM named WHERE id IN (1001, 1002) ORDER BY id', $$VALUES ('Garden', 1::real), ('Train', 1)$$,
				  'a row that has a class is tagged with it');
UPDATE sorted_tags SET topic = (SELECT topic FROM sorted_topics WHERE name = 'Train') WHERE id = 1001;
SELECT results_eq('SELECT name, pinned FROM named WHERE id = 1001', $$VALUES ('Garden', false)$$, 'whatever a pin would say');
CALL wete_refresh('sorted');
SELECT results_eq('SELECT name FROM named WHERE id IN (1001, 1003) ORDER BY id', $$VALUES ('Garden'), ('Chess')$$,
				  'a new class gets its topic at the next refresh');

CALL attached('later');
UPDATE later SET desk = nullif(id % 3, 0);
CALL wete_attach('later', 'body', class => 'desk');
SELECT is(count(*), 200::bigint, 'attaching again with a class teaches the model at once')
FROM later JOIN later_tags USING (id) JOIN later_topics USING (topic) WHERE name = desk::text;

-- Rows take each other's keys, in the order in which they are stored and against it.
CREATE TABLE shifted (id int PRIMARY KEY DEFERRABLE, body text);
INSERT INTO shifted SELECT id, body FROM notes ORDER BY id;
CALL wete_attach('shifted', 'body', 3);
UPDATE shifted_tags SET topic = topic % 3 + 1 WHERE id % 10 < 3;
CREATE VIEW by_text AS SELECT body, topic, pinned FROM shifted FULL JOIN shifted_tags USING (id);
CREATE TABLE unshifted AS TABLE by_text;
CREATE FUNCTION shift(new_key text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE 'UPDATE shifted SET id = ' || new_key;
	RETURN 'TABLE by_text';
END $$;
SELECT bag_eq(shift(new_key), 'TABLE unshifted', 'pins follow their rows to the keys ' || new_key)
FROM unnest('{id - 1, id + 1, 301 - id, id + 1000}'::text[]) new_key;

SELECT finish();
ROLLBACK;
