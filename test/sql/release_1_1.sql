-- What release 1.1 promised.  Every later release must pass this unchanged.
-- The files in test/releases/1.1 were written by that release.
\pset format unaligned
\pset tuples_only on
SET client_min_messages = error;

DROP EXTENSION wete;
CREATE EXTENSION wete VERSION '1.1';
\set model `cat test/releases/1.1/wete.txt`
\set embedded `cat test/releases/1.1/wete_embedded.txt`
\set corpus `cat test/releases/1.1/wete_corpus.txt`
\set dictionary `cat test/releases/1.1/wete_dictionary.txt`
\set persistent `cat test/releases/1.1/wete_persistent.txt`
CREATE TEMP TABLE kept AS
SELECT :'model'::wete AS model, :'embedded'::wete AS embedded, :'corpus'::wete_corpus AS corpus,
	   :'dictionary'::wete_dictionary AS dictionary, :'persistent'::wete_persistent AS persistent;
\set ECHO none
\i test/releases/1.1/attached.sql
\set ECHO all
ALTER EXTENSION wete UPDATE;

CREATE TEMP TABLE documents (body text, embedding real[]);
\copy documents FROM 'test/releases/1.1/documents.txt'

-- Stored values give the same words.
SELECT topic, label, wete_topic_name(model, topic), words FROM kept, wete_topics(model, 6);
SELECT topic, phrase FROM kept, wete_key_phrases(embedded, 2);
SELECT node, parent, wete_node_name(embedded, node) FROM kept, wete_hierarchy(embedded);
SELECT b.* FROM kept, wete_boilerplate(model) b;
SELECT wete_terms(model, 'Kneads <b>CRÈME</b> into a sourdough starter at low tide, not by wi-fi in the U.K.'),
	   wete_terms(model, 'Le pain et la farine sont dans le four. Sent from my phone, please excuse any typing mistakes in this message.'),
	   wete_info(model) -> 'topic_map', wete_info(model) -> 'retired', wete_info(model) -> 'languages' FROM kept;
SELECT start, length, topic
FROM kept, wete_passages(embedded, repeat('The dough and the loaf rise in the oven. ', 4) || repeat('A comet crosses the sky past the moon. ', 4));
SELECT word, documents, count
FROM wete_vocabulary((SELECT wete_train(corpus, 3) FROM kept))
WHERE word IN ('crème', 'harbour', 'telescope') ORDER BY word COLLATE "C";
SELECT wete_info(wete_train(corpus, 3)) #> '{embeddings, dimensions}' FROM kept;
SELECT atom, usage FROM kept, wete_atoms(dictionary);
SELECT topic, word FROM kept, wete_persistent_words(persistent, 2);
SELECT wete_tokens('C++, the U.S. and 5G won''t mend pg_dump', '{"tokeniser": 2}');

-- They give the same numbers, within 1e-6.  Any that differ are listed.
CREATE OR REPLACE FUNCTION pg_temp.answer(expression text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	answer text;
BEGIN
	EXECUTE format('SELECT (%s)::text FROM kept', expression) INTO STRICT answer;
	RETURN answer;
END $$;
CREATE TEMP TABLE numbers (expression text, expected real[]);
\copy numbers FROM 'test/releases/1.1/numbers.txt'
SELECT count(*) FROM numbers;
SELECT expression, expected, got FROM numbers, CAST(pg_temp.answer(expression) AS real[]) got
WHERE EXISTS (SELECT FROM unnest(expected, got) u (a, b) WHERE (abs(a - b) <= 1e-6) IS NOT TRUE);

-- They can still be changed.
SELECT wete_info(wete_label(wete_update(model, body), '{"1": "new"}')) -> 'rows_used',
	   wete_last_id(wete_retrain(model, body, '{"max_new_topics": 0}')),
	   wete_last_id(wete_cut(wete_retrain(embedded, wete_doc(body, embedding)), 2))
FROM kept, documents;

-- The attached table still tags its rows, and can be refreshed and detached.
INSERT INTO letters VALUES (100, 'A comet above the moon');
SELECT topic, name FROM letters_tags JOIN letters_topics USING (topic) WHERE id = 100;
CALL wete_refresh('letters', version => 1);
SELECT max(version), (SELECT count(*) FROM letters_tags) FROM letters_models;
CALL wete_detach('letters');
DROP TABLE letters, letters_tags, letters_models CASCADE;

-- Each function, column, key and setting is as it was.  Any that is not is listed.
\set ECHO none
\i test/releases/interface.sql
\set ECHO all
CREATE TEMP TABLE promised (line text);
\copy promised FROM 'test/releases/1.1/interface.txt'
SELECT count(*) FROM promised;
TABLE promised EXCEPT TABLE interface;

-- So is each new option: given those on the left, those on the right are in force.
CREATE TEMP TABLE options (call text, given jsonb, in_force jsonb);
\copy options FROM 'test/releases/1.1/options.txt'
SELECT count(*) FROM options;
SELECT call, given, got
FROM options, CAST(pg_temp.answer(format('SELECT wete_info(%s, %L)) FROM kept k, documents', call, given)) AS jsonb) got
WHERE (got @> in_force) IS NOT TRUE;
SELECT wete_report_agg(model, wete_doc(body, id => 'x7', at => now(), class => 'all'),
					   '{"title": "Our letters", "link": "/letters/{id}"}') ~ 'Our letters.*/letters/'
FROM kept, documents;
