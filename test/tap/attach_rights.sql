-- No role gains another's rights through an attachment, and none can crash it.
\i test/attached.sql
RESET ROLE;
CREATE EXTENSION citext SCHEMA desk;
SET LOCAL ROLE keeper;
CALL attached('tickets');
CREATE TABLE secrets (n int PRIMARY KEY, topic int, fit real, who name);
INSERT INTO secrets VALUES (1, 1, 1, 'clerk'), (2, 1, 1, 'keeper');
ALTER TABLE secrets ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON secrets USING (who = current_user);
CREATE TABLE fired (who name);
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN INSERT INTO desk.fired VALUES (current_user); RETURN NULL; END $$;
GRANT ALL ON tickets, tickets_tags, tickets_models, tickets_wete, secrets TO clerk;

SET LOCAL ROLE clerk;
CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN IF current_user <> 'clerk' THEN RAISE 'ran as %', current_user; END IF; RETURN coalesce(NEW, OLD); END $$;
SELECT throws_ok($$UPDATE tickets_wete SET body = 'desk'$$, '55000', NULL, 'GRANT ALL does not let a role change the settings');

-- Triggers as release 1.1 made them, aimed at other roles' tables.
CALL attached('mine');
CREATE TABLE aimed (id int PRIMARY KEY, body text, n bigint);
CREATE CONSTRAINT TRIGGER wete_tag AFTER INSERT OR DELETE ON aimed FROM secrets FOR EACH ROW EXECUTE FUNCTION wete_trigger();
CREATE CONSTRAINT TRIGGER wete_columns AFTER UPDATE OF id, body ON aimed FROM mine_models FOR EACH ROW WHEN (false)
	EXECUTE FUNCTION wete_trigger(1, 2, 0);
INSERT INTO aimed VALUES (2, 'pawn');
DELETE FROM aimed;
DROP TRIGGER wete_tag ON aimed;
CREATE CONSTRAINT TRIGGER wete_tag AFTER INSERT OR DELETE ON aimed FROM tickets_tags FOR EACH ROW EXECUTE FUNCTION wete_trigger();
INSERT INTO aimed VALUES (2, 'pawn');
DELETE FROM aimed;

-- And as they are now, naming another's settings, or settings that name another's tags.
DROP TRIGGER wete_tag ON aimed;
CREATE TRIGGER wete_tag AFTER INSERT OR DELETE ON aimed FOR EACH ROW WHEN ('tickets_wete'::regclass IS NOT NULL) EXECUTE FUNCTION wete_trigger();
ALTER TABLE aimed ENABLE ALWAYS TRIGGER wete_tag;
INSERT INTO aimed VALUES (3, 'pawn');
DELETE FROM aimed;
CREATE PROCEDURE forge(pattern text, replacement text) LANGUAGE plpgsql AS $$ BEGIN
	EXECUTE 'CREATE OR REPLACE VIEW mine_wete AS ' || regexp_replace(pg_get_viewdef('mine_wete'), pattern, replacement, 'g');
END $$;
CALL forge('mine_tags', 'tickets_tags');
DELETE FROM mine WHERE id = 4;
SELECT fails($$CALL wete_refresh('mine')$$, '(42P07|42501)', '', 'settings that name another role''s tags are refused');
SELECT is(count(*), 300::bigint, 'no forged trigger reaches the tags') FROM tickets_tags;
CALL forge('tickets_tags', 'mine_tags');

CALL forge('\.body', '.desk');
SELECT lives_ok($$INSERT INTO mine VALUES (1000, 'pawn', 8)$$, 'a number is not taken for the text');
SELECT matches(problem_of('mine'), 'not of a type', 'and that is a problem');
CALL forge('\.desk', '.body');
DROP VIEW mine_topics;
ALTER TABLE mine_models ALTER model TYPE bigint USING 8;
SELECT lives_ok($$INSERT INTO mine VALUES (1001, 'pawn')$$, 'nor for a model');
SELECT fails($$CALL wete_refresh('mine')$$, '55000', 'lacks the key or the columns', 'which a refresh says');

CREATE FUNCTION wete_retrain(wete, text, jsonb, int DEFAULT 0) RETURNS bigint LANGUAGE sql AS 'SELECT 8::bigint';
CREATE FUNCTION wete_tag(wete, text, int DEFAULT 0) RETURNS bigint LANGUAGE sql AS 'SELECT 8::bigint';
CREATE TRIGGER a AFTER INSERT OR UPDATE OR DELETE ON tickets_tags FOR EACH ROW EXECUTE FUNCTION trap();
CREATE TRIGGER b BEFORE INSERT ON tickets_models EXECUTE FUNCTION trap();
CREATE TRIGGER c AFTER INSERT ON tickets_tags FOR EACH ROW
	WHEN (query_to_xml('SELECT 1 / (current_user = ''clerk'')::int', true, true, '') IS NULL) EXECUTE FUNCTION note();
CREATE TRIGGER d AFTER INSERT ON tickets_tags FOR EACH ROW EXECUTE FUNCTION note('steered');
SELECT lives_ok($$INSERT INTO tickets VALUES (1000, 'pawn')$$, 'triggers that another role put on the tags do not run as the owner');
SET LOCAL ROLE keeper;
SELECT lives_ok($$CALL wete_refresh('tickets', version => 1); CALL wete_refresh('tickets')$$, 'nor in a refresh, and nor do its overloads');
SELECT is_empty('TABLE fired', 'even with a function of the owner''s');
SELECT matches(problem_of('tickets'), 'DROP TRIGGER a ON', 'they are a problem');
DROP TRIGGER a ON tickets_tags;
DROP TRIGGER b ON tickets_models;
DROP TRIGGER c ON tickets_tags;
DROP TRIGGER d ON tickets_tags;
SELECT tags_are_true('and meanwhile the tags were kept true');
SELECT is(count(*), 2::bigint, 'no forged trigger reached the hidden row') FROM secrets;

CREATE TRIGGER own AFTER INSERT OR UPDATE ON tickets_tags FOR EACH ROW WHEN (NEW.topic > 0) EXECUTE FUNCTION note();
CREATE TRIGGER whole AFTER INSERT ON tickets_tags REFERENCING NEW TABLE AS added EXECUTE FUNCTION note();
SET LOCAL ROLE clerk;
INSERT INTO tickets VALUES (1001, 'pawn');
CREATE TABLE referring (id int REFERENCES tickets_tags ON DELETE CASCADE);
INSERT INTO referring VALUES (1001);
CREATE TRIGGER trap AFTER DELETE ON referring FOR EACH ROW EXECUTE FUNCTION trap();
SELECT lives_ok('DELETE FROM tickets WHERE id = 1001', 'a cascade from the tags does not run another''s trigger as the owner');
SELECT is_empty('TABLE referring', 'but it cascades');
SET LOCAL ROLE keeper;
SELECT is(array_agg(who), '{keeper,keeper}', 'the owner''s own triggers on the tags fire, as the owner') FROM fired;

CREATE DOMAIN address AS citext;
CREATE TABLE people (id address PRIMARY KEY, body text);
INSERT INTO people SELECT id || '@example.org', body FROM notes;
GRANT SELECT, DELETE ON people TO clerk;
SET LOCAL ROLE clerk;
CREATE FUNCTION probe(address, address) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN RAISE 'ran as %', current_user; END $$;
CREATE OPERATOR = (LEFTARG = address, RIGHTARG = address, FUNCTION = probe);
CREATE OPERATOR >= (LEFTARG = address, RIGHTARG = address, FUNCTION = probe);
SET LOCAL ROLE keeper;
CALL wete_attach('people', 'body', 3);
UPDATE people_tags SET topic = 1 WHERE id::text = '2@example.org';
SET LOCAL ROLE clerk;
SELECT lives_ok($$DELETE FROM people WHERE id::text = '1@example.org'$$, 'an operator beside the key''s type is not called');
SELECT is(array_agg(relation::text ORDER BY relation::text), '{aimed,mine,people,tickets}',
		  'wete_attachments lists what the caller may read') FROM wete_attachments;
SET LOCAL ROLE heir;
SELECT is_empty('TABLE wete_attachments', 'and no more');

-- Forced row security gives way only on the attached table itself.
CREATE TABLE guarded AS SELECT id, body FROM notes;
ALTER TABLE guarded ADD PRIMARY KEY (id), ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY few ON guarded USING (id <= 90);
CREATE VIEW shown AS TABLE guarded;
GRANT SELECT ON shown TO keeper;
CALL wete_attach('guarded', 'body', 3);
SELECT is(count(*), 300::bigint, 'a table is tagged past its own forced row security') FROM guarded_tags;
SET LOCAL ROLE keeper;
CREATE VIEW borrowed AS TABLE shown;
CALL wete_attach('borrowed', 'body', 3, key => '{id}');
SELECT is(count(*), 90::bigint, 'but a view is not, past another''s') FROM borrowed_tags;

SELECT finish();
ROLLBACK;
