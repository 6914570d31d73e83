-- Teaching in a retraining: later categories, and new examples of old ones.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;

-- Themes 0 to 7 make four categories, and theme 8 comes later.
CREATE TABLE posts AS SELECT id, topic AS theme, body, CASE WHEN id <= 180 AND topic < 8 THEN 'kind ' || topic % 4 END AS known FROM planted(9, 2700, 10);
CREATE VIEW seen AS SELECT * FROM posts WHERE id <= 1800 AND theme < 8;
CREATE VIEW unseen AS SELECT * FROM posts WHERE id > 1800;
CREATE FUNCTION label_of(model wete, topic int) RETURNS text LANGUAGE sql AS 'SELECT label FROM wete_topics(model) t WHERE t.topic = $2';
CREATE FUNCTION share_in(model wete, themes int[], topic int) RETURNS numeric LANGUAGE sql AS
'SELECT avg((wete_topic(model, body) = topic)::int) FROM unseen WHERE theme = ANY (themes)';
CREATE FUNCTION moved(a wete, b wete, themes int[]) RETURNS numeric LANGUAGE sql AS
'SELECT avg((wete_topic(a, body) <> wete_topic(b, body))::int) FROM unseen WHERE theme = ANY (themes)';

CREATE TABLE first AS SELECT wete_train(wete_doc(body, class => known), NULL, '{"learn_classes": true, "max_new_topics": 0}') AS model FROM seen;
CREATE FUNCTION first() RETURNS wete STABLE LANGUAGE sql AS 'TABLE first';
SELECT is(digest(wete_retrain(model, wete_doc(body, class => known))), digest(first()), 'the same rows and lessons give the same bytes') FROM first, seen;
SELECT cmp_ok(moved(first(), wete_retrain(model, wete_doc(body, class => known)), '{0,1,2,3,4,5,6,7}'), '<', 0.005, 'more rows with no new lesson move nothing')
FROM first, posts WHERE id <= 2000 AND theme < 8;

-- Some rows of theme 4 turn out to be of kind 1.
CREATE VIEW corrected AS SELECT body, CASE WHEN theme <> 4 THEN known WHEN id <= 270 THEN 'kind 1' END AS known FROM seen;
CREATE TABLE second AS SELECT wete_retrain(model, wete_doc(body, class => known)) AS model FROM first, corrected;
SELECT cmp_ok(share_in(model, '{4}', 2), '>', 0.8, 'rows like the corrected ones follow them') FROM second;
SELECT cmp_ok(moved(first(), model, '{0,1,2,3,5,6,7}'), '<', 0.02, 'and the others stay') FROM second;
SELECT is(wete_info(model) #> '{categories, kind 1, examples}', '70', 'the examples are counted again') FROM second;
SELECT is(digest(wete_retrain(model, wete_doc(body, class => known))), (SELECT digest(model) FROM second), 'a second refresh changes nothing') FROM second, corrected;

-- Later categories.
CREATE TABLE later AS
SELECT wete_retrain(model, wete_doc(body, class => CASE WHEN theme = 8 AND id <= 270 THEN 'Late' ELSE known END)) AS model FROM first, posts WHERE id <= 1800;
SELECT is(label_of(model, 5), 'Late', 'a later category gets a topic, whatever max_new_topics says') FROM later;
SELECT cmp_ok(share_in(model, '{8}', 5), '>', 0.7, 'which takes its rows') FROM later;
SELECT cmp_ok(moved(first(), model, '{0,1,2,3,4,5,6,7}'), '<', 0.03, 'and no others') FROM later;

CREATE TABLE taken AS SELECT wete_retrain(m, wete_doc(body, class => CASE WHEN id <= 9 AND theme = 'chess' THEN 'Games' END), '{"learn_classes": true}') AS model FROM models, notes;
SELECT is(label_of(model, wete_topic(m(), 'pawn')) || ' ' || (wete_info(model) -> 'topics'), 'Games 3', 'a category takes over the topic that holds its rows') FROM taken;
SELECT ok(finds_themes(model), 'and leaves the rest alone') FROM taken;
SELECT is(label_of(wete_retrain(m, body, '{"categories": {"Rail": "ticket and fare"}}'), wete_topic(m(), 'signal')), 'Rail', 'so does one that is described') FROM models, notes;
SELECT is(label_of(wete_retrain(m, wete_doc(CASE WHEN id > 1 THEN body END, class => CASE WHEN id = 1 THEN 'Void' END), '{"learn_classes": true}'), 4), 'Void',
	'one with no text still gets a topic') FROM models, notes;

CREATE TABLE opened AS SELECT wete_retrain(model, wete_doc(body, class => known), '{"max_new_topics": 2}') AS model FROM first, posts WHERE id <= 1800;
SELECT cmp_ok(share_in(model, '{8}', 5), '>', 0.8, 'a taught model finds a new theme if it may') FROM opened;

-- What a person said stands.
CREATE TABLE edited AS SELECT wete_merge_topics(wete_label(model, 3, 'Renamed'), '{1,2}') AS model FROM first;
SELECT results_eq(
	format($$SELECT label, (wete_info(model) #>> '{categories, kind 1, topic}')::int, share_in(model, '{0,1,4,5}', 1) > 0.95
			 FROM (SELECT wete_retrain(model, wete_doc(body, class => known), %L) AS model FROM edited, seen WHERE theme %% 4 <> 3) t, wete_topics(model)$$, options),
	$$VALUES ('kind 0', 1, true), ('Renamed', 1, true), ('kind 3', 1, true)$$, 'merges, labels and a category with no rows last, with ' || options::text)
FROM unnest('{"{}","{\"relearn\": true}"}'::jsonb[]) options;

CREATE TABLE grown AS SELECT wete_retrain(model, wete_doc(body, class => 'kind ' || theme / 2)) AS model FROM first, seen;
SELECT cmp_ok(least(share_in(model, '{0,1}', 1), share_in(model, '{6,7}', 4)), '>', 0.95, 'many more examples are learnt all together') FROM grown;
SELECT cmp_ok((wete_info(model) #> '{categories, kind 0, tested}')::int, '>', 40, 'and tested again') FROM grown;

-- Pins teach a model that never had a category.
CREATE TABLE desk (id int PRIMARY KEY, theme int, body text);
INSERT INTO desk SELECT id, theme, body FROM seen;
CALL wete_attach('desk', 'body', 4);
CREATE TABLE untaught AS
SELECT model, wete_topic(model, word(0)) AS wrong, (SELECT min(topic) FROM wete_topics(model) WHERE topic <> wete_topic(model, word(0))) AS meant
FROM wete_current_model('desk') model;
UPDATE desk_tags SET topic = meant FROM untaught WHERE id IN (SELECT id FROM desk WHERE theme = 0 ORDER BY id LIMIT 40);
CALL wete_refresh('desk');
CREATE TABLE pinned AS SELECT wete_current_model('desk') AS model;
SELECT cmp_ok(share_in(pinned.model, '{0}', meant), '>', 0.8, 'rows like the pinned ones follow them') FROM pinned, untaught;
SELECT cmp_ok(moved(untaught.model, pinned.model, '{1,2,3,4,5,6,7}'), '<', 0.03, 'and unrelated rows stay') FROM pinned, untaught;
CALL wete_refresh('desk');
SELECT is(digest(wete_current_model('desk')), digest(model), 'the same pins give the same bytes') FROM pinned;
CALL wete_refresh('desk', options => '{"relearn": true}');
SELECT cmp_ok(share_in(wete_current_model('desk'), '{0}', meant), '>', 0.8, 'and still teach a model that is learnt anew') FROM untaught;

SELECT * FROM finish();
ROLLBACK;
