-- Long documents.
BEGIN;
SELECT plan(17);

-- Twenty books, each of which has paragraphs on all six topics.
CREATE TABLE paragraphs AS SELECT id, topic, pick(id::text, 20) AS book, body || '.' AS body FROM planted(6, 600, 40);
CREATE TABLE books AS SELECT book, string_agg(body, E'\n\n' ORDER BY md5(body)) AS body FROM paragraphs GROUP BY book;
CREATE TABLE cut AS SELECT wete_train(body, 6) AS model FROM books;

SELECT cmp_ok((wete_evaluate(model, body, topic::text)).purity, '>', 0.97::float8, 'long documents give the topics of their paragraphs')
FROM cut, paragraphs;
SELECT cmp_ok((wete_evaluate(whole, body, topic::text)).purity, '<', 0.9::float8, 'which whole documents do not')
FROM (SELECT wete_train(body, 6, '{"passage": 0}') AS whole FROM books) t, paragraphs;
SELECT ok((wete_info(model) -> 'options' ->> 'passage')::int BETWEEN 20 AND 80, 'the size of a passage follows the text') FROM cut;
SELECT is(wete_info(m()) -> 'options' -> 'passage', '0', 'short rows are not cut');
SELECT ok(wete_info(model) @> '{"rows_used": 20, "distinct_documents": 20}' AND max_documents = 20, 'rows are still counted as rows')
FROM cut, LATERAL (SELECT max(documents) AS max_documents FROM wete_vocabulary(model)) v;
SELECT is(words_of(wete_train(body || CASE book WHEN 0 THEN repeat(' harbour', 500) ELSE '' END, 6, '{"min_df": 2}')),
	(SELECT words_of(model) FROM cut), 'min_df counts rows, and max_df passages') FROM books;

CREATE TABLE forty AS SELECT wete_train(body, 6, '{"passage": 40}') AS model FROM books;
CREATE TABLE book AS SELECT E'  “Café” &amp; <b>thé</b> \\n' || body AS body FROM books WHERE book = 1;
CREATE TABLE found AS SELECT p.*, substr(body, start, length) AS text FROM forty, book, wete_passages(model, body) p;
SELECT set_eq('SELECT text FROM found WHERE start > 3',
	'SELECT body FROM paragraphs WHERE book = 1 ORDER BY md5(body) OFFSET 1', 'wete_passages gives the paragraphs, in characters');
SELECT ok(bool_and(topic = wete_topic(model, text) AND weight = (wete_theta(model, text))[topic]), 'each with its topic') FROM found, forty;
SELECT cmp_ok(distance(wete_mean(wete_theta(model, text)), (SELECT wete_theta(model, body) FROM forty, book)), '<', 1e-6::float8,
	'a theta is the mean over them') FROM found, forty;
SELECT ok(bool_and(text ~ '\.$') AND count(*) > 5, 'with no paragraphs, passages end with sentences')
FROM forty, books, replace(body, E'\n\n', ' ') flat, wete_passages(model, flat), substr(flat, start, length) text WHERE book = 1;
SELECT results_eq($$SELECT start, length FROM wete_passages(m(), array_fill('tulip'::text, '{300}'))$$, 'VALUES (1, 150), (151, 150)',
	'ready-made tokens are counted by position, with any model');
SELECT is_empty($$SELECT wete_passages(m(), body) FROM unnest('{"",zzyzx,NULL}'::text[]) body$$, 'no known word gives no passage');

SELECT is(sum(count), 400000::numeric, 'no word of a book is thinned away')
FROM wete_vocabulary((SELECT wete_train(body, 2, '{"steps": 1}') FROM (SELECT string_agg(word(i / 100 % 50), ' ') AS body
																	 FROM generate_series(1, 400000) i) t));
SELECT cmp_ok((wete_evaluate(one, body, topic::text)).purity, '>', 0.97::float8, 'one book is enough to train on')
FROM (SELECT wete_train(body, 6) AS one FROM (SELECT string_agg(body, E'\n\n') AS body FROM books) b) t, paragraphs;
SELECT ok(wete_info(wete_update(model, body)) @> '{"rows_used": 40, "options": {"passage": 40}}', 'an update keeps the size') FROM forty, books;

-- A sample of release 1.0 has no sentences or compounds, and merges with one that has.
\set old `cat test/releases/1.0/wete_corpus.txt`
CREATE TABLE documents (body text);
\copy documents FROM 'test/releases/1.0/documents.txt'
CREATE TABLE shards AS
SELECT 1 AS n, :'old'::wete_corpus AS sample
UNION ALL SELECT 2, wete_sample(body, '{"seed": 5}')
		  FROM (TABLE documents UNION ALL SELECT 'wi-fi ' || body FROM notes WHERE id <= 10) rows;
SELECT ok(words_of(model) @> '{wi-fi,telescope}' AND wete_info(model) @> '{"rows_used": 82, "distinct_documents": 46}', 'old and new samples merge')
FROM (SELECT wete_train(sample, 3) AS model FROM shards) t;
SELECT is(digest(wete_train(sample, 3 ORDER BY n)), digest(wete_train(sample, 3 ORDER BY n DESC)), 'in either order') FROM shards;

SELECT finish();
ROLLBACK;
