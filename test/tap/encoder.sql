-- wete_embed and wete_encoders, with the tiny encoders.
\set folder `echo "$WETE_CLUSTER/encoders" && test/encoders/tiny.py "$WETE_CLUSTER/encoders"`
BEGIN;
SELECT plan(25);
\i test/encoders/reference.sql

SET wete.encoder_path = 'no such folder';
SELECT is_empty('SELECT * FROM wete_encoders()', 'with no folder there are no encoders');
SET wete.encoder_path = :'folder';
SELECT results_eq('SELECT * FROM wete_encoders()',
				  $$VALUES ('unigram', 36, true, NULL), ('wordpiece', 36, true, NULL)$$, 'the encoders are listed');

SELECT pg_temp.agrees(name, '') FROM wete_encoders();
SET wete.simd = avx2;
SELECT pg_temp.agrees(name, ', with AVX2 at most') FROM wete_encoders();
SET wete.simd = portable;
SELECT pg_temp.agrees(name, ', on any CPU') FROM wete_encoders();
RESET wete.simd;

SELECT fails($$SELECT wete_embed('tulip')$$, '22023', 'no encoder is chosen.*wete.encoder', 'there is no encoder unless one is set');
SET wete.encoder = wordpiece;
SELECT is(wete_embed('tulip'), wete_embed('tulip', 'wordpiece'), 'the setting is the default');
SELECT is(wete_embed(NULL), NULL, 'NULL has no embedding');
SELECT is(wete_embed(repeat('x', 100000) || repeat(' ', 100000) || 'tulip'), wete_embed('[UNK] tulip'),
		  'a text is read as far as its tokens go');
SELECT is(wete_embed(repeat('ก', 100000), 'unigram') IS NULL, false, 'a long word of unknown letters');

SET wete.threads = 1;
CREATE TABLE embedded AS SELECT id, body, wete_embed(body) AS embedding FROM notes;
SET wete.threads = 3;
SELECT ok(bool_and(embedding = wete_embed(body)), 'any number of threads gives the same bits') FROM embedded;

SELECT fails($$SELECT wete_embed('tulip', 'absent')$$, '58P01', '"absent" is not installed.*wete-encoder get', 'a missing encoder');
SELECT fails(format($$SELECT wete_embed('tulip', %L)$$, name), '22023', 'invalid name', 'a name is no path: ' || left(name, 24))
FROM unnest(ARRAY['', '.', '..', '../encoders/unigram', 'unigram/', :'folder' || '/unigram', repeat('x', 200)]) name;

CREATE ROLE embedder;
SET ROLE embedder;
SELECT is(cardinality(wete_embed('tulip', 'unigram')), 36, 'any role may embed');
SELECT throws_ok($$SET wete.encoder_path = '/'$$, '42501', NULL, 'but not say where the encoders are');
RESET ROLE;

SELECT with_contexts($$SELECT NOT EXISTS (SELECT FROM contexts() WHERE name = 'wete encoder')$$, 'errors leave nothing open');

SELECT * FROM finish();
ROLLBACK;
