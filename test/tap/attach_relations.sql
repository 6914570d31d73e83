-- Attaching views and the like, a model for each tenant, and recent rows.
\i test/attached.sql

CREATE TABLE messages (conversation int, desk text, sent timestamptz, is_deleted boolean DEFAULT false, payload jsonb);
INSERT INTO messages SELECT id, CASE WHEN theme = 'chess' OR id % 2 = 0 THEN 'north' ELSE 'south' END, now() - interval '1 day',
	false, jsonb_build_object('text', word) FROM notes, unnest(string_to_array(body, ' ')) word;
CREATE VIEW talks AS
SELECT conversation AS id, desk, max(sent) AS sent, string_agg(payload ->> 'text', ' ' ORDER BY payload) AS body
FROM messages WHERE NOT is_deleted GROUP BY 1, 2;
SELECT fails($$CALL wete_attach('talks', 'body')$$, '55000', 'key =>', 'a view needs a key');
SELECT fails($$CALL wete_attach('talks', 'body', key => '{desk}')$$, '23505', '\(desk\)=\(north\)', 'that is not repeated');
CALL wete_attach('talks', 'body', 3, key => '{id}', at => 'sent');
SELECT tags_are_true('a view', 'talks');
SELECT is(tagging, 'manual', 'is tagged manually') FROM wete_attachments;

CREATE TABLE before AS SELECT id, ctid AS place FROM talks_tags;
INSERT INTO messages VALUES (1, 'north', now(), false, '{"text": "tulip rake lawn"}'), (301, 'south', now(), false, '{"text": "fare"}');
UPDATE messages SET is_deleted = true WHERE conversation = 2;
CALL wete_sync('talks', since => now());
SELECT is(array_agg(id ORDER BY id), '{1,301}', '"since" tags what is late, and removes nothing')
FROM before FULL JOIN talks_tags t USING (id) WHERE place IS DISTINCT FROM t.ctid;
CALL wete_sync('talks');
SELECT tags_are_true('a sync', 'talks');
SELECT is(count(*), 298::bigint, 'rewrites no other tag') FROM before JOIN talks_tags t USING (id) WHERE place = t.ctid;
INSERT INTO messages VALUES (NULL, 'south', now(), false, '{"text": "fare"}');
SELECT fails($$CALL wete_sync('talks')$$, '23502', '\(id\)=\(NULL\)', 'a key that turns out NULL');
DELETE FROM messages WHERE conversation IS NULL;

ALTER TABLE messages ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CALL wete_sync('talks');
ALTER TABLE messages DISABLE ROW LEVEL SECURITY;
SELECT tags_are_true('row security that the owner forces under a view hides no row', 'talks');

RESET ROLE;
CREATE SCHEMA apart AUTHORIZATION keeper;
SET LOCAL ROLE keeper;
CREATE MATERIALIZED VIEW stored AS TABLE talks;
CALL wete_attach('stored', 'body', 3, key => '{id}', schema => 'apart');
SELECT tags_are_true('a materialised view, with its objects in another schema', 'stored', 'apart.stored_tags');
CALL wete_attach('talks', 'body', schema => 'apart');
SELECT is(count(*), 4::bigint, 'attaching again moves them') FROM pg_class WHERE relname LIKE 'talks\_%' AND relkind IN ('r', 'v') AND relnamespace = 'apart'::regnamespace;

CALL attached('tickets');
CALL wete_attach('tickets', 'body', tagging => 'manual');
SELECT is_empty($$SELECT FROM pg_trigger WHERE tgrelid = 'tickets'::regclass$$, 'a manual table has no trigger');
DELETE FROM tickets WHERE id < 9;
CALL wete_attach('tickets', 'body', tagging => 'trigger');
DELETE FROM tickets WHERE id < 19;
SELECT tags_are_true('until it goes back');

-- Tenants.  Only the north plays chess, and the east has too little text.
CREATE TABLE cases AS SELECT id, desk, body FROM talks WHERE id <> 1 UNION ALL VALUES (401, 'east', 'pawn'), (402, NULL, 'pawn');
ALTER TABLE cases ADD PRIMARY KEY (id);
CALL wete_attach('cases', 'body', per => 'desk');
CREATE VIEW wrong AS
SELECT id FROM cases r FULL JOIN cases_tags t USING (id)
LEFT JOIN LATERAL (SELECT model FROM cases_models m WHERE m.desk = r.desk ORDER BY version DESC LIMIT 1) m ON true
WHERE r.id IS NULL OR t.id IS NULL OR (t.desk, topic) IS DISTINCT FROM (r.desk, wete_topic(model, body));
CREATE VIEW versions AS SELECT string_agg(desk || version, ' ' ORDER BY desk, version) AS list FROM cases_models;
SELECT is_empty('TABLE wrong', 'each row is tagged by its tenant''s model');
SELECT is(list, 'north1 south1', 'a tenant with too little text has none') FROM versions;
SELECT results_eq($$SELECT version, problem FROM wete_attachments WHERE relation = 'cases'::regclass$$, 'VALUES (NULL::int, NULL)', 'which is no problem');
UPDATE cases SET desk = 'north' WHERE id = 5;
INSERT INTO cases SELECT 500 + id, 'east', body FROM notes WHERE id <= 60;
SELECT is_empty('TABLE wrong', 'a row can change its tenant');
UPDATE cases SET desk = 'south' WHERE id = 5;
CALL wete_refresh('cases');
SELECT is(list, 'east1 north1 south1', 'a refresh trains only the tenant that changed') FROM versions;
SELECT is_empty('TABLE wrong', 'and tags its rows');
DELETE FROM cases WHERE desk = 'east';
CALL wete_refresh('cases');
CALL wete_refresh('cases', model => wete_label(wete_current_model('cases', 'south'), 1, 'South'), tenant => 'south');
SELECT is(list, 'north1 south1 south2', 'one whose rows are gone loses its model') FROM versions;
SELECT is(array_agg(desk), '{south}', 'and a label is one tenant''s') FROM cases_topics WHERE name = 'South';
SELECT fails($$CALL wete_refresh('cases', version => 1)$$, '22023', 'each tenant', 'a version needs its tenant');
SELECT fails($$CALL wete_refresh('cases', tenant => 'nrth')$$, '42704', 'no tenant nrth', 'one that exists');
SELECT fails($$CALL wete_refresh('cases', model => wete_current_model('cases', 'nrth'), tenant => 'north')$$, '22004', 'NULL', 'and a model is not NULL');
SELECT fails($$CALL wete_attach('cases', 'body', per => '')$$, '55000', 'cannot change', '"per" stays');

ALTER TABLE cases_tags ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE cases_models ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE cases ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own ON cases USING (desk = current_setting('app.desk', true));
CREATE POLICY own ON cases_tags USING (desk = current_setting('app.desk', true));
CREATE POLICY own ON cases_models USING (desk = current_setting('app.desk', true));
GRANT SELECT ON cases_tags, cases_models, cases_topics TO clerk;
GRANT SELECT, INSERT ON cases TO clerk;
SET LOCAL ROLE clerk;
SET LOCAL app.desk = 'south';
INSERT INTO cases SELECT 600 + id, 'south', body FROM notes WHERE theme = 'garden';
SELECT results_eq($$SELECT array_agg(DISTINCT desk), sum(rows)::bigint, round(sum(share)::numeric, 4), bool_or(name || words::text ~ 'pawn|rook|gambit') FROM cases_topics$$,
				  $$SELECT '{south}'::text[], count(*), 1.0, false FROM cases$$, 'no word or count of one tenant reaches another');
SELECT is(wete_current_model('cases', 'north'), NULL, 'nor its model');
SET LOCAL ROLE keeper;
SET LOCAL app.desk = '';
CALL wete_refresh('cases', options => '{"keep_tags": false}');
RESET ROLE;
ALTER VIEW wrong OWNER TO CURRENT_USER;
SELECT is_empty('TABLE wrong', 'a refresh works under forced row security');

-- Recent rows.  Chess was played only long ago.
SET LOCAL ROLE keeper;
CREATE TABLE dated AS SELECT id, body, current_date - 10 AS day FROM notes;
ALTER TABLE dated ADD PRIMARY KEY (id);
CALL wete_attach('dated', 'body', 3, at => 'day');
CREATE TABLE chess AS SELECT id, topic, name FROM notes JOIN dated_tags USING (id) JOIN dated_topics USING (topic) WHERE theme = 'chess';
UPDATE dated SET day = day - 400 - 200 * (id IN (SELECT id FROM chess))::int;
CALL wete_attach('dated', 'body', recent => '90 days');
CALL wete_refresh('dated');
SELECT ok(NOT words_of(wete_current_model('dated')) @> '{pawn}' AND words_of(wete_current_model('dated')) @> '{tulip}',
		  '"recent" trains on the rows that are close to the newest');
SELECT bag_has('SELECT id, topic, name FROM dated_tags JOIN dated_topics USING (topic)', 'TABLE chess', 'older rows keep their tags, and those their names');
CREATE TABLE kept AS SELECT wete_current_model('dated') AS model;
INSERT INTO dated VALUES (0, 'tulip', current_date);
CALL wete_refresh('dated');
SELECT ok(wete_current_model('dated') = model, 'one row after a quiet spell changes no model') FROM kept;
SELECT fails($$CALL wete_attach('tickets', 'body', recent => '1 day')$$, '22023', 'needs "at"', 'it needs a column of times');
SELECT fails($$CALL wete_sync('tickets', now())$$, '22023', '"at"', 'and so does "since"');

SELECT finish();
ROLLBACK;
