-- Documents with embeddings.
BEGIN;
SELECT plan(43);
SET LOCAL client_min_messages = error;

-- Each of three themes is written in two languages that share no word.  An
-- embedding has a direction for its theme, under noise.
CREATE FUNCTION embed(theme int, id int, n int DEFAULT 24) RETURNS real[] IMMUTABLE PARALLEL SAFE LANGUAGE sql AS
$$ SELECT array_agg((pick(id || ' ' || i, 100) / 100.0 - 0.5 + (i % 3 = theme)::int)::real ORDER BY i) FROM generate_series(1, n) i $$;
CREATE TABLE tickets AS SELECT id, topic % 3 AS theme, body, embed(topic % 3, id) AS embedding FROM planted(6, 600, 8);
CREATE FUNCTION purity(model wete, doc text DEFAULT 'body') RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
	scores wete_scores;
BEGIN
	EXECUTE format('SELECT (e).* FROM (SELECT wete_evaluate($1, %s, theme::text) AS e FROM tickets) t', doc) INTO scores USING model;
	RETURN scores.purity;
END $$;
CREATE TABLE trained AS SELECT wete_train(wete_doc(body, embedding), 3) AS model FROM tickets;
CREATE FUNCTION e() RETURNS wete STABLE PARALLEL SAFE LANGUAGE sql AS 'SELECT model FROM trained';

SELECT is(wete_doc('a', '{1}', class => 'c')::text, '(a,{1},,,c)', 'wete_doc makes a row of its arguments');
SELECT cmp_ok(purity(e(), 'wete_doc(body, embedding)'), '>', 0.99::float8, 'one theme in two languages is one topic');
SELECT cmp_ok(purity(e()), '>', 0.95::float8, 'and new rows need no embedding');
SELECT cmp_ok(purity(wete_train(body, 3)), '<', 0.9::float8, 'which words alone cannot show') FROM tickets;
SELECT ok(wete_info(e()) -> 'embeddings' @> '{"dimensions": 24}' AND (wete_info(e()) #>> '{embeddings,weight}')::real > 0.5, 'wete_info');
SELECT cmp_ok((wete_info(e()) #>> '{embeddings,weight}')::real, '>', 0.75::real, 'words that split a theme count for less than usual');
SELECT is(wete_topic(e(), wete_doc(unknown, embedding)), wete_topic(e(), body), 'an embedding is enough, with the text ' || quote_nullable(unknown))
FROM tickets, unnest('{zzyzx,NULL}'::text[]) unknown WHERE id = 1;
SELECT is(wete_theta(e(), wete_doc(body, array_fill(0::real, '{24}'))), wete_theta(e(), body), 'zeros count as no embedding') FROM tickets WHERE id = 1;
SELECT is(wete_theta(e(), wete_doc(NULL)), NULL, 'with neither there is no theta');
SELECT is(wete_theta(e()::text::wete, wete_doc(body, embedding)), wete_theta(e(), wete_doc(body, embedding)), 'a stored model scores alike')
FROM tickets WHERE id = 1;

SELECT cmp_ok(purity(wete_train(wete_doc(body, changed), 3)), '>', 0.95::float8, description)
FROM tickets, LATERAL (VALUES
	(ARRAY(SELECT x * 1e20 * (1 + id % 7) FROM unnest(embedding) x)::real[], 'embeddings may have any length'),
	(ARRAY(SELECT round(x * 20) + 128 FROM unnest(embedding) x)::real[], 'an offset'),
	(ARRAY(SELECT x > 0.3 FROM unnest(embedding) x)::int[]::real[], 'a bit for each dimension'),
	(CASE WHEN id % 5 = 0 THEN embedding END, 'or be missing from most rows')) cases (changed, description)
GROUP BY description;
SELECT cmp_ok(purity(wete_train(wete_doc(body, embed(theme, id, 4096)), 3)), '>', 0.9::float8, 'or have 4,096 dimensions')
FROM tickets WHERE id <= 200;
SELECT is(wete_info(wete_train(wete_doc(body, CASE WHEN id <= 18 THEN embedding END), 3)) #> '{embeddings,weight}', '0',
	'but are ignored while their rows lack many of the words') FROM tickets;
SELECT is(wete_info(wete_train(wete_doc(body, CASE WHEN id % 5 = 0 THEN embedding END), 3, '{"max_documents": 120}')) - 'rows_seen',
	(SELECT wete_info(wete_train(wete_doc(body, embedding), 3, '{"max_documents": 120}')) - 'rows_seen' FROM tickets WHERE id % 5 = 0),
	'the sample takes rows with embeddings first') FROM tickets;

-- The same bytes
CREATE TABLE twice AS SELECT id, wete_doc(body, embedding) AS doc FROM tickets
	UNION ALL SELECT -id, wete_doc(body, CASE WHEN id % 2 = 0 THEN embed(theme, -id) END) FROM tickets;
CREATE TABLE expected AS SELECT digest(wete_train(doc, 3, '{"max_documents": 1000}' ORDER BY id)) FROM twice;
SELECT is(digest(wete_train(doc, 3, '{"max_documents": 1000}' ORDER BY id DESC)), (TABLE expected), 'equal texts with other embeddings, in any order') FROM twice;
SELECT is(digest(wete_train(sample::text::wete_corpus, 3)), (TABLE expected), 'from shards')
FROM (SELECT wete_sample(doc, '{"max_documents": 1000}') AS sample FROM twice GROUP BY id % 3) shards;
SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL wete.threads = 3;
CREATE TABLE in_parallel AS SELECT digest(wete_train(doc, 3, '{"max_documents": 1000}')) FROM twice;
SELECT ok((TABLE in_parallel) = (TABLE expected) AND plan_of($$SELECT wete_train(doc, 3) FROM twice$$) ~ 'Partial', 'and in a parallel plan');
SELECT is(digest(wete_train(wete_doc(body, NULL, id::text, now(), theme), 3)), digest(m()), 'ids, times and classes change nothing') FROM notes;

-- Every function of a document takes one.
SELECT ok(wete_terms(e(), doc) = wete_terms(e(), body) AND wete_tokens(doc) = wete_tokens(body)
		  AND wete_similarity(e(), doc, doc) > 0.999
		  AND (SELECT topic FROM wete_doc_topics(e(), doc, 1)) = wete_topic(e(), doc)
		  AND (SELECT topic FROM wete_passages(e(), doc)) = wete_topic(e(), doc)
		  AND (SELECT sum(count) FROM wete_explain(e(), doc)) = 8
		  AND (SELECT count(*) FROM wete_nearest_topics(e(), doc)) = 3, 'the other functions')
FROM (SELECT body, wete_doc(body, embedding) AS doc FROM tickets WHERE id = 1) t;
SELECT is(wete_topic(model, 'harbour'), wete_topic(model, wete_doc(NULL, embed(2, 0))), 'an update places a new word by its rows'' embeddings')
FROM (SELECT wete_update(e(), wete_doc('harbour', embed(2, i))) AS model FROM generate_series(1, 20) i) t;
SELECT is(wete_topic(wete_train(wete_doc(body, embedding), 3, jsonb_build_object('seed_words', ARRAY[[word(60)]])), word(150)), 1,
	'a seed in one language anchors its theme in both') FROM tickets;

-- Embeddings that do not belong to their rows
CREATE TABLE misjoined AS SELECT wete_train(wete_doc(body, embed(pick(id::text, 3), id)), 3) AS model FROM notes;
SELECT is(wete_info(model) #> '{embeddings,weight}', '0', 'embeddings of other rows are ignored') FROM misjoined;
SELECT is(wete_theta(model, wete_doc('pawn', embed(0, 0))), wete_theta(m(), 'pawn'), 'and cost nothing') FROM misjoined;
SELECT is(wete_theta(wete_train(wete_doc(body, embedding), 3, '{"recipe": "paper"}'), word(0)),
	wete_theta(wete_train(body, 3, '{"recipe": "paper"}'), word(0)), 'the paper''s recipe does not use them') FROM tickets;

-- Bad input
SELECT fails(format(query, embedding), state, pattern, description || ' in ' || substring(query FROM 'wete_\w+'))
FROM (VALUES
	('{1,2,3}', '22023', 'differ.* in length.*(3 .*24|24 .*3)', 'another length'),
	('{1,NaN,3}', '22023', 'not finite.*2 of its 3 is NaN', 'NaN'),
	('{1,NULL}', '22004', 'NULL element', 'a NULL element')) cases (embedding, state, pattern, description),
	unnest(ARRAY[$$SELECT wete_train(wete_doc(body, CASE id WHEN 9 THEN %L ELSE embedding END), 3) FROM tickets$$,
				 $$SELECT wete_topic(e(), wete_doc('a', %L))$$, $$SELECT wete_update(e(), wete_doc('a', %L))$$]) query;
SELECT fails(format($$SELECT %s(m(), wete_doc('pawn', '{1,2}'))$$, name), '22023', 'without embeddings.*2 dimensions.*has 0',
	name || ' with a model that has none') FROM unnest('{wete_theta,wete_evaluate,wete_update}'::text[]) name;
SELECT fails($$SELECT wete_sample(wete_doc('a', array_fill(1::real, '{4097}')))$$, '54000', '4097 dimensions.*4096', 'too many dimensions');
SELECT fails($$SELECT wete_topic(e(), wete_doc('a', '{}'))$$, '22023', '0 dimensions', 'none');
SELECT fails($$SELECT wete_train(sample, 3) FROM (SELECT wete_sample(wete_doc(body, embed(0, id, 5 + id % 2))) AS sample FROM notes GROUP BY id % 2) t$$,
	'22023', 'differ in length.*[56] .*[56]', 'shards of two lengths');

SELECT finish();
ROLLBACK;
