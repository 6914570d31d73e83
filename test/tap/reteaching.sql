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
			 FROM (SELECT wete_retrain(model, wete_doc(body, class => known), %L) AS model FROM edited, seen) t, wete_topics(model)$$, options),
	$$VALUES ('kind 0', 1, true), ('Renamed', 1, true), ('kind 3', 1, true)$$, 'merges and labels last, with ' || options::text)
FROM unnest('{"{}","{\"relearn\": true}"}'::jsonb[]) options;

-- Renaming, merging and removing, by extending the model and by learning it anew.
CREATE TABLE ways (options) AS VALUES ('{}'::jsonb), ('{"relearn": true}');
CREATE FUNCTION topics_of(model wete) RETURNS text LANGUAGE sql AS
$$SELECT string_agg(topic || ':' || coalesce(label, '-'), ', ' ORDER BY topic) FROM wete_topics(model)$$;
CREATE FUNCTION categories_of(model wete) RETURNS text LANGUAGE sql AS
$$SELECT string_agg(key, ', ' ORDER BY key COLLATE "C") FROM jsonb_each(wete_info(model) -> 'categories')$$;
CREATE FUNCTION reclassed(model wete, was text[], becomes text, options jsonb) RETURNS wete LANGUAGE sql AS
'SELECT wete_retrain(model, wete_doc(body, class => CASE WHEN known = ANY (was) THEN becomes ELSE known END), options) FROM seen';

CREATE TABLE renamed AS SELECT options, reclassed(first(), '{kind 1}', 'Other', options) AS model FROM ways;
SELECT is(topics_of(model), '1:kind 0, 2:Other, 3:kind 2, 4:kind 3', 'a renamed category keeps its id, with ' || options::text) FROM renamed;
SELECT is(categories_of(model), 'Other, kind 0, kind 2, kind 3', 'and the old name goes') FROM renamed;
SELECT cmp_ok(moved(first(), model, '{0,1,2,3,4,5,6,7}'), '<', 0.02, 'and the rows stay') FROM renamed;
SELECT is(label_of(reclassed(first(), '{kind 1}', 'KIND 1', '{}'), 2), 'KIND 1', 'a label follows a new spelling');
SELECT is(label_of(reclassed(wete_label(first(), 2, 'Mine'), '{kind 1}', 'Other', '{}'), 2), 'Mine', 'unless a person chose it');

CREATE TABLE joined AS SELECT options, reclassed(first(), '{kind 1}', 'kind 3', options) AS model FROM ways;
SELECT is(topics_of(model), '1:kind 0, 3:kind 2, 4:kind 3', 'a category that takes the name of another is retired, with ' || options::text) FROM joined;
SELECT cmp_ok(share_in(model, '{1,3,5,7}', 4), '>', 0.95, 'and its rows go there') FROM joined;
SELECT cmp_ok(moved(first(), model, '{0,2,4,6}'), '<', 0.02, 'and no others') FROM joined;
SELECT is(topics_of(reclassed(first(), '{kind 0,kind 1}', 'Both', '{}')), '1:Both, 3:kind 2, 4:kind 3', 'two may take one new name');

CREATE TABLE mistyped AS SELECT wete_retrain(model, wete_doc(body, class => CASE id WHEN 1 THEN 'knid' ELSE known END)) AS model FROM first, seen;
SELECT is(label_of(model, 5), 'knid', 'a slip is a category') FROM mistyped;
SELECT is(topics_of(reclassed(model, '{}', NULL, options)), topics_of(first()), 'until it is corrected, with ' || options::text) FROM mistyped, ways;
SELECT is(topics_of(wete_retrain(model, wete_doc(body, class => known))), topics_of(first()), 'or its row is deleted') FROM mistyped, seen WHERE id <> 1;

CREATE TABLE removed AS SELECT options, reclassed(first(), '{kind 1}', NULL, options) AS model FROM ways;
SELECT is(categories_of(model), 'kind 0, kind 2, kind 3', 'a category with no example left ends, with ' || options::text) FROM removed;
SELECT is(topics_of(model), '1:kind 0, 2:-, 3:kind 2, 4:kind 3', 'and leaves an ordinary topic') FROM removed;
SELECT is(categories_of(wete_retrain(model, body, options)), categories_of(first()), 'rows with no classes at all end none') FROM first, seen, ways GROUP BY options;

-- Descriptions that teach nothing, and those that come later.
CREATE TABLE idle AS SELECT wete_train(wete_doc(body, class => known), NULL, '{"learn_classes": true, "max_new_topics": 0, "categories": {"Zzz": "qqq"}}') AS model FROM posts;
INSERT INTO idle SELECT wete_retrain(model, wete_doc(body, class => known), '{"relearn": true}') FROM idle, posts;
CREATE FUNCTION topic_named(model wete, name text) RETURNS int LANGUAGE sql AS 'SELECT topic FROM wete_topics(model) WHERE label = name';
SELECT is(share_in(model, '{0,1,2,3,4,5,6,7,8}', topic_named(model, 'Zzz')), 0.0, 'a category with nothing to learn from takes no rows') FROM idle;
SELECT cmp_ok(share_in(model, '{8}', topic_named(model, 'Zzz')), '>', 0.7, 'until it has examples')
FROM (SELECT wete_retrain(model, wete_doc(body, class => CASE WHEN theme = 8 AND id <= 27 THEN 'Zzz' ELSE known END)) AS model FROM (TABLE idle LIMIT 1) i, posts) t;

CREATE TABLE closed AS SELECT wete_train(wete_doc(body, class => known), NULL, '{"learn_classes": true, "max_new_topics": 0}') AS model FROM posts;
SELECT cmp_ok(share_in(model, '{8}', 5), '>', 0.7, 'a category that is described later takes its rows')
FROM (SELECT wete_retrain(model, wete_doc(body, class => known), jsonb_build_object('categories', jsonb_build_object('Late', (SELECT body FROM posts WHERE theme = 8 ORDER BY id LIMIT 1)))) AS model
	  FROM closed, posts) t;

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
