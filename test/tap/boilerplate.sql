-- Passages that many rows repeat.
BEGIN;
SELECT plan(28);

CREATE FUNCTION footer() RETURNS text LANGUAGE sql AS
$$ SELECT 'This letter is private and meant solely for its addressee. Anyone else must destroy every copy, inform the sender promptly, and refrain from printing it.' $$;
CREATE FUNCTION person(id int) RETURNS text LANGUAGE sql AS
$$ SELECT (ARRAY['Anna', 'Boris', 'Carla', 'Dmitri', 'Elena', 'Farid', 'Greta'])[1 + id % 7] || ' ' || word(id % 11) $$;

CREATE TABLE dirty AS
SELECT kind, id, theme, body AS clean, CASE WHEN id % 5 < 2 THEN text ELSE body END AS body
FROM notes, LATERAL (VALUES
	('a footer', body || '. ' || footer()),
	('a quoted footer', body || E'\n\n> ' || replace(footer(), ' must', E'\n> must')),
	('a stock opening', footer() || ' ' || body),
	('a short signature', body || E'\nSent from my telephone'),
	('a template', format('Dear %s, we have received your letter of %s May, and our adviser %s will answer it within the week. %s',
						  person(id), id % 28, person(id + 3), body)),
	('trailers', format(E'%s\n\nSigned-off-by: %s\nReviewer: %s', body, person(id), person(id + 1))),
	('an attribution', format(E'On Monday, %s wrote:\n%s', person(id), body))) kinds (kind, text);
CREATE TABLE cleaned AS SELECT kind, wete_train(body, 3) AS model FROM dirty GROUP BY kind;

SELECT ok(bool_and(wete_theta(model, body) = wete_theta(m(), clean)), kind || ' changes neither training nor scoring')
FROM dirty JOIN cleaned USING (kind) GROUP BY kind;

SELECT results_eq($$SELECT b.* FROM cleaned, wete_boilerplate(model::text::wete) b WHERE kind = 'a footer'$$,
	$$SELECT lower(translate(footer(), '.,', '')), 120::bigint$$, 'wete_boilerplate lists a passage with its rows');
SELECT set_eq($$SELECT passage FROM cleaned, wete_boilerplate(model) WHERE kind IN ('trailers', 'an attribution')$$,
	'{"signed-off-by: ...", "reviewer: ...", "... wrote:"}'::text[], 'and shows where names are filled in');
SELECT is_empty('SELECT * FROM wete_boilerplate(m())', 'clean text has none');
SELECT ok(words_of(model) @> '{addressee}' AND NOT EXISTS (SELECT FROM wete_boilerplate(model)), '"keep" turns it off')
FROM (SELECT wete_train(body, 3, '{"boilerplate": "keep"}') AS model FROM dirty WHERE kind = 'a footer') t;
SELECT is(words_of(wete_update(model, body)), words_of(m()), 'an update leaves it out too')
FROM dirty JOIN cleaned USING (kind) WHERE kind = 'a footer';

-- What is content, though it is repeated.
CREATE TABLE answers AS
SELECT wete_train(body, 4) AS model
FROM (SELECT body FROM dirty WHERE kind = 'a footer'
	  UNION ALL SELECT 'The app keeps crashing after the latest update, order ' || 4000 + i || CASE i % 3 WHEN 0 THEN '. ' || footer() ELSE '' END
				FROM generate_series(1, 90) i
	  UNION ALL SELECT footer() || ' ' || i FROM generate_series(1, 5) i) rows;
SELECT is(wete_terms(model, 'The app keeps crashing after the latest update, order 1. ' || footer()), '{app,keeps,crashing,latest,update,order}',
	'a stock answer is content') FROM answers;
SELECT ok(valid(wete_theta(model, footer()), 4), 'a row that has only boilerplate keeps it') FROM answers;
SELECT is(documents, 5::bigint, 'in training too') FROM answers, wete_vocabulary(model) WHERE word = 'addressee';
SELECT is(wete_terms(model, 'tulip sender'), '{tulip,sender}', 'and its words count where they stand alone') FROM answers;

SELECT ok(words_of(wete_train(CASE WHEN id % 5 < 2 THEN text ELSE body END, 3)) @> ARRAY[word], description)
FROM notes, LATERAL (VALUES
	(body || ' at the back of the shed ' || body, 'shed', 'a common phrase is content'),
	(format(E'%s\nProfit %s pence against %s pence', body, id, id + 1), 'profit', 'so are the lines of a table'),
	(format(E'%s\nRoot-cause: %s', body, split_part(body, ' ', 1) || ' ' || split_part(body, ' ', 2)), 'root-cause', 'and a label with content after it'),
	(CASE WHEN id % 10 = 0 THEN format(E'Trouble with the harbour\n%s harbour', body) ELSE body END, 'trouble', 'and the title of a thread')
	) cases (text, word, description)
GROUP BY word, description;

SELECT is(words_of(wete_train(CASE WHEN id % 21 = 0 THEN format(form, 'The garage barrier will not open with my badge.', body) ELSE body END, 3,
							  jsonb_build_object('tokeniser', edition))) @> '{barrier}', is_content, description)
FROM notes, (VALUES ('%s %s', 3, true, 'a sentence that a few rows open with is a pasted complaint'),
					(E'%s\n%s', 3, false, 'but on its own line it is a banner'),
					('%2$s. %1$s', 3, false, 'and at the end a footer'),
					('%s %s', 2, false, 'edition 2 knows no such complaint')) cases (form, edition, is_content, description)
GROUP BY edition, is_content, description;

SELECT is(digest(wete_train(body, 3 ORDER BY id DESC)), digest(wete_train(body, 3 ORDER BY body)), 'the order of the rows plays no part')
FROM dirty;
SELECT is(digest(wete_train(sample, 3)), (SELECT digest(wete_train(body, 3)) FROM dirty), 'nor do shards')
FROM (SELECT wete_sample(body) AS sample FROM dirty GROUP BY id % 4) shards;

-- Rows that read alike give the same model.
SELECT is(digest(wete_train(CASE id % 2 WHEN 0 THEN plain ELSE typeset END, 3)), digest(wete_train(plain, 3)), 'nor does typography')
FROM notes, generate_series(1, 1 + id % 3), format('"%s" café''s', body) plain,
	 format(U&'\201C%s\201D cafe\0301\2019s', replace(body, ' ', U&'\00A0')) typeset;
SELECT fails($$SELECT wete_train(body, 3, '{"boilerplate": true}') FROM notes$$, '22023', '"drop", "keep"', 'another value is refused');

SELECT finish();
ROLLBACK;
