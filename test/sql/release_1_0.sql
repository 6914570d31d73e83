-- What release 1.0 promised.  Every later release must pass this unchanged.
-- The files in test/releases/1.0 were written by that release.
\pset format unaligned
\pset tuples_only on
SET client_min_messages = error;

DROP EXTENSION wete;
CREATE EXTENSION wete VERSION '1.0';
\set model `cat test/releases/1.0/wete.txt`
\set paper `cat test/releases/1.0/wete_paper.txt`
\set corpus `cat test/releases/1.0/wete_corpus.txt`
\set dictionary `cat test/releases/1.0/wete_dictionary.txt`
\set persistent `cat test/releases/1.0/wete_persistent.txt`
CREATE TEMP TABLE kept AS
SELECT :'model'::wete AS model, :'paper'::wete AS paper, :'corpus'::wete_corpus AS corpus,
	   :'dictionary'::wete_dictionary AS dictionary, :'persistent'::wete_persistent AS persistent;
ALTER EXTENSION wete UPDATE;

CREATE TEMP TABLE documents (body text);
\copy documents FROM 'test/releases/1.0/documents.txt'

-- Stored values give the same words.
SELECT topic, label, words FROM kept, wete_topics(model, 6);
SELECT topic, words FROM kept, wete_topics(paper, 3);
SELECT wete_terms(model, 'Kneads <b>CRÈME</b> into a sourdough starter at low tide'),
	   wete_info(model) -> 'topic_map' FROM kept;
SELECT word, documents, count
FROM wete_vocabulary((SELECT wete_train(corpus, 3) FROM kept))
WHERE word IN ('crème', 'harbour', 'telescope') ORDER BY word COLLATE "C";
SELECT wete_send((SELECT wete_train(corpus, 3) FROM kept)) = wete_send(wete_train(body, 3, '{"seed": 5}'))
FROM documents;
SELECT atom, usage FROM kept, wete_atoms(dictionary);
SELECT topic, word FROM kept, wete_persistent_words(persistent, 2);

-- They give the same numbers, within 1e-6.  Any that differ are listed.
CREATE FUNCTION pg_temp.answer(expression text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	answer text;
BEGIN
	EXECUTE format('SELECT (%s)::text FROM kept', expression) INTO STRICT answer;
	RETURN answer;
END $$;
CREATE TEMP TABLE numbers (expression text, expected real[]);
\copy numbers FROM 'test/releases/1.0/numbers.txt'
SELECT count(*) FROM numbers;
SELECT expression, expected, got FROM numbers, CAST(pg_temp.answer(expression) AS real[]) got
WHERE EXISTS (SELECT FROM unnest(expected, got) u (a, b) WHERE (abs(a - b) <= 1e-6) IS NOT TRUE);

-- They can still be changed.
SELECT wete_info(wete_label(updated, 2, 'new')) -> 'rows_used'
FROM (SELECT wete_update(model, body) AS updated FROM kept, documents) t;

-- Each function, column, key and setting is as it was.  Any that is not is listed.
\set ECHO none
\i test/releases/interface.sql
\set ECHO all
CREATE TEMP TABLE promised (line text);
\copy promised FROM 'test/releases/1.0/interface.txt'
SELECT count(*) FROM promised;
TABLE promised EXCEPT TABLE interface;

-- So is each option: given those on the left, those on the right are in force.
CREATE TEMP TABLE options (trainer text, given jsonb, in_force jsonb);
\copy options FROM 'test/releases/1.0/options.txt'
CREATE TEMP VIEW vectors AS
SELECT word, wete_word_vector(model, word) AS vector FROM kept, wete_vocabulary(model);
CREATE TEMP TABLE trainers (trainer text, query text);
INSERT INTO trainers VALUES
	('train', 'SELECT wete_info(wete_train(body, 3, %L)) FROM documents'),
	('update', 'SELECT wete_info(wete_update(model, body, %L)) FROM kept k, documents'),
	('dictionary', 'SELECT wete_dictionary_info(wete_dictionary_train(vector, 4, 1, %L)) FROM vectors'),
	('persistent', 'SELECT wete_persistent_info(wete_persistent_train(repeat(body, 12), 1, %L)) FROM documents');
SELECT count(*) FROM options JOIN trainers USING (trainer);
SELECT trainer, given, got
FROM options JOIN trainers USING (trainer), CAST(pg_temp.answer(format(query, given)) AS jsonb) got
WHERE (got -> 'options' @> in_force) IS NOT TRUE;
