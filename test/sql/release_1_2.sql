-- What release 1.2 promised.  Every later release must pass this unchanged.
-- The files in test/releases/1.2 were written by that release.
\pset format unaligned
\pset tuples_only on
SET client_min_messages = error;

DROP EXTENSION wete;
CREATE EXTENSION wete VERSION '1.2';
\set model `cat test/releases/1.2/wete.txt`
\set taught `cat test/releases/1.2/wete_taught.txt`
\set corpus `cat test/releases/1.2/wete_corpus.txt`
\set dictionary `cat test/releases/1.2/wete_dictionary.txt`
\set persistent `cat test/releases/1.2/wete_persistent.txt`
CREATE TEMP TABLE kept AS
SELECT :'model'::wete AS model, :'taught'::wete AS taught, :'corpus'::wete_corpus AS corpus,
	   :'dictionary'::wete_dictionary AS dictionary, :'persistent'::wete_persistent AS persistent;
\set ECHO none
\i test/releases/1.2/attached.sql
\set ECHO all
ALTER EXTENSION wete UPDATE;

CREATE TEMP TABLE documents (id int, body text, embedding real[], class text);
\copy documents FROM 'test/releases/1.2/documents.txt'

-- Stored values give the same words, and the same map.
SELECT topic, label, wete_topic_name(model, topic), words FROM kept, wete_topics(model, 6);
SELECT topic, label, words FROM kept, wete_topics(taught, 3);
SELECT wete_info(taught) -> 'format', wete_info(taught) -> 'categories' FROM kept;
SELECT topic, phrase FROM kept, wete_key_phrases(model, 2);
SELECT node, parent, wete_node_name(model, node) FROM kept, wete_hierarchy(model);
SELECT topic, round(x::numeric, 1), round(y::numeric, 1) FROM kept, wete_map(model) WHERE word IS NULL;
SELECT b.* FROM kept, wete_boilerplate(model) b;
SELECT id, wete_terms(model, body) FROM kept, documents WHERE id IN (1, 2, 3, 13, 37) ORDER BY id;
SELECT string_agg(wete_topic(model, body)::text, '' ORDER BY id), string_agg(wete_topic(taught, body)::text, '' ORDER BY id)
FROM kept, documents;
SELECT atom, usage FROM kept, wete_atoms(dictionary);
SELECT topic, word FROM kept, wete_persistent_words(persistent, 2);
SELECT wete_tokens(E'Hi Marta,\n@oskar C++ won''t mend pg_dump\n> a quoted comet\nThanks,\nOskar', '{"tokeniser": 3}');

-- The sample still knows its rows' categories, embeddings and quotes.
SELECT ARRAY(SELECT key || ' ' || (value -> 'examples') FROM jsonb_each(wete_info(model) -> 'categories') ORDER BY key COLLATE "C"),
	   wete_info(model) #> '{embeddings, dimensions}', wete_terms(model, 'harbour invoice')
FROM (SELECT wete_train(corpus, 4) AS model FROM kept) t;

-- They give the same numbers, within 1e-6.  Any that differ are listed.
CREATE FUNCTION pg_temp.answer(expression text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	answer text;
BEGIN
	EXECUTE format('SELECT (%s)::text FROM kept', expression) INTO STRICT answer;
	RETURN answer;
END $$;
CREATE TEMP TABLE numbers (expression text, expected real[]);
\copy numbers FROM 'test/releases/1.2/numbers.txt'
SELECT count(*) FROM numbers;
SELECT expression, expected, got FROM numbers, CAST(pg_temp.answer(expression) AS real[]) got
WHERE EXISTS (SELECT FROM unnest(expected, got) u (a, b) WHERE (abs(a - b) <= 1e-6) IS NOT TRUE);

-- They can still be changed, and keep their labels.
SELECT wete_topic_name(wete_update(model, body), 2), wete_topic_name(wete_retrain(model, body || ' dough'), 2),
	   wete_info(wete_retrain(taught, wete_doc(body || ' dough', embedding, class => class))) -> 'categories' ?& '{Baking, Pain}'
FROM kept, documents;

-- The attached tables are whole.  Row 18's pin confirmed its tag, and row 23's corrected it.
SELECT relation, tagging, version, problem FROM wete_attachments ORDER BY relation::text;
SELECT topic, name, rows FROM letters_topics ORDER BY topic;
SELECT tenant, topic, name, rows FROM notes_topics ORDER BY tenant, topic;
CREATE TEMP VIEW letters_shown AS
SELECT id, name, CASE WHEN pinned THEN 'pinned' END FROM letters_tags JOIN letters_topics USING (topic)
WHERE pinned OR id IN (1, 40) OR id >= 100 ORDER BY id;
TABLE letters_shown;

-- Their digests still count, so a sync rewrites no tag.
CREATE TEMP VIEW places AS SELECT id, ctid AS place FROM letters_tags UNION ALL SELECT -id, ctid FROM notes_tags;
CREATE TEMP TABLE places_before AS TABLE places;
CALL wete_sync('letters');
CALL wete_sync('notes');
SELECT count(*), count(places_before) FROM places LEFT JOIN places_before USING (id, place);

-- They can be written to, pinned, refreshed and detached.
INSERT INTO letters VALUES (100, 'A comet above the moon', NULL, NULL), (101, 'A comet above the moon', NULL, 'Baking');
UPDATE letters SET embedding = NULL WHERE id = 23;
DELETE FROM letters WHERE id = 1;
UPDATE letters_tags SET topic = topic WHERE id IN (40, 100);
TABLE letters_shown;
CALL wete_refresh('letters');
TABLE letters_shown;
INSERT INTO notes SELECT 100, tenant, body, at FROM notes WHERE id = 4;
CALL wete_sync('notes', since => '2026-01-02');
SELECT count(topic), count(DISTINCT topic) FROM notes_tags WHERE id IN (4, 100);
CALL wete_refresh('notes', options => '{"keep_tags": true}', tenant => 'north');
SELECT wete_topic_name(wete_current_model('notes', 'north'), 1), count(problem) FROM wete_attachments;
CALL wete_detach('letters');
CALL wete_detach('notes');
DROP TABLE letters, letters_tags, letters_models, notes, notes_tags, notes_models CASCADE;

-- Each new function, column, key and setting is as it was.  Any that is not is listed.
\set ECHO none
\i test/releases/interface.sql
\set ECHO all
CREATE TEMP TABLE promised (line text);
\copy promised FROM 'test/releases/1.2/interface.txt'
SELECT count(*) FROM promised;
TABLE promised EXCEPT TABLE interface;

-- So is each new option: given those on the left, those on the right are in force.
CREATE TEMP TABLE options (call text, given jsonb, in_force jsonb);
\copy options FROM 'test/releases/1.2/options.txt'
SELECT count(*) FROM options;
SELECT call, given, got
FROM options, CAST(pg_temp.answer(format('SELECT wete_info(%s, %L)) FROM kept k, documents', call, given)) AS jsonb) got
WHERE (got @> in_force) IS NOT TRUE;
SELECT wete_report_agg(model, doc, '{"period": "1 week"}') <> wete_report_agg(model, doc, '{"period": "1 day"}')
FROM kept, (SELECT wete_doc(body, at => date '2026-01-01' + id) AS doc FROM documents) t;
