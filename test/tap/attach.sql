-- Tables that tag themselves, inside one transaction.  test/shell/attach.sh has
-- what takes commits, other connections or a dump.
\i test/attached.sql

CREATE TABLE tickets (id int PRIMARY KEY, body text, seen boolean);
INSERT INTO tickets SELECT id, body FROM notes WHERE theme <> 'chess';
CALL wete_attach('tickets', 'body', 2);
SELECT tags_are_true('attaching tags every row');
SELECT results_eq('SELECT rows, share FROM tickets_topics', 'VALUES (100::bigint, 0.5::real), (100, 0.5)', 'the view counts them');
SELECT is(array_agg(DISTINCT relowner::regrole::text), '{keeper}', 'the owner owns it all') FROM pg_class WHERE relname LIKE 'tickets%';

INSERT INTO tickets VALUES (1001, 'tulip compost'), (1002, NULL), (1003, 'nothing known');
SELECT tags_are_true('INSERT');
COPY tickets (id, body) FROM STDIN;
1004	ticket fare
\.
SELECT tags_are_true('COPY');
INSERT INTO tickets VALUES (1001, 'signal junction'), (1005, 'lawn') ON CONFLICT (id) DO UPDATE SET body = excluded.body;
SELECT tags_are_true('an upsert');
UPDATE tickets SET id = id + 1000, body = 'rake ' || body WHERE id > 1003;
SELECT tags_are_true('a changed key and text');
DO $$ BEGIN
	IF current_setting('server_version_num')::int >= 150000 THEN
		EXECUTE $q$MERGE INTO tickets t USING (VALUES (1001), (1002), (1006)) s (id) ON s.id = t.id
			WHEN MATCHED AND t.body IS NULL THEN DELETE WHEN MATCHED THEN UPDATE SET body = 'weed bulb'
			WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'sleeper')$q$;
	END IF;
END $$;
SELECT tags_are_true('MERGE');
DELETE FROM tickets WHERE id > 1000;
SELECT tags_are_true('DELETE');

CREATE FUNCTION rewrite() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.body = 'hedge mulch'; RETURN NEW; END $$;
CREATE TRIGGER rewrite BEFORE UPDATE OF seen ON tickets FOR EACH ROW EXECUTE FUNCTION rewrite();
UPDATE tickets SET seen = true WHERE id < 7;
SELECT tags_are_true('a text that another trigger changes');

GRANT INSERT ON tickets TO clerk;
SET LOCAL ROLE clerk;
INSERT INTO tickets SELECT id, body FROM notes WHERE theme = 'chess';
SELECT throws_ok('TABLE tickets_tags', '42501', NULL, 'a role that may only insert cannot read the tags');
SELECT throws_ok($$SELECT wete_current_model('tickets')$$, '42501', NULL, 'or the model');
SELECT throws_ok($$CALL wete_detach('tickets')$$, '42501', NULL, 'or detach');
SET LOCAL ROLE keeper;
SELECT tags_are_true('yet its rows are tagged');

CALL wete_refresh('tickets', options => '{"keep_tags": false}');
SELECT tags_are_true('a refresh retags');
SELECT is(array_agg(DISTINCT topic), '{3}', 'and gives the new theme an id') FROM tickets_tags JOIN notes USING (id) WHERE theme = 'chess';
CALL wete_refresh('tickets', model => wete_label(wete_current_model('tickets'), 3, 'Chess'));
SELECT is(name, 'Chess', 'it takes an edited model') FROM tickets_topics WHERE topic = 3;
CALL wete_refresh('tickets', version => 1);
SELECT is(wete_current_model('tickets'), model, 'it goes back') FROM tickets_models WHERE version = 1;
SELECT tags_are_true('with the tags');
CALL wete_refresh('tickets', options => '{"keep_tags": false}');
SELECT is(array_agg(topic ORDER BY topic), '{1,2,4}', 'and then uses no id again') FROM tickets_topics;
SELECT is(array_agg(version ORDER BY version), '{1,2,3,4,5}', 'each call adds a version') FROM tickets_models;
SELECT fails($$CALL wete_refresh('tickets', version => 9)$$, '42704', 'version 9', 'a missing version');
SELECT fails($$CALL wete_refresh('tickets', 1, options => '{"seed": 1}')$$, '22023', 'only one of', 'two requests at once');

CALL wete_detach('tickets');
SELECT is(count(*), 0::bigint, 'detaching drops the triggers') FROM pg_trigger WHERE tgname LIKE 'wete%';
SELECT fails($$CALL wete_refresh('tickets')$$, '55000', 'not attached', 'and ends refreshes');
DELETE FROM tickets WHERE id % 5 = 0;
UPDATE tickets SET body = 'pawn rook' WHERE id % 7 = 0;
CALL wete_attach('tickets', 'body');
SELECT tags_are_true('attaching again catches up');
SELECT is(max(version), 5, 'with the same models') FROM tickets_models;

ALTER TABLE tickets RENAME TO cases;
ALTER TABLE cases RENAME body TO story;
ALTER TABLE cases RENAME id TO number;
ALTER TABLE tickets_tags RENAME id TO number;
RESET ROLE;
CREATE SCHEMA elsewhere;
GRANT USAGE ON SCHEMA elsewhere TO keeper;
ALTER EXTENSION wete SET SCHEMA elsewhere;
SET LOCAL ROLE keeper;
INSERT INTO cases VALUES (3000, 'orchard blossom');
CALL elsewhere.wete_refresh('cases', options => '{"keep_tags": false}');
SET LOCAL search_path = desk, public, elsewhere;
SELECT tags_are_true('renaming, and moving the extension', 'cases', 'tickets_tags', 'number', 'story');
TRUNCATE cases;
SELECT is_empty('TABLE tickets_tags', 'TRUNCATE');

CREATE TABLE "Odd ""name""; with a length that leaves no room for a suffix" (
	"A b" text, body int, title text, rest text,
	"All; text" text GENERATED ALWAYS AS (title || ' ' || rest) STORED, PRIMARY KEY (body, "A b"));
\set odd '"Odd ""name""; with a length that leaves no room for a suffix"'
INSERT INTO :odd SELECT theme || '''', id, left(body, 20), substr(body, 21) FROM notes;
CALL wete_attach(:'odd', 'All; text', 3);
UPDATE :odd SET title = 'pawn rook queen', "A b" = 'moved' WHERE body < 20;
SELECT tags_are_true('odd names, a composite key and a generated text', :'odd', oid::regclass::text, 'body, "A b"', '"All; text"')
FROM pg_class WHERE relname LIKE 'Odd%\_tags';

CREATE TABLE parts (id int PRIMARY KEY, body varchar(200)) PARTITION BY RANGE (id);
CREATE TABLE low PARTITION OF parts FOR VALUES FROM (0) TO (150);
CREATE TABLE high (body varchar(200), id int NOT NULL);
ALTER TABLE parts ATTACH PARTITION high FOR VALUES FROM (150) TO (1000);
INSERT INTO parts SELECT id, body FROM notes;
CALL wete_attach('parts', 'body');
CREATE TABLE higher PARTITION OF parts FOR VALUES FROM (1000) TO (9000);
CALL wete_sync('parts');
UPDATE parts SET id = id + 1000 WHERE id % 10 = 0;
INSERT INTO high VALUES ('gambit', 999);
TRUNCATE low;
SELECT tags_are_true('partitions: new, moved between, written to and truncated', 'parts', 'parts_tags');

CREATE TABLE mails (id int PRIMARY KEY, body text, embedding float8[]);
INSERT INTO mails SELECT id, body, wete_theta(model, body) || (id % 7 / 50.0)::real FROM notes, tickets_models WHERE version = 5;
INSERT INTO mails VALUES (0, 'pawn', '{1}');
CALL wete_attach('mails', 'body', 3, 'embedding');
UPDATE mails SET embedding = (SELECT embedding FROM mails WHERE id = 1) WHERE id BETWEEN 2 AND 9;
INSERT INTO mails VALUES (-1, 'pawn', '{1,2}'), (-2, 'pawn', '{NaN,1,1,1,1}'), (-3, 'pawn', '{NULL,1,1,1,1}'),
	(-4, 'pawn', '{{1},{2}}'), (-5, 'pawn', '{1e300,1,1,1,1}'), (-6, 'pawn', '{}');
SELECT tags_are_true('embeddings count, and a bad one falls back to the text', 'mails', 'mails_tags',
					 doc => 'wete_doc(body, (CASE WHEN id > 0 THEN embedding END)::real[])');

UPDATE mails SET body = (SELECT body FROM mails WHERE id = 11) WHERE id = 10;
CALL wete_refresh('mails');
SELECT is(count(DISTINCT topic), 1::bigint, 'an embedding does not count once its text has changed') FROM mails_tags WHERE id IN (10, 11);
UPDATE mails SET embedding = (SELECT embedding FROM mails WHERE id = 12) WHERE id = 10;
SELECT is(t.topic, wete_topic(wete_current_model('mails'), wete_doc(body, embedding::real[])), 'until a new one comes')
FROM mails JOIN mails_tags t USING (id) WHERE id = 10;

CREATE TABLE loose AS SELECT id, body FROM notes;
SELECT fails($$CALL wete_attach('loose', 'body')$$, '55000', 'no primary key', 'a table needs a primary key');
ALTER TABLE loose ADD PRIMARY KEY (id);
SELECT fails($$CALL wete_attach('loose', 'text')$$, '42703', '"text"', 'a missing column');
SELECT fails($$CALL wete_attach('loose', 'id')$$, '42804', 'integer', 'a column that is no text');
CREATE TABLE loose_topics AS SELECT 'mine' AS whose;
SELECT fails($$CALL wete_attach('loose', 'body')$$, '42P07', 'did not make it', 'an object of the same name');
ALTER TABLE loose_topics RENAME TO mine;
TRUNCATE loose;
CALL wete_attach('loose', 'body', 3);
SELECT matches(problem_of('loose'), 'no model', 'an empty table is attached, and waits for text');
INSERT INTO loose SELECT id, body FROM notes WHERE id <= 5;
CALL wete_refresh('loose');
SELECT is_empty('TABLE loose_models', 'a few rows are not enough');
INSERT INTO loose SELECT id, body FROM notes WHERE id > 5 UNION ALL SELECT -id, NULL FROM notes;
CALL wete_refresh('loose');
SELECT tags_are_true('the first refresh with enough trains it', 'loose');
SELECT results_eq('SELECT count(*), round(sum(share)::numeric, 4) FROM loose_topics', 'VALUES (3::bigint, 1.0)',
				  'with the count that was asked for, and shares that leave out rows with no text');

CREATE TABLE clashing (digest text, topic int, e real[], body text, PRIMARY KEY (digest, topic));
INSERT INTO clashing SELECT md5(body), id, wete_theta(m(), body), body FROM notes;
CALL wete_attach('clashing', 'body', 3, 'e');
SELECT results_eq('SELECT count(wete_topic), count(wete_digest), (SELECT sum(rows)::bigint FROM clashing_topics) FROM clashing_tags',
				  'VALUES (300::bigint, 300::bigint, 300::bigint)', 'no name of a column is taken');

SELECT finish();
ROLLBACK;
