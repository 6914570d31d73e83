-- Training with a sentence encoder.  The tiny ones know no meanings, but their embeddings do follow the words.
\set folder `echo "$WETE_CLUSTER/teachers" && test/encoders/tiny.py "$WETE_CLUSTER/teachers"`
BEGIN;
SET client_min_messages = error;
SELECT plan(24);
SET wete.encoder_path = :'folder';

CREATE FUNCTION teacher(model wete) RETURNS text LANGUAGE sql AS
$$ SELECT concat_ws(' ', wete_info(model) #>> '{options,encoder}', wete_info(model) #>> '{embeddings,dimensions}') $$;

CREATE TABLE taught AS SELECT wete_train(body, 3, '{"encoder": "wordpiece"}') AS model FROM notes;
SELECT is(teacher(model), 'wordpiece 36', 'a model records its encoder') FROM taught;
SELECT cmp_ok((wete_info(model) #>> '{embeddings,weight}')::real, '>', 0::real, 'and learns from it') FROM taught;
SELECT ok(finds_themes(model), 'it tags rows by their text') FROM taught;
SELECT is(wete_topic(model, wete_doc(body, wete_embed(body, 'wordpiece'))), wete_topic(model, body), 'or with their embeddings')
FROM taught, notes WHERE id = 1;

SET wete.encoder = wordpiece;
SELECT is(digest(wete_train(body, 3)), (SELECT digest(model) FROM taught), 'the setting is the default') FROM notes;
SELECT ok(teacher(wete_train(body, 3, '{"encoder": "unigram"}')) = 'unigram 36'
		  AND teacher(wete_train(body, 3, '{"encoder": "none"}')) = '', 'and the option overrides it') FROM notes;
SELECT is(teacher(wete_train(wete_doc(body, wete_embed(body) || 1::real), 3)), '37', 'rows'' own embeddings come first') FROM notes;
SELECT is(teacher(wete_train(body, 3, '{"recipe": "paper", "steps": 1}')), '', 'the paper''s recipe embeds nothing') FROM notes;
SELECT is(teacher(wete_retrain(m(), body, '{"relearn": true}')), '', 'a retraining follows its model') FROM notes;
CREATE TABLE drawn AS SELECT wete_sample(body) AS sample FROM notes;
RESET wete.encoder;
SELECT is((SELECT wete_sample(body) FROM notes), sample, 'a sample ignores the setting') FROM drawn;

SELECT is(digest(wete_train(sample, 3)), (SELECT digest(model) FROM taught), 'samples that carry the option give the same model')
FROM (SELECT wete_sample(body, '{"encoder": "wordpiece"}') AS sample FROM notes GROUP BY id % 3) shards;
SET wete.threads = 3;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SET max_parallel_workers_per_gather = 2;
\set query 'SELECT digest(wete_train(body, 3, ''{"encoder": "wordpiece"}'')) AS parallel FROM notes'
SELECT matches(plan_of(:'query'), 'Partial', 'a parallel plan');
:query \gset
SELECT is(:'parallel', digest(model), 'gives it too') FROM taught;
SET max_parallel_workers_per_gather = 0;

SELECT is(wete_info(wete_train(body, 3, '{"encoder": "wordpiece", "encoder_tokens": 40}')) #>> '{embeddings,weight}', '0.00',
		  'a budget of a few rows teaches nothing') FROM notes;
SELECT fails($$SELECT wete_train(body, 3, '{"encoder": "absent"}') FROM notes$$, '58P01', 'not installed', 'a missing encoder');
SELECT fails($$SELECT wete_train(body, 3, '{"encoder": "../unigram"}') FROM notes$$, '22023', 'invalid name', 'a path');

CREATE VIEW more AS SELECT body FROM notes UNION ALL SELECT body || ' tulip' FROM notes WHERE theme = 'garden' AND id < 30;
SELECT is(teacher(wete_retrain(model, body, '{"relearn": true}')), 'wordpiece 36', 'relearning embeds again') FROM taught, more;
SELECT is(teacher(wete_retrain(m(), body, '{"encoder": "unigram"}')), 'unigram 36', 'a model can be given an encoder') FROM more;
SELECT is(teacher(wete_retrain(model, body, '{"encoder": "none"}')), '', 'or lose it') FROM taught, more;
CREATE TABLE extended AS SELECT wete_retrain(model, body) AS model FROM taught, more;

SET wete.encoder_path = 'nowhere';
SELECT ok(finds_themes(model::text::wete), 'with no encoder at hand, a model is restored and scores') FROM taught;
SELECT is(digest(wete_retrain(model, body)), (SELECT digest(model) FROM extended), 'extending it needs no embeddings') FROM taught, more;
CREATE TABLE untaught AS SELECT wete_retrain(model, body, '{"relearn": true}') AS model FROM taught, notes;
SELECT ok(teacher(model) = '' AND finds_themes(model), 'relearning goes on by words') FROM untaught;
SET wete.encoder_path = :'folder';
SELECT is(teacher(wete_retrain(model, body)), 'wordpiece 36', 'until the encoder is back') FROM untaught, more;

CREATE TABLE attached AS TABLE notes;
ALTER TABLE attached ADD PRIMARY KEY (id);
SET wete.encoder = unigram;
CALL wete_attach('attached', 'body', 3);
SELECT is(teacher(wete_current_model('attached')), 'unigram 36', 'an attachment uses the setting');

SELECT * FROM finish();
ROLLBACK;
