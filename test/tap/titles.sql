-- The titles of a new model's topics.
\set folder `echo "$WETE_CLUSTER/titlers" && test/encoders/tiny.py "$WETE_CLUSTER/titlers"`
BEGIN;
SET client_min_messages = warning;
SELECT plan(11);
SET wete.encoder_path = :'folder';

CREATE FUNCTION titles(model wete) RETURNS text[] LANGUAGE sql AS
'SELECT array_agg(title ORDER BY title COLLATE "C") FROM wete_topics(model), wete_topic_name(model, topic) title';
CREATE FUNCTION are_short(model wete) RETURNS boolean LANGUAGE sql AS
$$ SELECT bool_and(title ~ '^[^,]+(, [^,]+)?$' AND length(title) <= 40) AND count(DISTINCT title) = count(*) FROM unnest(titles(model)) title $$;
CREATE FUNCTION one_of(key text, VARIADIC choices text[]) RETURNS text LANGUAGE sql AS
'SELECT choices[1 + pick(key, cardinality(choices))]';

-- Each theme's phrase stands among stop words, and then come two words of the theme.
CREATE TABLE said AS
SELECT id, theme, format('%s %s%s %s. %s.', one_of('a' || id, 'About the', 'Where is my', 'On', 'Is it the', 'It was'),
			  CASE theme WHEN 'garden' THEN 'lily of the valley' WHEN 'train' THEN 'top up' ELSE 'sicilian defence' END,
			  one_of('b' || id, '.', ' again.', ' for now.', '!'), split_part(body, ' ', 1), split_part(body, ' ', 2)) AS body
FROM notes;
SELECT is(titles(wete_train(body, 3)), '{lily of the valley,sicilian defence,top up}', 'a title is a whole phrase') FROM said;
SELECT ok(are_short(model) AND titles(model)::text ~ 'lily.*sicilian.*top', 'also with an encoder')
FROM (SELECT wete_train(body, 3, '{"encoder": "wordpiece"}') AS model FROM said) t;
SELECT unalike(titles(wete_train(body, 3, '{"stop_words": ["sicilian"]}'))::text, '%sicilian%', 'the user''s stop words stay out') FROM said;

SELECT is(titles(wete_train(format('%s. %s. %s', split_part(body, ' ', 1), split_part(body, ' ', 2),
		  CASE theme WHEN 'garden' THEN 'Backup failed at ' || id WHEN 'train' THEN one_of('c' || id, 'Not able to print', 'Not able to print', 'Not able to print', 'It is not on') ELSE 'Unable to ' || one_of('d' || id, 'login', 'login', 'connect') END),
		  3, '{"boilerplate": "keep"}')), '{backup failed,not able to print,unable to login}', 'a title lacks no word that it needs') FROM notes;
SELECT is(count(*), 1::bigint, 'a plural makes no other title') FROM unnest((SELECT titles(wete_train(format('%s. %s', replace(body, ' ', '. '),
		  CASE theme WHEN 'garden' THEN 'Exchange rate' WHEN 'train' THEN 'Exchange rates' END), 3, '{"max_df": 1, "boilerplate": "keep"}')) FROM notes)) title
WHERE title ~ '^exchange rates?$';

CREATE TABLE many AS SELECT wete_train(body, 30) AS model FROM said;
SELECT ok(are_short(model), 'topics that share a theme get short titles of their own') FROM many;
SELECT ok(are_short(wete_cut(model, 5)), 'and so do merged ones') FROM many;
SELECT ok(are_short(wete_train(regexp_replace(body, '(\w+)', '\1' || repeat('é', 40), 'g'), 3)), 'words too long for a title') FROM notes;
SELECT unalike(titles(wete_train(body || CASE id WHEN 1 THEN '. Ann Lee of Elm Road.' ELSE '' END, 30, '{"min_df": 1}'))::text,
			   '%ann lee%', 'a phrase of one row is in no title') FROM said;

-- German has more rows of the trains, but English has more of the table.
CREATE TABLE mixed AS
SELECT CASE WHEN theme = 'train' AND id % 5 < 3
			THEN format('Das ist die verspätete Regionalbahn, und wir sind nicht mit ihr in der Stadt. %s.', replace(notes.body, ' ', '. '))
			ELSE format('%s, and we are not with them. %s.', split_part(said.body, '.', 1), replace(notes.body, ' ', '. ')) END AS body
FROM said JOIN notes USING (id, theme);
CREATE TABLE mixed_model AS SELECT wete_train(body, 3, '{"boilerplate": "keep"}') AS model FROM mixed;
SELECT alike(wete_info(model) ->> 'languages', '%german%', 'in a table of two languages') FROM mixed_model;
SELECT alike(wete_topic_name(model, wete_topic(model, 'Die verspätete Regionalbahn')), 'top up%', 'a title is in the main one') FROM mixed_model;

SELECT * FROM finish();
ROLLBACK;
