-- A model as a value: its text form, and damaged ones.
BEGIN;
SELECT plan(17);

CREATE FUNCTION as_text(bytes bytea) RETURNS text LANGUAGE sql AS
$$ SELECT E'wete model\n' || encode(bytes, 'base64') $$;

SELECT matches(m()::text, '^wete model: 3 topics, 36 words, 300 rows[^\n]*\n[A-Za-z0-9+/]{76}\n',
	'the text form is a summary and wrapped base64');
SELECT is(digest(m()::text::wete), digest(m()), 'which reads back');
SELECT is(digest(replace(m()::text, E'\n', E'\r\n')::wete), digest(m()), 'with Windows line ends too');
SELECT is((wete_info(m()) -> 'bytes')::int, length(wete_send(m())), 'wete_info knows the size');

CREATE TABLE packed (model wete);
ALTER TABLE packed ALTER model SET STORAGE extended;
CREATE TABLE unpacked AS SELECT wete_train(body, 3, '{"hidden": 1}') AS model FROM notes;
INSERT INTO packed SELECT model::text::wete FROM unpacked;
SELECT ok(pg_column_size(model) < length(wete_send(model)) AND valid(wete_theta(model, 'pawn'), 3),
	'a compressed model scores') FROM packed;

SELECT fails(format('SELECT %L::wete', value), '22P0[23]', pattern, description)
FROM wete_send(m()) bytes, LATERAL (VALUES
	('', 'must open with', 'an empty string'),
	('tulip', 'must open with', 'a word'),
	(split_part(m()::text, E'\n', 1), 'must open with', 'the summary alone'),
	(left(m()::text, 2000) || '!', 'base64', 'damaged base64'),
	(as_text(''), 'does not start', 'no bytes'),
	(as_text(substr(bytes, 1, 24)), 'checksum', 'a header alone'),
	(as_text(substr(bytes, 1, length(bytes) - 4)), 'checksum', 'a model cut short'),
	(as_text(bytes || '\x00000000'), 'checksum', 'a model with more after it'),
	(as_text(set_bit(bytes, 9000, 1 - get_bit(bytes, 9000))), 'checksum', 'one bit changed'),
	(as_text(set_byte(bytes, 4, 0)), 'checksum', 'format 0')) cases (value, pattern, description);

SELECT fails(format('SELECT wete_theta(%L, %L)',
					as_text(substr(wete_send(m()), 1, 24) || substr(wete_send(wete_train(body, 2)), 25)), 'pawn'),
	'22P03', 'checksum', 'one model''s header cannot stand in front of another') FROM notes;
SELECT fails(format('SELECT %L::wete', as_text(set_byte(wete_send(m()), 4, 9))),
	'0A000', 'version is 9.*up to 3', 'a newer format names both versions');

SELECT finish();
ROLLBACK;
