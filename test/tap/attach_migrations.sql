-- What a migration can do to an attached table is handled, refused, or shown and mended.
\i test/attached.sql

-- A test that there is such a problem, and another that a refresh mends it.
CREATE FUNCTION is_mended(rows text, pattern text, description text, key text DEFAULT 'id')
RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
	RETURN NEXT matches(problem_of(rows), pattern, description);
	CALL wete_refresh(rows::regclass, options => '{"keep_tags": false}');
	RETURN NEXT tags_are_true('and a refresh mends it', rows, key => key);
END $$;

CALL attached('tickets');
SELECT results_eq('SELECT relation, body, key, tagging FROM tickets_wete',
				  $$VALUES ('tickets'::regclass, 'body'::name, '{id}'::name[], 'trigger')$$, 'the settings are a row');
SELECT results_eq('SELECT relation, tagging, version, trained_at > now(), problem FROM wete_attachments',
				  $$VALUES ('tickets'::regclass, 'trigger', 1, true, NULL)$$, 'and wete_attachments has one');
SELECT throws_ok('ALTER TABLE tickets ALTER body TYPE text USING upper(body)', '0A000', NULL, 'a change of type is refused');

ALTER TABLE tickets DISABLE TRIGGER USER;
DELETE FROM tickets WHERE id = 1;
SELECT * FROM is_mended('tickets', 'is disabled', 'disabled triggers');
ALTER TABLE tickets DISABLE TRIGGER USER;
UPDATE tickets SET body = 'pawn' WHERE id < 9;
ALTER TABLE tickets ENABLE TRIGGER USER;
SELECT * FROM is_mended('tickets', 'has been disabled', 'even when they are enabled again');
DROP TRIGGER wete_tag ON tickets;
SELECT * FROM is_mended('tickets', 'lacks its trigger', 'a dropped trigger');
RESET ROLE;
SET LOCAL session_replication_role = replica;
INSERT INTO tickets VALUES (1, 'tulip', 1);
RESET session_replication_role;
SET LOCAL ROLE keeper;
SELECT tags_are_true('a write as a replica is tagged');
DELETE FROM tickets_models;
INSERT INTO tickets VALUES (1000, 'rook', 1);
SELECT * FROM is_mended('tickets', 'no model', 'an emptied table of models');
INSERT INTO tickets_models (version, model) VALUES (7, m());
SELECT * FROM is_mended('tickets', 'not the one', 'a model that was added by hand');
ALTER TABLE tickets SET UNLOGGED;
SELECT * FROM is_mended('tickets', 'crash', 'SET UNLOGGED');
ALTER TABLE tickets SET LOGGED;
SELECT * FROM is_mended('tickets', 'crash', 'SET LOGGED');

ALTER TABLE tickets DROP CONSTRAINT tickets_pkey;
INSERT INTO tickets VALUES (5, 'twice', 2);
SELECT matches(problem_of('tickets'), 'No unique index', 'a dropped primary key');
SELECT fails($$CALL wete_refresh('tickets')$$, '23505', '\(id\)=\(5\).*repeated', 'a refresh shows the key that is repeated');
DELETE FROM tickets WHERE desk = 2;
ALTER TABLE tickets ADD PRIMARY KEY (id);
SELECT * FROM is_mended('tickets', 'key.*changed', 'one that was made again');
UPDATE tickets_tags SET topic = topic WHERE id = 20;
GRANT SELECT ON tickets_tags TO clerk;
ALTER TABLE tickets DROP CONSTRAINT tickets_pkey, ADD PRIMARY KEY (desk, id);
INSERT INTO tickets SELECT 301 - id, body, 2 FROM notes WHERE id < 200;
SELECT * FROM is_mended('tickets', 'no longer that of its tags', 'another primary key', 'desk, id');
SELECT ok(pinned AND has_table_privilege('clerk', 'tickets_tags', 'SELECT'), 'with the pins and the grants')
FROM tickets_tags WHERE (desk, id) = (1, 20);

CALL attached('grown');
CREATE VIEW counted AS SELECT topic, count(*) FROM grown_tags GROUP BY 1;
CALL wete_detach('grown');
SELECT is_empty($$SELECT FROM wete_attachments WHERE relation = 'grown'::regclass$$, 'a detached table is not listed');
ALTER TABLE grown ALTER id TYPE bigint;
CALL wete_attach('grown', 'body');
INSERT INTO grown VALUES (5000000000, 'pawn');
SELECT tags_are_true('attaching again widens the key', 'grown');
SELECT is(sum(count), 301.0, 'and keeps the views') FROM counted;

CALL attached('first');
UPDATE first_tags SET topic = topic WHERE id = 1;
ALTER TABLE first RENAME TO second;
CALL wete_detach('second');
SELECT fails($$CALL attached('first')$$, '42P07', 'belongs to table desk."?second', 'no other table takes the objects of a detached one');
CALL wete_attach('second', 'body');
SELECT results_eq('SELECT tags, (SELECT count(*) FROM first_tags WHERE pinned) FROM second_wete', $$VALUES ('first_tags'::regclass, 1::bigint)$$,
				  'which finds them again under any name');

CREATE TABLE child () INHERITS (grown);
WITH moved AS (DELETE FROM ONLY grown WHERE id <= 100 RETURNING *) INSERT INTO child TABLE moved;
SELECT matches(problem_of('grown'), 'inherit.*manual', 'a child by inheritance');
CALL wete_attach('grown', 'body');
SELECT tags_are_true('makes attaching again go over to manual tagging', 'grown');
SELECT fails($$CALL wete_attach('grown', 'body', tagging => 'trigger')$$, '42809', 'inherit', 'and triggers are refused');

CALL attached('moved');
CREATE TABLE chunk () INHERITS (moved);
INSERT INTO chunk TABLE ONLY moved;
TRUNCATE ONLY moved;
SELECT is(count(*), 300::bigint, 'rows that move to a child keep their tags') FROM moved_tags;

CREATE TABLE parts (id int PRIMARY KEY, body text) PARTITION BY RANGE (id);
CREATE TABLE low PARTITION OF parts FOR VALUES FROM (0) TO (201);
INSERT INTO parts SELECT id, body FROM notes WHERE id <= 200;
CALL wete_attach('parts', 'body', 3);
CREATE TABLE high PARTITION OF parts FOR VALUES FROM (201) TO (999);
INSERT INTO parts SELECT id, body FROM notes WHERE id > 200;
TRUNCATE high;
SELECT * FROM is_mended('parts', 'lacks its trigger', 'a new partition');
INSERT INTO parts SELECT id, body FROM notes WHERE id > 200;
ALTER TABLE parts DETACH PARTITION high;
DELETE FROM high WHERE id > 290;
ALTER TABLE parts ATTACH PARTITION high FOR VALUES FROM (201) TO (999);
SELECT * FROM is_mended('parts', 'partitions have changed', 'one that was away');
DROP TABLE high;
SELECT * FROM is_mended('parts', 'come or gone', 'a dropped one');

CALL attached('passed');
RESET ROLE;
ALTER TABLE passed OWNER TO heir;
SELECT throws_ok('DROP OWNED BY keeper', '2BP01', NULL, 'DROP OWNED does not take the models of another''s table');
SET LOCAL ROLE heir;
TRUNCATE passed;
INSERT INTO passed SELECT id, body FROM notes;
SELECT fails($$CALL wete_refresh('passed')$$, '42501', 'ALTER TABLE desk.passed_models OWNER TO heir', 'the new owner is told what to ask for');
RESET ROLE;
SELECT * FROM is_mended('passed', 'new owner', 'OWNER TO');
SELECT is(array_agg(DISTINCT relowner::regrole::text), '{heir}', 'by handing the objects over') FROM pg_class WHERE relname LIKE 'passed%';

SET LOCAL ROLE heir;
DROP TABLE passed;
SELECT hasnt_view('passed_wete', 'the settings are dropped with the table');
CREATE TABLE passed AS SELECT id, body FROM notes WHERE id > 9;
ALTER TABLE passed ADD PRIMARY KEY (id);
SELECT matches(problem_of('passed'), 'restore of the table alone', 'a table that is restored alone');
CALL wete_attach('passed', 'body');
SELECT tags_are_true('is mended by attaching it', 'passed');

ALTER TABLE passed_tags ADD FOREIGN KEY (id) REFERENCES passed DEFERRABLE INITIALLY DEFERRED;
SELECT lives_ok($$INSERT INTO passed VALUES (1, 'pawn'); DELETE FROM passed WHERE id = 10; SET CONSTRAINTS ALL IMMEDIATE$$,
				'a deferred foreign key on the tags fails no write');
RESET ROLE;
SET LOCAL wete.max_memory = '1kB';
INSERT INTO passed VALUES (2, 'pawn'), (3, repeat('pawn ', 100000));
RESET wete.max_memory;
SELECT results_eq('SELECT topic IS NULL FROM passed_tags WHERE id IN (2, 3) ORDER BY id', 'VALUES (false), (true)',
				  'nor does a writer''s cap on memory, which only a long text can pass');
CALL wete_sync('passed');
SELECT tags_are_true('and that one is tried again', 'passed');

SET LOCAL ROLE keeper;
CREATE TABLE failing AS SELECT id, body FROM notes;
ALTER TABLE failing ADD PRIMARY KEY (id);
CREATE TYPE failing_models AS ENUM ();
SELECT throws_ok($$CALL wete_attach('failing', 'body', 3)$$, '42710');
SELECT fails($$CALL wete_attach('failing', 'body', options => '{"sead": 1}', per => 'id')$$, '22023', 'sead', 'a wrong option');

SELECT finish();
ROLLBACK;
