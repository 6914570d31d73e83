-- Files of word vectors, and training with them.
BEGIN;
SELECT plan(57);

CREATE FUNCTION parsed(file bytea) RETURNS text LANGUAGE sql AS
$$ SELECT string_agg(word || vector::text, ' ') FROM wete_parse_vectors(file) $$;
CREATE FUNCTION utf8(file text) RETURNS bytea LANGUAGE sql AS $$ SELECT convert_to(file, 'UTF8') $$;

SELECT is(parsed(file), 'tulip{1,0,0} pawn{0,1,0}', description)
FROM (VALUES
	(utf8(E'tulip 1 0 0\npawn 0 1 0\n'), 'GloVe'),
	(utf8(E'2 3\ntulip 1 0 0\npawn 0 1 0'), 'with a header'),
	(utf8(E'\uFEFF2 3 \r\n\r\ntulip\t1.0\t0\t0 \r\n  \r\npawn  0 1e0 0\r\n\r\n'), 'as Windows saves it'),
	(utf8(E'2 3\ntulip ') || '\x0000803f00000000000000000a' || utf8('pawn ') || '\x000000000000803f00000000', 'binary'),
	('\x1f8b08000000000002032b29cdc92c503054305030e02a482ccf0332801c2e00978a11e317000000'::bytea, 'gzipped'),
	('\x1f8b08000000000002032b29cdc92c503054305030e02a482ccf0332801c2e00978a11e3170000000000000000', 'gzipped, and padded with zeros')
) cases (file, description);
SELECT is(parsed(utf8(E'1 2\nrail 1 2\n<unk> 3 4\n')), 'rail{1,2} <unk>{3,4}', 'GloVe''s header does not count <unk>');
SELECT is(parsed(utf8(E'rail 1 2 3\nrail' || gap || 'yard 0.1 0.2 0.3')), 'rail{1,2,3} rail yard{0.1,0.2,0.3}',
	'a token with U+' || to_hex(ascii(gap)) || ' in it')
FROM unnest(ARRAY[' ', U&'\00A0']) gap;
SET LOCAL client_min_messages = error;
SELECT is(parsed(utf8(E'3 1\nrail ') || '\x0000803f6372e82000000040' || utf8('pawn ') || '\x00004040'), 'rail{1} pawn{3}',
	'a word that is not UTF-8 is skipped');

SELECT fails(format('SELECT parsed(%L)', file), '22000', pattern, description)
FROM (VALUES
	(utf8(E'rail 1 2 3\r\n\r\nyard 1 2\r\n'), 'line 3.*2 numbers.*in 3', 'too few numbers'),
	(utf8(E'rail 1 2 3\nyard 1 2 3 4'), 'line 2.*4 numbers', 'too many'),
	(utf8(E'2 3\nrail 1 2\nyard 1 2 3'), 'line 2.*2 numbers', 'too few for the header'),
	(utf8(E'rail 1 2 3\nyard 1 NaN 3'), 'line 2.*Number 2 is NaN', 'NaN'),
	(utf8(E'rail 1 1e99 3'), 'line 1.*infinite', 'overflow'),
	(utf8(E'rail 0,1 0,2'), 'not a word-vector file.*point before', 'decimal commas'),
	(utf8(E'3 2\nrail 1 2\nyard 3 4\n'), 'cut off.*promises 3 words.*after 2', 'a missing row'),
	(utf8(E'1 2\nrail 1 2\nyard 3 4\n'), 'too many rows', 'a row too many'),
	(utf8(E'1 2\nrail ') || '\x0000803f0000', 'offset 4.*cut off', 'half a binary row'),
	('\x1f8b08000000000002032b29cdc92c5030543050', 'offset \d+.*cut off', 'half a gzip file'),
	('\xba164f2f0c000000', 'fastText .bin.*\.vec', 'a fastText model'),
	('\x504b03041400', 'not a word-vector file.*zip', 'a zip archive'),
	(utf8(E'<!DOCTYPE html>\n<html>'), 'not a word-vector file.*web page', 'a web page'),
	(utf8(E'\n<html lang="en">\n<head>'), 'not a word-vector file', 'another'),
	('\xfffe610020003100', 'UTF-16', 'UTF-16'),
	('', 'empty', 'nothing')) cases (file, pattern, description);
SELECT fails($$SELECT parsed('1 99999999999')$$, '54000', 'limit is 4096', 'too many dimensions');
SELECT fails($$SELECT wete_read_vectors('no such file')$$, '58P01', 'no such file', 'a missing file');
SELECT fails($$SELECT wete_read_vectors('base')$$, '42809', 'not a regular file', 'a folder');

CREATE FUNCTION trained(vectors text, options jsonb DEFAULT '{}') RETURNS wete LANGUAGE sql AS
$$ SELECT wete_train(body, 3, jsonb_build_object('vectors', vectors) || options) FROM notes $$;
CREATE TABLE variants AS
SELECT recipe, mode, trained(CASE WHEN mode NOT IN ('corpus', 'random') THEN 'theme_vectors' END,
	jsonb_build_object('recipe', recipe, 'word_vectors', mode, 'steps', 400, 'hidden', 64)) AS model
FROM unnest('{default,paper}'::text[]) recipe, unnest('{corpus,blend,frozen,finetune}'::text[]) mode;
SELECT ok(finds_themes(model), mode || ' vectors, ' || recipe || ' recipe') FROM variants;

-- A start from nothing ends in a poor optimum for about one seed in thirty.
SELECT cmp_ok(count(*) FILTER (WHERE finds_themes(model))::int, '>=', 7, 'random vectors, ' || recipe || ' recipe')
FROM unnest('{default,paper}'::text[]) recipe, generate_series(1, 10) seed, trained(NULL,
	jsonb_build_object('recipe', recipe, 'word_vectors', 'random', 'steps', 400, 'hidden', 64, 'seed', seed)) model
GROUP BY recipe;
SELECT is(distance(wete_word_vector(model, 'pawn'), vector) < 0.002, mode = 'frozen', mode || ' vectors move, or not')
FROM variants, theme_vectors WHERE word = 'pawn' AND recipe = 'paper' AND mode IN ('frozen', 'finetune');
SELECT is(cardinality(wete_word_vector(trained('theme_vectors', '{"dimensions": 5}'), 'pawn')), 13,
	'vectors are blended unless told otherwise');
SELECT is(wete_info(wete_train(body, 3, '{"recipe": "paper", "vectors": "theme_vectors"}')) -> 'options' @> '{"steps": 15, "learning_rate": 0.001}',
	true, 'the paper''s recipe takes ten epochs') FROM notes;

CREATE VIEW "Untidy; view" AS
SELECT * FROM (SELECT upper(word)::varchar AS word, vector::float8[] FROM theme_vectors WHERE word < 'p'
			   UNION ALL SELECT * FROM theme_vectors WHERE word >= 'p'
			   UNION ALL VALUES ('Tulip', '{9,9,9,9,9,9,9,9}'::real[]), ('zzyzx', '{NaN}'), (NULL, '{1}'), ('pawn', NULL)) t
ORDER BY md5(word);
SELECT is(wete_theta(trained('public."Untidy; view"'), 'pawn ticket'), wete_theta(trained('theme_vectors'), 'pawn ticket'),
	'order, case, type and rows outside the vocabulary change nothing');

CREATE TABLE broken (LIKE theme_vectors);
CREATE FUNCTION with_row(vector real[]) RETURNS wete LANGUAGE sql AS $$
	INSERT INTO broken TABLE theme_vectors UNION ALL SELECT 'pawn', vector;
	SELECT trained('broken');
$$;
SELECT fails(format('SELECT with_row(%L)', vector), '22000', 'word "pawn"', 'a vector ' || vector)
FROM unnest(ARRAY['{1,2}', '{}', '{1,2,3,4,5,6,7,NULL}', '{1,2,3,4,5,6,7,NaN}']) vector;
SELECT fails($$SELECT trained('broken')$$, '22000', 'only 0 of the 36', 'no word is covered');
SELECT fails($$SELECT trained('notes')$$, '42703', 'no column "word"', 'another kind of table');
SELECT fails(format('SELECT trained(%L)', name), '42P01', 'does not exist', 'the name ' || quote_literal(name))
FROM unnest(ARRAY['nowhere', 'theme_vectors; DROP TABLE notes', '', '/a/glove.6B.50d.txt']) name;

CREATE ROLE wete_reader;
GRANT SELECT ON notes TO wete_reader;
SET LOCAL ROLE wete_reader;
SELECT fails($$SELECT trained('theme_vectors')$$, '42501', 'permission denied', 'the table is read as the caller');
SELECT fails($$SELECT wete_read_vectors('PG_VERSION')$$, '42501', 'pg_read_server_files', 'and files need a role');
RESET ROLE;
GRANT SELECT ON theme_vectors TO wete_reader;
ALTER TABLE theme_vectors ENABLE ROW LEVEL SECURITY;
CREATE POLICY some_rows ON theme_vectors USING (word LIKE 's%' OR word LIKE 'p%' OR word = 'tulip');
SET LOCAL ROLE wete_reader;
SELECT is((wete_info(trained('theme_vectors')) -> 'vector_coverage')::numeric, 0.25, 'row security applies');
RESET ROLE;

SELECT finish();
ROLLBACK;
