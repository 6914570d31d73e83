-- Empty, small, repeated and huge input.
BEGIN;
SELECT plan(28);

SELECT is(wete_train(body, 3)::text, NULL, 'no rows give NULL') FROM notes WHERE false;
SELECT is(wete_train(body, 3)::text, NULL, 'and so do rows that are all blank')
FROM unnest(ARRAY[NULL, '', E' \n']) body;

SELECT fails($$SELECT wete_train('and the of it', 2) FROM generate_series(1, 50)$$,
	'22023', 'no word is left.*stop words.*"language"', 'stop words remove every word');
SELECT fails($$SELECT wete_train(word(i), 2, '{"min_df": 3}') FROM generate_series(1, 50) i$$,
	'22023', 'no word is left.*min_df.*Lower "min_df"', 'min_df removes every word');
SELECT fails($$SELECT wete_train('tulip spade', 1, '{"max_df": 0.5}') FROM notes$$,
	'22023', 'no word is left.*Raise "max_df"', 'max_df removes every word');
SELECT fails($$SELECT wete_train(id || ' ?!', 2) FROM notes$$,
	'22023', 'no word is left.*numbers.*text\[\]', 'the text has no words');
SELECT is(words_of(wete_train('and the of it', 1, '{"language": "none"}')), '{and,it,of,the}',
	'the hint about stop words works')
FROM generate_series(1, 50);

CREATE TABLE empties AS SELECT unnest(ARRAY[NULL, '', '  ', '?!', 'of the']) AS body;
CREATE TABLE padded AS
SELECT wete_train(body, 3) AS model FROM (SELECT body FROM notes UNION ALL TABLE empties) rows;
SELECT ok(finds_themes(model), 'empty documents do not disturb the themes') FROM padded;
SELECT is(wete_theta(model, 'pawn ticket'), wete_theta(m(), 'pawn ticket'), 'or any theta') FROM padded;
SELECT is(wete_info(model) ->> 'rows_seen' || ' ' || (wete_info(model) ->> 'rows_used'), '305 300',
	'they are seen and not used') FROM padded;
SELECT is(count(wete_theta(model, body)) + count(wete_topic(model, body)) + count(wete_terms(model, body)),
	0::bigint, 'they and unknown words have no theta, topic or terms')
FROM padded, (TABLE empties UNION ALL VALUES ('zzyzx')) rows;
SELECT is_empty('SELECT wete_doc_topics(model, body) FROM padded, empties', 'and no rows');

SELECT fails('SELECT wete_train(body, 10) FROM notes WHERE id <= 4',
	'22023', '10 topics.*documents: 4.*at most 4', 'more topics than documents');
SELECT is(wete_info(wete_train(body, 4)) -> 'topics', '4', 'the count in that hint works')
FROM notes WHERE id <= 4;
CREATE TABLE five AS
SELECT (SELECT string_agg(word(pick(id || ' ' || j, 5)), ' ') FROM generate_series(1, 6) j) AS body FROM notes;
SELECT fails('SELECT wete_train(body, 20) FROM five',
	'22023', '20 topics.*words: 5.*at most 5', 'more topics than words');
SELECT ok(valid(wete_theta(wete_train(body, 5), word(1)), 5), 'the count in that hint works') FROM five;
SELECT fails(format('SELECT wete_train(body, %s) FROM notes', n), '22023', 'topics: ' || n || '.*1 to 10000',
	n || ' topics')
FROM unnest('{0,-1,10001}'::text[]) n;
SELECT is(wete_theta(wete_train('tulip', 1), 'tulip'), '{1}', 'one word, one row and one topic');
SELECT ok(wete_topic(model, 'cats') <> wete_topic(model, 'bread'), 'cut-offs relax on four rows')
FROM (SELECT wete_train(body, 2) AS model
	  FROM unnest('{cats chase mice,mice fear cats,bakers knead bread,bread feeds bakers}'::text[]) body) t;

CREATE TABLE repeated AS
SELECT wete_train(body, 4) AS model
FROM (SELECT body FROM notes UNION ALL SELECT 'awaiting reply' FROM generate_series(1, 600)) rows;
SELECT ok(finds_themes(model), 'each theme keeps a topic beside 600 copies of one message') FROM repeated;
SELECT ok(share BETWEEN 0.6 AND 0.7, 'the copies count in full in their topic''s share')
FROM repeated, wete_topics(model) WHERE topic = wete_topic(model, 'awaiting reply');
SELECT is(documents, 600::bigint, 'and in the vocabulary')
FROM repeated, wete_vocabulary(model) WHERE word = 'reply';

CREATE TABLE huge AS SELECT repeat('tulip ', 20000) || repeat('gambit ', 2000000) AS body;
SELECT ok(valid(wete_theta(m(), body), 3), 'a huge document has a valid theta') FROM huge;
SELECT is(wete_topic(m(), body), wete_topic(m(), 'gambit'), 'in which its end counts') FROM huge;
SELECT ok(finds_themes(wete_train(body, 3)), 'and training survives it')
FROM (SELECT body FROM notes UNION ALL TABLE huge) rows;

SELECT fails($$SELECT wete_train(ARRAY[repeat('x', 1001)], 1)$$,
	'54000', '1001 bytes.*1000', 'a ready-made token past the limit');

SELECT finish();
ROLLBACK;
